//! `#name = …` and `!name = …`. Each alias can double the last, so what they expand to is metered.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::cursor::lossy;
use super::{Key, Parser, tokens};
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::formats::reading::expansion_limit;
use crate::ir::{Attr, Location};

#[derive(Default)]
pub(super) struct Aliases {
    /// By name, with its `#` or `!`. Ops use their locations in this order, which the cache likes.
    definitions: IndexMap<Key, Definition, RandomState>,
    /// The bytes that all uses so far stand for.
    pub expanded: usize,
    /// The same for the locations in the current definition. These are shared and never copied, and
    /// every op of a model may have a long call stack, so they are not summed over the file.
    shared: usize,
}

#[derive(Clone)]
struct Definition {
    /// A type is held as an attribute.
    value: Attr,
    /// Its levels of nesting and its length, with the aliases in it expanded.
    depth: usize,
    bytes: usize,
}

impl Parser<'_> {
    pub(super) fn alias_definition(&mut self, sigil: u8) -> Result<()> {
        let position = self.position();
        let name = self.token("an alias name", tokens::prefixed(sigil.into()))?;
        let fail = |why| Err(alias_error(name, position, why));
        if name.contains(&b'.') {
            return fail("has a `.`, which only the names of dialects' types and attributes may");
        }
        self.expect("=")?;
        let start = self.position();
        let before = self.aliases.expanded;
        (self.deepest, self.aliases.shared) = (0, 0);
        let value = if sigil == b'!' { Attr::Type(self.ty()?) } else { self.attr()? };
        let bytes = self.token_end - start + self.aliases.expanded - before + self.aliases.shared;
        self.check_expansion(bytes, position)?;
        // A use counts the outermost level itself, and a location also that of its `loc(…)`.
        let depth =
            self.deepest.saturating_sub(1 + usize::from(matches!(value, Attr::Location(_))));
        // The locations of the ops come last in a file, one alias for each.
        let awaited = self.late_locations.len().saturating_sub(self.aliases.definitions.len());
        self.aliases.definitions.reserve(awaited);
        match self.aliases.definitions.insert(name.into(), Definition { value, depth, bytes }) {
            Some(_) => fail("is defined twice"),
            None => Ok(()),
        }
    }

    pub(super) fn is_alias(&self, name: &[u8]) -> bool {
        self.aliases.definitions.contains_key(name)
    }

    pub(super) fn alias(&mut self, name: &[u8], position: Position) -> Result<Attr> {
        let Definition { value, bytes, .. } = self.definition(name, position)?;
        self.count_expansion(bytes, position).map(|()| value)
    }

    pub(super) fn count_expansion(&mut self, bytes: usize, position: Position) -> Result<()> {
        self.aliases.expanded += bytes;
        self.check_expansion(self.aliases.expanded, position)
    }

    pub(super) fn aliased_location(&mut self, name: &[u8], position: Position) -> Result<Location> {
        let Definition { value: Attr::Location(location), bytes, .. } =
            self.definition(name, position)?
        else {
            return Err(alias_error(name, position, "is not a location"));
        };
        self.aliases.shared = self.aliases.shared.saturating_add(bytes);
        Ok(location)
    }

    fn definition(&mut self, name: &[u8], position: Position) -> Result<Definition> {
        let definition = self.aliases.definitions.get(name).cloned();
        let definition = definition.ok_or_else(|| alias_error(name, position, "is not defined"))?;
        self.reach(definition.depth, position).map(|()| definition)
    }

    fn check_expansion(&self, bytes: usize, position: Position) -> Result<()> {
        let limit = expansion_limit(self.source.text().len());
        if bytes > limit {
            let message = format!("aliases expand to more than the limit of {limit} bytes");
            return Err(Diagnostic::new(position, message));
        }
        Ok(())
    }
}

fn alias_error(name: &[u8], position: Position, why: &str) -> Diagnostic {
    Diagnostic::new(position, format!("the alias `{}` {why}", lossy(name)))
}
