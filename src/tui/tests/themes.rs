//! The views of key phrases and of topics.

use super::*;

#[test]
fn browse_lists_a_documents_phrases_and_its_topics_in_place_of_its_terms() {
    Explorer::on(&["It is the Bill of Rights.", "It is the soup."])
        .press("v")
        .shows("Bill of Rights 1")
        .press("v")
        .shows("100% 1 Bill")
        .press("v")
        .shows("TF-IDF");
}

#[test]
fn a_passage_opens_in_its_text_and_a_topic_becomes_a_group() {
    Explorer::on(&[
        "the whale and the squid",
        "the squid and the whale",
        "a comet",
        "a bright comet",
    ])
    .press("6--")
    .shows("2 topics")
    .shows("squid, whale")
    .press("⏎⏎")
    .shows("Topics of")
    .press("⌫")
    .shows("Most typical passages of topic 1")
    .press(" ")
    .shows("a group of 2 documents");
}

#[test]
fn a_groups_phrase_opens_in_context() {
    let mut explorer = Explorer::sample(WIDE);
    explorer
        .press("6V")
        .shows("Key phrases of food")
        .press("⇥⇥⏎")
        .shows("of food");
    assert!(explorer.screen().contains(" hit"));
}
