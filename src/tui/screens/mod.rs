//! The eight screens. Each keeps its state, its keys and its layout in its own module.

mod browse;
mod groups;
mod learn;
mod map;
mod matrix;
mod norms;
mod pair;
mod themes;
mod vocabulary;

use crate::tui::layout::Screen;
use crate::tui::state::Tab;

pub fn new(tab: Tab) -> Box<dyn Screen> {
    match tab {
        Tab::Browse => Box::new(browse::Browse::default()),
        Tab::Norms => Box::new(norms::Norms::default()),
        Tab::Pair => Box::new(pair::Pair::default()),
        Tab::Vocabulary => Box::new(vocabulary::Vocabulary::default()),
        Tab::Matrix => Box::new(matrix::Matrix::default()),
        Tab::Groups => Box::new(groups::Groups::default()),
        Tab::Learn => Box::new(learn::Learn::default()),
        Tab::Map => Box::new(map::MapScreen::default()),
    }
}
