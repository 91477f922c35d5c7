//! Ops in generic form, regions and blocks, and what the custom forms share with them.

use std::io::{self, Write};

use foldhash::HashMap;

use super::form::has_custom_form;
use super::{Implied, Printer};
use crate::dialect::{Op, Param, Value};
use crate::formats::early_affine;
use crate::ir::{Attr, BlockId, Location, OpId, Origin, RegionId, ValueId};

impl<'a> Printer<'a, '_> {
    pub(super) fn op(&mut self, op: Op<'a>) -> io::Result<()> {
        let location = self.options.locations.then(|| self.location(op.origin()));
        location.as_ref().map_or(Ok(()), |location| self.out.announce_location(location))?;
        if self.out.is_rehearsing() && self.shows_no_new_alias(op) {
            let module = self.module;
            let mut nested = module.blocks_in(op.id).flat_map(|block| module.ops_in(block));
            return nested.try_for_each(|nested| self.op(module.op(nested)));
        }
        self.names.write_results(op, self.out)?;
        if !self.options.generic && has_custom_form(op) {
            self.custom_form(op)?
        } else {
            self.generic_form(op)?
        }
        if let Some(location) = location.filter(|_| !self.out.is_rehearsing()) {
            self.out.put(" loc(")?;
            self.out.location(&location)?;
            self.out.put(")")?;
        }
        Ok(())
    }

    /// Apart from its location and the ops inside it.
    fn shows_no_new_alias(&self, op: Op) -> bool {
        let module = self.module;
        let data = &module[op.id];
        let arguments = module.blocks_in(op.id).flat_map(|block| module.arguments(block)).copied();
        let mut values = data.operands().chain(data.results()).chain(arguments);
        // With locations, it matters which arguments and terminators its form shows.
        (!self.options.locations || data.regions().is_empty())
            && data.all_attrs().all(|attr| self.out.has_rehearsed(attr))
            && !values.any(|value| module.type_of(value).may_need_alias())
    }

    fn generic_form(&mut self, op: Op<'a>) -> io::Result<()> {
        let data = &self.module[op.id];
        self.out.quoted(op.name().as_bytes())?;
        self.out.put("(")?;
        self.values(op.operands())?;
        self.out.put(")")?;
        if !data.successors().is_empty() {
            self.out.put("[")?;
            self.out.list(data.successors(), |out, &block| {
                write!(out, "^bb{}", self.names.block(block))
            })?;
            self.out.put("]")?;
        }
        // MLIR numbers the aliases inside an op's regions before those of its properties.
        let is_rehearsing = self.out.is_rehearsing();
        if is_rehearsing {
            self.generic_regions(op)?;
        }
        let plain_attrs = early_affine::without_properties(op);
        if plain_attrs.is_none() {
            self.properties(op)?;
        }
        if !is_rehearsing {
            self.generic_regions(op)?;
        }
        match plain_attrs {
            Some(attrs) => self.attrs(" ", attrs.iter())?,
            None => self.attrs(" ", op.extra_attrs())?,
        }
        self.signature(op)
    }

    fn generic_regions(&mut self, op: Op) -> io::Result<()> {
        let [first, others @ ..] = self.module[op.id].regions() else { return Ok(()) };
        self.out.put(" (")?;
        self.region(*first, Implied::Nothing)?;
        for &region in others {
            self.out.put(", ")?;
            self.region(region, Implied::Nothing)?;
        }
        self.out.put(")")
    }

    fn properties(&mut self, op: Op) -> io::Result<()> {
        if let Some(properties) = self.module[op.id].foreign_properties() {
            self.out.put(" <")?;
            self.out.attr(properties)?;
            return self.out.put(">");
        }
        let properties = op.properties();
        if !properties.is_empty() {
            self.attrs(" <", properties.iter().map(|(name, value)| (*name, &**value)))?;
            self.out.put(">")?;
        }
        Ok(())
    }

    /// Writes `prefix` and a dictionary, unless that would be empty.
    pub(super) fn attrs<'e>(
        &mut self,
        prefix: &str,
        entries: impl Iterator<Item = (&'e str, &'e Attr)>,
    ) -> io::Result<()> {
        let mut entries = entries.peekable();
        if entries.peek().is_none() {
            return Ok(());
        }
        self.out.put(prefix)?;
        self.out.dictionary(entries)
    }

    /// Like [`Self::attrs`], for those of `op` that its form has not shown in another way.
    pub(super) fn attrs_except(&mut self, prefix: &str, op: Op, shown: &[Param]) -> io::Result<()> {
        let is_shown = |name| {
            op.def().attr_slot(op.release(), name).is_some_and(|slot| shown.contains(&slot.param))
        };
        self.attrs(prefix, op.attrs().iter().filter(|&(name, _)| !is_shown(name)))
    }

    pub(super) fn values(&mut self, values: impl IntoIterator<Item = Value<'a>>) -> io::Result<()> {
        self.out.list(values, |out, value| self.names.write(value.id, out))
    }

    /// ` : (operand types) -> result types`.
    pub(super) fn signature(&mut self, op: Op) -> io::Result<()> {
        self.out.put(" : ")?;
        self.out.signature(op.operands().map(Value::ty), op.results().map(Value::ty))
    }

    pub(super) fn region(&mut self, region: RegionId, implied: Implied) -> io::Result<()> {
        let module = self.module;
        let blocks = self.module.blocks(region);
        let mut predecessors = HashMap::<BlockId, Vec<usize>>::default();
        for (index, &block) in blocks.iter().enumerate() {
            for &next in module.last_op(block).map_or(&[][..], |last| module[last].successors()) {
                predecessors.entry(next).or_default().push(index);
            }
        }
        self.out.put("{\n")?;
        for (index, &block) in blocks.iter().enumerate() {
            let says_something =
                !module.arguments(block).is_empty() || module.first_op(block).is_none();
            if index > 0 || implied == Implied::Nothing && says_something {
                self.block_header(
                    block,
                    index,
                    predecessors.get(&block).map_or(&[], Vec::as_slice),
                )?;
            }
            self.indent += 2;
            let is_shown = |&op: &OpId| {
                implied != Implied::HeaderAndTerminator || !module.op(op).def().is_terminator
            };
            self.lines(module.ops_in(block).filter(is_shown))?;
            self.indent -= 2;
        }
        self.start_line()?;
        self.out.put("}")
    }

    fn block_header(
        &mut self,
        block: BlockId,
        index: usize,
        predecessors: &[usize],
    ) -> io::Result<()> {
        self.start_line()?;
        write!(self.out, "^bb{index}")?;
        let arguments = self.module.arguments(block);
        for (position, &argument) in arguments.iter().enumerate() {
            self.out.put(if position == 0 { "(" } else { ", " })?;
            self.argument(argument, &self.module.argument_origins(block)[position], None)?;
        }
        self.out.put(if arguments.is_empty() { ":" } else { "):" })?;
        match predecessors.len() {
            0 if index == 0 => {}
            0 => self.out.put("  // no predecessors")?,
            1 => self.out.put("  // pred: ")?,
            count => write!(self.out, "  // {count} preds: ")?,
        }
        self.out.list(predecessors, |out, index| write!(out, "^bb{index}"))?;
        self.out.put("\n")
    }

    /// `%name: type {attributes} loc(…)`. The location is spelled out, though it may have an alias.
    pub(super) fn argument(
        &mut self,
        value: ValueId,
        origin: &Origin,
        attrs: Option<&Attr>,
    ) -> io::Result<()> {
        self.names.write(value, self.out)?;
        self.out.put(": ")?;
        self.annotated_type(self.module.type_of(value), attrs)?;
        if self.options.locations {
            let location = self.location(origin.clone());
            self.out.put(" loc(")?;
            if self.out.is_rehearsing() {
                self.out.location(&location)?
            } else {
                self.out.location_body(&location)?
            }
            self.out.put(")")?;
        }
        Ok(())
    }

    fn location(&mut self, origin: Origin) -> Location {
        self.locations.resolve(&origin.location())
    }

    pub(super) fn start_line(&mut self) -> io::Result<()> {
        (0..self.indent / 2).try_for_each(|_| self.out.put("  "))
    }
}
