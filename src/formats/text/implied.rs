//! What some custom forms leave out, since it follows from their types.

use crate::dialect::OpKind;
use crate::ir::{AffineMap, Attr, Type};

/// The tensor that a memref holds.
pub fn tensor_like(memref: &Type) -> Type {
    Type::tensor(memref.dims().map(<[_]>::to_vec), memref.element())
}

/// A transfer goes along the last axes, and may leave the bounds on each. `types` are those of the
/// op's operands and then of its results.
pub fn transfer_attrs(kind: OpKind, types: &[Type]) -> Vec<(&'static str, Attr)> {
    let (base, vector) = match (kind, types) {
        (OpKind::VectorTransferRead, [base, .., vector]) => (base, vector),
        (OpKind::VectorTransferWrite, [vector, base, ..]) => (base, vector),
        _ => return Vec::new(),
    };
    let rank = base.rank().unwrap_or(0);
    let moved = vector.rank().unwrap_or(0).saturating_sub(base.element().rank().unwrap_or(0));
    vec![
        ("permutation_map", AffineMap::picking(rank, rank.saturating_sub(moved)..rank).into()),
        ("in_bounds", Attr::List(vec![false.into(); moved].into())),
    ]
}
