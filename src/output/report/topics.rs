//! The report's topics: their shares as a figure, and each one's terms and most typical passage.

use maud::{Markup, html};

use super::{doc_name, name};
use crate::analysis::Model;
use crate::analysis::topics::{self, Assignment, DEFAULT_COUNT, Topics};
use crate::base::number::percent;
use crate::base::{Cancelled, Progress};
use crate::chart;
use crate::output::svg::Figure;
use crate::output::{safe, shortened};
use crate::text::as_it_reads;

const TERMS: usize = 10;
/// The characters quoted of a passage, which are two or three sentences.
const QUOTED: usize = 320;

pub fn section(model: &Model, progress: &Progress) -> Result<Markup, Cancelled> {
    let found = match topics::find(model, DEFAULT_COUNT, 0, progress) {
        Ok(found) if found.topics.len() > 1 => found,
        _ => {
            progress.check()?;
            return Ok(html! { p { "There is too little text to tell topics apart." } });
        }
    };
    let panels = chart::topics::panels(model, &found, false);
    let figure = Figure::side_by_side(model, panels.title, panels.charts);
    Ok(html! {
        p {
            "The documents are cut into passages, and passages that use the same telling words make a topic."
            " Its stability says how far the same passages come together when the search starts from another seed."
        }
        (super::figure(&figure))
        div.cards { @for topic in 0..found.topics.len() { (card(model, &found, topic)) } }
    })
}

fn card(model: &Model, found: &Topics, index: usize) -> Markup {
    let topic = &found.topics[index];
    html! {
        article {
            h3 {
                "Topic " (index + 1) " "
                small { (percent(topic.share)) " of the words, with a stability of " (percent(topic.stability)) }
            }
            ul.terms { @for label in topic.labels.iter().take(TERMS) { li dir="auto" { (name(&label.text)) } } }
            @for passage in found.most_typical(index, 1) { (quotation(model, &passage)) }
        }
    }
}

fn quotation(model: &Model, passage: &Assignment) -> Markup {
    let text = model.corpus.text(passage.doc)[passage.span.clone()].trim();
    html! {
        blockquote {
            p dir="auto" { (safe(&shortened(&as_it_reads(text), QUOTED))) }
            (doc_name(model, passage.doc))
        }
    }
}
