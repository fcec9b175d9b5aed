//! Word's styles, as far as they hide text or raise it.

use anyhow::Result;
use hashbrown::HashMap;

use crate::input::documents::xml_events::{Element, XmlEvent, XmlEvents};

/// A style inherits through no more others than this, so that a loop of styles ends.
const LONGEST_INHERITANCE: usize = 32;

/// What a style or a run says about its text. `None` leaves the matter open.
#[derive(Clone, Copy, Default)]
pub struct Format {
    pub is_hidden: Option<bool>,
    pub is_raised: Option<bool>,
}

impl Format {
    /// Takes one of the properties of a run. Those that do not bear on the words are passed over.
    pub fn set(&mut self, property: &Element<'_>) {
        let value = || property.attribute("val");
        match property.name() {
            "vanish" => {
                self.is_hidden = Some(!matches!(value().as_deref(), Some("0" | "false" | "off")));
            }
            "vertAlign" => self.is_raised = Some(value().as_deref() == Some("superscript")),
            _ => {}
        }
    }

    /// This format, with what it leaves open taken from another.
    pub fn or(self, inherited: Self) -> Self {
        Self {
            is_hidden: self.is_hidden.or(inherited.is_hidden),
            is_raised: self.is_raised.or(inherited.is_raised),
        }
    }

    /// What a character style and a paragraph style give together. In styles, hiding is a toggle, so two undo each other.
    pub fn of_styles(character: Self, paragraph: Self) -> Self {
        let hides = |style: Self| style.is_hidden == Some(true);
        Self {
            is_hidden: Some(hides(character) != hides(paragraph)),
            is_raised: character.is_raised.or(paragraph.is_raised),
        }
    }
}

/// The styles of one document.
#[derive(Default)]
pub struct Styles {
    by_id: HashMap<String, Style>,
}

#[derive(Default)]
struct Style {
    based_on: Option<String>,
    format: Format,
}

impl Styles {
    pub fn parse(xml: &str) -> Result<Self> {
        let mut by_id: HashMap<String, Style> = HashMap::new();
        // A list of styles is often longer than its document, and mostly has nothing to say.
        if !xml.contains("vanish") && !xml.contains("superscript") {
            return Ok(Self { by_id });
        }
        let mut events = XmlEvents::new(xml);
        let mut current = None;
        while let Some(event) = events.next()? {
            let XmlEvent::Start(element) = event else {
                continue;
            };
            match (element.name(), current.as_mut()) {
                // The format of a paragraph's mark, of a part of a table, and a former format.
                ("pPr" | "tblStylePr" | "rPrChange", _) => events.skip_element()?,
                ("style", _) => {
                    let id = element.attribute("styleId").unwrap_or_default();
                    current = Some(by_id.entry(id).or_default());
                }
                ("basedOn", Some(style)) => style.based_on = element.attribute("val"),
                (_, Some(style)) => style.format.set(&element),
                (_, None) => {}
            }
        }
        Ok(Self { by_id })
    }

    /// The format of the style that an element such as `rStyle` names, with all that the style inherits.
    pub fn named_by(&self, reference: &Element<'_>) -> Format {
        let first = reference
            .attribute("val")
            .and_then(|id| self.by_id.get(&id));
        std::iter::successors(first, |style| self.by_id.get(style.based_on.as_ref()?))
            .take(LONGEST_INHERITANCE)
            .fold(Format::default(), |format, style| format.or(style.format))
    }
}
