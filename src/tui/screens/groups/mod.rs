//! Groups: what sets them apart, how well each norm predicts them, clusters and near-duplicates.

mod accuracy;
mod sets;

use clap::ValueEnum;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::base::Choice;
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{Reply, Screen, ScreenContext, is_tall, is_wide, rows};
use crate::tui::panes::theme;
use crate::tui::panes::{Border, Panes};
use crate::tui::state::session::Session;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum View {
    Groups,
    Predictions,
    Clusters,
    Duplicates,
}

#[derive(Default)]
pub struct Groups {
    /// None until the user picks one, so that the screen opens on what suits the corpus.
    chosen: Option<View>,
    shown: Option<View>,
    /// The groups, by name, that do not vote.
    set_aside: Vec<String>,
    /// How many more voters than usual.
    more_voters: isize,
}

impl Screen for Groups {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let names = context.model.corpus.groups();
        let has_sets = !names.is_empty() || !context.session.listing.filter.is_empty();
        let view = *self.shown.insert(self.chosen.unwrap_or(if has_sets {
            View::Groups
        } else {
            View::Clusters
        }));
        let [strip, body] = rows(area, [Length(1), Fill(1)]);
        let label = |other: View| match other == view {
            true => Span::styled(format!("[{other:?}]  "), theme::KEY),
            false => Span::styled(format!("{other:?}  "), theme::QUIET),
        };
        context.note(
            "views",
            strip,
            Border::bare(),
            vec![View::all().map(label).collect()],
        );

        let set_aside: Vec<u32> = (0..)
            .zip(names)
            .filter(|(_, name)| self.set_aside.contains(name))
            .map(|(group, _)| group)
            .collect();
        let mut explain = |text: &str| {
            context.note(
                "no groups",
                body,
                Border::titled(format!("{view:?}")),
                text.lines()
                    .map(|line| Line::raw(line.to_owned()))
                    .collect(),
            )
        };
        let voters = accuracy::VOTERS.saturating_add_signed(self.more_voters);
        match view {
            View::Groups if !has_sets => explain(NO_GROUPS),
            View::Predictions if names.is_empty() => explain(NO_GROUPS),
            View::Predictions if names.len() == 1 => {
                explain("There is only one group, so there is nothing to tell apart.")
            }
            View::Groups if names.len() < 2 => sets::groups(context, body, None, &set_aside),
            View::Groups => {
                let verdicts = accuracy::ask(context, voters, &set_aside);
                let roomy = is_wide(area) && is_tall(area);
                let [above, below] = rows(body, [Fill(3), if roomy { Fill(2) } else { Length(1) }]);
                sets::groups(context, above, Some(&verdicts), &set_aside);
                if roomy {
                    accuracy::in_full(context, below, &verdicts)
                } else {
                    accuracy::in_brief(context, below, &verdicts)
                }
            }
            View::Predictions => {
                let verdicts = accuracy::ask(context, voters, &set_aside);
                accuracy::in_full(context, body, &verdicts);
            }
            View::Clusters => sets::clusters(context, body),
            View::Duplicates => sets::duplicates(context, body),
        }
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let own = match self.shown {
            Some(View::Clusters) => Some(A::More(1).hint()),
            Some(View::Predictions) => Some(A::More(1).called("voters")),
            Some(View::Groups) => Some(A::Pin.called("set aside")),
            _ => None,
        };
        [A::View(1).hint()]
            .into_iter()
            .chain(own)
            .chain(
                [
                    A::Pane(1),
                    A::Open,
                    A::Norm(1),
                    A::Back,
                    A::Filter,
                    A::Sort,
                    A::Export,
                ]
                .map(Action::hint),
            )
            .collect()
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        match action {
            Action::View(steps) => self.chosen = self.shown.map(|view| view.cycled(steps)),
            Action::More(steps) if self.shown == Some(View::Predictions) => {
                self.more_voters = (self.more_voters + steps).max(1 - accuracy::VOTERS as isize);
            }
            Action::More(steps) => {
                let (count, most) = (
                    &mut session.listing.clusters,
                    session.updater.model().corpus.len(),
                );
                if self.shown == Some(View::Clusters) {
                    *count = count.saturating_add_signed(steps).clamp(1, most);
                }
                self.chosen = Some(View::Clusters);
            }
            Action::Pin if panes.focus == sets::GROUPS => {
                let row = panes.row(sets::GROUPS).and_then(|row| {
                    row.checked_sub(usize::from(!session.listing.filter.is_empty()))
                });
                let Some(name) = row
                    .and_then(|group| session.model().corpus.groups().get(group))
                    .cloned()
                else {
                    return Reply::Taken;
                };
                if self
                    .set_aside
                    .extract_if(.., |aside| *aside == name)
                    .count()
                    == 0
                {
                    session.say(format!(
                        "{name} no longer votes, so the other groups must claim its documents."
                    ));
                    self.set_aside.push(name);
                }
            }
            _ => return Reply::Passed,
        }
        Reply::Taken
    }
}

const NO_GROUPS: &str = "\
No document has a group. A group is a file's folder, or a row's value in a column such as label.

To see what sets some documents apart, filter the list in Browse with / and come back.

Press v for clusters, which need no groups.";
