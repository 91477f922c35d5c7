//! Grouped-query attention, in which several heads of queries share one of keys and values.

use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op};
use crate::passes::analyses::quantized_patterns::narrowing_rescale_of;
use crate::passes::analyses::{Run, StridedView, Trace, movable_shape};
use crate::rewrite::{Patch, Pattern, Rule};
use crate::tensor::ElementType;

/// Where neighbouring batches of the second operand are copies of one matrix, those of the first
/// become rows of one batch. Each element is the same sum as before.
pub const MATMUL_OF_TILE: Pattern = Rule::exact("matmul-of-tile").around(&[MatMul], matmul_of_tile);

fn matmul_of_tile(op: Op) -> Option<Patch> {
    let repeats = |trace: &Trace| trace.view.runs.iter().any(|run| run.stride == 0);
    let has_one_use = |trace: &Trace| trace.source.users().len() == 1;
    // The tile must go, and so all the ops after it.
    let tile = Trace::whole(op.input(1))?.steps().take_while(has_one_use);
    let tiled = tile.filter_map(|trace| trace.step_back()).find(repeats)?;
    let mut axes = tiled.view.runs_by_axis()?;
    let Run { size: group, stride: 0 } = axes.first_mut()?.pop()? else { return None };
    let [batch, rows, depth] = movable_shape(op.input(0).ty())?[..] else { return None };
    let [columns] = movable_shape(op.ty())?[2..] else { return None };
    if tiled.view.shape[..] != [batch, depth, columns] {
        return None;
    }
    let view = StridedView::new(&[batch / group, depth, columns], tiled.view.offset, axes.concat());

    // The sums stay next to their `rescale`, and an `i48` cannot be reshaped at all.
    let rescale = narrowing_rescale_of(op.result()).filter(|it| it.ty().dims() == op.ty().dims());
    let mut patch = Patch::new(rescale.unwrap_or(op));
    patch.subject = op.id;
    let a = patch.reshape(&op.input(0).into(), &[batch / group, group * rows, depth]);
    let b = patch.traced(&Trace { view, ..tiled })?;
    let ty = op.ty().with_shape(&[batch / group, group * rows, columns]);
    let mut result =
        patch.insert(NewOp::like(op).with_input(0, a).with_input(1, b).with_result(&ty));
    match rescale {
        Some(rescale) => result = patch.again(rescale, &result),
        None if op.ty().number() == Some(ElementType::I48) => return None,
        None => {}
    }
    let result = patch.reshape(&result, &[batch, rows, columns]);
    patch.giving(result)
}
