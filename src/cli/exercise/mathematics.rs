//! LaTeX mathematics for the formulas and the working of an exercise, which are written as plain text.
//!
//! A run of words that are made only of our symbols, numbers and signs becomes one formula. The rest stays prose.

use std::iter::Peekable;
use std::vec::IntoIter;

use crate::output::latex::escape;

#[derive(Clone, Debug, PartialEq)]
enum Token {
    /// A number or a variable, as LaTeX.
    Operand(String),
    /// What applies to the operand after it, such as a logarithm.
    Function(&'static str),
    /// A sign that is only copied.
    Operator(&'static str),
    Root,
    Square,
    Slash,
    Open,
    Close,
}

/// A line of prose and formulas as LaTeX.
pub fn typeset(line: &str) -> String {
    let mut pieces = Vec::new();
    let mut formula = Vec::new();
    for word in line.split(' ') {
        let bare = word.trim_end_matches([',', '.', ';', ':', '?']);
        let punctuation = &word[bare.len()..];
        let Some(tokens) = tokens(bare) else {
            pieces.extend(finish(&mut formula));
            pieces.push(escape(word));
            continue;
        };
        formula.extend(tokens);
        let count = |wanted: Token| formula.iter().filter(|&token| *token == wanted).count();
        if punctuation == "," && count(Token::Open) > count(Token::Close) {
            formula.push(Token::Operator(","));
        } else if !punctuation.is_empty() {
            pieces.push(finish(&mut formula).unwrap_or_default() + punctuation);
        }
    }
    pieces.extend(finish(&mut formula));
    pieces.join(" ")
}

/// Takes the tokens so far, and sets them as one formula.
fn finish(formula: &mut Vec<Token>) -> Option<String> {
    let mut tokens = std::mem::take(formula).into_iter().peekable();
    tokens.peek()?;
    Some(format!("${}$", expression(&mut tokens)))
}

/// A word's tokens, unless it has anything that is not mathematics.
fn tokens(mut word: &str) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    while let Some(first) = word.chars().next() {
        let length_of =
            |is_part: fn(char) -> bool| word.find(|next| !is_part(next)).unwrap_or(word.len());
        let (token, length) = if first.is_ascii_digit() {
            let length = length_of(|next| next.is_ascii_digit() || ".e-".contains(next));
            (number(&word[..length]), length)
        } else if first.is_ascii_alphabetic() {
            let length = length_of(|next| next.is_ascii_alphanumeric() || next == '-');
            (symbol(&word[..length])?, length)
        } else {
            (sign(first)?, first.len_utf8())
        };
        tokens.push(token);
        word = &word[length..];
    }
    Some(tokens)
}

fn number(text: &str) -> Token {
    Token::Operand(match text.split_once('e') {
        Some((digits, exponent)) => format!(r"{{({digits} \times 10^{{{exponent}}})}}"),
        None => text.to_owned(),
    })
}

fn symbol(name: &str) -> Option<Token> {
    Some(match name {
        "c" | "L" | "N" | "w" | "b" | "s" => Token::Operand(name.into()),
        "k1" => Token::Operand("k_1".into()),
        "df" | "TF" | "IDF" | "TF-IDF" | "pivot" => Token::Operand(format!(r"\mbox{{{name}}}")),
        "ln" => Token::Function(r"\ln"),
        "log2" => Token::Function(r"\log_{2}"),
        "log10" => Token::Function(r"\log_{10}"),
        "max" => Token::Function(r"\max"),
        "mean" => Token::Function(r"\mathop{\mbox{mean}}"),
        _ => return None,
    })
}

fn sign(sign: char) -> Option<Token> {
    Some(match sign {
        '=' => Token::Operator("="),
        '+' => Token::Operator("+"),
        '−' | '-' => Token::Operator("-"),
        '×' => Token::Operator(r"\times"),
        '÷' => Token::Operator(r"\div"),
        '|' => Token::Operator("|"),
        'Σ' => Token::Function(r"\sum"),
        '√' => Token::Root,
        '²' => Token::Square,
        '/' => Token::Slash,
        '(' => Token::Open,
        ')' => Token::Close,
        _ => return None,
    })
}

type Tokens = Peekable<IntoIter<Token>>;

/// A part of a formula, with and without the brackets that a fraction's bar or a root makes needless.
#[derive(Default)]
struct Factor {
    whole: String,
    bare: String,
}

impl From<String> for Factor {
    fn from(whole: String) -> Self {
        Self {
            bare: whole.clone(),
            whole,
        }
    }
}

/// Everything up to the end, or up to and with the bracket that closes it.
fn expression(tokens: &mut Tokens) -> String {
    let mut parts = Vec::new();
    while tokens.next_if_eq(&Token::Close).is_none() && tokens.peek().is_some() {
        let first = factor(tokens);
        parts.push(match tokens.next_if_eq(&Token::Slash) {
            Some(_) => format!(r"\frac{{{}}}{{{}}}", first.bare, factor(tokens).bare),
            None => first.whole,
        });
    }
    parts.join(" ")
}

fn factor(tokens: &mut Tokens) -> Factor {
    let base: Factor = match tokens.next() {
        Some(Token::Operand(latex)) => latex.into(),
        Some(Token::Operator(latex)) => latex.to_owned().into(),
        Some(Token::Function(name)) => format!("{name} {}", factor(tokens).whole).into(),
        Some(Token::Root) => format!(r"\sqrt{{{}}}", factor(tokens).bare).into(),
        Some(Token::Open) => {
            let bare = expression(tokens);
            Factor {
                whole: format!(r"\left({bare}\right)"),
                bare,
            }
        }
        Some(Token::Square | Token::Slash | Token::Close) | None => Factor::default(),
    };
    match tokens.next_if_eq(&Token::Square) {
        Some(_) => format!("{}^2", base.whole).into(),
        None => base,
    }
}

#[cfg(test)]
mod tests {
    use super::typeset;

    #[test]
    fn fractions_and_roots_lose_their_brackets() {
        assert_eq!(
            typeset("IDF = max(0, ln((N−df)/2))"),
            r"$\mbox{IDF} = \max \left(0 , \ln \left(\frac{N - \mbox{df}}{2}\right)\right)$"
        );
        assert_eq!(typeset("0.5×c/max c"), r"$0.5 \times \frac{c}{\max c}$");
        assert_eq!(
            typeset("√Σw² = √((-3)² + 16)"),
            r"$\sqrt{\sum w^2} = \sqrt{\left(- 3\right)^2 + 16}$"
        );
    }

    #[test]
    fn prose_stays_prose() {
        assert_eq!(typeset("L2 length of d1 = 5."), "L2 length of d1 $= 5$.");
        assert_eq!(
            typeset("Find c, L and 5% more"),
            r"Find $c$, $L$ and 5\% more"
        );
    }
}
