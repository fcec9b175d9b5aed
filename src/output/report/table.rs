//! Renders an answer as an HTML table.

use maud::{Markup, html};

use super::name;
use crate::answers::{Answer, Column, Kind};
use crate::output::for_reading;

/// The columns with these keys, under their headings.
pub fn with_headings<R: 'static>(answer: &Answer<R>, keys: &[&str]) -> Markup {
    html! {
        table {
            tr {
                @for column in chosen(answer, keys) {
                    @let (first, rest) = column.heading.split_at(column.heading.ceil_char_boundary(1));
                    th class=[class(column)] { (first.to_uppercase()) (rest) }
                }
            }
            (rows(answer, keys, usize::MAX))
        }
    }
}

/// The first rows of the columns with these keys.
pub fn rows<R: 'static>(answer: &Answer<R>, keys: &[&str], most: usize) -> Markup {
    html! {
        @for row in answer.rows.iter().take(most) {
            tr {
                @for column in chosen(answer, keys) {
                    @let text = name(&for_reading(&column.shown(&answer.model, row)));
                    @match column.field.kind {
                        Kind::Text => th { (text) },
                        Kind::Document | Kind::Neighbour => td { bdi.doc { (text) } },
                        _ => td class=[class(column)] { (text) },
                    }
                }
            }
        }
    }
}

fn chosen<'a, R: 'static>(answer: &'a Answer<R>, keys: &[&str]) -> Vec<&'a Column<R>> {
    let positions = keys.iter().filter_map(|key| answer.position(key));
    positions.map(|index| &answer.columns[index]).collect()
}

fn class<R>(column: &Column<R>) -> Option<&'static str> {
    matches!(column.field.kind, Kind::Count | Kind::Number | Kind::Share).then_some("number")
}
