//! Slices that take everything, and slices that can read from further up.

use super::matching::{is_plain, keep_input, plain_producer};
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, Param, Value};
use crate::passes::analyses::{Window, movable_shape};
use crate::rewrite::{Edit, Patch, Pattern, Rule};

/// Each slice searches its concat's parts from the first, which must not take quadratic time.
const MAX_SEARCHED_PARTS: usize = 1024;

pub const WHOLE_SLICE: Pattern = Rule::exact("whole-slice").on(&[Slice], whole);

fn whole(op: Op) -> Option<Edit> {
    op.ty().static_shape().and_then(|_| keep_input(op))
}

/// A slice that lies within one part of a concat reads that part, or the part of that.
pub const SLICE_OF_CONCAT: Pattern = Rule::exact("slice-of-concat").on(&[Slice], of_concat);

fn of_concat(op: Op) -> Option<Edit> {
    plain_producer(op.input(0), Concat).filter(|_| is_plain(op))?;
    let mut starts = op.sizes(Param::Start)?;
    let sizes = op.ints(Param::Size)?;
    let mut source = op.input(0);
    let mut searched = 0;
    while let Some(concat) = plain_producer(source, Concat)
        && let Some((index, start)) = containing_part(concat, &starts, &sizes)
    {
        (source, starts[concat.axis()?]) = (concat.input(index), start);
        searched += index + 1;
        if searched > MAX_SEARCHED_PARTS {
            // To go part of the way would only have the new slice go on from there.
            return None;
        }
    }
    let slice = NewOp::like(op).with_input(0, source);
    (searched > 0).then(|| Edit::replace(slice.with(Param::Start, starts).with(Param::Size, sizes)))
}

/// The index of the part that holds the whole slice, and where the slice starts in that.
fn containing_part(concat: Op, starts: &[usize], sizes: &[i64]) -> Option<(usize, usize)> {
    let axis = concat.axis()?;
    let mut start = *starts.get(axis)?;
    let size = usize::try_from(*sizes.get(axis)?).ok()?;
    for (index, part) in concat.inputs().enumerate().take(MAX_SEARCHED_PARTS) {
        let length = part.ty().size(axis)?;
        if start + size <= length {
            return Some((index, start));
        }
        start = start.checked_sub(length)?;
    }
    None
}

/// A slice that takes several whole parts of a concat, as a sliding cache does, joins just those.
pub const SLICE_ACROSS_CONCAT: Pattern =
    Rule::exact("slice-across-concat").on(&[Slice], across_concat);

fn across_concat(op: Op) -> Option<Edit> {
    let concat = plain_producer(op.input(0), Concat)?;
    let pieces = pieces_of(op, concat)?;
    let is_whole = |(part, window): &(Value, Window)| part.ty().admits(&window.sizes);
    let joined = NewOp::new(Concat, pieces.iter().map(|&(part, _)| part), op.ty());
    pieces.iter().all(is_whole).then(|| Edit::replace(joined.with_that_of(concat, Param::Axis)))
}

/// A concat that is only sliced again need not be built: each slice joins its own pieces.
pub const CONCAT_OF_PIECES: Pattern =
    Rule::exact("concat-of-pieces").around(&[Concat], concat_of_pieces);

fn concat_of_pieces(op: Op) -> Option<Patch> {
    let mut patch = Patch::new(op);
    for slice in op.result().users() {
        let pieces =
            pieces_of(slice, op).filter(|_| slice.result().block() == op.result().block())?;
        let cut = |(part, window): &(Value, Window)| patch.slice(&(*part).into(), window);
        let pieces: Vec<_> = pieces.iter().map(cut).collect();
        let joined = patch.concat(&pieces, op.axis()?);
        patch.edit(slice.id, Edit::replace(joined));
    }
    Some(patch)
}

/// The parts of `concat` that `slice` reads, and what of each.
fn pieces_of<'m>(slice: Op, concat: Op<'m>) -> Option<Vec<(Value<'m>, Window)>> {
    if slice.kind() != Slice || !is_plain(slice) || concat.inputs().len() > MAX_SEARCHED_PARTS {
        return None;
    }
    let axis = concat.axis()?;
    let whole = Window { starts: slice.sizes(Param::Start)?, sizes: movable_shape(slice.ty())? };
    let start = *whole.starts.get(axis)?;
    let end = start + whole.sizes.get(axis)?;
    let mut pieces = Vec::new();
    let mut passed = 0;
    for part in concat.inputs() {
        let length = part.ty().static_shape()?[axis];
        let overlap = start.max(passed)..end.min(passed + length);
        if !overlap.is_empty() {
            let mut window = whole.clone();
            window.starts[axis] = overlap.start - passed;
            window.sizes[axis] = overlap.len();
            pieces.push((part, window));
        }
        passed += length;
    }
    (end <= passed).then_some(pieces)
}

/// A pad whose only user is a slice need not add what the slice drops.
pub const SLICE_OF_PAD: Pattern = Rule::exact("slice-of-pad").on(&[Slice], of_pad);

fn of_pad(op: Op) -> Option<Edit> {
    let pad = plain_producer(op.input(0), Pad).filter(|pad| pad.result().has_one_user())?;
    let mut starts = op.sizes(Param::Start)?;
    let sizes = op.ints(Param::Size)?;
    let mut dims = pad.input(0).ty().dims()?.to_vec();
    let before = pad.sizes(Param::Padding)?;
    if [starts.len(), sizes.len()] != [dims.len(); 2] || before.len() != 2 * dims.len() {
        return None;
    }
    let mut padding = before.clone();
    for (axis, [low, high]) in padding.as_chunks_mut().0.iter_mut().enumerate() {
        let Some(length) = dims[axis] else { continue };
        if let Ok(size) = usize::try_from(sizes[axis]) {
            let start = starts[axis];
            *high = (start + size).saturating_sub(*low + length).min(*high);
            (starts[axis], *low) = (start.saturating_sub(*low), low.saturating_sub(start));
        }
        let padded = (length + *low).checked_add(*high).filter(|&size| i64::try_from(size).is_ok());
        dims[axis] = Some(padded?);
    }
    if padding == before {
        return None;
    }
    let pad =
        NewOp::like(pad).with(Param::Padding, padding).with_result(&pad.ty().with_dims(Some(dims)));
    Some(Edit::replace(NewOp::like(op).with_input(0, pad).with(Param::Start, starts)))
}

/// A slice from 0 to the end of each axis. A size of -1 runs to the end.
pub const WHOLE_DYNAMIC_SLICE: Pattern =
    Rule::exact("whole-dynamic-slice").on(&[Slice], whole_slice);

fn whole_slice(op: Op) -> Option<Edit> {
    let dims = op.input(0).ty().dims()?;
    let sizes = op.ints(Param::Size).filter(|sizes| sizes.len() == dims.len())?;
    let reaches_end = |(&size, &dim): (&i64, &Option<usize>)| {
        size == -1 || dim.is_some_and(|dim| dim as i64 == size)
    };
    let is_whole = op.ints(Param::Start)?.iter().all(|&start| start == 0)
        && sizes.iter().zip(dims).all(reaches_end);
    if is_whole { keep_input(op) } else { None }
}

pub const SLICE_OF_SLICE: Pattern = Rule::exact("slice-of-slice").on(&[Slice], slice_of_slice);

fn slice_of_slice(op: Op) -> Option<Edit> {
    let inner = plain_producer(op.input(0), Slice).filter(|_| is_plain(op))?;
    let [mut starts, inner_starts] = [op.sizes(Param::Start)?, inner.sizes(Param::Start)?];
    let [mut sizes, inner_sizes] = [op.ints(Param::Size)?, inner.ints(Param::Size)?];
    if [inner_starts.len(), sizes.len(), inner_sizes.len()] != [starts.len(); 3] {
        return None;
    }
    for axis in 0..starts.len() {
        if inner_sizes[axis] != -1 {
            let left = inner_sizes[axis]
                .checked_sub(starts[axis] as i64)
                .filter(|&left| left >= sizes[axis].max(1))?;
            if sizes[axis] == -1 {
                sizes[axis] = left;
            }
        }
        starts[axis] += inner_starts[axis];
    }
    let slice = NewOp::like(op).with_input(0, inner.input(0));
    Some(Edit::replace(slice.with(Param::Start, starts).with(Param::Size, sizes)))
}
