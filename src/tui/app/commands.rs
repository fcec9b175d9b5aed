//! Opens the palette, and runs what the user picks there or clicks on.

use super::{App, Effect, OpenScreen};
use crate::base::Choice;
use crate::tui::input::{Action, Command, Part, Prompt, Purpose, Setting};
use crate::tui::overlays::{Palette, ScreenViews};
use crate::tui::panes::{Motion, Target};
use crate::tui::state::Tab;

impl App {
    /// With a part of the formula, it lists only the alternatives for that.
    pub(super) fn open_palette(&mut self, part: Option<Part>) {
        let views_of = |(tab, open): (Tab, &OpenScreen)| ScreenViews {
            tab,
            views: open.screen.views(&self.session),
        };
        let screens: Vec<ScreenViews> = Tab::all().zip(&self.screens).map(views_of).collect();
        let palette = Palette::new(&screens, self.session.updater.requested.formula, part);
        self.overlays
            .push(OpenScreen::new(Action::Palette, Box::new(palette)));
        self.prompt = Some(Prompt::new(":", "", Purpose::Palette));
    }

    pub(super) fn has_palette(&self) -> bool {
        self.top().opener == Action::Palette
    }

    pub(super) fn close_palette(&mut self) {
        if self.has_palette() {
            self.overlays.pop();
            self.prompt = None;
        }
    }

    pub(super) fn run(&mut self, command: Command) -> Option<Effect> {
        self.close_palette();
        match command {
            Command::Act(action) => {
                if matches!(action, Action::OwnCorpus | Action::Answer) {
                    self.go(Tab::Learn, Target::default());
                }
                return self.act(action);
            }
            Command::View { tab, name } => {
                self.go(tab, Target::default());
                let (top, session) = self.top_and_session();
                top.screen.show_view(&name, session);
            }
            Command::Set(setting) => self.set(setting),
            Command::Choose(part) => self.open_palette(Some(part)),
            Command::TokenOption(row) => return self.change_token_option(row),
            Command::Define(line) => self.say(line.replacen("` ", ": ", 1).replace('`', "")),
        }
        None
    }

    fn set(&mut self, setting: Setting) {
        self.mention_if_formula_is_unused();
        let requested = &mut self.session.updater.requested;
        match setting {
            Setting::Preset(preset) => requested.set_preset(preset),
            Setting::Norm(norm) => requested.formula.norm = norm,
            Setting::Tf(tf) => requested.formula.tf = tf,
            Setting::Idf(idf) => requested.formula.idf = idf,
            Setting::Base(base) if requested.formula.has_logarithm() => {
                requested.formula.base = base
            }
            Setting::Base(_) => self.say(super::actions::NO_LOGARITHM),
        }
    }

    /// A change of the formula would otherwise seem to have done nothing.
    pub(super) fn mention_if_formula_is_unused(&mut self) {
        if !self.top().screen.uses_formula() {
            self.say("The formula has changed for the other views. This one only counts.");
        }
    }

    /// Opens the options and presses Enter on a row.
    fn change_token_option(&mut self, row: usize) -> Option<Effect> {
        self.overlays.clear();
        self.toggle_overlay(Action::Options);
        // The list must be placed before its cursor can move.
        self.arrange(self.area);
        self.act(Action::Move(Motion::Rows(row as isize)));
        self.act(Action::Open)
    }
}
