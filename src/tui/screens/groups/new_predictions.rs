//! The predicted groups of the documents of `--new`, above the accuracy that the method has in the corpus.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::{accuracy, predictions};
use crate::analysis::groups::classify::Classifier;
use crate::answers::classify;
use crate::base::DocId;
use crate::base::number::counted;
use crate::index::UnseenTerms;
use crate::tui::layout::{ListPlacement, Need, ReaderText, ScreenContext, fitted_rows, rows};
use crate::tui::panes::{Follow, Table};
use crate::tui::state::on_own_thread_pool;

pub const LIST: &str = "new predictions";

pub fn arrange(context: &mut ScreenContext<'_>, area: Rect, classifier: &Classifier) {
    // As in the `classify` command, words that the corpus never had are no features.
    let new = context.ask_new_documents(Some(UnseenTerms::LeftOut));
    let owned = classifier.clone();
    let table = context.after(&new, classifier, move |corpus, new, progress| {
        let model = new.model.with_norm(corpus.norm());
        let docs: Vec<DocId> = model.corpus.docs().collect();
        let predicted = on_own_thread_pool(|| owned.predict(&model, &docs, progress))?;
        let documents = counted(docs.len(), "new document");
        let title = format!("{documents}, by {}", owned.description(&model));
        let pairs = docs.into_iter().zip(predicted);
        let rows = pairs.map(|(doc, prediction)| classify::Row { doc, prediction });
        let answer = classify::predictions(&model, owned.method, rows.collect());
        let table = Table::of(title, classify::with_reasons(answer, owned.method))
            .show(&["doc", "predicted", "score", "reasons"])
            .with_text(&model, |row| row.doc)
            .footnote("v in Browse turns to the corpus");
        Ok(table.build())
    });
    let in_corpus = predictions::ask(context, classifier);
    let [above, scores] = rows(area, [Fill(1), Length(accuracy::scores_height(&in_corpus))]);
    let list = Need::list_of(context.session.new_documents()).with_share(3);
    let [list, text] = fitted_rows(above, [list, Need::UNLIMITED]);
    let selected = context.session.place.new_doc;
    let placement = ListPlacement::new(LIST, list).following(Follow::NewDoc, Some(selected));
    context.list(placement, &table.part(|table| table));
    if let Some(new) = &new.value {
        context
            .about(&new.model)
            .reader("new text", text, ReaderText::of(selected));
    }
    accuracy::place_scores(context, scores, &in_corpus);
}
