//! `--metadata`: columns from a second table.

use super::Sandbox;

#[test]
fn metadata_is_joined_on_ids_and_not_on_row_numbers() {
    let with = |metadata: &str| {
        Sandbox::with(&[
            ("t.csv", "id,text\n1,fox\n2,hen\n3,owl\n"),
            ("m.csv", metadata),
        ])
    };
    let line = "docs t.csv --metadata m.csv --show mood";
    let joined = [
        (",review_id,mood\n1,2,b\n2,3,c\n3,1,a\n", "a, b, c"),
        ("n,ReviewID,mood\n1,2,b\n2,9,x\n3,1,a\n", "a, b, null"),
        ("X,review_id,mood\n3,2,b\n1,3,c\n2,1,a\n", "a, b, c"),
        ("n,author_id,mood\n1,1,a\n2,1,b\n3,1,c\n", "a, b, c"),
        ("id,stars,mood\n1,5,a\n2,1,b\n3,2,c\n", "a, b, c"),
        ("review_id,mood\n2.0,b\n1.0,a\n,x\n", "a, b, null"),
        (",mood\n2,b\n1,a\n3,c\n", "a, b, c"),
    ];
    for (metadata, moods) in joined {
        assert_eq!(with(metadata).pick(line, "mood"), moods, "{metadata}");
    }
    for metadata in [
        "id,review_id,mood\n1,2,b\n2,3,c\n3,1,a\n",
        ",mood\n0,a\n1,b\n2,c\n",
        ",review,mood\n1,2,b\n2,9,x\n3,1,a\n",
        ",review_id,mood\n1,102,b\n2,103,c\n3,101,a\n",
    ] {
        with(metadata).refuses(line, 1, &["--metadata-key"]);
    }
    let numbered = Sandbox::with(&[
        ("t.csv", "review_id,text\n2,red fox\n1,blue hen\n"),
        ("m.csv", "review_id,mood\n1,a\n2,b\n"),
    ]);
    numbered.refuses(line, 1, &["--id-column review_id"]);
    let doubtful = with("first,second,mood\n2,3,c\n3,1,a\n1,2,b\n");
    assert_eq!(
        doubtful.pick(&format!("{line} --metadata-key Second"), "mood"),
        "a, b, c"
    );
    doubtful.refuses(
        &format!("{line} --metadata-key third"),
        1,
        &["first, second"],
    );
    doubtful.refuses(
        &format!("{line} --metadata-key mood"),
        1,
        &["no cell names"],
    );
}

#[test]
fn metadata_is_joined_however_it_spells_the_names() {
    let sandbox = Sandbox::with(&[
        ("c/a/1.txt", "red"),
        ("c/a/emma.txt", "fox"),
        ("c/b/1.txt", "hen"),
        ("c/b/iliad.txt", "owl\nbat"),
        (
            "m.csv",
            "genre,title\nnovel,Emma\nepic,C:\\c\\b\\iliad.txt\nnote,a/1\nodd,1\nlost,x/emma.txt\n",
        ),
        ("twice.csv", "genre,title\nnovel,emma\nepic,emma.txt\n"),
        ("none.csv", "genre,title\nnovel,ulysses\n"),
    ]);
    let line = "docs c --metadata m.csv --group-column genre --split line";
    assert_eq!(sandbox.pick(line, "group"), "note, novel, null, epic, epic");
    let report = sandbox.run(line).err;
    for note in [
        "joined on: title",
        "1 row: x/emma.txt",
        "several documents for 1 row: 1;",
        "1 document: b/1.txt",
    ] {
        assert!(report.contains(note), "{report}");
    }
    sandbox.refuses(
        "docs c --metadata twice.csv",
        1,
        &["a/emma.txt", "keep one"],
    );
    sandbox.refuses("docs c --metadata none.csv", 1, &["a/1.txt"]);
    sandbox.refuses(
        "export c --metadata m.csv --output m.csv --force",
        1,
        &["part of the input"],
    );
}

#[test]
fn an_id_that_r_writes_with_an_exponent_is_joined() {
    let sandbox = Sandbox::with(&[
        ("t.csv", "id,text\n99999,x\n100000,x\n"),
        ("m.csv", "id,mood\n1e+05,glad\n99999,sad\n"),
    ]);
    assert_eq!(
        sandbox.pick("docs t.csv --metadata m.csv --show mood", "mood"),
        "sad, glad"
    );
}
