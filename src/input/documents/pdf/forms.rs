//! Form fields whose values are not drawn. A script that fills in a form often leaves the drawing to the viewer.

use hayro_interpret::hayro_syntax::content::UntypedIter;
use hayro_interpret::hayro_syntax::object::dict::keys::{ANNOTS, AP, F, FF, FT, N, OPT, PARENT, V};
use hayro_interpret::hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_interpret::hayro_syntax::page::Page;

use super::strings;

/// The flags `Hidden` and `NoView` of an annotation.
const UNSEEN: u32 = 1 << 1 | 1 << 5;
/// The flag of a field that shows asterisks in place of its value.
const PASSWORD: u32 = 1 << 13;
/// A field inherits through no more parents than this, so that a loop of them ends.
const DEEPEST_FIELD: usize = 32;

/// Appends the value of each such field on the page, as a paragraph.
pub fn write_undrawn_values(page: &Page<'_>, text: &mut String) {
    let Some(annotations) = page.raw().get::<Array<'_>>(ANNOTS) else {
        return;
    };
    for widget in annotations.filter_iter::<Dict<'_>>() {
        for value in undrawn_values(&widget).unwrap_or_default() {
            if !value.trim().is_empty() {
                if !text.is_empty() && !text.ends_with("\n\n") {
                    text.push('\n');
                }
                // The lines of a field end with a carriage return.
                text.push_str(&value.trim().replace("\r\n", "\n").replace('\r', "\n"));
                text.push_str("\n\n");
            }
        }
    }
}

fn undrawn_values(widget: &Dict<'_>) -> Option<Vec<String>> {
    let kind = owner_of(widget, FT)?.get::<Name<'_>>(FT)?;
    let flags = owner_of(widget, FF).and_then(|field| field.get::<u32>(FF));
    // The values of buttons and signatures are no words.
    let is_shown = matches!(&*kind, b"Tx" | b"Ch")
        && widget.get::<u32>(F).unwrap_or(0) & UNSEEN == 0
        && flags.unwrap_or(0) & PASSWORD == 0;
    if !is_shown || draws_text(widget) {
        return None;
    }
    let mut values = texts(&owner_of(widget, V)?.get::<Object<'_>>(V)?);
    // A choice may be stored as a code, which the list of options pairs with the words that are shown.
    if let Some(options) = owner_of(widget, OPT).and_then(|field| field.get::<Array<'_>>(OPT)) {
        for option in options.filter_iter::<Object<'_>>() {
            if let [code, shown] = texts(&option).as_slice()
                && let Some(value) = values.iter_mut().find(|value| *value == code)
            {
                value.clone_from(shown);
            }
        }
    }
    Some(values)
}

/// The widget, or else the nearest field above it, that has this key.
fn owner_of<'a>(widget: &Dict<'a>, key: &[u8]) -> Option<Dict<'a>> {
    std::iter::successors(Some(widget.clone()), |field| field.get::<Dict<'a>>(PARENT))
        .take(DEEPEST_FIELD)
        .find(|field| field.contains_key(key))
}

/// Whether a widget's appearance shows any text. That of a form which was blank when it was drawn is only a box.
fn draws_text(widget: &Dict<'_>) -> bool {
    let appearances = widget.get::<Dict<'_>>(AP);
    let appearance = appearances.and_then(|all| all.get::<Stream<'_>>(N));
    let Some(drawing) = appearance.and_then(|stream| stream.decoded_data().ok()) else {
        return false;
    };
    let mut instructions = UntypedIter::new(&drawing);
    while let Some(instruction) = instructions.next() {
        let mut shown = instruction.operands().flat_map(texts);
        if shown.any(|text| !text.trim().is_empty()) {
            return true;
        }
    }
    false
}

/// The text of a string or a stream, or of each string in an array.
fn texts(object: &Object<'_>) -> Vec<String> {
    match object {
        Object::String(string) => vec![strings::decode(string.as_bytes())],
        Object::Stream(stream) => {
            let bytes = stream.decoded_data().unwrap_or_default();
            vec![strings::decode(&bytes)]
        }
        Object::Array(items) => items
            .filter_iter::<hayro_interpret::hayro_syntax::object::String<'_>>()
            .map(|string| strings::decode(string.as_bytes()))
            .collect(),
        _ => Vec::new(),
    }
}
