//! Makes the guide's pictures and the README's recording from the real program.
//!
//! It needs `rsvg-convert`, ImageMagick's `convert`, the DejaVu fonts and one for Chinese.
//!
//! `cargo build --release && cargo run --example pictures -- target/release/tfidf docs/pictures CORPUS`
//!
//! The map is of CORPUS, and the other pictures are of the built-in ones.

#[path = "../tests/support/terminal.rs"]
pub mod terminal;

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use portable_pty::CommandBuilder;
use terminal::Terminal;
use vt100::{Cell, Color, Screen};

struct Picture<'a> {
    name: &'a str,
    arguments: &'a [&'a str],
    /// Columns and rows.
    size: (u16, u16),
    keys: &'a str,
}

fn pictures<'a>(corpus: &'a [&'a str]) -> [Picture<'a>; 5] {
    let picture = |name, arguments, size, keys| Picture {
        name,
        arguments,
        size,
        keys,
    };
    [
        picture("browse", &[], (132, 30), "jk"),
        picture("palette", &[], (80, 24), ":con"),
        picture("norms", &[], (132, 38), "2"),
        picture("lesson", &["learn"], (80, 24), "lllllllnn"),
        picture("map", corpus, (150, 44), "8v"),
    ]
}

/// The keys that lead to each frame of the recording.
const RECORDING: [&str; 10] = [
    "", "e", "\x1b", "n", "nn2", ":topi", "\r", ":concord", "\r", "8",
];
const RECORDING_SIZE: (u16, u16) = (110, 28);
/// How long a frame is shown, in hundredths of a second.
const FRAME_TIME: &str = "250";

/// A screen that has not changed for this long is finished. A busy one changes several times a second.
const QUIET: Duration = Duration::from_secs(3);
/// The pixels of one character of DejaVu Sans Mono at size 15.
const CELL_WIDTH: f64 = 9.0;
const CELL_HEIGHT: f64 = 18.0;
const BACKGROUND: &str = "#16181d";
const FOREGROUND: &str = "#d8dee9";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, binary, folder, corpus] = arguments.as_slice() else {
        anyhow::bail!("usage: pictures BINARY FOLDER CORPUS")
    };
    std::fs::create_dir_all(folder)?;
    let corpus = std::fs::canonicalize(corpus)?;
    let corpus = [corpus.to_str().context("the corpus's path is not UTF-8")?];
    for Picture {
        name,
        arguments,
        size,
        keys,
    } in pictures(&corpus)
    {
        let mut terminal = start(binary, arguments, size)?;
        capture(
            &mut terminal,
            keys,
            &Path::new(folder).join(format!("{name}.png")),
        )?;
    }
    record(binary, &Path::new(folder).join("tour.gif"))
}

fn start(binary: &str, arguments: &[&str], size: (u16, u16)) -> Result<Terminal> {
    let mut command = CommandBuilder::new(std::fs::canonicalize(binary)?);
    command.args(arguments);
    command.env_remove("NO_COLOR");
    command.env("TFIDF_THEME", "dark");
    let mut terminal = Terminal::start(command, size)?;
    terminal.wait_for("q quit")?;
    Ok(terminal)
}

/// Types keys, and saves the screen once it has settled.
fn capture(terminal: &mut Terminal, keys: &str, png: &Path) -> Result<()> {
    terminal.press(keys)?;
    while terminal.read(QUIET).is_some() {}
    render(&svg(terminal.parser.screen())?, png)
}

fn record(binary: &str, gif: &Path) -> Result<()> {
    let frames = tempfile::tempdir()?;
    let mut terminal = start(binary, &[], RECORDING_SIZE)?;
    let mut converter = Command::new("convert");
    converter.args(["-delay", FRAME_TIME, "-loop", "0", "+dither"]);
    for (number, keys) in RECORDING.iter().enumerate() {
        let frame = frames.path().join(format!("{number}.png"));
        capture(&mut terminal, keys, &frame)?;
        converter.arg(frame);
    }
    converter.args(["-layers", "Optimize"]).arg(gif);
    ensure!(
        converter.status().context("convert")?.success(),
        "convert failed"
    );
    Ok(())
}

fn render(svg: &str, png: &Path) -> Result<()> {
    let mut converter = Command::new("rsvg-convert")
        .arg("--output")
        .arg(png)
        .stdin(Stdio::piped())
        .spawn()
        .context("rsvg-convert")?;
    converter
        .stdin
        .take()
        .context("no pipe")?
        .write_all(svg.as_bytes())?;
    ensure!(converter.wait()?.success(), "rsvg-convert failed");
    Ok(())
}

fn svg(screen: &Screen) -> Result<String> {
    let (rows, columns) = screen.size();
    let rows = rows.get();
    let columns = columns.get();
    // The margin is a cell at each side, and half a cell above and below.
    let width = f64::from(columns + 2) * CELL_WIDTH;
    let height = f64::from(rows + 1) * CELL_HEIGHT;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="DejaVu Sans Mono" font-size="15">
        <rect width="100%" height="100%" rx="8" fill="{BACKGROUND}"/>"#
    );
    for row in 0..rows {
        for column in 0..columns {
            if let Some(cell) = screen.cell(row, column) {
                let x = f64::from(column + 1) * CELL_WIDTH;
                let y = (f64::from(row) + 0.5) * CELL_HEIGHT;
                draw(cell, x, y, &mut svg)?;
            }
        }
    }
    Ok(svg + "</svg>")
}

/// The themes use only xterm's cube of colours and its ramp of greys.
fn ink(colour: Color) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Idx(index @ 232..) => [8 + 10 * (index - 232); 3],
        Color::Idx(index @ 16..) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        _ => return FOREGROUND.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Blocks and Braille are drawn as shapes, as terminals do, so that they join up in any font.
fn draw(cell: &Cell, x: f64, y: f64, svg: &mut String) -> std::fmt::Result {
    let mut ink = ink(cell.fgcolor());
    if cell.inverse() {
        let width = CELL_WIDTH * if cell.is_wide() { 2.0 } else { 1.0 };
        write!(
            svg,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{CELL_HEIGHT}" fill="{ink}"/>"#
        )?;
        ink = BACKGROUND.into();
    }
    let paint = format!(r#"fill="{ink}""#);
    match cell.contents().chars().next().unwrap_or(' ') {
        ' ' => Ok(()),
        block @ '█'..='▏' => {
            let width = f64::from(8 - (u32::from(block) - u32::from('█'))) * CELL_WIDTH / 8.0;
            write!(
                svg,
                r#"<rect x="{x}" y="{}" width="{width}" height="{}" {paint}/>"#,
                y + 2.0,
                CELL_HEIGHT - 4.0
            )
        }
        braille @ '\u{2800}'..='\u{28ff}' => draw_braille(braille, x, y, &paint, svg),
        _ => {
            let text = cell.contents().replace('&', "&amp;").replace('<', "&lt;");
            let weight = if cell.bold() { 700 } else { 400 };
            write!(
                svg,
                r#"<text x="{x}" y="{}" font-weight="{weight}" {paint}>{text}</text>"#,
                y + 14.0
            )
        }
    }
}

fn draw_braille(braille: char, x: f64, y: f64, paint: &str, svg: &mut String) -> std::fmt::Result {
    /// The column and the row of the dot that each bit of the code point stands for.
    const COLUMNS: [f64; 8] = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.0, 1.0];
    const ROWS: [f64; 8] = [0.0, 1.0, 2.0, 0.0, 1.0, 2.0, 3.0, 3.0];
    let spacing = CELL_WIDTH / 2.0;
    for bit in 0..8 {
        if u32::from(braille) >> bit & 1 == 1 {
            let cx = x + (COLUMNS[bit] + 0.5) * spacing;
            let cy = y + (ROWS[bit] + 0.5) * spacing;
            write!(svg, r#"<circle cx="{cx}" cy="{cy}" r="1.5" {paint}/>"#)?;
        }
    }
    Ok(())
}
