//! One web page about a corpus, which needs no network and runs no script.
//!
//! Every list and every piece of users' text has a cap, and together they keep the page under 5 MB.

mod duplicates;
mod groups;
mod loading;
mod norms;
mod table;
mod topics;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::svg::Figure;
use super::{safe, shortened};
use crate::analysis::Model;
use crate::analysis::similarity::map;
use crate::base::number::counted;
use crate::base::{DocId, Progress};
use crate::chart;

/// The characters kept of a name or a term.
const LONGEST_NAME: usize = 80;
/// Should anything slip through the escaping, the browser still loads and runs nothing.
const CONTENT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// The whole page. `command` is the one that makes it again.
pub fn page(model: &Model, command: &str, progress: &Progress) -> Result<String> {
    let groups = groups::Groups::find(model, progress)?;
    let section = |id, title, body| Section { id, title, body };
    let sections = [
        section("map", "Map", map_section(&groups.model, progress)?),
        section("groups", groups.heading(), groups.section(progress)?),
        section("topics", "Topics", topics::section(model, progress)?),
        section(
            "duplicates",
            "Near-duplicates",
            duplicates::section(model, progress)?,
        ),
        section(
            "loading",
            "Input and settings",
            loading::section(model, command),
        ),
        section("norms", "Norms", norms::section(model, progress)?),
    ];
    let title = name(&model.corpus.title);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_POLICY);
                title { (title) " · tfidf report" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header {
                    h1 { bdi { (title) } }
                    p { (summary(model)) }
                    nav { @for section in &sections { a href={ "#" (section.id) } { (section.title) } " " } }
                }
                @for section in &sections {
                    section id=(section.id) { h2 { (section.title) } (section.body) }
                }
            }
        }
    };
    Ok(page.into_string() + "\n")
}

struct Section {
    id: &'static str,
    title: &'static str,
    body: Markup,
}

fn summary(model: &Model) -> Markup {
    html! {
        (counted(model.corpus.len(), "document")) ", "
        (counted(model.index.tokens(), "token")) " and "
        (counted(model.index.terms().len(), "distinct term")) ". "
        (loading::troubles(model))
    }
}

fn map_section(model: &Model, progress: &Progress) -> Result<Markup> {
    let layout = map::lay_out(model, map::Options::default(), progress)?;
    let chart = chart::map::figure(model, &layout, None, progress)?;
    Ok(html! {
        p { "Documents that use the same telling words lie together. Hover over a point for its name." }
        (figure(&Figure::single(model, chart)))
    })
}

fn figure(figure: &Figure) -> Markup {
    // The SVG writer has escaped the text in it.
    html! { figure.scrolls { (PreEscaped(figure.to_svg())) } }
}

/// A name or a term, at a length that suits a page.
fn name(text: &str) -> String {
    safe(&shortened(text, LONGEST_NAME)).into_owned()
}

/// `bdi` keeps a name in a right-to-left script from turning the text around it.
fn doc_name(model: &Model, doc: DocId) -> Markup {
    html! { bdi.doc { (name(model.name(doc))) } }
}
