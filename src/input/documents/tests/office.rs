use super::super::samples::package;
use super::{error, parse, text};

fn relationship(kind: &str, target: &str) -> String {
    format!(
        "<Relationships><Relationship Type='http://example.org/{kind}' Target='{target}'/></Relationships>"
    )
}

fn word_body(xml: &str) -> String {
    text(
        "docx",
        package(&[("word/document.xml", format!("<w:p>{xml}</w:p>"))]),
    )
}

#[test]
fn the_parts_of_a_docx_are_found_by_their_relationships() {
    let file = package(&[
        ("_rels/.rels", relationship("officeDocument", "/a/Main.xml")),
        (
            "a/_rels/Main.xml.rels",
            relationship("footnotes", "../notes.xml"),
        ),
        ("a/main.xml", "<p><t>body</t></p>".into()),
        ("notes.xml", "<p><t>note</t></p>".into()),
        ("word/document.xml", "<p><t>no</t></p>".into()),
    ]);
    assert_eq!(text("docx", file), "body ¶ note");
}

#[test]
fn a_docx_gives_what_word_shows() {
    assert_eq!(
        word_body("<w:r><w:rPr><w:vanish/></w:rPr><w:t>no</w:t></w:r><w:r><w:t>yes</w:t></w:r>"),
        "yes"
    );
    assert_eq!(
        word_body("<w:r><w:rPr><w:vanish w:val='0'/></w:rPr><w:t>yes</w:t></w:r>"),
        "yes"
    );
    assert_eq!(
        word_body("<w:t>a</w:t><w:tab></w:tab><w:t><![CDATA[b]]>&amp;</w:t>"),
        "a\tb&"
    );
    assert_eq!(
        word_body("<w:t>wo</w:t><w:del><w:br/><w:delText>no</w:delText></w:del><w:t>rd</w:t>"),
        "word"
    );
    assert_eq!(
        word_body("<w:t>Rome</w:t><w:r><w:vertAlign w:val='superscript'/><w:t>1</w:t></w:r>"),
        "Rome 1"
    );
}

#[test]
fn a_docx_may_be_in_utf16() {
    let wide: Vec<u8> = "\u{feff}<p><t>café</t></p>"
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    assert_eq!(
        text("docx", package(&[("word/document.xml", wide)])),
        "café"
    );
}

#[test]
fn an_odt_gives_its_body_and_then_its_notes() {
    let content = "<doc><style:style style:name='up'><style:text-properties style:text-position='super 58%'/></style:style>\
        <text:h>a<text:s/>b</text:h><text:p>c<text:note><text:note-citation>no</text:note-citation><text:p>note</text:p>\
        </text:note>d<office:annotation><text:p>no</text:p></office:annotation><text:span>e</text:span>\
        <text:span text:style-name='up'>1</text:span></text:p></doc>";
    assert_eq!(
        text("odt", package(&[("content.xml", content)])),
        "a b ¶ c de 1 ¶ note"
    );
    assert!(
        error(
            "odt",
            package(&[("META-INF/manifest.xml", "<encryption-data/>")])
        )
        .contains("encrypted")
    );
}

fn book(extra_part: (&str, &str)) -> Vec<u8> {
    let contents = "<package><item id='a' href='one%20a.html'/><item id='b' href='../b.html'/><item id='c' href='c.html'/>\
                    <itemref idref='b'/><itemref idref='c'/><itemref idref='a'/><itemref idref='b'/></package>";
    package(&[
        (
            "META-INF/container.xml",
            "<rootfile full-path='o/book.opf'/>",
        ),
        ("o/book.opf", contents),
        ("o/one a.html", "last"),
        ("b.html", "first"),
        extra_part,
    ])
}

#[test]
fn a_book_keeps_its_order_and_survives_a_bad_chapter() {
    assert_eq!(
        text("epub", book(("o/c.html", "second"))),
        "first ¶ second ¶ last"
    );
    for bad in [("other", ""), ("o/c.html", "\0\0\0\x01")] {
        let document = parse("epub", book(bad)).unwrap();
        assert_eq!(document.text, "first\n\nlast");
        assert!(document.warnings[0].ends_with("left out: o/c.html"));
    }
    assert!(
        error(
            "epub",
            book(("META-INF/encryption.xml", "<CipherReference URI='b.html'/>"))
        )
        .contains("DRM")
    );
}

#[test]
fn rtf_is_decoded_by_its_code_pages() {
    let fonts = r"{\fonttbl{\f0\fcharset0 No;}{\f1\fcharset204 No;}{\f2\fcharset128 No;}}";
    let body =
        r"caf\'e9 {\f1\'e4\'e0} {\f2\'93\'fa\'96\'7b} \u233?t\u233\'3f {\uc0\u-10179\u-8704}";
    assert_eq!(
        text("rtf", format!(r"{{\rtf1\ansi{fonts}{body}}}")),
        "café да 日本 été 😀"
    );
    assert_eq!(text("rtf", r"{\rtf1\ansicpg1253 \'e1}"), "α");
    assert_eq!(text("rtf", r"{\rtf1 café да caf\'e9}"), "café да café");
    assert_eq!(text("rtf", b"{\\rtf1 caf\xe9}"), "café");
}

#[test]
fn rtf_gives_its_body_and_then_its_notes() {
    let file = "{\\rtf1{\\info no}{\\header no}{\\*\\unknown no}wo\r\n{\\b r}d{\\super 1{\\*\\footnote note}}\\par \
                {\\field{\\*\\fldinst no}{\\fldrslt link}}{\\v no}{\\pict\\bin2 }}}\\tab\\{\\\nend}";
    assert_eq!(text("rtf", file), "word 1 ¶ link\t{ ¶ end ¶ note");
    assert!(parse("rtf", r"{\rtf1 cut").unwrap().warnings[0].contains("cut short"));
    assert_eq!(text("rtf", "only named so"), "only named so");
}
