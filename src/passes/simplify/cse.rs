//! `--cse`: one op for each pure computation.

use crate::dialect::{Module, Op};
use crate::ir::{BlockId, Location, OpId};
use crate::passes::{Context, PassDef};
use crate::rewrite::{EquivalentOps, Grade, Rule};

pub static PASS: PassDef = PassDef {
    name: "cse",
    summary: "Merge ops that compute the same thing",
    options: &[],
    run: |module, _, context| {
        let root = module.root;
        let mut merger = Merger { module, context, dead: Vec::new() };
        merger.visit_regions(root, &mut Vec::new());
        merger.dead.into_iter().for_each(|op| module.erase(op));
        Ok(())
    },
};

const RULE: Rule = Rule { name: "merge-equal-ops", grade: Grade::Exact };

struct Merger<'a> {
    module: &'a mut Module,
    context: &'a mut Context,
    dead: Vec<OpId>,
}

impl Merger<'_> {
    /// `visible` has the ops of each block whose values can be used here.
    fn visit_regions(&mut self, op: OpId, visible: &mut Vec<EquivalentOps>) {
        let mut own = Vec::new();
        let visible =
            if self.context.policy.may_capture(self.module.op(op)) { visible } else { &mut own };
        for region in self.module[op].regions().to_vec() {
            // The first block comes before all the others, so it stays visible for them.
            let outer = visible.len();
            for block in self.module.blocks(region).to_vec() {
                visible.push(EquivalentOps::default());
                self.visit_block(block, visible);
                visible.truncate(outer + 1);
            }
            visible.truncate(outer);
        }
    }

    fn visit_block(&mut self, block: BlockId, visible: &mut Vec<EquivalentOps>) {
        for id in self.module.ops_in(block).collect::<Vec<_>>() {
            if self.module.op(id).is_dead() {
                self.dead.push(id);
                continue;
            }
            self.visit_regions(id, visible);
            let op = self.module.op(id);
            let Some(earlier) = find_or_insert(visible, op) else { continue };
            if self.context.policy.keeps_quantization && op.is_widening_rescale() {
                self.context.journal.refused(
                    RULE,
                    op,
                    "a widening rescale stays with its one user",
                );
            } else {
                self.context.journal.applied(RULE, op);
                self.merge(id, earlier);
            }
        }
    }

    fn merge(&mut self, op: OpId, earlier: OpId) {
        let module = &mut *self.module;
        for (old, new) in module[op].results().zip(module[earlier].results()) {
            module.replace_uses(old, new);
        }
        if module[earlier].origin.location == Some(Location::unknown()) {
            module[earlier].origin = module[op].origin.clone();
        }
        self.dead.push(op);
    }
}

/// The visible op that computes the same as `op`. Without one, `op` itself becomes visible.
fn find_or_insert(visible: &mut [EquivalentOps], op: Op) -> Option<OpId> {
    if !op.is_pure() || op.def().is_terminator {
        return None;
    }
    let (innermost, outer) = visible.split_last_mut()?;
    outer.iter().find_map(|known| known.find(op)).or_else(|| innermost.find_or_insert(op))
}
