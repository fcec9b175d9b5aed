use std::sync::Arc;

use super::*;
use crate::analysis::ALL;
use crate::analysis::groups::distinctive;
use crate::analysis::tests::counts_only;
use crate::base::Id;
use crate::corpus::Corpus;
use crate::text::{Analyzer, TokenOptions};
use crate::weighting::{Norm, Preset};

fn of_first(model: &Model) -> Vec<Phrase> {
    let finder = PhraseFinder::new(model);
    finder
        .of_document(DocId::new(0), ALL, &Progress::default())
        .unwrap()
}

/// All the phrases of a text, in the order of the alphabet.
fn phrases(text: &str) -> Vec<String> {
    sorted_texts(&counts_only(&[text]))
}

fn sorted_texts(model: &Model) -> Vec<String> {
    let mut texts: Vec<String> = of_first(model)
        .into_iter()
        .map(|phrase| phrase.text)
        .collect();
    texts.sort();
    texts
}

fn with_options(text: &str, options: &TokenOptions) -> Model {
    let corpus = Arc::new(Corpus::of(&[text]));
    let analyzer = Analyzer::new(options).unwrap();
    let formula = Preset::Default.formula();
    Model::build(
        corpus,
        analyzer,
        Default::default(),
        formula,
        &Progress::default(),
    )
    .unwrap()
}

#[test]
fn a_score_follows_the_documented_rule() {
    // Ten words. The raw weights are the counts: green 2, tea 3 and toast 1.
    let model =
        counts_only(&["Green tea, then toast, then green tea, and then tea."]).with_norm(Norm::Raw);
    let found = of_first(&model);
    let green_tea = 3.0 * (2.0 + 3.0 * (2.0_f64 / 3.0).sqrt()) / 2.0 * (2.0 / (2.0 + 2.0 / 200.0));
    let toast = 1.0 / (1.0 + (3.0 + 2.0) / 200.0);
    let listed: Vec<_> = found
        .iter()
        .map(|phrase| (phrase.text.as_str(), phrase.count))
        .collect();
    assert_eq!(listed, [("green tea", 2), ("toast", 1)]);
    assert!((found[0].score - green_tea).abs() < 1e-9 && (found[1].score - toast).abs() < 1e-9);
}

#[test]
fn a_phrase_crosses_no_punctuation_or_heading_but_does_cross_a_wrapped_line() {
    assert_eq!(
        phrases("It is red wine, white bread; it is (blue) cheese."),
        ["blue", "cheese", "red wine", "white bread"]
    );
    assert_eq!(
        phrases("Harvest\nFarmers are in the wheat\r\n  field\n\nbarn"),
        ["Farmers", "Harvest", "barn", "wheat field"]
    );
    assert_eq!(
        phrases("@airline luggage is in the #storm cellar"),
        ["airline", "cellar", "luggage", "storm"]
    );
}

#[test]
fn small_words_stay_inside_a_name_or_a_repeated_phrase_even_as_stop_words() {
    let text = "It is the Bill of Rights. A war on terror is a war on terror. It was a cup of tea.";
    let expected = ["Bill of Rights", "cup", "tea", "war on terror"];
    assert_eq!(phrases(text), expected);
    let options = TokenOptions {
        stop_words: vec!["english".into()],
        stem: Some("english".into()),
        ..TokenOptions::default()
    };
    assert_eq!(sorted_texts(&with_options(text, &options)), expected);
}

#[test]
fn a_compound_stays_whole_and_verbs_stay_out() {
    let text = "We propose a new state-of-the-art engine. The pumps leaked constantly in New York.";
    assert_eq!(
        phrases(text),
        ["New York", "pumps", "state-of-the-art engine"]
    );
}

#[test]
fn a_word_before_an_object_ends_no_phrase() {
    assert_eq!(
        phrases("The violin bow grips the string."),
        ["grips", "string", "violin bow"]
    );
}

#[test]
fn a_plural_is_not_listed_beside_its_singular() {
    let text = "The banks and the banks, but also a bank. The women, the women or a woman.";
    assert_eq!(phrases(text), ["banks", "women"]);
}

#[test]
fn a_word_that_the_user_drops_is_in_no_phrase() {
    let options = TokenOptions {
        min_length: Some(4),
        ..TokenOptions::default()
    };
    assert_eq!(
        sorted_texts(&with_options(
            "It is the red wine of the sun-king.",
            &options
        )),
        ["wine"]
    );
}

#[test]
fn the_language_is_the_one_whose_list_covers_most() {
    let german = "Der alte Hund sucht frisches Wasser, und die Katze ist nicht in dem Haus.";
    assert_eq!(
        phrases(german),
        ["Haus", "Katze", "alte Hund", "frisches Wasser"]
    );
    let french =
        "Les droits de l'homme sont les droits de l'homme, et ils ne sont pas dans la loi.";
    assert_eq!(phrases(french), ["droits de l'homme", "loi"]);
    let remark = Language::of(&counts_only(&[french])).remark();
    assert!(remark.contains("french"), "{remark}");
}

#[test]
fn without_a_list_the_commonest_words_stand_in() {
    let text = "zq brillig toves, zq borogove, zq jubjub bird, ".repeat(4);
    assert_eq!(phrases(&text), ["borogove", "brillig toves", "jubjub bird"]);
}

#[test]
fn a_label_is_the_phrase_that_has_most_of_its_term() {
    let texts = [
        "The health care of the banks. It is health care for the banks, and for a bank.",
        "It is the rain.",
    ];
    let model = counts_only(&texts);
    let progress = Progress::default();
    let profiles =
        distinctive::profiles(&model, vec![vec![DocId::new(0)]], ALL, &progress).unwrap();
    let found = PhraseFinder::new(&model)
        .label_profiles(&profiles, 5, &progress)
        .unwrap();
    assert_eq!(labels::joined(&found[0], ALL), "banks, health care");
}

#[test]
fn a_sample_comes_from_all_over_the_texts() {
    let texts = ["a ".repeat(50_000), "é".repeat(50_000)];
    let pieces = sample::spread_over(texts.iter().map(String::as_str), 20_000);
    for letter in ['a', 'é'] {
        let bytes: usize = pieces
            .iter()
            .filter(|piece| piece.contains(letter))
            .map(|piece| piece.len())
            .sum();
        assert!(bytes.abs_diff(10_000) <= 2_048, "{letter}: {bytes}");
    }
}

#[test]
fn a_french_phrase_that_repeats_is_kept_beside_its_verbs() {
    let found = phrases(
        "Le pouvoir d'achat inquiète les gens de la ville, et le pouvoir d'achat baisse dans le pays.",
    );
    assert!(found.contains(&"pouvoir d'achat".to_owned()), "{found:?}");
}
