//! Finds the damage in a PDF. The library reads whatever is left of a broken file, and says nothing.

use std::io::{self, ErrorKind, Read};

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use hayro_interpret::hayro_syntax::object::dict::keys::{CONTENTS, COUNT, FORM, PAGES, SUBTYPE};
use hayro_interpret::hayro_syntax::object::{Array, Dict, Name, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{Filter, Pdf};
use memchr::memmem;

/// Every object of a whole file comes before its last end mark.
pub fn is_cut_short(bytes: &[u8]) -> bool {
    let end_mark = memmem::rfind(bytes, b"%%EOF").unwrap_or(0);
    memmem::find(&bytes[end_mark..], b" obj").is_some()
}

/// How many more pages the file says it has than were found.
pub fn missing_pages(pdf: &Pdf) -> usize {
    let catalog = pdf.xref().get::<Dict<'_>>(pdf.xref().root_id());
    let stated = catalog.and_then(|catalog| catalog.get::<Dict<'_>>(PAGES)?.get::<usize>(COUNT));
    stated.unwrap_or(0).saturating_sub(pdf.pages().len())
}

/// Whether a part of what the page draws is missing from the file, or cannot be unpacked.
pub fn is_damaged(page: &Page<'_>) -> bool {
    let is_whole = match page.raw().get::<Array<'_>>(CONTENTS) {
        Some(parts) => {
            let sound_parts = parts.filter_iter::<Stream<'_>>().filter(is_sound);
            sound_parts.count() == parts.raw_iter().count()
        }
        None => match page.raw().get::<Stream<'_>>(CONTENTS) {
            Some(stream) => is_sound(&stream),
            None => !page.raw().contains_key(CONTENTS),
        },
    };
    !is_whole || draws_damaged_form(page)
}

/// A form is a drawing of its own that a page includes. Merged files often have all their text in such forms.
fn draws_damaged_form(page: &Page<'_>) -> bool {
    let drawing = page.page_stream().unwrap_or_default();
    let objects = &page.resources().x_objects;
    // Pages may share one list of objects, of which each uses a few.
    let mut used = objects
        .keys()
        .filter(|name| memmem::find(drawing, name).is_some());
    used.any(|name| {
        objects.get::<Stream<'_>>(&*name).is_some_and(|object| {
            let kind = object.dict().get::<Name<'_>>(SUBTYPE);
            kind.is_some_and(|kind| &*kind == FORM) && !is_sound(&object)
        })
    })
}

fn is_sound(stream: &Stream<'_>) -> bool {
    match stream.filters().as_slice() {
        [Filter::FlateDecode] => inflates(&stream.raw_data()),
        [Filter::Ascii85Decode, Filter::FlateDecode] => {
            decode_ascii85(&stream.raw_data()).is_some_and(|packed| inflates(&packed))
        }
        _ => stream.decoded_data().is_ok(),
    }
}

/// Whether zlib data unpacks to its end. Some programs leave out its header or its checksum, which loses nothing.
fn inflates(packed: &[u8]) -> bool {
    const HEADER_BYTES: usize = 2;
    let unpack = |decoder: &mut dyn Read| io::copy(decoder, &mut io::sink());
    if packed.trim_ascii().is_empty() {
        return true;
    }
    let bare_data = match unpack(&mut ZlibDecoder::new(packed)) {
        Ok(_) => return true,
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => packed.get(HEADER_BYTES..),
        Err(_) => Some(packed),
    };
    bare_data.is_some_and(|data| unpack(&mut DeflateDecoder::new(data)).is_ok())
}

/// The library has no way to undo only the first of two filters.
fn decode_ascii85(encoded: &[u8]) -> Option<Vec<u8>> {
    const HIGHEST_DIGIT: u8 = 84;
    let mut digits = Vec::with_capacity(encoded.len());
    for &byte in encoded.iter().take_while(|&&byte| byte != b'~') {
        match byte {
            b'!'..=b'u' => digits.push(byte - b'!'),
            b'z' => digits.extend([0; 5]),
            _ if byte.is_ascii_whitespace() => {}
            _ => return None,
        }
    }
    let mut bytes = Vec::with_capacity(digits.len());
    for group in digits.chunks(5) {
        let mut number = 0_u32;
        for place in 0..5 {
            let digit = group.get(place).copied().unwrap_or(HIGHEST_DIGIT);
            number = number.checked_mul(85)?.checked_add(digit.into())?;
        }
        bytes.extend(&number.to_be_bytes()[..group.len() - 1]);
    }
    Some(bytes)
}
