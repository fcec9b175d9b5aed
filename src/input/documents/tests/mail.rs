use super::super::mail::{self, Mail};
use super::Request;

fn mailbox(bytes: impl AsRef<[u8]>) -> Mail {
    mail::parse(Request::of("mbox", bytes)).unwrap()
}

fn texts(mail: &Mail) -> Vec<&str> {
    mail.messages
        .iter()
        .map(|message| message.text.as_str())
        .collect()
}

#[test]
fn a_message_gives_its_subject_and_one_body() {
    let mail = mailbox(
        "From: Ann <Ann@Example.org>\nTo: no@example.org\nDate: Mon, 4 Mar 2024 23:30:00 -0800\n\
         Subject: =?iso-8859-1?q?caf=E9?=\nContent-Type: multipart/mixed; boundary=a\n\n\
         --a\nContent-Type: multipart/alternative; boundary=b\n\n\
         --b\nContent-Type: text/plain\nContent-Transfer-Encoding: base64\n\nb3ds\n\
         --b\nContent-Type: text/html\n\n<p>no\n--b--\n\
         --a\nContent-Type: text/plain\nContent-Disposition: attachment; filename=no.txt\n\nno\n--a--\n",
    );
    assert_eq!(texts(&mail), ["café\n\nowl"]);
    assert_eq!(mail.messages[0].sender, "ann@example.org");
    assert_eq!(mail.messages[0].date, "2024-03-04 23:30:00");
    assert_eq!(mail.warnings.len(), 1);
    assert_eq!(mail.warnings[0].text, mail::UNREAD_ATTACHMENTS);
}

#[test]
fn a_picture_or_a_signature_is_not_worth_a_warning() {
    for kind in ["image/png", "application/pgp-signature"] {
        let mail = mailbox(format!(
            "Content-Type: multipart/mixed; boundary=a\n\n--a\n\nowl\n\
             --a\nContent-Type: {kind}\nContent-Disposition: attachment\n\nno\n--a--\n"
        ));
        assert_eq!(mail.warnings, [], "{kind}");
    }
}

#[test]
fn a_body_in_html_alone_loses_its_markup() {
    assert_eq!(
        texts(&mailbox(
            "Content-Type: text/html\n\n<style>no</style><p>yes"
        )),
        ["yes"]
    );
}

#[test]
fn prose_that_starts_with_from_is_no_new_message() {
    let mail = mailbox(
        "From a Mon Mar  4 10:00:00 2024\nSubject: a\n\nFrom 9:30 on\nwe meet\n\n\
         From b Mon Mar  4 10:00:00 2024\r\nSubject: b\r\n\r\nFrom here\r\nNote: c\r\n",
    );
    assert_eq!(
        texts(&mail),
        ["a\n\nFrom 9:30 on\nwe meet", "b\n\nFrom here\r\nNote: c"]
    );
}

#[test]
fn text_without_headers_is_kept() {
    assert_eq!(
        texts(&mailbox("just a note\n\nand more")),
        ["just a note\n\nand more"]
    );
}

#[test]
fn a_body_that_is_cut_short_is_kept_with_a_warning() {
    let mail = mailbox(
        "Content-Type: multipart/mixed; boundary=a\n\n--a\nContent-Type: text/plain\n\nred fo",
    );
    assert_eq!(texts(&mail), ["red fo"]);
    assert!(mail.warnings[0].text.contains("cut short"));
}

#[test]
fn a_body_without_a_character_set_obeys_the_flag() {
    let mut request = Request::of("", b"Subject: a\n\ncaf\xe9");
    assert!(
        mailbox(&request.bytes).warnings[0]
            .text
            .contains("--encoding")
    );
    request.encoding = Some(encoding_rs::WINDOWS_1252);
    assert_eq!(texts(&mail::parse(request).unwrap()), ["a\n\ncafé"]);
}

#[test]
fn a_forwarded_message_without_headers_costs_no_other_text() {
    let mail = mailbox(
        "From a Mon Mar  4 10:00:00 2024\nContent-Type: multipart/mixed; boundary=b\n\n\
         --b\nContent-Type: text/plain\n\nowl\n\
         --b\nContent-Type: message/rfc822\n\nno\n\
         --b\nContent-Type: message/rfc822\n\nSubject: no\n\nno\n--b--\n\n\
         From - \nTo: e\n\nhen\n",
    );
    assert_eq!(texts(&mail), ["owl", "hen"]);
}

#[test]
fn a_stub_gives_way_to_the_html_body() {
    let body = |plain: &str| {
        let mail = mailbox(format!(
            "Content-Type: multipart/alternative; boundary=b\n\n--b\nContent-Type: text/plain\n\n{plain}\n\
             --b\nContent-Type: text/html\n\n<p>the bees have swarmed today</p>\n--b--\n"
        ));
        mail.messages[0].text.clone()
    };
    for stub in [
        " ",
        "View it at https://example.org/a/long/way/to/the/message",
        "Ihr Programm kann leider keine HTML-Nachrichten anzeigen.",
    ] {
        assert_eq!(body(stub), "the bees have swarmed today");
    }
    assert_eq!(body("the *bees* have swarmed"), "the *bees* have swarmed");
}

#[test]
fn a_short_zone_takes_nothing_from_the_next_line() {
    for zone in [" UT", " Z", " A", " GMT", ""] {
        let mail = mailbox(format!(
            "Date: 4 Mar 2024 10:00:00{zone}\nSubject: a\n\nb\n\nc"
        ));
        assert_eq!(texts(&mail), ["a\n\nb\n\nc"]);
        assert_eq!(mail.messages[0].date, "2024-03-04 10:00:00");
    }
}

#[test]
fn flowed_lines_are_joined() {
    let flowed = |parameter: &str, body: &str| {
        let mail = mailbox(format!(
            "Content-Type: text/plain; format=Flowed{parameter}\n\n{body}"
        ));
        mail.messages[0].text.clone()
    };
    assert_eq!(
        flowed("; DelSp=yes", "図書 \r\n館 red  \r\nfox"),
        "図書館 red fox"
    );
    assert_eq!(
        flowed("", "> a \n> b \n>> c\n From d \n-- \ne"),
        "> a b \n>> c\nFrom d \n-- \ne"
    );
}

#[test]
fn the_flag_holds_for_a_subject_and_under_any_transfer_encoding() {
    for body in ["quoted-printable\n\n=E4=E0", "base64\n\n5OA=\n"] {
        let bytes = [
            b"Subject: \xed\xe5\nContent-Transfer-Encoding: ",
            body.as_bytes(),
        ]
        .concat();
        let mut request = Request::of("", bytes);
        request.encoding = Some(encoding_rs::WINDOWS_1251);
        assert_eq!(texts(&mail::parse(request).unwrap()), ["не\n\nда"]);
    }
    let stated = mailbox(b"Subject: caf\xe9\nContent-Type: text/plain; charset=latin1\n\na");
    assert_eq!(texts(&stated), ["café\n\na"]);
}

#[test]
fn only_quoted_lines_have_the_sign_of_a_quote() {
    let html = mailbox("Content-Type: text/html\n\nyes<blockquote>a\n<b>b</b><br>c</blockquote>d");
    assert_eq!(texts(&html), ["yes\n\n> a b\n> c\n\nd"]);
    assert_eq!(texts(&mailbox("To: a\n\nb\n>From here")), ["b\nFrom here"]);
}

#[test]
fn a_message_that_thunderbird_has_deleted_is_left_out() {
    let message = |status, subject| {
        format!(
            "From - Mon Mar  4 10:00:00 2024\nX-Mozilla-Status: {status}\nSubject: {subject}\n\n"
        )
    };
    let mail = mailbox(message("0001", "read") + &message("0009", "deleted"));
    assert_eq!(texts(&mail).concat().trim(), "read");
    assert_eq!(mail.warnings, ["left out 1 deleted message".into()]);
}

#[test]
fn another_warning_does_not_hide_that_characters_were_replaced() {
    let mail = mailbox(
        b"From -\nX-Mozilla-Status: 0009\n\nFrom -\nContent-Type: text/plain; charset=utf-8\n\ncaf\xe9",
    );
    assert!(mail.warnings[1].text.contains("replaced"));
}

#[test]
fn a_type_without_a_subtype_is_plain_text() {
    let mail = mailbox("Content-Type: text; charset=us-ascii\n\nowl");
    assert_eq!((texts(&mail), mail.warnings.len()), (vec!["owl"], 0));
}
