//! Reads the lists of numbers that are coming up on several threads, before the parser gets to them.

use std::collections::VecDeque;
use std::ops::Range;

use super::Parser;
use super::literals::Literal;
use crate::diagnostic::Position;
use crate::tensor::ElementType;

const OPENING: &[u8] = b"dense<[";
/// A list of fewer bytes is no sign that the file is made of numbers.
const SHORTEST: usize = 256;

/// How far it looks. That grows for as long as the text is mostly lists.
const REACH: Range<usize> = 1 << 16..1 << 23;

#[derive(Default)]
pub(super) struct ReadAhead {
    /// In the order of the text.
    lists: VecDeque<List>,
    /// How far it has looked.
    end: Position,
    /// How many bytes the lists had that it found there.
    found: usize,
}

struct List {
    start: Position,
    /// The type that its elements were guessed to have.
    ty: ElementType,
    /// With the position after it. `None` if it could not be read, which the parser will explain.
    literal: Option<(Literal, Position)>,
}

impl Parser<'_> {
    /// What [`Self::literal`] would give, if that is known.
    pub(super) fn literal_read_ahead(
        &mut self,
        ty: ElementType,
        is_complex: bool,
    ) -> Option<Literal> {
        if is_complex || self.peek() != Some(b'[') {
            return None;
        }
        let position = self.position();
        let is_long = self.rest.get(..SHORTEST).is_some_and(|start| !start.contains(&b'>'));
        if is_long && position >= self.read_ahead.end {
            self.read_lists_ahead(ty);
        }
        while let Some(list) = self.read_ahead.lists.pop_front_if(|list| list.start <= position) {
            if list.start == position && list.ty == ty {
                let (literal, end) = list.literal?;
                self.seek(end);
                return Some(literal);
            }
        }
        None
    }

    /// Guesses that the next lists have the type of this one.
    fn read_lists_ahead(&mut self, ty: ElementType) {
        let position = self.position();
        let reach = (8 * self.read_ahead.found).clamp(REACH.start, REACH.end);
        let piece = self.source.text().read(position..self.end.min(position + reach));
        let starts =
            memchr::memmem::find_iter(piece, OPENING).map(|at| position + at + OPENING.len() - 1);
        let mut lists: Vec<_> = starts.map(|start| List { start, ty, literal: None }).collect();
        let Self { workspace, source, .. } = *self;
        let end = position + piece.len();
        let work = 4 * SHORTEST * lists.len();
        workspace.each_chunk(&mut lists, 16, work, |(), _, lists| {
            let mut parser = Parser::new(workspace, source, position..end, None);
            for list in lists {
                parser.seek(list.start);
                list.literal = parser.literal(ty, false).ok().map(|it| (it, parser.token_end));
            }
        });
        let length = |list: &List| list.literal.as_ref().map_or(0, |(_, end)| end - list.start);
        self.read_ahead =
            ReadAhead { found: lists.iter().map(length).sum(), lists: lists.into(), end };
    }
}
