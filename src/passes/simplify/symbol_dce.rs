//! `symbol-dce`: drops the private functions and modules that nothing public leads to.

use foldhash::HashSet;

use crate::dialect::{Module, Op, OpKind};
use crate::passes::analyses::Symbols;

pub fn run(module: &mut Module) {
    let unreached = Symbols::of(module).unreached(module, |_, _| None);
    unreached.into_iter().for_each(|op| module.erase(op));
}

/// For a module that is a whole program, in which no other file can use a variable.
pub fn drop_unused_variables(module: &mut Module) {
    let is_access = |op: &Op| matches!(op.kind(), OpKind::VariableRead | OpKind::VariableWrite);
    let used: HashSet<_> = module.ops().filter(is_access).map(Op::symbol).collect();
    let is_unused = |op: &Op| op.kind() == OpKind::Variable && !used.contains(&op.symbol());
    let unused: Vec<_> = module.ops().filter(is_unused).map(|op| op.id).collect();
    unused.into_iter().for_each(|op| module.erase(op));
}
