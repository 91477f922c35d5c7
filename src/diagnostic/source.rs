//! The text being read, and line numbers in it.

use std::ops::Range;
use std::sync::OnceLock;

use bytes::Bytes;

use super::Position;

/// A named input. Constants keep slices of its text instead of copying it.
pub struct Source {
    name: String,
    text: Bytes,
    /// Built on first use: a run without errors or locations never counts lines.
    line_starts: OnceLock<Vec<Position>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<Bytes>) -> Self {
        let text = text.into();
        let text = text.slice_ref(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text));
        Self { name: name.into(), text, line_starts: OnceLock::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &Bytes {
        &self.text
    }

    /// Both count from 1, and columns count bytes, as MLIR's do.
    pub fn line_and_column(&self, position: Position) -> (usize, usize) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= position);
        (line, position - starts[line - 1] + 1)
    }

    /// The line that holds `position`, without its line ending.
    pub fn line_around(&self, position: Position) -> Range<Position> {
        let (line, starts) = (self.line_and_column(position).0, self.line_starts());
        let start = starts[line - 1];
        let end = starts.get(line).map_or(self.text.len(), |next| next - 1);
        start..end - usize::from(self.text[start..end].ends_with(b"\r"))
    }

    fn line_starts(&self) -> &[Position] {
        self.line_starts.get_or_init(|| {
            let after_newlines = memchr::memchr_iter(b'\n', &self.text).map(|at| at + 1);
            [0].into_iter().chain(after_newlines).collect()
        })
    }
}
