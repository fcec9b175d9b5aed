//! Formats that are known by their content, and the columns that formats give.

use super::formats::zip;
use super::{Sandbox, utf16};

const MESSAGE: &[u8] =
    b"From: ann@example.org\nSubject: Bees\nContent-Type: text/plain; charset=latin1\n\ncaf\xe9\n";
const CHAT: &str = "14/03/2024, 09:15 - Ann: red\nfox\n15/04/2024, 6:02 pm - Bo: hen\n";

#[test]
fn mail_is_read_as_mail_programs_keep_it() {
    let mailbox = [b"From - Mon Mar  4 10:00:00 2024\r\n", MESSAGE].concat();
    let apple = [
        b"87   \n",
        MESSAGE,
        b"<?xml version='1.0'?><plist>flags</plist>",
    ]
    .concat();
    let sandbox = Sandbox::with(&[
        ("c/Inbox", &mailbox[..]),
        ("c/Inbox.msf", b"// <!-- <mdb:mork:z v=\"1.4\"/> -->"),
        ("c/cur/17.M1.host,S=87", MESSAGE),
        ("c/dovecot-uidlist", b"3 V17 N2"),
        ("c/1.emlx", &apple),
    ]);
    assert_eq!(sandbox.pick("vocab c", "term df"), "bees 3, café 3");
    assert!(sandbox.run("docs c").err.contains("read as mail"));
    assert_eq!(sandbox.rows("docs c --input-format text").len(), 5);
}

#[test]
fn what_only_looks_like_a_format_keeps_its_text() {
    let sandbox = Sandbox::with(&[
        ("c/memo.txt", "From: ann@example.org\nSubject: red\n\nfox\n"),
        ("c/poem", "From here\nto there\n"),
        ("c/run.log", CHAT),
        ("c/template", "{\"name\": {{name}} }"),
    ]);
    assert_eq!(sandbox.pick("docs c", "tokens"), "7, 4, 16, 2");
}

#[test]
fn a_chat_is_known_in_any_encoding_and_from_a_pipe() {
    let sandbox = Sandbox::with(&[("chat.txt", utf16(CHAT))]);
    let line = "docs chat.txt --show sender --group-column date:month";
    assert_eq!(
        sandbox.pick(line, "sender group tokens"),
        "Ann 2024-03 2, Bo 2024-04 1"
    );
    assert_eq!(
        sandbox.pipe(CHAT, "vocab -").out,
        sandbox.run("vocab chat.txt").out
    );
    assert_eq!(sandbox.rows("docs chat.txt --split-on 2024").len(), 3);
}

#[test]
fn dumps_and_references_are_tables() {
    let references = "TY  - JOUR\nTI  - Red fox\nKW  - owl\nER  - \n";
    let sandbox = Sandbox::with(&[
        (
            "dump/part-0",
            "{\"body\": \"red fox\"}\n{\"body\": \"hen\"}\n",
        ),
        ("dump/_SUCCESS", ""),
        ("refs/a.ris", references),
        ("refs/b.txt", references),
        ("paper/a.ris", references),
        ("paper/a.txt", "hen"),
    ]);
    assert_eq!(sandbox.pick("docs dump", "tokens"), "2, 1");
    assert_eq!(
        sandbox.pick("docs refs --show title", "title"),
        "Red fox, Red fox"
    );
    assert_eq!(sandbox.pick("vocab refs --text-column kw", "term"), "owl");
    assert_eq!(sandbox.pick("docs paper", "doc"), "a.txt");
    assert!(sandbox.run("docs paper").err.contains("skipped a.ris"));
}

#[test]
fn the_input_format_may_be_that_of_a_document() {
    let sandbox = Sandbox::with(&[("page.txt", "<p>red <b>fox")]);
    assert_eq!(
        sandbox.pick("docs page.txt --input-format html", "tokens"),
        "2"
    );
    for format in ["ris", "bibtex", "whatsapp", "docx"] {
        sandbox.refuses(
            &format!("docs page.txt --input-format {format}"),
            1,
            &["page.txt"],
        );
    }
}

#[test]
fn front_matter_gives_columns() {
    let sandbox = Sandbox::with(&[
        (
            "c/1.md",
            "---\r\ntitle: >\r\n  Red\r\n  fox\r\ntags: [a, b]\r\nby:\r\n  name: Ann # her\r\ndraft: false\r\n---\r\nowl",
        ),
        (
            "c/2.md",
            "+++\ntitle = 'Hen'\ntags = ['c']\ndraft = true\n[by]\nname = 'Bo'\n+++\nowl",
        ),
        (
            "c/3.md",
            "---\ntitle: Bees: a history\ntags:\n  - d\n---\nowl",
        ),
        ("c/4.md", "owl"),
    ]);
    assert_eq!(
        sandbox.pick(
            "docs c --show title --show tags --show by.name",
            "title tags by.name tokens"
        ),
        "Red fox a, b Ann 1, Hen c Bo 1, Bees: a history d null 1, null null null 1"
    );
    assert_eq!(sandbox.pick("docs c --where draft=false", "doc"), "1.md");
}

#[test]
fn a_maildirs_subfolders_are_not_hidden() {
    let files = [
        "c/cur/1",
        "c/.Sent/cur/2",
        "c/.Sent/new/3",
        "c/.Old/cur/4",
        "c/.hidden/new/5",
        "c/other/.hidden/cur/6",
    ]
    .map(|name| (name, MESSAGE));
    let sandbox = Sandbox::with(&files);
    std::fs::write(sandbox.path().join("c.zip"), zip(&files)).unwrap();
    for corpus in ["c", "c.zip"] {
        assert_eq!(
            sandbox.pick(&format!("docs {corpus}"), "doc"),
            ".Old/cur/4, .Sent/cur/2, .Sent/new/3, cur/1"
        );
    }
}

#[test]
fn a_setting_called_text_does_not_hide_the_text() {
    let sandbox = Sandbox::with(&[("c/1.md", "---\nText: teaser\n---\nowl"), ("c/2.md", "hen")]);
    assert_eq!(
        sandbox.pick("docs c --show text --show text_2", "text Text_2"),
        "owl teaser, hen null"
    );
}

#[test]
fn deep_nesting_in_short_markdown_costs_no_other_file() {
    // Files of this size are parsed without a worker, where a stack overflow would end the program.
    let deep = |start: &str, level: &str, end: &str| {
        [start, &level.repeat(30_000 / level.len()), end].concat()
    };
    let sandbox = Sandbox::with(&[
        ("c/1.md", deep("---\na: ", "[", "\n---\n")),
        ("c/2.md", deep("---\na:\n", "- ", "b\n---\n")),
        ("c/3.md", deep("+++\na = ", "[", "\n+++\n")),
        ("c/4.md", deep("+++\n", "a.", "b = 1\n+++\n")),
        ("c/5.md", deep("+++\nb = 1\n[", "a.", "b]\n+++\n")),
        ("c/6.md", deep("{\n\"a\": ", "[", "\n}\n")),
        ("c/7.md", deep("", "> ", "b")),
        ("c/8.md", deep("", "<div>", "b")),
        ("c/9.md", "owl".to_owned()),
    ]);
    assert_eq!(sandbox.pick("terms c --doc 9.md", "term"), "owl");
}
