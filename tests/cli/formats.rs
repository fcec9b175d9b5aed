//! Archives, mail, formats that are not read, and the choice between text and table.

use std::io::{Cursor, Write};

use super::{Sandbox, gzip};

pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

const TABLE: &str = "id,text\nx,red fox\ny,hen\n";

#[test]
fn a_named_zip_is_the_folder_that_was_packed() {
    let archive = zip(&[
        ("c/b/10.html", b"<p>red <i>fox".to_vec()),
        ("c/b/2.txt.gz", gzip(b"one two three")),
        ("c\\a\\1.txt", b"hen".to_vec()),
        ("c/meta.csv", TABLE.into()),
        ("c/.hidden", b"no".to_vec()),
        ("__MACOSX/c/x", b"no".to_vec()),
    ]);
    let sandbox = Sandbox::with(&[("c.zip", archive)]);
    assert_eq!(
        sandbox.pick("docs c.zip", "doc group tokens"),
        "a/1.txt a 1, b/2.txt.gz b 3, b/10.html b 2"
    );
    assert!(sandbox.run("docs c.zip").err.contains("--include meta.csv"));
    assert_eq!(sandbox.pick("docs c.zip --include meta.csv", "doc"), "x, y");
    sandbox.refuses("docs .", 1, &["c.zip: a zip archive", "name it by itself"]);
}

#[test]
fn a_zip_counts_for_what_it_unpacks_to_and_a_damaged_one_is_refused() {
    let archive = zip(&[("a", "word ".repeat(10_000))]);
    let sandbox = Sandbox::with(&[("c.zip", &archive[..]), ("cut.zip", &archive[..50])]);
    sandbox.refuses("docs c.zip --max-size 10K", 1, &["--max-size"]);
    sandbox.refuses("docs cut.zip", 1, &["cut.zip", "damaged"]);
}

#[cfg(unix)]
#[test]
fn an_export_cannot_replace_the_archive_that_it_reads() {
    let sandbox = Sandbox::with(&[("c.zip", zip(&[("a", "red fox")]))]);
    std::os::unix::fs::symlink("c.zip", sandbox.path().join("m.npz")).unwrap();
    sandbox.refuses("export c.zip --output m.npz --force", 1, &["m.npz"]);
    assert_eq!(sandbox.pick("docs c.zip", "tokens"), "2");
}

#[test]
fn a_message_is_a_document_with_a_sender_and_a_date() {
    let message = |name: &str, year: u32| {
        format!(
            "From: {name}@example.org\nDate: 4 Mar {year} 10:00 +0000\nSubject: red\n\nfox\n\nhen\n"
        )
    };
    let separator = "From x Mon Mar  4 10:00:00 2024\n";
    let mailbox = [
        separator,
        &message("bob", 2023),
        separator,
        &message("cy", 2024),
    ]
    .concat();
    let sandbox = Sandbox::with(&[("c/a.eml", message("ann", 2024)), ("c/b.mbox", mailbox)]);
    assert_eq!(
        sandbox.pick(
            "docs c --group-column date:year --show sender",
            "doc group sender tokens"
        ),
        "a.eml 2024 ann@example.org 3, b.mbox:1 2023 bob@example.org 3, b.mbox:2 2024 cy@example.org 3"
    );
    assert_eq!(sandbox.pick("docs c/a.eml", "tokens"), "3");
}

#[test]
fn a_format_that_is_not_read_is_named_unless_the_file_is_text() {
    let sandbox = Sandbox::with(&[
        ("old.doc", b"\xd0\xcf\x11\xe0\0\0\0\0".to_vec()),
        ("c.tar.gz", gzip(&[b"a.txt", &[0; 600][..]].concat())),
        ("a.txt.bz2", b"BZh9\x01\x02\xff".to_vec()),
        ("README.doc", b"plain words".to_vec()),
    ]);
    for (name, way_out) in [
        ("old.doc", ".docx"),
        ("c.tar.gz", "tar -xf"),
        ("a.txt.bz2", "unpack"),
    ] {
        let done = sandbox.run(&format!("docs {name}"));
        assert!(
            done.status == 1 && done.err.contains(way_out) && !done.err.contains("--encoding"),
            "{}",
            done.err
        );
    }
    assert_eq!(sandbox.pick("docs README.doc", "tokens"), "2");
}

#[test]
fn undecodable_files_share_one_line() {
    let sandbox = Sandbox::with(&["1", "2", "3", "4.md", "5.html"].map(|name| (name, b"caf\xe9")));
    assert_eq!(
        sandbox.run("docs .").err,
        "warning 1, 2, 3 and 2 more files: some bytes are not UTF-8 and were replaced; try --encoding windows-1252\n"
    );
    assert_eq!(
        sandbox.pick("vocab . --encoding windows-1252", "term count"),
        "café 5"
    );
}

#[test]
fn gzip_may_have_several_members_and_zeros_after_them() {
    let padded = [gzip(b"red "), gzip(b"fox"), vec![0; 10_000]].concat();
    let spoiled = [gzip(b"red"), b"not gzip at all".to_vec()].concat();
    let sandbox = Sandbox::with(&[("padded.gz", padded), ("spoiled.gz", spoiled)]);
    assert_eq!(sandbox.pick("docs padded.gz", "tokens"), "2");
    sandbox.refuses("docs spoiled.gz", 1, &["damaged gzip"]);
}

#[test]
fn a_folder_is_excluded_however_the_shell_completes_it() {
    let sandbox = Sandbox::with(&[("c/a/1", "x"), ("c/b/2", "x")]);
    for spelling in ["a", "a/", "./a", "./a/", "c/a/", "./c/a"] {
        assert_eq!(
            sandbox.pick(&format!("docs c/ --exclude {spelling}"), "doc"),
            "b/2"
        );
        assert_eq!(
            sandbox.pick(&format!("docs ./c --include {spelling}"), "doc"),
            "a/1"
        );
    }
}

#[test]
fn a_named_table_loads_beside_its_folder_in_either_order() {
    let sandbox = Sandbox::with(&[("n/a.txt", "owl"), ("n/m.csv", TABLE)]);
    for paths in ["n n/m.csv", "n/m.csv n"] {
        assert_eq!(
            sandbox.pick(&format!("docs {paths}"), "doc"),
            "n/a.txt, x, y"
        );
        assert!(
            !sandbox
                .run(&format!("docs {paths}"))
                .err
                .contains("skipped")
        );
    }
}

#[test]
fn tables_load_from_a_folder_that_has_no_texts() {
    let sandbox = Sandbox::with(&[
        ("c/a.csv", TABLE),
        ("c/b.json", r#"{"id": "z", "text": "owl"}"#),
    ]);
    assert_eq!(sandbox.pick("docs c", "doc"), "x, y, z");
}

#[test]
fn a_named_txt_may_be_a_table_and_other_text_refuses_table_flags() {
    let sandbox = Sandbox::with(&[
        (
            "t.txt",
            "Year\tComment\n2020\tred fox\n2021\tblue hen runs\n",
        ),
        ("a.txt", "red\n"),
    ]);
    assert_eq!(sandbox.pick("docs t.txt", "tokens"), "2, 3");
    assert!(
        sandbox
            .run("docs t.txt")
            .err
            .contains("--input-format text")
    );
    assert_eq!(
        sandbox.pick("docs t.txt --input-format text", "tokens"),
        "2, 3, 4"
    );
    for flag in ["--text-column", "--id-column", "--delimiter"] {
        sandbox.refuses(&format!("docs a.txt {flag} x"), 1, &[flag]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_stay_distinct() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::texts(&[]);
    for name in [&b"\\xff.txt"[..], b"\xfe.txt", b"\xff.txt"] {
        std::fs::write(sandbox.path().join(std::ffi::OsStr::from_bytes(name)), "x").unwrap();
    }
    assert_eq!(
        sandbox.pick("docs .", "doc"),
        r"\xfe.txt, \xff.txt, \xff.txt#2"
    );
}
