//! What a model costs to run, going by its types. A size that is not known counts as 1.

use foldhash::HashMap;

use crate::dialect::{Family, Module, Op, OpKind, Value, shape};
use crate::ir::{BlockId, Dim, Type};

/// Those of all convolutions and matrix products. Each op counts once, however often it runs.
pub fn multiply_adds(module: &Module) -> u64 {
    module.ops().map(multiply_adds_of).fold(0, u64::saturating_add)
}

fn multiply_adds_of(op: Op) -> u64 {
    if !op.is_product() {
        return 0;
    }
    let dims = |index: usize| op.input(index).ty().dims().unwrap_or_default();
    let sums = match op.kind() {
        // Each pixel of the input is spread over a window in every output channel.
        OpKind::TransposeConv2d => product(dims(0).iter().take(3).chain(dims(1).first())),
        _ => elements(op.ty()),
    };
    sums.saturating_mul(shape::product_depth(op) as u64)
}

/// The most bytes of arguments and computed values that one function needs at once, if its ops run
/// in their order and each value is freed after its last use.
pub fn peak_activation_bytes(module: &Module) -> u64 {
    let bodies = module.functions().flat_map(|function| module.blocks_in(function.id));
    bodies.map(|block| peak_in(module, block)).max().unwrap_or(0)
}

fn peak_in(module: &Module, block: BlockId) -> u64 {
    let ops: Vec<_> = module
        .ops_in(block)
        .map(|op| module.op(op))
        .filter(|op| op.family() != Family::Constant)
        .collect();
    let mut last_uses = HashMap::default();
    for (index, op) in ops.iter().enumerate() {
        let captured = (op.def().regions > 0).then(|| op.captures()).into_iter().flatten();
        last_uses.extend(
            op.operands().chain(captured.map(|(_, value)| value)).map(|value| (value.id, index)),
        );
    }

    let mut live = 0u128;
    let mut freed_after = vec![0u128; ops.len().max(1)];
    let allocate = |value: Value, now: usize, freed_after: &mut [u128]| {
        let size = u128::from(bytes(value.ty()));
        freed_after[last_uses.get(&value.id).map_or(now, |&last| last.max(now))] += size;
        size
    };
    live += module
        .arguments(block)
        .iter()
        .map(|&id| allocate(module.value(id), 0, &mut freed_after))
        .sum::<u128>();
    let mut peak = live;
    for (index, op) in ops.iter().enumerate() {
        live += op.results().map(|result| allocate(result, index, &mut freed_after)).sum::<u128>();
        let inside = module.blocks_in(op.id).map(|block| peak_in(module, block)).max().unwrap_or(0);
        peak = peak.max(live + u128::from(inside));
        live -= freed_after[index];
    }
    peak.try_into().unwrap_or(u64::MAX)
}

fn bytes(ty: &Type) -> u64 {
    let width = ty.data_element().filter(|_| ty.is_tensor()).map_or(0, |element| element.width());
    elements(ty).saturating_mul(width as u64)
}

fn elements(ty: &Type) -> u64 {
    product(ty.dims().unwrap_or_default().iter())
}

fn product<'a>(dims: impl Iterator<Item = &'a Dim>) -> u64 {
    dims.flatten().fold(1, |product, &size| product.saturating_mul(size as u64))
}
