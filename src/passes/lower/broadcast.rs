//! Operands that broadcast against each other.
//!
//! An indexing map can say that a static size is 1. A dynamic one is tested when the model runs, and
//! its operand is then stretched.

use foldhash::HashMap;

use super::builder::{Lowering, known, signless_type, tensor_type};
use super::loops::Access;
use super::term::{Math, Term, Val};
use crate::diagnostic::Result;
use crate::dialect::{OpKind, Value};
use crate::ir::{AffineExpr, AffineMap, Attrs, Dim, ValueId};

/// The result's size along one axis.
#[derive(Clone, Copy)]
struct Extent {
    size: Val,
    /// The only operand whose size may be other than 1, if there is one.
    owner: Option<ValueId>,
}

/// The index constants that the ops of one block share.
#[derive(Default)]
struct Indices(HashMap<usize, Val>);

impl Indices {
    fn get(&mut self, b: &mut Lowering, number: usize) -> Val {
        *self.0.entry(number).or_insert_with(|| b.index(number as i64))
    }

    fn size(&mut self, b: &mut Lowering, tensor: ValueId, axis: usize) -> Val {
        known(b.dims(tensor)[axis]).unwrap_or_else(|| {
            let axis = self.get(b, axis);
            b.dim_at(tensor, axis)
        })
    }
}

impl Lowering<'_> {
    /// The op's result, from the elements of its inputs, and then of its [`Self::varying_parameters`].
    pub fn map(&mut self, compute: impl FnOnce(&mut Self, &[Val]) -> Term) -> Result<ValueId> {
        let inputs = self.inputs();
        let types: Vec<_> = inputs.iter().map(|&input| self.number(input)).collect();
        let rank = inputs.iter().map(|&input| self.dims(input).len()).max().unwrap_or(0);
        let mut operands: Vec<_> =
            inputs.iter().map(|&input| self.operand_of_rank(input, rank)).collect();
        let indices = &mut Indices::default();
        let extents: Vec<_> = (0..rank).map(|axis| self.extent(&operands, axis, indices)).collect();
        for operand in &mut operands {
            for (axis, &extent) in extents.iter().enumerate() {
                *operand = self.stretched(*operand, axis, extent, indices)?;
            }
        }
        let sizes: Vec<_> = extents.iter().map(|extent| extent.size).collect();
        let mut ins: Vec<_> =
            operands.iter().map(|&it| self.broadcasting(it, &sizes)).collect::<Result<_>>()?;
        let is_single = sizes.first().is_some_and(|size| size.dim() == Some(1));
        let only_element = AffineMap::new(
            rank,
            [if is_single { AffineExpr::Dim(0) } else { AffineExpr::Constant(0) }],
        );
        ins.extend(self.varying_parameters().into_iter().map(|it| (it, only_element.clone())));
        Ok(self.generate(&sizes, &signless_type(&self.element()), ins, |b, elements| {
            let mut elements = elements.to_vec();
            elements.iter_mut().zip(types).for_each(|(x, ty)| *x = x.read_as(ty));
            compute(b, &elements)
        }))
    }

    /// All the op's parameter operands, if each is one number and none is constant.
    pub fn varying_parameters(&self) -> Vec<ValueId> {
        let all = || self.op().parameter_operands();
        let is_number =
            |value: Value| value.ty().number().is_some() && value.ty().dims() == Some(&[Some(1)]);
        let vary = all().all(is_number) && all().all(|value| value.constant().is_none());
        all().filter(|_| vary).map(|value| value.id).collect()
    }

    /// Old releases let an operand lack leading sizes of 1.
    fn operand_of_rank(&mut self, input: ValueId, rank: usize) -> ValueId {
        let input = self.without_sign(input);
        let own = self.dims(input).len();
        if own == rank {
            return input;
        }
        let groups: Vec<_> =
            (0..own).map(|axis| if axis == 0 { rank - own + 1 } else { 1 }).collect();
        let sizes = [vec![Val::index(1); rank - own], self.sizes(input)].concat();
        self.expand_to(input, &groups, &sizes)
    }

    fn extent(&mut self, operands: &[ValueId], axis: usize, indices: &mut Indices) -> Extent {
        let dims: Vec<_> = operands.iter().map(|&operand| self.dims(operand)[axis]).collect();
        if let Some(size) = dims.iter().find_map(|dim| known(dim.filter(|&size| size != 1))) {
            return Extent { size, owner: None };
        }
        let dynamic: Vec<_> =
            operands.iter().zip(dims).filter(|it| it.1.is_none()).map(|it| *it.0).collect();
        let Some((&first, others)) = dynamic.split_first() else {
            return Extent { size: Val::index(1), owner: None };
        };
        let mut size = indices.size(self, first, axis);
        for &other in others {
            let own = indices.size(self, other, axis);
            size = self.emit(size.with(OpKind::ArithMaxUi, own));
        }
        Extent { size, owner: others.is_empty().then_some(first) }
    }

    /// `operand` with its size along `axis` made that of the result, if it is dynamic and may be 1.
    fn stretched(
        &mut self,
        operand: ValueId,
        axis: usize,
        extent: Extent,
        indices: &mut Indices,
    ) -> Result<ValueId> {
        let dims = self.dims(operand);
        if dims[axis].is_some() || extent.owner == Some(operand) {
            return Ok(operand);
        }
        let ty = self.ty(operand);
        let one = indices.get(self, 1);
        let own = indices.size(self, operand, axis);
        let is_one = self.emit(own.equals(one));
        let (copy, built) = self.region([], |b, _| {
            let indices = &mut Indices::default();
            let size =
                |other| if other == axis { extent.size } else { indices.size(b, operand, other) };
            let sizes: Vec<_> = (0..dims.len()).map(size).collect();
            let read = |other| {
                if other == axis { AffineExpr::Constant(0) } else { AffineExpr::Dim(other) }
            };
            let map = AffineMap::new(dims.len(), (0..dims.len()).map(read));
            let copies = b.generate(&sizes, ty.element(), vec![(operand, map)], |_, x| x[0].into());
            b.cast(copies, &ty).map(|copies| b.terminate(OpKind::ScfYield, &[copies]))
        });
        built?;
        let (keep, ()) = self.region([], |b, _| b.terminate(OpKind::ScfYield, &[operand]));
        let condition = [self.id(is_one)];
        Ok(self.values(OpKind::ScfIf, &condition, &[ty], Attrs::default(), &[copy, keep])[0])
    }

    /// The same, for a tensor that no other operand shares constants with.
    pub fn stretched_to(&mut self, tensor: ValueId, axis: usize, size: Val) -> Result<ValueId> {
        self.stretched(tensor, axis, Extent { size, owner: None }, &mut Indices::default())
    }

    /// How loops of these `sizes` read a tensor whose dimensions are their last, or static ones of 1.
    pub fn broadcasting(&self, input: ValueId, sizes: &[Val]) -> Result<Access> {
        let access = |(&dim, axis): (&Dim, usize)| match (dim, sizes[axis].dim()) {
            (Some(1), size) if size != Some(1) => Some(AffineExpr::Constant(0)),
            (Some(dim), Some(size)) if dim != size => None,
            _ => Some(AffineExpr::Dim(axis)),
        };
        let dims = self.dims(input);
        let first = sizes.len().checked_sub(dims.len());
        let results: Option<Vec<_>> =
            first.and_then(|first| dims.iter().zip(first..).map(access).collect());
        results.map(|results| (input, AffineMap::new(sizes.len(), results))).ok_or_else(|| {
            let ty = self.ty(input);
            self.error(format_args!(
                "{ty} does not broadcast to {}",
                tensor_type(sizes, ty.element())
            ))
        })
    }
}
