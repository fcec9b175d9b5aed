//! The text of one part of an Office file. Word, slides and SmartArt all keep it in runs (`r`) within paragraphs (`p`).

use anyhow::Result;

use super::relationships::Relationships;
use super::styles::{Format, Styles};
use super::unless_damaged;
use crate::input::documents::package::Package;
use crate::input::documents::paragraphs::Paragraphs;
use crate::input::documents::xml_events::{Element, XmlEvent, XmlEvents};

const DAMAGED_DIAGRAM: &str = "a SmartArt diagram is missing or damaged, and was left out";

/// Reads the parts of one file.
pub struct PartReader {
    pub package: Package,
    pub styles: Styles,
    pub warnings: Vec<String>,
}

impl PartReader {
    pub fn new(package: Package) -> Self {
        Self {
            package,
            styles: Styles::default(),
            warnings: Vec::new(),
        }
    }

    pub fn text_of_part(&mut self, name: &str) -> Result<String> {
        let links = Relationships::of(&mut self.package, name)?;
        let xml = self.package.part(name)?.text;
        self.text(&xml, &links)
    }

    /// The text of a part's XML, with that of each diagram in its place.
    pub fn text(&mut self, xml: &str, links: &Relationships) -> Result<String> {
        let mut events = XmlEvents::new(xml);
        let mut extractor = Extractor::default();
        while let Some(event) = events.next()? {
            match event {
                XmlEvent::Start(element) if is_left_out(element.name()) => events.skip_element()?,
                XmlEvent::Start(element) => {
                    extractor.start(&element, &self.styles);
                    if element.name() == "relIds"
                        && !extractor.is_hidden()
                        && let Some(data) = element.attribute("dm").and_then(|id| links.target(&id))
                    {
                        extractor.paragraphs.push_section(&self.diagram(data)?);
                    }
                }
                XmlEvent::End => extractor.end(),
                XmlEvent::Text(text) => extractor.write(&text),
            }
        }
        Ok(extractor.paragraphs.finish())
    }

    fn diagram(&mut self, data: &str) -> Result<String> {
        // It is given no links, so that no diagram can lead back to itself.
        let part = self.package.part(data);
        let text = part.and_then(|part| self.text(&part.text, &Relationships::default()));
        let text = unless_damaged(text)?;
        if text.is_none() && !self.warnings.iter().any(|known| known == DAMAGED_DIAGRAM) {
            self.warnings.push(DAMAGED_DIAGRAM.into());
        }
        Ok(text.unwrap_or_default())
    }
}

fn is_left_out(name: &str) -> bool {
    match name {
        // Text that stands elsewhere too, deleted text, and a word's pronunciation.
        "Fallback" | "moveFrom" | "del" | "rt" => true,
        // Tab stops and former formats, which look like tabs and present ones.
        "tabs" | "tabLst" | "pPrChange" | "rPrChange" => true,
        _ => false,
    }
}

/// What an open element means for the text.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Paragraph,
    Run,
    /// Visible text is in `t` elements. Deleted text and field codes have others.
    Text,
    /// A box, a table or a group on a slide.
    Shape,
    Other,
}

/// What holds within an element, and is inherited by those inside it.
#[derive(Clone, Copy, Default)]
struct Scope {
    paragraph_style: Format,
    character_style: Format,
    direct_format: Format,
    is_unread_shape: bool,
}

struct OpenElement {
    role: Role,
    outer_scope: Scope,
}

#[derive(Default)]
struct Extractor {
    paragraphs: Paragraphs,
    open: Vec<OpenElement>,
    scope: Scope,
    last_text_was_raised: bool,
}

impl Extractor {
    fn start(&mut self, element: &Element<'_>, styles: &Styles) {
        let outer_scope = self.scope;
        let role = match element.name() {
            "p" => Role::Paragraph,
            "r" | "fld" => Role::Run,
            "t" => Role::Text,
            "sp" | "wsp" | "grpSp" | "graphicFrame" | "pic" | "cxnSp" => Role::Shape,
            _ => Role::Other,
        };
        match role {
            Role::Paragraph => self.scope.paragraph_style = Format::default(),
            // The paragraph's mark has a format too, which is not that of its runs.
            Role::Run => {
                self.scope.character_style = Format::default();
                self.scope.direct_format = Format::default();
            }
            Role::Text | Role::Shape => {}
            Role::Other => self.take_property_or_mark(element, styles),
        }
        self.open.push(OpenElement { role, outer_scope });
    }

    fn take_property_or_mark(&mut self, element: &Element<'_>, styles: &Styles) {
        let has = |name: &str, values: &[&str]| {
            let value = element.attribute(name);
            value.is_some_and(|value| values.contains(&value.as_str()))
        };
        match element.name() {
            "pStyle" => self.scope.paragraph_style = styles.named_by(element),
            "rStyle" => self.scope.character_style = styles.named_by(element),
            // On a slide, text is raised by a share of its size.
            "rPr" => {
                if let Some(rise) = element.attribute("baseline") {
                    self.scope.direct_format.is_raised = Some(!rise.starts_with(['-', '0']));
                }
            }
            // The placeholders for a slide's number, date, header and footer.
            "ph" if has("type", &["sldNum", "dt", "hdr", "ftr"]) => self.leave_out_shape(),
            "cNvPr" if has("hidden", &["1", "true"]) => self.leave_out_shape(),
            "br" | "cr" => self.paragraphs.push("\n"),
            "tab" | "ptab" => self.paragraphs.push("\t"),
            "noBreakHyphen" if !self.is_hidden() => self.paragraphs.push("-"),
            // On a slide, `sym` only names a font.
            "sym" if element.attribute("typeface").is_some() => {}
            "sym" | "footnoteReference" | "endnoteReference" => self.paragraphs.end_word(),
            "txbxContent" => self.paragraphs.end_paragraph(),
            _ => self.scope.direct_format.set(element),
        }
    }

    /// Leaves out the rest of the shape whose properties are being read. They lie two or three levels below it.
    fn leave_out_shape(&mut self) {
        let mut nearest = self.open.iter().rev().take(3);
        self.scope.is_unread_shape |= nearest.any(|open| open.role == Role::Shape);
    }

    fn end(&mut self) {
        let Some(element) = self.open.pop() else {
            return;
        };
        if element.role == Role::Paragraph {
            self.paragraphs.end_paragraph();
        }
        // A property holds until the run, paragraph or shape around it ends.
        if element.role != Role::Other {
            self.scope = element.outer_scope;
        }
    }

    fn format(&self) -> Format {
        let styled = Format::of_styles(self.scope.character_style, self.scope.paragraph_style);
        self.scope.direct_format.or(styled)
    }

    fn is_hidden(&self) -> bool {
        self.scope.is_unread_shape || self.format().is_hidden == Some(true)
    }

    fn write(&mut self, text: &str) {
        let is_in_text = self.open.last().is_some_and(|open| open.role == Role::Text);
        if !is_in_text || self.is_hidden() {
            return;
        }
        let is_raised = self.format().is_raised == Some(true);
        if is_raised != self.last_text_was_raised {
            self.paragraphs.end_word();
        }
        self.last_text_was_raised = is_raised;
        self.paragraphs.push(text);
    }
}
