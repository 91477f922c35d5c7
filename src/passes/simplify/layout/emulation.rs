//! The transposes that `mlir-opt` removes: those that go away whole, across elementwise ops.

use super::change::AxisChange;
use super::perms::Perms;
use super::region::{Exit, Region};
use crate::dialect::{Family, Op, OpKind, Value};
use crate::ir::Dim;

/// Whether `mlir-opt` counts it as elementwise.
pub fn is_elementwise(op: Op) -> bool {
    matches!(op.family(), Family::Unary | Family::Broadcast)
        && !matches!(op.kind(), OpKind::Cast | OpKind::Identity)
}

/// Whether all that leaves `region` does so through one kind of transpose, which all that enters
/// it can take for free.
pub fn takes_region(region: &Region) -> bool {
    let AxisChange::Permute(perms) = &region.change else { return false };
    let is_inside = |user: Op| user.results().any(|result| region.computes(result));
    let cancels = |(_, exit)| matches!(exit, Exit::Transpose(rest) if rest.is_identity());
    region.ops.iter().all(|&op| {
        let mut entering = op.inputs().filter(|&input| !region.computes(input));
        region.exits(op).all(cancels) && entering.all(|input| absorbs(input, perms, is_inside))
    })
}

/// Whether `value` can be had with `perms` applied, and is then no longer needed as it is. The
/// users that are `changing` will take it that way.
pub fn absorbs(value: Value, perms: &Perms, changing: impl Fn(Op) -> bool) -> bool {
    let Some(producer) = value.op() else { return false };
    let goes_away =
        || value.users().all(|user| changing(user) || Perms::of(user).as_ref() == Some(perms));
    match producer.kind() {
        OpKind::Const => value.resource().is_none() && value.ty().number().is_some(),
        OpKind::Transpose => {
            let is_inverse = Perms::of(producer).is_some_and(|first| first.inverse() == *perms);
            is_inverse && goes_away()
        }
        OpKind::Reshape => spreads_a_vector(producer) && goes_away(),
        _ => false,
    }
}

/// Whether `reshape` only puts axes of size 1 around a vector.
fn spreads_a_vector(reshape: Op) -> bool {
    let long_axes = |dims: &[Dim]| dims.iter().filter(|&&dim| dim != Some(1)).count();
    reshape.input(0).ty().rank() == Some(1)
        && reshape.ty().dims().is_some_and(|dims| long_axes(dims) <= 1)
}
