//! The ops that move elements in ways that take a loop nest.

use super::builder::{Lowered, Lowering, attrs};
use super::term::{Term, Val};
use crate::dialect::{OpKind, Param};
use crate::ir::{AffineMap, Attr, ValueId};
use crate::tensor::ElementType;

impl Lowering<'_> {
    pub fn transpose(&mut self, tensor: ValueId, permutation: &[usize]) -> ValueId {
        let sizes: Vec<_> = permutation.iter().map(|&axis| self.size(tensor, axis)).collect();
        let out = self.empty(&sizes, self.ty(tensor).element());
        let permutation: Vec<_> = permutation.iter().map(|&axis| axis as i64).collect();
        let attrs = attrs([("permutation", Attr::array(ElementType::I64, &permutation))]);
        self.named(OpKind::LinalgTranspose, &[tensor], out, attrs)
    }

    pub fn reverse(&mut self, tensor: ValueId, axes: &[usize]) -> ValueId {
        let sizes = self.sizes(tensor);
        self.generate(&sizes, self.ty(tensor).element(), Vec::new(), |b, _| {
            let index = |(axis, &size): (usize, &Val)| match b.position(axis) {
                position if axes.contains(&axis) => size - 1 - position,
                position => position.into(),
            };
            let indices: Vec<Term> = sizes.iter().enumerate().map(index).collect();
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
    Ok(vec![b.reverse(b.input(0), &[b.axis()?])])
}

/// Each dimension gets one before it that counts the copies, and the two are then merged.
pub fn tile(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let declared = b.op().ty().dims().unwrap_or_default().to_vec();
    let rank = b.dims(input).len();
    let mut sizes = Vec::new();
    for (axis, multiple) in b.shape_param(Param::Multiples, rank, -1)?.into_iter().enumerate() {
        let size = b.size(input, axis);
        let copies = match (multiple.as_int(), declared.get(axis)) {
            (Some(-1), Some(&Some(total))) => b.emit(Val::index(total as i64) / size),
            // Nothing says how many copies these are. This is the number that `mlir-opt` takes.
            (Some(-1), _) => size,
            _ => multiple,
        };
        sizes.extend([copies, size]);
    }
    let ins = vec![(input, AffineMap::picking(2 * rank, (1..2 * rank).step_by(2)))];
    let copies = b.generate(&sizes, b.ty(input).element(), ins, |_, x| x[0].into());
    Ok(vec![if rank == 0 { copies } else { b.collapse(copies, &vec![2; rank]) }])
}

pub fn gather(b: &mut Lowering) -> Lowered {
    let values = b.input(0);
    let indices = b.input(1);
    let [.., channels] = b.shape::<3>(values)?;
    let [batch, count] = b.shape(indices)?;
    let sizes = b.fit([batch, count, channels]);
    let ins = vec![(indices, AffineMap::picking(3, 0..2))];
    let result = b.generate(&sizes, &b.element(), ins, |b, x| {
        let [n, _, c] = b.positions();
        b.extract(values, [n, x[0], c]).into()
    });
    Ok(vec![result])
}
