//! Errors, warnings and notes.

use std::fmt;

use super::{Origin, Source};
use crate::diagnostic::{Diagnostic, Remark, Sentence, Setting, printable};

/// A message may quote an attribute or a type of any length. Only this many bytes are shown.
const LONGEST_SHOWN: usize = 1000;

/// One or more errors, which display as `file:line:col: error: …`.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    messages: Vec<Message>,
}

/// Which part of the work has failed. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The caller has asked for something that is not there, or that does not fit: a pass, an
    /// option, a function or an argument.
    Request,
    /// An input is damaged, or no valid model.
    Input,
    /// A pass, a conversion or a target refuses the model.
    Pass,
    /// The model has no result on these arguments.
    Evaluation,
    /// Two models differ, or could not be shown to agree.
    Comparison,
    /// The output's format cannot hold the model.
    Output,
    /// A file cannot be read or written.
    File,
    /// A [`Cancellation`](super::Cancellation) has ended the work.
    Cancelled,
}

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
    /// The settings that it advises.
    pub remedies: Vec<Setting>,
    /// What its text is made from, if that names settings.
    sentence: Option<Sentence>,
    /// The number by which the model knows the op that it is about.
    pub(super) op_index: Option<usize>,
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
    /// An error of the caller's own, which displays as the library's do. It is about a request,
    /// unless [`Self::of_kind`] says otherwise.
    pub fn new(origin: impl Into<Option<Origin>>, text: impl Into<String>) -> Self {
        let message = Message::plain(Severity::Error, origin.into(), text.into());
        Self { kind: ErrorKind::Request, messages: vec![message] }
    }

    /// The same error as one of another kind.
    pub fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Which part of the work has failed.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// A setting that would mend the first error, if its notes advise one.
    pub fn remedy(&self) -> Option<&Setting> {
        self.messages[0].notes.iter().flat_map(|note| &note.remedies).next()
    }

    /// The same error, with each setting that it names in the caller's own `words`, such as a flag.
    pub fn worded(self, words: impl Fn(&Setting) -> String) -> Self {
        let messages = self.messages.into_iter().map(|message| message.worded(&words)).collect();
        Self { messages, ..self }
    }

    /// The text of the first error.
    pub fn message(&self) -> &str {
        &self.messages[0].text
    }

    /// The origin of the first error.
    pub fn origin(&self) -> Option<&Origin> {
        self.messages[0].origin.as_ref()
    }

    /// Every error. There is at least one.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    pub(super) fn messages_mut(&mut self) -> &mut [Message] {
        &mut self.messages
    }

    /// `None` if there are none.
    pub(super) fn of_all(kind: ErrorKind, messages: Vec<Message>) -> Option<Self> {
        Some(Self { kind, messages }).filter(|error| !error.messages.is_empty())
    }

    pub(super) fn in_source(
        kind: ErrorKind,
        source: &Source,
        errors: impl Into<Vec<Diagnostic>>,
    ) -> Self {
        let message = |error: Diagnostic| Message::new(source, Severity::Error, &error);
        Self { kind, messages: errors.into().into_iter().map(message).collect() }
    }
}

impl Message {
    /// As for [`Error::worded`].
    pub fn worded(mut self, words: &dyn Fn(&Setting) -> String) -> Self {
        if let Some(sentence) = &self.sentence {
            self.text = sentence.worded(words);
        }
        self.notes = self.notes.into_iter().map(|note| note.worded(words)).collect();
        self
    }

    fn plain(severity: Severity, origin: Option<Origin>, text: String) -> Self {
        Self {
            severity,
            text,
            origin,
            notes: Vec::new(),
            remedies: Vec::new(),
            sentence: None,
            op_index: None,
        }
    }

    pub(super) fn add_note(&mut self, text: String) {
        self.notes.push(Self::plain(Severity::Note, None, text));
    }

    pub(super) fn new(source: &Source, severity: Severity, diagnostic: &Diagnostic) -> Self {
        let message = |severity, remark: &Remark| {
            let advice = remark.sentence.iter().filter(|_| remark.is_remedy);
            let origin = remark.position.map(|position| source.origin(position));
            Self {
                remedies: advice.flat_map(Sentence::settings).cloned().collect(),
                sentence: remark.sentence.clone(),
                ..Self::plain(severity, origin, remark.text.clone())
            }
        };
        let mut main = message(severity, diagnostic.error());
        main.origin = main.origin.map(|origin| origin.at_op(diagnostic.op()));
        main.op_index = diagnostic.op_index();
        let label =
            diagnostic.label().map(|label| Remark::new(None, format!("the op comes from {label}")));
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
        write!(f, "{}", self.messages[0])?;
        self.messages[1..].iter().try_for_each(|message| write!(f, "\n{message}"))
    }
}

impl std::error::Error for Error {}
