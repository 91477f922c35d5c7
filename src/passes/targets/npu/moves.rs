//! The work of the operations that only move data.

use super::Npu;
use super::operation::{Operation, is_constant, next_op, placed};
use super::work::{BRICK, Map, Unit, Work};
use crate::dialect::OpKind::*;
use crate::dialect::shape::inverse;
use crate::dialect::{Family, Op, Param, Value};

/// About what the U85 transposes at a time.
const BLOCK_BYTES: usize = 4 << 10;

pub fn work(npu: &Npu, operation: &Operation, output: &Map) -> Vec<Work> {
    let op = operation.core;
    let input = placed(npu, op.input(0));
    match op.kind() {
        Concat => {
            let copied = op.inputs().filter(|&part| !is_written_in_place(npu, part));
            copied.map(|part| copy(npu, &placed(npu, part), output.is_external)).collect()
        }
        Pad => {
            let borders =
                op.sizes(Param::Padding).unwrap_or_default().into_iter().filter(|&it| it > 0);
            let filled = output.padded_elements(npu) - input.padded_elements(npu);
            let fill = Work::NONE.with(Unit::Start, 2.0 * borders.count() as f64);
            vec![copy(npu, &input, output.is_external), fill.with(Unit::FilledElement, filled)]
        }
        Tile => {
            vec![copy(npu, &input, output.is_external).times(output.elements() / input.elements())]
        }
        Gather | Scatter => {
            let rows = Work::NONE.with(Unit::IndexedRow, Map::of(op.input(1)).elements());
            vec![rows, copy(npu, output, output.is_external)]
        }
        Transpose if is_undone_by_matmul(operation.output) => Vec::new(),
        Transpose => any_transpose(npu, op, &input, output.is_external),
        Slice => {
            vec![copy(npu, &Map { is_external: input.is_external, ..*output }, output.is_external)]
        }
        _ => vec![copy(npu, &input.flattened(), output.is_external)],
    }
}

pub fn copy(npu: &Npu, source: &Map, to_external: bool) -> Work {
    let work = Work::NONE.with(Unit::Start, source.batches as f64);
    let work = work.with(Unit::CopiedElement, source.padded_elements(npu));
    work.reading(source).writing(&Map { is_external: to_external, ..*source })
}

/// Whether the operation that gives `part` can write it straight into its concat.
pub fn is_written_in_place(npu: &Npu, part: Value) -> bool {
    let writer = Operation::feeding(npu, part).filter(|it| it.output == part && !is_constant(part));
    writer.is_some_and(|it| it.core.family() != Family::Layout && it.transpose.is_none())
}

/// Whether `value` is the second operand of a `matmul`, and comes from a transpose of its last two axes.
pub fn is_undone_by_matmul(value: Value) -> bool {
    let value = value
        .producer(Reshape)
        .filter(|it| it.input(0).users().len() == 1)
        .map_or(value, |it| it.input(0));
    let Some(transpose) = value.producer(Transpose) else { return false };
    let is_second_operand = |op: Op| {
        op.kind() == MatMul
            && op.input(1).ty().raised_to(4) == *value.ty()
            && [Some(op.input(1)), op.input(1).op().and_then(|it| it.inputs().next())]
                .contains(&Some(value))
    };
    transpose.sizes(Param::Perms).is_some_and(|perms| perms == [0, 1, 3, 2])
        && next_op(value).is_some_and(is_second_operand)
}

/// The sizes and the permutation of `op`, without its axes of size 1.
fn squeezed(op: Op) -> (Vec<usize>, Vec<usize>) {
    let shape = op.input(0).ty().static_shape().unwrap_or_default();
    let kept: Vec<_> = (0..shape.len()).filter(|&axis| shape[axis] > 1).collect();
    let perms = op.sizes(Param::Perms).unwrap_or_default();
    let perms = perms.iter().filter_map(|axis| kept.iter().position(|it| it == axis)).collect();
    (kept.iter().map(|&axis| shape[axis]).collect(), perms)
}

/// The order of the last three axes, if `op` moves no other.
fn native_perms(op: Op) -> Option<[usize; 3]> {
    let perms = op.sizes(Param::Perms)?;
    let outer = perms.len().saturating_sub(3);
    let is_native =
        Map::of(op.input(0)).batches == 1 && perms[..outer].iter().all(|&it| it < outer);
    is_native.then(|| raised(&perms[outer..], outer))
}

/// A permutation of up to three axes, of which the first is called `first`, as one of just three.
fn raised(perms: &[usize], first: usize) -> [usize; 3] {
    let missing = 3 - perms.len();
    [0, 1, 2].map(|axis: usize| {
        axis.checked_sub(missing).map_or(axis, |own| perms[own] - first + missing)
    })
}

fn any_transpose(npu: &Npu, op: Op, input: &Map, to_external: bool) -> Vec<Work> {
    if squeezed(op).1.is_sorted() {
        return Vec::new();
    }
    if let Some(perms) = native_perms(op) {
        return transpose(npu, input, perms, to_external);
    }
    let (mut sizes, perms) = squeezed(op);
    if sizes.len() <= 3 {
        return transpose(npu, &input.reshaped(sizes), raised(&perms, 0), to_external);
    }
    // Vela sorts the axes by swapping two at a time. A swap takes more steps the more axes lie around the two.
    let mut places = inverse(&perms);
    let mut steps = Vec::new();
    for first in 0..sizes.len() {
        let Some(second) = places.iter().position(|&it| it == first).filter(|&it| it != first)
        else {
            continue;
        };
        let count = |axes: &[usize]| axes.iter().product::<usize>();
        let around = [&sizes[..first], &sizes[first + 1..second], &sizes[second + 1..]].map(count);
        let passes = [1.0, 1.0, 3.0, 5.0][around.iter().filter(|&&size| size > 1).count()];
        let shape =
            [count(&sizes[..=first]), count(&sizes[first + 1..second]) * sizes[second], around[2]];
        let swap =
            transpose(npu, &Map { is_external: false, ..input.reshaped(shape) }, [0, 2, 1], false);
        let plain = transpose(
            npu,
            &Map::of(op.input(0)).reshaped([count(&sizes) / 256 + 1, 16, 16]),
            [0, 2, 1],
            false,
        );
        steps.extend(plain.into_iter().map(|work| work.times(passes)));
        steps.extend(swap.into_iter().filter(|_| around[2] > 1 && passes > 1.0));
        places.swap(first, second);
        sizes.swap(first, second);
    }
    steps
}

/// Of the three axes of `input`.
pub fn transpose(npu: &Npu, input: &Map, perms: [usize; 3], to_external: bool) -> Vec<Work> {
    let permuted =
        |map: &Map, perms: [usize; 3]| Map { sizes: perms.map(|axis| map.sizes[axis]), ..*map };
    let swaps = match perms {
        [1, 2, 0] if !npu.transposes_freely => Some([[1, 0, 2], [0, 2, 1]]),
        [2, 0, 1] if !npu.transposes_freely => Some([[2, 1, 0], [0, 2, 1]]),
        _ => None,
    };
    if let Some([first, second]) = swaps {
        let second = transpose(npu, &permuted(input, first), second, to_external);
        return [transpose(npu, input, first, false), second].concat();
    }
    let output = Map { is_external: to_external, ..permuted(input, perms) };
    let work = Work::NONE.with(Unit::Start, 1.0).writing(&output);
    if npu.transposes_freely {
        let work = work.with(Unit::TransposedElement, output.padded_elements(npu));
        return vec![rereading(work, input, &output)];
    }
    let bytes = input.bytes();
    let shallowness = ((16.0 / input.depth() as f64 - 1.0) / 3.0).clamp(0.0, 1.0);
    vec![
        work.with(Unit::TransposedElement, bytes)
            .with(Unit::ShallowTransposedElement, bytes * shallowness),
    ]
}

/// Adds a transpose that is fused into the operation which does `work`.
pub fn on_the_way_out(npu: &Npu, work: Work, transpose: Op) -> Work {
    let (input, output) = (Map::of(transpose.input(0)), placed(npu, transpose.result()));
    let more = (output.padded_elements(npu) - input.padded_elements(npu)).max(0.0);
    rereading(work.with(Unit::TransposedElement, more), &input, &output)
}

/// Adds the reading of a transpose on the U85. Vela covers the output's height and width with
/// blocks that have the proportions of the input, and charges a whole block of the input for each.
fn rereading(work: Work, input: &Map, output: &Map) -> Work {
    let [height, width, depth] = input.sizes;
    let area = BLOCK_BYTES / depth.clamp(BRICK, 8 * BRICK);
    let block_height = (area.saturating_mul(height) / width).isqrt().clamp(1, height.min(area));
    let block_width = width.min(area / block_height);
    let covered = [
        output.sizes[0].next_multiple_of(block_height),
        output.sizes[1].next_multiple_of(block_width),
        if input.is_external { depth } else { depth.max(2 * BRICK) },
    ];
    let read = Map { sizes: covered, ..*input };
    if input.is_external { work.reading(&read) } else { work.with(Unit::RereadByte, read.bytes()) }
}
