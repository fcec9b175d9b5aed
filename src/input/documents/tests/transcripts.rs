use super::text;

#[test]
fn subrip_keeps_what_is_said_even_if_it_is_a_number() {
    let file = "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<i>It was</i>\r\n1984\r\n\r\n\
                2\r\n00:00:02,000 --> 00:00:03,000\r\nNOTE <inaudible> a --> b\r\n3\r\n00:00:03,000 --> 00:00:04,000\r\nend";
    assert_eq!(
        text("srt", file),
        "It was\n1984 ¶ NOTE <inaudible> a --> b ¶ end"
    );
}

#[test]
fn webvtt_loses_its_header_remarks_and_voices() {
    let file = "WEBVTT no\nKind: no\n\nSTYLE\nno\n\nno/1\n00:01.000 --> 00:02.000 line:0\n<v\u{a0}Ann No>R&amp;D</v>\n\n\
                NOTE no\nno\n\n00:02.000 --> 00:03.000\nR&amp;D";
    assert_eq!(text("vtt", file), "R&D ¶ R&D");
}

#[test]
fn rolling_captions_count_each_line_once() {
    let file = "WEBVTT\n\n00:01.000 --> 00:02.000\n \nred<00:01.500><c> fox</c>\n\n00:02.000 --> 00:02.010\nred fox\n \n\n\
                00:02.010 --> 00:03.000\nred fox\nblue<00:02.500><c> hen</c>\n";
    assert_eq!(text("vtt", file), "red fox ¶ blue hen");
}
