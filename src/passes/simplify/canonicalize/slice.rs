//! Slices that take everything, and slices that can read from further up.

use super::{is_plain, keep_input, plain_producer};
use crate::dialect::{NewOp, Op, OpKind, Param};
use crate::rewrite::Edit;

/// Each slice searches its concat's parts from the first, which must not take quadratic time.
const MAX_SEARCHED_PARTS: usize = 1024;

pub fn whole(op: Op) -> Option<Edit> {
    op.ty().static_shape().and_then(|_| keep_input(op))
}

/// A slice that lies within one part of a concat reads that part, or the part of that.
pub fn of_concat(op: Op) -> Option<Edit> {
    plain_producer(op.input(0), OpKind::Concat).filter(|_| is_plain(op))?;
    let mut starts = op.sizes(Param::Start)?;
    let sizes = op.ints(Param::Size)?;
    let mut source = op.input(0);
    let mut searched = 0;
    while let Some(concat) = plain_producer(source, OpKind::Concat)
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

/// A pad whose only user is a slice need not add what the slice drops.
pub fn of_pad(op: Op) -> Option<Edit> {
    let pad = plain_producer(op.input(0), OpKind::Pad).filter(|pad| pad.result().has_one_user())?;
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

/// A size of -1 becomes the one that the result's type has.
pub fn spell_out_sizes(op: Op) -> Option<Edit> {
    let sizes = op.ints(Param::Size)?;
    let dims = op.ty().dims()?;
    let spell_out = |(&size, dim): (&i64, &Option<usize>)| match dim {
        Some(known) if size == -1 => *known as i64,
        _ => size,
    };
    let known: Vec<_> = sizes.iter().zip(dims).map(spell_out).collect();
    (known != sizes && dims.len() == sizes.len())
        .then(|| Edit::replace(NewOp::like(op).with(Param::Size, known)))
}
