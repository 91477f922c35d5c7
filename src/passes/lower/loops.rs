//! Builders for linalg's loop nests.

use super::builder::{Lowering, attrs, tensor_type};
use super::term::{Math, Term, Val};
use crate::diagnostic::Result;
use crate::dialect::{BodyBuilder, Grouping, OpKind, SEGMENTS, iterator_type};
use crate::ir::{AffineExpr, AffineMap, Attr, Attrs, RegionId, Type, ValueId};
use crate::tensor::ElementType;

/// A tensor, and where the loops of a nest are in it.
pub type Access = (ValueId, AffineMap);

pub fn identity(rank: usize) -> AffineMap {
    AffineMap::picking(rank, 0..rank)
}

impl Lowering<'_> {
    pub fn empty(&mut self, sizes: &[Val], element: impl Into<Type>) -> ValueId {
        let dynamic: Vec<_> = sizes.iter().copied().filter(|size| size.dim().is_none()).collect();
        let operands = self.ids(&dynamic);
        self.value(OpKind::TensorEmpty, &operands, &tensor_type(sizes, element), Attrs::default())
    }

    /// A tensor that holds `value` everywhere.
    pub fn filled(
        &mut self,
        sizes: &[Val],
        element: impl Into<Type>,
        value: impl Into<Term>,
    ) -> ValueId {
        let element = element.into();
        let empty = self.empty(sizes, element.clone());
        let value = self.store(value, &element);
        self.named(OpKind::LinalgFill, &[value], empty, Attrs::default())
    }

    /// A named op, with the body that its name implies.
    pub fn named(
        &mut self,
        kind: OpKind,
        ins: &[ValueId],
        out: ValueId,
        mut attrs: Attrs,
    ) -> ValueId {
        let operands = [ins, &[out]].concat();
        if kind.def().grouping.is_some_and(Grouping::has_segments) {
            attrs.set(SEGMENTS, Attr::array(ElementType::I32, &[ins.len() as i64, 1]));
        }
        let release = self.module.release;
        let origin = self.op().origin();
        let builder = BodyBuilder { graph: self.module, release, origin, is_unsigned: false };
        let body = kind.def().payload.and_then(|payload| builder.build(payload, &operands));
        let body = body.expect("the op is a named one, and has its operands");
        self.values(kind, &operands, &[self.ty(out)], attrs, &[body])[0]
    }

    /// A body that gets an element of each of `operands`, and yields one for each of the last few.
    pub fn scalar_body<const OUTS: usize>(
        &mut self,
        operands: &[ValueId],
        compute: impl FnOnce(&mut Self, &[Val]) -> [Term; OUTS],
    ) -> RegionId {
        let types: Vec<_> =
            operands.iter().map(|&operand| self.ty(operand).element().clone()).collect();
        let build = |b: &mut Self, arguments: &[ValueId]| {
            let elements: Vec<_> = arguments.iter().map(|&argument| b.load(argument)).collect();
            let results = compute(b, &elements).into_iter().zip(&types[types.len() - OUTS..]);
            let results: Vec<_> = results.map(|(result, ty)| b.store(result, ty)).collect();
            b.terminate(OpKind::LinalgYield, &results);
        };
        self.region(types.iter().cloned(), build).0
    }

    /// A `linalg.generic`. The loops that do not move through the outputs are reductions.
    pub fn generic<const OUTS: usize>(
        &mut self,
        ins: Vec<Access>,
        outs: [ValueId; OUTS],
        out_map: AffineMap,
        compute: impl FnOnce(&mut Self, &[Val]) -> [Term; OUTS],
    ) -> Vec<ValueId> {
        let iterators = (0..out_map.dims).map(|dim| {
            if out_map.results.contains(&AffineExpr::Dim(dim)) {
                iterator_type(b"parallel")
            } else {
                iterator_type(b"reduction")
            }
        });
        let segments = Attr::array(ElementType::I32, &[ins.len() as i64, OUTS as i64]);
        let accesses = ins.into_iter().chain(outs.map(|out| (out, out_map.clone())));
        let (operands, maps): (Vec<_>, Vec<_>) =
            accesses.map(|(id, map)| (id, Attr::from(map))).unzip();
        let attrs = attrs([
            ("indexing_maps", Attr::List(maps.into())),
            ("iterator_types", Attr::List(iterators.collect())),
            (SEGMENTS, segments),
        ]);
        let body = self.scalar_body(&operands, compute);
        self.values(OpKind::LinalgGeneric, &operands, &outs.map(|out| self.ty(out)), attrs, &[body])
    }

    /// Where the enclosing nest is in one of its loops.
    pub fn position(&mut self, dim: usize) -> Val {
        let dim = Attr::int(ElementType::I64, dim as i64);
        let index = ElementType::Index;
        Val::Runtime(
            self.value(OpKind::LinalgIndex, &[], &index.into(), attrs([("dim", dim)])),
            index,
        )
    }

    pub fn positions<const LOOPS: usize>(&mut self) -> [Val; LOOPS] {
        std::array::from_fn(|dim| self.position(dim))
    }

    /// A new tensor, each of whose elements `compute` gives from those of `ins`.
    pub fn generate(
        &mut self,
        sizes: &[Val],
        element: &Type,
        ins: Vec<Access>,
        compute: impl FnOnce(&mut Self, &[Val]) -> Term,
    ) -> ValueId {
        let out = self.empty(sizes, element);
        self.generic(ins, [out], identity(sizes.len()), |b, elements| [compute(b, elements)])[0]
    }

    /// The same numbers in another type.
    pub fn converted(&mut self, tensor: ValueId, element: impl Into<Type>) -> ValueId {
        let element = element.into();
        if *self.ty(tensor).element() == element {
            return tensor;
        }
        let sizes = self.sizes(tensor);
        self.generate(&sizes, &element, vec![(tensor, identity(sizes.len()))], |_, x| x[0].into())
    }

    /// The op's result, from the elements of `inputs`, which broadcast against each other.
    pub fn map(
        &mut self,
        inputs: &[ValueId],
        compute: impl FnOnce(&mut Self, &[Val]) -> Term,
    ) -> Result<ValueId> {
        let rank = inputs.iter().map(|&input| self.dims(input).len()).max().unwrap_or(0);
        let mut sizes = vec![Val::index(1); rank];
        let mut may_stretch = vec![false; inputs.len()];
        for (depth, size) in sizes.iter_mut().rev().enumerate() {
            let axis = |b: &Self, input| b.dims(input).len().checked_sub(depth + 1);
            let rivals: Vec<_> = (inputs.iter().enumerate())
                .filter_map(|(index, &input)| Some((index, input, axis(self, input)?)))
                .filter(|&(_, input, axis)| self.dims(input)[axis] != Some(1))
                .collect();
            for &(index, input, axis) in &rivals {
                let own = self.size(input, axis);
                let is_alone = rivals.iter().all(|rival| rival.1 == input);
                may_stretch[index] |= own.dim().is_none() && !is_alone;
                *size = match size.dim() {
                    _ if is_alone || own.dim().is_some() => own,
                    Some(1) => own,
                    Some(_) => *size,
                    None => self.emit(size.equals(1).select(own, *size)),
                };
            }
        }
        let inputs: Vec<_> = inputs.iter().copied().zip(may_stretch).collect();
        let sizes = self.fit(sizes);
        self.broadcast(&sizes, &self.element(), &inputs, compute)
    }

    /// Like [`Self::generate`], for inputs whose last dimensions are those of the result, or 1.
    ///
    /// An indexing map cannot say that a dynamic size may turn out to be 1, so an input that is
    /// marked as having such a size is read in the body instead.
    pub fn broadcast(
        &mut self,
        sizes: &[Val],
        element: &Type,
        inputs: &[(ValueId, bool)],
        compute: impl FnOnce(&mut Self, &[Val]) -> Term,
    ) -> Result<ValueId> {
        let mut ins = Vec::new();
        let mut stretched = Vec::new();
        for (index, &(input, may_stretch)) in inputs.iter().enumerate() {
            let map = self.broadcast_map(input, sizes)?;
            if may_stretch {
                let last: Vec<_> =
                    self.sizes(input).into_iter().map(|size| self.emit(size - 1)).collect();
                stretched.push((index, input, last));
            } else {
                ins.push((input, map));
            }
        }
        Ok(self.generate(sizes, element, ins, |b, elements| {
            let mut elements = elements.to_vec();
            for (index, input, last) in stretched {
                let loops = sizes.len() - last.len()..;
                let indices: Vec<_> = (loops.zip(last))
                    .map(|(dim, last)| match last.as_int() {
                        Some(0) => last.into(),
                        Some(_) => b.position(dim).into(),
                        None => b.position(dim).min(last),
                    })
                    .collect();
                elements.insert(index, b.extract(input, indices));
            }
            compute(b, &elements)
        }))
    }

    fn broadcast_map(&self, input: ValueId, sizes: &[Val]) -> Result<AffineMap> {
        let access = |(&dim, axis): (_, usize)| match (dim, sizes[axis].dim()) {
            (Some(1), size) if size != Some(1) => Some(AffineExpr::Constant(0)),
            (Some(dim), Some(size)) if dim != size => None,
            _ => Some(AffineExpr::Dim(axis)),
        };
        let dims = self.dims(input);
        let ty = self.ty(input);
        let first = sizes.len().checked_sub(dims.len());
        let results = first
            .and_then(|first| dims.iter().zip(first..).map(access).collect::<Option<Vec<_>>>());
        results.map(|results| AffineMap::new(sizes.len(), results)).ok_or_else(|| {
            self.error(format_args!(
                "{ty} does not broadcast to {}",
                tensor_type(sizes, ty.element())
            ))
        })
    }
}
