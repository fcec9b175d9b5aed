//! Columns: where they come from, and how they select, group and are shown.

use super::Sandbox;

const SHOPS: &str = "\
id,shop,stars,day,text
a,North,5,2024-03-01 09:30,warm bread
b,south,2,2024-03-20,cold soup
c,north,-1,2024-04-02,stale bread
d,east,NA,2025-01-05,warm tea
e,,10,,cold tea
";

fn table(content: &str) -> Sandbox {
    Sandbox::with(&[("t.csv", content)])
}

/// A table with one column `x` of these values, whose rows go by number.
fn column(values: &[&str]) -> Sandbox {
    let rows: String = values
        .iter()
        .map(|value| format!("\"{value}\",fox\n"))
        .collect();
    table(&format!("x,text\n{rows}"))
}

#[track_caller]
fn kept(sandbox: &Sandbox, condition: &str) -> String {
    sandbox.pick(&format!("docs t.csv --where \"{condition}\""), "doc")
}

#[test]
fn columns_have_types_and_counts() {
    assert_eq!(
        table(SHOPS).pick("columns t.csv", "column type distinct missing"),
        "id text 5 0, shop text 3 1, stars number 4 1, day date 4 1"
    );
    assert_eq!(
        column(&["5", "5.0", "1.1", "1.10"]).pick("columns t.csv", "distinct"),
        "3"
    );
    assert_eq!(
        column(&["NA", "DE"]).pick("columns t.csv", "type missing"),
        "text 0"
    );
}

#[test]
fn conditions_compare_by_type() {
    let sandbox = table(SHOPS);
    let cases = [
        ("SHOP = north", "a, c"),
        ("shop!=north", "b, d, e"),
        ("shop=east|south", "b, d"),
        ("shop=='east'", "d"),
        ("shop=", "e"),
        ("shop<north", "d"),
        ("stars>2", "a, e"),
        ("stars<=2", "b, c"),
        ("stars=5.0", "a"),
        ("stars=", "d"),
        ("day=2024-03", "a, b"),
        ("day<=2024-03-01", "a"),
        ("day>2024", "d"),
        ("day>=20 March 2024", "b, c, d"),
        ("text~BREAD", "a, c"),
        ("doc=b", "b"),
    ];
    for (condition, docs) in cases {
        assert_eq!(kept(&sandbox, condition), docs, "{condition}");
    }
}

#[test]
fn awkward_names_and_values_can_be_selected() {
    let sandbox = table(
        "age>18,tags,tweet,Review\ny,a|b,570306133677760513,fox\nn,a,570306133677760514,hen\n",
    );
    assert_eq!(kept(&sandbox, "age>18=n"), "2");
    assert_eq!(kept(&sandbox, "tags=a|b"), "1");
    assert_eq!(kept(&sandbox, "tweet=570306133677760514"), "2");
    assert_eq!(kept(&sandbox, "review~hen"), "2");
    assert_eq!(
        sandbox.pick("docs t.csv --show tweet", "tweet"),
        "570306133677760513, 570306133677760514"
    );
}

#[test]
fn a_selection_is_a_corpus_of_its_own() {
    // Among a and c, "bread" is in 2 of 2 documents and the other words in 1 of 2.
    assert_eq!(
        table(SHOPS).pick("vocab t.csv --where shop=north --idf plain", "term df idf"),
        "bread 2 0.000000, stale 1 0.693147, warm 1 0.693147"
    );
    let info = table(SHOPS).pick(
        "info t.csv --where stars>1 --where shop!=x --group-column day:year",
        "item value",
    );
    assert!(
        info.contains("where stars>1 and shop!=x, group_column day:year"),
        "{info}"
    );
}

#[test]
fn a_wrong_condition_says_what_would_do() {
    let sandbox = table(SHOPS);
    sandbox.refuses(
        "docs t.csv --where shpo=north",
        1,
        &["shpo", "id, shop, stars, day, text"],
    );
    sandbox.refuses(
        "docs t.csv --where shop=north --where stars>5",
        1,
        &["'stars>5'", "from -1 to 5"],
    );
    sandbox.refuses("docs t.csv --where stars>many", 1, &["\"many\""]);
    sandbox.refuses("docs t.csv --where shop", 2, &["COLUMN OP VALUE"]);
    sandbox.refuses(
        "docs t.csv --group-column shop:10",
        1,
        &["\"North\" is not a number"],
    );
    sandbox.refuses(
        "docs t.csv --group-column day:week",
        1,
        &["year, month or day"],
    );
}

#[test]
fn a_stray_word_among_numbers_is_named_and_can_be_left_out() {
    let sandbox = column(&["-5", "unknown", "1234.5", "-20"]);
    sandbox.refuses("docs t.csv --where x>-10", 1, &["\"unknown\"", "x!="]);
    assert_eq!(
        sandbox.pick("docs t.csv --where x!=unknown --where x>-10", "doc"),
        "1, 3"
    );
}

#[test]
fn a_column_settles_its_decimal_mark() {
    assert_eq!(kept(&column(&["1,250", "4,5", "980"]), "x<5"), "1, 2");
    assert_eq!(kept(&column(&["1,250", "4.5", "980"]), "x<5"), "2");
    assert_eq!(kept(&table("x;text\n1,250;fox\n980;hen\n"), "x<5"), "1");
    let guessed = column(&["1,250", "980"]).run("docs t.csv --where x>1000");
    assert!(
        guessed.err.contains("1,250 is read as 1250"),
        "{}",
        guessed.err
    );
}

#[test]
fn groups_are_in_order_of_number_or_date() {
    let groups = |values: &[&str], step: &str| {
        column(values).pick(
            &format!("groups t.csv --group-column x{step}"),
            "group documents",
        )
    };
    assert_eq!(
        groups(&["10", "-2", "9.5", "10.0"], ""),
        "-2 1, 9.5 1, 10 2"
    );
    assert_eq!(
        groups(&["1939", "-1", "1930", "1940"], ":10"),
        "-10 1, 1930 2, 1940 1"
    );
    assert_eq!(
        groups(&["0,3", "0,29", "0,7"], ":0.1"),
        "0.2 1, 0.3 1, 0.7 1"
    );
    assert_eq!(
        groups(&["1/2/2025", "20/12/2024"], ""),
        "20/12/2024 1, 1/2/2025 1"
    );
    assert_eq!(
        groups(&["1/2/2025", "12/20/2024", ""], ":month"),
        "2024-12 1, 2025-01 1"
    );
    assert_eq!(
        groups(&["1999-05-01", "2001-01-01"], ":10"),
        "1990 1, 2000 1"
    );
    assert_eq!(groups(&["20240301"], ":day"), "2024-03-01 1");
}

#[test]
fn the_order_of_day_and_month_is_never_guessed() {
    let doubtful = column(&["01/03/2024", "02/04/2024"]);
    doubtful.refuses(
        "docs t.csv --group-column x:month",
        1,
        &["01/03/2024", "--dates"],
    );
    doubtful.refuses("docs t.csv --where x<2024-02-01", 1, &["--dates"]);
    assert_eq!(
        doubtful.pick("docs t.csv --group-column x:month --dates dmy", "group"),
        "2024-03, 2024-04"
    );
    // The row that settles the order does so even when it is not selected.
    let settled = column(&["01/03/2024", "20/03/2024"]);
    assert_eq!(
        settled.pick("docs t.csv --where doc=1 --group-column x:month", "group"),
        "2024-03"
    );
    settled.refuses(
        "docs t.csv --group-column x:month --dates mdy",
        1,
        &["20/03/2024"],
    );
    column(&["20/03/2024", "03/20/2024"]).refuses("docs t.csv --group-column x:day", 1, &["alike"]);
    column(&["7"]).refuses("docs t.csv --dates dmy", 1, &["--dates cannot apply"]);
}

#[test]
fn dates_are_compared_and_grouped_however_they_are_stored() {
    // 17 February 2024 and 14 April 2025.
    let spellings = [
        ["17-02-2024 9.15", "14-04-2025 10.30"],
        ["17/Feb/2024:12:13:00 +0000", "14/Apr/2025:12:13:00 +0000"],
        ["3:45 PM Feb 17, 2024", "9:00 AM Apr 14, 2025"],
        ["1708171200", "1744632000.5"],
        ["1708171200000", "1744632000000"],
        ["20240217", "20250414"],
        ["202402171200", "202504141200"],
        ["45339", "45761.5"],
        ["45339", "2025-04-14"],
    ];
    for [early, late] in spellings {
        let sandbox = table(&format!(
            "day,text\n\"{early}\",fox\n\"{late}\",hen\nNA,owl\n"
        ));
        assert_eq!(kept(&sandbox, "day<2024-03-01"), "1", "{early}");
        assert_eq!(kept(&sandbox, "day=2025-04"), "2", "{early}");
        assert_eq!(kept(&sandbox, "day>=2025"), "2", "{early}");
        assert_eq!(
            sandbox.pick("docs t.csv --group-column day:day", "group"),
            "2024-02-17, 2025-04-14, null"
        );
    }
}

#[test]
fn a_number_is_a_date_only_where_one_is_asked_for() {
    let salaries = column(&["45339", "61000"]);
    assert_eq!(kept(&salaries, "x>=2025"), "1, 2");
    let times = column(&["1708171200", "1744632000"]);
    assert_eq!(kept(&times, "x>1708171200"), "2");
    let report = times.run("docs t.csv --where x>=2025").err;
    assert!(report.contains("Unix time in UTC, 2024-02-17"), "{report}");
    column(&["1990", "2000"]).refuses("docs t.csv --group-column x:month", 1, &["\"1990\""]);
}

#[test]
fn a_number_or_a_date_is_never_compared_as_text() {
    let unknown = column(&["17~02~2024", "05~04~2024"]);
    for condition in ["x<2024-03-01", "x>=2024", "x!=2024-02"] {
        unknown.refuses(
            &format!("docs t.csv --where {condition}"),
            1,
            &["--dates", "strptime"],
        );
    }
    column(&["5 kg", "-3 kg"]).refuses("docs t.csv --where x>4", 1, &["\"5 kg\" is not a number"]);
    let names = table("id,text\n-5,fox\n-20,hen\n3,owl\n");
    assert_eq!(kept(&names, "doc<-10"), "-20");
}

#[test]
fn a_pattern_reads_the_columns_that_it_matches() {
    let sandbox = table("x,iso,text\n24/03/01,2024-01-05,fox\n23/04/02,2024-06-05,hen\n");
    let kept = |condition: &str| {
        sandbox.pick(
            &format!("docs t.csv --dates %y/%m/%d --where {condition}"),
            "doc",
        )
    };
    assert_eq!(kept("x>=2024-01-01"), "1");
    assert_eq!(kept("x<23/12/31"), "2");
    assert_eq!(kept("iso>2024-03"), "2");
    sandbox.refuses("docs t.csv --dates %d~%m~%Y", 1, &["--dates cannot apply"]);
    sandbox.refuses("docs t.csv --dates %d.%m", 2, &["needs a year"]);
    column(&["01/03/2024", "03/20/2024"]).refuses(
        "docs t.csv --dates %d/%m/%Y --group-column x:month",
        1,
        &["\"03/20/2024\" does not match"],
    );
}

#[test]
fn a_value_selects_the_documents_of_its_group() {
    let columns: [&[&str]; 5] = [
        &["1.1", "1.10", "1.9", "2", "2.0"],
        &["007", "7", "07"],
        &["$4.50", "4.50", "3.25"],
        &["North", "north", "a01", "a1"],
        &["1 March 2024", "2024-03-01", "2024-03-02"],
    ];
    for (values, group_count) in columns.into_iter().zip([4, 3, 2, 3, 2]) {
        let sandbox = column(values);
        assert_eq!(
            sandbox.pick("columns t.csv", "distinct"),
            group_count.to_string()
        );
        let groups = sandbox.pick("docs t.csv --group-column x", "group");
        let groups: Vec<&str> = groups.split(", ").collect();
        for (value, group) in values.iter().zip(&groups) {
            let rows = (1..=values.len()).filter(|row| groups[row - 1] == *group);
            let rows: Vec<String> = rows.map(|row| row.to_string()).collect();
            assert_eq!(
                kept(&sandbox, &format!("x={value}")),
                rows.join(", "),
                "{value}"
            );
        }
    }
    assert_eq!(
        column(&["1.9", "1.10"]).pick("docs t.csv --show x", "x"),
        "1.9, 1.10"
    );
    assert_eq!(kept(&column(&["4.50", "3.25"]), "x=4.5"), "1");
    assert_eq!(kept(&column(&["03", "11"]), "x=3"), "1");
    assert_eq!(kept(&table("id,text\na,fox\nA,hen\n"), "doc=A"), "A");
}

#[test]
fn a_sparse_column_counts_the_pieces_of_its_rows() {
    let records = r#"{"text": "fox"} {"text": "hen\nowl", "a": 5} {"text": "bat", "b": "x"}"#;
    assert_eq!(
        Sandbox::with(&[("t.json", records)])
            .pick("columns t.json --split line", "column distinct missing"),
        "a 1 2, b 1 3"
    );
}

#[test]
fn files_have_a_folder_and_a_file_and_what_their_names_say() {
    let sandbox = Sandbox::with(&[("c/a/x/1999_ann.txt", "red\nfox"), ("c/b/notes.txt", "hen")]);
    assert_eq!(
        sandbox.pick("docs c --show folder --show file", "group folder file"),
        "a/x a a/x/1999_ann.txt, b b b/notes.txt"
    );
    let line =
        r"docs c --split line --name-pattern ^(?<year>\d+)_(?<who>.+)\.txt$ --show year --show who";
    assert_eq!(
        sandbox.pick(line, "year who"),
        "1999 ann, 1999 ann, null null"
    );
    assert!(
        sandbox
            .run(line)
            .err
            .contains("no match in 1 name: b/notes.txt")
    );
    sandbox.refuses("docs c --name-pattern (?<n>zzz)", 1, &["matches no name"]);
    sandbox.refuses("docs c --name-pattern (.)", 2, &["name a group"]);
}

#[test]
fn several_tables_share_their_columns() {
    let sandbox = Sandbox::with(&[
        ("a.csv", "Shop,text\nnorth,fox\n"),
        ("b.csv", "text,stars,shop\nhen,4,south\n"),
    ]);
    assert_eq!(
        sandbox.pick(
            "docs a.csv b.csv --show shop --show stars",
            "group Shop stars"
        ),
        "a.csv north null, b.csv south 4"
    );
}

#[test]
fn show_adds_columns_wherever_documents_are_listed() {
    let sandbox = table(SHOPS);
    assert_eq!(
        sandbox.pick(
            "search t.csv --query stale --show stars --show text",
            "stars text"
        ),
        "-1.000000 stale bread"
    );
    assert_eq!(
        sandbox.pick("similar t.csv --doc b --show shop", "shop other other_shop"),
        "south e null"
    );
    assert_eq!(
        sandbox.pick("compare t.csv --doc c --show shop", "l2_shop"),
        "North"
    );
    assert_eq!(
        sandbox.pick("contexts t.csv --query soup --show day", "day"),
        "2024-03-20"
    );
    assert_eq!(
        table("l1,text\n007,fox\n").pick("docs t.csv --show l1", "l1 doc_l1"),
        "1.000000 007"
    );
    sandbox.refuses(
        "vocab t.csv --show shop",
        1,
        &["--show", "lists no documents"],
    );
    sandbox.refuses("export t.csv --output o.npz --show shop", 1, &["--show"]);
    sandbox.refuses("docs t.csv --show shpo", 1, &["id, shop"]);
}

#[test]
fn prices_typed_by_hand_are_no_versions() {
    let table = "id,price,version,text\na,4.5,1.1,x\nb,4.50,1.10,x\nc,4.70,1.9,x\n";
    let sandbox = Sandbox::with(&[("t.csv", table)]);
    assert_eq!(sandbox.pick("docs t.csv --where price=4.5", "doc"), "a, b");
    assert_eq!(sandbox.pick("docs t.csv --where version=1.1", "doc"), "a");
    let said = sandbox.run("docs t.csv --where version=1.1").err;
    assert!(said.contains("1.1 is not 1.10"), "{said}");
}
