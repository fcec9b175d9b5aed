//! The zip archive that a DOCX, PPTX, ODT or EPUB file is.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, ensure};
use percent_encoding::percent_decode_str;
use zip::ZipArchive;

use super::charset;
use super::xml_events::{Element, XmlEvent, XmlEvents};
use crate::input::files::budget::Budget;
use crate::input::files::decode::Decoded;
use crate::input::worker::Request;

/// How Microsoft's older container begins. Office wraps an encrypted document in it.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub struct Package {
    archive: ZipArchive<Cursor<Vec<u8>>>,
    /// The parts that are read have to fit into `--max-size` together.
    budget: Budget,
}

impl Package {
    pub fn open(request: Request) -> Result<Self> {
        ensure!(
            !request.bytes.starts_with(COMPOUND_FILE),
            "encrypted, or in an old format of Office; save it as .docx or .pptx, without a password"
        );
        let archive = ZipArchive::new(Cursor::new(request.bytes)).ok();
        Ok(Self {
            archive: archive.context("damaged or cut short; save or download it again")?,
            budget: Budget::new(request.max_size),
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.index_of(name).is_some()
    }

    /// Files that were made on Windows do not always agree with themselves on letter case or on slashes.
    fn index_of(&self, name: &str) -> Option<usize> {
        let is_alike = |other: &str| other.replace('\\', "/").eq_ignore_ascii_case(name);
        let alike = || {
            self.archive
                .file_names()
                .position(|other| other.is_ok_and(|other| is_alike(&other)))
        };
        self.archive.index_for_name(name).or_else(alike)
    }

    /// The text of a part that holds XML or HTML.
    pub fn part(&mut self, name: &str) -> Result<Decoded> {
        let index = self
            .index_of(name)
            .with_context(|| format!("damaged: its part {name} is missing"))?;
        let unreadable = || format!("damaged: its part {name} cannot be unpacked");
        let entry = self.archive.by_index(index).ok().with_context(unreadable)?;
        self.budget.admit(entry.size())?;
        // The size that the archive states can lie.
        let mut bytes = Vec::new();
        self.budget
            .capped(entry)
            .read_to_end(&mut bytes)
            .ok()
            .with_context(unreadable)?;
        self.budget.spend(bytes.len() as u64)?;
        charset::decode_markup(bytes, None)
    }

    /// Hands each element of an XML part to `visit`.
    pub fn visit_elements(
        &mut self,
        name: &str,
        mut visit: impl FnMut(&Element<'_>),
    ) -> Result<()> {
        let part = self.part(name)?;
        let mut events = XmlEvents::new(&part.text);
        while let Some(event) = events.next()? {
            if let XmlEvent::Start(element) = event {
                visit(&element);
            }
        }
        Ok(())
    }
}

/// The name of the part that a link in the part `from` leads to.
pub fn resolve(from: &str, link: &str) -> String {
    let path = link.split('#').next().unwrap_or_default();
    let path = percent_decode_str(path).decode_utf8_lossy();
    let mut steps = Vec::new();
    if !path.starts_with('/') {
        steps.extend(from.split('/'));
        steps.pop();
    }
    for step in path.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
