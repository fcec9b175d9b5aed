//! Headers, titles and dialects of delimited text.

use super::{TableFormat, TableOptions, notes, outcome, parse_text};
use crate::input::tables::is_tab_table;

fn csv(text: &str) -> String {
    outcome(text, TableFormat::Csv, &TableOptions::default())
}

fn with_header(text: &str) -> String {
    let options = TableOptions {
        header: true,
        ..TableOptions::default()
    };
    outcome(text, TableFormat::Csv, &options)
}

#[test]
fn a_row_as_wide_as_the_table_is_never_a_title() {
    let text = "subject,remark\nmaths,good teacher\n\nclass,too large\nart,text\n";
    let expected = "subject=maths|class|art remark=good teacher|too large|text";
    assert_eq!(csv(text), expected);
    assert_eq!(with_header(text), expected);
    assert_eq!(
        csv("who,,what\nclass,x,text\n"),
        "who=class column 2=x what=text"
    );
    assert_eq!(
        csv(",message,type\n0,hello,text\n"),
        "column 1=0 message=hello type=text"
    );
}

#[test]
fn titles_and_notes_above_a_header_are_passed_over() {
    for title in [
        "Reviews\n",
        "Reviews for March,,\n",
        ",Reviews for March,\n,,\n",
        "# made by a script, version 2\n",
        "Survey\nAuthor,Ann\nDate,2024-03-01\n\n",
    ] {
        let text = format!("{title}id,mood,text\n1,glad,tea\n2,sad,cake\n");
        assert_eq!(csv(&text), "id=1|2 mood=glad|sad text=tea|cake", "{title}");
    }
    assert_eq!(
        csv("Notes from March\n\nwho,what\nann,tea\nbo,cake\n"),
        "who=ann|bo what=tea|cake"
    );
}

#[test]
fn a_single_column_keeps_its_delimiters() {
    assert_eq!(
        csv("review\nwarm; kind\ncold; late\n"),
        "review=warm; kind|cold; late"
    );
    assert_eq!(
        csv("review\nclass, too large\nart,fun\n").get(..6),
        Some("error:")
    );
    assert_eq!(
        csv("text\n1,000 thanks\n\"No\", she said\n"),
        "text=1,000 thanks|\"No\", she said"
    );
    let unknown = "remarks\nwarm; kind\ncold; late\n";
    assert!(csv(unknown).contains("--delimiter"));
    assert_eq!(with_header(unknown), "remarks=warm; kind|cold; late");
}

#[test]
fn words_above_numbers_or_dates_are_a_header() {
    for value in [
        "7",
        "3,5",
        "2024/03/01 10:00:00 AM GMT+1",
        "1 March 2024",
        "Mar 1, 2024",
        "TRUE",
    ] {
        let text = format!("When or how much;Tell us what you would change\n{value};more desks\n");
        assert_eq!(
            csv(&text),
            format!("When or how much={value} Tell us what you would change=more desks")
        );
    }
    assert_eq!(csv("id,text,2023\n1,tea,5\n"), "id=1 text=tea 2023=5");
}

#[test]
fn a_first_row_like_the_others_is_refused() {
    for text in [
        "1,text\n2,tea\n",
        "r1,tea\nr2,cake\n",
        "class,the room is far too large\nart,fun\n",
        "spam,win\nham,hello\nspam,now\n",
        "Who wants to know this?\nWhat do you want here?\n",
    ] {
        assert!(csv(text).contains("line 1 looks like data"), "{text}");
    }
}

#[test]
fn the_extra_header_rows_of_survey_tools_are_not_data() {
    let ids = r#""{""ImportId"":""startDate""}","{""ImportId"":""QID1""}""#;
    for extra in [
        format!("Start Date,Why?\n{ids}\n"),
        "Start Date,Why?\n".into(),
    ] {
        assert_eq!(
            csv(&format!("StartDate,Q1\n{extra}2024-03-01,tea\n")),
            "StartDate=2024-03-01 Q1=tea"
        );
    }
    assert_eq!(
        csv("Respondent ID,Drinks,,Why?\n,Tea,Milk,Open-Ended Response\n11,Tea,,warm\n"),
        "Respondent ID=11 Drinks: Tea=Tea Drinks: Milk= Why?=warm"
    );
    for roles in ["class\tinclude=True", "\t"] {
        assert_eq!(
            csv(&format!("Kind\tText\ndiscrete\tstring\n{roles}\na\ttea\n")),
            "Kind=a Text=tea"
        );
    }
    // These rows only resemble them.
    assert_eq!(
        csv("type,text\nOpen-Ended Response,why\nChoice,which\n"),
        "type=Open-Ended Response|Choice text=why|which"
    );
    assert_eq!(
        csv("V1,text\nStart Date,when\nName,who\n"),
        "V1=Start Date|Name text=when|who"
    );
    assert_eq!(
        csv("age,text\nunknown,tea\n31,cake\n"),
        "age=unknown|31 text=tea|cake"
    );
    assert_eq!(
        csv("kind,text\nstring,of pearls\ntime,for tea\n"),
        "kind=string|time text=of pearls|for tea"
    );
}

#[test]
fn apostrophes_merge_no_rows() {
    assert_eq!(
        csv("id,text\n1,'tis late\n2,tea\n3,truckin'\n"),
        "id=1|2|3 text='tis late|tea|truckin'"
    );
    assert_eq!(
        csv("review\n'tis late\ntruckin'\n"),
        "review='tis late|truckin'"
    );
    assert_eq!(
        csv("id,text\n1,'tis late, so\n2,truckin'\n"),
        "id=1|2 text='tis late|truckin' column 3=so|"
    );
}

#[test]
fn other_ways_of_quoting_are_recognised_and_shown() {
    let text = "id,text,label\n1,\"a \\\"b\\\", c\",x\n";
    assert_eq!(csv(text), "id=1 text=a \"b\", c label=x");
    let table = parse_text(text, TableFormat::Csv, &TableOptions::default()).unwrap();
    assert_eq!(notes(&table), "quotes: escaped with a backslash");
    assert_eq!(csv("id,text\n1,\"C:\\\"\n"), "id=1 text=C:\\");
    assert_eq!(
        csv("id, text, label\n1, \"a, b\", x\n"),
        "id=1 text=a, b label=x"
    );
    assert_eq!(
        csv("\"text\"\t\"n\"\n\"1\"\t\"tea\"\t5\n"),
        "column 1=1 text=tea n=5"
    );
}

#[test]
fn no_other_dialect_gets_round_the_header() {
    assert!(csv("'text','who'\n'text','ann'\n").contains("looks like data"));
    assert_eq!(
        csv("\"id\"\t\"text\"\n\"1\"\t\"a\nb\tc\"\n"),
        "id=1 text=a\nb\tc"
    );
    assert_eq!(
        csv("text|who\nclass|a, id\nid, b|c\n"),
        "text=class|id, b who=a, id|c"
    );
}

#[test]
fn a_repeated_header_is_not_a_row() {
    assert_eq!(
        csv("id,text\n1,tea\n\u{feff}id,text\n2,cake\n"),
        "id=1|2 text=tea|cake"
    );
}

#[test]
fn a_code_fence_and_comments_are_not_part_of_the_table() {
    let table = "who,what\nann,tea\nbo,cake\n";
    for text in [
        format!("```csv\n{table}```\n"),
        format!("# Exported today\n# by Ann\n{table}"),
    ] {
        assert_eq!(csv(&text), "who=ann|bo what=tea|cake");
    }
}

#[test]
fn names_are_distinct_and_never_blank() {
    assert_eq!(
        csv("text,a,a,,a (3)\nv,w,x,y,z\n"),
        "text=v a=w a (3)=x column 4=y a (3) (5)=z"
    );
}

#[test]
fn only_a_regular_table_under_a_header_is_a_tab_table() {
    let is_table = |text| is_tab_table(text, &TableOptions::default());
    assert!(is_table(
        "Id\tComment\r\n1\ttea\r\n2\t\"cake\r\nand jam\"\r\n"
    ));
    assert!(is_table(
        "PT\tAU\tAB\nJ\tElm, A\tOn tea\t\nJ\tOak, B\tOn cake\t\n"
    ));
    assert!(!is_table("\tIt was late.\n\tWe had tea.\n"));
    assert!(!is_table("ham\tsee you\nspam\twin now\nham\tlater\n"));
    assert!(!is_table("id\ttext\n1\ttea\nand then some prose\n"));
}

#[test]
fn a_table_of_many_pieces_is_read_as_one() {
    // The quoted lines look like rows, so a thread's guess at a start is often wrong.
    let cell = format!("{}end", format!("7,{}\n", "decoy ".repeat(30)).repeat(40));
    let mut text = String::from("id,text\n");
    for row in 0..300 {
        text.push_str(&format!("{row},\"{cell}\"\n"));
    }
    let table = parse_text(&text, TableFormat::Csv, &TableOptions::default()).unwrap();
    assert!(
        table.columns[0]
            .cells
            .iter()
            .eq((0..300).map(|row| row.to_string()))
    );
    assert!(table.columns[1].cells.iter().all(|text| text == cell));
    text.push_str("300,\"open\n301,tea\n");
    assert!(csv(&text).starts_with(&format!("error: line {}: a quote opens", 2 + 300 * 41)));
}
