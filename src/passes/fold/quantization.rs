//! The ops on constants that `--tosa-optimize` leaves, so that a quantized model stays quantized.

use foldhash::HashSet;

use crate::dialect::{Module, Op, OpKind, Value};
use crate::ir::{OpId, ValueId};
use crate::tensor::{Class, ElementType};

/// Wider integers are positions, indices or biases.
const WIDEST_WEIGHT: u32 = 16;

/// Each cast of an integer weight to floats, each op that widens one on the way there, and each
/// widening `rescale`, which a back end matches together with its user.
pub fn protected_ops(module: &Module) -> HashSet<OpId> {
    let ops: Vec<_> = module.ops().filter(|op| op.results().len() == 1).collect();
    let weights = integer_weights(&ops);
    let mut protected: HashSet<_> =
        ops.iter().filter(|op| op.is_widening_rescale()).map(|op| op.id).collect();
    let mut becomes_float = HashSet::default();
    for &op in ops.iter().rev() {
        let dequantizes = op.kind() == OpKind::Cast && op.ty().is_float();
        if !dequantizes && !becomes_float.contains(&op.result().id) {
            continue;
        }
        for weight in op.inputs().filter(|input| weights.contains(&input.id)) {
            becomes_float.insert(weight.id);
            if dequantizes || integer_bits(op.result()) > integer_bits(weight) {
                protected.insert(op.id);
            }
        }
    }
    protected
}

/// The constants of narrow integers, and the integers that are computed from them. A splat is one
/// number, such as a zero point, and no weight.
fn integer_weights(ops: &[Op]) -> HashSet<ValueId> {
    let mut weights = HashSet::default();
    for op in ops {
        let result = op.result();
        let Some(bits) = integer_bits(result) else { continue };
        let is_stored = result.is_constant() && bits <= WIDEST_WEIGHT && result.splat().is_none();
        if is_stored || op.inputs().any(|input| weights.contains(&input.id)) {
            weights.insert(result.id);
        }
    }
    weights
}

fn integer_bits(value: Value) -> Option<u32> {
    value.ty().storage().filter(|ty| ty.class() == Class::Integer).map(ElementType::bits)
}
