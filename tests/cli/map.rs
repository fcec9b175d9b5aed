use super::Sandbox;

const TEXTS: [&str; 9] = [
    "tea milk cup",
    "sun rain wind",
    "tea milk jam",
    "sun rain hail",
    "",
    "tea jam cup",
    "sun wind hail",
    "tea milk jam cup",
    "sun rain wind hail",
];

#[test]
fn a_document_without_weights_has_no_place() {
    let rows = Sandbox::texts(&TEXTS).rows("map . --show text");
    assert_eq!(rows.len(), TEXTS.len());
    for (row, text) in rows.iter().zip(TEXTS) {
        assert_eq!(row["x"].is_null(), text.is_empty());
        assert_eq!(row["y"].is_null(), text.is_empty());
        assert_eq!(row["text"].as_str().unwrap_or(""), text);
    }
}

#[test]
fn regions_are_named_for_their_terms() {
    let rows = Sandbox::texts(&TEXTS).rows("map . --regions 2");
    for (row, text) in rows.iter().zip(TEXTS) {
        let region = row["region"].as_str().unwrap_or("");
        assert_eq!(region.split([' ', ',']).next(), text.split(' ').next());
    }
}

#[test]
fn the_seed_picks_the_map() {
    let sandbox = Sandbox::texts(&TEXTS);
    assert_eq!(sandbox.rows("map ."), sandbox.rows("map . --seed 0"));
    assert_ne!(sandbox.rows("map ."), sandbox.rows("map . --seed 1"));
}

#[test]
fn a_document_that_shares_nothing_is_the_first_outlier() {
    let sandbox = Sandbox::texts(&[&TEXTS[..], &["quark gluon boson"]].concat());
    let rows = sandbox.rows("map . --outliers --show text");
    assert_eq!(rows[0]["text"], "quark gluon boson");
    assert_eq!(rows[0]["closeness"], 0.0);
}

#[test]
fn the_figure_names_every_point_and_labels_the_regions() {
    let figure = Sandbox::texts(&TEXTS).run("map . --format svg").out;
    assert_eq!(figure.matches("<title>c/").count(), 8);
    assert!(figure.contains("\ntea") && figure.contains("\nsun"));
}
