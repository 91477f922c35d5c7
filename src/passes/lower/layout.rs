//! The ops that move elements in ways that take a loop nest.

use super::builder::{Lowered, Lowering, attrs, known};
use super::term::{Math, Term::Spelled};
use crate::dialect::{OpKind, Param};
use crate::ir::{AffineMap, Attr, ValueId};
use crate::passes::rules::build::reshape_as;
use crate::tensor::ElementType;

impl Lowering<'_> {
    pub fn transpose(&mut self, tensor: ValueId, permutation: &[usize]) -> ValueId {
        let own = self.sizes(tensor);
        let sizes: Vec<_> = permutation.iter().map(|&axis| own[axis]).collect();
        let out = self.empty(&sizes, self.ty(tensor).element());
        let permutation: Vec<_> = permutation.iter().map(|&axis| axis as i64).collect();
        let attrs = attrs([("permutation", Attr::array(ElementType::I64, &permutation))]);
        self.named(OpKind::LinalgTranspose, &[tensor], out, attrs)
    }

    pub fn reverse(&mut self, tensor: ValueId, axis: usize) -> ValueId {
        let sizes = self.sizes(tensor);
        let length = self.dim(tensor, axis);
        self.generate(&sizes, self.ty(tensor).element(), Vec::new(), |b, _| {
            let index = |dim| match b.position(dim) {
                position if dim == axis => b.emit(length - Spelled(1) - position),
                position => position,
            };
            let indices: Vec<_> = (0..sizes.len()).map(index).collect();
            b.extract(tensor, indices).into()
        })
    }
}

pub fn transpose(b: &mut Lowering) -> Lowered {
    let rank = b.dims(b.input(0)).len();
    let perms: Vec<_> =
        b.list(Param::Perms, rank, 0)?.into_iter().map(|axis| axis as usize).collect();
    if !(0..rank).all(|axis| perms.contains(&axis)) {
        return Err(b.error(format_args!("expected a permutation in `perms`, found {perms:?}")));
    }
    Ok(vec![b.transpose(b.input(0), &perms)])
}

pub fn reverse(b: &mut Lowering) -> Lowered {
    Ok(vec![b.reverse(b.input(0), b.axis()?)])
}

/// Each dimension gets one before it that counts the copies, and the two are then merged.
pub fn tile(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let dims = b.dims(input);
    let rank = dims.len();
    let declared = b.dims_of_rank(b.op().result().id, rank)?;
    let mut sizes = Vec::new();
    for (axis, multiple) in b.shape_param(Param::Multiples, rank, -1)?.into_iter().enumerate() {
        let size = b.size(input, axis);
        let copies = match (multiple.as_int(), known(declared[axis])) {
            (Some(-1), Some(total)) => b.emit(total / size),
            // Nothing says how many copies these are. This is the number that `mlir-opt` takes.
            (Some(-1), None) if dims[axis].is_some() => b.dim(input, axis),
            (Some(-1), None) => size,
            _ => multiple,
        };
        sizes.extend([copies, size]);
    }
    let ins = vec![(input, AffineMap::picking(2 * rank, (1..2 * rank).step_by(2)))];
    let copies = b.generate(&sizes, b.ty(input).element(), ins, |_, x| x[0].into());
    let merged: Vec<_> =
        sizes.chunks(2).map(|pair| pair[0].dim()?.checked_mul(pair[1].dim()?)).collect();
    if !b.choices.emulates {
        b.require_result(&merged)?;
    }
    // A `tosa.reshape` can leave only one size open.
    Ok(vec![match reshape_as(copies, &b.ty(input).with_dims(Some(declared))) {
        Some(reshape) if rank > 0 => b.tosa(reshape)?,
        _ => b.collapse(copies, &vec![2; rank]),
    }])
}

pub fn gather(b: &mut Lowering) -> Lowered {
    let values = b.input(0);
    let indices = b.input(1);
    b.require_equal("batch size", &b.ranked::<3>(values)?[..1], &b.ranked::<2>(indices)?)?;
    let sizes = b.result_sizes(&[(values, 0), (indices, 1), (values, 2)])?;
    let ins = vec![(indices, AffineMap::picking(3, 0..2))];
    let result = b.generate(&sizes, &b.element(), ins, |b, x| {
        let at = [b.position(0), b.emit_as(x[0], ElementType::Index), b.position(2)];
        b.extract(values, at).into()
    });
    Ok(vec![result])
}

/// Each index picks a run of rows.
pub fn row_gather(b: &mut Lowering) -> Lowered {
    let values = b.input(0);
    let indices = b.input(1);
    let [batch, _, channels] = b.shape(values)?;
    let [_, count] = b.shape(indices)?;
    let rows = b.param(Param::RowCount, ElementType::I32)?;
    let rows = b.emit_as(rows, ElementType::Index);
    let total = b.emit(count * rows);
    let sizes = b.as_declared(&[batch, total, channels])?;
    let result = b.generate(&sizes, &b.element(), Vec::new(), |b, _| {
        let [n, row, c] = b.positions();
        let first = b.extract(indices, [n.into(), row / rows]);
        b.extract(values, [n.into(), first.to(ElementType::Index) + row % rows, c.into()]).into()
    });
    Ok(vec![result])
}
