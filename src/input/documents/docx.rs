//! The body of a Word document, then its footnotes and endnotes.

use anyhow::Result;

use super::Document;
use super::package::{self, Package};
use super::paragraphs::Paragraphs;
use super::xml_events::{Element, XmlEvent, XmlEvents};
use crate::input::worker::Request;

/// Where Word itself puts the body.
const USUAL_MAIN_PART: &str = "word/document.xml";

pub fn read(request: Request) -> Result<Document> {
    let mut package = Package::open(request)?;
    let main = related_parts(&mut package, "", "/officeDocument")?.pop();
    let main = main.unwrap_or_else(|| USUAL_MAIN_PART.to_owned());
    let footnotes = related_parts(&mut package, &main, "/footnotes")?;
    let endnotes = related_parts(&mut package, &main, "/endnotes")?;
    let mut warnings = Vec::new();
    if !related_parts(&mut package, &main, "/aFChunk")?.is_empty() {
        warnings.push(
            "it embeds another file, whose text was left out; open it in Word and save it again"
                .into(),
        );
    }
    let mut paragraphs = Paragraphs::default();
    write_text(&package.part(&main)?.text, &mut paragraphs)?;
    for notes in footnotes.iter().chain(&endnotes) {
        if package.has(notes) {
            write_text(&package.part(notes)?.text, &mut paragraphs)?;
        }
    }
    Ok(Document {
        text: paragraphs.finish(),
        warnings,
    })
}

/// The parts that a part, or with `""` the package, points to by a relationship whose type has this ending.
fn related_parts(package: &mut Package, part: &str, kind: &str) -> Result<Vec<String>> {
    let file_name = part.rsplit('/').next().unwrap_or_default();
    let list = package::resolve(part, &format!("_rels/{file_name}.rels"));
    let mut parts = Vec::new();
    if package.has(&list) {
        package.visit_elements(&list, |relationship| {
            if relationship
                .attribute("Type")
                .is_some_and(|its_kind| its_kind.ends_with(kind))
            {
                parts.extend(
                    relationship
                        .attribute("Target")
                        .map(|target| package::resolve(part, &target)),
                );
            }
        })?;
    }
    Ok(parts)
}

/// What an open element means for the text, when it ends.
#[derive(PartialEq)]
enum Open {
    Paragraph,
    /// Word keeps visible text in `t` elements. Deleted text and field codes have others.
    Text,
    Other,
}

fn write_text(xml: &str, paragraphs: &mut Paragraphs) -> Result<()> {
    let mut events = XmlEvents::new(xml);
    let mut open = Vec::new();
    let mut run = Run::default();
    while let Some(event) = events.next()? {
        match event {
            XmlEvent::Start(element) if is_left_out(element.name()) => events.skip_element()?,
            XmlEvent::Start(element) => open.push(start(&element, &mut run, paragraphs)),
            XmlEvent::End => {
                if open.pop() == Some(Open::Paragraph) {
                    paragraphs.end_paragraph();
                }
            }
            XmlEvent::Text(text) if open.last() == Some(&Open::Text) && !run.is_hidden => {
                if run.is_raised != run.last_text_was_raised {
                    paragraphs.end_word();
                }
                run.last_text_was_raised = run.is_raised;
                paragraphs.push(&text);
            }
            XmlEvent::Text(_) => {}
        }
    }
    Ok(())
}

/// `Fallback` and `moveFrom` repeat text that stands elsewhere, and `rt` is a word's pronunciation. `pPr` and
/// `rPrChange` hold tab stops and former formats, which look like tabs and present ones.
fn is_left_out(name: &str) -> bool {
    matches!(
        name,
        "Fallback" | "moveFrom" | "del" | "rt" | "pPr" | "rPrChange"
    )
}

/// The format of the stretch of text that is being read.
#[derive(Default)]
struct Run {
    is_hidden: bool,
    is_raised: bool,
    last_text_was_raised: bool,
}

fn start(element: &Element<'_>, run: &mut Run, paragraphs: &mut Paragraphs) -> Open {
    match element.name() {
        "p" => return Open::Paragraph,
        "t" => return Open::Text,
        "r" => {
            run.is_hidden = false;
            run.is_raised = false;
        }
        "vanish" => {
            run.is_hidden = !matches!(
                element.attribute("val").as_deref(),
                Some("0" | "false" | "off")
            )
        }
        "vertAlign" => run.is_raised = element.attribute("val").as_deref() == Some("superscript"),
        "br" | "cr" => paragraphs.push("\n"),
        "tab" | "ptab" => paragraphs.push("\t"),
        "noBreakHyphen" => paragraphs.push("-"),
        "sym" | "footnoteReference" | "endnoteReference" => paragraphs.end_word(),
        "txbxContent" => paragraphs.end_paragraph(),
        _ => {}
    }
    Open::Other
}
