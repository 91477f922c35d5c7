//! What a custom form takes for granted about an op's regions.

use crate::dialect::{Op, OpKind};
use crate::ir::Type;

/// An op without results leaves its terminators out, so they must say nothing.
pub(super) fn can_imply_terminators(op: Op, terminator: OpKind) -> bool {
    let module = op.module;
    let is_bare = |last: Op| {
        last.kind() == terminator && last.operands().len() == 0 && last.attrs().is_empty()
    };
    let mut ends = module.blocks_in(op.id).map(|block| module.last_op(block));
    op.results().len() > 0 || ends.all(|last| last.is_some_and(|last| is_bare(module.op(last))))
}

/// Whether a region's first block has arguments of these types.
pub(super) fn takes<'m>(
    op: Op<'m>,
    region: usize,
    types: impl IntoIterator<Item = &'m Type>,
) -> bool {
    let module = op.module;
    op.body(region)
        .is_some_and(|body| module.arguments(body).iter().map(|&id| module.type_of(id)).eq(types))
}
