//! Merges equal constants and moves them to the front, in the order that `mlir-opt` gives them.

use super::{EquivalentOps, Policy};
use crate::dialect::{Family, Module};
use crate::ir::{BlockId, Location, OpId, RegionId};

/// Where constants gather: the first block of a region that may not use values from outside.
struct Scope {
    entry: BlockId,
    known: EquivalentOps,
    /// The last of the constants that lead the block.
    last: Option<OpId>,
}

pub fn merge_and_hoist(module: &mut Module, policy: &Policy) {
    for root in module.roots() {
        visit_regions(module, policy, root, None);
    }
}

fn visit_regions(module: &mut Module, policy: &Policy, op: OpId, outer: Option<&mut Scope>) {
    let mut outer = outer.filter(|_| policy.may_capture(module.op(op)));
    for region in module[op].regions().to_vec() {
        let Some(&entry) = module.blocks(region).first() else { continue };
        let mut own = Scope { entry, known: EquivalentOps::default(), last: None };
        visit_region(module, policy, region, outer.as_deref_mut().unwrap_or(&mut own));
    }
}

fn visit_region(module: &mut Module, policy: &Policy, region: RegionId, scope: &mut Scope) {
    for block in module.blocks(region).to_vec() {
        let mut next = module.first_op(block);
        while let Some(op) = next {
            next = module.next_op(op);
            if module.op(op).family() == Family::Constant {
                visit_constant(module, op, scope);
            } else if !module[op].regions().is_empty() {
                visit_regions(module, policy, op, Some(scope));
            }
        }
    }
}

/// The first of equal constants wins. One that does not continue the leading run goes to the very front.
fn visit_constant(module: &mut Module, op: OpId, scope: &mut Scope) {
    if let Some(earlier) = scope.known.find_or_insert(module.op(op)) {
        module.supersede(op, module.op(earlier).result().id);
        // It now stands for several places in the source.
        module[earlier].origin.location = Some(Location::unknown());
    } else if module.block_of(op) == Some(scope.entry) && module.previous_op(op) == scope.last {
        scope.last = Some(op);
    } else {
        let front = module.first_op(scope.entry);
        module.place(op, scope.entry, front);
        scope.last.get_or_insert(op);
    }
}
