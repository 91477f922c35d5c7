//! Shape rules of the ops that move data.

use super::{Inferred, agree, axis, ranked, size};
use crate::dialect::{Op, OpKind, Param};
use crate::ir::Dim;

pub fn gather(op: Op) -> Inferred {
    let [batch, _, channels] = ranked(op, 0)?;
    let [index_batch, count] = ranked(op, op.inputs().len() - 1)?;
    let rows = if op.kind() == OpKind::Gather { Some(1) } else { op.int(Param::RowCount) };
    let count = count.zip(rows).map(|(count, rows)| size(count as i128 * i128::from(rows)));
    Ok(Some(vec![agree("the batch sizes", batch, index_batch)?, count.transpose()?, channels]))
}

pub fn scatter(op: Op) -> Inferred {
    let [batch, rows, channels] = ranked(op, 0)?;
    let [index_batch, count] = ranked(op, 1)?;
    let [update_batch, update_count, update_channels] = ranked(op, 2)?;
    agree("the numbers of indices and of updates", count, update_count)?;
    let batch = agree("the batch sizes", batch, index_batch)?;
    let batch = agree("the batch sizes", batch, update_batch)?;
    Ok(Some(vec![batch, rows, agree("the channel counts", channels, update_channels)?]))
}

pub fn reverse(op: Op) -> Inferred {
    let dims = op.input_dims(0);
    if let Some(dims) = dims.as_ref().filter(|dims| !dims.is_empty()) {
        axis(op, dims.len())?;
    }
    Ok(dims)
}

/// How many numbers a parameter has, which its type may tell when its values are not known.
fn length(op: Op, param: Param) -> Option<usize> {
    op.tensor(param).map(|tensor| tensor.len()).or_else(|| {
        let ty = op.param_operand(param)?.ty();
        ty.shape_length().or_else(|| Some(ty.static_shape()?.iter().product()))
    })
}

/// The input's dimensions, checked against a parameter with `each` numbers for every one.
fn dims_for(op: Op, param: Param, each: usize) -> Inferred {
    match (op.input_dims(0), length(op, param)) {
        (Some(dims), Some(found)) if found != each * dims.len() => {
            let name = param.into_str();
            let rank = dims.len();
            Err(format!(
                "`{name}` must have {} numbers for a tensor of rank {rank}, found {found}",
                each * rank
            ))
        }
        (None, Some(found)) if found / each <= super::MAX_RANK => {
            Ok(Some(vec![None; found / each]))
        }
        (dims, _) => Ok(dims),
    }
}

pub fn pad(op: Op) -> Inferred {
    let Some(dims) = dims_for(op, Param::Padding, 2)? else { return Ok(None) };
    let Some(padding) = op.ints(Param::Padding) else { return Ok(Some(vec![None; dims.len()])) };
    padded(&dims, &padding).map(Some)
}

/// `padding` has the sizes before and after each dimension. One of -1 is not known yet.
pub fn padded(dims: &[Dim], padding: &[i64]) -> Result<Vec<Dim>, String> {
    let grown = |(dim, &[before, after]): (&Dim, &[i64; 2])| match *dim {
        Some(dim) if before >= 0 && after >= 0 => {
            size(dim as i128 + i128::from(before) + i128::from(after)).map(Some)
        }
        _ => Ok(None),
    };
    dims.iter().zip(padding.as_chunks().0).map(grown).collect()
}

/// A multiple of -1 is not known yet.
pub fn tile(op: Op) -> Inferred {
    let Some(dims) = dims_for(op, Param::Multiples, 1)? else { return Ok(None) };
    let Some(multiples) = op.ints(Param::Multiples) else {
        return Ok(Some(vec![None; dims.len()]));
    };
    let tiled = |(dim, times): (Dim, i64)| match dim {
        Some(dim) if times >= 0 => size(dim as i128 * i128::from(times)).map(Some),
        _ => Ok(None),
    };
    dims.into_iter().zip(multiples).map(tiled).collect::<Result<_, _>>().map(Some)
}

pub fn concat(op: Op) -> Inferred {
    let mut ranked = (0..op.inputs().len()).filter_map(|index| op.input_dims(index));
    let Some(mut result) = ranked.next() else { return Ok(None) };
    let axis = axis(op, result.len())?;
    let mut count = 1;
    for dims in ranked {
        agree("the ranks of the inputs", Some(result.len()), Some(dims.len()))?;
        for (index, (ours, theirs)) in result.iter_mut().zip(dims).enumerate() {
            *ours = if index == axis {
                ours.zip(theirs).map(|(a, b)| size(a as i128 + b as i128)).transpose()?
            } else {
                agree("the sizes off the axis", *ours, theirs)?
            };
        }
        count += 1;
    }
    result[axis] = result[axis].filter(|_| count == op.inputs().len());
    Ok(Some(result))
}

/// A size of -1 takes what the others leave.
pub fn reshape(op: Op) -> Inferred {
    let Some(sizes) = op.ints(Param::Shape) else {
        return Ok(length(op, Param::Shape)
            .filter(|&rank| rank <= super::MAX_RANK)
            .map(|rank| vec![None; rank]));
    };
    let mut dims: Vec<Dim> = sizes.iter().map(|&size| size.try_into().ok()).collect();
    let Some(input) = op.input_dims(0) else { return Ok(Some(dims)) };
    let count = known_product(&input);
    if !can_hold(&input, &dims) {
        return Err(if input.contains(&None) {
            format!("no multiple of {count} elements fills the shape {sizes:?}")
        } else {
            format!("{count} elements do not fill the shape {sizes:?}")
        });
    }
    let others = known_product(&dims);
    let mut unknown = dims.iter_mut().filter(|dim| dim.is_none());
    if let (Some(only), None) = (unknown.next(), unknown.next())
        && !input.contains(&None)
    {
        *only = count.checked_div(others);
    }
    Ok(Some(dims))
}

/// Whether the dynamic sizes can be chosen so that both shapes have as many elements.
pub fn can_hold(a: &[Dim], b: &[Dim]) -> bool {
    match (a.contains(&None), b.contains(&None)) {
        (false, false) => known_product(a) == known_product(b),
        (false, true) => known_product(a).is_multiple_of(known_product(b)),
        (true, false) => known_product(b).is_multiple_of(known_product(a)),
        (true, true) => true,
    }
}

fn known_product(dims: &[Dim]) -> usize {
    dims.iter().flatten().fold(1, |product, &size| product.saturating_mul(size))
}

pub fn transpose(op: Op) -> Inferred {
    let Some(dims) = dims_for(op, Param::Perms, 1)? else { return Ok(None) };
    let Some(perms) = op.ints(Param::Perms) else {
        let is_uniform = dims.iter().all(|&dim| dim == dims[0]);
        return Ok(Some(if is_uniform { dims } else { vec![None; dims.len()] }));
    };
    let mut sorted = perms.clone();
    sorted.sort_unstable();
    if !sorted.into_iter().eq(0..dims.len() as i64) {
        return Err(format!(
            "`perms` must have each of the {} dimensions once, found {perms:?}",
            dims.len()
        ));
    }
    Ok(Some(perms.into_iter().map(|axis| dims[axis as usize]).collect()))
}

/// Reorders a list that has an item for each axis, if it fits `perms`. Reordering the `perms` of an
/// earlier transpose gives those of the two together.
pub fn permuted<T: Copy>(items: &[T], perms: &[usize]) -> Option<Vec<T>> {
    let moved = perms.iter().map(|&axis| items.get(axis).copied());
    if items.len() == perms.len() { moved.collect() } else { None }
}

/// The `perms` of the transpose that undoes one with these.
pub fn inverse(perms: &[usize]) -> Vec<usize> {
    let mut inverse: Vec<_> = (0..perms.len()).collect();
    inverse.sort_by_key(|&axis| perms[axis]);
    inverse
}

/// Whether a transpose leaves the elements in their order, as it moves only axes of size 1.
pub fn keeps_order(dims: &[Dim], perms: &[usize]) -> bool {
    perms.iter().filter(|&&axis| dims.get(axis) != Some(&Some(1))).is_sorted()
}

/// A size of -1 runs to the end.
pub fn slice(op: Op) -> Inferred {
    dims_for(op, Param::Start, 1)?;
    let Some(dims) = dims_for(op, Param::Size, 1)? else { return Ok(None) };
    let (Some(starts), Some(sizes)) = (op.ints(Param::Start), op.ints(Param::Size)) else {
        return Ok(Some(vec![None; dims.len()]));
    };
    agree("the lengths of `start` and `size`", Some(starts.len()), Some(sizes.len()))?;
    let one = |((dim, start), size): ((Dim, i64), i64)| {
        let start = usize::try_from(start).ok()?;
        let left = dim.map(|dim| dim.saturating_sub(start));
        let size = if size == -1 { left? } else { usize::try_from(size).ok()? };
        Some(size).filter(|&size| size > 0 && left.is_none_or(|left| size <= left))
    };
    Ok(Some(dims.into_iter().zip(starts).zip(sizes).map(one).collect()))
}

/// Whether a reshape can name these dimensions: it works out at most one, and takes no size of 0.
pub fn is_reshape_target(dims: &[Dim]) -> bool {
    dims.iter().filter(|dim| dim.is_none()).count() <= 1 && !dims.contains(&Some(0))
}
