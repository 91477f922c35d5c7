//! Constants, and the ops that the tensor dialect has a counterpart of.

use super::builder::{Lowered, Lowering, attrs, known, tensor_type};
use super::term::{Term::Spelled, Val};
use crate::dialect::{AttrKind, DYNAMIC, Grouping, OpKind, Param, Place, SEGMENTS, shape};
use crate::ir::{Attr, Attrs, Elements, RegionId, Type, ValueId};
use crate::tensor::{ElementType, Tensor};

impl Lowering<'_> {
    pub fn dense(&mut self, tensor: Tensor) -> ValueId {
        let elements = Elements::dense(tensor);
        let ty = elements.ty.clone();
        self.value(OpKind::ArithConstant, &[], &ty, attrs([("value", elements.into())]))
    }

    /// An op that takes `tensors` and then `lists` such as `[1, %n]`, which its row names.
    pub fn with_lists(
        &mut self,
        (kind, mut attrs): (OpKind, Attrs),
        tensors: &[ValueId],
        lists: &[&[Val]],
        ty: &Type,
        regions: &[RegionId],
    ) -> ValueId {
        let mut operands = tensors.to_vec();
        let mut segments = vec![1; tensors.len()];
        let properties = kind
            .def()
            .all_slots()
            .filter(|slot| matches!(slot.place, Place::Attribute(AttrKind::PartlyStatic(_))));
        for (property, list) in properties.zip(lists) {
            let before = operands.len();
            let entry = |&value: &Val| match value.dim() {
                Some(known) => known as i64,
                None => {
                    operands.push(self.id(value));
                    DYNAMIC
                }
            };
            let entries: Vec<_> = list.iter().map(entry).collect();
            attrs.set(property.name, Attr::array(ElementType::I64, &entries));
            segments.push((operands.len() - before) as i64);
        }
        if kind.def().grouping.is_some_and(Grouping::has_segments) {
            attrs.set(SEGMENTS, Attr::array(ElementType::I32, &segments));
        }
        self.values(kind, &operands, std::slice::from_ref(ty), attrs, regions)[0]
    }

    pub fn extract_slice(
        &mut self,
        tensor: ValueId,
        offsets: &[Val],
        sizes: &[Val],
        stride: Val,
    ) -> ValueId {
        let ty = tensor_type(sizes, self.ty(tensor).element());
        let op = (OpKind::TensorExtractSlice, Attrs::default());
        self.with_lists(op, &[tensor], &[offsets, sizes, &vec![stride; sizes.len()]], &ty, &[])
    }

    pub fn insert_slice(
        &mut self,
        slice: ValueId,
        into: ValueId,
        offsets: &[Val],
        sizes: &[Val],
        stride: Val,
    ) -> ValueId {
        let slice = self.reinterpret(slice, &self.ty(slice).with_element(self.ty(into).element()));
        let op = (OpKind::TensorInsertSlice, Attrs::default());
        let lists = [offsets, sizes, &vec![stride; sizes.len()]];
        self.with_lists(op, &[slice, into], &lists, &self.ty(into), &[])
    }

    /// `amounts` has two entries for each dimension: how much goes before it, and how much after.
    pub fn pad(&mut self, tensor: ValueId, amounts: &[Val], value: ValueId, ty: &Type) -> ValueId {
        let (low, high): (Vec<_>, Vec<_>) =
            amounts.chunks(2).map(|pair| (pair[0], pair[1])).unzip();
        let indices = vec![ElementType::Index.into(); low.len()];
        let (body, ()) = self.region(indices, |b, _| b.terminate(OpKind::TensorYield, &[value]));
        let op = (OpKind::TensorPad, Attrs::default());
        self.with_lists(op, &[tensor], &[&low, &high], ty, &[body])
    }
}

pub fn constant(b: &mut Lowering) -> Lowered {
    let typed =
        b.op().attr(Param::Values).and_then(|value| Some((value.value_type()?, value.clone())));
    let (ty, value) = typed.ok_or_else(|| b.error("its value has no type"))?;
    let constant = b.value(OpKind::ArithConstant, &[], &ty, attrs([("value", value)]));
    // The data of a quantized constant has the type that it is stored in.
    Ok(vec![b.reinterpret(constant, &ty.with_element(b.element()))])
}

pub fn slice(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let dims = b.dims(input);
    let offsets = b.shape_param(Param::Start, dims.len(), 0)?;
    let mut sizes = b.shape_param(Param::Size, dims.len(), -1)?;
    for (axis, size) in sizes.iter_mut().enumerate() {
        let end = offsets[axis].dim().map(|start| start.saturating_add(size.dim().unwrap_or(0)));
        if dims[axis].is_some_and(|dim| end > Some(dim)) {
            return Err(b.error(format_args!("it reaches past the end of dimension {axis}")));
        }
        if size.as_int() == Some(-1) {
            let whole = b.dim(input, axis);
            let start = b.spell(offsets[axis]);
            *size = b.emit(whole - start);
        }
    }
    let sizes = b.as_declared(&sizes)?;
    Ok(vec![b.extract_slice(input, &offsets, &sizes, Val::index(1))])
}

pub fn pad(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let dims = b.dims(input);
    let padding = b.op().ints(Param::Padding).filter(|amounts| amounts.iter().all(|&it| it >= 0));
    if let Some(padded) = padding.and_then(|amounts| shape::padded(&dims, &amounts).ok()) {
        b.require_result(&padded)?;
    }
    // The index of the value in its tensor is built even where the value is known.
    if b.op().scalar(Param::PadConst).is_some() {
        b.emit(Spelled(0));
    }
    let value = b.param(Param::PadConst, b.number(input))?;
    let element = b.ty(input).element().clone();
    let value = b.store(value, &element);

    // Up to LLVM 19, the amounts are a matrix that need not be constant.
    let rows = b.op().param_operand(Param::Padding).filter(|padding| {
        padding.constant().is_none()
            && padding.ty().rank() == Some(2)
            && padding.ty().number().is_some()
    });
    let amounts: Vec<_> = match rows.map(|rows| rows.id) {
        Some(rows) => (0..2 * dims.len() as i64)
            .map(|index| {
                let amount = b.extract(rows, [index / 2, index % 2]);
                b.emit_as(amount, ElementType::Index)
            })
            .collect(),
        None => b.shape_param(Param::Padding, 2 * dims.len(), i64::MIN)?,
    };
    let amounts: Vec<_> = amounts.into_iter().map(|amount| b.spell(amount)).collect();
    b.dims_of_rank(b.op().result().id, dims.len())?;
    let ty = b.op().ty().with_element(element);
    Ok(vec![b.pad(input, &amounts, value, &ty)])
}

pub fn concat(b: &mut Lowering) -> Lowered {
    let inputs = b.inputs();
    let first = *inputs.first().ok_or_else(|| b.error("it has no inputs"))?;
    let axis = b.axis()?;
    let along = b.index(axis as i64);
    let mut sizes = b.sizes(first);
    let mut starts = vec![Val::index(0)];
    for &input in &inputs[1..] {
        let mut dims = b.dims_of_rank(input, sizes.len())?;
        let own = known(dims[axis].take()).unwrap_or_else(|| b.dim_at(input, along));
        b.require_equal("sizes off the axis", &b.dims(first), &dims)?;
        starts.push(sizes[axis]);
        sizes[axis] = spelled_sum(b, sizes[axis], own);
    }
    let sizes = b.as_declared(&sizes)?;
    let mut result = b.empty(&sizes, b.element());
    let mut offsets = vec![Val::index(0); sizes.len()];
    for (&input, start) in inputs.iter().zip(starts) {
        offsets[axis] = start;
        let own = b.sizes(input);
        let fills_it = b.ty(input) == b.ty(result) && b.ty(input).static_shape().is_some();
        result = if fills_it {
            input
        } else {
            b.insert_slice(input, result, &offsets, &own, Val::index(1))
        };
    }
    Ok(vec![result])
}

/// Each known term and a known sum get a constant, and the sum stays known.
fn spelled_sum(b: &mut Lowering, total: Val, more: Val) -> Val {
    let [spelled_more, spelled_total] = [more, total].map(|term| b.spell(term));
    match (total.dim(), more.dim()) {
        (Some(_), Some(_)) => {
            let sum = b.emit(total + more);
            b.spell(sum);
            sum
        }
        // A constant goes to the right.
        (Some(_), None) => b.emit(spelled_more + spelled_total),
        (None, _) => b.emit(spelled_total + spelled_more),
    }
}
