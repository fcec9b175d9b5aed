//! Count tables as teachers and programs write them.

use super::Sandbox;

#[test]
fn one_count_table_in_many_layouts() {
    for (name, content) in [
        ("t.csv", "term,a,b\ncar,2,0\nbus,1,3\n"),
        ("t.csv", "Exercise 1\nword,a,b\ncar,2,\nbus,1,3\n"),
        ("t.csv", "b;a;Term\n0;2,0;car\n3;1,0;bus\n"),
        ("t.csv", ",term,a,b,Notes\n0,car,2,0,rare\n1,bus,1,3,\n"),
        ("t.csv", "term,2023,2024\ncar\0,2,0\nbus,1,3\n"),
        ("t.txt", "\"a\"\t\"b\"\n\"car\"\t2\t0\n\"bus\"\t1\t3\n"),
        (
            "t.jsonl",
            r#"{"term": "car", "a": 2} {"term": "bus", "a": 1, "b": 3}"#,
        ),
    ] {
        let sandbox = Sandbox::with(&[(name, content)]);
        let found = sandbox.pick(&format!("vocab --counts {name}"), "term count df");
        assert_eq!(found, "bus 4 2, car 2 1", "{content}");
    }
}

#[test]
fn a_count_table_without_its_header_or_its_terms_is_refused() {
    for (content, mention) in [
        ("car,2,0\nbus,1,3\n", "no header"),
        ("a,b\n2,0\n1,3\n", "only numbers"),
        ("term,a,b\ncar,2\nbus,1,3\n", "line 2 has 2 cells"),
        ("term,a,a\ncar,2,0\n", "two columns"),
        ("term,a,b,Total\ncar,2,0,2\nbus,1,3,4\n", "last column"),
        ("term,a\n\ncar,2\n\nbus,x\n", "\"x\" for bus in column a"),
    ] {
        Sandbox::with(&[("t.csv", content)]).refuses("vocab --counts t.csv", 1, &[mention]);
    }
}
