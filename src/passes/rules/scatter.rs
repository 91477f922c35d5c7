//! A `scatter` of one row, as the update of a key-value cache is, as an elementwise choice between
//! the old rows and the new one. That works in any layout, so it needs none of the transposes that
//! exporters put around a `scatter`.

use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op};
use crate::ir::Type;
use crate::passes::analyses::{Run, Scaling, StridedView, Trace, exact_quotient, movable_shape};
use crate::rewrite::{Patch, Pattern, Planned, Rule};
use crate::tensor::{ElementType, Tensor};

const I8: ElementType = ElementType::I8;
const I32: ElementType = ElementType::I32;
/// The row numbers are a constant.
const MAX_ROWS: usize = 16 << 10;

pub const SCATTER_AS_SELECT: Pattern =
    Rule::exact("scatter-as-select").around(&[Scatter], as_select);

fn as_select(op: Op) -> Option<Patch> {
    as_choice(op, |patch, Choice { rows, index, new, old }| {
        let is_new = NewOp::new(
            Equal,
            [&rows, &index],
            &Type::static_tensor(&chosen_shape(&rows, &index), ElementType::I1),
        );
        let is_new = patch.insert(is_new);
        Some(patch.insert(NewOp::new(Select, [&is_new, &new, &old], &old.ty)))
    })
}

/// For the U55, which has no truth values. Each side is pushed down to -128 where the other counts.
pub const SCATTER_AS_EXTREMA: Pattern =
    Rule::exact("scatter-as-extrema").around(&[Scatter], as_extrema);

fn as_extrema(op: Op) -> Option<Patch> {
    op.ty().number().filter(|&element| element == I8)?;
    as_choice(op, |patch, Choice { rows, index, new, old }| {
        let distance = patch.binary(Sub, &rows, &index);
        let distance = patch.rescale(&distance, Scaling::UNIT, I8);
        let old_ceiling = patch.table(&distance, |it| Some(if it == 0 { -128 } else { 127 }))?;
        let new_ceiling = patch.table(&distance, |it| Some(if it == 0 { 127 } else { -128 }))?;
        let mut on_bytes = |kind, operands: [&Planned; 2]| {
            let [a, b] = operands.map(|operand| patch.rescale(operand, Scaling::UNIT, I32));
            let result = patch.binary(kind, &a, &b);
            patch.rescale(&result, Scaling::UNIT, I8)
        };
        let old = on_bytes(Minimum, [&old, &old_ceiling]);
        let new = on_bytes(Minimum, [&new, &new_ceiling]);
        Some(on_bytes(Maximum, [&old, &new]))
    })
}

fn chosen_shape(rows: &Planned, index: &Planned) -> [usize; 4] {
    [1, index.shape()[1], rows.shape()[2], 1]
}

/// Four tensors that broadcast to `[1, outer, rows, inner]`.
struct Choice {
    /// The number of each row.
    rows: Planned,
    index: Planned,
    new: Planned,
    old: Planned,
}

fn as_choice(op: Op, choose: fn(&mut Patch, Choice) -> Option<Planned>) -> Option<Patch> {
    let [batch, rows, depth] = movable_shape(op.ty())?[..] else { return None };
    let is_one_row = movable_shape(op.input(2).ty())?[..] == [batch, 1, depth]
        && op.input(1).ty().static_shape().is_some()
        && op.input(1).ty().number() == Some(I32);
    if !is_one_row || !(2..=MAX_ROWS).contains(&rows) {
        return None;
    }
    // Each batch has an index of its own, so the batches must stay where they are.
    let steps = Trace::whole(op.input(0))?.steps().take(if batch == 1 { usize::MAX } else { 1 });
    let (Trace { source, view }, inner) =
        steps.filter_map(|it| Some((it.clone(), row_stride(&it)?))).last()?;
    let outer = batch * depth / inner;

    let mut patch = Patch::new(op);
    let numbers: Vec<_> = (0..rows as i64).collect();
    let numbers = Tensor::from_ints(I32, &numbers).reshaped(&[1, 1, rows, 1]);
    let choice = Choice {
        rows: patch.constant(numbers, &Type::static_tensor(&[1, 1, rows, 1], I32)),
        index: patch.reshape(&op.input(1).into(), &[1, batch, 1, 1]),
        new: patch.view(&op.input(2).into(), &row_in_source_order(&view, [1, outer, 1, inner])?)?,
        old: patch.reshape(&source.into(), &[1, outer, rows, inner]),
    };
    let updated = choose(&mut patch, choice)?;
    let result = patch.view(&updated, &view)?;
    patch.giving(result)
}

/// How far apart the rows are in the source, if the trace only reorders all of that.
fn row_stride(Trace { source, view }: &Trace) -> Option<usize> {
    let shape = source.ty().static_shape()?;
    let (window, _) = view.split_off_window(&shape)?;
    let [Run { stride, .. }] = view.runs_by_axis()?[1][..] else { return None };
    exact_quotient(view.shape[0] * view.shape[2], stride).filter(|_| window.sizes == shape)?;
    Some(stride)
}

/// The new row, with its elements in the order that `view` finds them in.
fn row_in_source_order(view: &StridedView, shape: [usize; 4]) -> Option<StridedView> {
    let axes = view.runs_by_axis()?;
    let mut stride = 1;
    let mut runs = Vec::new();
    for run in axes[0].iter().chain(&axes[2]).rev() {
        runs.push((run.stride, Run { size: run.size, stride }));
        stride *= run.size;
    }
    runs.sort_by_key(|&(in_source, _)| std::cmp::Reverse(in_source));
    Some(StridedView::new(&shape, 0, runs.into_iter().map(|(_, run)| run)))
}
