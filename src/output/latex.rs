//! Text that LaTeX prints as it stands, without any package.

use super::safe;

/// The text with every command character disarmed, and the signs of our formulas set as mathematics.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    push_escaped(text, &mut escaped);
    escaped
}

pub(super) fn push_escaped(text: &str, out: &mut String) {
    let mut previous = ' ';
    for character in safe(text).chars() {
        // TeX would join two hyphens, apostrophes or commas into a dash or a quotation mark.
        if character == previous && matches!(character, '-' | '\'' | ',') {
            out.push_str("{}");
        }
        match replacement(character) {
            Some(command) => out.push_str(command),
            None => out.push(character),
        }
        previous = character;
    }
}

fn replacement(character: char) -> Option<&'static str> {
    Some(match character {
        '#' => r"\#",
        '$' => r"\$",
        '%' => r"\%",
        '&' => r"\&",
        '_' => r"\_",
        '{' => r"\{",
        '}' => r"\}",
        '\\' => r"\textbackslash{}",
        '^' => r"\textasciicircum{}",
        '~' => r"\textasciitilde{}",
        // The default font has other signs in these places.
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        '`' => r"\`{}",
        '"' => r#"\texttt{"}"#,
        // At the start of a row, the `\\` before it would take these for its own options.
        '[' => "{[}",
        '*' => "{*}",
        // pdfLaTeX knows few signs beyond the Latin letters.
        '×' => r"$\times$",
        '÷' => r"$\div$",
        '−' => "$-$",
        '±' => r"$\pm$",
        '·' => r"$\cdot$",
        '≈' => r"$\approx$",
        '≤' => r"$\le$",
        '≥' => r"$\ge$",
        '√' => r"$\surd$",
        'Σ' => r"$\Sigma$",
        '²' => "$^2$",
        '°' => r"$^\circ$",
        '→' => r"$\rightarrow$",
        '↑' => r"$\uparrow$",
        '↓' => r"$\downarrow$",
        '»' => r"$\gg$",
        '«' => r"$\ll$",
        '…' => r"\dots{}",
        // These are what `safe` puts in place of control characters.
        '\u{2400}'..='\u{241f}' | char::REPLACEMENT_CHARACTER => r"$\diamond$",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn no_command_survives() {
        assert_eq!(
            escape(r"\input{x} 5% a_b"),
            r"\textbackslash{}input\{x\} 5\% a\_b"
        );
        assert_eq!(
            escape("[1] --top ^^5c"),
            r"{[}1] -{}-top \textasciicircum{}\textasciicircum{}5c"
        );
        assert_eq!(escape("√Σw²\n"), r"$\surd$$\Sigma$w$^2$ ");
    }
}
