//! Which of TOSA's ops Vela runs as one operation of the NPU, and which it need not run at all.

use smallvec::SmallVec;

use super::Npu;
use super::work::Map;
use crate::dialect::OpKind::{self, *};
use crate::dialect::{Family, Op, Param, Value};
use crate::passes::analyses::Scaling;
use crate::passes::rules::npu_reach::{LONGEST_DILATION, LONGEST_STRIDE};

/// An estimate looks only this far, so that it takes the same time in any graph.
pub const MAX_READERS: usize = 8;
const MAX_VIEWS: usize = 8;
/// As for a bias, which is reshaped and then rescaled.
const MAX_CONSTANT_STEPS: usize = 2;

/// An op, with the rescales, the activation and the transpose that are fused into it.
#[derive(Clone)]
pub struct Operation<'m> {
    pub core: Op<'m>,
    /// What it reads as feature maps.
    pub inputs: SmallVec<[Value<'m>; 2]>,
    pub output: Value<'m>,
    pub transpose: Option<Op<'m>>,
}

impl<'m> Operation<'m> {
    /// `None` unless `core` is the heart of one.
    pub fn around(npu: &Npu, core: Op<'m>) -> Option<Self> {
        let output =
            core.results().next().filter(|it| core.def().is_tosa() && it.ty().is_tensor())?;
        if is_constant(output) || is_view(core) || is_fused(npu, core) {
            return None;
        }
        let mut inputs: SmallVec<_> = match core.kind() {
            _ if core.is_convolution() => [core.input(0)].into_iter().collect(),
            Table => [core.input(0)].into_iter().collect(),
            _ => core.inputs().collect(),
        };
        if takes_widenings(npu, core) {
            inputs.iter_mut().for_each(|input| *input = before_widening(*input));
        }
        let mut operation = Self { core, inputs, output, transpose: None };
        while let Some(next) = next_op(operation.output).filter(|&it| host_of(npu, it).is_some()) {
            operation.output = next.result();
            operation.transpose =
                operation.transpose.or(Some(next).filter(|it| it.kind() == Transpose));
        }
        Some(operation)
    }

    /// The one that gives `value`, if nothing else reads that.
    pub fn feeding(npu: &Npu, value: Value<'m>) -> Option<Self> {
        let writer = previous_op(value)?;
        Self::around(npu, host_of(npu, writer).unwrap_or(writer))
    }
}

/// Vela folds what depends on constants alone.
pub fn is_constant(value: Value) -> bool {
    let is_step = |op: &Op| matches!(op.kind(), Rescale | Reshape);
    let before = |value: &Value<'_>| value.op().filter(is_step).map(|op| op.input(0).id);
    let module = value.op().map(|op| op.module);
    let sources = std::iter::successors(Some(value), |it| Some(module?.value(before(it)?)));
    sources.take(MAX_CONSTANT_STEPS + 1).any(Value::is_constant)
}

/// Whether `op` only gives its readers another view of its input's memory.
pub fn is_view(op: Op) -> bool {
    match op.kind() {
        // Vela gives a tensor one shape for all its readers.
        Reshape => {
            let is_returned = op.result().users().any(|user| user.def().is_terminator);
            let readers = op.input(0).users().filter(|user| !user.def().is_terminator).count();
            readers == 1 && !(is_returned && is_at_an_end(op.input(0)))
        }
        Slice => op.result().users().all(reads_slices),
        _ => false,
    }
}

fn reads_slices(op: Op) -> bool {
    !op.def().is_terminator && !matches!(op.kind(), Gather | Reshape | Scatter | Tile | Transpose)
}

fn is_at_an_end(value: Value) -> bool {
    value.op().is_none() || value.users().take(MAX_READERS).any(|user| user.def().is_terminator)
}

/// The value whose memory holds `value`, as far as views go.
pub fn viewed(value: Value) -> Value {
    fn source<'m>(value: &Value<'m>) -> Option<Value<'m>> {
        value.op().filter(|&op| is_view(op)).map(|op| op.input(0))
    }
    std::iter::successors(Some(value), source).take(MAX_VIEWS).last().unwrap_or(value)
}

/// `value` as a feature map, in the memory where Vela puts it.
pub fn placed(npu: &Npu, value: Value) -> Map {
    let is_returned_later = || {
        value
            .users()
            .take(MAX_READERS)
            .any(|it| it.kind() == Reshape && is_view(it) && is_at_an_end(it.result()))
    };
    let is_external = npu.has_external_ends && (is_at_an_end(viewed(value)) || is_returned_later());
    Map { is_external, ..Map::of(value) }
}

/// The op that reads `value`, perhaps through a reshape, if no other does.
pub fn next_op(value: Value<'_>) -> Option<Op<'_>> {
    let user = value.sole_user()?;
    if user.kind() != Reshape {
        return Some(user);
    }
    user.result().sole_user()
}

/// The reverse of [`next_op`].
fn previous_op(value: Value<'_>) -> Option<Op<'_>> {
    let op = value.op().filter(|_| value.users().len() == 1)?;
    match op.kind() {
        Reshape if op.input(0).users().len() == 1 => op.input(0).op(),
        _ => Some(op),
    }
}

fn is_fused(npu: &Npu, op: Op) -> bool {
    let widens_for = |user| takes_widenings(npu, user);
    host_of(npu, op).is_some()
        || op.is_widening_rescale() && op.result().users().take(MAX_READERS).all(widens_for)
}

/// The core of the operation whose result goes through `op` on its way out.
fn host_of<'m>(npu: &Npu, op: Op<'m>) -> Option<Op<'m>> {
    // The steps on the way out, in their order. Each comes at most once.
    let stage = |op: Op| match op.kind() {
        Rescale if !op.is_widening_rescale() => Some(1),
        Clamp | Table => Some(2),
        Transpose if npu.transposes_freely => Some(3),
        _ => None,
    };
    let own = stage(op)?;
    let writer = previous_op(op.input(0))
        .filter(|it| it.results().len() == 1 && !is_constant(it.result()))?;
    let is_reshaped = writer.ty() != op.input(0).ty();
    let host = match stage(writer) {
        Some(before) if before >= own => return None,
        Some(_) => host_of(npu, writer).unwrap_or(writer),
        None => writer,
    };
    let fits = match op.kind() {
        Rescale => takes_rescale(npu, host, op),
        _ if is_in_pieces(host) || host.family() == Family::Layout && host.kind() != Transpose => {
            false
        }
        Transpose => {
            !is_reshaped
                && Map::of(op.input(0)).batches == 1
                && Map::of(op.result()).batches == 1
                && takes_transpose(host)
        }
        _ => !(host.is_convolution() && (is_reshaped || is_flattened(op.result()))),
    };
    fits.then_some(host)
}

/// Vela gives a shallow elementwise result another shape, unless it is part of a concat.
fn is_flattened(value: Value) -> bool {
    let is_part = next_op(value).is_some_and(|it| it.kind() == Concat);
    Map::of(value).is_shallow() && !is_part
}

fn takes_transpose(core: Op) -> bool {
    core.is_convolution() || matches!(core.kind(), AvgPool2d | Clamp | MaxPool2d | Rescale | Table)
}

/// Vela puts such a convolution together from several, which each write a part of the result.
fn is_in_pieces(op: Op) -> bool {
    let exceeds =
        |param, most| op.sizes(param).is_some_and(|it| it.iter().any(|&size| size > most));
    let longest_stride = if op.kind() == TransposeConv2d { 1 } else { LONGEST_STRIDE };
    op.is_convolution()
        && (exceeds(Param::Dilation, LONGEST_DILATION) || exceeds(Param::Stride, longest_stride))
}

fn takes_rescale(npu: &Npu, core: Op, rescale: Op) -> bool {
    let only_shifts = || Scaling::of(rescale).is_some_and(|it| it.multiplier.count_ones() == 1);
    match core.kind() {
        TransposeConv2d => !is_in_pieces(core),
        _ if core.is_convolution() => true,
        _ if rescale.flag(Param::PerChannel) => false,
        MatMul | ReduceSum | Resize | Table => true,
        Add | Mul | Sub => npu.rescales_freely || takes_widenings(npu, core) || only_shifts(),
        _ if is_elementwise(core.kind()) => npu.rescales_freely || only_shifts(),
        _ => false,
    }
}

pub fn is_elementwise(kind: OpKind) -> bool {
    matches!(kind.def().family, Family::Broadcast)
        || matches!(kind, Abs | BitwiseNot | Clz | Negate)
}

fn before_widening(value: Value) -> Value {
    value.op().filter(|op| op.is_widening_rescale()).map_or(value, |op| op.input(0))
}

/// Whether `op` reads its operands as they are before their widening. It is all of them or none.
fn takes_widenings(npu: &Npu, op: Op) -> bool {
    let factor = |value: Value| Scaling::widening_to(value).map(|(_, it)| it);
    if op.kind() == ReduceSum {
        return factor(op.input(0)).is_some_and(Scaling::is_unit);
    }
    if !is_elementwise(op.kind()) || op.kind() == Select {
        return false;
    }
    let last = op.input(op.inputs().len() - 1);
    let (Some(a), Some(b)) = (factor(op.input(0)), factor(last)) else { return false };
    let is_small = |it: Scaling| it.exponent().is_some_and(|exponent| exponent < 15);
    let is_shared = op.inputs().len() == 2 && op.input(0) == last;
    match op.kind() {
        _ if npu.rescales_freely && op.kind() != Mul => true,
        _ if is_shared && !npu.rescales_freely => false,
        // The U55 shifts one operand by a fixed amount, and scales only the other.
        Add | Sub if is_small(a) && is_small(b) => true,
        Add | Sub => a.exponent() != b.exponent(),
        _ => a.is_unit() && b.is_unit(),
    }
}
