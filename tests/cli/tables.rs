//! CSV, TSV and JSON as people save them. A lost or merged row is the worst fault.

use super::{Sandbox, utf16};

fn summary(name: &str, content: impl AsRef<[u8]>, flags: &str) -> String {
    Sandbox::with(&[(name, content)]).pick(&format!("docs {name} {flags}"), "doc group tokens")
}

#[test]
fn one_table_in_many_dialects() {
    for (name, content) in [
        (
            "t.csv",
            "id,text,label\np,\"tea, then\ncake\",x\nq,it's late,y\n",
        ),
        (
            "t.csv",
            "sep=;\r\nId;Body;Class\r\n;;\r\np;tea, then cake;x \r\n\r\nq;it's late; y\r\n",
        ),
        (
            "t.csv",
            "Our notes, second draft,\n\nid,text,label\np,\"tea, then cake\",x\nq,it's late,y",
        ),
        (
            "t.csv",
            "Notes,,\nid,story,label\np,\"tea, then cake\",x\nq,it's late,y",
        ),
        (
            "t.csv",
            "'id','text','label'\n'p','tea, then cake','x'\n'q','it''s late','y'\n",
        ),
        (
            "t.csv",
            "id,text,label\np,'tea, then cake',x\nq,it's late,y\n",
        ),
        (
            "t.csv",
            "id, text, label\np, tea then cake, x\nq, it's late, y\n",
        ),
        (
            "t.csv",
            ",id,label,text,,\n0,p,x,tea,then,cake\n1,q,y,it's late,,\n",
        ),
        (
            "t.csv",
            "id,label,text\rp,x,tea, then cake\rq,y,it's late\r",
        ),
        (
            "t.csv",
            "id\ttext\tlabel\np\ttea, then cake\tx\nq\tit's late\ty\n",
        ),
        (
            "t.tsv",
            "id\ttext\tlabel\np\t\"tea then cake\tx\nq\tit's late\"\ty\n",
        ),
        (
            "t.tsv",
            "id\ttext\tlabel\np\t\"tea then cake\tx\nq\tit's late\ty\n",
        ),
        (
            "t.tsv",
            "id\ttext\tlabel\np\t\"tea then\ncake\"\tx\nq\tit's late\ty\n",
        ),
        (
            "t.json",
            r#"{"id": "p", "text": ["tea", "then cake"], "label": "x"} {"label": "y", "id": "q", "text": "it's late"}"#,
        ),
        (
            "t.jsonl",
            r#"{"rows": [{"id": "p", "text": "tea then cake", "label": "x"}, {"id": "q", "text": "it's late", "label": "y"}]}"#,
        ),
    ] {
        assert_eq!(summary(name, content, ""), "p x 3, q y 2", "{content}");
        assert_eq!(
            summary(name, utf16(content), ""),
            "p x 3, q y 2",
            "{content}"
        );
    }
}

#[test]
fn a_single_column_keeps_its_commas() {
    assert_eq!(
        summary("t.csv", "text\ntea, cake\nlate, so late\n", ""),
        "1 null 2, 2 null 3"
    );
    assert_eq!(
        summary("t.csv", "review\ntea, cake\nlate\nvery late\n", ""),
        "1 null 2, 2 null 1, 3 null 2"
    );
}

#[test]
fn doubt_is_an_error_that_names_the_line_and_the_flag() {
    for (name, content, mentions) in [
        (
            "t.csv",
            "id,text\n1,a\n2,\"open\n3,b\n4,\"c\"\n",
            ["line 3", "--quote none"],
        ),
        (
            "t.csv",
            "id,text\n1,a\n2,\"open\n3,b\n",
            ["line 3", "--quote none"],
        ),
        (
            "t.csv",
            "text,label\na,x\nb,c,y\nd,x\n",
            ["line 3", "--delimiter"],
        ),
        (
            "t.csv",
            "spam,win money\nham,see you\nspam,act now\n",
            ["line 1", "--no-header"],
        ),
        (
            "t.jsonl",
            "{\"text\": \"a\"}\n\n{\"text\": b}\n",
            ["line 3", "not valid JSON"],
        ),
        (
            "t.json",
            &format!("[{}{}]", "[".repeat(500), "]".repeat(500)),
            ["line 1", "nesting"],
        ),
    ] {
        Sandbox::with(&[(name, content)]).refuses(&format!("docs {name}"), 1, &mentions);
    }
    assert_eq!(
        summary(
            "t.csv",
            "spam,win money\nham,see you\n",
            "--no-header --group-column 1"
        ),
        "1 spam 2, 2 ham 2"
    );
    assert_eq!(
        summary("t.csv", "id,text\n1,\"open\n2,b\n", "--quote none"),
        "1 null 1, 2 null 1"
    );
}

#[test]
fn ids_that_repeat_lose_no_row() {
    let table = "id,text\na,x\nb,\na,y z\n";
    assert_eq!(summary("t.csv", table, ""), "1 null 1, 2 null 0, 3 null 2");
    assert_eq!(
        summary("t.csv", table, "--id-column ID"),
        "a#1 null 1, b null 0, a#3 null 2"
    );
    let sandbox = Sandbox::with(&[
        ("a.csv", "id,text\n7,x\n"),
        ("b.csv", "id,text\n7,y\n"),
        ("c.csv", "text\nz\n"),
    ]);
    assert_eq!(
        sandbox.pick("docs a.csv b.csv c.csv", "doc"),
        "a.csv:7, b.csv:7, c.csv:1"
    );
}

#[test]
fn groups_that_differ_only_in_space_or_unicode_form_are_one() {
    let sandbox = Sandbox::with(&[("t.csv", "text,label\na,café\nb, cafe\u{301}\u{a0}\nc,\n")]);
    assert_eq!(sandbox.pick("groups t.csv", "group documents"), "café 2");
}

#[test]
fn the_choice_of_columns_is_shown_and_can_be_changed() {
    let sandbox = Sandbox::with(&[(
        "t.jsonl",
        r#"{"who": {"name": "ann"}, "title": "tea", "story": "tea and cake"}"#,
    )]);
    assert_eq!(
        sandbox.run("docs t.jsonl").err,
        "text column: story; id column: none (row numbers); group column: none\n"
    );
    assert_eq!(
        sandbox.pick(
            "docs t.jsonl --text-column 2 --text-column STORY --id-column who.name",
            "doc tokens"
        ),
        "ann 4"
    );
    sandbox.refuses("docs t.jsonl --group-column kind", 1, &["who.name, title"]);
}

#[test]
fn an_error_lists_a_handful_of_choices() {
    let headings: Vec<String> = (0..3000).map(|n| format!("c{n}")).collect();
    let rows: String = (0..50)
        .map(|n| format!("red fox,{}g{n}\n", "x,".repeat(2999)))
        .collect();
    let sandbox = Sandbox::with(&[("t.csv", format!("text,{}\n{rows}", headings.join(",")))]);
    for command in [
        "docs t.csv --text-column none",
        "docs t.csv --show none",
        "docs t.csv --where none=1",
        "keyness t.csv --group-column c2999 --group none",
    ] {
        let said = sandbox.run(command).err;
        assert!(said.contains("none") && said.len() < 400, "{said}");
    }
}
