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
use tosa_opt::{Error, Message, Origin, Severity, Source};

use super::flags::Expectations;

struct Expected {
    origin: Origin,
    severity: String,
    target: Target,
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
    range: Range<usize>,
    mode: Expectations,
    messages: &[Message],
) -> Vec<Error> {
    let mut checklist = match find(source, range) {
        Ok(expected) => Checklist::new(expected, mode),
        Err(error) => return vec![error],
    };
    let allows_others =
        matches!(mode, Expectations::OnlyExpected | Expectations::OnlyExpectedLines);
    let mut errors = Vec::new();
    for message in messages {
        message.notes.iter().for_each(|note| _ = checklist.offer(note));
        let is_expected = checklist.offer(message);
        if !is_expected && message.severity == Severity::Error && !allows_others {
            errors.push(Error::new(
                message.origin.clone(),
                format!("this error was not expected: {}", message.text),
            ));
        }
    }
    for Expected { origin, severity, text, .. } in checklist.into_unmet() {
        errors.push(Error::new(origin, format!("the expected {severity} did not occur: {text}")));
    }
    errors
}

/// The expectations, and which of them have been met.
struct Checklist {
    expected: Vec<Expected>,
    is_met: Vec<bool>,
    by_line: HashMap<Option<usize>, Vec<usize>>,
    ignores_wording: bool,
}

impl Checklist {
    fn new(expected: Vec<Expected>, mode: Expectations) -> Self {
        let ignores_wording = matches!(mode, Expectations::Lines | Expectations::OnlyExpectedLines);
        let mut by_line = HashMap::<_, Vec<usize>>::default();
        for (index, expected) in expected.iter().enumerate() {
            by_line.entry(expected.line).or_default().push(index);
            // `mlir-opt` reports a fault at the end of an op's custom form where the next op starts.
            if ignores_wording && expected.text.starts_with("custom op '") {
                by_line.entry(Some(line_of(&expected.origin) - 1)).or_default().push(index);
            }
        }
        // Another tool's notes and warnings say nothing about ours.
        let is_met = expected.iter().map(|it| ignores_wording && it.severity != "error").collect();
        Self { expected, is_met, by_line, ignores_wording }
    }

    /// Returns whether the message meets any expectation.
    fn offer(&mut self, message: &Message) -> bool {
        let lines =
            message.origin.as_ref().map(|origin| Some(line_of(origin))).into_iter().chain([None]);
        let mut meets_any = false;
        for &index in lines.filter_map(|line| self.by_line.get(&line)).flatten() {
            let expected = &self.expected[index];
            if expected.severity == message.severity.to_string()
                && (self.ignores_wording || expected.matches(&message.text))
            {
                self.is_met[index] = true;
                meets_any = true;
            }
        }
        meets_any
    }

    fn into_unmet(self) -> impl Iterator<Item = Expected> {
        self.expected
            .into_iter()
            .zip(self.is_met)
            .filter(|(_, is_met)| !is_met)
            .map(|(expected, _)| expected)
    }
}

fn line_of(origin: &Origin) -> usize {
    origin.line_and_column().map_or(0, |(line, _)| line)
}

fn find(source: &Source, range: Range<usize>) -> Result<Vec<Expected>, Error> {
    let mut found = Vec::new();
    let mut line_end = range.start;
    for offset in memchr::memmem::find_iter(&source.bytes()[range.clone()], "expected-") {
        let start = range.start + offset;
        // An expectation runs to the end of its line.
        if start >= line_end {
            let rest = &source.bytes()[start..];
            let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
            line_end = start + line.len();
            found.extend(expectation(source.origin(start), &String::from_utf8_lossy(line))?);
        }
    }
    resolve_targets(&mut found);
    Ok(found)
}

fn expectation(origin: Origin, line: &str) -> Result<Option<Expected>, Error> {
    let mut comments = line.match_indices("expected-").filter_map(|(at, _)| comment(&line[at..]));
    let Some((severity, is_pattern, target, text)) = comments.next() else { return Ok(None) };
    let bad_pattern =
        |error| Error::new(origin.clone(), format!("this is not a valid pattern: {error}"));
    let pattern = if is_pattern { Some(pattern(text).map_err(bad_pattern)?) } else { None };
    Ok(Some(Expected {
        origin,
        severity: severity.into(),
        target,
        line: None,
        text: text.into(),
        pattern,
    }))
}

/// Sets the line that each is about. Those on consecutive lines share their neighbours.
fn resolve_targets(all: &mut [Expected]) {
    for run in all.chunk_by_mut(|a, b| line_of(&a.origin) + 1 == line_of(&b.origin)) {
        let first = line_of(&run[0].origin);
        let after = first + run.len();
        for (own, expected) in (first..).zip(run) {
            expected.line = match expected.target {
                Target::Anywhere => None,
                Target::Offset(offset) => Some(own.saturating_add_signed(offset)),
                Target::Above => Some(first - 1),
                Target::Below => Some(after),
            };
        }
    }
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
