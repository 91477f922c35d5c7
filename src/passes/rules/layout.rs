//! Reshapes, transposes and other moves that do nothing, or that combine.

use super::build::concat_along;
use super::matching::{is_plain, keep, keep_input, plain_producer, read_from, spans_one};
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Param, shape, sizes};
use crate::eval::pad_value;
use crate::ir::Dim;
use crate::passes::analyses::{LayoutChain, movable_shape};
use crate::rewrite::{Edit, Patch, Pattern, Place, Planned, Rule};

/// Equal types mean equal shapes if the number of elements determines the one dynamic size.
pub const RESHAPE_TO_SAME: Pattern = Rule::exact("reshape-to-same").on(&[Reshape], reshape_to_same);

fn reshape_to_same(op: Op) -> Option<Edit> {
    if is_determined(op.ty().dims()?) { keep_input(op) } else { None }
}

pub const RESHAPE_OF_RESHAPE: Pattern =
    Rule::exact("reshape-of-reshape").on(&[Reshape], reshape_of_reshape);

fn reshape_of_reshape(op: Op) -> Option<Edit> {
    let inner = plain_producer(op.input(0), Reshape)?;
    read_from(op, inner.input(0))
}

/// Equal reshapes of one value become one, which stands right after that value.
pub const SHARE_RESHAPE: Pattern = Rule::exact("share-reshape").around(&[Reshape], share_reshape);

fn share_reshape(op: Op) -> Option<Patch> {
    /// Each reshape looks at its siblings, which must not take quadratic time.
    const MAX_SIBLINGS: usize = 32;
    let shape = movable_shape(op.ty()).filter(|_| is_plain(op))?;
    let is_equal = |other: &Op| {
        other.kind() == Reshape
            && other.ty() == op.ty()
            && other.result().block() == op.input(0).block()
    };
    let equal: Vec<_> = op.input(0).users().take(MAX_SIBLINGS).filter(is_equal).collect();
    if equal.len() < 2 {
        return None;
    }
    let mut patch = Patch::new(op);
    let reshape = NewOp::new(Reshape, [op.input(0)], op.ty()).with(Param::Shape, shape.to_vec());
    let shared = patch.plan(Place::After(op.input(0).id, op.id), reshape.into(), op.ty());
    equal.into_iter().for_each(|other| patch.edit(other.id, Edit::replace(&shared)));
    Some(patch)
}

pub const TRANSPOSE_NOTHING: Pattern =
    Rule::exact("transpose-nothing").on(&[Transpose], transpose_nothing);

fn transpose_nothing(op: Op) -> Option<Edit> {
    if op.sizes(Param::Perms)?.is_sorted() { keep_input(op) } else { None }
}

pub const TRANSPOSE_OF_TRANSPOSE: Pattern =
    Rule::exact("transpose-of-transpose").on(&[Transpose], transpose_of_transpose);

fn transpose_of_transpose(op: Op) -> Option<Edit> {
    let inner = plain_producer(op.input(0), Transpose)?;
    let both = shape::permuted(&inner.sizes(Param::Perms)?, &op.sizes(Param::Perms)?)?;
    if let Some(perms) = op.foreign_perms(&both) {
        return Some(Edit::Amend(vec![inner.input(0).into(), perms.into()], op.attrs().clone()));
    }
    Some(Edit::replace(NewOp::transpose(inner.input(0), &both, op.ty())))
}

/// A transpose that moves only dimensions of size 1 is a reshape. One that can merge with
/// another transpose is left to do that.
pub const TRANSPOSE_OF_ONES: Pattern =
    Rule::exact("transpose-of-ones").on(&[Transpose], transpose_of_ones);

fn transpose_of_ones(op: Op) -> Option<Edit> {
    let dims = op.input(0).ty().dims()?;
    let perms = op.sizes(Param::Perms)?;
    let moved = shape::permuted(dims, &perms)?;
    let mut neighbours = op.input(0).op().into_iter().chain(op.result().users());
    let applies = shape::keeps_order(dims, &perms)
        && is_determined(dims)
        && is_plain(op)
        && op.ty().has_compatible_shape(&op.ty().with_dims(Some(moved.clone())))
        && neighbours.all(|other| other.kind() != Transpose);
    let reshape = NewOp::new(Reshape, [op.input(0)], op.ty()).with(Param::Shape, sizes(&moved));
    applies.then(|| Edit::replace(reshape))
}

/// Reversing one element, or equal ones.
pub const REVERSE_NOTHING: Pattern = Rule::exact("reverse-nothing").on(&[Reverse], reverse_nothing);

fn reverse_nothing(op: Op) -> Option<Edit> {
    if spans_one(op) || op.input(0).splat().is_some() && is_plain(op) {
        keep_input(op)
    } else {
        None
    }
}

pub const TILE_ONCE: Pattern = Rule::exact("tile-once").on(&[Tile], tile_once);

fn tile_once(op: Op) -> Option<Edit> {
    if op.ints(Param::Multiples)?.iter().all(|&times| times == 1) { keep_input(op) } else { None }
}

pub const PAD_NOTHING: Pattern = Rule::exact("pad-nothing").on(&[Pad], pad_nothing);

fn pad_nothing(op: Op) -> Option<Edit> {
    if op.ints(Param::Padding)?.iter().all(|&size| size == 0) { keep_input(op) } else { None }
}

/// A pad that leaves its value out gets it as an operand.
pub const SPELL_OUT_PAD_VALUE: Pattern =
    Rule::exact("spell-out-pad-value").on(&[Pad], spell_out_pad_value);

fn spell_out_pad_value(op: Op) -> Option<Edit> {
    let ty = op.ty().number().filter(|_| is_plain(op))?;
    let operands = op.operands_with_pad_value(pad_value(op.scalar(Param::PadConst)?, ty))?;
    Some(Edit::Amend(operands, op.to_extra_attrs()))
}

/// Whether the number of elements tells all the sizes.
fn is_determined(dims: &[Dim]) -> bool {
    match dims.iter().filter(|dim| dim.is_none()).count() {
        0 => true,
        1 => !dims.contains(&Some(0)),
        _ => false,
    }
}

pub const REVERSE_OF_REVERSE: Pattern =
    Rule::exact("reverse-of-reverse").on(&[Reverse], reverse_of_reverse);

fn reverse_of_reverse(op: Op) -> Option<Edit> {
    let inner = plain_producer(op.input(0), Reverse)?;
    if inner.axis() == op.axis() { keep(op, inner.input(0)) } else { None }
}

pub const DROP_IDENTITY: Pattern = Rule::exact("drop-identity").on(&[Identity], keep_input);

/// Whether its result has a static size where its input has a dynamic one.
pub fn asserts_a_size(op: Op) -> bool {
    let [from, to] = [op.input(0).ty(), op.ty()].map(|ty| ty.dims().unwrap_or_default());
    from.iter().zip(to).any(|(from, to)| from.is_none() && to.is_some())
}

/// A slice can name those sizes, however many others stay dynamic.
pub const IDENTITY_AS_SLICE: Pattern =
    Rule::exact("identity-as-slice").on(&[Identity], identity_as_slice);

fn identity_as_slice(op: Op) -> Option<Edit> {
    let dims = op.ty().dims().filter(|_| asserts_a_size(op))?;
    let slice =
        NewOp::new(Slice, [op.input(0)], op.ty()).with(Param::Start, vec![0i64; dims.len()]);
    Some(Edit::replace(slice.with(Param::Size, sizes(dims))))
}

/// Along each axis in turn, a concat doubles the copies or adds one more.
pub const TILE_AS_CONCATS: Pattern =
    Rule::exact("tile-as-concats").around(&[Tile], tile_as_concats);

fn tile_as_concats(op: Op) -> Option<Patch> {
    let mut patch = Patch::new(op);
    let mut tiled = Planned::from(op.input(0));
    for (axis, times) in
        op.sizes(Param::Multiples).filter(|_| is_plain(op))?.into_iter().enumerate()
    {
        let once = tiled.clone();
        for digit in (0..times.checked_ilog2()?).rev() {
            let extra = (times >> digit & 1 == 1).then_some(&once);
            let parts = [&tiled, &tiled].into_iter().chain(extra);
            let parts = parts.map(|part| (part.ty.size(axis), Expr::from(part))).collect();
            tiled = patch.insert(concat_along(axis, parts, &once.ty)?);
        }
    }
    Some(patch.finish(Edit::replace(tiled)))
}

/// A chain of reshapes, transposes and slices becomes the fewest that do the same.
pub const MERGE_RESHAPES_AND_TRANSPOSES: Pattern =
    Rule::exact("merge-reshapes-and-transposes").on(&[Reshape, Transpose], merge_chain);

fn merge_chain(op: Op) -> Option<Edit> {
    let chain = LayoutChain::ending_at(op.result())?;
    if chain.least_cost()? < chain.present_cost {
        chain.shortest().map(Edit::replace)
    } else {
        None
    }
}
