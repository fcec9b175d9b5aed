use super::super::samples::{docx, package, pptx, relationships};
use super::{error, parse, text};

fn word_body(xml: &str) -> String {
    text(
        "docx",
        package(&[("word/document.xml", format!("<w:p>{xml}</w:p>"))]),
    )
}

#[test]
fn the_parts_of_a_docx_are_found_by_their_relationships() {
    let file = package(&[
        (
            "_rels/.rels",
            relationships(&[["officeDocument", "/a/Main.xml"]]),
        ),
        (
            "a/_rels/Main.xml.rels",
            relationships(&[["footnotes", "../notes.xml"]]),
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
fn a_style_hides_or_raises_text() {
    let styles = b"<styles><style styleId='hide'><vanish/></style><style styleId='heir'><basedOn val='hide'/></style>\
        <style styleId='up'><basedOn val='up'/><vertAlign val='superscript'/></style></styles>";
    let run = |format: &str, text: &str| format!("<r><rPr>{format}</rPr><t>{text}</t></r>");
    let body = [
        "<body><p><pPr><rPr><vanish/></rPr></pPr>",
        &run("", "Rome"),
        &run("<rStyle val='up'/>", "1"),
        &run("<rStyle val='heir'/>", "no"),
        "</p><p><pPr><pStyle val='hide'/></pPr>",
        &run("", "no"),
        &run("<vanish val='0'/>", "shown "),
        &run("<rStyle val='hide'/>", "toggled"),
        "</p><p>",
        &run("", "end"),
        "</p></body>",
    ];
    let file = docx(body.concat().as_bytes(), styles, b"");
    assert_eq!(text("docx", file), "Rome 1 ¶ shown toggled ¶ end");
}

#[test]
fn smartart_stands_in_its_place() {
    let body = b"<body><p><t>a</t><relIds dm='diagramData'/></p><p><t>d</t></p></body>";
    let diagram = b"<dgm:t><a:p><a:t>b</a:t></a:p><a:p><a:t>c</a:t></a:p></dgm:t>";
    assert_eq!(text("docx", docx(body, b"", diagram)), "a ¶ b ¶ c ¶ d");
    let damaged = parse("docx", docx(body, b"", b"<cut>")).unwrap();
    assert_eq!(damaged.text, "a\n\nd");
    assert!(damaged.warnings[0].contains("SmartArt"));
}

#[test]
fn each_slide_is_a_paragraph_with_its_notes() {
    let shape = |properties: &str, runs: &str| {
        format!("<sp><nvSpPr>{properties}</nvSpPr><p>{runs}</p></sp>")
    };
    let first = [
        shape("<nvPr><ph type='sldNum'/></nvPr>", "<fld><t>1</t></fld>"),
        shape("<cNvPr hidden='1'/>", "<r><t>no</t></r>"),
        shape("", "<r><t>Ro</t></r><r><rPr><sym typeface='A'/></rPr><t>me</t></r><r><rPr baseline='30000'/><t>2</t></r>"),
        shape("", "<r><t>fell</t></r><br/><br/><r><t>late</t></r>"),
    ]
    .concat();
    let file = |second: &[u8]| pptx(first.as_bytes(), b"<p><t>note</t></p>", second);
    assert_eq!(
        text("pptx", file(b"<p><t>end</t></p>")),
        "Rome 2\nfell\nlate\nnote ¶ end"
    );
    let damaged = parse("pptx", file(b"<cut>")).unwrap();
    assert!(damaged.text.ends_with("note") && damaged.warnings[0].ends_with("in full: 2"));
}

#[test]
fn a_note_is_known_by_its_role() {
    let chapter = "Rome<a epub:type='noteref'>1</a>and<span role='doc-noteref'>2</span> <a role='link'>Os</a>tia";
    assert_eq!(
        text("epub", book(("o/c.html", chapter))),
        "first ¶ Rome 1 and 2 Ostia ¶ last"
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
    let russian = format!(r"{{\rtf1\ansicpg1251{fonts}\'e4 \f0 \'e9}}");
    assert_eq!(text("rtf", russian), "д é");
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
