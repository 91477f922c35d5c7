//! Errors, warnings and notes.

use std::fmt;

use super::{Origin, Source};
use crate::diagnostic::{Diagnostic, Remark, printable};

/// A message may quote an attribute or a type of any length. Only this many bytes are shown.
const LONGEST_SHOWN: usize = 1000;

/// One or more errors, which display as the program shows them: `file:line:col: error: …`.
#[derive(Clone, Debug)]
pub struct Error(Vec<Message>);

/// One error, warning or note. It displays with the line that it points to, and then its notes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Message {
    /// Which of the three it is.
    pub severity: Severity,
    /// Without its origin.
    pub text: String,
    /// `None` if it is about no file, or is a note with advice.
    pub origin: Option<Origin>,
    /// What else may help.
    pub notes: Vec<Message>,
}

/// Displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The work has failed.
    Error,
    /// The work has gone on, but may fall short.
    Warning,
    /// It adds to an error or a warning.
    Note,
}

impl Error {
    /// An error of the caller's own, which displays as the library's do.
    pub fn new(origin: impl Into<Option<Origin>>, text: impl Into<String>) -> Self {
        Self(vec![Message {
            severity: Severity::Error,
            text: text.into(),
            origin: origin.into(),
            notes: Vec::new(),
        }])
    }

    /// The text of the first error.
    pub fn message(&self) -> &str {
        &self.0[0].text
    }

    /// The origin of the first error.
    pub fn origin(&self) -> Option<&Origin> {
        self.0[0].origin.as_ref()
    }

    /// Every error. There is at least one.
    pub fn messages(&self) -> &[Message] {
        &self.0
    }

    /// `None` if there are none.
    pub(super) fn of_all(messages: Vec<Message>) -> Option<Self> {
        Some(Self(messages)).filter(|error| !error.0.is_empty())
    }

    pub(super) fn in_source(source: &Source, errors: impl Into<Vec<Diagnostic>>) -> Self {
        Self(
            errors
                .into()
                .iter()
                .map(|error| Message::new(source, Severity::Error, error))
                .collect(),
        )
    }
}

impl Message {
    pub(super) fn new(source: &Source, severity: Severity, diagnostic: &Diagnostic) -> Self {
        let message = |severity, remark: &Remark| Self {
            severity,
            text: remark.text.clone(),
            origin: remark.position.map(|position| source.origin(position)),
            notes: Vec::new(),
        };
        let mut main = message(severity, diagnostic.error());
        main.origin = main.origin.map(|origin| origin.at_op(diagnostic.op()));
        let label = diagnostic.label().filter(|_| source.0.is_binary());
        let label = label
            .map(|label| Remark { position: None, text: format!("the file calls it `{label}`") });
        let notes = label.iter().chain(diagnostic.notes());
        main.notes = notes.map(|note| message(Severity::Note, note)).collect();
        main
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = &self.text[..self.text.floor_char_boundary(LONGEST_SHOWN)];
        let text = printable(shown) + if shown.len() < self.text.len() { "..." } else { "" };
        match (&self.origin, self.severity) {
            (Some(origin), severity) => write!(f, "{origin}: {severity}: {text}")?,
            // Whoever shows it knows best what it is about.
            (None, Severity::Error) => f.write_str(&text)?,
            (None, severity) => write!(f, "{severity}: {text}")?,
        }
        if let Some(excerpt) = self.origin.as_ref().and_then(Origin::excerpt) {
            write!(f, "\n{excerpt}")?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0[0])?;
        self.0[1..].iter().try_for_each(|message| write!(f, "\n{message}"))
    }
}

impl std::error::Error for Error {}
