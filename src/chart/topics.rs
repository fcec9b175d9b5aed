//! The shares of the topics: over ordered groups as lines, and otherwise as bars.

use std::cmp::Reverse;

use super::{Axis, Bar, Chart, Colour, Point, Series, Tick};
use crate::analysis::Model;
use crate::analysis::phrases::labels;
use crate::analysis::topics::stability::DISSOLVED;
use crate::analysis::topics::{GroupShares, Topics};
use crate::base::number::grouped;

/// A figure has no room for more topics than this, or for more groups in a panel of bars.
const MOST_TOPICS: usize = 30;
const MOST_BARS: usize = 12;
/// A bar has room for more labels than a panel's heading.
const LABELS_OF_A_BAR: usize = 5;
const MEASURE: &str = "% of words";

/// The charts of one figure.
pub struct Panels {
    pub title: String,
    pub charts: Vec<Chart>,
}

/// Whether the groups are numbers or dates, so that a line can join their shares.
pub fn has_lines(model: &Model) -> bool {
    model.grouping().positions().is_some() && model.grouping().len() > 1
}

/// A panel for each topic, on one scale, if the groups are ordered or are asked for. Otherwise a bar for each topic.
pub fn panels(model: &Model, found: &Topics, by_group: bool) -> Panels {
    let shown = found.topics.len().min(MOST_TOPICS);
    let mut notes = vec![
        "A topic is a cluster of passages.".to_owned(),
        found.stability_summary(),
    ];
    let topics = &found.topics[..shown];
    if topics.iter().any(|topic| topic.stability < DISSOLVED) {
        notes.push("A star marks those that fall apart.".into());
    }
    if shown < found.topics.len() {
        notes.push(format!(
            "These are the {shown} largest of {} topics.",
            grouped(found.topics.len() as u64)
        ));
    }
    notes.extend(found.remarks.iter().cloned());

    let mut groups = found.by_group(model.grouping());
    let mut title = format!(
        "Each topic's share of the words, by {}",
        model.grouping().unit()
    );
    let mut charts: Vec<Chart> = if has_lines(model) {
        let y = share_axis(groups.iter().flat_map(|group| &group.shares[..shown]));
        let panel = |topic| Chart {
            y: y.clone(),
            ..line(model, found, &groups, topic)
        };
        (0..shown).map(panel).collect()
    } else if by_group {
        notes.extend(keep_largest(model, &mut groups));
        let shares = groups.iter().flat_map(|group| &group.shares[..shown]);
        let x = Axis::spanning(MEASURE, shares.map(|share| 100.0 * share));
        let panel = |topic| Chart {
            x: x.clone(),
            ..bars_of_groups(model, found, &groups, topic)
        };
        (0..shown).map(panel).collect()
    } else {
        title = "Each topic's share of the words".into();
        vec![bars_of_topics(found, shown)]
    };
    for chart in &mut charts {
        chart.note = notes.join(" ");
    }
    Panels { title, charts }
}

/// One topic's share over ordered groups.
pub fn line(model: &Model, found: &Topics, groups: &[GroupShares], topic: usize) -> Chart {
    let grouping = model.grouping();
    let positions = grouping.positions().unwrap_or_default();
    let tick = |group: &GroupShares| Tick {
        at: positions
            .get(group.group as usize)
            .copied()
            .unwrap_or_default(),
        label: grouping.name(group.group).to_owned(),
    };
    let ticks: Vec<Tick> = groups.iter().map(tick).collect();
    let points = ticks
        .iter()
        .zip(groups)
        .map(|(tick, group)| Point::new(tick.at, 100.0 * group.shares[topic]));
    let series = Series::line(points.collect(), Colour::Series(0));
    let [low, high] = [ticks.first(), ticks.last()].map(|tick| tick.map_or(0.0, |tick| tick.at));
    Chart {
        title: starred(found, topic, found.name(topic)),
        x: Axis {
            ticks,
            ..Axis::linear("", low, high)
        },
        y: share_axis(groups.iter().map(|group| &group.shares[topic])),
        series: vec![series],
        ..Chart::default()
    }
}

/// From 0 to the next tenth above the greatest share, in percentages.
fn share_axis<'a>(shares: impl Iterator<Item = &'a f64>) -> Axis {
    let high = (10.0 * shares.copied().fold(0.0, f64::max)).ceil().max(1.0) * 10.0;
    let tick = |at: f64| Tick {
        at,
        label: format!("{at:.0}%"),
    };
    Axis {
        ticks: [0.0, high / 2.0, high].map(tick).into(),
        ..Axis::linear("", 0.0, high)
    }
}

/// Keeps the groups that get bars, and says so if those are not all.
fn keep_largest(model: &Model, groups: &mut Vec<GroupShares>) -> Option<String> {
    let all = groups.len();
    let members = model.grouping().members();
    groups.sort_by_key(|group| Reverse(members[group.group as usize].len()));
    groups.truncate(MOST_BARS);
    groups.sort_by_key(|group| group.group);
    (all > MOST_BARS).then(|| {
        format!(
            "These are the {MOST_BARS} largest of {} groups.",
            grouped(all as u64)
        )
    })
}

fn bars_of_groups(model: &Model, found: &Topics, groups: &[GroupShares], topic: usize) -> Chart {
    let bar = |group: &GroupShares| {
        Bar::new(
            model.grouping().name(group.group),
            100.0 * group.shares[topic],
        )
    };
    let bars: Vec<Bar> = groups.iter().map(bar).collect();
    let title = starred(found, topic, found.name(topic));
    Chart::bars(title, MEASURE, &bars, Colour::Series(0))
}

fn bars_of_topics(found: &Topics, shown: usize) -> Chart {
    let bar = |index: usize| {
        let topic = &found.topics[index];
        let labels = labels::joined(&topic.labels, LABELS_OF_A_BAR);
        let name = format!("{} {labels}", index + 1);
        Bar::new(starred(found, index, name), 100.0 * topic.share)
    };
    let bars: Vec<Bar> = (0..shown).map(bar).collect();
    Chart::bars("", MEASURE, &bars, Colour::Series(0))
}

/// The star comes first, where no cut takes it off.
fn starred(found: &Topics, topic: usize, name: String) -> String {
    if found.topics[topic].stability < DISSOLVED {
        format!("*{name}")
    } else {
        name
    }
}
