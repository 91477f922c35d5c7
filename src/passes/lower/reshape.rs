//! `reshape`, as a collapse of dimensions and then an expansion.

use super::builder::{Lowered, Lowering, attrs, known, tensor_type};
use super::term::{Term::Spelled, Val};
use crate::diagnostic::Result;
use crate::dialect::{OpKind, Param, Release};
use crate::ir::{Attr, Attrs, Contents, Dim, Type, ValueId};
use crate::passes::rules::build::product;
use crate::rewrite::SMALL_RESULT;
use crate::tensor::ElementType;

pub fn lower(b: &mut Lowering) -> Lowered {
    let mut tensor = b.without_sign(b.input(0));
    let sizes = new_sizes(b)?;
    if sizes.is_empty() {
        let ones = b.ty(tensor).with_shape(&vec![1; b.dims(tensor).len()]);
        tensor = b.cast(tensor, &ones)?;
    }
    let from = b.dims(tensor);
    let to: Vec<_> = sizes.iter().map(|size| size.and_then(Val::dim)).collect();
    b.require_equal("number of elements", &[product(&from)], &[product(&to)])?;
    let Some(between) = common_coarsening(&from, &to) else {
        return Ok(vec![by_way_of_a_vector(b, tensor, &sizes)?]);
    };
    let collapsed = b.collapse(tensor, &runs(&from, &between));
    Ok(vec![b.expand(collapsed, &runs(&to, &between), &sizes)])
}

/// The sizes of the result. `None` is one that follows from the input's when the model runs.
fn new_sizes(b: &mut Lowering) -> Result<Vec<Option<Val>>> {
    let declared = b.declared();
    let mut sizes: Vec<_> = match b.shape_param(Param::Shape, declared.len(), i64::MIN) {
        Ok(given) => given
            .into_iter()
            .map(|it| (it.as_int() >= Some(0) || it.as_int().is_none()).then_some(it))
            .collect(),
        Err(_) => declared.iter().copied().map(known).collect(),
    };
    if sizes.iter().filter(|size| size.is_none()).count() > 1 {
        sizes = sizes.into_iter().zip(declared).map(|(size, dim)| size.or(known(dim))).collect();
    }
    let given: Vec<_> = sizes.iter().flatten().map(|size| size.dim()).collect();
    let open = sizes.iter().position(Option::is_none);
    match (open, product(&b.dims(b.input(0))), product(&given)) {
        _ if given.len() + 1 < sizes.len() => {
            return Err(b.error("its shape must leave at most one size open"));
        }
        (Some(open), Some(count), Some(rest)) => sizes[open] = known(Some(count / rest.max(1))),
        // A dynamic size can only expand into sizes of which one is dynamic.
        (None, None, Some(_)) if !sizes.is_empty() => sizes[0] = None,
        _ => {}
    }
    Ok(sizes)
}

/// The finest dimensions that both `from` and `to` collapse into. `None` unless both are static,
/// and have elements.
fn common_coarsening(from: &[Dim], to: &[Dim]) -> Option<Vec<usize>> {
    let [from, to] = [from, to].map(|dims| dims.iter().map(|dim| dim.filter(|&size| size > 0)));
    let from: Vec<_> = from.collect::<Option<_>>()?;
    let to: Vec<_> = to.collect::<Option<_>>()?;
    let mut from = from.into_iter();
    let mut to = to.into_iter();
    let mut common = Vec::new();
    while let (Some(mut ours), Some(mut theirs)) = (from.next(), to.next()) {
        while ours != theirs {
            if ours < theirs { ours *= from.next()? } else { theirs *= to.next()? }
        }
        common.push(ours);
    }
    Some(common)
}

/// How many dimensions of `fine` make up each one of `coarse`. Sizes of 1 go with the run before
/// them, unless `coarse` has a 1 next.
fn runs(fine: &[Dim], coarse: &[usize]) -> Vec<usize> {
    let mut sizes = fine.iter().flatten().peekable();
    let run = |(axis, &wanted): (usize, &usize)| {
        let mut length = 0;
        let mut count = 1;
        while let Some(size) = sizes.next_if(|_| length == 0 || count < wanted) {
            count *= size;
            length += 1;
        }
        while coarse.get(axis + 1) != Some(&1) && sizes.next_if_eq(&&1).is_some() {
            length += 1;
        }
        length
    };
    coarse.iter().enumerate().map(run).collect()
}

fn by_way_of_a_vector(
    b: &mut Lowering,
    mut tensor: ValueId,
    sizes: &[Option<Val>],
) -> Result<ValueId> {
    if b.dims(tensor).is_empty() {
        tensor = b.expand(tensor, &[], &[Some(Val::index(1))]);
    }
    let vector = b.collapse(tensor, &[b.dims(tensor).len()]);
    let dims: Vec<_> = sizes.iter().map(|size| size.and_then(Val::dim)).collect();
    let vector = b.cast(vector, &b.ty(vector).with_dims(Some(vec![product(&dims)])))?;
    Ok(b.expand(vector, &[sizes.len()], sizes))
}

impl Lowering<'_> {
    /// Merges runs of dimensions, of the lengths in `groups`.
    pub fn collapse(&mut self, tensor: ValueId, groups: &[usize]) -> ValueId {
        let ty = self.collapsed_type(tensor, groups);
        self.already_reshaped(tensor, &ty, OpKind::TensorExpandShape)
            .unwrap_or_else(|| self.collapse_as_written(tensor, groups))
    }

    /// Just the op, even where it undoes the one before it.
    pub fn collapse_as_written(&mut self, tensor: ValueId, groups: &[usize]) -> ValueId {
        let ty = self.collapsed_type(tensor, groups);
        self.value(OpKind::TensorCollapseShape, &[tensor], &ty, reassociation(groups))
    }

    fn collapsed_type(&self, tensor: ValueId, groups: &[usize]) -> Type {
        self.ty(tensor).with_dims(Some(split(&self.dims(tensor), groups).map(product).collect()))
    }

    /// Splits each dimension into as many of `sizes` as `groups` says. Each group may leave one open.
    pub fn expand(&mut self, tensor: ValueId, groups: &[usize], sizes: &[Option<Val>]) -> ValueId {
        let mut all = Vec::new();
        for (axis, group) in split(sizes, groups).enumerate() {
            let open = group.contains(&None).then(|| self.open_size(tensor, axis, group));
            all.extend(group.iter().filter_map(|size| size.or(open)));
        }
        // A scalar has no groups.
        all.resize(sizes.len(), Val::index(1));
        let ty = tensor_type(&all, self.ty(tensor).element());
        self.already_reshaped(tensor, &ty, OpKind::TensorCollapseShape)
            .unwrap_or_else(|| self.expand_to(tensor, groups, &all))
    }

    /// Just the op, with all its sizes.
    pub fn expand_to(&mut self, tensor: ValueId, groups: &[usize], sizes: &[Val]) -> ValueId {
        let ty = tensor_type(sizes, self.ty(tensor).element());
        let lists: &[_] = if self.module.release > Release::Llvm18 { &[sizes] } else { &[] };
        self.with_lists(
            (OpKind::TensorExpandShape, reassociation(groups)),
            &[tensor],
            lists,
            &ty,
            &[],
        )
    }

    fn open_size(&mut self, tensor: ValueId, axis: usize, group: &[Option<Val>]) -> Val {
        let whole = self.dim(tensor, axis);
        let rest = group.iter().flatten().fold(Val::index(1), |rest, &size| self.emit(rest * size));
        match rest.as_int() {
            Some(1) => {
                self.emit(Spelled(1));
                whole
            }
            _ => self.emit(whole / rest),
        }
    }

    /// A value that is `tensor` in the type `ty` without a new reshape: itself, what an `inverse` op
    /// has made it from, or a constant.
    fn already_reshaped(&mut self, tensor: ValueId, ty: &Type, inverse: OpKind) -> Option<ValueId> {
        let value = self.module.value(tensor);
        let is_determined = ty.dims()?.iter().filter(|dim| dim.is_none()).count() < 2;
        let source = value.producer(inverse).and_then(|op| op.operands().next());
        let same =
            [value].into_iter().chain(source.filter(|_| is_determined)).find(|it| it.ty() == ty);
        if let Some(same) = same {
            return Some(same.id);
        }
        let is_dense = matches!(value.constant_attr()?.as_elements()?.contents, Contents::Dense(_));
        let data = value.constant().filter(|_| is_dense && ty.number().is_some())?;
        // The old constant stays, so the output holds the data twice.
        let may_copy = self.choices.emulates || data.stored_bytes() <= SMALL_RESULT;
        let shape = ty.static_shape().filter(|_| may_copy)?;
        Some(self.dense(data.reshaped(&shape)))
    }
}

fn split<'a, T>(mut items: &'a [T], lengths: &'a [usize]) -> impl Iterator<Item = &'a [T]> {
    lengths.iter().map(move |&length| items.split_off(..length).unwrap_or_default())
}

fn reassociation(groups: &[usize]) -> Attrs {
    let mut axes = (0..).map(|axis| Attr::int(ElementType::I64, axis));
    let group = |&length: &usize| Attr::List(axes.by_ref().take(length).collect());
    attrs([("reassociation", Attr::List(groups.iter().map(group).collect()))])
}
