//! Both files in the forms that people have them.

use super::JudgedFiles;

const QUERIES: &str = "q1\tcomet tail\nq2\tbread\n";
const QRELS: &str = "q1 0 my comet.txt 2\nq2 0 7 -1\n";

fn error(queries: &str, qrels: &str) -> String {
    JudgedFiles::parse(queries, qrels).unwrap_err().to_string()
}

#[test]
fn queries_are_read_with_or_without_a_header() {
    for queries in [
        QUERIES,
        "q1\tcomet\ttail\r\n\r\nq2\tbread\r\nq2\tbread",
        "My queries\nqid\tquery\nq1\tcomet tail\nq2\tbread\n",
        "\"text\"\t\"lang\"\t\"id\"\n\"comet tail\"\t\"en\"\t\"q1\"\n\"bread\"\t\"en\"\t\"q2\"\n",
        "query_id,text\nq1,comet tail\nq2,bread\n",
        "{\"_id\": \"q1\", \"text\": \"comet tail\", \"metadata\": {}}\n{\"_id\": \"q2\", \"text\": \"bread\"}\n",
    ] {
        let files = JudgedFiles::parse(queries, QRELS).unwrap();
        let read: Vec<[&str; 2]> = (files.queries.iter())
            .map(|query| [&*query.id, &*query.text])
            .collect();
        assert_eq!(read, [["q1", "comet tail"], ["q2", "bread"]], "{queries}");
    }
}

#[test]
fn a_quote_in_one_query_does_not_swallow_the_next() {
    let files = JudgedFiles::parse("1\t\"comet\n2\ttitle\n3\ta 12\"\n", QRELS).unwrap();
    let texts: Vec<&str> = files.queries.iter().map(|query| &*query.text).collect();
    assert_eq!(texts, ["\"comet", "title", "a 12\""]);
}

#[test]
fn judgements_are_read_in_three_columns_or_four() {
    for qrels in [
        QRELS,
        "# graded\nq1  Q0  my comet.txt  2\r\nq2  Q0  7  -1",
        "q1\t0\tmy comet.txt\t2\nq2\t0\t7\t-1\n",
        "q1 0\tmy comet.txt\t2\nq2 0\t7\t-1\n",
        "q1 my comet.txt 2\nq2 7 -1\n",
        "query-id\tcorpus-id\tscore\nq1\tmy comet.txt\t2\nq2\t7\t-1\n",
        "Frage\tText\tNote\nq1\tmy comet.txt\t2.0\nq2\t7\t-1e+00\n",
        "relevance,doc_id,query_id\n2,my comet.txt,q1\n-1,7,q2\n",
    ] {
        let files = JudgedFiles::parse(QUERIES, qrels).unwrap();
        let read: Vec<String> = (files.judgements.iter())
            .map(|row| format!("{}|{}|{}", row.query, row.doc, row.grade))
            .collect();
        assert_eq!(read, ["q1|my comet.txt|2", "q2|7|-1"], "{qrels}");
    }
}

#[test]
fn a_doubtful_row_is_refused_by_its_line() {
    assert!(error("1\ta\n2 comet tail\n3\tb", QRELS).starts_with("line 2 has no id"));
    assert!(error("1\ta\n1\tb", QRELS).starts_with("line 1 and line 2 both have the id 1"));
    assert!(error(QUERIES, "1 0 a 1\n1 0 5\n1 0 b 1").starts_with("line 2 does not have the 4"));
    assert!(error(QUERIES, "1 0 a 1\n1 0 b 0.5").starts_with("line 2 has the grade \"0.5\""));
    assert!(error(QUERIES, "").starts_with("it holds no judgement"));
}
