//! The explorer.

/// How the explorer starts.
pub struct Launch {
    /// On the lesson, and not on Browse.
    pub lesson: bool,
    /// With the mouse captured.
    pub mouse: bool,
}

/// Runs the explorer until the user quits.
pub fn run(_settings: crate::settings::Settings, _launch: Launch) -> anyhow::Result<()> {
    anyhow::bail!("the explorer needs a terminal")
}
