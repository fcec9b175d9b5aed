use super::{bibtex, chat, choose_text, tagged};
use crate::corpus::options::TableOptions;
use crate::input::tables::{Table, TextTable};
use crate::input::worker::Request;

/// Each row's text and then some of its cells.
fn rows(table: &TextTable, columns: &[&str]) -> Vec<String> {
    let mut rows: Vec<String> = table
        .texts
        .iter()
        .map(|text| text.replace("\n\n", " ¶ "))
        .collect();
    for name in columns {
        let column = table
            .columns
            .iter()
            .find(|column| column.name == *name)
            .unwrap();
        for (row, cell) in rows.iter_mut().zip(column.cells.iter()) {
            row.extend(["|", cell]);
        }
    }
    rows
}

fn messages(source: &str) -> Vec<String> {
    assert!(chat::is_chat(source), "{source}");
    rows(&chat::read(source).unwrap(), &["sender", "date"])
}

fn references(table: Table) -> Vec<String> {
    let table = choose_text(table, &TableOptions::default()).unwrap();
    rows(&table, &["year", "author"])
}

fn bibliography(source: &str) -> Table {
    bibtex::parse(Request::of("", source)).unwrap()
}

#[test]
fn each_locale_starts_a_message_in_its_own_way() {
    let cases = [
        ("14/03/2024, 21:15 - ", "14/03/2024 21:15"),
        ("3/14/24, 9:15\u{202f}PM - ", "3/14/24 9:15 pm"),
        ("[14.03.24, 21:15:30] ", "14.03.24 21:15:30"),
        ("14/3/2024, 9:15\u{a0}p.\u{a0}m. - ", "14/3/2024 9:15 pm"),
        ("14-03-2024\u{a0}21:15\u{a0}-\u{a0}", "14-03-2024 21:15"),
        ("14-03-2024 21:15 - ", "14-03-2024 21:15"),
        ("2024-03-14, 9:15 a.m. - ", "2024-03-14 9:15 am"),
        ("2024-03-14 21 h 15 - ", "2024-03-14 21:15"),
        ("[14.3.2024 klo 21.15.30] ", "14.3.2024 21:15:30"),
        ("14/03/2024 à 21:15 - ", "14/03/2024 21:15"),
        ("2024. 3. 14. 오후 9:15 - ", "2024.3.14 9:15 pm"),
        ("[2024/3/14 下午9:15:30] ", "2024/3/14 9:15:30 pm"),
        ("١٤\u{200f}/٣\u{200f}/٢٠٢٤، ٩:١٥ م - ", "14/3/2024 9:15 pm"),
        ("14/03/24 21:15:30: ", "14/03/24 21:15:30"),
        ("21:15, 14/03/2024 - ", "14/03/2024 21:15"),
        ("[9:15 pm, 14/03/2024] ", "14/03/2024 9:15 pm"),
        ("14.03.24, 9:15 nachts - ", "14.03.24"),
    ];
    for (start, date) in cases {
        assert_eq!(
            messages(&format!("{start}Ann: see: 1")),
            [format!("see: 1|Ann|{date}")]
        );
    }
}

#[test]
fn the_words_of_the_app_are_no_text() {
    let android = "1/2/24, 9:00 - Ann changed the subject to \"a: b\"\r\n1/2/24, 9:01 - Ann: <Medien ausgeschlossen>\r\n\
        1/2/24, 9:02 - Bo: IMG-20240201-WA0001.jpg (file attached)\r\nred\r\n\r\nfox <This message was edited>\r\n\
        1/2/24, 9:03 - Bo: <3 <sigh>";
    assert_eq!(
        messages(android),
        [
            "|Ann|1/2/24 9:01",
            "red ¶ fox|Bo|1/2/24 9:02",
            "<3 <sigh>|Bo|1/2/24 9:03"
        ]
    );
    let iphone = "[1/2/24, 9:00:00] Hive: \u{200e}Messages are encrypted.\n\
        \u{200e}[1/2/24, 9:01:00] ~\u{202f}Ann: owl \u{200e}<attached: 1.jpg>\n\
        [1/2/24, 9:02:00] \u{202a}+1 555\u{202c}: hen";
    assert_eq!(
        messages(iphone),
        ["owl|Ann|1/2/24 9:01:00", "hen|+1 555|1/2/24 9:02:00"]
    );
}

#[test]
fn a_poll_keeps_its_choices_and_a_pasted_line_its_message() {
    for (said, text) in [
        ("POLL:\nlunch\nOPTION: soup (1 vote)", "lunch\nsoup"),
        ("see\n[9:00, 1/2/24] Bo: hen", "see\n[9:00, 1/2/24] Bo: hen"),
        (
            "plan\n5/2/24, 9:00 - vet\nfee",
            "plan\n5/2/24, 9:00 - vet\nfee",
        ),
        ("hi\n1/2/24, 9:00 - Cy left", "hi"),
        ("<warm hug>", "<warm hug>"),
        ("<image omitted>", ""),
        ("<Médias omis>", ""),
        ("null", ""),
        ("Plan 2.pdf (file attached)", ""),
        ("Se eliminó este mensaje.", ""),
    ] {
        let chat = format!("1/2/24, 9:00 - Ann: {said}\n1/2/24, 9:01 - Bo: owl");
        assert_eq!(messages(&chat)[0], format!("{text}|Ann|1/2/24 9:00"));
    }
}

#[test]
fn a_group_may_have_more_notices_than_messages() {
    let joined = "1/2/24, 9:00 - Cy joined\n".repeat(5);
    let said = "1/2/24, 9:00 - Ann: hen\n";
    let encrypted = "1/2/24, 9:00 - Messages and calls are end-to-end encrypted.\n";
    assert_eq!(messages(&[&joined, said, said].concat()).len(), 2);
    assert_eq!(messages(&[encrypted, said, &joined].concat()).len(), 1);
}

#[test]
fn a_name_may_hold_a_nickname() {
    assert_eq!(
        messages("1/2/24, 9:00 - Al \"Red\" Fox: hen\n1/2/24, 9:01 - „Bo“: owl"),
        ["hen|Al \"Red\" Fox|1/2/24 9:00", "owl|„Bo“|1/2/24 9:01"]
    );
}

#[test]
fn diaries_logs_and_minutes_are_no_chats() {
    for text in [
        "1/2/24, 9:00 - woke\n1/2/24, 9:30 - ate: eggs\n1/2/24, 9:45 - left",
        "2024-03-12 09:00:01 - INFO: started\n2024-03-12 09:00:02 - app.ERROR: failed",
        "12/03/2024 10:00 - Meeting: budget\nAll were present.",
    ] {
        assert!(!chat::is_chat(text), "{text}");
    }
}

#[test]
fn ris_is_read_without_what_exporters_put_between_records() {
    let source = "Record #1 of 2\nProvider: Hive\n\nTY  -  JOUR\nAU  - Vale, A\nAU  - Reed, B\nT1  - Bees\nN2  - make\n\n\
        DNA - and\nCT-guided honey\nY1  - 2020/03/01/\nER  -\nLink to the text\nC1  - Database: x\n2.\n\
        TY  - BOOK\nTI  - Wasps\nTY  - BOOK\nTI  - Ants\nDA  - c1999";
    assert!(tagged::is_tagged(source) && !tagged::is_tagged(&format!("For example:\n{source}")));
    assert_eq!(
        references(tagged::read(source).unwrap()),
        [
            "Bees ¶ make DNA - and CT-guided honey|2020|Vale, A; Reed, B",
            "Wasps||",
            "Ants|1999|"
        ]
    );
}

#[test]
fn ris_is_known_below_any_short_preamble_and_after_a_word_processor() {
    let record = "TY  - JOUR\nTI\u{a0} - Bees\nAB  – <jats:p>make honey</jats:p>\nPY  - 2020\nAU  - Vale\nER  -";
    for preamble in [
        "47. \n",
        "Provider: a\nDatabase: b\nTagformat: c\nContent: d\n",
    ] {
        let source = format!("{preamble}{record}");
        assert!(tagged::is_tagged(&source));
        let table = tagged::read(&source).unwrap();
        assert_eq!(references(table), ["Bees ¶ make honey|2020|Vale"]);
    }
}

#[test]
fn medline_and_web_of_science_give_the_same() {
    let medline = "\nPMID- 7\nOWN - NLM\nDP  - 2020 Mar\nTI  - Bees\nAB  - make\n      honey\nFAU - Vale, A\nFAU - Reed, B\nPT  - Review\n\n";
    let web = "FN Clarivate\nVR 1.0\nPT J\nAU Vale, A\n   Reed, B\nTI Bees\nID HIVES\nAB make\n   honey\nPY 2020\nDA 2024-01-01\nER\n\nEF\n";
    for source in [medline, web] {
        assert!(tagged::is_tagged(source));
        assert_eq!(
            references(tagged::read(&format!("{source}\u{feff}{source}")).unwrap()),
            ["Bees ¶ make honey|2020|Vale, A; Reed, B"; 2]
        );
    }
}

#[test]
fn a_flaw_in_bibtex_costs_no_entry() {
    let source = r#"Exported by ann@example.org
@String{V = "Vale, A"}
@ARTICLE{De la Vale, A2020,
  Title = {{B}ees \& \emph{M{\"u}ller's} {\it caf\'e}},
  abstract = {Cost $5, or 5% of
     stra{\ss}e \unknown{word}\ldots{} Garc{\'\i}a na\"{\i}ve},
  funding_text 1 = {x},
  Usage-Count-(Last-180-days) = {1},
  author = v # " and Reed", month = sept, year = {{2020}},
}
@article{broken, title = {no end
@book{, title={Wasps}, date={2021-03}} @book(k, title="Ants")
@Comment{jabref-meta: databaseType:bibtex;}"#;
    let table = bibliography(source);
    assert!(format!("{:?}", table.notes).contains("as far as possible: broken;"));
    assert_eq!(
        references(table),
        [
            r"Bees & Müller's café ¶ Cost $5, or 5% of straße word García naïve|2020|Vale, A and Reed",
            "no end||",
            "Wasps|2021|",
            "Ants||"
        ]
    );
}

#[test]
fn bibtex_is_read_as_people_write_it() {
    for (start, title) in [
        ("{k\n, title = {Bees}\n,", "Bees"),
        ("\n{k, title = {Bees}\n", "Bees"),
        ("{k, title = {Bees}", "Bees"),
        ("{k, %title = {no},\n title = {Bees}, % no\n", "Bees"),
        ("{k, pages = 1-9, note = , title = {Bees},,", "Bees"),
        (
            r#"{k, title = "{"}B\"o{"} and "Al" too","#,
            r#""Bö" and "Al" too"#,
        ),
        ("{k, title = {Bees {and},", "Bees and"),
        ("{k, title = {Bees} and},", "Bees and"),
        (r"{k, note = {C:\}, title = {Bees},", "Bees"),
    ] {
        let table = bibliography(&format!(
            "@book{start} year = 2020, author = {{Vale}}\n}}\na = b"
        ));
        assert_eq!(references(table), [format!("{title}|2020|Vale")], "{start}");
    }
}

#[test]
fn biblatex_names_its_journal_too() {
    let table = bibliography("@article{a, title={Bees}, journaltitle={Hive}}");
    let table = choose_text(table, &TableOptions::default()).unwrap();
    assert_eq!(rows(&table, &["journal"]), ["Bees|Hive"]);
}
