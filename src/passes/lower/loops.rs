//! Builders for linalg's loop nests.

use super::builder::{Lowering, attrs, tensor_type};
use super::term::{Term, Val};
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
            b.take_origins(arguments, operands);
            let elements: Vec<_> = arguments.iter().map(|&argument| b.load(argument)).collect();
            let results = compute(b, &elements).into_iter().zip(&types[types.len() - OUTS..]);
            let results: Vec<_> = results.map(|(result, ty)| b.store(result, ty)).collect();
            b.terminate(OpKind::LinalgYield, &results);
        };
        self.region(types.iter().cloned(), build).0
    }

    /// Each element that a body gets has the location of its tensor.
    fn take_origins(&mut self, elements: &[ValueId], tensors: &[ValueId]) {
        for (index, (&element, &tensor)) in elements.iter().zip(tensors).enumerate() {
            let block = self.module.value(element).block();
            if let Some((block, origin)) = block.zip(self.module.value(tensor).origin()) {
                self.module.argument_origins_mut(block)[index] = origin;
            }
        }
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
        self.overwrite(out, ins, compute)
    }

    /// The same in the place of `out`.
    pub fn overwrite(
        &mut self,
        out: ValueId,
        ins: Vec<Access>,
        compute: impl FnOnce(&mut Self, &[Val]) -> Term,
    ) -> ValueId {
        let everywhere = identity(self.dims(out).len());
        self.generic(ins, [out], everywhere, |b, elements| [compute(b, elements)])[0]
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
}
