//! An `i8` tensor whose every element depends on just one element of another `i8` tensor. Whatever
//! ops lie between the two, and whatever types those compute in, 256 numbers describe them.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::plain_dims;
use crate::dialect::OpKind::{self, *};
use crate::dialect::{Op, Param, Value, elementwise};
use crate::eval::evaluate_elements;
use crate::ir::{OpId, ValueId};
use crate::tensor::{ElementType, Tensor};

/// How far the search goes back from a result, which keeps a pass over all results linear.
const MAX_OPS: usize = 128;

#[derive(Clone)]
pub struct ByteFunction<'m> {
    pub source: Value<'m>,
    pub result: Value<'m>,
    /// The ops that depend on the source, each after those that it reads. The last gives the result.
    pub ops: Vec<Op<'m>>,
    /// The layout ops that take an element from its place in the source to that in the result.
    pub moves: Vec<Op<'m>>,
    /// What becomes of each value from -128 to 127.
    pub entries: Vec<i8>,
}

impl<'m> ByteFunction<'m> {
    /// One for each tensor of which `result` is a function, the nearest first. They end where a
    /// result would be unpredictable for some value.
    pub fn ending_at(result: Value<'m>) -> impl Iterator<Item = Self> {
        let cone = Cone::above(result);
        cone.sources().into_iter().map_while(move |(source, ops)| cone.tabulate(source, ops))
    }

    /// Whether nothing else reads a value between the source and the result.
    pub fn is_self_contained(&self) -> bool {
        let own: HashSet<_> = self.ops.iter().map(|op| op.id).collect();
        let inner = self.ops.iter().map(|op| op.result()).filter(|&value| value != self.result);
        inner.flat_map(Value::users).all(|user| own.contains(&user.id))
    }

    /// The bounds, if all that it does is to clamp. The identity has those of the type.
    pub fn as_clamp(&self) -> Option<(i8, i8)> {
        let (&min, &max) = self.entries.first().zip(self.entries.last())?;
        let clamped = (i8::MIN..=i8::MAX).map(|value| value.max(min).min(max));
        (min <= max && clamped.eq(self.entries.iter().copied())).then_some((min, max))
    }
}

/// The elementwise and layout ops that lead to a value.
struct Cone<'m> {
    result: Value<'m>,
    /// Those that depend on more than splats, each after those that it reads.
    ops: Vec<Op<'m>>,
    /// The one element of each result that depends on splats alone.
    splats: HashMap<ValueId, Tensor>,
}

/// A value's element for each element of the source, and how it has moved from there.
#[derive(Clone)]
struct Column<'m> {
    elements: Tensor,
    moves: Vec<Op<'m>>,
}

impl<'m> Cone<'m> {
    fn above(result: Value<'m>) -> Self {
        let mut cone = Self { result, ops: Vec::new(), splats: HashMap::default() };
        if is_bytes(result) {
            cone.visit(result, &mut nearest_ops(result));
        }
        cone
    }

    fn visit(&mut self, value: Value<'m>, unvisited: &mut HashSet<OpId>) {
        let Some(op) = value.op().filter(|op| unvisited.remove(&op.id)) else { return };
        data_inputs(op).for_each(|input| self.visit(input, unvisited));
        match compute(op, |input| self.splat(input)) {
            Some(element) => _ = self.splats.insert(value.id, element),
            None => self.ops.push(op),
        }
    }

    fn splat(&self, value: Value) -> Option<Tensor> {
        let constant = value.splat().map(|element| Tensor::splat(element, &[1]));
        constant.or_else(|| self.splats.get(&value.id).cloned())
    }

    /// Each `i8` tensor that all paths to the result pass, with the ops that follow it.
    fn sources(&self) -> Vec<(Value<'m>, Vec<Op<'m>>)> {
        let mut sources = Vec::new();
        let mut frontier = vec![self.result];
        for (index, &op) in self.ops.iter().enumerate().rev() {
            frontier.retain(|&value| value != op.result());
            for input in data_inputs(op) {
                if self.splat(input).is_none() && !frontier.contains(&input) {
                    frontier.push(input);
                }
            }
            if let [source] = frontier[..]
                && is_bytes(source)
            {
                sources.push((source, self.ops[index..].to_vec()));
            }
        }
        sources
    }

    fn tabulate(&self, source: Value<'m>, ops: Vec<Op<'m>>) -> Option<ByteFunction<'m>> {
        let all_values: Vec<_> = (-128..=127).collect();
        let elements = Tensor::from_ints(ElementType::I8, &all_values);
        let mut columns = HashMap::default();
        columns.insert(source.id, Column { elements, moves: Vec::new() });
        for &op in &ops {
            columns.insert(op.result().id, self.column(op, &columns)?);
        }
        let Column { elements, moves } = columns.remove(&self.result.id)?;
        let entries = elements.to_lanes::<i128>().into_iter().map(|entry| entry as i8).collect();
        Some(ByteFunction { source, result: self.result, ops, moves, entries })
    }

    /// `None` if `op` brings elements from different places of the source together.
    fn column(&self, op: Op<'m>, known: &HashMap<ValueId, Column<'m>>) -> Option<Column<'m>> {
        let varying: Vec<_> =
            data_inputs(op).filter_map(|input| Some((input, known.get(&input.id)?))).collect();
        let mut moves = varying.first()?.1.moves.clone();
        let lines_up = |(input, column): &(Value, &Column)| {
            input.ty().dims() == op.ty().dims() && move_alike(&column.moves, &moves)
        };
        if is_move(op.kind()) {
            moves.push(op);
        } else if !varying.iter().all(lines_up) || may_broadcast_open_size(op, known) {
            return None;
        }
        let elements_of = |input: Value| match known.get(&input.id) {
            Some(column) => Some(column.elements.clone()),
            None => self.splat(input),
        };
        Some(Column { elements: compute(op, elements_of)?, moves })
    }
}

/// A splat may be larger than a dynamic size turns out to be.
fn may_broadcast_open_size(op: Op, known: &HashMap<ValueId, Column>) -> bool {
    let mut splats = data_inputs(op).filter(|input| !known.contains_key(&input.id));
    op.ty().static_shape().is_none() && splats.any(|splat| !is_one_element(splat))
}

fn is_one_element(value: Value) -> bool {
    value.ty().static_shape().is_some_and(|shape| shape.iter().all(|&size| size == 1))
}

fn is_bytes(value: Value) -> bool {
    value.ty().number() == Some(ElementType::I8) && plain_dims(value.ty()).is_some()
}

/// Whether it only copies elements of its one input, to places that do not depend on data.
pub fn is_move(kind: OpKind) -> bool {
    matches!(kind, Identity | Reshape | Reverse | Slice | Tile | Transpose)
}

/// Whether it treats each element alike, and without regard to the others.
fn is_pointwise(op: Op) -> bool {
    let has_kind = match op.kind() {
        elementwise!() | Cast | Table => true,
        Rescale => !op.flag(Param::PerChannel),
        kind => is_move(kind),
    };
    has_kind && plain_dims(op.ty()).is_some()
}

/// A table's entries count as a parameter.
fn data_inputs(op: Op<'_>) -> impl ExactSizeIterator<Item = Value<'_>> {
    op.inputs().take(if op.kind() == Table { 1 } else { usize::MAX })
}

/// Searches breadth first, so that one long branch cannot crowd out the others.
fn nearest_ops(result: Value) -> HashSet<OpId> {
    let mut found = HashSet::default();
    let mut queue = VecDeque::from([result]);
    while let Some(value) = queue.pop_front()
        && found.len() < MAX_OPS
    {
        if let Some(op) = value.op().filter(|&op| is_pointwise(op))
            && found.insert(op.id)
        {
            queue.extend(data_inputs(op));
        }
    }
    found
}

/// The elements of `op`'s result, from lists of those of its inputs.
fn compute(op: Op, elements_of: impl Fn(Value) -> Option<Tensor>) -> Option<Tensor> {
    let mut operands: Vec<_> = data_inputs(op).map(elements_of).collect::<Option<_>>()?;
    if is_move(op.kind()) {
        return operands.pop();
    }
    for parameter in op.operands().skip(operands.len()) {
        operands.push(parameter.constant()?);
    }
    evaluate_elements(op, &operands).ok()
}

/// Whether two paths from one tensor, which end in one shape, put each element in the same place.
fn move_alike(a: &[Op], b: &[Op]) -> bool {
    let reorders = |op: &&Op| op.kind() != Reshape || op.ty().static_shape().is_none();
    let transposition = |op: &Op| op.sizes(Param::Perms).zip(op.ty().static_shape());
    let are_alike = |(a, b): (&Op, &Op)| {
        a.id == b.id || transposition(a).is_some_and(|own| Some(own) == transposition(b))
    };
    let (a, b) = (a.iter().filter(reorders), b.iter().filter(reorders));
    a.clone().count() == b.clone().count() && a.zip(b).all(are_alike)
}
