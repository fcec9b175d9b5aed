//! Wraps content in the smallest file of its format, for tests and fuzzing.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// A zip archive of these parts, or nothing if two have one name.
pub fn package(parts: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let write = || -> anyhow::Result<Vec<u8>> {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in parts {
            archive.start_file(name, options)?;
            archive.write_all(content.as_ref())?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().unwrap_or_default()
}

/// The links of a part in an Office file. Each has its kind as its id.
pub fn relationships(kinds_and_targets: &[[&str; 2]]) -> String {
    let mut xml = String::from("<Relationships>");
    for [kind, target] in kinds_and_targets {
        xml += &format!(
            "<Relationship Id='{kind}' Type='http://example.org/{kind}' Target='{target}'/>"
        );
    }
    xml + "</Relationships>"
}

/// A Word document with these styles. `<relIds dm='diagramData'/>` in its body shows the diagram.
pub fn docx(body: &[u8], styles: &[u8], diagram: &[u8]) -> Vec<u8> {
    let links = relationships(&[["styles", "styles.xml"], ["diagramData", "data.xml"]]);
    package(&[
        ("word/document.xml", body),
        ("word/_rels/document.xml.rels", links.as_bytes()),
        ("word/styles.xml", styles),
        ("word/data.xml", diagram),
    ])
}

/// A presentation of two slides, whose files are named in the other order. The first has the notes.
pub fn pptx(first: &[u8], notes: &[u8], second: &[u8]) -> Vec<u8> {
    let slides = relationships(&[["b", "slide1.xml"], ["a", "slide2.xml"]]);
    let links = relationships(&[["notesSlide", "notes.xml"]]);
    let list = "<list><p:sldId id='256' r:id='a'/><p:sldId id='257' r:id='b'/></list>";
    package(&[
        ("ppt/presentation.xml", list.as_bytes()),
        ("ppt/_rels/presentation.xml.rels", slides.as_bytes()),
        ("ppt/slide1.xml", second),
        ("ppt/slide2.xml", first),
        ("ppt/_rels/slide2.xml.rels", links.as_bytes()),
        ("ppt/notes.xml", notes),
    ])
}

/// A PDF of one page that draws this. Its font `/F` is Courier, whose letters are 0.6 em wide, with the ligature fi
/// as code 1 and the Hebrew letters alef, bet and gimel as 2 to 4.
pub fn pdf(drawing: &[u8]) -> Vec<u8> {
    // A reader rebuilds the table of objects if it is missing.
    let start = format!(
        "%PDF-1.4\n\
         1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
         2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
         3 0 obj <</Type/Page/Parent 2 0 R/Contents 5 0 R/Resources<</Font<</F 4 0 R>>>>>> endobj\n\
         4 0 obj <</Type/Font/Subtype/Type1/BaseFont/Courier/FirstChar 0/LastChar 255/Widths[{}]\
         /Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/uni05D0/uni05D1/uni05D2]>>>> endobj\n\
         5 0 obj <</Length {}>> stream\n",
        "600 ".repeat(256),
        drawing.len()
    );
    [
        start.as_bytes(),
        drawing,
        b"\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%EOF",
    ]
    .concat()
}
