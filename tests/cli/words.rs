//! Spellings of stems, the tables of `--replace` and `--dictionary`, and the rules for tweets and code.

use super::{Sandbox, utf16};

#[test]
fn a_stem_is_spelled_as_it_most_often_is() {
    // "conditions" is the commonest spelling, although more documents have "condition".
    let sandbox = Sandbox::texts(&[
        "Economic conditions, CONDITIONS, conditions; economic conditions",
        "economics condition",
        "condition runs running",
    ]);
    let words = |flags: &str| sandbox.pick(&format!("vocab c --stem english {flags}"), "term word");
    assert_eq!(words(""), "condit conditions, econom economic, run runs");
    assert_eq!(
        words("--ngrams 2 --top 1"),
        "econom condit economic conditions"
    );
    assert_eq!(words("--drop-term condit"), "econom economic, run runs");
    assert!(sandbox.rows("vocab c")[0].get("word").is_none());

    let figure = sandbox
        .run("terms c --doc 1 --stem english --format svg")
        .out;
    assert!(
        figure.contains("conditions")
            && !figure.contains("condit\n")
            && !figure.contains("condit<")
    );
    sandbox.write("new.txt", "conditional");
    let new = sandbox.pick("terms c --new new.txt --stem english", "term word");
    assert_eq!(new, "condit conditions");
}

#[test]
fn a_list_of_lemmas_is_read_as_people_save_it() {
    let sandbox = Sandbox::texts(&["Er geht, sie Ging, wir gehen"]);
    let tables: [(&str, Vec<u8>); 6] = [
        ("plain.csv", "geht,gehen\nging,gehen\n".into()),
        ("spaces.txt", "geht gehen\r\nGING gehen\r\n".into()),
        (
            "excel.csv",
            "\u{feff}Word;Lemma\r\ngeht;gehen\r\n;\r\nging;gehen".into(),
        ),
        (
            "reversed.txt",
            utf16("lemma\tpos\tform\ngehen\tV\tgeht\ngehen\tV\tging\n"),
        ),
        ("half.csv", "lemma,flexion\ngehen,geht\ngehen,ging\n".into()),
        (
            "rows.json",
            r#"[{"to":"gehen","from":"geht"},{"to":"gehen","from":"ging"}]"#.into(),
        ),
    ];
    for (name, content) in tables {
        sandbox.write(name, content);
        let line = format!("vocab c --replace {name} --top 1");
        assert_eq!(sandbox.pick(&line, "term count"), "gehen 3", "{name}");
    }

    let forms = (0..20).map(|number| format!("gehen\tform{number}\n"));
    sandbox.write("published.txt", forms.collect::<String>() + "gehen\tging\n");
    let done = sandbox.run("vocab c --replace published.txt --top 1");
    assert!(done.out.contains("gehen\t2") && done.err.contains("taken for the lemma"));
}

#[test]
fn a_doubtful_list_of_lemmas_says_so() {
    let sandbox = Sandbox::texts(&["saw saws"]);
    sandbox.write("l.csv", "saw,see\nsaws,saw\nsaw,saw\nnew york,nyc\n");
    let line = "vocab c --replace l.csv";
    assert_eq!(sandbox.pick(line, "term count"), "saw 1, see 1");
    let said = sandbox.run(line).err;
    assert!(
        said.contains("overrules 1 row") && said.contains("new york"),
        "{said}"
    );
    sandbox.write("short.csv", "a,b\nc,\n");
    sandbox.refuses(
        "vocab c --replace short.csv",
        1,
        &["--replace short.csv", "line 2"],
    );
    sandbox.write("wide.tsv", "a\tN\tb\n");
    sandbox.refuses("vocab c --replace wide.tsv", 1, &["more than two cells"]);
}

#[test]
fn replacements_come_before_stems_and_filters_and_hold_for_queries() {
    let sandbox = Sandbox::texts(&["u saw mice", "a mouse", "mousing"]);
    sandbox.write("l.csv", "mice,mouse\nu,you\n");
    let pick = |line: &str, columns| sandbox.pick(&format!("{line} --replace l.csv"), columns);
    assert_eq!(
        pick("vocab c --stem english --stop-words english", "word count"),
        "mouse 3, saw 1"
    );
    assert_eq!(pick("contexts c --query mice", "match"), "mice, mouse");
    assert_eq!(pick("search c --query mice", "doc"), "2, 1");
    // A wildcard matches spellings, even those of a word that a filter removes.
    assert_eq!(pick("trend c --query mi*", "count"), "1, 0, 0");
    assert_eq!(
        pick("trend c --query u* --stop-words english", "count"),
        "1, 0, 0"
    );
}

#[test]
fn a_category_counts_as_the_query_of_its_entries() {
    let sandbox = Sandbox::texts(&[
        "The civil war, a warm war crime; not at all well-known taxes",
        "Wars of nerves. Walking, talking and taxing",
    ]);
    sandbox.write(
        "d.csv",
        "Word,Category\nwar*,conflict\ncivil war,conflict\n-warm,conflict\n-war crime,conflict\n\
         tax*,money\n*ing,acts\n\"not * all, well-known\",acts\nwar*,acts\n",
    );
    let queries = r#"--query "war* \"civil war\" -warm -\"war crime\"" --query tax* --query "*ing \"not * all\" well-known war*""#;
    let counts = "1, 1, 5, 1, 1, 4";
    for flags in ["", "--stop-words english --stem english"] {
        assert_eq!(
            sandbox.pick(&format!("trend c {queries} {flags}"), "count"),
            counts
        );
        assert_eq!(
            sandbox.pick(&format!("trend c --dictionary d.csv {flags}"), "count"),
            counts
        );
    }
    let matches = sandbox.pick(
        "trend c --dictionary d.csv --matches",
        "query entry word count",
    );
    let start = "conflict war* war 1, conflict war* wars 1, conflict civil war civil war 1, money tax* taxes 1";
    assert!(matches.starts_with(start), "{matches}");
}

#[test]
fn a_dictionary_as_people_type_it_is_read_and_the_guesses_are_named() {
    let sandbox = Sandbox::texts(&["wars and warm taxes"]);
    sandbox.write(
        "d.txt",
        "My themes\nwar*\tConflict\n–warm\tconflict.\ntax*\tmoney\n",
    );
    let line = "trend c --dictionary d.txt";
    assert_eq!(sandbox.pick(line, "query count"), "Conflict 1, money 1");
    let said = sandbox.run(line).err;
    for guess in ["for a title", "column 2", "for the category Conflict"] {
        assert!(said.contains(guess), "{said}");
    }
}

#[test]
fn a_dictionary_has_room_for_thousands_of_wildcards_and_phrases() {
    let sandbox = Sandbox::texts(&["not w17x, w2999x and w5"]);
    let rows = (0..3000).map(|number| format!("plain\tw{number}x*\nnegated\tnot w{number}x*\n"));
    sandbox.write("d.tsv", rows.collect::<String>());
    let found = sandbox.pick("trend c --dictionary d.tsv", "query count");
    assert_eq!(found, "plain 2, negated 1");
}

#[test]
fn a_dictionary_scores_the_rows_of_a_table_and_a_count_table() {
    let sandbox = Sandbox::with(&[
        ("t.csv", "id,stars,text\na,5,good and great\nb,1,bad\n"),
        (
            "counts.csv",
            "term,a,b\ngood,2,0\ngreat,1,4\ngood lord,7,7\n",
        ),
        ("d.csv", "praise,good\npraise,great\n"),
    ]);
    let line = "trend t.csv --dictionary d.csv --show stars";
    assert_eq!(sandbox.pick(line, "group count stars"), "a 2 5, b 0 1");
    sandbox.refuses(&format!("{line} --group-column stars"), 1, &["--show"]);
    let line = "trend --counts counts.csv --dictionary d.csv";
    assert_eq!(sandbox.pick(line, "group count"), "a 3, b 4");
}

#[test]
fn keyness_counts_documents_on_both_sides() {
    let sandbox = Sandbox::with(&[
        ("c/a/1", "bee bee bee bee"),
        ("c/a/2", "bee hen"),
        ("c/b/1", "hen hen owl bee"),
        ("c/d/1", "hen owl bee"),
    ]);
    let documents = |flags: &str| {
        let line = format!("keyness c --group a --top 1 {flags}");
        sandbox.pick(&line, "term documents other_documents")
    };
    assert_eq!(documents(""), "bee 2 2");
    assert_eq!(documents("--other b"), "bee 2 1");
}

#[test]
fn a_figure_takes_a_title_and_names_its_grouping_in_words() {
    let sandbox = Sandbox::with(&[("c/1914.txt", "war"), ("c/1925.txt", "peace")]);
    let line =
        r"trend c --query war --name-pattern (?<year>\d+) --group-column year:10 --title A<B";
    let figure = sandbox.run(&format!("{line} --format svg")).out;
    assert!(figure.contains("A&lt;B") && figure.contains("grouped by decade"));
    assert!(!figure.contains(r"\d") && !figure.contains("year:10"));
    sandbox.refuses(line, 1, &["--title", "--format svg"]);
}

#[test]
fn duplicates_go_before_df_is_taken_and_the_rest_can_be_written_out() {
    let table = "id,zip,review\na,007,red fox ran\nb,008,blue hen\nc,009,Red fox ran!\n";
    let sandbox = Sandbox::with(&[("t.csv", table)]);
    let flags = "t.csv --text-column review --drop-duplicates 0.9";
    let line = format!("docs {flags} --show all");
    assert_eq!(
        sandbox.pick(&line, "doc zip review"),
        "a 007 red fox ran, b 008 blue hen"
    );
    assert!(
        sandbox
            .run(&line)
            .err
            .contains("duplicates dropped: 1 of 3 documents")
    );
    assert_eq!(
        sandbox.pick(&format!("vocab {flags}"), "df"),
        "1, 1, 1, 1, 1"
    );
}

#[test]
fn many_queries_give_what_each_gives_alone() {
    let queries = [
        "the moon and the tide of the sea",
        r#"\"the moon\""#,
        r#"\"the moon\" OR \"the sun\""#,
        "sail* the -tide",
        "the of and",
        "zzzz",
    ];
    let lines = queries.iter().enumerate();
    let lines = lines.map(|(id, text)| format!("q{id}\t{}\n", text.replace('\\', "")));
    let sandbox = Sandbox::with(&[("q.tsv", lines.collect::<String>())]);
    for flags in [
        "--top 1",
        "--preset bm25 --top 3",
        "--preset textbook --top all",
        "--norm l1 --feedback 2",
    ] {
        let mut expected = Vec::new();
        for (id, text) in queries.iter().enumerate() {
            for mut row in sandbox.rows(&format!("search --query \"{text}\" {flags}")) {
                row["query"] = format!("q{id}").into();
                expected.push(row);
            }
        }
        assert_eq!(
            sandbox.rows(&format!("search --queries q.tsv {flags}")),
            expected
        );
    }
    assert!(
        sandbox
            .run("search --queries q.tsv")
            .err
            .contains("q5: Dropped")
    );
    sandbox.refuses("search --queries q.tsv --query a", 2, &["--queries"]);
    sandbox.write("open.tsv", "a\tmoon\nb\tthe \"moon\n");
    sandbox.refuses("search --queries open.tsv", 1, &["query b", "quote"]);
}

#[test]
fn tables_of_words_obey_the_encoding_and_a_column_for_each_category_is_refused() {
    let sandbox = Sandbox::with(&[
        ("t.txt", &b"Z\xfcge\n"[..]),
        ("lemmas.csv", b"word,lemma\nz\xfcge,zug\n"),
        ("themes.csv", b"category,word\nrail,z\xfcge\n"),
        ("wide.csv", b"Positive,Negative\ngreat,bad\nlove,poor\n"),
    ]);
    let western = "t.txt --encoding windows-1252";
    assert_eq!(
        sandbox.pick(&format!("vocab {western} --replace lemmas.csv"), "term"),
        "zug"
    );
    assert_eq!(
        sandbox.pick(&format!("trend {western} --dictionary themes.csv"), "count"),
        "1"
    );
    sandbox.refuses(
        "trend t.txt --dictionary wide.csv",
        1,
        &["a column for each category"],
    );
}
