//! Text strings: how a PDF stores text that it does not draw, such as a form's values.

use encoding_rs::Encoding;

/// The codes 0x80 to 0xA0 of PDFDocEncoding. Its other letters are those of Latin-1.
const FROM_0X80: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{fffd}€";

/// A string is UTF-16 or UTF-8 after a byte-order mark, and otherwise in PDFDocEncoding.
pub fn decode(bytes: &[u8]) -> String {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        let (text, _) = encoding.decode_with_bom_removal(bytes);
        return text.into_owned();
    }
    let character = |&byte: &u8| {
        let place = byte.checked_sub(0x80);
        let special = place.and_then(|place| FROM_0X80.chars().nth(place.into()));
        special.unwrap_or(char::from(byte))
    };
    bytes.iter().map(character).collect()
}
