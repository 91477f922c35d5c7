//! The ops that only move data.

use super::require;
use super::sizes::{agree, at_least, count, has_inferred_shape, has_sizes};
use crate::diagnostic::Result;
use crate::dialect::Releases;
use crate::dialect::{Op, OpKind, Param, Release, shape};

pub fn concat(op: Op) -> Result<()> {
    require!(op, op.inputs().len() > 0, "needs at least one input");
    has_inferred_shape(op)
}

pub fn ranked_result(op: Op) -> Result<()> {
    let input = op.inputs().filter(|_| op.kind() == OpKind::Pad);
    for ty in input.chain(op.results()).map(|value| value.ty()) {
        require!(op, ty.rank().is_some(), "expected a tensor with a rank, found {ty}");
    }
    Ok(())
}

pub fn keeps_rank(op: Op) -> Result<()> {
    agree(op, "the result's rank", op.input(0).ty().rank(), op.ty().rank()).map(drop)
}

pub fn reshape_count(op: Op) -> Result<()> {
    agree(op, "the result's number of elements", count(op.input(0).ty()), count(op.ty())).map(drop)
}

pub fn reshape_sizes(op: Op) -> Result<()> {
    let least = if op.release() < Release::Llvm20 { i64::MIN } else { -1 };
    let Some(sizes) = at_least(op, Param::Shape, least)? else { return Ok(()) };
    let open = sizes.iter().filter(|&&size| size == -1).count();
    require!(op, open <= 1, "its new shape may have one -1, found {sizes:?}");
    let Some(dims) = op.ty().dims() else { return Ok(()) };
    let fits = sizes.len() == dims.len()
        && sizes
            .iter()
            .zip(dims)
            .all(|(&size, dim)| size == -1 || dim.is_none_or(|dim| dim as i64 == size));
    require!(op, fits, "the result must have the shape {sizes:?}, found {}", op.ty());

    Ok(())
}

/// Both its new shape and its result's type have room for just the input's elements.
pub fn reshape_holds_input(op: Op) -> Result<()> {
    shape::infer(op).map_err(|why| op.error(why))?;
    let input = op.input(0).ty();
    if let (Some(from), Some(to)) = (input.dims(), op.ty().dims()) {
        require!(
            op,
            shape::can_hold(from, to),
            "the elements of a {input} cannot fill a {}",
            op.ty()
        );
    }
    Ok(())
}

/// Each list has a number or two for every dimension.
pub fn list_lengths(op: Op) -> Result<()> {
    let (params, each): (&[Param], usize) = match op.kind() {
        OpKind::Slice => (&[Param::Start, Param::Size], 1),
        OpKind::Tile => (&[Param::Multiples], 1),
        OpKind::Transpose => (&[Param::Perms], 1),
        _ => (&[Param::Padding], 2),
    };
    let of_result = || op.ty().rank().filter(|_| op.kind() != OpKind::Slice);
    let expected = op.input(0).ty().rank().or_else(of_result).map(|rank| rank * each);
    for &param in params {
        let name = param.into_str();
        let found = match op.param_operand(param).map(|list| list.ty()) {
            Some(ty) if ty.is_tensor() => {
                agree(op, format_args!("the rank of `{name}`"), Some(1), ty.rank())?;
                ty.size(0)
            }
            Some(ty) => ty.shape_length(),
            None => op.tensor(param).map(|list| list.len()),
        };
        agree(op, format_args!("the length of `{name}`"), expected, found)?;
    }
    Ok(())
}

/// A padding of -1 is one that is not known yet.
pub fn pad(op: Op) -> Result<()> {
    let (Some(dims), Some(_)) = (op.input(0).ty().dims(), op.ty().dims()) else { return Ok(()) };
    let Some(padding) = at_least(op, Param::Padding, -1)? else { return Ok(()) };
    let expected = shape::padded(dims, &padding).map_err(|why| op.error(why))?;
    has_sizes(op, 0, expected.into_iter().map(|size| Some(size? as i128)))
}

/// The specification has no number that stands for "the rest" or "not known", as -1 does in MLIR.
pub fn spelled_out(op: Op) -> Result<()> {
    let least = [
        (Param::Shape, 1),
        (Param::Start, 0),
        (Param::Size, 1),
        (Param::Multiples, 1),
        (Param::Padding, 0),
    ];
    least.into_iter().try_for_each(|(param, least)| at_least(op, param, least).map(drop))
}

/// The tests of LLVM 21 and 22 take slices for valid that have `start` and `size` swapped, and so a
/// size of 0. No exporter writes those.
pub fn is_tolerated_empty_slice(op: Op) -> bool {
    op.kind() == OpKind::Slice
        && Releases::between(21, 22).contains(op.release())
        && op.ints(Param::Size).is_some_and(|sizes| sizes.contains(&0))
}

pub fn slice_bounds(op: Op) -> Result<()> {
    spelled_out(op).and_then(|()| ends_within_input(op))
}

/// A number of -1 is one that is not known yet.
pub fn slice(op: Op) -> Result<()> {
    at_least(op, Param::Start, -1)?;
    let sizes = at_least(op, Param::Size, -1)?.unwrap_or_default();
    require!(op, !sizes.contains(&0), "`size` must have no 0, found {sizes:?}");
    ends_within_input(op)?;
    has_sizes(op, 0, sizes.into_iter().map(|size| Some(size.into()).filter(|_| size > 0)))
}

fn ends_within_input(op: Op) -> Result<()> {
    let (Some(starts), Some(sizes)) = (op.ints(Param::Start), op.ints(Param::Size)) else {
        return Ok(());
    };
    for (axis, (start, size)) in starts.into_iter().zip(sizes).enumerate() {
        let end = i128::from(start) + i128::from(size);
        if let Some(length) = op.input(0).ty().size(axis) {
            require!(
                op,
                end <= length as i128,
                "along dimension {axis} it must end within {length}, found the end {end}"
            );
        }
    }
    Ok(())
}

/// Before TOSA 1.0, a scalar could be reduced, padded or sliced.
pub fn has_an_axis(op: Op) -> Result<()> {
    let input = op.input(0).ty();
    require!(op, input.rank() != Some(0), "its input must have rank 1 or more, found {input}");
    Ok(())
}

pub fn multiples(op: Op) -> Result<()> {
    let multiples = op.ints(Param::Multiples).unwrap_or_default();
    let is_valid = multiples.iter().all(|&times| times > 0 || times == -1);
    require!(op, is_valid, "`multiples` must be positive, or -1 if not known, found {multiples:?}");
    Ok(())
}

pub fn permutation(op: Op) -> Result<()> {
    let Some(perms) = op.ints(Param::Perms) else { return Ok(()) };
    let is_valid = match op.release() {
        Release::Llvm18 | Release::Llvm19 => {
            (0..perms.len()).all(|index| !perms[..index].contains(&perms[index]))
        }
        _ => (0..perms.len() as i64).all(|axis| perms.contains(&axis)),
    };
    require!(op, is_valid, "`perms` must have each dimension once, found {perms:?}");
    Ok(())
}

pub fn transposed_sizes(op: Op) -> Result<()> {
    let input = op.input(0).ty().dims().zip(op.sizes(Param::Perms));
    let expected =
        input.and_then(|(dims, perms)| shape::permuted(dims, &perms)).unwrap_or_default();
    has_sizes(op, 0, expected.into_iter().map(|size| Some(size? as i128)))
}

pub fn ranked_indices(op: Op) -> Result<()> {
    let indices = op.input(1).ty();
    require!(op, indices.rank().is_some(), "its indices must have rank 2, found {indices}");
    Ok(())
}

pub fn row_count(op: Op) -> Result<()> {
    at_least(op, Param::RowCount, 1).map(drop)
}

/// No row may be written twice.
pub fn scatter_rows(op: Op) -> Result<()> {
    let rows = op.input(0).ty().size(1).or(op.ty().size(1));
    let updates = op.input(1).ty().size(1).or(op.input(2).ty().size(1));
    if let (Some(rows), Some(updates)) = (rows, updates) {
        require!(
            op,
            updates <= rows,
            "can update at most its {rows} rows, found {updates} updates"
        );
    }
    Ok(())
}
