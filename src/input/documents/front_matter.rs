//! Front matter: the settings in YAML, TOML or JSON at the top of a page in Markdown or HTML.

use anyhow::Result;
use saphyr_parser::{Event, Parser, ScalarStyle};
use toml::de::{DeTable, DeValue};

use super::Field;

/// A file's front matter, without its fences.
pub struct FrontMatter<'a> {
    settings: &'a str,
    is_toml: bool,
    /// All that follows it.
    pub body: &'a str,
}

impl<'a> FrontMatter<'a> {
    /// Front matter opens the file, and holds nothing but settings. Anything else between two rules is prose.
    pub fn of(source: &'a str) -> Option<Self> {
        let start = source.trim_start();
        let mut lines = start.split_inclusive('\n');
        let opening = lines.next()?;
        let fence = opening.trim_end();
        let separator = match fence {
            "---" => ':',
            "+++" => '=',
            "{" => return Self::of_json(start),
            _ => return None,
        };
        let mut end = opening.len();
        let mut has_setting = false;
        let mut follows_setting = false;
        for whole_line in lines {
            let line = whole_line.trim_end();
            if line == fence || line == "..." {
                return has_setting.then(|| Self {
                    settings: &start[opening.len()..end],
                    is_toml: separator == '=',
                    body: &start[end + whole_line.len()..],
                });
            }
            let is_setting = line
                .split_once(separator)
                .is_some_and(|(key, _)| is_key(key));
            // Comments, list items, tables of settings, and the further lines of a value.
            let goes_with_settings = follows_setting
                || line.is_empty()
                || line.starts_with([' ', '\t', '#', '-', '[', ']', '}']);
            // Three plus signs mean nothing in Markdown, and TOML does not indent a long string.
            if !is_setting && !goes_with_settings && separator == ':' {
                return None;
            }
            has_setting |= is_setting;
            follows_setting = is_setting || (follows_setting && !line.is_empty());
            end += whole_line.len();
        }
        None
    }

    /// Hugo's JSON has no fences but its own braces. It is valid YAML too.
    fn of_json(source: &'a str) -> Option<Self> {
        let (settings, body) = source.split_at(source.find("\n}")? + "\n}".len());
        serde_json::from_str::<serde::de::IgnoredAny>(settings).ok()?;
        Some(Self {
            settings,
            is_toml: false,
            body,
        })
    }

    /// A field for each setting. A nested one is named as in `author.name`, and a list's items are joined.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields = Fields::default();
        if self.is_toml {
            let (table, _flaws) = DeTable::parse_recoverable(self.settings);
            fields.add_toml_table("", table.get_ref());
        } else if fields.add_yaml(self.settings).is_err() {
            // Many site generators accept `title: Bees: a history`, which is no YAML. It spoils no other setting.
            fields = Fields::default();
            for setting in yaml_settings(self.settings) {
                if Parser::new_from_str(setting).all(|event| event.is_ok()) {
                    let _ = fields.add_yaml(setting);
                } else if let Some((key, value)) = setting.split_once(':') {
                    fields.add(key.trim(), value.trim().trim_matches(['"', '\'']));
                }
            }
        }
        // A column of this name would stand in for the text in `--show` and `--where`.
        for field in &mut fields.list {
            if field.column.eq_ignore_ascii_case("text") {
                field.column.push_str("_2");
            }
        }
        fields.list
    }
}

/// Cuts YAML before each line that starts with a key.
fn yaml_settings(source: &str) -> Vec<&str> {
    let mut settings = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for line in source.split_inclusive('\n') {
        if line.split_once(':').is_some_and(|(key, _)| is_key(key)) {
            settings.push(&source[start..end]);
            start = end;
        }
        end += line.len();
    }
    settings.push(&source[start..]);
    settings
}

/// Note-taking programs allow keys such as `date created`, but a longer run of words is a sentence.
fn is_key(key: &str) -> bool {
    const MOST_WORDS: usize = 3;
    let is_plain = key
        .chars()
        .all(|character| character.is_alphanumeric() || "_-. \"'".contains(character));
    is_plain
        && !key.starts_with(['-', ' '])
        && (1..=MOST_WORDS).contains(&key.split_whitespace().count())
}

#[derive(Default)]
struct Fields {
    list: Vec<Field>,
    indices: hashbrown::HashMap<String, usize>,
}

/// A mapping or a sequence of YAML that has begun and not ended.
struct Open {
    /// The column of the values directly in a sequence, or the start of the columns of a mapping.
    path: String,
    is_mapping: bool,
    /// In a mapping, the key that waits for its value.
    key: Option<String>,
}

impl Fields {
    fn add(&mut self, column: &str, value: &str) {
        if column.is_empty() {
            return;
        }
        let index = *self.indices.entry_ref(column).or_insert(self.list.len());
        match self.list.get_mut(index) {
            Some(field) => field.value.extend([", ", value.trim()]),
            None => self.list.push(Field {
                column: column.to_owned(),
                value: value.trim().to_owned(),
            }),
        }
    }

    /// Values are kept as they are written, so `1.10` and `no` stay what they are.
    fn add_yaml(&mut self, source: &str) -> Result<()> {
        let mut open: Vec<Open> = Vec::new();
        for event in Parser::new_from_str(source) {
            let (event, _) = event?;
            if matches!(event, Event::MappingEnd | Event::SequenceEnd) {
                open.pop();
                continue;
            }
            let path = match (open.last_mut(), &event) {
                (Some(parent), Event::Scalar(key, ..))
                    if parent.is_mapping && parent.key.is_none() =>
                {
                    parent.key = Some(key.to_string());
                    continue;
                }
                (Some(parent), _) => joined(&parent.path, &parent.key.take().unwrap_or_default()),
                (None, _) => String::new(),
            };
            match event {
                Event::Scalar(value, ScalarStyle::Plain, ..) if value == "~" || value == "null" => {
                    self.add(&path, "")
                }
                Event::Scalar(value, ..) => self.add(&path, &value),
                Event::MappingStart(..) | Event::SequenceStart(..) => open.push(Open {
                    path,
                    is_mapping: matches!(event, Event::MappingStart(..)),
                    key: None,
                }),
                _ => {}
            }
        }
        Ok(())
    }

    fn add_toml_table(&mut self, path: &str, table: &DeTable) {
        for (key, value) in table {
            self.add_toml(&joined(path, key.get_ref()), value.get_ref());
        }
    }

    fn add_toml(&mut self, path: &str, value: &DeValue) {
        match value {
            DeValue::String(text) => self.add(path, text),
            DeValue::Integer(number) => self.add(path, &number.to_string()),
            DeValue::Float(number) => self.add(path, number.as_str()),
            DeValue::Boolean(truth) => self.add(path, &truth.to_string()),
            DeValue::Datetime(moment) => self.add(path, &moment.to_string()),
            DeValue::Table(table) => self.add_toml_table(path, table),
            DeValue::Array(items) => {
                for item in items.iter() {
                    self.add_toml(path, item.get_ref());
                }
            }
        }
    }
}

fn joined(path: &str, key: &str) -> String {
    if path.is_empty() || key.is_empty() {
        return [path, key].concat();
    }
    format!("{path}.{key}")
}
