//! The matrix in other tools' formats.

use super::Sandbox;

const RAW_COUNTS: &str = "--tf count --idf none --norm raw";

fn corpus() -> Sandbox {
    Sandbox::with(&[("c/x/1", "b a b"), ("c/y/2", ""), ("c/z", "c")])
}

#[test]
fn text_formats_hold_the_counts_that_went_in() {
    let sandbox = corpus();
    for (name, expected) in [
        (
            "m.mtx",
            "%%MatrixMarket matrix coordinate real general\n3 3 3\n1 1 1.0\n1 2 2.0\n3 3 1.0\n",
        ),
        ("m.svm", "0 1:1.0 2:2.0\n1\n2 3:1.0\n"),
        ("m.csv", "doc,a,b,c\nx/1,1.0,2.0,0\ny/2,0,0,0\nz,0,0,1.0\n"),
    ] {
        assert_eq!(
            sandbox
                .run(&format!("export c --output {name} {RAW_COUNTS}"))
                .status,
            0
        );
        assert_eq!(sandbox.read(name), expected);
    }
    let labels = r#"{"docs":["x/1","y/2","z"],"terms":["a","b","c"],"groups":["x","y",null],"labels":["x","y"],"settings":{"tf":"count","#;
    assert!(sandbox.read("m.svm.json").starts_with(labels));
}

#[test]
fn the_archive_is_csr_with_32_bit_indices() {
    let sandbox = corpus();
    sandbox.run(&format!("export c --output m.npz {RAW_COUNTS}"));
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(sandbox.path().join("m.npz")).unwrap()).unwrap();
    // By the NPY format, a header of 128 bytes holds the type and the shape, and the values follow.
    let mut assert_array = |name: &str, description: &str, values: &[u8]| {
        let mut bytes = Vec::new();
        std::io::copy(&mut archive.by_name(name).unwrap(), &mut bytes).unwrap();
        let header = format!("\x01\x00\x76\x00{description:117}\n");
        assert_eq!(bytes, [b"\x93NUMPY", header.as_bytes(), values].concat());
    };
    assert_array(
        "indptr.npy",
        "{'descr': '<i4', 'fortran_order': False, 'shape': (4,)}",
        &[0, 2, 2, 3].map(i32::to_le_bytes).concat(),
    );
    assert_array(
        "indices.npy",
        "{'descr': '<i4', 'fortran_order': False, 'shape': (3,)}",
        &[0, 1, 2].map(i32::to_le_bytes).concat(),
    );
    assert_array(
        "data.npy",
        "{'descr': '<f8', 'fortran_order': False, 'shape': (3,)}",
        &[1.0, 2.0, 1.0].map(f64::to_le_bytes).concat(),
    );
}

#[test]
fn nothing_is_overwritten_without_force_and_the_corpus_never() {
    let sandbox = corpus();
    sandbox.write("m.mtx.json", "mine");
    sandbox.write("t.csv", "text\na\n");
    sandbox.write("c/table.csv", "a b");
    sandbox.refuses("export c --output m.mtx", 1, &["m.mtx.json", "--force"]);
    sandbox.refuses("export t.csv --output t.csv --force", 1, &["only read"]);
    sandbox.refuses(
        "export c --input-format text --output c/table.csv --force",
        1,
        &["only read"],
    );
    assert!(!sandbox.path().join("m.mtx").exists() && sandbox.read("m.mtx.json") == "mine");
    assert_eq!(sandbox.run("export c --output m.mtx --force").status, 0);
}

#[test]
fn a_dense_export_has_a_limit() {
    let sandbox = Sandbox::with(&[(
        "t",
        (0..15_000).map(|n| format!("w{n}\n")).collect::<String>(),
    )]);
    sandbox.refuses("export t --output m.csv", 1, &["225,000,000 cells", ".npz"]);
    assert_eq!(sandbox.path().read_dir().unwrap().count(), 1);
}

/// A limit on file size fails a write just as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_nothing_behind() {
    for name in ["m.mtx", "m.npz"] {
        let sandbox = Sandbox::texts(&[]);
        let script = format!(
            "trap '' XFSZ; ulimit -f 8; exec {} export --output {name}",
            super::BINARY
        );
        let done = std::process::Command::new("sh")
            .args(["-c", &script])
            .current_dir(sandbox.path())
            .output()
            .unwrap();
        let message = String::from_utf8(done.stderr).unwrap();
        assert!(
            done.status.code() == Some(1)
                && message.starts_with(&format!("tfidf: cannot write {name}")),
            "{message}"
        );
        assert_eq!(sandbox.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn no_file_that_is_read_can_be_replaced() {
    let table = "text\na b\n";
    let sandbox = Sandbox::with(&[
        ("c/a.csv", table),
        ("stop.csv", "b"),
        ("n.csv", "term,d\na,1\n"),
    ]);
    for line in [
        "c --input-format csv --output c/a.csv",
        "c --input-format text --split line --output ./c/../c/a.csv",
        "c/a.csv --stop-words stop.csv --output stop.csv",
        "--counts n.csv --output n.csv",
    ] {
        sandbox.refuses(&format!("export {line} --force"), 1, &["only read"]);
    }
    assert_eq!(sandbox.read("c/a.csv"), table);
}

#[test]
fn a_weight_of_zero_is_not_stored_and_no_heading_repeats() {
    let sandbox = Sandbox::texts(&["doc the", "the"]);
    for (name, expected) in [
        (
            "m.mtx",
            "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 1.0\n",
        ),
        ("m.svm", "0 1:1.0\n0\n"),
        ("m.csv", "doc_,doc,the\n1,1.0,0\n2,0,0\n"),
    ] {
        // "the" is in both documents, so its IDF is log(2/2).
        sandbox.run(&format!("export c --output {name} --idf plain"));
        assert_eq!(sandbox.read(name), expected);
    }
}

#[test]
fn cells_stay_text_in_a_spreadsheet_and_in_markup() {
    let sandbox = Sandbox::with(&[("t.jsonl", "{\"id\": \"=1+1 \\\"$a;b$\", \"text\": \"x\"}")]);
    for (format, cell) in [
        ("tsv", "\"'=1+1 \"\"$a;b$\"\t"),
        ("markdown", r#"| =1+1 "\$a;b\$ |"#),
        ("latex", r#"=1+1 \texttt{"}\$a;b\$ & "#),
    ] {
        let out = sandbox.run(&format!("docs t.jsonl --format {format}")).out;
        assert!(out.contains(cell), "{out}");
    }
    let sandbox = Sandbox::with(&[("t.csv", "id,text\na;=b,x\n")]);
    assert!(
        sandbox
            .run("docs t.csv --format csv")
            .out
            .contains("\n\"a;=b\",")
    );
}

#[test]
fn the_cells_with_a_spreadsheet_guard_are_counted() {
    let sandbox = Sandbox::with(&[("t.txt", "@ann hello\n-5 today\n'=own apostrophe\nplain\n")]);
    let said = |format: &str| {
        sandbox
            .run(&format!("docs t.txt --show text --format {format}"))
            .err
    };
    assert!(said("csv").contains("2 cells got a leading '"));
    assert!(said("tsv").contains("JSON is exact"));
    assert_eq!(said("json"), "");
    let exported = sandbox
        .run("export t.txt --tokens whitespace --output m.csv")
        .err;
    assert!(exported.contains("2 cells got a leading '"), "{exported}");
}
