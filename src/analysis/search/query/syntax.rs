//! The parser of queries.
//!
//! ```text
//! war "cold war" OR conflict AND peace -treaty
//! └──────── a side ────────┘     └───┘ └─────┘
//!                               a side excluded
//! ```

use anyhow::{Result, bail, ensure};

use crate::text::{STAR, is_only_stars, is_within_acronym};

/// `search` tries each wildcard on every distinct word of the corpus, so their number multiplies the time.
const MAX_WILDCARDS: usize = 100;

/// Word processors and phones replace the straight quote with these.
pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// Whether more of the query may follow.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Finished,
    BeingTyped,
}

/// A query without a mistake.
#[derive(Clone, Debug, Default)]
pub struct Expression {
    /// What `AND` separates. Without `AND` there is one side, and in an empty query there is none.
    pub sides: Vec<Vec<Operand>>,
    /// What follows a minus or `NOT`.
    pub excluded: Vec<Operand>,
    pub has_and: bool,
    pub has_operators: bool,
}

/// What stands in quotes, or else between white space.
#[derive(Clone, Debug)]
pub struct Operand {
    pub text: String,
    pub is_quoted: bool,
    /// Whether `OR` joins it to the one before.
    pub follows_or: bool,
}

impl Expression {
    /// The operands that are not excluded.
    pub fn wanted(&self) -> impl Iterator<Item = &Operand> {
        self.sides.iter().flatten()
    }
}

impl Operand {
    /// Its words with a star in them. A star by itself is no wildcard, but a gap in a phrase.
    pub fn wildcards(&self) -> impl Iterator<Item = &str> {
        let chunks = self.text.split_whitespace();
        chunks.filter(|chunk| chunk.contains(STAR) && !is_only_stars(chunk))
    }

    /// As a query would write it.
    pub fn written(&self) -> String {
        if self.is_quoted {
            format!("\"{}\"", self.text)
        } else {
            self.text.clone()
        }
    }
}

enum Token<'a> {
    And,
    Or,
    /// `NOT`, or a minus at the start of a word or a phrase.
    Not,
    Chunk(&'a str),
    Phrase(&'a str),
}

/// Fails with a message for the user.
pub fn parse(text: &str, state: State) -> Result<Expression> {
    let mut tokens = tokens(text, state)?;
    while state == State::BeingTyped && tokens.last().is_some_and(is_operator) {
        tokens.pop();
    }
    check_operators(&tokens)?;
    check_brackets(&tokens)?;

    let mut expression = Expression {
        has_and: tokens.iter().any(|token| matches!(token, Token::And)),
        has_operators: tokens.iter().any(is_operator),
        ..Expression::default()
    };
    for side in tokens.split(|token| matches!(token, Token::And)) {
        let mut wanted = Vec::new();
        for (position, token) in side.iter().enumerate() {
            let (Token::Chunk(text) | Token::Phrase(text)) = *token else {
                continue;
            };
            let previous = side[..position].last();
            let operand = Operand {
                text: text.to_owned(),
                is_quoted: matches!(token, Token::Phrase(_)),
                follows_or: matches!(previous, Some(Token::Or)),
            };
            match previous {
                Some(Token::Not) => expression.excluded.push(operand),
                _ => wanted.push(operand),
            }
        }
        if !wanted.is_empty() {
            expression.sides.push(wanted);
        }
    }
    ensure!(
        expression.excluded.is_empty() || !expression.sides.is_empty(),
        "the query only excludes, with a minus or NOT; add a word to look for, or put the word in quotes"
    );
    let operands = expression.wanted().chain(&expression.excluded);
    ensure!(
        operands.flat_map(Operand::wildcards).count() <= MAX_WILDCARDS,
        "the query has more than {MAX_WILDCARDS} wildcards; remove some of its stars"
    );
    Ok(expression)
}

fn is_operator(token: &Token<'_>) -> bool {
    matches!(token, Token::And | Token::Or | Token::Not)
}

fn tokens(text: &str, state: State) -> Result<Vec<Token<'_>>> {
    let stretches = split_at_quotes(text);
    ensure!(
        stretches.len() % 2 == 1 || state == State::BeingTyped,
        "the query opens a quote and does not close it; write a phrase as \"two words\""
    );
    let mut tokens = Vec::new();
    for (position, stretch) in stretches.iter().enumerate() {
        if position % 2 == 1 {
            if !stretch.trim().is_empty() {
                tokens.push(Token::Phrase(stretch.trim()));
            }
            continue;
        }
        for piece in stretch.split_inclusive(char::is_whitespace) {
            let chunk = piece.trim_end();
            let touches_quote = chunk == piece && position + 1 < stretches.len();
            match (chunk, chunk.strip_prefix('-')) {
                ("", _) => {}
                ("AND", _) => tokens.push(Token::And),
                ("OR", _) => tokens.push(Token::Or),
                ("NOT", _) => tokens.push(Token::Not),
                ("-", _) if touches_quote => tokens.push(Token::Not),
                // A double dash is punctuation, and so is one before nothing but more of that.
                (_, Some(word)) if !word.starts_with('-') && !is_punctuation(word) => {
                    tokens.extend([Token::Not, Token::Chunk(word)]);
                }
                _ => tokens.push(Token::Chunk(chunk)),
            }
        }
    }
    Ok(tokens)
}

fn is_punctuation(text: &str) -> bool {
    text.chars().all(|sign| sign.is_ascii_punctuation())
}

/// Every second stretch stood in quotes. The sign within a Hebrew acronym is no quote.
fn split_at_quotes(text: &str) -> Vec<&str> {
    let mut stretches = Vec::new();
    let mut start = 0;
    for (at, quote) in text.match_indices(QUOTES) {
        let after = at + quote.len();
        if !is_within_acronym(&text[..at], &text[after..]) {
            stretches.push(&text[start..at]);
            start = after;
        }
    }
    stretches.push(&text[start..]);
    stretches
}

/// Fails if an operator lacks an operand.
fn check_operators(tokens: &[Token<'_>]) -> Result<()> {
    for (position, token) in tokens.iter().enumerate() {
        let next = tokens.get(position + 1);
        let precedes_operand = next.is_some_and(|next| !is_operator(next));
        let is_between = position > 0 && (precedes_operand || matches!(next, Some(Token::Not)));
        let (name, place) = match token {
            Token::And if !is_between => ("AND", "on each side"),
            Token::Or if !is_between => ("OR", "on each side"),
            Token::Not if !precedes_operand => ("NOT", "after it"),
            _ => continue,
        };
        bail!(
            "{name} needs a word {place}; to look for the word itself, write \"{name}\" in quotes"
        );
    }
    Ok(())
}

/// Brackets are punctuation, as they must be in an article. This fails where they would change the meaning if they
/// grouped.
fn check_brackets(tokens: &[Token<'_>]) -> Result<()> {
    let mut depth = 0_usize;
    for (position, token) in tokens.iter().enumerate() {
        let is_excluded = matches!(tokens[..position].last(), Some(Token::Not));
        let depth_before = depth;
        if let Token::Chunk(chunk) = token {
            depth = (depth + chunk.matches('(').count()).saturating_sub(chunk.matches(')').count());
        }
        let groups_and = matches!(token, Token::And) && depth > 0;
        let groups_exclusion = is_excluded && depth > depth_before;
        ensure!(
            !groups_and && !groups_exclusion,
            "brackets do not group in a query; write a b AND c for (a OR b) AND c, and -a -b for NOT (a OR b)"
        );
    }
    Ok(())
}
