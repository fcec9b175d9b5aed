//! The contrast of each theme, as WCAG 2 defines it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use super::{Explorer, WIDE};
use crate::tui::panes::theme::{self, Theme};

type Rgb = [u8; 3];

/// Black, Solarized Dark and One Dark.
const DARK: [Rgb; 3] = [[0, 0, 0], [0x00, 0x2b, 0x36], [0x28, 0x2c, 0x34]];
/// White, Solarized Light and a light grey.
const LIGHT: [Rgb; 3] = [[0xff; 3], [0xfd, 0xf6, 0xe3], [0xee; 3]];

/// A colour of xterm's cube or of its ramp of greys. None is the terminal's own.
fn rgb(colour: Color) -> Option<Rgb> {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match colour {
        Color::Reset => None,
        Color::Indexed(index @ 232..) => Some([8 + 10 * (index - 232); 3]),
        Color::Indexed(index @ 16..) => {
            Some([36, 6, 1].map(|place| level((index - 16) / place % 6)))
        }
        other => panic!("{other} is not the same on every terminal"),
    }
}

fn luminance(colour: Rgb) -> f64 {
    let [red, green, blue] = colour.map(|channel| match f64::from(channel) / 255.0 {
        share @ ..=0.04045 => share / 12.92,
        share => ((share + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn contrast(one: Rgb, other: Rgb) -> f64 {
    let ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    ratio.max(1.0 / ratio)
}

fn in_styles(styles: &[Style]) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, styles.len() as u16, 1));
    for (cell, &style) in buffer.content.iter_mut().zip(styles) {
        cell.set_style(style);
    }
    buffer
}

#[test]
fn the_measure_gives_the_published_contrasts() {
    assert!((contrast([0; 3], [0xff; 3]) - 21.0).abs() < 1e-9);
    assert!((contrast([0x76; 3], [0xff; 3]) - 4.54).abs() < 0.005);
    assert_eq!(rgb(Color::Indexed(25)), Some([0x00, 0x5f, 0xaf]));
}

#[test]
fn all_coloured_text_can_be_read_on_its_background() {
    let mut explorer = Explorer::sample(WIDE);
    let mut buffers = vec![in_styles(
        &theme::SERIES.map(|colour| Style::new().fg(colour)),
    )];
    for script in ["", "2", "3", "4", "5v", "6", "7", "8", "1⇥d", ":"] {
        explorer.press(script).settle();
        buffers.push(explorer.buffer());
    }
    for (theme, backgrounds) in [(Theme::Dark, DARK), (Theme::Light, LIGHT)] {
        for mut buffer in buffers.clone() {
            theme.apply(&mut buffer);
            for cell in &buffer.content {
                assert!(!cell.modifier.contains(Modifier::DIM));
                let Some(text) = rgb(cell.fg) else { continue };
                for background in backgrounds {
                    let ratio = contrast(text, rgb(cell.bg).unwrap_or(background));
                    assert!(ratio >= 4.5, "{ratio} in {theme:?}: {cell:?}");
                }
            }
        }
    }
}

#[test]
fn on_white_a_heavier_word_has_a_deeper_background() {
    let mut buffer = in_styles(&[0.4, 0.6, 0.9].map(theme::shade));
    Theme::Light.apply(&mut buffer);
    let lightness = |x: u16| luminance(rgb(buffer[(x, 0)].bg).unwrap_or(LIGHT[0]));
    assert!(lightness(0) > lightness(1) && lightness(1) > lightness(2));
}
