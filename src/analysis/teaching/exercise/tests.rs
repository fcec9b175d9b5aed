//! Every exercise is true and worth setting, whatever the formula.

use super::Exercise;
use crate::analysis::teaching::arithmetic_check::{check_equations, evaluate};
use crate::base::Choice;
use crate::weighting::{Bm25, Formula, Idf, LogBase, Norm, Preset, Tf};

#[track_caller]
fn check(seed: u64, formula: Formula) {
    let exercise = Exercise::new(seed, formula).unwrap();
    assert!(exercise.questions.len() >= 4);
    let working = exercise
        .questions
        .iter()
        .flat_map(|question| &question.working);
    let checked: usize = working.map(|line| check_equations(line)).sum();
    assert!(checked >= 14, "{formula:?}");
    for question in &exercise.questions {
        let last_word = question
            .answer
            .trim_end_matches('.')
            .rsplit(' ')
            .next()
            .unwrap();
        let is_list = question.answer.starts_with('“');
        assert!(
            is_list || !["0", "1", "1.000"].contains(&last_word),
            "{}",
            question.answer
        );
    }

    // The winners that the key names must be those of the scores that it prints.
    let last = exercise.questions.last().unwrap();
    let mut winners = Vec::new();
    for norm in ["raw", "L1", "L2"] {
        let lead = format!("{norm} score of ");
        let lines: Vec<&str> = last
            .working
            .iter()
            .filter_map(|line| line.strip_prefix(&lead))
            .collect();
        let score = |line: &str| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap();
        assert!(score(lines[0]) != score(lines[1]));
        let winner = &lines[usize::from(score(lines[1]) > score(lines[0]))][..2];
        assert!(last.answer.contains(&format!("{winner} under {norm}")));
        winners.push(winner);
    }
    winners.dedup();
    assert!(winners.len() > 1);
}

#[test]
fn every_preset_gives_a_true_key() {
    for preset in Preset::all() {
        for seed in 1..=3 {
            check(seed, preset.formula());
        }
    }
}

#[test]
fn every_tf_with_every_idf_gives_a_true_key() {
    let mut seed = 0;
    for tf in Tf::all() {
        for idf in Idf::all() {
            seed += 1;
            let formula = Formula {
                tf,
                idf,
                norm: Norm::Raw.cycled(seed),
                base: LogBase::E.cycled(seed / 3),
                ..Preset::Default.formula()
            };
            check(seed as u64, formula);
        }
    }
}

#[test]
fn the_ends_of_bm25_give_a_true_key() {
    for (k1, b) in [(0.0, 0.0), (0.05, 1.0), (1000.0, 0.0), (1000.0, 1.0)] {
        let mut formula = Preset::Bm25.formula();
        formula.bm25 = Bm25 { k1, b };
        check(1, formula);
    }
}

/// Works from nothing but the page's texts and the question's words.
#[test]
fn the_cosine_follows_from_the_printed_texts_and_needs_the_idf() {
    for seed in 1..=15 {
        let exercise = Exercise::new(seed, Preset::Textbook.formula()).unwrap();
        let corpus = &exercise.model.corpus;
        let texts: Vec<Vec<&str>> = corpus
            .docs()
            .map(|doc| corpus.text(doc).split(' ').collect())
            .collect();
        let weight = |doc: usize, word: &str, has_idf: bool| {
            let count = texts[doc].iter().filter(|&&other| other == word).count();
            let df = texts.iter().filter(|text| text.contains(&word)).count();
            let idf = if has_idf {
                (5.0 / df as f64).log10()
            } else {
                1.0
            };
            count as f64 / texts[doc].len() as f64 * idf
        };
        let mut words = texts.concat();
        words.sort_unstable();
        words.dedup();
        let dot = |a, b, has_idf| {
            words
                .iter()
                .map(|word| weight(a, word, has_idf) * weight(b, word, has_idf))
                .sum::<f64>()
        };
        let question = &exercise.questions[5];
        let digits = question
            .text
            .chars()
            .filter_map(|character| character.to_digit(10));
        let docs: Vec<usize> = digits.map(|digit| digit as usize - 1).collect();
        let (a, b) = (docs[0], docs[1]);
        let [cosine, without_idf] = [true, false]
            .map(|has_idf| dot(a, b, has_idf) / (dot(a, a, has_idf) * dot(b, b, has_idf)).sqrt());
        assert!((without_idf / cosine - 1.0).abs() > 0.04, "seed {seed}");
        let printed = question.answer.strip_prefix("The cosine is ").unwrap();
        assert!(
            evaluate(printed.trim_end_matches('.'))
                .unwrap()
                .holds(cosine)
        );
    }
}
