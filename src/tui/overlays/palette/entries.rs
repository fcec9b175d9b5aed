//! The palette's rows, made from the tables of screens, views, keys, options and formulas, and from the glossary.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::base::Choice;
use crate::tui::input::{Action, Command, Part, Setting, keys};
use crate::tui::layout::views;
use crate::tui::overlays::glossary::GLOSSARY;
use crate::tui::overlays::option_fields::FIELDS;
use crate::tui::state::Tab;
use crate::weighting::{Formula, Idf, LogBase, Norm, Preset, Tf};

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    /// The other names that it is found under.
    pub aliases: Vec<String>,
    pub key: String,
    pub meaning: String,
    /// What the border says while the cursor is on it.
    pub remark: String,
    /// Whether it is a part of the formula that is in force.
    pub is_current: bool,
    pub command: Command,
}

/// One screen's views.
pub struct ScreenViews {
    pub tab: Tab,
    pub views: Vec<PossibleValue>,
}

/// Of two entries that match a text equally well, the earlier one comes first.
pub fn all(screens: &[ScreenViews], formula: Formula) -> Vec<Entry> {
    let mut entries = Vec::new();
    for screen in screens {
        entries.extend(screen_and_views(screen));
    }
    entries.extend(actions());
    entries.extend(token_options());
    entries.extend(Preset::all().map(|preset| setting(Setting::Preset(preset), formula)));
    entries.extend(Norm::all().map(|norm| setting(Setting::Norm(norm), formula)));
    entries.extend(Tf::all().map(|tf| setting(Setting::Tf(tf), formula)));
    entries.extend(Idf::all().map(|idf| setting(Setting::Idf(idf), formula)));
    entries.extend(LogBase::all().map(|base| setting(Setting::Base(base), formula)));
    entries.extend(GLOSSARY.lines().filter_map(definition));
    entries
}

impl Entry {
    fn new(name: &str, key: &str, meaning: &str, command: Command) -> Self {
        Self {
            name: name.into(),
            aliases: Vec::new(),
            key: key.into(),
            meaning: meaning.into(),
            remark: String::new(),
            is_current: false,
            command,
        }
    }

    fn also_called<'a>(mut self, aliases: impl Iterator<Item = &'a str>) -> Self {
        self.aliases = aliases.map(String::from).collect();
        if !self.aliases.is_empty() {
            self.remark = format!("also: {}", self.aliases.join(", "));
        }
        self
    }

    fn of_variant(variant: &PossibleValue, key: &str, command: Command) -> Self {
        let name = views::label(variant.get_name());
        Self::new(&name, key, &comment(variant), command)
            .also_called(variant.get_name_and_aliases().skip(1))
    }
}

fn comment(variant: &PossibleValue) -> String {
    variant
        .get_help()
        .map(ToString::to_string)
        .unwrap_or_default()
}

fn screen_and_views(ScreenViews { tab, views }: &ScreenViews) -> Vec<Entry> {
    let show = Action::Show(*tab);
    let mut entries = Vec::new();
    if let Some(variant) = tab.to_possible_value() {
        entries.push(Entry::of_variant(
            &variant,
            show.key_name(),
            Command::Act(show),
        ));
    }
    for view in views {
        let command = Command::View {
            tab: *tab,
            name: view.get_name().into(),
        };
        let keys = format!("{} {}", show.key_name(), Action::View(1).key_name());
        let entry = Entry::of_variant(view, &keys, command);
        // A view that has its screen's name stands for the screen too.
        match entries.iter_mut().find(|screen| screen.name == entry.name) {
            Some(screen) => screen.command = entry.command,
            None => entries.push(entry),
        }
    }
    entries
}

fn actions() -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for (key, action) in keys::all() {
        let Some(description) = action.description() else {
            continue;
        };
        let command = Part::changed_by(action).map_or(Command::Act(action), Command::Choose);
        if entries.iter().all(|entry| entry.command != command) {
            let mut names = description.names.split(", ");
            let name = names.next().unwrap_or_default();
            entries.push(Entry::new(name, key, description.meaning, command).also_called(names));
        }
    }
    entries
}

fn token_options() -> impl Iterator<Item = Entry> {
    FIELDS.iter().enumerate().map(|(row, field)| {
        let command = Command::TokenOption(row);
        Entry::new(field.flag, Action::Options.key_name(), field.hint, command)
    })
}

/// A value of one part of the formula, with its printed form.
fn setting(setting: Setting, formula: Formula) -> Entry {
    let (variant, printed, is_current) = match setting {
        Setting::Preset(preset) => (
            preset.to_possible_value(),
            Some(preset.formula().printed_with_norm()),
            formula.preset() == Some(preset),
        ),
        Setting::Tf(tf) => (
            tf.to_possible_value(),
            Some(Formula { tf, ..formula }.printed_tf()),
            formula.tf == tf,
        ),
        Setting::Idf(idf) => (
            idf.to_possible_value(),
            Some(Formula { idf, ..formula }.printed_idf()),
            formula.idf == idf,
        ),
        Setting::Norm(norm) => (norm.to_possible_value(), None, formula.norm == norm),
        Setting::Base(base) => (base.to_possible_value(), None, formula.base == base),
    };
    let name = variant.as_ref().map_or("", PossibleValue::get_name);
    let comment = variant.as_ref().map(comment).unwrap_or_default();
    let part = setting.part();
    Entry {
        name: format!("{} {name}", part.label()),
        aliases: vec![name.into()],
        key: part.action().key_name().into(),
        meaning: printed.unwrap_or_else(|| comment.clone()),
        remark: match part {
            Part::Tf => "c is a term's count, and L the document's length".into(),
            Part::Idf => "N is the number of documents, and df of those with the term".into(),
            Part::Preset | Part::Norm | Part::Base => comment,
        },
        is_current,
        command: Command::Set(setting),
    }
}

fn definition(line: &'static str) -> Option<Entry> {
    let (word, meaning) = line.strip_prefix('`')?.split_once("` ")?;
    let meaning = meaning.replace('`', "");
    let entry = format!("Glossary: {meaning}");
    Some(Entry {
        remark: meaning,
        ..Entry::new(word, Action::Help.key_name(), &entry, Command::Define(line))
    })
}
