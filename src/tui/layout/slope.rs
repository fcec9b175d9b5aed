//! What `<` and `>` do wherever the pivoted norm is on show.

use crate::tui::state::Session;

/// Slopes that people use lie this far apart.
const STEP: f64 = 0.05;

/// Turns the slope down or up, and says where it stands.
pub fn turn(session: &mut Session, steps: isize) {
    let formula = &mut session.updater.requested.formula;
    // Rounding keeps 0.75 + 0.05 from printing as 0.8000000000000002.
    let slope = ((formula.slope + steps as f64 * STEP).clamp(0.0, 1.0) * 1e3).round() / 1e3;
    formula.slope = slope;
    session.say(match slope {
        0.0 => "The slope is 0, its lowest, so pivoted ranks as raw does.".into(),
        1.0 => "The slope is 1, its highest, so pivoted is L2.".into(),
        _ => format!("The slope is {slope}. < turns it towards raw, and > towards L2."),
    });
}
