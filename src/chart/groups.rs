//! The terms that set each group apart, as a panel of bars for each.

use std::cmp::Reverse;

use super::{Axis, Bar, Chart, Colour};
use crate::analysis::Model;
use crate::analysis::groups::distinctive::{Distinctive, Profile};
use crate::base::number::grouped;

/// Enough for the months of a year, in four rows of three.
const MOST_PANELS: usize = 12;
/// Groups that follow one another are of use only side by side, so they get more: three centuries of decades.
const MOST_ORDERED_PANELS: usize = 30;
const MEASURE: &str = "extra weight";

/// `profiles` has one for each group of the model. All axes span the same range.
pub fn distinctive_terms(model: &Model, profiles: &[Profile]) -> Vec<Chart> {
    let mut shown: Vec<usize> = (0..profiles.len()).collect();
    let chosen_by = if model.grouping().positions().is_some() {
        shown.truncate(MOST_ORDERED_PANELS);
        "first"
    } else {
        shown.sort_by_key(|&group| Reverse(profiles[group].docs.len()));
        shown.truncate(MOST_PANELS);
        shown.sort_unstable();
        "largest"
    };

    let terms = shown.iter().flat_map(|&group| &profiles[group].terms);
    let scale = Axis::spanning(MEASURE, terms.map(lead));
    let mut note = String::from(
        "Extra weight is the mean weight inside a group less that outside. In brackets is its number of documents.",
    );
    if shown.len() < profiles.len() {
        let groups = grouped(profiles.len() as u64);
        note += &format!(
            " These are the {chosen_by} {} of {groups} groups.",
            shown.len()
        );
    }
    let names = model.grouping().names();
    shown
        .into_iter()
        .map(|group| Chart {
            x: scale.clone(),
            note: note.clone(),
            ..panel(model, &names[group], &profiles[group])
        })
        .collect()
}

fn panel(model: &Model, name: &str, profile: &Profile) -> Chart {
    let bar = |distinctive: &Distinctive| Bar::new(model.word(distinctive.term), lead(distinctive));
    let bars: Vec<Bar> = profile.terms.iter().map(bar).collect();
    let heading = format!("{name} ({})", grouped(profile.docs.len() as u64));
    let mut chart = Chart::bars(heading, MEASURE, &bars, Colour::Series(0));
    if bars.is_empty() {
        chart.placeholder = "No term weighs more here.".into();
    }
    chart
}

fn lead(distinctive: &Distinctive) -> f64 {
    distinctive.inside - distinctive.outside
}
