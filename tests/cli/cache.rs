//! `--cache`: it saves parsing, and never changes an answer.

use std::fs;
use std::path::PathBuf;

use crate::{BINARY, Sandbox};

/// One of the pages is not UTF-8, which gives a warning.
fn pages() -> Sandbox {
    let files: [(&str, &[u8]); 3] = [
        ("c/a.rtf", br"{\rtf1 red fox}"),
        ("c/b.html", b"<p>caf\xe9 fox</p>"),
        ("c/plain.txt", b"hen"),
    ];
    Sandbox::with(&files)
}

fn entries(sandbox: &Sandbox, cache: &str) -> Vec<PathBuf> {
    let folder = sandbox.path().join(cache).join("parsed.tfidf-cache");
    let listing = fs::read_dir(folder).unwrap();
    listing.map(|entry| entry.unwrap().path()).collect()
}

#[track_caller]
fn assert_same_with_cache(sandbox: &Sandbox, line: &str, cache: &str) {
    let without = sandbox.run(line);
    for _ in 0..2 {
        let with = sandbox.run(&format!("{line} --cache {cache}"));
        assert_eq!(
            (with.status, &with.out, &with.err),
            (0, &without.out, &without.err)
        );
    }
}

#[test]
fn rows_and_warnings_follow_the_files_and_the_options() {
    let sandbox = pages();
    assert!(sandbox.run("vocab c").err.contains("not UTF-8"));
    assert_same_with_cache(&sandbox, "vocab c", "kept");
    assert_eq!(entries(&sandbox, "kept").len(), 2);
    assert_same_with_cache(&sandbox, "info c", "kept");
    assert_same_with_cache(&sandbox, "vocab c --encoding windows-1252", "kept");
    sandbox.write("c/a.rtf", r"{\rtf1 red owl}");
    assert_same_with_cache(&sandbox, "vocab c", "kept");
    for entry in entries(&sandbox, "kept") {
        fs::write(entry, [b'z'; 50]).unwrap();
    }
    assert_same_with_cache(&sandbox, "vocab c", "kept");
}

#[test]
fn a_second_run_reads_the_entries_and_does_not_write_them_again() {
    let sandbox = pages();
    sandbox.rows("vocab c --cache kept");
    let entry = &entries(&sandbox, "kept")[0];
    // A new entry would be a new file, and so leave this second name with the old time.
    let second_name = sandbox.path().join("second-name");
    fs::hard_link(entry, &second_name).unwrap();
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30);
    let file = fs::File::options().write(true).open(entry).unwrap();
    file.set_modified(long_ago).unwrap();
    drop(file);
    sandbox.rows("vocab c --cache kept");
    assert!(second_name.metadata().unwrap().modified().unwrap() > long_ago);
}

#[test]
fn a_cache_inside_the_corpus_is_no_part_of_it() {
    let sandbox = pages();
    let before = sandbox.run("info c").out;
    assert_same_with_cache(&sandbox, "info c", "c/kept");
    assert_eq!(sandbox.run("info c").out, before);
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_a_remark() {
    let sandbox = pages();
    let done = sandbox.run("vocab c --cache c/plain.txt");
    assert_eq!((done.status, done.out), (0, sandbox.run("vocab c").out));
    assert!(done.err.contains("cannot be written"), "{}", done.err);
}

#[test]
fn the_environment_names_a_cache_unless_the_flag_does() {
    let sandbox = pages();
    let run = |variable: &str, flags: &[&str]| {
        let mut command = assert_cmd::Command::new(BINARY);
        command
            .current_dir(sandbox.path())
            .env("TFIDF_CACHE", variable);
        command.args(["vocab", "c"]).args(flags).assert().success();
    };
    run("", &[]);
    run("unused", &["--cache", "named"]);
    run("usual", &[]);
    assert_eq!(entries(&sandbox, "named").len(), 2);
    assert_eq!(entries(&sandbox, "usual").len(), 2);
    assert_eq!(fs::read_dir(sandbox.path()).unwrap().count(), 3);
}

#[test]
#[cfg(unix)]
fn only_the_owner_can_read_it_and_a_folder_that_was_there_stays_as_it_is() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = pages();
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    let shared = sandbox.path().join("c");
    fs::set_permissions(&shared, fs::Permissions::from_mode(0o755)).unwrap();
    sandbox.rows("vocab c --cache c");
    assert_eq!(mode(&shared), 0o755);
    let entry = &entries(&sandbox, "c")[0];
    assert_eq!([mode(entry.parent().unwrap()), mode(entry)], [0o700, 0o600]);
}
