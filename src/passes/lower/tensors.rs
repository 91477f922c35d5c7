//! Constants, and the ops that the tensor dialect has a counterpart of.

use super::builder::{Lowered, Lowering, attrs, tensor_type};
use super::term::{Math, Term, Val};
use crate::diagnostic::Result;
use crate::dialect::{AttrKind, DYNAMIC, Grouping, OpKind, Param, Place, SEGMENTS};
use crate::ir::{Attr, Attrs, Elements, RegionId, Type, ValueId};
use crate::tensor::{ElementType, Tensor};

impl Lowering<'_> {
    pub fn dense(&mut self, tensor: Tensor) -> ValueId {
        let elements = Elements::dense(tensor);
        let ty = elements.ty.clone();
        self.value(OpKind::ArithConstant, &[], &ty, attrs([("value", elements.into())]))
    }

    /// An op that takes `tensors` and then `lists` such as `[1, %n]`, which its row names.
    fn with_lists(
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

    pub fn extract_slice(&mut self, tensor: ValueId, offsets: &[Val], sizes: &[Val]) -> ValueId {
        let strides = vec![Val::index(1); sizes.len()];
        let ty = tensor_type(sizes, self.ty(tensor).element());
        let op = (OpKind::TensorExtractSlice, Attrs::default());
        self.with_lists(op, &[tensor], &[offsets, sizes, &strides], &ty, &[])
    }

    pub fn insert_slice(&mut self, slice: ValueId, into: ValueId, offsets: &[Val]) -> ValueId {
        let sizes = self.sizes(slice);
        let strides = vec![Val::index(1); offsets.len()];
        let slice = self.reinterpret(slice, &self.ty(slice).with_element(self.ty(into).element()));
        let op = (OpKind::TensorInsertSlice, Attrs::default());
        self.with_lists(op, &[slice, into], &[offsets, &sizes, &strides], &self.ty(into), &[])
    }

    /// `amounts` has two entries for each dimension: how much goes before it, and how much after.
    pub fn pad(&mut self, tensor: ValueId, amounts: &[Val], value: impl Into<Term>) -> ValueId {
        let (low, high): (Vec<_>, Vec<_>) =
            amounts.chunks(2).map(|pair| (pair[0], pair[1])).unzip();
        let grown = |(axis, dim): (usize, &Option<usize>)| {
            let size = (*dim)?.checked_add(low[axis].dim()?)?.checked_add(high[axis].dim()?)?;
            i64::try_from(size).is_ok().then_some(size)
        };
        let ty = self
            .ty(tensor)
            .with_dims(Some(self.dims(tensor).iter().enumerate().map(grown).collect()));
        let value = self.store(value, ty.element());
        let indices = vec![ElementType::Index.into(); low.len()];
        let (body, ()) = self.region(indices, |b, _| b.terminate(OpKind::TensorYield, &[value]));
        self.with_lists(
            (OpKind::TensorPad, Attrs::default()),
            &[tensor],
            &[&low, &high],
            &ty,
            &[body],
        )
    }

    /// Merges runs of dimensions, of the lengths in `groups`.
    pub fn collapse(&mut self, tensor: ValueId, groups: &[usize]) -> ValueId {
        let mut dims = self.dims(tensor).into_iter();
        let product = |product: Option<usize>, dim: Option<usize>| product?.checked_mul(dim?);
        let merged = groups.iter().map(|&length| dims.by_ref().take(length).fold(Some(1), product));
        let ty = self.ty(tensor).with_dims(Some(merged.collect()));
        self.value(OpKind::TensorCollapseShape, &[tensor], &ty, reassociation(groups))
    }

    /// Splits each dimension into as many of `sizes` as `groups` says.
    pub fn expand(&mut self, tensor: ValueId, groups: &[usize], sizes: &[Val]) -> ValueId {
        let ty = tensor_type(sizes, self.ty(tensor).element());
        self.with_lists(
            (OpKind::TensorExpandShape, reassociation(groups)),
            &[tensor],
            &[sizes],
            &ty,
            &[],
        )
    }

    fn product(&mut self, sizes: &[Val]) -> Val {
        sizes.iter().fold(Val::index(1), |product, &size| self.emit(product * size))
    }
}

fn reassociation(groups: &[usize]) -> Attrs {
    let mut axes = (0..).map(|axis| Attr::int(ElementType::I64, axis));
    let group = |&length: &usize| Attr::List(axes.by_ref().take(length).collect());
    attrs([("reassociation", Attr::List(groups.iter().map(group).collect()))])
}

pub fn constant(b: &mut Lowering) -> Lowered {
    let typed =
        b.op().attr(Param::Values).and_then(|value| Some((value.value_type()?, value.clone())));
    let (ty, value) = typed.ok_or_else(|| b.error("its value has no type"))?;
    let constant = b.value(OpKind::ArithConstant, &[], &ty, attrs([("value", value)]));
    // The data of a quantized constant has the type that it is stored in.
    Ok(vec![b.reinterpret(constant, &ty.with_element(b.element()))])
}

/// The input is flattened and then split, unless one of the two is enough.
pub fn reshape(b: &mut Lowering) -> Lowered {
    let mut tensor = b.input(0);
    let sizes = new_shape(b)?;
    let from = b.ty(tensor);
    let to = tensor_type(&sizes, b.ty(tensor).element());
    let rank = b.dims(tensor).len();
    if from.static_shape().is_some() && from == to {
        return Ok(vec![tensor]);
    }
    if rank == 0 {
        return Ok(vec![b.expand(tensor, &[], &vec![Val::index(1); sizes.len()])]);
    }
    if sizes.is_empty() {
        tensor = b.cast(tensor, &from.with_shape(&vec![1; rank]))?;
        return Ok(vec![b.collapse(tensor, &[])]);
    }
    if let Some(groups) = runs(&from, &to) {
        return Ok(vec![b.collapse(tensor, &groups)]);
    }
    if let Some(groups) = runs(&to, &from) {
        return Ok(vec![b.expand(tensor, &groups, &sizes)]);
    }
    if rank > 1 {
        tensor = b.collapse(tensor, &[rank]);
    }
    let count = to.static_shape().map(|shape| shape.iter().product());
    tensor = b.cast(tensor, &from.with_dims(Some(vec![count])))?;
    Ok(vec![if sizes.len() > 1 { b.expand(tensor, &[sizes.len()], &sizes) } else { tensor }])
}

/// How many dimensions of `fine` make up each one of `coarse`, if both are static and that works.
fn runs(fine: &Type, coarse: &Type) -> Option<Vec<usize>> {
    let fine = fine.static_shape()?;
    let coarse = coarse.static_shape()?;
    let mut rest = &fine[..];
    let mut groups = Vec::new();
    for &size in &coarse {
        let product =
            |length: usize| rest[..length].iter().try_fold(1usize, |a, &b| a.checked_mul(b));
        let length = (1..=rest.len()).find(|&length| product(length) == Some(size))?;
        rest = &rest[length..];
        groups.push(length);
    }
    *groups.last_mut()? += rest.len();
    rest.iter().all(|&size| size == 1).then_some(groups)
}

/// The sizes that the shape or the result's type give. One more follows from the input's size.
fn new_shape(b: &mut Lowering) -> Result<Vec<Val>> {
    let declared = b.op().ty().dims().unwrap_or_default().to_vec();
    let given = b.shape_param(Param::Shape, declared.len(), i64::MIN).unwrap_or_default();
    let given =
        |axis| given.get(axis).filter(|size: &&Val| size.as_int().is_none_or(|size| size >= 0));
    let known: Vec<_> = (declared.iter().enumerate())
        .map(|(axis, dim)| dim.map(|size| Val::index(size as i64)).or(given(axis).copied()))
        .collect();
    let others: Vec<_> = known.iter().copied().flatten().collect();
    if others.len() == known.len() {
        return Ok(others);
    }
    if others.len() + 1 < known.len() {
        return Err(b.error("its shape must leave at most one size open"));
    }
    let sizes = b.sizes(b.input(0));
    let count = b.product(&sizes);
    let divisor = b.product(&others);
    let open = b.emit(count / divisor.max(1));
    Ok(known.into_iter().map(|size| size.unwrap_or(open)).collect())
}

pub fn slice(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let rank = b.dims(b.input(0)).len();
    let offsets = b.shape_param(Param::Start, rank, 0)?;
    let mut sizes = Vec::new();
    for (axis, size) in b.shape_param(Param::Size, rank, -1)?.into_iter().enumerate() {
        let rest = b.size(input, axis) - offsets[axis];
        let rest = b.emit(rest);
        if rest.as_int().is_some_and(|rest| rest < size.as_int().unwrap_or(0).max(0)) {
            return Err(b.error(format_args!("it reaches past the end of dimension {axis}")));
        }
        sizes.push(if size.as_int() == Some(-1) { rest } else { size });
    }
    let sizes = b.fit(sizes);
    Ok(vec![b.extract_slice(input, &offsets, &sizes)])
}

pub fn pad(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let rank = b.dims(b.input(0)).len();
    let rows = b.op().param_operand(Param::Padding).filter(|padding| {
        padding.constant().is_none()
            && padding.ty().rank() == Some(2)
            && padding.ty().number().is_some()
    });
    let amounts: Vec<_> = match rows.map(|rows| rows.id) {
        Some(rows) => (0..2 * rank as i64)
            .map(|index| {
                let amount = b.extract(rows, [index / 2, index % 2]);
                b.emit_as(amount, ElementType::Index)
            })
            .collect(),
        None => b.shape_param(Param::Padding, 2 * rank, i64::MIN)?,
    };
    let value = b.param(Param::PadConst, b.number(input))?;
    Ok(vec![b.pad(input, &amounts, value)])
}

pub fn concat(b: &mut Lowering) -> Lowered {
    let inputs = b.inputs();
    let first = *inputs.first().ok_or_else(|| b.error("it has no inputs"))?;
    let axis = b.axis()?;
    let mut sizes = b.sizes(first);
    let mut starts = Vec::new();
    let mut end = Val::index(0);
    for &input in &inputs {
        let own = b.sizes_of_rank(input, sizes.len())?;
        sizes[axis] = own[axis];
        b.require_equal("sizes off the axis", &sizes, &own)?;
        for (size, &own) in sizes.iter_mut().zip(&own).filter(|(_, own)| own.dim().is_some()) {
            *size = own;
        }
        starts.push(end);
        end = b.emit(end + own[axis]);
    }
    sizes[axis] = end;
    let sizes = b.fit(sizes);
    let mut result = b.empty(&sizes, b.element());
    let mut offsets = vec![Val::index(0); sizes.len()];
    for (input, start) in inputs.into_iter().zip(starts) {
        offsets[axis] = start;
        result = b.insert_slice(input, result, &offsets);
    }
    Ok(vec![result])
}
