use super::{Request, error, parse, text};

#[test]
fn html_leaves_out_what_is_hidden_and_no_more() {
    for (page, shown) in [
        ("<div hidden><div>no</div>no</div>yes", "yes"),
        ("<p hidden>no<b>no<p>yes", "yes"),
        ("<ul><li hidden><p>no<li>yes</ul>", "yes"),
        ("<table><tr hidden><td>no<tr><td>yes</table>", "yes"),
        (
            "<div><span style='color:red; DISPLAY : none'>no</div>yes",
            "yes",
        ),
        ("y<img hidden>e<span hidden>no</span>s", "yes"),
        ("<p hidden=until-found>yes", "yes"),
        ("<body style='display:none'>yes", "yes"),
        (
            "<svg><desc>no</desc><text>yes</text></svg><noframes><p>no</noframes>",
            "yes",
        ),
        ("<template><template>no</template>no</template>yes", "yes"),
        ("<ruby>y<rt>no</ruby>es", "yes"),
        (
            "<title>a title without an end<p>yes",
            "a title without an end ¶ yes",
        ),
    ] {
        assert_eq!(text("html", page), shown, "{page}");
    }
}

#[test]
fn html_ends_words_and_paragraphs_where_a_browser_shows_them() {
    assert_eq!(text("html", "<p>a <my-tag>b</my-tag>c<p>d"), "a bc ¶ d");
    assert_eq!(text("html", " a \t\r\n b  <i> c</i>\nd e"), "a b c d e");
    assert_eq!(text("html", "<x-a>one</x-a><x-a>two</x-a>"), "one two");
    assert_eq!(
        text("html", "Rome<sup><a>12</a></sup>has H<sub>2</sub>O"),
        "Rome 12 has H2O"
    );
    assert_eq!(
        text("html", "a<br>b<br><br>c<pre>d\n  e</pre>"),
        "a\nb ¶ c ¶ d\n  e"
    );
}

#[test]
fn xhtml_has_empty_tags_and_cdata() {
    let page =
        "<script/><noscript/><p><![CDATA[a < b & c > d]]></p><script><![CDATA[no]]></script>";
    assert_eq!(text("xhtml", page), "a < b & c > d");
}

#[test]
fn a_declared_encoding_yields_to_a_byte_order_mark_and_to_the_flag() {
    let equivalent =
        b"<!-- <meta charset=koi8-r> --><META content='text/html; charset=ISO-8859-1'>caf\xe9";
    assert_eq!(text("html", equivalent), "café");
    assert_eq!(
        text(
            "xml",
            b"<?xml version='1.0' encoding='windows-1251'?><a>\xe4\xe0</a>"
        ),
        "да"
    );
    assert_eq!(text("html", "\u{feff}<meta charset=latin1>café"), "café");
    assert_eq!(text("html", "<meta charset=utf-16>café"), "café");

    let mut wrongly_declared = Request::of("html", b"<meta charset=utf-8>caf\xe9");
    let document = parse("html", &wrongly_declared.bytes).unwrap();
    assert!(document.encoding_warning.is_some());
    wrongly_declared.encoding = Some(encoding_rs::WINDOWS_1252);
    assert_eq!(super::super::parse(wrongly_declared).unwrap().text, "café");
}

#[test]
fn only_settings_at_the_start_are_front_matter() {
    assert_eq!(
        text("md", "---\r\ntitle: no\r\ntags:\r\n- no\r\n---\r\nyes"),
        "yes"
    );
    assert_eq!(
        text("md", "---\na: \"no\nno\"\nog:image: no\n---\nyes"),
        "yes"
    );
    assert_eq!(text("md", "{\n  \"title\": \"no\"\n}\nyes"), "yes");
    assert_eq!(text("html", "---\ntitle: no\n---\n<p>yes"), "yes");
    assert_eq!(text("md", "+++\ntitle = 'no'\n+++\nyes"), "yes");
    assert_eq!(text("md", "a\n\n---\nb: c\n\n---\nd"), "a ¶ b: c ¶ d");
    assert_eq!(text("md", "---\n# a\n\n---\nb"), "a ¶ b");
    assert_eq!(
        text("md", "---\nNote: a\n\nAnd more.\n\n---\nb"),
        "Note: a ¶ And more. ¶ b"
    );
}

#[test]
fn a_tag_that_markdown_only_mentions_is_text() {
    assert_eq!(
        text("md", "Open <title> here.\n\nEnd </title> there."),
        "Open <title> here. ¶ End there."
    );
    assert_eq!(
        text("md", "<template> holds\n\na Vec<String>"),
        "<template> holds ¶ a Vec<String>"
    );
    assert_eq!(
        text("md", "a <script>no</script><b>b</b><br>c[^n]\n\n[^n]: d"),
        "a b\nc ¶ d"
    );
}

#[test]
fn xml_records_are_paragraphs_and_their_fields_lines() {
    let records =
        "<all><row id='no'><a>red</a><b>fox</b></row><row><a><![CDATA[<hen>]]></a></row></all>";
    assert_eq!(text("xml", records), "red\nfox ¶ <hen>");
    assert_eq!(
        text(
            "xml",
            "<all><item>a</item><item>b <name>c</name> d</item></all>"
        ),
        "a ¶ b c d"
    );
}

#[test]
fn tei_gives_its_text_with_its_words_whole() {
    let tei = "<TEI><teiHeader><p>no</p></teiHeader><text><p><hi>T</hi>he light\n<lb break='no'/>\nhouse<note>a</note>\
               <choice><sic>no</sic><corr>lamp</corr></choice></p><lg><l>b</l><l>c</l></lg></text></TEI>";
    assert_eq!(text("xml", tei), "The lighthouse a lamp ¶ b\nc");
}

#[test]
fn xml_references_are_resolved_or_kept() {
    let xml =
        "<!DOCTYPE a [<!ENTITY own 'our own'>]><a>&own; caf&eacute; &#233;&lt; R&D &other;</a>";
    assert_eq!(text("xml", xml), "our own café é< R&D &other;");
}

#[test]
fn damaged_xml_is_refused_with_its_line() {
    assert!(error("xml", "<a>\nif a < b or c > d</a>").contains("line 2"));
    assert!(error("xml", "<a>\n\n<b></a>").contains("line 3"));
    assert!(error("xml", "<a><b>cut").contains("cut short"));
}

#[test]
fn a_notebook_gives_its_cells_without_outputs() {
    let cells = r#"[{"cell_type": "markdown", "source": ["**a**\n", "[b](no)"]},
                    {"cell_type": "code", "source": "c < d", "outputs": [{"text": "no"}]}]"#;
    assert_eq!(
        text("ipynb", format!(r#"{{"cells": {cells}}}"#)),
        "a b ¶ c < d"
    );
    assert_eq!(
        text(
            "ipynb",
            r#"{"worksheets": [{"cells": [{"input": ["old"]}]}]}"#
        ),
        "old"
    );
    assert!(error("ipynb", "{}").contains("no list of cells"));
}
