//! `loc(…)`.

use super::first_equal;
use super::{Parser, tokens};
use crate::diagnostic::{Position, Result};
use crate::dialect::Feature;
use crate::ir::{BlockId, Location, LocationKind, OpId};

/// The location after an op or an argument.
pub(super) enum Trailing<'s> {
    Absent,
    Known(Location),
    /// An alias, which may be defined at the end of the file.
    Alias(&'s [u8], Position),
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Op(OpId),
    Argument(BlockId, usize),
}

pub(super) type Late<'s> = (Target, &'s [u8], Position);

impl<'s> Parser<'s> {
    #[inline(always)]
    pub(super) fn trailing_location(&mut self) -> Result<Trailing<'s>> {
        if !self.eat_word("loc") {
            return Ok(Trailing::Absent);
        }
        self.within("()", |parser| match (parser.peek(), parser.position()) {
            (Some(b'#'), position) => {
                Ok(Trailing::Alias(parser.token("an alias", tokens::prefixed('#'))?, position))
            }
            _ => parser.location().map(Trailing::Known),
        })
    }

    #[inline(always)]
    pub(super) fn locate(&mut self, target: Target, location: Trailing<'s>) {
        match (location, target) {
            (Trailing::Absent, _) => {}
            (Trailing::Alias(name, position), _) => {
                self.late_locations.push((target, name, position))
            }
            (Trailing::Known(location), Target::Op(op)) => {
                self.graph[op].origin.location = Some(location)
            }
            (Trailing::Known(location), Target::Argument(block, index)) => {
                self.graph.argument_origins_mut(block)[index].location = Some(location);
            }
        }
    }

    pub(super) fn resolve_late_locations(&mut self) -> Result<()> {
        for (target, name, position) in std::mem::take(&mut self.late_locations) {
            self.source.text().visit(position);
            let location = self.aliased_location(name, position)?;
            self.locate(target, Trailing::Known(location));
        }
        Ok(())
    }

    /// What stands inside `loc(…)`.
    pub(super) fn location(&mut self) -> Result<Location> {
        let location = self.new_location()?;
        // Nearly each place in a file is there only once, and two are quick to compare.
        let is_place = matches!(location.kind(), LocationKind::File { .. });
        Ok(if is_place { location } else { first_equal(&mut self.known_locations, location) })
    }

    fn new_location(&mut self) -> Result<Location> {
        self.nested(|parser| match parser.peek() {
            Some(b'"') => parser.named_location().map(Location::new),
            Some(b'#') => {
                let position = parser.position();
                let name = parser.token("an alias", tokens::prefixed('#'))?;
                parser.aliased_location(name, position)
            }
            _ if parser.eat_word("unknown") => Ok(Location::unknown()),
            _ if parser.eat_word("callsite") => parser.within("()", |parser| {
                let callee = parser.location()?;
                parser.expect_word("at")?;
                Ok(Location::new(LocationKind::CallSite { callee, caller: parser.location()? }))
            }),
            _ if parser.eat_word("fused") => {
                let metadata = if parser.peek() == Some(b'<') {
                    Some(parser.within("<>", Self::attr)?)
                } else {
                    None
                };
                metadata.iter().for_each(|attr| parser.graph.resources.add_uses(attr));
                let position = parser.position();
                let written: Vec<_> = parser.list("[]", Self::location)?;
                // This one kind copies the parts of those that it is made of.
                let copied = written.iter().map(|part| match part.kind() {
                    LocationKind::Fused { parts, .. } => size_of_val(&parts[..]),
                    _ => 0,
                });
                parser.count_expansion(copied.sum(), position)?;
                Ok(Location::fused(metadata, &written))
            }
            _ => Err(parser.expected("a location")),
        })
    }

    /// `"name"`, `"name"(location)`, or `"file":line:column to line:column` with its later parts optional.
    fn named_location(&mut self) -> Result<LocationKind> {
        let name = self.string()?;
        let number = |parser: &mut Self| parser.token("a line or column", tokens::natural);
        if !self.eat(":") {
            let child = if self.peek() == Some(b'(') {
                Some(self.within("()", Self::location)?)
            } else {
                None
            };
            return Ok(LocationKind::Named(name, child.unwrap_or_else(Location::unknown)));
        }
        if name != self.last_file_name {
            self.last_file_name = name;
        }
        let name = self.last_file_name.clone();
        let start = (number(self)?, if self.eat(":") { number(self)? } else { 0 });
        let mut end = start;
        if self.eat_word("to") {
            self.note_feature(Some(Feature::LOCATION_RANGE));
            if self.peek() != Some(b':') {
                end.0 = number(self)?;
            }
            self.expect(":")?;
            end.1 = number(self)?;
        }
        Ok(LocationKind::File { name, start, end })
    }
}
