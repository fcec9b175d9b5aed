use crate::input::documents::subtitles::{self, Cue};

/// The cues, with `¶` between them and each speaker in brackets.
fn text(file: &str) -> String {
    let shown = |cue: &Cue| format!("[{}] {}", cue.speaker, cue.text).replace("[] ", "");
    let cues: Vec<String> = subtitles::read(file).unwrap().iter().map(shown).collect();
    cues.join(" ¶ ")
}

fn subrip(cues: &[&str]) -> String {
    let timed = |cue: &&str| format!("1\n00:00:01,000 --> 00:00:02,000\n{cue}\n\n");
    text(&cues.iter().map(timed).collect::<String>())
}

#[test]
fn subrip_keeps_what_is_said_even_if_it_is_a_number() {
    let file = "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<i>It was</i>\r\n1984\r\n\r\n\
                2\r\n00:00:02,000 --> 00:00:03,000\r\nNOTE <inaudible> a --> b\r\n3\r\n00:00:03,000 --> 00:00:04,000\r\nend";
    assert_eq!(text(file), "It was\n1984 ¶ NOTE <inaudible> a --> b ¶ end");
}

#[test]
fn webvtt_loses_its_header_and_remarks() {
    let file = "WEBVTT no\nKind: no\n\nSTYLE\nno\n\nno/1\n00:01.000 --> 00:02.000 line:0\n<v\u{a0}Ann No>R&amp;D</v>\n\n\
                NOTE no\nno\n\n00:02.000 --> 00:03.000\nR&amp;D";
    assert_eq!(text(file), "[Ann No] R&D ¶ R&D");
}

#[test]
fn rolling_captions_count_each_line_once() {
    let file = "WEBVTT\n\n00:01.000 --> 00:02.000\n \nred<00:01.500><c> fox</c>\n\n00:02.000 --> 00:02.010\nred fox\n \n\n\
                00:02.010 --> 00:03.000\nred fox\nblue<00:02.500><c> hen</c>\n";
    assert_eq!(text(file), "red fox ¶ blue hen");
}

#[test]
fn subrip_may_roll_too_but_a_song_does_not() {
    assert_eq!(subrip(&["a", "a", "a\nb", "b", "b\nb", "b"]), "a ¶ b ¶ b");
    assert_eq!(
        subrip(&["a", "a\nb", "a\nb\nc", "b\nc\nd"]),
        "a ¶ b ¶ c ¶ d"
    );
    assert_eq!(subrip(&["la", "la", "la"]), "la ¶ la ¶ la");
    assert_eq!(
        subrip(&["no", "no\nwhy", "so", "go"]),
        "no ¶ no\nwhy ¶ so ¶ go"
    );
}

#[test]
fn a_name_before_nearly_every_cue_is_its_speaker() {
    assert_eq!(
        subrip(&[
            "Vale, Ann (she/her): note: red",
            "李：fox",
            "hen",
            "李：owl"
        ]),
        "[Vale, Ann (she/her)] note: red ¶ [李] fox ¶ hen ¶ [李] owl"
    );
    let long_name = "Dr. Ann de la Vale (she/her) | Hive Research Labs";
    assert_eq!(
        subrip(&[&format!("{long_name}: a"), "Bo:\u{a0}b"]),
        format!("[{long_name}] a ¶ [Bo] b")
    );
    assert_eq!(subrip(&["Look: a", "So: b", "c"]), "Look: a ¶ So: b ¶ c");
    assert_eq!(subrip(&["Step 1: a", "Step 2: b"]), "Step 1: a ¶ Step 2: b");
    assert_eq!(
        subrip(&["<v.loud Ann &amp; Al>a\nb</v> <v Bo>c: d"]),
        "[Ann & Al] a\nb ¶ [Bo] c: d"
    );
}

#[test]
fn a_second_speaker_may_say_the_same() {
    let file = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>sure?\nyes\n\n00:02.000 --> 00:03.000\n<v Bo>yes\nI am\n";
    assert_eq!(text(file), "[Ann] sure?\nyes ¶ [Bo] yes\nI am");
}
