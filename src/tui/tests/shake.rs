//! Random keys, clicks and resizes on awkward corpora, with jobs that finish late and out of order.

use crossterm::event::{Event, MouseButton, MouseEventKind};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Explorer, Size, WIDE, key, mouse};
use crate::base::Choice;
use crate::output::is_unsafe;
use crate::tui::state::Job;
use crate::weighting::Tf;

/// Every key but those that leave, reload or write a file.
const KEYS: &str = "1234567⇥⇥⇥⏎⏎⏎⌫⎋⎋←→→→↑↓↓↓⇟⇞gG[]nNpPtTiIbow u/sSfe=vvm+-y!?a0.:";

const CORPORA: [&[&str]; 7] = [
    &[""],
    &["alone"],
    &["", "", "same", "same"],
    &["a/all rare", "a/all", "b/all", "b/all all", "all"],
    &[
        "甲/猫が魚を食べる 🐈‍⬛ ｆｕｌｌ",
        "乙/שלום עולם \u{202e}reversed",
        "乙/مرحبا 猫 e\u{301}\u{301}\u{301}",
    ],
    &[
        "\x1b[2J\x07bell\ttab\r\nline \x1b[31mred\x1b[",
        "x\x1b\u{9b}/\0nul \u{200b}\u{200d} red",
        "\n\n\n",
    ],
    &[
        "g/looooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooong a b",
        "h/a",
        "g/b a",
    ],
];

#[derive(Clone, Debug)]
enum Move {
    Input(Event),
    Resize(u16, u16),
    FinishNewestJob,
    FinishAllJobs,
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let kinds = vec![
        MouseEventKind::Down(MouseButton::Left),
        MouseEventKind::ScrollDown,
        MouseEventKind::ScrollUp,
    ];
    let one = prop_oneof![
        14 => prop::sample::select(KEYS.chars().collect::<Vec<char>>()).prop_map(|pressed| Move::Input(key(pressed))),
        2 => (prop::sample::select(kinds), 0_u16..130, 0_u16..40).prop_map(|(kind, x, y)| Move::Input(mouse(kind, x, y))),
        1 => prop_oneof![(0_u16..12, 0_u16..8), (0_u16..170, 0_u16..50)].prop_map(|(x, y)| Move::Resize(x, y)),
        3 => Just(Move::FinishNewestJob),
        7 => Just(Move::FinishAllJobs),
    ];
    prop::collection::vec(one, 80)
}

/// No number is infinite or undefined, and no character could act on the terminal.
fn is_sound(screen: &str) -> bool {
    let mut words = screen.split(|character: char| !character.is_ascii_alphabetic());
    !words.any(|word| word == "inf" || word == "NaN")
        && !screen.contains(|character| character != '\n' && is_unsafe(character))
}

#[test]
fn an_infinite_axis_is_not_sound() {
    assert!(!is_sound("│inf┤") && !is_sound("-inf ") && is_sound("tfidf info"));
}

#[test]
fn the_curves_of_an_empty_document_are_sound() {
    let mut explorer = Explorer::on(&["owl owl", ""]);
    explorer.size = WIDE;
    explorer.press("e]");
    for _ in Tf::all() {
        let screen = explorer.press("t").screen();
        assert!(is_sound(&screen), "{screen}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, cases: 60, ..Default::default() })]

    #[test]
    fn nothing_panics_and_nothing_is_nan(corpus in prop::sample::select(&CORPORA[..]), moves in moves()) {
        let mut explorer = Explorer::on(corpus);
        let mut unfinished: Vec<Job> = Vec::new();
        explorer.arrange();
        for next in moves {
            match next {
                Move::Input(event) => drop(explorer.app.handle(&event)),
                Move::Resize(width, height) => explorer.size = Size::new(width, height),
                Move::FinishNewestJob => {
                    if let Some(job) = unfinished.pop() {
                        job();
                    }
                }
                Move::FinishAllJobs => {
                    for job in unfinished.drain(..) {
                        job();
                    }
                    explorer.settle();
                }
            }
            explorer.arrange();
            unfinished.extend(explorer.app.take_jobs());
            let screen = explorer.draw();
            prop_assert!(is_sound(&screen), "{screen}");
        }
    }

    /// Keys that choose inputs, and not rows of a result, must end on the same screen however slow the jobs are.
    #[test]
    fn no_result_is_stale(corpus in prop::sample::select(&CORPORA[..]), script in "[1-7nNtiIbvm\\[\\]]{1,12}") {
        let mut patient = Explorer::on(corpus);
        let mut hasty = Explorer::on(corpus);
        let mut unfinished = Vec::new();
        hasty.settle();
        for pressed in script.chars() {
            hasty.app.handle(&key(pressed));
            hasty.arrange();
            unfinished.extend(hasty.app.take_jobs());
        }
        for job in unfinished.into_iter().rev() {
            job();
        }
        prop_assert_eq!(hasty.screen(), patient.press(&script).screen());
    }
}
