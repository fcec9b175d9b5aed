//! Sets of documents, each with its members and its distinctive terms.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::accuracy::Verdicts;
use crate::analysis::groups::{self, Profile};
use crate::analysis::{Model, duplicates, pair};
use crate::base::number::{counted, percent};
use crate::base::{DocId, Id, Value};
use crate::corpus::GroupId;
use crate::tui::layout::context::{ListPlacement, ScreenContext, columns, is_wide, rows};
use crate::tui::layout::tables;
use crate::tui::panes::{Builder, Table};
use crate::tui::state::jobs::{Answer, on_own_thread_pool};

pub const GROUPS: &str = "groups";
const TERMS: usize = 50;

struct Sets {
    profiles: Arc<Vec<Profile>>,
    names: Vec<String>,
    table: Arc<Table>,
}

impl Sets {
    fn new(
        model: &Model,
        title: String,
        named: (&str, Vec<String>),
        profiles: Vec<Profile>,
        empty: &str,
    ) -> Self {
        let ((heading, names), profiles) = (named, Arc::new(profiles));
        let (sizes, words) = (profiles.clone(), profiles.clone());
        let table = Table::of(title, model, names.iter().cloned().enumerate().collect())
            .text(heading, |_, row| row.1.clone())
            .number("docs", move |_, row| sizes[row.0].docs.len())
            .prose("what sets it apart", move |model, row| {
                words[row.0].words(model, 20).join(", ")
            })
            .empty(empty);
        Self {
            profiles,
            names,
            table: table.build(),
        }
    }
}

/// The sets above; below, the members and terms of the one under the cursor. `describe` adds columns to the members.
fn arrange(
    context: &mut ScreenContext<'_>,
    (id, area): (&'static str, Rect),
    sets: &Answer<Sets>,
    key: u64,
    describe: impl FnOnce(Builder<DocId>, &Profile) -> Builder<DocId> + Send + 'static,
) {
    let count = sets.value.as_ref().map_or(5, |sets| sets.names.len());
    let [above, below] = rows(
        area,
        [
            Length(
                (count as u16)
                    .saturating_add(3)
                    .clamp(4, (area.height / 2).max(4)),
            ),
            Fill(1),
        ],
    );
    let selected = context
        .list(
            ListPlacement::new(id, above),
            &sets.part(|sets| &sets.table),
        )
        .list()
        .and_then(|list| list.row());
    let details = context.after(sets, ("set", id), (selected, key), move |model, sets, _| {
        let Some((profile, name)) =
            selected.and_then(|at| sets.profiles.get(at).zip(sets.names.get(at)))
        else {
            return Ok(Default::default());
        };
        let members = Table::of(format!("Documents of {name}"), model, profile.docs.clone())
            .name("document", |&doc| doc);
        let terms = Table::of(
            format!("Mean weight in {name}"),
            model,
            profile.terms.clone(),
        )
        .term(|row| row.term)
        .number("inside", |_, row| row.inside)
        .number("outside", |_, row| row.outside)
        .bar(|row| row.inside - row.outside)
        .empty("No term weighs more here than elsewhere.");
        Ok([
            tables::with_text(describe(members, profile), model, |&doc| doc).build(),
            terms.build(),
        ])
    });
    let [left, right] = columns(below, [Fill(if is_wide(area) { 5 } else { 6 }), Fill(5)]);
    context.list(
        ListPlacement::new("members", left).about((id, selected)),
        &details.part(|details: &[Arc<Table>; 2]| &details[0]),
    );
    context.list(
        ListPlacement::new("distinctive", right).about((id, selected)),
        &details.part(|details| &details[1]),
    );
}

/// The corpus's groups. The documents that pass the filter, if there is one, come first as a group of their own.
pub fn groups(
    context: &mut ScreenContext<'_>,
    area: Rect,
    verdicts: Option<&Answer<Verdicts>>,
    set_aside: &[GroupId],
) {
    let (filter, aside) = (context.session.listing.filter.clone(), set_aside.to_vec());
    let sets = context.after(
        context.document_list,
        GROUPS,
        set_aside,
        move |model, document_list, progress| {
            let name = |(group, name): (GroupId, &String)| {
                if aside.contains(&group) {
                    format!("{name} (aside)")
                } else {
                    name.clone()
                }
            };
            let mut names: Vec<String> = (0..).zip(model.corpus.groups()).map(name).collect();
            let (title, mut profiles) = (
                counted(names.len(), "group"),
                groups::of_corpus(model, TERMS, progress)?,
            );
            if filter.is_empty() {
                return Ok(Sets::new(model, title, ("group", names), profiles, ""));
            }
            names.insert(0, format!("/{filter}"));
            profiles.splice(
                0..0,
                groups::profiles(model, vec![document_list.docs.to_vec()], TERMS, progress)?,
            );
            let title = if names.len() == 1 {
                "The filtered documents".into()
            } else {
                format!("The filtered documents, and {title}")
            };
            Ok(Sets::new(model, title, ("group", names), profiles, ""))
        },
    );
    let (known, norm) = (
        verdicts.and_then(|verdicts| verdicts.fresh().cloned()),
        context.model.norm(),
    );
    let key = verdicts
        .filter(|_| known.is_some())
        .map_or(0, |verdicts| verdicts.stamp);
    arrange(context, (GROUPS, area), &sets, key, move |members, _| {
        let Some(verdicts) = known else {
            return members.number("tokens", |model, &doc| model.tokens(doc));
        };
        let shares = verdicts.clone();
        let predicted = move |model: &Model, &doc: &DocId| {
            verdicts
                .of(doc, norm)
                .map_or("", |won| &model.corpus.groups()[won.group as usize])
                .into()
        };
        members
            .text("predicted", predicted)
            .number("vote", move |_, &doc| {
                shares.of(doc, norm).map(|won| percent(won.share))
            })
    });
}

pub fn clusters(context: &mut ScreenContext<'_>, area: Rect) {
    let found = context.session.listing.ask_clusters(
        context.jobs,
        context.model,
        context.session.updater.weights_key(),
    );
    let sets = context.after(&found, "cluster list", (), |model, found, _| {
        let names = (1..=found.clusters.len())
            .map(|number| format!("cluster {number}"))
            .collect();
        let title = format!(
            "{} by spherical k-means",
            counted(found.clusters.len(), "cluster")
        );
        Ok(Sets::new(
            model,
            title,
            ("name", names),
            found.clusters.clone(),
            "",
        ))
    });
    let places = found.value.clone();
    arrange(context, ("clusters", area), &sets, 0, move |members, _| {
        let cosine = move |doc: DocId| {
            places
                .as_ref()
                .and_then(|found| found.places[doc.index()])
                .map_or(0.0, |(_, cosine)| cosine)
        };
        let size = cosine.clone();
        members
            .number("to centre", move |_, &doc| cosine(doc))
            .bar(move |&doc| size(doc))
    });
}

pub fn duplicates(context: &mut ScreenContext<'_>, area: Rect) {
    let found = context.ask_for_any_norm("duplicates", (), |model, progress| {
        on_own_thread_pool(|| duplicates::find(model, duplicates::DEFAULT_COSINE, progress))
    });
    let sets = context.after(&found, "duplicate list", (), |model, found, progress| {
        let names = found
            .iter()
            .map(|set| model.name(set.members[0].id).into())
            .collect();
        let title = format!(
            "{} of near-duplicates (cosine from {})",
            counted(found.len(), "set"),
            duplicates::DEFAULT_COSINE
        );
        Ok(Sets::new(
            model,
            title,
            ("first document", names),
            groups::profiles(
                model,
                found.iter().map(|set| set.docs()).collect(),
                20,
                progress,
            )?,
            "No two documents are that alike.",
        ))
    });
    arrange(
        context,
        ("duplicates", area),
        &sets,
        0,
        |members, profile| {
            let (first, second) = (profile.docs[0], profile.docs[1]);
            let cosine = move |model: &Model, &doc: &DocId| {
                if doc == first {
                    Value::Missing
                } else {
                    pair::scores(model, first, doc)[crate::weighting::Norm::L2].into()
                }
            };
            members
                .number("cosine", cosine)
                .paired(move |&doc| if doc == first { second } else { first })
        },
    );
}
