//! The affine loops and accesses of LLVM 17, which have no properties and name their bounds otherwise.

use crate::dialect::{Module, Op, OpKind, Release, SEGMENTS};
use crate::ir::{Attr, Attrs, OpId};
use crate::tensor::ElementType;

/// What LLVM 17 and later releases call the bounds of an `affine.for`.
const BOUNDS: [(&str, &str); 2] =
    [("lower_bound", "lowerBoundMap"), ("upper_bound", "upperBoundMap")];

/// Gives an `affine.for` in that form the attributes that the tables describe.
pub fn modernize_loop(module: &mut Module, id: OpId) {
    let inputs = BOUNDS.map(|(old, _)| match module[id].attrs().get(old) {
        Some(Attr::Affine(map)) => Some((map.dims + map.symbols) as i64),
        _ => None,
    });
    let [Some(lower), Some(upper)] = inputs else { return };
    for (old, new) in BOUNDS {
        let map = module.remove_attr(id, old).expect("it was just found");
        module.set_attr(id, new, map);
    }
    let initial = module[id].operands().len() as i64 - lower - upper;
    module.set_attr(id, SEGMENTS, Attr::array(ElementType::I32, &[lower, upper, initial]));
}

/// All the attributes of an op that has no properties in its release, as that release names them.
pub fn without_properties(op: Op) -> Option<Attrs> {
    let is_affine =
        matches!(op.kind(), OpKind::AffineFor | OpKind::AffineLoad | OpKind::AffineStore);
    if !is_affine || op.release() != Release::Llvm17 {
        return None;
    }
    let mut attrs = op.attrs().filtered(|name| name != SEGMENTS);
    for (old, new) in BOUNDS {
        attrs.remove(new).and_then(|map| attrs.set(old, map));
    }
    Some(attrs)
}
