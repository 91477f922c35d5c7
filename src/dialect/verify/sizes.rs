//! Comparisons of sizes that many rules share. A size that is not known passes them all.

use std::fmt::Display;

use super::require;
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{Op, Param, shape};
use crate::ir::{Dim, Type, are_compatible};

pub fn last_size(ty: &Type) -> Dim {
    *ty.dims()?.last()?
}

/// The number of elements, if the type tells it.
pub fn count(ty: &Type) -> Dim {
    ty.dims()?.iter().try_fold(1usize, |all, &size| all.checked_mul(size?))
}

/// Returns what the two say together.
pub fn agree(op: Op, what: impl Display, expected: Dim, found: Dim) -> Result<Dim> {
    if let (Some(expected), Some(found)) = (expected, found) {
        require!(op, expected == found, "{what} must be {expected}, found {found}");
    }
    Ok(expected.or(found))
}

pub fn result_fits(op: Op, expected: &[Dim]) -> Result<()> {
    let fits = |ty: &Type| ty.dims().is_none_or(|found| are_compatible(expected, found));
    let misfit = op.results().map(|result| result.ty()).find(|ty| !fits(ty));
    misfit.map_or(Ok(()), |found| Err(wrong_result(op, expected, found)))
}

pub fn wrong_result(op: Op, expected: &[Dim], found: &Type) -> Diagnostic {
    let expected = found.with_dims(Some(expected.to_vec()));
    op.error(format_args!("the result must be a {expected}, found {found}"))
}

/// The op's shape rule can be satisfied, and no result contradicts it.
pub fn has_inferred_shape(op: Op) -> Result<()> {
    for (index, found) in op.results().map(|result| result.ty()).enumerate() {
        let inferred = shape::infer_result(op, index).map_err(|why| op.error(why))?;
        if let (Some(expected), Some(dims)) = (inferred, found.dims())
            && !are_compatible(&expected, dims)
        {
            return Err(wrong_result(op, &expected, found));
        }
    }
    Ok(())
}

/// The result's sizes from the axis `first` on are these, where both are known.
pub fn has_sizes(
    op: Op,
    first: usize,
    expected: impl IntoIterator<Item = Option<i128>>,
) -> Result<()> {
    for (axis, expected) in (first..).zip(expected) {
        if let (Some(expected), Some(found)) = (expected, op.ty().size(axis)) {
            require!(
                op,
                expected == found as i128,
                "dimension {axis} of the result must be {expected}, found {found}"
            );
        }
    }
    Ok(())
}

/// The numbers of a parameter, if they are known.
pub fn at_least(op: Op, param: Param, least: i64) -> Result<Option<Vec<i64>>> {
    shape::at_least(op, param, least).map_err(|why| op.error(why))
}
