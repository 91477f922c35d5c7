//! `cse`: one op for each pure computation.

use crate::dialect::{Family, Module, Op};
use crate::ir::{BlockId, OpId, ValueId};
use crate::passes::analyses::quantized_patterns::narrowing_rescale_of;
use crate::passes::context::{Context, PassResult};
use crate::rewrite::{Edit, EquivalentOps, Rewriter, Rule};

const RULE: Rule = Rule::exact("merge-equal-ops");

#[derive(Default)]
pub struct Options {
    /// Whether the ops of a quantized pattern merge only all together.
    pub keeps_quantization: bool,
}

pub fn run(module: &mut Module, context: &mut Context, options: &Options) -> PassResult {
    let mut merger = Merger {
        rewriter: context.rewriter(module),
        keeps_quantization: options.keeps_quantization,
        dead: Vec::new(),
        borrowed: Vec::new(),
    };
    for root in merger.rewriter.module().roots() {
        merger.visit_regions(root, &mut Vec::new());
    }
    merger.give_back_rescales();
    // Only now, as in `mlir-opt`, so that they still count when regions are compared.
    for op in merger.dead {
        if merger.rewriter.module().is_live(op) {
            merger.rewriter.erase(op);
        }
    }
    Ok(())
}

struct Merger<'m> {
    rewriter: Rewriter<'m>,
    keeps_quantization: bool,
    dead: Vec<OpId>,
    /// Each operand that reads an earlier widening `rescale` for now, with its own.
    borrowed: Vec<(OpId, usize, ValueId)>,
}

impl Merger<'_> {
    /// `visible` has the ops of each block whose values can be used here.
    fn visit_regions(&mut self, op: OpId, visible: &mut Vec<EquivalentOps>) {
        let mut own = Vec::new();
        let may_capture = self.rewriter.policy().may_capture(self.rewriter.module().op(op));
        let visible = if may_capture { visible } else { &mut own };
        for region in self.rewriter.module()[op].regions().to_vec() {
            // The first block comes before all the others, so it stays visible for them.
            let outer = visible.len();
            for block in self.rewriter.module().blocks(region).to_vec() {
                visible.push(EquivalentOps::default());
                self.visit_block(block, visible);
                visible.truncate(outer + 1);
            }
            visible.truncate(outer);
        }
    }

    fn visit_block(&mut self, block: BlockId, visible: &mut Vec<EquivalentOps>) {
        for id in self.rewriter.module().ops_in(block).collect::<Vec<_>>() {
            if self.rewriter.module().op(id).is_dead() {
                self.dead.push(id);
                continue;
            }
            self.visit_regions(id, visible);
            let op = self.rewriter.module().op(id);
            let Some(earlier) = find_or_insert(visible, op) else { continue };
            if self.keeps_quantization && op.is_widening_rescale() {
                self.rewriter.refuse(RULE, id, "a widening rescale stays with its one user");
                self.borrow_rescale(id, earlier);
            } else if self.keeps_quantization && !are_rescaled_alike(op, op.module.op(earlier)) {
                self.rewriter.refuse(RULE, id, "a wide result stays with its one rescale");
            } else {
                let _ = self.rewriter.apply_edit(RULE, id, Edit::MergeInto(earlier));
            }
        }
    }

    /// Lets the users of `op` read `earlier` until the walk is over, so that equal ones merge.
    fn borrow_rescale(&mut self, op: OpId, earlier: OpId) {
        let module = self.rewriter.module();
        let [own, shared] = [op, earlier].map(|op| module.op(op).result().id);
        let first = self.borrowed.len();
        for user in module.users(own) {
            let indices = module[user].operands().enumerate().filter(|&(_, it)| it == own);
            self.borrowed.extend(indices.map(|(index, _)| (user, index, own)));
        }
        for &(user, index, _) in &self.borrowed[first..] {
            self.rewriter.lend_operand(user, index, shared);
        }
    }

    fn give_back_rescales(&mut self) {
        for (user, index, own) in std::mem::take(&mut self.borrowed) {
            if self.rewriter.module().is_live(user) {
                self.rewriter.lend_operand(user, index, own);
            }
        }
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
