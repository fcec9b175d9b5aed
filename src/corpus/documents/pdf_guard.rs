//! Checks a PDF for what would overflow the reader's stack or memory, since neither can be caught as a panic can.

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use flate2::read::ZlibDecoder;
use pdf_extract::content::Content;
use pdf_extract::{Dictionary, Document, Object, Stream};
use regex::bytes::Regex;

use crate::corpus::read::{Budget, TooLarge};

/// Real files nest forms and page trees a few levels deep.
const DEEPEST: usize = 32;
/// The most forms that checking one file may draw.
const MOST_DRAWN: usize = 200_000;

fn is_a(stream: &Stream, subtype: &[u8]) -> bool {
    stream
        .dict
        .get(b"Subtype")
        .and_then(Object::as_name)
        .is_ok_and(|name| name == subtype)
}

/// Checks the streams that hold other objects, which the reader unpacks as it opens a file.
pub fn before_opening(bytes: &[u8], budget: &Budget) -> Result<()> {
    static HEAD: LazyLock<Result<Regex, regex::Error>> =
        LazyLock::new(|| Regex::new(r"(?s-u)/(ObjStm|XRef)\b.*?stream[ \t]*(\r\n|\r|\n)"));
    let unpacked = budget.alone();
    HEAD.as_ref()?
        .find_iter(bytes)
        .try_for_each(|head| measure(&bytes[head.end()..], &unpacked))
}

fn measure(stream: &[u8], unpacked: &Budget) -> Result<()> {
    match unpacked.measure(ZlibDecoder::new(stream)) {
        Err(error) if error.is::<TooLarge>() => Err(error),
        // Any other error only says that the stream is not packed this way.
        _ => Ok(()),
    }
}

/// Empties the pictures, which the reader would take for drawing commands, and checks the rest.
pub fn prepare(document: &mut Document, budget: &Budget) -> Result<()> {
    let unpacked = budget.alone();
    for stream in document
        .objects
        .values_mut()
        .filter_map(|object| object.as_stream_mut().ok())
    {
        if is_a(stream, b"Image") {
            stream.set_plain_content(Vec::new());
        } else {
            measure(&stream.content, &unpacked)?;
        }
    }
    let (mut drawn, mut checked) = (0, hashbrown::HashSet::new());
    for page in document
        .page_iter()
        .filter_map(|page| document.get_dictionary(page).ok())
    {
        let lineage = std::iter::successors(Some(page), |node| child(document, node, b"Parent"));
        ensure!(
            lineage.clone().nth(DEEPEST).is_none(),
            "a damaged PDF: its pages hold each other"
        );
        let Some(resources) = lineage
            .clone()
            .find_map(|node| child(document, node, b"Resources"))
        else {
            continue;
        };
        let names = child(document, resources, b"XObject")
            .into_iter()
            .flat_map(Dictionary::iter);
        // Pages often share one list of forms.
        for (name, _) in
            names.filter(|(name, _)| checked.insert((std::ptr::from_ref(resources), *name)))
        {
            draw(document, name, resources, 0, &mut drawn)?;
        }
    }
    Ok(())
}

fn child<'a>(document: &'a Document, parent: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
    parent
        .get_deref(key, document)
        .and_then(Object::as_dict)
        .ok()
}

/// Follows a form as the reader will.
fn draw(
    document: &Document,
    name: &[u8],
    resources: &Dictionary,
    depth: usize,
    drawn: &mut usize,
) -> Result<()> {
    *drawn += 1;
    ensure!(
        depth < DEEPEST && *drawn < MOST_DRAWN,
        "a damaged PDF: its forms draw each other without end"
    );
    let forms = child(document, resources, b"XObject");
    let Some(form) = forms.and_then(|forms| {
        forms
            .get_deref(name, document)
            .and_then(Object::as_stream)
            .ok()
    }) else {
        return Ok(());
    };
    let resources = child(document, &form.dict, b"Resources").unwrap_or(resources);
    drawn_names(form)
        .iter()
        .try_for_each(|name| draw(document, name, resources, depth + 1, drawn))
}

fn drawn_names(form: &Stream) -> Vec<Vec<u8>> {
    let content = form
        .decompressed_content()
        .unwrap_or_else(|_| form.content.clone());
    let parsed = memchr::memmem::find(&content, b"Do").and_then(|_| Content::decode(&content).ok());
    let draws = parsed
        .into_iter()
        .flat_map(|parsed| parsed.operations)
        .filter(|operation| operation.operator == "Do");
    draws
        .filter_map(|operation| Some(operation.operands.first()?.as_name().ok()?.to_vec()))
        .collect()
}
