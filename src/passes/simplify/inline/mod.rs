//! `inline`: replaces calls with the bodies of their functions.
//!
//! It works from the public functions down, so a private one is copied only to where it ends up.

mod copy;
mod forwarding;

use foldhash::HashSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::dialect::{Module, Op, OpKind, Param};
use crate::ir::OpId;
use crate::passes::analyses::Symbols;
use crate::passes::context::{Context, Pass, PassResult};
use forwarding::Forwarding;

#[derive(Default)]
pub struct Options {
    /// The passes to run before and after.
    pub clean_up: Vec<Pass>,
}

/// Functions that each call the next twice grow exponentially, so there is a limit.
const MAX_NEW_OPS: usize = 1 << 20;

/// An op counts once more for each this many operands and results.
const VALUES_PER_OP: usize = 8;

/// Half of the nesting that the parser reads, which leaves room for types and locations.
const MAX_REGION_DEPTH: usize = 128;

/// Other dialects whose ops mean the same in any function.
const MOVABLE_DIALECTS: &[&str] =
    &["arith", "complex", "index", "linalg", "math", "quant", "scf", "tensor"];

pub fn run(module: &mut Module, context: &mut Context, options: &Options) -> PassResult {
    let clean_up = &options.clean_up;
    clean_up.iter().try_for_each(|pass| pass.run(module, context))?;

    let symbols = Symbols::of(module);
    let mut inliner = Inliner::new(module, &symbols);
    let unreached = symbols.unreached(module, |module, op| inliner.inline(module, op));
    inliner.forwarding.finish(module);
    for unused in unreached {
        if module.op(unused).kind() == OpKind::Function && module.op(unused).body(0).is_some() {
            module.erase(unused);
        }
    }
    if inliner.is_exhausted {
        let message =
            format!("some calls stay, since inlining would add more than {MAX_NEW_OPS} ops");
        context.journal.warnings.push(module.op(module.root).error(message));
    }
    clean_up.iter().try_for_each(|pass| pass.run(module, context))
}

struct Inliner<'s> {
    symbols: &'s Symbols,
    /// Functions that are recursive, or that were found not to fit.
    refused: HashSet<OpId>,
    /// How many more ops may be copied.
    budget: usize,
    is_exhausted: bool,
    forwarding: Forwarding,
}

impl<'s> Inliner<'s> {
    fn new(module: &Module, symbols: &'s Symbols) -> Self {
        let budget = size(module, &module.op_ids()) + MAX_NEW_OPS;
        Self {
            symbols,
            refused: recursive_functions(module),
            budget,
            is_exhausted: false,
            forwarding: Forwarding::default(),
        }
    }

    /// Returns the ops that took the place of `op`, if it is a call that can be inlined.
    fn inline(&mut self, module: &mut Module, op: OpId) -> Option<Vec<OpId>> {
        let call =
            Some(module.op(op)).filter(|op| op.kind() == OpKind::Call && !self.is_exhausted)?;
        let callee = module.op(self.symbols.resolve(call, &[call.symbol()?.into()])?);
        if self.refused.contains(&callee.id) || !is_open_site(call) {
            return None;
        }
        let body = module.descendants(callee.id);
        let site_depth = enclosing(call).count();
        let fits = |&op: &OpId| {
            let op = module.op(op);
            is_movable(op)
                && (site_depth == 0 || site_depth + enclosing(op).count() <= MAX_REGION_DEPTH)
        };
        if !is_straight(callee) || callee.attr(Param::NoInline).is_some() || !body.iter().all(fits)
        {
            self.refused.insert(callee.id);
            return None;
        }
        let size = size(module, &body);
        self.is_exhausted = size > self.budget;
        self.budget = self.budget.checked_sub(size)?;
        let entry = callee.body(0)?;
        copy::replace_call(module, op, entry, &mut self.forwarding)
    }
}

fn size(module: &Module, ops: &[OpId]) -> usize {
    let values = |op: OpId| module[op].operands().len() + module[op].results().len();
    ops.iter().map(|&op| 1 + values(op) / VALUES_PER_OP).sum()
}

/// The ops between `op` and its function.
fn enclosing(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    op.ancestors().take_while(|outer| outer.kind() != OpKind::Function)
}

fn is_open_site(call: Op) -> bool {
    call.attr(Param::NoInline).is_none() && enclosing(call).all(is_movable)
}

/// Whether the body is one block that ends with `return`.
fn is_straight(function: Op) -> bool {
    let module = function.module;
    let last = function.body(0).and_then(|entry| module.last_op(entry));
    module.blocks_in(function.id).count() == 1
        && last.is_some_and(|last| module.op(last).kind() == OpKind::Return)
}

/// A definition must stay single, and an op that we do not know may depend on its function.
fn is_movable(op: Op) -> bool {
    match op.kind() {
        OpKind::Function | OpKind::Module | OpKind::Variable => false,
        OpKind::Foreign => op
            .name()
            .split_once('.')
            .is_some_and(|(dialect, _)| MOVABLE_DIALECTS.contains(&dialect)),
        _ => true,
    }
}

/// The functions that can call themselves, directly or through others.
fn recursive_functions(module: &Module) -> HashSet<OpId> {
    let mut calls = DiGraph::<OpId, ()>::new();
    let nodes: foldhash::HashMap<_, _> =
        module.functions().map(|function| (function.id, calls.add_node(function.id))).collect();
    for (call, callee) in module.callees() {
        if let Some(caller) = module.op(call).ancestors().find_map(|outer| nodes.get(&outer.id)) {
            calls.add_edge(*caller, nodes[&callee], ());
        }
    }
    let is_cycle =
        |group: &Vec<NodeIndex>| group.len() > 1 || calls.contains_edge(group[0], group[0]);
    kosaraju_scc(&calls).into_iter().filter(is_cycle).flatten().map(|node| calls[node]).collect()
}
