//! HTML, Markdown, DOCX, EPUB and PDF. `tests/files/README.md` says how the files were made.

use std::io::{Cursor, Write};

use super::Sandbox;

fn made(name: &str) -> (&str, Vec<u8>) {
    (
        name,
        std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap(),
    )
}

/// A one-page PDF that draws the form `A`, whose content is given.
fn pdf_with_form(form: &str) -> Vec<u8> {
    let stream = |keys: &str, content: &str| {
        format!(
            "<<{keys}/Length {}>>stream\n{content}\nendstream",
            content.len()
        )
    };
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        "<</Type/Pages/Kids[3 0 R]/Count 1>>".into(),
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R/Resources<</XObject<</A 5 0 R/I 6 0 R>>/Font<</F 7 0 R>>>>>>".into(),
        stream("", "/I Do /A Do"),
        stream("/Subtype/Form/BBox[0 0 9 9]", form),
        stream("/Subtype/Image", "/Missing Do"),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>".into(),
    ];
    let (mut file, mut table) = (
        String::from("%PDF-1.4\n"),
        String::from("xref\n0 8\n0000000000 65535 f \n"),
    );
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!(
        "{file}{table}trailer\n<</Size 8/Root 1 0 R>>\nstartxref\n{}\n%%EOF",
        file.len()
    )
    .into()
}

#[test]
fn a_word_processors_files_give_its_words() {
    for name in [
        "lighthouse.docx",
        "lighthouse.epub",
        "lighthouse.pdf",
        "restricted.pdf",
    ] {
        let words = Sandbox::with(&[made(name)])
            .pick(&format!("vocab {name}"), "term")
            .replace(',', "");
        assert_eq!(
            words,
            "an café extraordinarily first flood gull harbour keeper lamp lens lighthouse office storm the",
            "{name}"
        );
    }
}

#[test]
fn markup_scripts_and_link_targets_are_not_text() {
    let sandbox = Sandbox::with(&[
        (
            "c/a.html",
            "<title>no</title><!-- no --><ul><li>o<i>w</i>l<li>h&#101;n</ul><script>if (a<b) no('<p>')</script><td>owl<td>hen",
        ),
        (
            "c/b.xhtml",
            "<html><head><title/><script src='no'/></head><body><a href='no'>owl</a><br/>hen</body></html>",
        ),
        (
            "c/c.md",
            "---\nno: no\n---\n**o**wl ![no](no.png) <https://no.example> [hen][1]\n\n<style>no</style>\n\n[1]: https://no.example\n",
        ),
    ]);
    assert_eq!(sandbox.pick("vocab c", "term count"), "hen 4, owl 4");
}

#[test]
fn a_bad_document_is_reported_by_name_and_the_load_goes_on() {
    let cut = |name| made(name).1[..900].to_vec();
    let sandbox = Sandbox::with(&[
        made("encrypted.pdf"),
        made("scanned.pdf"),
        ("cut.pdf", cut("lighthouse.pdf")),
        ("cut.docx", cut("lighthouse.docx")),
        ("cut.epub", cut("lighthouse.epub")),
        ("endless.pdf", pdf_with_form("/A Do")),
        ("panics.pdf", pdf_with_form("/Missing Do")),
        ("good.pdf", pdf_with_form("BT /F 9 Tf (owl) Tj ET")),
    ]);
    assert_eq!(sandbox.pick("terms .", "doc term"), "good.pdf owl");
    let report = sandbox.run("docs .").err;
    assert_eq!(
        (report.lines().count(), report.matches("damaged").count()),
        (7, 5),
        "{report}"
    );
    assert!(
        report.contains("encrypted.pdf: an encrypted")
            && report.contains("scanned.pdf: a PDF without text"),
        "{report}"
    );
}

#[test]
fn an_archive_counts_for_what_it_unpacks_to() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file(
            "word/document.xml",
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
    archive
        .write_all(format!("<w:t>{}</w:t>", "a ".repeat(100_000)).as_bytes())
        .unwrap();
    let sandbox = Sandbox::with(&[("c/big.docx", archive.finish().unwrap().into_inner())]);
    sandbox.refuses("docs c --max-size 100K", 1, &["--max-size"]);
    assert_eq!(sandbox.pick("docs c", "tokens"), "100000");
}

#[test]
fn a_pdfs_packed_objects_are_measured_before_it_is_opened() {
    let head = b"%PDF-1.5\n1 0 obj\n<</Type/ObjStm/Filter/FlateDecode>>stream\r\n".to_vec();
    let mut file = flate2::write::ZlibEncoder::new(head, Default::default());
    file.write_all(&[b' '; 200_000]).unwrap();
    Sandbox::with(&[("big.pdf", file.finish().unwrap())]).refuses(
        "docs big.pdf --max-size 100K",
        1,
        &["--max-size"],
    );
}
