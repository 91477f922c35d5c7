//! An error with a position in the input, and how it is shown.

mod source;

use std::borrow::Cow;
use std::fmt::Write;

pub use source::Source;

/// A byte offset into a [`Source`].
pub type Position = usize;

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// One error and its notes. Boxed, so that a `Result` stays small on the happy path.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Contents>);

#[derive(Clone, Debug)]
struct Contents {
    error: Message,
    notes: Vec<Message>,
}

#[derive(Clone, Debug)]
pub struct Message {
    /// A note without one is advice about the error as a whole.
    pub position: Option<Position>,
    pub text: String,
}

impl Diagnostic {
    #[cold]
    pub fn new(position: Position, text: impl Into<String>) -> Self {
        let error = Message { position: Some(position), text: text.into() };
        Self(Box::new(Contents { error, notes: Vec::new() }))
    }

    pub fn note(mut self, position: impl Into<Option<Position>>, text: impl Into<String>) -> Self {
        self.0.notes.push(Message { position: position.into(), text: text.into() });
        self
    }

    pub fn error(&self) -> &Message {
        &self.0.error
    }

    pub fn notes(&self) -> &[Message] {
        &self.0.notes
    }

    /// `file:line:col: error: …` with the source line and a caret, then the notes.
    pub fn render(&self, source: &Source) -> String {
        let mut out = String::new();
        let notes = self.notes().iter().map(|note| ("note", note));
        for (severity, message) in [("error", self.error())].into_iter().chain(notes) {
            let text = printable(&shortened(&message.text));
            let _ = match message.position {
                Some(position) => {
                    let (line, column) = source.line_and_column(position);
                    let (name, excerpt) = (printable(source.name()), excerpt(source, position));
                    writeln!(out, "{name}:{line}:{column}: {severity}: {text}{excerpt}")
                }
                None => writeln!(out, "{severity}: {text}"),
            };
        }
        out
    }
}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Self {
        vec![diagnostic]
    }
}

/// `1 operand`, `2 operands`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Escapes control characters, so that the user's text cannot drive a terminal.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => out.push(' '),
            c if c.is_control() => out.extend(c.escape_default()),
            c => out.push(c),
        }
    }
    out
}

/// A message may quote an attribute or a type of any length.
fn shortened(text: &str) -> Cow<'_, str> {
    const LONGEST: usize = 1000;
    if text.len() > LONGEST {
        format!("{}...", &text[..text.floor_char_boundary(LONGEST)]).into()
    } else {
        text.into()
    }
}

/// A window of the line around `position`, with a caret under it. Lines can be 300 MB long.
fn excerpt(source: &Source, position: Position) -> String {
    const REACH: usize = 100;
    let line = source.line_around(position);
    let position = position.min(line.end);
    let start = position.saturating_sub(REACH).max(line.start);
    let end = (position + REACH).min(line.end);
    if source.text()[start..end].contains(&0) {
        return String::new(); // Not text at all.
    }
    let show = |range| printable(&String::from_utf8_lossy(&source.text()[range]));
    let ellipsis = |cut| if cut { "..." } else { "" };
    let before = format!("{}{}", ellipsis(start > line.start), show(start..position));
    let (after, indent) = (show(position..end), before.chars().count());
    format!("\n{before}{after}{}\n{:indent$}^", ellipsis(end < line.end), "")
}
