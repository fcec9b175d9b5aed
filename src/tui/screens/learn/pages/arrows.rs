//! The steps in which only two terms count, and a document is an arrow.

use crate::analysis::Model;
use crate::analysis::similarity::scoring;
use crate::analysis::teaching::cosine::WorkedCosine;
use crate::analysis::teaching::plane::{Arrow, OTHER_ARROWS};
use crate::analysis::teaching::working::number;
use crate::base::DocId;
use crate::base::number::counted;
use crate::tui::screens::learn::example::{Example, quoted_name, quoted_term};
use crate::tui::screens::learn::page::Page;
use crate::weighting::Norm;

/// As in `“cat” and “dog”`.
fn both_terms(model: &Model, example: &Example) -> String {
    let [x, y] = [example.term, example.second].map(|term| quoted_term(model, term));
    format!("{x} and {y}")
}

fn tip(arrow: Arrow) -> String {
    format!("({}, {})", number(arrow.x), number(arrow.y))
}

fn no_arrow(model: &Model, doc: DocId) -> String {
    let name = quoted_name(model, doc);
    format!("{name} has no weight on these two terms, so it has no arrow. Press `f` for others.")
}

fn only_one_term(page: Page) -> Page {
    Page {
        idea: "Over two terms, a document is an arrow.".into(),
        working: Vec::new(),
        finding: "This corpus has only one term, so there is no arrow to draw.".into(),
        answer: "It takes two terms to see.".into(),
        ..page
    }
}

pub fn norms(model: &Model, example: &Example, doc: DocId) -> Page {
    let arrow = example.plane().arrow(model, doc);
    let mut page = Page {
        idea: format!(
            "Keep only {}, and {} is an arrow. To `normalise` that, divide by its length on these two:",
            both_terms(model, example),
            quoted_name(model, doc)
        ),
        working: vec![format!("raw: {}", tip(arrow))],
        finding: no_arrow(model, doc),
        question: "Is that its whole L2 length?".into(),
        answer: whole_length(model, example, doc),
    };
    if example.term == example.second {
        return only_one_term(page);
    }
    if arrow.is_zero() {
        return page;
    }
    for norm in [Norm::L1, Norm::L2] {
        let divisor = arrow.worked_divisor(norm);
        page.working
            .push(format!("{} = {}", norm.label(), divisor.arithmetic()));
        page.working.push(format!(
            "  ÷ {}: {}",
            number(divisor.value),
            tip(arrow.under(norm))
        ));
    }
    page.finding = match model.norm() {
        Norm::Raw => {
            "These arrows are raw. Press `n` to land them on the diamond, and again for the circle."
        }
        Norm::L1 => {
            "`L1` puts every tip on the diamond, where the two sizes add up to 1. Press `n` for L2."
        }
        Norm::L2 => {
            "`L2` puts every tip on the circle. Only the direction is left: the mix of the words."
        }
        Norm::Pivoted => {
            "Pivoting needs whole documents, and comes in step 11. These arrows are under `L2`."
        }
    }
    .into();
    page
}

fn whole_length(model: &Model, example: &Example, doc: DocId) -> String {
    let is_elsewhere = |term| term != example.term && term != example.second;
    let mut weights = model.weights.row(doc);
    if !weights.any(|(term, tfidf)| is_elsewhere(term) && tfidf != 0.0) {
        return "Yes, since it has no weight on any other term.".into();
    }
    format!(
        "No. Over its {} it is {}, and that is what L2 really divides by.",
        counted(model.index.doc_stats(doc).terms, "term"),
        number(model.weights.lengths(doc).l2)
    )
}

/// Fills in the working for A and B, or else says why there is no pair of arrows.
fn with_pair(
    mut page: Page,
    model: &Model,
    example: &Example,
    selected: Option<DocId>,
    work: impl FnOnce(&mut Page, DocId, WorkedCosine),
) -> Page {
    if example.term == example.second {
        return only_one_term(page);
    }
    let plane = example.plane();
    let own = plane.arrow(model, example.doc);
    let terms = both_terms(model, example);
    match selected {
        _ if own.is_zero() => page.finding = no_arrow(model, example.doc),
        None => {
            page.finding =
                format!("No other document has weight on {terms}. Press `f` for other terms.")
        }
        Some(other) => {
            let [a, b] = [example.doc, other].map(|doc| quoted_name(model, doc));
            page.idea += &format!(" On two terms, with A {a} and B {b}:");
            work(&mut page, other, own.against(plane.arrow(model, other)));
        }
    }
    page
}

pub fn cosine(model: &Model, example: &Example, selected: Option<DocId>) -> Page {
    let page = Page {
        idea: "Alike documents point the same way, and the `cosine` measures it.".into(),
        question: "Why is the dot product enough after L2?".into(),
        answer: "Both lengths are then 1, so there is nothing to divide by.".into(),
        ..Page::default()
    };
    with_pair(page, model, example, selected, |page, other, worked| {
        page.working = vec![
            format!("A·B = {}", worked.dot.arithmetic()),
            format!("|A| = {}", worked.length_a.arithmetic()),
            format!("|B| = {}", worked.length_b.arithmetic()),
            format!("cos = {}", worked.cosine.arithmetic()),
        ];
        let angle = worked.angle.map_or(0.0, |angle| angle.value);
        let overall = scoring::cosine(model, example.doc, other);
        page.finding = format!(
            "That is an angle of {angle:.2}°. Over all terms the cosine is {}.{}",
            number(overall),
            misleading_leader(model, example).unwrap_or_default()
        );
    })
}

/// A sentence with a space before it, if the row that leads on two terms does not lead on all.
fn misleading_leader(model: &Model, example: &Example) -> Option<String> {
    let arrows = example.plane().arrows(model, example.doc, OTHER_ARROWS);
    let (own, others) = arrows.split_first()?;
    let on_plane = |arrow: &Arrow| scoring::round_score(own.against(*arrow).cosine.value);
    let overall = |arrow: &Arrow| scoring::cosine(model, own.doc, arrow.doc);
    let leads = |arrow: &&Arrow| {
        others
            .iter()
            .all(|other| other == *arrow || on_plane(other) < on_plane(arrow))
    };
    let leader = others.iter().find(leads)?;
    let ahead = others
        .iter()
        .filter(|other| overall(other) > overall(leader));
    let place = match ahead.count() {
        0 => return None,
        count if count + 1 == others.len() => "is last",
        _ => "does not",
    };
    Some(format!(
        " Of these, {} leads on two terms, but {place} on all.",
        quoted_name(model, leader.doc)
    ))
}

pub fn distance(model: &Model, example: &Example, selected: Option<DocId>) -> Page {
    let page = Page {
        idea: "`Euclidean distance` is the straight way from tip to tip.".into(),
        question: "Do distance and cosine rank documents alike?".into(),
        answer: "After L2 they always do, since the distance then depends on the cosine alone. Raw, they need not.".into(),
        ..Page::default()
    };
    with_pair(page, model, example, selected, |page, _, worked| {
        page.working = vec![
            format!("raw = {}", worked.distance.arithmetic()),
            format!("cos = {}", number(worked.cosine.value)),
            format!("after L2 = {}", worked.unit_distance.arithmetic()),
        ];
        page.finding = "Raw, a difference in length adds to it. After L2 only the angle is left. Press `n` to see.".into();
    })
}
