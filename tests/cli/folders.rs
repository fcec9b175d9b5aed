//! Folders, files of lines and stdin.

use super::formats::zip;
use super::{Sandbox, gzip, utf16};

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let sandbox = Sandbox::with(&[
        ("c/10.txt", b"\xef\xbb\xbfcaf\xc3\xa9 owl\r\n".to_vec()),
        ("c/2.txt", utf16("café owl")),
        ("c/a/b/packed.txt.gz", gzip("café owl".as_bytes())),
        ("c/a/stray", format!("café\0owl{}", " ".repeat(40)).into()),
        ("c/.hidden/x", "no".into()),
    ]);
    assert_eq!(
        sandbox.pick("docs c", "doc group"),
        "2.txt null, 10.txt null, a/b/packed.txt.gz a/b, a/stray a"
    );
    assert_eq!(sandbox.pick("vocab c", "term df"), "café 4, owl 4");
    assert_eq!(sandbox.run("docs c").err, "");
}

#[test]
fn what_is_skipped_or_doubtful_is_reported() {
    let sandbox = Sandbox::with(&[
        ("c/old", &b"caf\xe9"[..]),
        ("c/photo", b"\x89PNG\0\0\0"),
        ("c/meta.csv", b"a,b"),
        ("c/cut.gz", &gzip(b"some words")[..15]),
    ]);
    let done = sandbox.run("docs c");
    for line in [
        "warning old: ",
        "--encoding",
        "skipped photo: a binary",
        "skipped meta.csv: a table",
        "skipped cut.gz: damaged",
    ] {
        assert!(done.status == 0 && done.err.contains(line), "{}", done.err);
    }
    assert_eq!(sandbox.pick("vocab c --encoding latin-1", "term"), "café");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_a_file_counts_once() {
    let sandbox = Sandbox::with(&[
        ("c/z/real", "x"),
        ("outside/far", "x"),
        ("c/.store/kept", "x"),
    ]);
    for (link, target) in [
        ("a", "z/real"),
        ("b", "z"),
        ("d", "../outside"),
        ("e", "../outside/far"),
        ("f", ".store/kept"),
        ("g", "gone"),
        ("z/up", "../.."),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path().join("c").join(link)).unwrap();
    }
    assert_eq!(sandbox.pick("docs c", "doc"), "d/far, f, z/real");
    assert_eq!(sandbox.run("docs c").err.matches("skipped").count(), 5);
}

#[test]
fn several_paths_keep_their_names_and_group_by_what_differs() {
    let sandbox = Sandbox::with(&[("c/a/1", "x\ny"), ("c/a/2", "x"), ("c/b/1", "x")]);
    assert_eq!(
        sandbox.pick("docs c/b c/a/1 ./c/../c/a/1", "doc group"),
        "c/a/1 a, c/b/1 b"
    );
    assert_eq!(
        sandbox.pick("docs c/a/2 c/a/1 --split line", "doc group"),
        "c/a/1:1 1, c/a/1:2 1, c/a/2:1 2"
    );
}

#[test]
fn globs_match_names_and_folders() {
    let sandbox = Sandbox::with(&[
        ("c/a/1.txt", "x"),
        ("c/a/2.md", "x"),
        ("c/drafts/3.txt", "x"),
    ]);
    assert_eq!(
        sandbox.pick("docs c --include *.txt --exclude drafts", "doc"),
        "a/1.txt"
    );
    assert_eq!(sandbox.pick("docs c --include a", "doc"), "a/1.txt, a/2.md");
    sandbox.refuses("docs c --include *.pdf", 1, &["--include"]);
}

#[test]
fn one_file_is_cut_into_lines_or_paragraphs() {
    let sandbox = Sandbox::with(&[("t", "a b\rc\r\n \n\nd\n")]);
    assert_eq!(sandbox.pick("docs t", "doc tokens"), "1 2, 2 1, 5 1");
    assert_eq!(
        sandbox.pick("docs t --split paragraph", "doc tokens"),
        "1 3, 2 1"
    );
    assert_eq!(sandbox.pick("docs t --split file", "doc tokens"), "t 4");
    assert!(
        sandbox
            .pipe("text\nred fox\n", "docs - --input-format csv")
            .out
            .contains("\n1\t\t2\t")
    );
}

#[test]
fn too_much_text_is_refused_however_it_comes() {
    let text = "word ".repeat(300);
    let sandbox = Sandbox::with(&[
        ("c/1", text[..800].into()),
        ("c/2", text[..800].into()),
        ("big.gz", gzip(text.as_bytes())),
    ]);
    sandbox.refuses("docs c --max-size 1K", 1, &["more than 1K", "--max-size"]);
    sandbox.refuses("docs big.gz --max-size 1K", 1, &["--max-size"]);
    assert_eq!(sandbox.pipe(&text, "docs - --max-size 1K").status, 1);
    assert_eq!(sandbox.pick("docs big.gz --max-size 1500", "tokens"), "300");
}

#[test]
fn what_git_ignores_is_left_out_and_counted_unless_it_is_named() {
    // `git ls-files --others --exclude-standard` lists the same files.
    let sandbox = Sandbox::with(&[
        ("c/.gitignore", "\u{feff}*.key\r\n/build/\r\n"),
        ("c/a.key", "x"),
        ("c/build/1", "x"),
        ("c/build/deep/2", "x"),
        ("c/sub/.gitignore", "!public.key\n/own\n"),
        ("c/sub/b.key", "x"),
        ("c/sub/build/3", "x"),
        ("c/sub/own", "x"),
        ("c/sub/public.key", "x"),
        ("c/then/own", "x"),
        ("all/.gitignore", "*"),
        ("all/1", "x"),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("build/deep", sandbox.path().join("c/link")).unwrap();
    for root in ["c", "./c/", "all/../c"] {
        let line = format!("docs {root}");
        assert_eq!(
            sandbox.pick(&line, "doc"),
            "sub/build/3, sub/public.key, then/own"
        );
        assert!(sandbox.run(&line).err.contains("5 files; --no-ignore"));
    }
    assert_eq!(sandbox.rows("docs c --no-ignore").len(), 8);
    assert_eq!(sandbox.rows("docs c c/build c/a.key").len(), 6);
    assert!(
        sandbox
            .run("docs c c/build c/a.key")
            .err
            .contains("2 files")
    );
    sandbox.refuses("docs all", 1, &["--no-ignore"]);
}

#[test]
fn a_zipped_repository_obeys_its_gitignore() {
    let archive = zip(&[
        ("repo/.gitignore", "*.key"),
        ("repo/a.key", "secret"),
        ("repo/b.txt", "public"),
    ]);
    let sandbox = Sandbox::with(&[("c.zip", archive)]);
    assert_eq!(sandbox.pick("vocab c.zip", "term"), "public");
    assert!(
        sandbox
            .run("docs c.zip")
            .err
            .contains("1 file; --no-ignore")
    );
    assert_eq!(sandbox.rows("docs c.zip --no-ignore").len(), 2);
}

#[test]
fn members_with_one_name_are_numbered_in_the_archives_order() {
    // Either separator gives the same name.
    let names: Vec<[String; 2]> = (0..100)
        .map(|n| ["/", "\\"].map(|slash| format!("d{}{slash}{}", n % 7, n * 37 % 101)))
        .collect();
    let members: Vec<(&str, &str)> = names
        .iter()
        .flat_map(|[first, second]| [(&**first, "first"), (&**second, "second")])
        .collect();
    let sandbox = Sandbox::with(&[("c.zip", zip(&members))]);
    let texts = sandbox.pick("docs c.zip --show text", "text");
    assert_eq!(texts, ["first, second"; 100].join(", "));
}
