//! XML as a series of starts, ends and texts, with its references resolved.

use std::borrow::Cow;

use anyhow::{Result, anyhow};
use hashbrown::HashMap;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;
use quick_xml::{Reader, XmlVersion};

use super::html;

pub enum XmlEvent<'a> {
    /// An empty element gives a start and an end too.
    Start(Element<'a>),
    End,
    Text(Cow<'a, str>),
}

pub struct Element<'a> {
    tag: BytesStart<'a>,
}

impl Element<'_> {
    /// Without its prefix, which each file chooses for itself.
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub fn prefix(&self) -> &str {
        self.tag
            .name()
            .prefix()
            .map_or("", |prefix| prefix.into_inner())
    }

    /// The value of the attribute with this name, whatever its prefix.
    pub fn attribute(&self, name: &str) -> Option<String> {
        self.find_attribute(|key| key.local_name().into_inner() == name)
    }

    /// The same for one that has a prefix, such as `r:id` beside `id`.
    pub fn prefixed_attribute(&self, name: &str) -> Option<String> {
        self.find_attribute(|key| key.prefix().is_some() && key.local_name().into_inner() == name)
    }

    fn find_attribute(&self, is_wanted: impl Fn(QName<'_>) -> bool) -> Option<String> {
        let mut attributes = self.tag.html_attributes().flatten();
        let found = attributes.find(|attribute| is_wanted(attribute.key))?;
        let value = found.normalized_value(XmlVersion::Implicit1_0);
        Some(value.unwrap_or_else(|_| found.value.clone()).into_owned())
    }
}

pub struct XmlEvents<'a> {
    source: &'a str,
    reader: Reader<&'a [u8]>,
    /// Those that the file defines for itself.
    entities: HashMap<String, String>,
    depth: usize,
}

impl<'a> XmlEvents<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut reader = Reader::from_str(source);
        let config = reader.config_mut();
        config.expand_empty_elements = true;
        // Files that were edited by hand often have "R&D", and nothing is lost by reading it as text.
        config.allow_dangling_amp = true;
        Self {
            source,
            reader,
            entities: HashMap::new(),
            depth: 0,
        }
    }

    pub fn next(&mut self) -> Result<Option<XmlEvent<'a>>> {
        loop {
            let start = self.reader.buffer_position();
            let event = self
                .reader
                .read_event()
                .map_err(|error| self.malformed(start, &error.to_string()))?;
            return Ok(Some(match event {
                Event::Start(tag) => {
                    // The parser would take "< b and c >" for a tag, and its words would be lost.
                    if !tag.starts_with(|first: char| first.is_alphabetic() || first == '_') {
                        return Err(self.malformed(start, "a < that starts no tag"));
                    }
                    self.depth += 1;
                    XmlEvent::Start(Element { tag })
                }
                Event::End(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    XmlEvent::End
                }
                Event::Text(text) => XmlEvent::Text(text.into_inner()),
                Event::CData(text) => XmlEvent::Text(text.into_inner()),
                Event::GeneralRef(name) => XmlEvent::Text(self.resolve(&name)),
                Event::DocType(definitions) => {
                    self.define_entities(&definitions);
                    continue;
                }
                Event::Eof if self.depth > 0 => {
                    return Err(self.malformed(start, "the file is cut short"));
                }
                Event::Eof => return Ok(None),
                _ => continue,
            }));
        }
    }

    /// Passes over the element that has just started, and its end.
    pub fn skip_element(&mut self) -> Result<()> {
        let depth = self.depth;
        while self.depth >= depth && self.next()?.is_some() {}
        Ok(())
    }

    /// Older files take names such as `&eacute;` from a DTD. HTML has the same ones, and an unknown one stays as written.
    fn resolve(&self, name: &str) -> Cow<'a, str> {
        if let Some(text) = quick_xml::escape::resolve_xml_entity(name) {
            return text.into();
        }
        match self.entities.get(name) {
            Some(text) => text.clone().into(),
            None => html::unescape(&format!("&{name};")).into_owned().into(),
        }
    }

    /// Takes each `<!ENTITY name "text">`. One entity is not expanded within another, and none is fetched from outside.
    fn define_entities(&mut self, definitions: &str) {
        for definition in definitions.split("<!ENTITY").skip(1) {
            if let Some((name, rest)) = definition.trim_start().split_once(char::is_whitespace)
                && let Some(quote @ ('"' | '\'')) = rest.trim_start().chars().next()
                && let Some(text) = rest.split(quote).nth(1)
            {
                self.entities.insert(name.to_owned(), html::text(text));
            }
        }
    }

    fn malformed(&self, position: u64, cause: &str) -> anyhow::Error {
        let before = self.source.bytes().take(position as usize);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        anyhow!("damaged XML at line {line}: {cause}")
    }
}
