//! What each screen looks like.

use insta::assert_snapshot;

use super::{Explorer, SMALL, WIDE};

#[test]
fn every_screen_at_both_sizes() {
    let scripts = [
        ("browse", ""),
        ("norms", "2"),
        ("pair", "3"),
        ("vocabulary", "⇥⏎"),
        ("matrix", "5"),
        ("heat_map", "5v"),
        ("contexts", "4f\"the moon\"⏎⇥ss"),
        ("trend", "4vvfsail*⏎ fmoon⏎"),
        ("groups", "6"),
        ("keyness", "6v"),
        ("predictions", "6vv"),
        ("topics", "6vvv"),
        ("find", "fcomet tail zebra"),
        ("explain", "e"),
        ("what_if", "tTw⏎"),
        ("options", "o↓↓↓↓↓↓↓↓↓↓ "),
        ("help", "?"),
    ];
    for (name, script) in scripts {
        for size in [SMALL, WIDE] {
            assert_snapshot!(
                format!("{name}_{}", size.width),
                Explorer::sample(size).press(script).screen()
            );
        }
    }
}

#[test]
fn every_lesson_step_fits_a_projector() {
    let mut lesson = Explorer::lesson(SMALL);
    for step in 1..=11 {
        let screen = lesson.screen();
        assert!(
            screen.contains(&format!(" {step}/11 ")) && !screen.contains("more ↓"),
            "{screen}"
        );
        assert_snapshot!(format!("lesson_{step:02}"), screen);
        lesson.press("→");
    }
}

#[test]
fn the_lesson_fits_under_every_preset_and_on_another_corpus() {
    for mut lesson in [Explorer::lesson(SMALL), Explorer::sample(SMALL)] {
        for script in ["7", "→"].into_iter().chain(["→"; 9]) {
            lesson.press(script);
            for _ in 0..8 {
                let screen = lesson.press("p").screen();
                assert!(
                    screen.lines().all(|line| !line
                        .chars()
                        .take(38)
                        .collect::<String>()
                        .contains("more ↓")),
                    "{screen}"
                );
            }
        }
    }
}
