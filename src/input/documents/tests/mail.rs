use super::super::mail::{self, Mail};
use super::request;

fn mailbox(bytes: impl AsRef<[u8]>) -> Mail {
    mail::parse(request("mbox", bytes)).unwrap()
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
    assert_eq!(mail.warnings, [mail::UNREAD_ATTACHMENTS]);
}

#[test]
fn a_picture_or_a_signature_is_not_worth_a_warning() {
    for kind in ["image/png", "application/pgp-signature"] {
        let mail = mailbox(format!(
            "Content-Type: multipart/mixed; boundary=a\n\n--a\n\nowl\n\
             --a\nContent-Type: {kind}\nContent-Disposition: attachment\n\nno\n--a--\n"
        ));
        assert_eq!(mail.warnings, [""; 0], "{kind}");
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
    assert!(mail.warnings[0].contains("cut short"));
}

#[test]
fn a_body_without_a_character_set_obeys_the_flag() {
    let mut request = request("", b"Subject: a\n\ncaf\xe9");
    assert!(mailbox(&request.bytes).warnings[0].contains("--encoding"));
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
