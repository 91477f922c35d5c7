//! `--cse`: one op for each pure computation.

use crate::dialect::{Family, Module, Op};
use crate::ir::{BlockId, Location, OpId, ValueId};
use crate::passes::common::quantized_patterns::narrowing_rescale_of;
use crate::passes::{Context, PassDef};
use crate::rewrite::{EquivalentOps, Grade, Rule};

pub static PASS: PassDef = PassDef {
    name: "cse",
    summary: "Merge ops that compute the same thing",
    options: &[],
    run: |module, _, context| {
        let root = module.root;
        let mut merger = Merger { module, context, dead: Vec::new(), borrowed: Vec::new() };
        merger.visit_regions(root, &mut Vec::new());
        merger.give_back_rescales();
        merger.dead.into_iter().for_each(|op| module.erase(op));
        Ok(())
    },
};

const RULE: Rule = Rule { name: "merge-equal-ops", grade: Grade::Exact };

struct Merger<'a> {
    module: &'a mut Module,
    context: &'a mut Context,
    dead: Vec<OpId>,
    /// Each operand that reads an earlier widening `rescale` for now, with its own.
    borrowed: Vec<(OpId, usize, ValueId)>,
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
            let keeps_quantization = self.context.policy.keeps_quantization;
            if keeps_quantization && op.is_widening_rescale() {
                self.context.journal.refused(
                    RULE,
                    op,
                    "a widening rescale stays with its one user",
                );
                self.borrow_rescale(id, earlier);
            } else if keeps_quantization && !are_rescaled_alike(op, self.module.op(earlier)) {
                self.context.journal.refused(RULE, op, "a wide result stays with its one rescale");
            } else if self.context.journal.take_fuel() {
                self.context.journal.applied(RULE, op);
                self.merge(id, earlier);
            }
        }
    }

    /// Lets the users of `op` read `earlier` until the walk is over, so that equal ones merge.
    fn borrow_rescale(&mut self, op: OpId, earlier: OpId) {
        let [own, shared] = [op, earlier].map(|op| self.module.op(op).result().id);
        for user in self.module.users(own) {
            let indices = self.module[user].operands().enumerate().filter(|&(_, it)| it == own);
            self.borrowed.extend(indices.map(|(index, _)| (user, index, own)));
        }
        self.module.replace_uses(own, shared);
    }

    fn give_back_rescales(&mut self) {
        for (user, index, own) in std::mem::take(&mut self.borrowed) {
            let mut operands: Vec<_> = self.module[user].operands().collect();
            operands[index] = own;
            self.module.set_operands(user, &operands);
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

/// Whether two equal ops have no narrowing `rescale` after them, or equal ones, which merge in turn.
fn are_rescaled_alike(a: Op, b: Op) -> bool {
    let rescale = |op: Op<'_>| {
        op.results().next().and_then(narrowing_rescale_of).map(|rescale| {
            let parameters: Vec<_> =
                rescale.parameter_operands().map(|it| it.constant().ok_or(it.id)).collect();
            (rescale.attrs().clone(), rescale.ty().clone(), parameters)
        })
    };
    a.family() == Family::Constant || rescale(a) == rescale(b)
}

/// The visible op that computes the same as `op`. Without one, `op` itself becomes visible.
fn find_or_insert(visible: &mut [EquivalentOps], op: Op) -> Option<OpId> {
    if !op.is_pure() || op.def().is_terminator {
        return None;
    }
    let (innermost, outer) = visible.split_last_mut()?;
    outer.iter().find_map(|known| known.find(op)).or_else(|| innermost.find_or_insert(op))
}
