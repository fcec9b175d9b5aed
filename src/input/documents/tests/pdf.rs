//! In these pages the font is 10 units high and each letter 6 wide. A number in `[…] TJ` moves back by thousandths of an em.

use super::super::samples::pdf;
use super::{error, parse, text};

fn drawn(drawing: &str) -> String {
    text(
        "pdf",
        pdf(format!("BT /F 10 Tf 12 TL {drawing} ET").as_bytes()),
    )
}

#[test]
fn gaps_make_words_and_kerning_does_not() {
    assert_eq!(drawn("[(r) -50 (e) 80 (d) -200 (fox)] TJ"), "red fox");
    assert_eq!(drawn("[(r ) 590 (ed fox)] TJ"), "red fox");
    assert_eq!(drawn("3 Tc (RED FOX) Tj"), "RED FOX");
    assert_eq!(drawn("(Rome) Tj 4 Ts (12) Tj 0 Ts (has) Tj"), "Rome 12 has");
}

#[test]
fn turned_text_reads_as_upright_text_does() {
    for matrix in ["1 0 0 1", "0 1 -1 0", "-1 0 0 -1", "0.6 0.8 -0.8 0.6"] {
        assert_eq!(
            drawn(&format!(
                "{matrix} 300 300 Tm [(red) -300 (fox)] TJ (hen) '"
            )),
            "red fox\nhen"
        );
    }
}

#[test]
fn ligatures_accents_and_hyphens_do_not_break_words() {
    assert_eq!(
        drawn(r"(of\001ce light-) Tj (house) '"),
        "office lighthouse"
    );
    assert_eq!(
        drawn(r"[(caf\264) 600 (e nai) 600 (\250ve)] TJ"),
        "café naïve"
    );
    assert_eq!(
        drawn("(a) Tj /Span <</ActualText <feff00e9>>> BDC (no) Tj EMC (b) Tj"),
        "aéb"
    );
}

#[test]
fn text_that_is_drawn_twice_counts_once() {
    assert_eq!(drawn("2 Tr (outlined) Tj"), "outlined");
    assert_eq!(drawn("(bold) Tj 0.3 0 Td (bold) Tj"), "bold");
}

#[test]
fn hebrew_comes_in_reading_order() {
    assert_eq!(drawn(r"(\004\003 12 \003\002) Tj"), "אב 12 בג");
    assert_eq!(drawn(r"[(\002) 1200 (\003) 1200 (\004)] TJ"), "אבג");
}

#[test]
fn space_or_an_indent_starts_a_paragraph() {
    assert_eq!(drawn("(a) ' (b) ' 0 -18 Td (c) Tj (d) '"), "a\nb ¶ c\nd");
    assert_eq!(
        drawn("24 TL (a) ' (b) ' 15 -24 Td (c) Tj -15 -24 Td (d) Tj"),
        "a\nb ¶ c\nd"
    );
}

#[test]
fn a_pdf_without_text_is_refused_with_the_way_out() {
    assert!(error("pdf", pdf(b"0 0 9 9 re f")).contains("OCR"));
    assert!(error("pdf", "%PDF-1.4 cut").contains("damaged"));
}

#[test]
fn what_may_be_missing_is_said() {
    let whole = String::from_utf8(pdf(b"BT /F 9 Tf (owl) Tj ET")).unwrap();
    let warning = |file: String| {
        let document = parse("pdf", file).unwrap();
        assert_eq!(document.text.trim(), "owl");
        document.warnings.join(" and ")
    };
    assert!(warning(whole.replace("%%EOF", "6 0 obj <<")).contains("cut short"));
    assert!(
        warning(whole.replace("/Contents 5 0 R", "/Contents[5 0 R 9 0 R]")).ends_with("in full: 1")
    );

    let picture = "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI";
    let second_page = format!(
        "6 0 obj <</Type/Page/Parent 2 0 R/Contents 7 0 R>> endobj\n\
         7 0 obj <</Length {}>> stream\n{picture}\nendstream endobj\ntrailer",
        picture.len()
    );
    let with_scan = whole
        .replace("[3 0 R]/Count 1", "[3 0 R 6 0 R]/Count 2")
        .replace("trailer", &second_page);
    assert!(warning(with_scan).contains("1 page of pictures"));
}

fn replaced(file: &[u8], old: &str, new: &str) -> Vec<u8> {
    let at = memchr::memmem::find(file, old.as_bytes()).unwrap();
    [&file[..at], new.as_bytes(), &file[at + old.len()..]].concat()
}

#[test]
fn chinese_words_survive_justification_and_line_ends() {
    let drawing = br"BT /F 10 Tf 12 TL [(\002) -400 (\003) -2000 (\002)] TJ (\003 a) ' (\004) ' ET";
    let file = replaced(
        &pdf(drawing),
        "uni05D0/uni05D1/uni05D2",
        "uni871C/uni8702/uni82B1",
    );
    assert_eq!(text("pdf", file), "蜜蜂 蜜蜂 a\n花");

    // A full line goes on at the top of the next column.
    let line = "\x02".repeat(15);
    let columns = format!("BT /F 10 Tf 12 TL ({line}) ' ({line}) ' 200 12 Td (\x02) Tj ET");
    let file = replaced(&pdf(columns.as_bytes()), "uni05D0", "uni871C");
    assert_eq!(text("pdf", file), "蜜".repeat(31));
}

#[test]
fn a_field_gives_its_value_once_whether_it_is_drawn_or_not() {
    let with_field = |field: &str| {
        let annotations = format!("/Annots[<</Subtype/Widget/Rect[0 0 9 9]{field}>>]/Contents");
        let page = replaced(&pdf(b"BT /F 9 Tf (a) Tj ET"), "/Contents", &annotations);
        let appearances = "6 0 obj <</BBox[0 0 9 9]/Length 25>> stream\nBT /F 9 Tf 0 50 Td (b) Tj\nendstream endobj\n\
                           7 0 obj <</BBox[0 0 9 9]/Length 5>> stream\n() Tj\nendstream endobj\ntrailer";
        text("pdf", replaced(&page, "trailer", appearances))
    };
    assert_eq!(with_field(r"/FT/Tx/V(l\220\234uf\rb)"), "a ¶ l’œuf\nb");
    assert_eq!(with_field("/Parent<</FT/Tx/V<feff04340430>>>"), "a ¶ да");
    assert_eq!(
        with_field("/FT/Ch/V(1)/Opt[[(1)(red)][(2)(no)]]"),
        "a ¶ red"
    );
    assert_eq!(with_field("/FT/Tx/V(b)/AP<</N 6 0 R>>"), "a ¶ b");
    assert_eq!(with_field("/FT/Tx/V(b)/AP<</N 7 0 R>>"), "a ¶ b");
    for unseen in ["/FT/Tx/V(no)/F 2", "/FT/Tx/V(no)/Ff 8192", "/FT/Btn/V/Yes"] {
        assert_eq!(with_field(unseen), "a");
    }
}

#[test]
fn a_page_that_unpacks_only_in_part_is_named() {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::none());
    std::io::Write::write_all(&mut encoder, b"BT /F 9 Tf (owl) Tj (hen) Tj ET").unwrap();
    let packed = encoder.finish().unwrap();
    let warnings = |lost_bytes: usize| {
        let file = pdf(&packed[..packed.len() - lost_bytes]);
        let file = replaced(&file, "/Length", "/Filter/FlateDecode/Length");
        parse("pdf", file).unwrap().warnings.concat()
    };
    // The last four bytes are only the checksum.
    assert_eq!([warnings(0), warnings(4)], ["", ""]);
    assert!(warnings(12).ends_with("in full: 1"));

    let one_of_two = replaced(
        &pdf(b"BT /F 9 Tf (owl) Tj ET"),
        "R]/Count 1",
        "R 9 0 R]/Count 2",
    );
    assert!(parse("pdf", one_of_two).unwrap().warnings[0].contains("1 page could not be found"));
}
