//! The two lines above every screen: the corpus and the tabs, and then the formula.

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::label::{self, Label};
use crate::base::number::{counted, readable};
use crate::base::{Choice, Progress};
use crate::corpus::Condition;
use crate::output::safe;
use crate::tui::input::{Action, Command, Part, Setting};
use crate::tui::panes::{clipped, progress_text, theme};
use crate::tui::state::{Session, Tab};
use crate::weighting::Norm;

/// Below this width the tabs' names would leave no room for the corpus's, so only the current tab keeps its name.
const WIDTH_FOR_NAMES: u16 = 76;
/// Below this width "Vocabulary" is shortened.
const WIDTH_FOR_LONG_NAMES: u16 = 100;
/// From this width there are two spaces between tabs.
const WIDTH_FOR_WIDE_GAPS: u16 = 120;

/// With less room than the corpus's title has at 80 columns, a selection takes the title's place.
const LEAST_STATUS_WIDTH: usize = 18;

/// What stands before the TF, the IDF and the norms.
struct PartNames {
    tf: &'static str,
    idf: &'static str,
    norm: &'static str,
}

/// The first that fits is taken.
#[rustfmt::skip]
const PART_NAMES: [PartNames; 4] = [
    PartNames { tf: "term frequency ", idf: "inverse document frequency ", norm: "norm" },
    PartNames { tf: "TF ", idf: "IDF ", norm: "norm" },
    PartNames { tf: "TF ", idf: "IDF ", norm: "" },
    PartNames { tf: "", idf: "", norm: "" },
];

pub struct Header<'a> {
    pub session: &'a Session,
    /// The work whose progress is worth showing, if there is any.
    pub busy: Option<&'a Progress>,
    /// Whether the formula plays a part in the view on show.
    pub shows_formula: bool,
}

impl Header<'_> {
    pub fn labels(&self, area: Rect) -> Vec<Label> {
        let [first_row, second_row] = [0, 1].map(|row| area.rows().nth(row).unwrap_or_default());
        let width = usize::from(area.width);
        let tabs = tab_labels(self.session.place.tab, area.width);
        // The tabs end one column short of the right edge where the width can spare it.
        let margin = usize::from(area.width >= WIDTH_FOR_LONG_NAMES);
        let tabs_start = width.saturating_sub(label::width(&tabs) + margin);
        let title_room = tabs_start.saturating_sub(2);
        let mut title = self.title(title_room);

        let mut left = self.formula(width);
        let status_room = width.saturating_sub(label::width(&left) + 2);
        let mut status = Vec::new();
        match (self.busy, self.alterations()) {
            (Some(progress), _) => {
                // It comes and goes, so it covers the end of the formula and does not move it.
                let text = format!(" {}", progress_text(progress));
                status.push(Label::new(Span::styled(text, theme::ACCENT)));
            }
            (None, Some(text)) => {
                left = self.formula(width.saturating_sub(text.width().min(width / 3) + 2));
                let room = width.saturating_sub(label::width(&left) + 2);
                let warning = |room| {
                    Label::new(Span::styled(
                        clipped(&text, room).into_owned(),
                        theme::WARNING,
                    ))
                };
                // A long formula may crowd out the preset's name, but never the word that the corpus is altered.
                if room >= LEAST_STATUS_WIDTH.min(text.width()) {
                    status.push(warning(room));
                } else {
                    title = vec![warning(title_room)];
                }
            }
            (None, None) => status.extend(self.formula_name(status_room)),
        }
        let status_start = width.saturating_sub(label::width(&status) + 1);
        let mut labels = label::placed(title, first_row, 1);
        labels.extend(label::placed(tabs, first_row, tabs_start));
        labels.extend(label::placed(left, second_row, 0));
        labels.extend(label::placed(status, second_row, status_start));
        labels
    }

    /// The corpus's name, and its size if there is room.
    fn title(&self, room: usize) -> Vec<Label> {
        let model = self.session.model();
        let title = Span::styled(
            clipped(&model.corpus.title, room).into_owned(),
            theme::STRONG,
        );
        let sizes = format!(
            " · {} · {}",
            counted(model.corpus.len(), "document"),
            counted(model.index.terms().len(), "term")
        );
        let mut spans = vec![title];
        if spans[0].width() + sizes.width() <= room {
            spans.push(sizes.into());
        }
        vec![Label::button(spans, Command::Act(Action::LoadNotes))]
    }

    /// The formula with the longest names that fit, and then the selected document's divisor if that fits too.
    fn formula(&self, room: usize) -> Vec<Label> {
        if !self.shows_formula {
            let text = " Counts only: no formula plays a part here.";
            return vec![Label::new(Span::styled(text, theme::QUIET))];
        }
        let model = self.session.model();
        let divisor = format!(" ÷ {}", readable(model.divisor(self.session.place.doc)));
        let mut labels = Vec::new();
        for (position, names) in PART_NAMES.iter().enumerate() {
            labels = self.parts(names);
            // The names in full must leave room for a divisor and for the preset's name.
            let reserve = if position == 0 {
                2 * LEAST_STATUS_WIDTH
            } else {
                0
            };
            if label::width(&labels) + reserve <= room {
                break;
            }
        }
        // The lesson works out divisors of its own, over two terms or for another document.
        let has_divisor =
            model.norm() != Norm::Raw && !self.session.shows_new_documents() && !self.is_lesson();
        if has_divisor && label::width(&labels) + divisor.width() <= room {
            labels.push(Label::new(divisor));
        }
        labels
    }

    fn parts(&self, names: &PartNames) -> Vec<Label> {
        let formula = self.session.model().formula();
        let [tf, idf] = formula.printed_factors();
        let part = |name, printed: String, part| {
            Label::button(
                vec![Span::styled(name, theme::ACCENT), printed.into()],
                Command::Choose(part),
            )
        };
        let mut labels = vec![
            Label::new(" "),
            part(names.tf, tf, Part::Tf),
            Label::new(" × "),
            part(names.idf, idf, Part::Idf),
            Label::new("  "),
            part(names.norm, String::new(), Part::Norm),
        ];
        // The bracket of the first norm would touch the name.
        if formula.norm == Norm::Raw && !names.norm.is_empty() {
            labels.push(Label::new(" "));
        }
        // Where there is no room for the names, there is none for four norms.
        let norms = match formula.norm {
            Norm::Pivoted if names.tf.is_empty() => &[Norm::Pivoted],
            norm => norm.with_usual(),
        };
        for &norm in norms {
            let span = if norm == formula.norm {
                Span::styled(
                    format!("[{}]", formula.norm_label()),
                    theme::norm(norm).bold(),
                )
            } else {
                Span::styled(format!(" {} ", norm.label()), theme::QUIET)
            };
            labels.push(Label::button(span, Command::Set(Setting::Norm(norm))));
        }
        labels
    }

    fn is_lesson(&self) -> bool {
        self.session.place.tab == Tab::Learn
    }

    /// Such as `log × smooth`.
    fn part_names(&self) -> String {
        let formula = self.session.model().formula();
        format!("{} × {}", formula.tf.name(), formula.idf.name())
    }

    /// The preset's name, or else those of the TF and the IDF.
    fn formula_name(&self, room: usize) -> Option<Label> {
        let formula = self.session.model().formula();
        let names = match formula.preset() {
            // A learner needs the formula's own name, and not that of a library which happens to share it.
            Some(preset) if !self.is_lesson() => {
                vec![format!("preset: {}", preset.name()), preset.name()]
            }
            _ => vec![self.part_names()],
        };
        let name = names
            .into_iter()
            .find(|name| self.shows_formula && name.width() <= room)?;
        Some(Label::button(
            Span::styled(name, theme::QUIET),
            Command::Choose(Part::Preset),
        ))
    }

    /// How the corpus differs from what is on disk, by edits or by a selection.
    fn alterations(&self) -> Option<String> {
        let spec = &self.session.updater.built.spec;
        let mut alterations = Vec::new();
        if !spec.edits.is_empty() && !self.is_lesson() {
            alterations.push(format!("edited ×{}", spec.edits.len()));
        } else if !spec.edits.is_empty() && !self.session.updater.has_typed_corpus() {
            // Texts that the class has typed are the lesson's corpus, and no edit of one.
            alterations.push(format!("{}, edited", self.part_names()));
        }
        if !spec.selection().is_empty() {
            alterations.push(safe(&Condition::all(spec.selection())).into_owned());
        }
        (!alterations.is_empty()).then(|| alterations.join(" · "))
    }
}

fn tab_labels(current: Tab, width: u16) -> Vec<Label> {
    let gap = if width < WIDTH_FOR_WIDE_GAPS {
        " "
    } else {
        "  "
    };
    let mut labels = Vec::new();
    for tab in Tab::all() {
        if !labels.is_empty() {
            labels.push(Label::new(gap));
        }
        let style = if tab == current {
            theme::KEY
        } else {
            theme::QUIET
        };
        let span = Span::styled(tab_text(tab, current, width), style);
        labels.push(Label::button(span, Command::Act(Action::Show(tab))));
    }
    labels
}

fn tab_text(tab: Tab, current: Tab, width: u16) -> String {
    let number = tab.position() + 1;
    let name = if tab == Tab::Vocabulary && width < WIDTH_FOR_LONG_NAMES {
        "Vocab".into()
    } else {
        format!("{tab:?}")
    };
    if tab == current {
        format!("[{number} {name}]")
    } else if width < WIDTH_FOR_NAMES {
        number.to_string()
    } else {
        format!("{number} {name}")
    }
}
