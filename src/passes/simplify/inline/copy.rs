//! Copies a function's body to where it is called.

use foldhash::HashMap;

use super::forwarding::Forwarding;
use crate::dialect::{Module, Op};
use crate::ir::{BlockId, Location, OpId, Origin, RegionId, ValueId};

/// Puts the ops of `body`, which ends with `return`, in the place of `call`, and returns them.
/// The call stays if it hides a constant from an op that would reject that as a parameter.
pub fn replace_call(
    module: &mut Module,
    call: OpId,
    body: BlockId,
    forwarding: &mut Forwarding,
) -> Option<Vec<OpId>> {
    forwarding.enter_function_of(module, call);
    let first = module.next_op_id();
    let block = module.block_of(call).expect("the call is in a block");
    let mut copier = Copier {
        values: module.arguments(body).iter().copied().zip(module[call].operands()).collect(),
        blocks: HashMap::default(),
        copies: Vec::new(),
        site: module[call].origin.location(),
        module,
    };
    let mut ops = copier.copy_ops(body, block, Some(call));
    copier.connect();

    let returned = ops.pop().expect("the body ends with `return`");
    let values: Vec<_> = module[returned].operands().collect();
    module.erase(returned);
    let results = module[call].results().zip(values);
    let is_rejected = |op: Op| op.parameter_operands().len() > 0 && op.verify().is_err();
    if module.newest_until(first).any(|op| is_rejected(module.op(op)))
        || results.clone().any(|(result, value)| !forwarding.accepts(module, result, value))
    {
        module.erase_since(first);
        return None;
    }
    results.for_each(|(result, value)| forwarding.replace(module, result, value));
    module.erase(call);
    Some(ops)
}

struct Copier<'m> {
    module: &'m mut Module,
    /// The call's location.
    site: Location,
    values: HashMap<ValueId, ValueId>,
    blocks: HashMap<BlockId, BlockId>,
    /// Each original op, and its copy.
    copies: Vec<(OpId, OpId)>,
}

impl Copier<'_> {
    fn copy_ops(&mut self, from: BlockId, to: BlockId, next: Option<OpId>) -> Vec<OpId> {
        let originals: Vec<_> = self.module.ops_in(from).collect();
        let copies: Vec<_> = originals.into_iter().map(|op| self.copy_op(op)).collect();
        copies.iter().for_each(|&copy| self.module.place(copy, to, next));
        copies
    }

    fn copy_op(&mut self, op: OpId) -> OpId {
        let data = self.module[op].clone();
        let types: Vec<_> =
            data.results().map(|result| self.module.type_of(result).clone()).collect();
        let origin = self.called(data.origin.clone());
        let copy = self.module.create_op(data.kind, &[], types, data.attrs().clone(), origin);
        self.values.extend(data.results().zip(self.module[copy].results()));
        if let Some(extras) = data.extras() {
            self.module[copy].extras_mut().name = extras.name.clone();
            self.module.set_foreign_properties(copy, data.foreign_properties().cloned());
        }
        for &region in data.regions() {
            let region = self.copy_region(region);
            self.module.add_region(copy, region);
        }
        self.copies.push((op, copy));
        copy
    }

    fn copy_region(&mut self, original: RegionId) -> RegionId {
        let region = self.module.create_region();
        for from in self.module.blocks(original).to_vec() {
            let block = self.module.create_block();
            self.module.add_block(region, block);
            self.blocks.insert(from, block);
            for (index, argument) in self.module.arguments(from).to_vec().into_iter().enumerate() {
                let origin = self.called(self.module.argument_origins(from)[index].clone());
                let ty = self.module.type_of(argument).clone();
                self.values.insert(argument, self.module.add_argument(block, ty, origin));
            }
            self.copy_ops(from, block, None);
        }
        region
    }

    /// Operands and successors come last, since they may stand later in the text than their users.
    fn connect(self) {
        for (op, copy) in self.copies {
            let operands: Vec<_> = self.module[op]
                .operands()
                .map(|value| self.values.get(&value).copied().unwrap_or(value))
                .collect();
            self.module.set_operands(copy, &operands);
            for successor in self.module[op].successors().to_vec() {
                self.module[copy].extras_mut().successors.push(self.blocks[&successor]);
            }
        }
    }

    fn called(&self, origin: Origin) -> Origin {
        Origin { location: Some(origin.location().called_at(&self.site)), ..origin }
    }
}
