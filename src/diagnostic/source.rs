//! The file being read, and line numbers in it.

use std::ops::Range;
use std::sync::OnceLock;

use super::{Position, printable};
use crate::storage::Span;

/// A named input. Constants keep slices of its text instead of copying it.
pub struct Source {
    name: String,
    text: Span,
    is_binary: bool,
    /// Built on first use: a run without errors or locations never counts lines.
    line_starts: OnceLock<Vec<Position>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<Span>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            is_binary: false,
            line_starts: OnceLock::new(),
        }
    }

    /// A file that has no lines, so that a position is shown as an offset.
    pub fn binary(name: impl Into<String>, bytes: Span) -> Self {
        Self { name: name.into(), text: bytes, is_binary: true, line_starts: OnceLock::new() }
    }

    pub fn is_binary(&self) -> bool {
        self.is_binary
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &Span {
        &self.text
    }

    /// Both count from 1, and columns count bytes, as MLIR's do.
    pub fn line_and_column(&self, position: Position) -> (usize, usize) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= position);
        (line, position - starts[line - 1] + 1)
    }

    /// The line that holds `position`, without its line ending.
    fn line_around(&self, position: Position) -> Range<Position> {
        let line = self.line_and_column(position).0;
        let starts = self.line_starts();
        let start = starts[line - 1];
        let end = starts.get(line).map_or(self.text.len(), |next| next - 1);
        self.text.visit(end);
        start..end - usize::from(self.text[start..end].ends_with(b"\r"))
    }

    /// A window of the line around `position`, with a caret under it. Lines can be 300 MB long.
    pub fn excerpt(&self, position: Position) -> Option<String> {
        const REACH: usize = 100;
        if self.is_binary {
            return None;
        }
        let line = self.line_around(position);
        self.text.visit(position);
        let position = position.min(line.end);
        let start = position.saturating_sub(REACH).max(line.start);
        let end = (position + REACH).min(line.end);
        if self.text[start..end].contains(&0) {
            return None; // Not text after all.
        }
        let show = |range| printable(&String::from_utf8_lossy(&self.text[range]));
        let ellipsis = |is_cut| if is_cut { "..." } else { "" };
        let before = format!("{}{}", ellipsis(start > line.start), show(start..position));
        let after = format!("{}{}", show(position..end), ellipsis(end < line.end));
        Some(format!("{before}{after}\n{:indent$}^", "", indent = before.chars().count()))
    }

    fn line_starts(&self) -> &[Position] {
        self.line_starts.get_or_init(|| {
            let mut starts = vec![0];
            for (offset, piece) in self.text.pieces() {
                starts.extend(memchr::memchr_iter(b'\n', piece).map(|at| offset + at + 1));
            }
            starts
        })
    }
}
