//! The names of values and blocks, either of which may be used before it is defined.

use std::num::NonZeroU32;

use cranelift_entity::EntityRef;
use foldhash::HashMap;

use super::cursor::lossy;
use super::value_names::ValueNames;
use super::{Parser, tokens};
use crate::diagnostic::{Diagnostic, Position, Result, counted};
use crate::ir::{BlockId, Definition, Type, ValueId};

#[derive(Default)]
pub(super) struct Scopes<'s> {
    values: ValueNames,
    /// Stand-ins for values that were used before their definition, by name and index.
    pending: HashMap<(&'s [u8], usize), (ValueId, Position)>,
    /// The keys of `pending` in the order of the text, and those that have been defined since.
    early_uses: Vec<(Position, (&'s [u8], usize))>,
    regions: Vec<Region<'s>>,
}

#[derive(Default)]
struct Region<'s> {
    /// How many names the regions around it have.
    outer_values: usize,
    /// Each block, and where it was first used if it has not been defined since.
    blocks: HashMap<&'s [u8], (BlockId, Option<Position>)>,
}

/// `%name` or `%name#index`.
#[derive(Clone, Copy)]
pub(super) struct Reference<'s> {
    pub name: &'s [u8],
    pub index: usize,
    pub position: Position,
}

impl Scopes<'_> {
    pub fn enter(&mut self) {
        self.regions.push(Region { outer_values: self.values.len(), ..Region::default() });
    }

    pub fn leave(&mut self) -> Result<()> {
        let region = self.regions.pop().unwrap_or_default();
        self.values.truncate(region.outer_values);
        first_undefined(
            "block",
            region.blocks.iter().filter_map(|(&name, &(_, used))| Some((used?, name))),
        )
    }

    /// Fails if a value that was first used at or after `start` is still undefined.
    pub fn check_resolved(&mut self, start: Position) -> Result<()> {
        let first = self.early_uses.iter().rposition(|&(position, _)| position < start);
        let keys = self.early_uses.drain(first.map_or(0, |index| index + 1)..).map(|(_, key)| key);
        first_undefined("value", keys.filter_map(|key| Some((self.pending.get(&key)?.1, key.0))))
    }
}

fn first_undefined<'s>(noun: &str, uses: impl Iterator<Item = (Position, &'s [u8])>) -> Result<()> {
    let error = |(position, name)| {
        Diagnostic::new(position, format!("the {noun} `{}` is not defined", lossy(name)))
    };
    uses.min().map(error).map_or(Ok(()), Err)
}

impl<'s> Parser<'s> {
    /// `%name`, as a definition has it.
    #[inline(always)]
    pub(super) fn value_name(&mut self) -> Result<Reference<'s>> {
        let position = self.position();
        let name = self.token("a value such as `%0`", tokens::prefixed('%'))?;
        Ok(Reference { name, index: 0, position })
    }

    #[inline(always)]
    pub(super) fn reference(&mut self) -> Result<Reference<'s>> {
        let reference = self.value_name()?;
        let has_index = matches!(self.rest, [b'#', b'0'..=b'9', ..]) && self.eat("#");
        let index = if has_index { self.token("a result number", tokens::natural)? } else { 0 };
        Ok(Reference { index, ..reference })
    }

    /// The value, if it is defined already.
    #[inline(always)]
    pub(super) fn look_up(&self, reference: Reference<'s>) -> Result<Option<ValueId>> {
        let Some((first, count)) = self.scopes.values.get(reference.name) else {
            return Ok(None);
        };
        if reference.index >= count.get() as usize {
            let name = lossy(reference.name);
            let values = counted(count.get() as usize, "value");
            let message =
                format!("`{name}` stands for {values}, so it has no #{}", reference.index);
            return Err(Diagnostic::new(reference.position, message));
        }
        Ok(Some(ValueId::new(first.index() + reference.index)))
    }

    #[inline(always)]
    pub(super) fn resolve(&mut self, reference: Reference<'s>, ty: &Type) -> Result<ValueId> {
        let Reference { name, index, position } = reference;
        let value = self.look_up(reference)?.unwrap_or_else(|| {
            let stand_in = || {
                self.scopes.early_uses.push((position, (name, index)));
                (self.graph.create_value(ty.clone(), Definition::Pending), position)
            };
            self.scopes.pending.entry((name, index)).or_insert_with(stand_in).0
        });
        check_type(name, position, self.graph.type_of(value), ty).map(|()| value)
    }

    /// Names `count` values with consecutive ids.
    #[inline(always)]
    pub(super) fn define(
        &mut self,
        name: &'s [u8],
        position: Position,
        first: ValueId,
        count: NonZeroU32,
    ) -> Result<()> {
        if !self.scopes.values.insert(name, (first, count)) {
            return Err(Diagnostic::new(
                position,
                format!("the value `{}` is defined twice", lossy(name)),
            ));
        }
        if self.scopes.pending.is_empty() {
            return Ok(());
        }
        for index in 0..count.get() as usize {
            if let Some((stand_in, used)) = self.scopes.pending.remove(&(name, index)) {
                let value = ValueId::new(first.index() + index);
                check_type(name, used, self.graph.type_of(value), self.graph.type_of(stand_in))?;
                self.graph.replace_uses(stand_in, value);
            }
        }
        Ok(())
    }

    pub(super) fn successor(&mut self) -> Result<BlockId> {
        let position = self.position();
        let name = self.token("a block such as `^bb1`", tokens::prefixed('^'))?;
        let known = self.region().blocks.get(name).copied();
        let entry = known.unwrap_or_else(|| (self.graph.create_block(), Some(position)));
        self.region().blocks.insert(name, entry);
        Ok(entry.0)
    }

    /// Reads a label that starts a block.
    pub(super) fn label(&mut self) -> Result<BlockId> {
        let position = self.position();
        let block = self.successor()?;
        let name = self.text_since(position);
        match self.region().blocks.insert(name, (block, None)) {
            Some((_, None)) => Err(Diagnostic::new(
                position,
                format!("the block `{}` is defined twice", lossy(name)),
            )),
            _ => Ok(block),
        }
    }

    fn region(&mut self) -> &mut Region<'s> {
        self.scopes.regions.last_mut().expect("the file itself is a scope")
    }
}

#[inline(always)]
fn check_type(name: &[u8], used: Position, defined: &Type, expected: &Type) -> Result<()> {
    if defined == expected {
        return Ok(());
    }
    Err(Diagnostic::new(
        used,
        format!("`{}` has the type {defined}, but is used here as {expected}", lossy(name)),
    ))
}
