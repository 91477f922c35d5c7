//! Dataflow: ops, the values that they define and use, and the blocks and regions that they own.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

use super::layout::Layout;
use super::{Attr, Attrs, KeptNames, Name, Origin, ResourceTable, Type};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OpId(u32);
entity_impl!(OpId, "op");

impl OpId {
    /// The ops that were made from one on and before another, oldest first.
    pub fn each_in(range: std::ops::Range<Self>) -> impl DoubleEndedIterator<Item = Self> {
        (range.start.0..range.end.0).map(Self)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValueId(u32);
entity_impl!(ValueId, "value");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BlockId(u32);
entity_impl!(BlockId, "block");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RegionId(u32);
entity_impl!(RegionId, "region");

/// Owns everything by id. Ids are never reused, so one that is kept cannot come to mean another op.
#[derive(Clone)]
pub struct Graph<Kind> {
    ops: PrimaryMap<OpId, OpData<Kind>>,
    values: PrimaryMap<ValueId, ValueData>,
    blocks: PrimaryMap<BlockId, BlockData>,
    regions: PrimaryMap<RegionId, RegionData>,
    pub(super) layout: Layout,
    pub resources: ResourceTable,
    /// `None` if values are numbered anew whenever they are printed.
    pub kept_names: Option<KeptNames>,
}

#[derive(Clone)]
pub struct OpData<Kind> {
    pub kind: Kind,
    /// Boxed, since many ops have no attributes, and a smaller table is quicker to walk.
    attrs: Option<Box<Attrs>>,
    pub origin: Origin,
    operands: SmallVec<[Operand; 2]>,
    /// Results have consecutive ids.
    results: std::ops::Range<u32>,
    extras: Option<Box<Extras>>,
}

/// What few ops have.
#[derive(Clone, Default)]
pub struct Extras {
    regions: Vec<RegionId>,
    pub successors: Vec<BlockId>,
    /// The name of an op that its kind does not name.
    pub name: Name,
    /// The `<{…}>` of such an op.
    properties: Option<Attr>,
}

#[derive(Clone, Copy)]
struct Operand {
    value: ValueId,
    /// Where this use stands in the value's list, so that removing it takes constant time.
    slot: u32,
}

#[derive(Clone)]
struct ValueData {
    ty: Type,
    definition: Definition,
    /// Each user, and which of its operands this is.
    uses: SmallVec<[(OpId, u32); 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Definition {
    Result(OpId),
    Argument(BlockId),
    /// Stands in for a value that is used before it is defined.
    Pending,
}

#[derive(Clone, Default)]
struct BlockData {
    arguments: Vec<ValueId>,
    argument_origins: Vec<Origin>,
    region: PackedOption<RegionId>,
}

#[derive(Clone, Default)]
struct RegionData {
    blocks: Vec<BlockId>,
    owner: PackedOption<OpId>,
}

impl<Kind> Default for Graph<Kind> {
    fn default() -> Self {
        Self {
            ops: PrimaryMap::new(),
            values: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            regions: PrimaryMap::new(),
            layout: Layout::default(),
            resources: ResourceTable::default(),
            kept_names: None,
        }
    }
}

impl<Kind> std::ops::Index<OpId> for Graph<Kind> {
    type Output = OpData<Kind>;

    fn index(&self, op: OpId) -> &OpData<Kind> {
        &self.ops[op]
    }
}

impl<Kind> std::ops::IndexMut<OpId> for Graph<Kind> {
    fn index_mut(&mut self, op: OpId) -> &mut OpData<Kind> {
        &mut self.ops[op]
    }
}

impl<Kind> OpData<Kind> {
    pub fn operands(&self) -> impl ExactSizeIterator<Item = ValueId> + DoubleEndedIterator + Clone {
        self.operands.iter().map(|operand| operand.value)
    }

    pub fn operand(&self, index: usize) -> Option<ValueId> {
        self.operands.get(index).map(|operand| operand.value)
    }

    pub fn results(&self) -> impl ExactSizeIterator<Item = ValueId> + Clone + use<Kind> {
        self.results.clone().map(ValueId)
    }

    pub fn attrs(&self) -> &Attrs {
        static NONE: Attrs = Attrs::new();
        self.attrs.as_deref().unwrap_or(&NONE)
    }

    /// The `<{…}>` of an op that its kind does not name.
    pub fn foreign_properties(&self) -> Option<&Attr> {
        self.extras()?.properties.as_ref()
    }

    /// The values of its attributes, and its foreign properties.
    pub fn all_attrs(&self) -> impl Iterator<Item = &Attr> {
        self.attrs().iter().map(|(_, attr)| attr).chain(self.foreign_properties())
    }

    pub fn regions(&self) -> &[RegionId] {
        self.extras().map_or(&[], |extras| &extras.regions)
    }

    pub fn successors(&self) -> &[BlockId] {
        self.extras().map_or(&[], |extras| &extras.successors)
    }

    pub fn extras(&self) -> Option<&Extras> {
        self.extras.as_deref()
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}

/// Ops.
impl<Kind> Graph<Kind> {
    /// Makes an op that is in no block yet.
    pub fn create_op(
        &mut self,
        kind: Kind,
        operands: &[ValueId],
        result_types: impl IntoIterator<Item = Type>,
        attrs: Attrs,
        origin: Origin,
    ) -> OpId {
        let op = self.ops.next_key();
        let first = self.values.next_key().0;
        for ty in result_types {
            self.create_value(ty, Definition::Result(op));
        }
        attrs.iter().for_each(|(_, attr)| self.resources.add_uses(attr));
        let results = first..self.values.next_key().0;
        self.ops.push(OpData {
            kind,
            attrs: boxed(attrs),
            origin,
            operands: SmallVec::new(),
            results,
            extras: None,
        });
        self.layout.add_op();
        self.add_operands(op, operands);
        op
    }

    /// About how many basic steps it takes to look at every op.
    pub fn walk_work(&self) -> usize {
        16 * self.ops.len()
    }

    /// A default `T` for each op.
    pub fn op_table<T: Clone + Default>(&self) -> SecondaryMap<OpId, T> {
        let mut table = SecondaryMap::new();
        table.resize(self.ops.len());
        table
    }

    /// The id that the next new op will get. Those of later ops follow it.
    pub fn next_op_id(&self) -> OpId {
        self.ops.next_key()
    }

    /// The ops from the last one made back to `first`.
    pub fn newest_until(&self, first: OpId) -> impl Iterator<Item = OpId> + use<Kind> {
        OpId::each_in(first..self.next_op_id()).rev()
    }

    /// Erases `first` and every op that was made after it.
    pub fn erase_since(&mut self, first: OpId) {
        self.newest_until(first).for_each(|op| self.erase(op));
    }

    pub fn set_operands(&mut self, op: OpId, operands: &[ValueId]) {
        while let Some(Operand { value, slot }) = self.ops[op].operands.pop() {
            let uses = &mut self.values[value].uses;
            uses.swap_remove(slot as usize);
            if let Some(&(moved, index)) = uses.get(slot as usize) {
                self.ops[moved].operands[index as usize].slot = slot;
            }
        }
        self.add_operands(op, operands);
    }

    #[inline(always)]
    fn add_operands(&mut self, op: OpId, operands: &[ValueId]) {
        for (index, &value) in operands.iter().enumerate() {
            let operand = self.add_use(value, op, index as u32);
            self.ops[op].operands.push(operand);
        }
    }

    /// Removes `op` and the ops inside it, and frees their constants.
    pub fn erase(&mut self, op: OpId) {
        self.descendants(op).into_iter().for_each(|nested| self.empty(nested));
        self.empty(op);
    }

    #[inline(always)]
    fn empty(&mut self, op: OpId) {
        self.detach(op);
        self.set_operands(op, &[]);
        self.ops[op].operands = SmallVec::new();
        self.replace_attrs(op, Attrs::default());
        if self.ops[op].foreign_properties().is_some() {
            self.set_foreign_properties(op, None);
        }
    }

    fn add_use(&mut self, value: ValueId, op: OpId, index: u32) -> Operand {
        let uses = &mut self.values[value].uses;
        uses.push((op, index));
        Operand { value, slot: uses.len() as u32 - 1 }
    }
}

/// Attributes. Every change passes here, so that the resources' uses stay counted.
impl<Kind> Graph<Kind> {
    pub fn set_attr(&mut self, op: OpId, name: impl Into<Name>, attr: Attr) {
        self.resources.add_uses(&attr);
        if let Some(former) = self.ops[op].attrs.get_or_insert_default().set(name, attr) {
            self.resources.remove_uses(&former);
        }
    }

    pub fn remove_attr(&mut self, op: OpId, name: &str) -> Option<Attr> {
        let former = self.ops[op].attrs.as_mut()?.remove(name)?;
        self.resources.remove_uses(&former);
        Some(former)
    }

    /// Returns the former ones.
    pub fn replace_attrs(&mut self, op: OpId, attrs: Attrs) -> Attrs {
        attrs.iter().for_each(|(_, attr)| self.resources.add_uses(attr));
        let former = std::mem::replace(&mut self.ops[op].attrs, boxed(attrs));
        let former = former.map(|former| *former).unwrap_or_default();
        former.iter().for_each(|(_, attr)| self.resources.remove_uses(attr));
        former
    }

    pub fn set_foreign_properties(&mut self, op: OpId, properties: Option<Attr>) {
        properties.iter().for_each(|attr| self.resources.add_uses(attr));
        let former = std::mem::replace(&mut self.ops[op].extras_mut().properties, properties);
        former.iter().for_each(|attr| self.resources.remove_uses(attr));
    }
}

fn boxed(attrs: Attrs) -> Option<Box<Attrs>> {
    if attrs.is_empty() { None } else { Some(Box::new(attrs)) }
}

/// Values.
impl<Kind> Graph<Kind> {
    pub fn create_value(&mut self, ty: Type, definition: Definition) -> ValueId {
        self.values.push(ValueData { ty, definition, uses: SmallVec::new() })
    }

    pub fn type_of(&self, value: ValueId) -> &Type {
        &self.values[value].ty
    }

    pub fn set_type(&mut self, value: ValueId, ty: Type) {
        self.values[value].ty = ty;
    }

    pub fn definition(&self, value: ValueId) -> Definition {
        self.values[value].definition
    }

    /// One entry per use, so an op that uses `value` twice comes twice.
    pub fn users(&self, value: ValueId) -> impl ExactSizeIterator<Item = OpId> + Clone {
        self.values[value].uses.iter().map(|&(op, _)| op)
    }

    /// From now on, its values keep their names, and these have the given ones.
    pub fn keep_names(&mut self, names: &[(String, ValueId)]) {
        let kept = self.kept_names.get_or_insert_default();
        names.iter().for_each(|(name, value)| kept.set(*value, name));
    }

    pub fn replace_uses(&mut self, old: ValueId, new: ValueId) {
        if let Some(names) = &mut self.kept_names {
            names.hand_on(old, new);
        }
        for (op, index) in std::mem::take(&mut self.values[old].uses) {
            self.ops[op].operands[index as usize] = self.add_use(new, op, index);
        }
    }
}

/// Blocks and regions.
impl<Kind> Graph<Kind> {
    pub fn create_block(&mut self) -> BlockId {
        self.layout.add_block();
        self.blocks.push(BlockData::default())
    }

    pub fn create_region(&mut self) -> RegionId {
        self.regions.push(RegionData::default())
    }

    pub fn add_argument(&mut self, block: BlockId, ty: Type, origin: Origin) -> ValueId {
        let value = self.create_value(ty, Definition::Argument(block));
        self.blocks[block].arguments.push(value);
        self.blocks[block].argument_origins.push(origin);
        value
    }

    /// Removes each argument for which `keeps` has false. Those must have no users.
    pub fn retain_arguments(&mut self, block: BlockId, keeps: &[bool]) {
        let BlockData { arguments, argument_origins, .. } = &mut self.blocks[block];
        let all = std::mem::take(arguments).into_iter().zip(std::mem::take(argument_origins));
        let kept = all.zip(keeps).filter(|&(_, &is_kept)| is_kept);
        (*arguments, *argument_origins) = kept.map(|(argument, _)| argument).unzip();
    }

    pub fn add_block(&mut self, region: RegionId, block: BlockId) {
        self.regions[region].blocks.push(block);
        self.blocks[block].region = region.into();
    }

    pub fn add_region(&mut self, op: OpId, region: RegionId) {
        self.ops[op].extras_mut().regions.push(region);
        self.regions[region].owner = op.into();
        self.layout.owners.insert(op);
    }

    /// Adds a region of just this block.
    pub fn add_body(&mut self, op: OpId, block: BlockId) {
        let region = self.create_region();
        self.add_block(region, block);
        self.add_region(op, region);
    }

    pub fn move_regions(&mut self, from: OpId, to: OpId) {
        for region in std::mem::take(&mut self.ops[from].extras_mut().regions) {
            self.add_region(to, region);
        }
    }

    pub fn arguments(&self, block: BlockId) -> &[ValueId] {
        &self.blocks[block].arguments
    }

    /// Where `value` stands among them. They are made in order, so their ids are sorted.
    pub fn argument_index(&self, block: BlockId, value: ValueId) -> Option<usize> {
        self.arguments(block).binary_search(&value).ok()
    }

    pub fn argument_origins(&self, block: BlockId) -> &[Origin] {
        &self.blocks[block].argument_origins
    }

    pub fn argument_origins_mut(&mut self, block: BlockId) -> &mut [Origin] {
        &mut self.blocks[block].argument_origins
    }

    pub fn blocks(&self, region: RegionId) -> &[BlockId] {
        &self.regions[region].blocks
    }

    /// The blocks of all of `op`'s regions.
    pub fn blocks_in(&self, op: OpId) -> impl Iterator<Item = BlockId> {
        self.ops[op].regions().iter().flat_map(|&region| self.blocks(region)).copied()
    }

    pub fn region_of(&self, block: BlockId) -> Option<RegionId> {
        self.blocks[block].region.expand()
    }

    pub fn owner_of(&self, block: BlockId) -> Option<OpId> {
        self.regions[self.region_of(block)?].owner.expand()
    }
}
