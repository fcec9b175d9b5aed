//! HTML, Markdown, DOCX, EPUB and PDF. `tests/files/README.md` says how the files were made.

use super::Sandbox;
use super::formats::zip;

fn made(name: &str) -> (&str, Vec<u8>) {
    (
        name,
        std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap(),
    )
}

/// A small PDF whose page unpacks to two gigabytes. In run-length coding the bytes 129, 129 stand for 128 more of
/// them, so each filter makes the stream 64 times as long.
fn swelling_pdf() -> Vec<u8> {
    const FILTERS: usize = 5;
    const END_OF_DATA: u8 = 128;
    let mut ending = vec![END_OF_DATA];
    for _ in 1..FILTERS {
        // Each filter copies the next one's ending, which follows its length less one, and then ends itself.
        ending.insert(0, ending.len() as u8 - 1);
        ending.push(END_OF_DATA);
    }
    let start = format!(
        "%PDF-1.4\n\
         1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
         2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
         3 0 obj <</Type/Page/Parent 2 0 R/Contents 4 0 R>> endobj\n\
         4 0 obj <</Length {}/Filter[{}]>> stream\n",
        2 + ending.len(),
        "/RunLengthDecode".repeat(FILTERS)
    );
    [
        start.as_bytes(),
        &[129, 129],
        &ending,
        b"\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%EOF",
    ]
    .concat()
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
    let cut = |name| {
        let (_, bytes) = made(name);
        bytes[..900].to_vec()
    };
    let sandbox = Sandbox::with(&[
        made("encrypted.pdf"),
        made("scanned.pdf"),
        ("cut.pdf", cut("lighthouse.pdf")),
        ("cut.docx", cut("lighthouse.docx")),
        ("cut.epub", cut("lighthouse.epub")),
        ("good.html", b"<p>owl".to_vec()),
    ]);
    assert_eq!(sandbox.pick("terms .", "doc term"), "good.html owl");
    let report = sandbox.run("docs .").err;
    assert_eq!(report.lines().count(), 5, "{report}");
    assert_eq!(report.matches("damaged").count(), 3, "{report}");
    assert!(
        report.contains("encrypted.pdf: an encrypted")
            && report.contains("scanned.pdf: a PDF without text"),
        "{report}"
    );
}

#[test]
fn an_archive_counts_for_what_it_unpacks_to() {
    let body = format!("<w:t>{}</w:t>", "a ".repeat(100_000));
    let sandbox = Sandbox::with(&[("c/big.docx", zip(&[("word/document.xml", body)]))]);
    sandbox.refuses("docs c --max-size 100K", 1, &["--max-size"]);
    assert_eq!(sandbox.pick("docs c", "tokens"), "100000");
}

#[test]
fn a_file_that_swells_costs_only_itself() {
    let sandbox = Sandbox::with(&[("a.pdf", swelling_pdf()), ("b.html", b"<p>owl".to_vec())]);
    let done = sandbox.run("terms . --max-size 1M");
    assert!(done.status == 0 && done.out.contains("owl"), "{}", done.err);
    assert!(
        done.err
            .contains("a.pdf: reading it takes more than 256 MB"),
        "{}",
        done.err
    );
}

#[test]
fn a_block_quote_is_a_quote() {
    let sandbox = Sandbox::with(&[
        ("c/a.md", "Bo wrote:\n\n> no\n> no\n>\n> - *no*\n\nowl"),
        (
            "c/b.html",
            "<blockquote><p>no<br>no<pre>no\nno</pre></blockquote>hen",
        ),
    ]);
    assert_eq!(sandbox.pick("vocab c --drop quotes", "term"), "hen, owl");
    assert_eq!(sandbox.pick("docs c", "tokens"), "6, 5");
}

#[test]
fn the_recipe_for_nexis_gives_each_article_its_body_and_its_source() {
    let recipes = include_str!("../../docs/recipes.md");
    let after = |start: &str, quote: char| {
        let (_, rest) = recipes.split_once(&format!("{start}{quote}")).unwrap();
        rest.split(quote).next().unwrap()
    };
    let pattern = after("Files.docx --split-on ", '"')
        .replace("$header", after("header=", '\''))
        .replace("$footer", after("footer=", '\''));
    // A paragraph of the first article starts with a date, as the third line of a header does.
    let download = "Bees swarm|The Hive|March 4, 2024 Monday|Copyright 2024|Length:\u{a0}7 words|Body|\
        red|fox|May 1, 2020 was warm|Classification|Language: ENGLISH|Load-Date: March 5, 2024|End of Document|\
        Wasps</t><br/><t>sting|Der Stock|5 March 2024|Body|blue hen|Load-Date: March 6, 2024|End of Document|\
        Ants|The Hill|March 2024|Body|owl|Load-Date: March 7, 2024|End of Document";
    let body = format!(
        "<body><p><t>{}</t></p></body>",
        download.replace('|', "</t></p><p><t>")
    );
    let sandbox = Sandbox::with(&[("Files.docx", zip(&[("word/document.xml", body)]))]);
    let line = format!("docs Files.docx --split-on \"{pattern}\" --show source --show date");
    assert_eq!(
        sandbox.pick(&line, "source date tokens"),
        "The Hive March 4, 2024 7, Der Stock 5 March 2024 2, The Hill March 2024 1"
    );
}
