//! The ops on constants that `tosa-optimize` leaves, so that each weight stays as narrow as it is.

use foldhash::{HashMap, HashSet};

use crate::dialect::{Family, Module, Op, OpKind, Value};
use crate::ir::{OpId, ValueId};
use crate::passes::analyses::candidate::Reason;
use crate::tensor::{Class, ElementType};

/// Wider integers are positions, indices or biases.
const WIDEST_WEIGHT: u32 = 16;

/// Each op that makes floats of an integer weight, as a `cast` or a `gather` from a palette does,
/// and each op that widens one on the way there. Also each widening `rescale`, which a back end
/// matches together with its user, each cast from block-scaled data, and each cast that widens
/// a float weight.
pub fn protected_ops(module: &Module) -> HashMap<OpId, Reason> {
    let ops: Vec<_> = module.ops().collect();
    let weights = integer_weights(&ops);
    let mut protected = HashMap::default();
    let mut becomes_float = HashSet::default();
    let mut multiplied = HashSet::default();
    for &op in ops.iter().rev() {
        if op.is_widening_rescale() {
            protect(op, Reason::WideningRescale, &mut protected);
        }
        if applies_block_scales(op) {
            protect(op, Reason::BlockScaledWeight, &mut protected);
        }
        if widens_float_weight(op, &multiplied) {
            protect(op, Reason::FloatWeight, &mut protected);
        }
        if op.is_product() {
            multiplied.extend(op.inputs().take(2).map(|factor| factor.id));
        } else if op.family() == Family::Layout && multiplied.contains(&op.result().id) {
            multiplied.insert(op.input(0).id);
        }
        let dequantizes = op.results().any(|result| result.ty().is_float());
        if !dequantizes && !op.results().any(|result| becomes_float.contains(&result.id)) {
            continue;
        }
        for weight in op.inputs().filter(|input| weights.contains(&input.id)) {
            becomes_float.insert(weight.id);
            if dequantizes || op.results().any(|result| integer_bits(result) > integer_bits(weight))
            {
                protect(op, Reason::IntegerWeight, &mut protected);
            }
        }
    }
    protected
}

/// A weight is a matrix, or one of the values that a product is given, which are `multiplied`. A
/// list of numbers for each channel is none: a batch norm's must fold before it can be fused.
fn widens_float_weight(op: Op, multiplied: &HashSet<ValueId>) -> bool {
    if op.kind() != OpKind::Cast || op.input(0).splat().is_some() {
        return false;
    }
    let float_bits =
        |value: Value| value.ty().number().filter(|ty| ty.is_float()).map(ElementType::bits);
    let widens =
        float_bits(op.input(0)).zip(float_bits(op.result())).is_some_and(|(from, to)| from < to);
    let long_axes = op.ty().dims().unwrap_or_default().iter().filter(|&&size| size != Some(1));
    // No consumer takes `f64`, so a cast to that is never how a weight is stored.
    let is_storage = op.ty().number() != Some(ElementType::F64);
    widens && is_storage && (long_axes.count() > 1 || multiplied.contains(&op.result().id))
}

fn applies_block_scales(op: Op) -> bool {
    match op.kind() {
        OpKind::Cast => op.input(0).ty().block_scaled().is_some(),
        kind => kind == OpKind::CastFromBlockScaled,
    }
}

/// A branch or a loop folds as a whole, so those around `op` must stay too.
fn protect(op: Op, reason: Reason, protected: &mut HashMap<OpId, Reason>) {
    protected.insert(op.id, reason.clone());
    for outer in op.ancestors() {
        protected.entry(outer.id).or_insert_with(|| reason.clone());
    }
}

/// The constants of narrow integers, and the integers that are computed from them. A splat is one
/// number, such as a zero point, and no weight.
fn integer_weights(ops: &[Op]) -> HashSet<ValueId> {
    let mut weights = HashSet::default();
    for (op, result) in ops.iter().flat_map(|op| op.results().map(move |result| (op, result))) {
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
