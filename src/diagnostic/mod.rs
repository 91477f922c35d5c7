//! An error and its origin. Knows nothing of the IR.

mod setting;
mod source;
mod spelling;

pub use setting::{Sentence, Setting};
pub use source::Source;
pub use spelling::hint;

/// A byte offset into a [`Source`], be that text or binary.
pub type Position = usize;

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// One error or warning, and its notes. Boxed, so that a `Result` stays small on the happy path.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Contents>);

#[derive(Clone, Debug)]
struct Contents {
    error: Remark,
    /// The name of the op that it is about.
    op: Option<String>,
    /// The number by which that op's module knows it.
    op_index: Option<usize>,
    /// What that op's location says, such as its layer and the line of Python that made it.
    label: Option<String>,
    notes: Vec<Remark>,
    /// Further errors that the same check has found.
    others: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// A note without one is advice about the error as a whole.
    pub position: Option<Position>,
    pub text: String,
    /// The same, if it names settings.
    pub sentence: Option<Sentence>,
    /// Whether those would mend the error.
    pub is_remedy: bool,
}

impl Remark {
    pub fn new(position: Option<Position>, text: String) -> Self {
        Self { position, text, sentence: None, is_remedy: false }
    }

    fn naming(sentence: Sentence, is_remedy: bool) -> Self {
        Self { position: None, text: sentence.to_string(), sentence: Some(sentence), is_remedy }
    }
}

impl Diagnostic {
    #[cold]
    pub fn new(position: Position, text: impl Into<String>) -> Self {
        let error = Remark::new(Some(position), text.into());
        Self(Box::new(Contents {
            error,
            op: None,
            op_index: None,
            label: None,
            notes: Vec::new(),
            others: Vec::new(),
        }))
    }

    pub fn at_op(mut self, name: &str) -> Self {
        self.0.op = Some(name.into());
        self
    }

    pub fn with_op_index(mut self, index: usize) -> Self {
        self.0.op_index = Some(index);
        self
    }

    pub fn labelled(mut self, label: Option<String>) -> Self {
        self.0.label = label;
        self
    }

    /// Takes `others` along. They show once it becomes a list of errors.
    pub fn followed_by(mut self, others: Vec<Self>) -> Self {
        self.0.others = others;
        self
    }

    /// Puts `prefix` in front of its text.
    pub fn prefixed(mut self, prefix: &str) -> Self {
        self.0.error.text.insert_str(0, prefix);
        self
    }

    pub fn note(mut self, position: impl Into<Option<Position>>, text: impl Into<String>) -> Self {
        self.0.notes.push(Remark::new(position.into(), text.into()));
        self
    }

    /// Adds a note on the settings that would mend it. `template` is as for a [`Sentence`].
    pub fn advise<const N: usize>(mut self, template: &str, remedies: [Setting; N]) -> Self {
        self.0.notes.push(Remark::naming(Sentence::new(template, remedies), true));
        self
    }

    /// Adds a note that names the pass which it comes from.
    pub fn blame(mut self, template: &str, pass: &'static str) -> Self {
        self.0.notes.push(Remark::naming(Sentence::new(template, [Setting::Passes(pass)]), false));
        self
    }

    pub fn error(&self) -> &Remark {
        &self.0.error
    }

    pub fn op(&self) -> Option<&str> {
        self.0.op.as_deref()
    }

    pub fn op_index(&self) -> Option<usize> {
        self.0.op_index
    }

    pub fn label(&self) -> Option<&str> {
        self.0.label.as_deref()
    }

    pub fn notes(&self) -> &[Remark] {
        &self.0.notes
    }
}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(mut first: Diagnostic) -> Self {
        let others = std::mem::take(&mut first.0.others);
        [first].into_iter().chain(others).collect()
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
