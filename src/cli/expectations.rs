//! `--verify-diagnostics`: holds the errors against the file's `expected-error` comments.

use std::ops::Range;

use foldhash::HashMap;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{alpha1, char, isize, space0};
use nom::combinator::{map, opt, rest, value};
use nom::sequence::preceded;
use regex_lite::Regex;

use super::flags::Expectations;
use crate::diagnostic::{Diagnostic, Message, Position, Source};

struct Expected {
    position: Position,
    severity: String,
    /// `None` for any line.
    line: Option<usize>,
    text: String,
    pattern: Option<Regex>,
}

impl Expected {
    fn matches(&self, text: &str) -> bool {
        self.pattern.as_ref().map_or(text.contains(&self.text), |pattern| pattern.is_match(text))
    }
}

#[derive(Clone, Copy)]
enum Target {
    Offset(isize),
    /// The nearest line above, or below, that is not itself an expectation.
    Above,
    Below,
    Anywhere,
}

/// The errors that were not expected, and one for each expectation that was not met.
pub fn check(
    source: &Source,
    chunk: Range<Position>,
    mode: Expectations,
    errors: Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let expected = match find(source, chunk) {
        Ok(expected) => expected,
        Err(error) => return vec![error],
    };
    let by_lines = mode == Expectations::Lines;
    let mut by_line = HashMap::<_, Vec<usize>>::default();
    for (index, expected) in expected.iter().enumerate() {
        by_line.entry(expected.line).or_default().push(index);
    }
    // Another tool's notes and warnings say nothing about ours.
    let mut is_met: Vec<_> = expected.iter().map(|it| by_lines && it.severity != "error").collect();
    // Returns whether the message meets any expectation.
    let mut offer = |severity: &str, message: &Message| {
        let line = message.position.map(|position| source.line_and_column(position).0);
        let candidates =
            line.map(Some).into_iter().chain([None]).filter_map(|line| by_line.get(&line));
        let met = candidates.flatten().filter(|&&index| {
            expected[index].severity == severity
                && (by_lines || expected[index].matches(&message.text))
        });
        let met: Vec<_> = met.collect();
        met.iter().for_each(|&&index| is_met[index] = true);
        !met.is_empty()
    };
    let mut unexpected = Vec::new();
    for error in &errors {
        error.notes().iter().for_each(|note| _ = offer("note", note));
        if !offer("error", error.error()) && mode != Expectations::OnlyExpected {
            unexpected.push(error);
        }
    }
    let surprises = unexpected.into_iter().map(|error| {
        let Message { position, text } = error.error();
        Diagnostic::new(
            position.unwrap_or_default(),
            format!("this error was not expected: {text}"),
        )
    });
    let misses = expected.iter().zip(is_met).filter(|(_, is_met)| !is_met).map(|(expected, _)| {
        Diagnostic::new(
            expected.position,
            format!("the expected {} did not occur: {}", expected.severity, expected.text),
        )
    });
    surprises.chain(misses).collect()
}

fn find(source: &Source, chunk: Range<Position>) -> Result<Vec<Expected>, Diagnostic> {
    let line_of = |position| source.line_and_column(position).0;
    let mut found = Vec::new();
    let mut next = chunk.start;
    for position in memchr::memmem::find_iter(&source.text()[chunk.clone()], "expected-")
        .map(|at| chunk.start + at)
    {
        // An expectation runs to the end of its line.
        if position < next {
            continue;
        }
        next = source.line_around(position).end;
        let line = String::from_utf8_lossy(&source.text()[position..next]);
        let mut comments =
            line.match_indices("expected-").filter_map(|(at, _)| comment(&line[at..]));
        let Some((severity, is_pattern, target, text)) = comments.next() else { continue };
        let bad_pattern =
            |error| Diagnostic::new(position, format!("this is not a valid pattern: {error}"));
        let pattern = is_pattern.then(|| pattern(text)).transpose().map_err(bad_pattern)?;
        found.push((
            Expected {
                position,
                severity: severity.into(),
                line: None,
                text: text.into(),
                pattern,
            },
            target,
        ));
    }

    let taken: Vec<usize> = found.iter().map(|(expected, _)| line_of(expected.position)).collect();
    // Expectations on consecutive lines share their neighbours.
    let runs =
        taken.chunk_by(|a, b| a + 1 == *b).flat_map(|run| run.iter().map(move |&own| (own, run)));
    let place = |((expected, target), (own, run)): ((Expected, Target), (usize, &[usize]))| {
        let line = match target {
            Target::Anywhere => None,
            Target::Offset(offset) => Some(own.saturating_add_signed(offset)),
            Target::Above => Some(run[0] - 1),
            Target::Below => Some(run[run.len() - 1] + 1),
        };
        Expected { line, ..expected }
    };
    Ok(found.into_iter().zip(runs).map(place).collect())
}

/// `expected-error-re @+1 {{text}}`: the severity, whether it has `-re`, the target and the text.
fn comment(line: &str) -> Option<(&str, bool, Target, &str)> {
    let target = alt((
        map(isize, Target::Offset),
        value(Target::Above, tag("above")),
        value(Target::Below, tag("below")),
        value(Target::Anywhere, tag("unknown")),
    ));
    let head = (
        preceded(tag("expected-"), alpha1),
        opt(tag("-re")),
        opt(preceded((space0, char('@')), target)),
    );
    let parsed: nom::IResult<_, _> = (head, preceded((space0, tag("{{")), rest)).parse(line);
    let (_, ((severity, pattern, target), text)) = parsed.ok()?;
    Some((
        severity,
        pattern.is_some(),
        target.unwrap_or(Target::Offset(0)),
        text.trim_end().strip_suffix("}}")?,
    ))
}

/// Literal text, with regular expressions in `{{…}}`.
fn pattern(mut text: &str) -> Result<Regex, regex_lite::Error> {
    let mut pattern = String::new();
    while let Some((literal, rest)) = text.split_once("{{")
        && let Some((expression, rest)) = rest.split_once("}}")
    {
        pattern += &format!("{}({expression})", regex_lite::escape(literal));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text)))
}
