//! Replaces each -1 in a shape with the size that it stands for. The specification has no -1, so
//! Arm's tools and Vela reject it.

use crate::dialect::{Builder, Module, NewOp, Op, OpKind, Param, shape};

pub fn spell_out_sizes(module: &mut Module) {
    for id in module.op_ids() {
        let Some(new) = Some(module.op(id)).filter(|_| module.is_live(id)).and_then(spelled_out)
        else {
            continue;
        };
        let former: Vec<_> = module.op(id).parameter_operands().map(|operand| operand.id).collect();
        // It fails only for a size that the release cannot hold, and then the -1 stays.
        if Builder::before(module, id).overwrite(id, new).is_ok() {
            former.into_iter().for_each(|operand| module.erase_if_dead(operand));
        }
    }
}

fn spelled_out(op: Op) -> Option<NewOp> {
    let param = match op.kind() {
        OpKind::Reshape | OpKind::ReshapeBlockScaled => Param::Shape,
        OpKind::Slice => Param::Size,
        OpKind::Tile => Param::Multiples,
        _ => return None,
    };
    let written = op.ints(param).filter(|sizes| sizes.contains(&-1))?;
    let inferred = shape::infer(op).ok()??;
    let resolve = |axis: usize| {
        let size = op.ty().size(axis).or(*inferred.get(axis)?)?;
        let once = if op.kind() == OpKind::Tile { op.input(0).ty().size(axis)? } else { 1 };
        Some(size.checked_div(once)? as i64).filter(|&size| size > 0)
    };
    let known = written
        .iter()
        .enumerate()
        .map(|(axis, &size)| if size == -1 { resolve(axis).unwrap_or(-1) } else { size });
    let known: Vec<_> = known.collect();
    (known != written).then(|| NewOp::like(op).with(param, known))
}
