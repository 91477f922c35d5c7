//! Ops, regions and blocks.

use cranelift_entity::SecondaryMap;

use super::entries::Entries;
use super::numbering::Numbering;
use super::properties::{self, Placement};
use crate::dialect::{Module, Op};
use crate::formats::Pieces;
use crate::formats::bytecode::codes::{Section, part, version};
use crate::ir::{Attr, BlockId, Location, Origin, RegionId, Resolver, ValueId};

pub struct OpWriter<'m> {
    module: &'m Module,
    version: u64,
    locations: Resolver<'m>,
    /// The entry of the unknown location, which all ops of a plain text get.
    unknown: Option<u64>,
    pub entries: Entries,
    /// Each with whether its properties are laid out as a tool that knows the op has them.
    pub names: Numbering<(&'m str, bool)>,
    pub properties: Numbering<Vec<u64>>,
    value_numbers: SecondaryMap<ValueId, u64>,
    block_numbers: SecondaryMap<BlockId, u64>,
}

impl<'m> OpWriter<'m> {
    pub fn new(module: &'m Module, locations: Resolver<'m>, version: u64) -> Self {
        let (names, properties, value_numbers, block_numbers) = Default::default();
        Self {
            module,
            version,
            locations,
            unknown: None,
            entries: Entries::new(&module.workspace),
            names,
            properties,
            value_numbers,
            block_numbers,
        }
    }

    /// The outermost block, which holds the module.
    pub fn top_level(&mut self) -> Pieces {
        let mut out = Pieces::default();
        out.flagged(1, false);
        self.op(&mut out, self.module.op(self.module.root), 0);
        out
    }

    /// The values in its regions are numbered from `next_value` on.
    fn op(&mut self, out: &mut Pieces, op: Op<'m>, next_value: u64) {
        let data = &self.module[op.id];
        let Placement { named, properties, is_registered } =
            properties::place(op, self.version, &mut self.entries);
        let parts = [
            (part::ATTRIBUTES, !named.is_empty()),
            (part::PROPERTIES, properties.is_some()),
            (part::RESULTS, data.results().len() > 0),
            (part::OPERANDS, data.operands().len() > 0),
            (part::SUCCESSORS, !data.successors().is_empty()),
            (part::REGIONS, !data.regions().is_empty()),
        ];
        let parts =
            parts.iter().filter(|(_, is_there)| *is_there).map(|(part, _)| part).sum::<u8>();
        let has = |part| parts & part != 0;

        out.varint(self.names.index((op.name(), is_registered)));
        out.push(&[parts]);
        out.varint(self.location(&data.origin));
        if has(part::ATTRIBUTES) {
            out.varint(self.entries.attr(&Attr::Dictionary(named.into())));
        }
        if let Some(properties) = properties {
            out.varint(self.properties.index(properties));
        }
        if has(part::RESULTS) {
            out.list(op.results().map(|result| self.entries.ty(result.ty())));
        }
        if has(part::OPERANDS) {
            out.list(data.operands().map(|operand| self.value_numbers[operand]));
        }
        if has(part::SUCCESSORS) {
            out.list(data.successors().iter().map(|&block| self.block_numbers[block]));
        }
        if has(part::REGIONS) {
            self.regions(out, op, next_value);
        }
    }

    fn location(&mut self, origin: &Origin) -> u64 {
        if origin.location.is_none() && !self.locations.has_places() {
            return *self
                .unknown
                .get_or_insert_with(|| self.entries.location(&Location::unknown()));
        }
        self.entries.location(&self.locations.resolve(&origin.location()))
    }

    fn regions(&mut self, out: &mut Pieces, op: Op, next_value: u64) {
        let regions = self.module[op.id].regions();
        let is_isolated = op.def().is_isolated;
        out.flagged(regions.len() as u64, is_isolated);
        let first_value = if is_isolated { 0 } else { next_value };
        if is_isolated && self.version >= version::NESTED_SECTIONS {
            let mut section = Pieces::default();
            regions.iter().for_each(|&region| self.region(&mut section, region, first_value));
            out.section(Section::Ops, section);
        } else {
            regions.iter().for_each(|&region| self.region(out, region, first_value));
        }
    }

    fn region(&mut self, out: &mut Pieces, region: RegionId, first_value: u64) {
        let module = self.module;
        let blocks = module.blocks(region);
        out.count(blocks.len());
        if blocks.is_empty() {
            return;
        }
        let mut next_value = first_value;
        for (index, &block) in blocks.iter().enumerate() {
            self.block_numbers[block] = index as u64;
            let results = module.ops_in(block).flat_map(|op| module[op].results());
            for value in module.arguments(block).iter().copied().chain(results) {
                self.value_numbers[value] = next_value;
                next_value += 1;
            }
        }
        out.varint(next_value - first_value);
        for &block in blocks {
            self.block_header(out, block);
            module.ops_in(block).for_each(|op| self.op(out, module.op(op), next_value));
        }
    }

    fn block_header(&mut self, out: &mut Pieces, block: BlockId) {
        let module = self.module;
        let arguments = module.arguments(block);
        out.flagged(module.ops_in(block).count() as u64, !arguments.is_empty());
        if arguments.is_empty() {
            return;
        }
        out.count(arguments.len());
        for (&argument, origin) in arguments.iter().zip(module.argument_origins(block)) {
            let ty = self.entries.ty(module.type_of(argument));
            if self.version >= version::OPTIONAL_LOCATIONS {
                out.flagged(ty, true);
            } else {
                out.varint(ty);
            }
            out.varint(self.location(origin));
        }
        if self.version >= version::USE_LIST_ORDERS {
            out.push(&[0]); // No argument has one.
        }
    }
}
