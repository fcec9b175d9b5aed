//! Sizes panes by their content, so that none is half empty while its neighbour is cut.
//!
//! A screen says what each pane needs, and [`fitted_rows`] or [`fitted_columns`] shares out the area. Borders should
//! hold still while the cursor moves, so needs come from [`CorpusSizes`] and not from the selected document.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::readers::columns_line;
use crate::analysis::Model;
use crate::base::DocId;
use crate::tui::panes::{Note, bare_name};

/// A box takes a cell on each side.
pub const BORDER: usize = 2;
/// A reader and a list keep a blank or a marker inside it.
const PADDING: usize = 2;
/// A list keeps this many rows even when it is empty, for the sentence that says why.
const LEAST_ROWS: usize = 2;
/// So few documents are measured in microseconds, which every frame can afford.
const MEASURED_DOCUMENTS: usize = 64;

/// What a pane asks for along one direction.
#[derive(Clone, Copy, Debug)]
pub struct Need {
    /// The size at which nothing in it is cut.
    cells: u16,
    /// Its weight where room is short, or left over.
    share: u16,
}

impl Need {
    /// A pane that can use any room.
    pub const UNLIMITED: Self = Self {
        cells: u16::MAX,
        share: 1,
    };

    pub fn cells(cells: usize) -> Self {
        Self {
            cells: cells.try_into().unwrap_or(u16::MAX),
            share: 1,
        }
    }

    /// The height of a boxed list with a row of headings.
    pub fn list_of(rows: usize) -> Self {
        Self::cells(rows.max(LEAST_ROWS).saturating_add(1 + BORDER))
    }

    /// The height of a boxed text of this many bytes, in a pane of this width.
    pub fn text_of(length: usize, width: u16) -> Self {
        // Breaking at spaces leaves about an eighth of each line empty.
        let line = usize::from(width).saturating_sub(BORDER + PADDING) * 7 / 8;
        Self::cells(length.div_ceil(line.max(1)).max(LEAST_ROWS) + BORDER)
    }

    /// The height of these paragraphs without a box, in a pane of this width.
    pub fn paragraphs(paragraphs: &[Line<'static>], width: u16) -> Self {
        Self::cells(Note::height_of(paragraphs, width).into())
    }

    /// The width of a box in which none of these lines wraps.
    pub fn width_of(lines: &[Line<'_>]) -> Self {
        let widest = lines.iter().map(Line::width).max().unwrap_or(0);
        Self::cells(widest + BORDER + PADDING)
    }

    pub fn with_share(self, share: u16) -> Self {
        Self { share, ..self }
    }

    /// The larger of two needs, for panes that stand side by side.
    pub fn or(self, other: Self) -> Self {
        Self {
            cells: self.cells.max(other.cells),
            share: self.share.max(other.share),
        }
    }

    pub fn fits_in(self, cells: u16) -> bool {
        self.cells <= cells
    }
}

/// Whether there is room for more panes side by side.
pub fn is_wide(area: Rect) -> bool {
    // A list of names, a table of terms and a readable text take about 30, 54 and 40 cells.
    area.width >= 124
}

/// Whether there is room for panes that otherwise take turns.
pub fn is_tall(area: Rect) -> bool {
    // Three bands of nine rows, and the seven of Norms' figures.
    area.height >= 34
}

/// Splits an area from top to bottom.
pub fn rows<const N: usize>(area: Rect, heights: [Constraint; N]) -> [Rect; N] {
    Layout::vertical(heights).areas(area)
}

/// Splits an area from left to right.
pub fn columns<const N: usize>(area: Rect, widths: [Constraint; N]) -> [Rect; N] {
    Layout::horizontal(widths).areas(area)
}

/// Splits an area from top to bottom, by what the panes need.
pub fn fitted_rows<const N: usize>(area: Rect, needs: [Need; N]) -> [Rect; N] {
    rows(area, constraints(area.height, needs))
}

/// Like [`fitted_rows`], from left to right.
pub fn fitted_columns<const N: usize>(area: Rect, needs: [Need; N]) -> [Rect; N] {
    columns(area, constraints(area.width, needs))
}

/// A pane that needs less than its share gets just that, and the others share what it leaves. That may satisfy
/// another, so it repeats. If all are satisfied, they grow in proportion.
fn constraints<const N: usize>(total: u16, needs: [Need; N]) -> [Constraint; N] {
    let mut is_satisfied = [false; N];
    let mut room = u32::from(total);
    let mut shares: u32 = needs.iter().map(|need| u32::from(need.share)).sum();
    loop {
        let is_modest = |need: Need| u32::from(need.cells) * shares <= room * u32::from(need.share);
        let Some(index) = (0..N).find(|&index| !is_satisfied[index] && is_modest(needs[index]))
        else {
            break;
        };
        is_satisfied[index] = true;
        room = room.saturating_sub(needs[index].cells.into());
        shares -= u32::from(needs[index].share);
    }
    std::array::from_fn(|index| match is_satisfied[index] {
        true if shares == 0 => Constraint::Fill(needs[index].cells),
        true => Constraint::Length(needs[index].cells),
        false => Constraint::Fill(needs[index].share),
    })
}

/// How much room a corpus's documents take. Each figure covers nine in ten of a sample.
pub struct CorpusSizes {
    /// In cells.
    pub name_width: usize,
    /// Without the folder and the extension.
    pub bare_name_width: usize,
    /// In bytes.
    pub text_length: usize,
    /// Of the line in which a reader shows a document's columns, in cells.
    pub columns_width: usize,
    /// The distinct terms of a document.
    pub terms: usize,
}

impl CorpusSizes {
    pub fn of(model: &Model) -> Self {
        let stride = model.corpus.len() / MEASURED_DOCUMENTS + 1;
        let usual = |size: &dyn Fn(DocId) -> usize| {
            let mut sizes: Vec<usize> = model.corpus.docs().step_by(stride).map(size).collect();
            sizes.sort_unstable();
            sizes.get(sizes.len() * 9 / 10).copied().unwrap_or(0)
        };
        Self {
            name_width: usual(&|doc| model.name(doc).width()),
            bare_name_width: usual(&|doc| bare_name(model.name(doc)).width()),
            text_length: usual(&|doc| model.corpus.text(doc).len()),
            columns_width: usual(&|doc| columns_line(&model.corpus, doc).width()),
            terms: usual(&|doc| model.index.row(doc).ids.len()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heights(total: u16, needs: [usize; 3]) -> [u16; 3] {
        fitted_rows(Rect::new(0, 0, 10, total), needs.map(Need::cells)).map(|area| area.height)
    }

    #[test]
    fn room_that_one_pane_cannot_use_goes_to_the_others() {
        assert_eq!(heights(30, [99, 99, 99]), [10, 10, 10]);
        assert_eq!(heights(30, [4, 99, 99]), [4, 13, 13]);
        assert_eq!(heights(30, [12, 99, 4]), [12, 14, 4]);
        assert_eq!(heights(30, [2, 3, 10]), [4, 6, 20]);
    }
}
