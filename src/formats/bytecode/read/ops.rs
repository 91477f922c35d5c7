//! Ops, regions and blocks.
//!
//! An operand is the number of a value. A region numbers its own values on from those of the
//! regions around it, and the regions of an isolated op start at 0 again.

use smallvec::SmallVec;

use super::cursor::Cursor;
use super::entries::Entries;
use super::file::OpName;
use crate::diagnostic::{Result, counted};
use crate::dialect::{OpKind, Opcode};
use crate::formats::bytecode::codes::{Section, part, version};
use crate::formats::reading::{MAX_NESTING, PROVISIONAL, too_deep};
use crate::ir::{
    Attr, Attrs, BlockId, Definition, Graph, Location, OpId, Origin, RegionId, Type, TypeKind,
    ValueId,
};

/// An op that the tables know, whose release is not decided yet.
pub struct KnownOp<'s> {
    pub id: OpId,
    pub name: &'s OpName,
    /// The attributes that the file gives a name. Few ops have any.
    pub named: Option<Box<Attrs>>,
    pub properties: Option<Cursor<'s>>,
}

pub struct OpReader<'s, 'e> {
    entries: &'e mut Entries<'s>,
    pub graph: Graph<Opcode>,
    pub known: Vec<KnownOp<'s>>,
    /// By number. `None` if the value is neither defined nor used yet.
    values: Vec<Option<ValueId>>,
    /// Each block and each value takes a byte or more, so no more than this can still come.
    room: u64,
    depth: usize,
}

/// The region that is being read.
struct Scope {
    blocks: Vec<BlockId>,
    /// The numbers of its values that are not defined yet.
    numbers: std::ops::Range<usize>,
}

impl<'s, 'e> OpReader<'s, 'e> {
    pub fn new(entries: &'e mut Entries<'s>) -> Self {
        let room = entries.file.source.text().len() as u64;
        let (graph, known, values, depth) = Default::default();
        Self { entries, graph, known, values, room, depth }
    }

    /// The outermost block, which is in no region.
    pub fn top_level(&mut self) -> Result<BlockId> {
        let mut cursor = self.entries.file.section(Section::Ops)?;
        let block = self.graph.create_block();
        self.block(&mut cursor, block, &mut Scope { blocks: Vec::new(), numbers: 0..0 })?;
        cursor.finish("the section of ops").map(|()| block)
    }

    fn has(&self, version: u64) -> bool {
        self.entries.file.version >= version
    }

    fn block(&mut self, cursor: &mut Cursor<'s>, block: BlockId, scope: &mut Scope) -> Result<()> {
        let (op_count, has_arguments) = cursor.flagged()?;
        if has_arguments {
            let count = cursor.count()?;
            (0..count).try_for_each(|_| self.argument(cursor, block, scope))?;
            if self.has(version::USE_LIST_ORDERS) && cursor.byte()? != 0 {
                skip_use_list_orders(cursor, count)?;
            }
        }
        (0..cursor.check_count(op_count)?).try_for_each(|_| self.op(cursor, block, scope))
    }

    fn argument(&mut self, cursor: &mut Cursor, block: BlockId, scope: &mut Scope) -> Result<()> {
        let start = *cursor;
        let (ty, has_location) = if self.has(version::OPTIONAL_LOCATIONS) {
            cursor.flagged()?
        } else {
            (cursor.varint()?, true)
        };
        let ty = self.entries.type_at(ty, start)?;
        let location =
            if has_location { self.entries.location(cursor)? } else { Location::unknown() };
        let origin = Origin { position: start.position(), location: Some(location) };
        let value = self.graph.add_argument(block, ty, origin);
        self.define(value, scope, start)
    }

    fn op(&mut self, cursor: &mut Cursor<'s>, block: BlockId, scope: &mut Scope) -> Result<()> {
        let file = self.entries.file;
        let start = *cursor;
        let name = cursor.pick("op name", &file.op_names)?;
        let parts = cursor.byte()?;
        let has = |part| parts & part != 0;
        let location = Some(self.entries.location(cursor)?);
        let attrs = if has(part::ATTRIBUTES) { self.dictionary(cursor)? } else { Attrs::default() };
        let properties =
            has(part::PROPERTIES).then(|| cursor.pick("property list", &file.properties).copied());
        let properties = properties.transpose()?;
        let mut results = SmallVec::<[_; 2]>::new();
        if has(part::RESULTS) {
            results = cursor.list(|cursor| self.entries.ty(cursor))?;
        }
        let mut operands = SmallVec::<[_; 6]>::new();
        if has(part::OPERANDS) {
            operands = cursor.list(|cursor| self.operand(cursor))?;
        }

        let opcode = Opcode { op: name.def.kind, release: PROVISIONAL };
        let origin = Origin { position: start.position(), location };
        let op = self.graph.create_op(opcode, &operands, results, attrs, origin);
        self.graph.place(op, block, None);
        self.keep_properties(op, name, properties, start)?;
        if has(part::SUCCESSORS) {
            self.graph[op].extras_mut().successors =
                cursor.list(|cursor| cursor.pick("block", &scope.blocks).copied())?;
        }
        if has(part::USE_LIST_ORDERS) {
            skip_use_list_orders(cursor, self.graph[op].results().len())?;
        }
        self.graph[op].results().try_for_each(|result| self.define(result, scope, start))?;
        if has(part::REGIONS) { self.regions(cursor, op) } else { Ok(()) }
    }

    fn dictionary(&mut self, cursor: &mut Cursor) -> Result<Attrs> {
        let start = *cursor;
        match self.entries.attr(cursor)? {
            Attr::Dictionary(entries) => Ok(Attrs::clone(&entries)),
            other => Err(start.error(format!("expected a dictionary, found {other}"))),
        }
    }

    fn keep_properties(
        &mut self,
        id: OpId,
        name: &'s OpName,
        mut properties: Option<Cursor<'s>>,
        place: Cursor,
    ) -> Result<()> {
        if name.def.kind == OpKind::Foreign {
            self.graph[id].extras_mut().name = name.text.clone().into();
            let Some(mut properties) = properties else { return Ok(()) };
            if name.is_registered {
                return Err(super::unnamed_properties(
                    place.position(),
                    &name.text,
                    "tosa-opt does not know the op",
                ));
            }
            let attr = self.entries.attr(&mut properties)?;
            self.graph.set_foreign_properties(id, Some(attr));
            return properties.finish("the properties of this op");
        }
        if let Some(mut dictionary) = properties.take_if(|_| !name.is_registered) {
            for (name, attr) in self.dictionary(&mut dictionary)?.into_entries() {
                if self.graph[id].attrs().get(&name).is_some_and(|other| *other != attr) {
                    return Err(
                        place.error(format!("`{name}` is both a property and an attribute"))
                    );
                }
                self.graph.set_attr(id, name, attr);
            }
            dictionary.finish("the properties of this op")?;
        }
        let named = Some(self.graph[id].attrs()).filter(|it| !it.is_empty());
        self.known.push(KnownOp { id, name, named: named.cloned().map(Box::new), properties });
        Ok(())
    }

    fn operand(&mut self, cursor: &mut Cursor) -> Result<ValueId> {
        let start = *cursor;
        let number = start.check_index("value", cursor.varint()?, self.values.len())?;
        let stand_in = || self.graph.create_value(Type::new(TypeKind::None), Definition::Pending);
        Ok(*self.values[number].get_or_insert_with(stand_in))
    }

    fn define(&mut self, value: ValueId, scope: &mut Scope, place: Cursor) -> Result<()> {
        let number = scope.numbers.next();
        let number =
            number.ok_or_else(|| place.error("the region has more values than it says"))?;
        if let Some(stand_in) = self.values[number].replace(value) {
            self.graph.replace_uses(stand_in, value);
        }
        Ok(())
    }

    fn regions(&mut self, cursor: &mut Cursor<'s>, op: OpId) -> Result<()> {
        let (count, is_isolated) = cursor.flagged()?;
        if !is_isolated {
            return self.add_regions(cursor, op, count);
        }
        let outer_values = std::mem::take(&mut self.values);
        if self.has(version::NESTED_SECTIONS) {
            let mut section = cursor.nested_section(Section::Ops)?;
            self.add_regions(&mut section, op, count)?;
            section.finish("the section of these regions")?;
        } else {
            self.add_regions(cursor, op, count)?;
        }
        self.values = outer_values;
        Ok(())
    }

    fn add_regions(&mut self, cursor: &mut Cursor<'s>, op: OpId, count: u64) -> Result<()> {
        if self.depth == MAX_NESTING {
            return Err(too_deep(cursor.position()));
        }
        self.depth += 1;
        for _ in 0..cursor.check_count(count)? {
            let region = self.region(cursor)?;
            self.graph.add_region(op, region);
        }
        self.depth -= 1;
        Ok(())
    }

    fn region(&mut self, cursor: &mut Cursor<'s>) -> Result<RegionId> {
        let start = *cursor;
        let region = self.graph.create_region();
        let block_count = self.claim(cursor)?;
        if block_count == 0 {
            return Ok(region);
        }
        let first = self.values.len();
        let end = first + self.claim(cursor)?;
        self.values.resize(end, None);
        let blocks = (0..block_count).map(|_| self.graph.create_block()).collect();
        let mut scope = Scope { blocks, numbers: first..end };
        for index in 0..block_count {
            let block = scope.blocks[index];
            self.graph.add_block(region, block);
            self.block(cursor, block, &mut scope)?;
        }
        if !scope.numbers.is_empty() {
            let missing = counted(scope.numbers.len(), "value");
            return Err(start.error(format!("the region has {missing} fewer than it says")));
        }
        self.values.truncate(first);
        Ok(region)
    }

    /// A count of blocks or values, for which memory is set aside before they are read.
    fn claim(&mut self, cursor: &mut Cursor) -> Result<usize> {
        let count = cursor.count()?;
        self.room = self.room.checked_sub(count as u64).ok_or_else(|| {
            cursor.error("the regions have more blocks and values than the file has bytes")
        })?;
        Ok(count)
    }
}

/// The order of a value's uses decides nothing here.
fn skip_use_list_orders(cursor: &mut Cursor, value_count: usize) -> Result<()> {
    let are_numbered = value_count > 1;
    for _ in 0..if are_numbered { cursor.count()? } else { 1 } {
        if are_numbered {
            cursor.varint()?;
        }
        let (length, _) = cursor.flagged()?;
        (0..length).try_for_each(|_| cursor.varint().map(drop))?;
    }
    Ok(())
}
