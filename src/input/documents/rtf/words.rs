//! The tables that give RTF's control words their meaning.

use encoding_rs::Encoding;

/// Whether a group that starts with this word holds something other than the document's text.
pub fn starts_unseen_group(name: &[u8]) -> bool {
    matches!(
        name,
        b"colortbl" | b"stylesheet" | b"info" | b"pict" | b"fldinst" | b"listtext" | b"pntext" | b"xe" | b"tc" | b"sp"
            | b"header" | b"headerl" | b"headerr" | b"headerf" | b"footer" | b"footerl" | b"footerr" | b"footerf"
            | b"NeXTGraphic"
            // These repeat a shape, a picture or a table for programs that do not know them.
            | b"shprslt" | b"nonshppict" | b"nonesttables"
    )
}

/// The character that a word stands for.
pub fn character(name: &[u8]) -> Option<&'static str> {
    Some(match name {
        b"line" => "\n",
        b"tab" | b"cell" | b"nestcell" => "\t",
        b"~" | b"emspace" | b"enspace" | b"qmspace" => " ",
        b"_" => "-",
        b"emdash" => "—",
        b"endash" => "–",
        b"bullet" => "•",
        b"lquote" => "‘",
        b"rquote" => "’",
        b"ldblquote" => "“",
        b"rdblquote" => "”",
        b"zwnj" => "\u{200c}",
        b"zwj" => "\u{200d}",
        _ => return None,
    })
}

pub fn code_page(number: i32) -> Option<&'static Encoding> {
    codepage::to_encoding_no_replacement(u16::try_from(number).ok()?)
}

/// The code page of a font's `\fcharset`, by Windows' numbers. Any other font has the document's code page.
pub fn font_code_page(charset: i32) -> Option<&'static Encoding> {
    code_page(match charset {
        0 => 1252,
        77 => 10000,
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        163 => 1258,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        222 => 874,
        238 => 1250,
        _ => return None,
    })
}
