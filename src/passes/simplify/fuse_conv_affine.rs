//! `--tosa-fuse-conv-affine`: moves a batch norm into the convolution before it.

use std::ops::Range;

use crate::dialect::{Expr, Module, Op, OpKind, Param, Value};
use crate::eval;
use crate::ir::{Dim, OpId, ValueId};
use crate::passes::common::{FoldState, Scaling, growth};
use crate::passes::{Context, Options, PassDef, PassResult};
use crate::rewrite::{Edit, Grade, Patch, Policy, Rewriter, Rule};
use crate::tensor::{ElementType, FloatFormat, Scalar, Tensor, element_count};

pub static PASS: PassDef = PassDef {
    name: "tosa-fuse-conv-affine",
    summary: "Fold batch norms into float convolutions",
    options: &[],
    run,
};

const RULE: Rule = Rule { name: "fuse-conv-affine", grade: Grade::Rounding };
/// A splat weight of up to this many elements may be expanded.
const SMALL_WEIGHT: usize = 16 << 10;

fn run(module: &mut Module, _: &Options, context: &mut Context) -> PassResult {
    let isolated = module.isolated_control_flow().map(|op| op.id).collect();
    let policy = Policy { isolated, ..context.with_rounding() };
    context.under(policy, |context| fuse_all(module, context));
    Ok(())
}

pub fn fuse_all(module: &mut Module, context: &mut Context) {
    if let Some(why) = context.policy.objection_to(RULE.grade) {
        // Said here, so that no weight is scaled only for the gate to refuse it.
        if context.journal.is_recording {
            let matches = module.ops().filter(|&op| Fusion::find(op).is_some());
            matches.for_each(|conv| context.journal.refused(RULE, conv, why));
        }
        return;
    }
    let mut rewriter = Rewriter::new(module, &context.policy, &mut context.journal);
    // Equal constants merge first, so that a shared weight shows as one.
    rewriter.tidy();
    for op in rewriter.module().op_ids() {
        if rewriter.module().is_live(op) {
            fuse(&mut rewriter, op, &mut context.fold);
        }
    }
    rewriter.tidy();
}

fn fuse(rewriter: &mut Rewriter, op: OpId, fold: &mut FoldState) {
    let Some(fusion) = Fusion::find(rewriter.module().op(op)) else { return };
    let weight = fusion.conv.input(1).id;
    match fusion.patch(fold) {
        Ok(patch) => _ = rewriter.apply(RULE, patch),
        Err(why) => rewriter.refuse(RULE, op, why),
    }
    // Frees the old weight before the next one is scaled.
    rewriter.erase_if_dead(weight);
}

/// The bytes of a constant that goes away with its one user.
fn exclusive_bytes(value: Value) -> usize {
    value.constant().filter(|_| value.has_one_user()).map_or(0, |data| data.stored_bytes())
}

/// A convolution, and the ops after it that it can absorb.
struct Fusion<'m> {
    conv: Op<'m>,
    format: FloatFormat,
    /// The axes of the weight that count the output channels.
    channel_axes: Range<usize>,
    channels: usize,
    /// The joint effect of the bias and the absorbed ops.
    affine: Affine,
    /// Each absorbed op, and the value that takes its place.
    absorbed: Vec<(OpId, ValueId)>,
}

impl<'m> Fusion<'m> {
    fn find(conv: Op<'m>) -> Option<Self> {
        let channel_axes = match conv.kind() {
            OpKind::DepthwiseConv2d => 2..4,
            OpKind::Conv2d | OpKind::Conv3d | OpKind::TransposeConv2d | OpKind::FullyConnected => {
                0..1
            }
            _ => return None,
        };
        let element = conv.ty().number().filter(|ty| ty.bits() >= 16)?;
        let ElementType::Float(format) = element else { return None };
        let channels =
            conv.input(1).ty().static_shape()?.get(channel_axes.clone())?.iter().product();
        let bias = PerChannel::of(conv.input(2), element, channels, 0)?;
        let affine = Affine { scale: PerChannel(vec![1.0]), bias };
        let mut fusion =
            Self { conv, format, channel_axes, channels, affine, absorbed: Vec::new() };
        fusion.absorb_users();
        (!fusion.absorbed.is_empty()).then_some(fusion)
    }

    fn element(&self) -> ElementType {
        ElementType::Float(self.format)
    }

    /// Whether the weight can be scaled without the model holding it twice.
    fn can_scale(&self) -> bool {
        let weight = self.conv.input(1);
        let Some(data) = weight.constant() else { return false };
        let is_cheap = match data.as_splat() {
            Some(_) => data.len() <= SMALL_WEIGHT,
            None => weight.users().len() == 1 && weight.has_own_data(),
        };
        let has_no_zero_point =
            self.conv.scalar(Param::WeightZp).is_some_and(|zp| zp.to_float() == 0.0);
        data.element_type() == self.element() && has_no_zero_point && is_cheap
    }

    /// Follows the result through the ops that can be absorbed, those that move its axes, and the
    /// casts between which an `f16` model computes its batch norms.
    fn absorb_users(&mut self) {
        let can_scale = self.can_scale();
        let mut value = self.conv.result();
        // What `value` will be once the absorbed ops are gone.
        let mut remaining = value.id;
        // The channel axis counts from the last, as broadcasting does.
        let mut depth = 0;
        // What is absorbed in a wider type counts only once the result is back in its own, which
        // shows that it fits there.
        let mut settled = (self.affine.clone(), 0);
        while let (1, Some(user)) = (value.users().len(), value.users().next()) {
            match user.kind() {
                OpKind::Transpose | OpKind::Reshape => {
                    let Some(moved) = moved_axis(user, depth) else { break };
                    depth = moved;
                    remaining = user.result().id;
                }
                OpKind::Cast
                    if user.ty().number().is_some_and(|ty| {
                        ty == self.element() || ty.is_float() && ty.bits() > self.format.bits()
                    }) =>
                {
                    remaining = user.result().id;
                }
                OpKind::Add | OpKind::Sub | OpKind::Mul
                    if user.ty() == value.ty() && user.ty().rank().is_some() =>
                {
                    let index = usize::from(user.input(0) != value);
                    let Some(element) = user.ty().number() else { break };
                    let constant =
                        PerChannel::of(user.input(1 - index), element, self.channels, depth);
                    match constant.and_then(|constant| self.affine.then(user, index, &constant)) {
                        Some(next) if can_scale || next.scale.0 == [1.0] => self.affine = next,
                        _ => break,
                    }
                    self.absorbed.push((user.id, remaining));
                }
                _ => break,
            }
            value = user.result();
            if value.ty().number() == Some(self.element()) {
                settled = (self.affine.clone(), self.absorbed.len());
            }
        }
        self.affine = settled.0;
        self.absorbed.truncate(settled.1);
    }

    /// The constants that it adds draw on the allowance of `fold`.
    fn patch(self, fold: &mut FoldState) -> Result<Patch, &'static str> {
        let conv = self.conv;
        let mut operands: Vec<_> = conv.operands().map(Expr::from).collect();
        let bias = self.affine.bias.to_tensor(self.element()).ok_or("the bias would overflow")?;
        let bias = bias.as_splat().map_or(bias, |value| Tensor::splat(value, &[self.channels]));

        let mut added = bias.stored_bytes();
        let absorbed = self.absorbed.iter().flat_map(|&(op, _)| conv.module.op(op).inputs());
        let mut freed: usize = absorbed.chain([conv.input(2)]).map(exclusive_bytes).sum();
        operands[2] = Expr::constant(bias, conv.input(2).ty());
        if self.affine.scale.0.iter().any(|&factor| factor != 1.0) {
            let weight = self.scaled_weight()?;
            added += weight.stored_bytes();
            freed += exclusive_bytes(conv.input(1));
            operands[1] = Expr::constant(weight, conv.input(1).ty());
        }
        if growth(added, freed) > fold.room(conv.module) {
            return Err("the module's allowance for growth is used up");
        }
        fold.allowance.record(added, freed);
        let mut patch = Patch::new(conv);
        patch.edit(conv.id, Edit::Amend(operands, conv.attrs().clone()));
        for (op, remaining) in self.absorbed {
            patch.edit(op, Edit::replace(remaining));
        }
        Ok(patch)
    }

    fn scaled_weight(&self) -> Result<Tensor, &'static str> {
        let weight = self.conv.input(1).constant().ok_or("the weight has no data")?;
        let scale =
            self.affine.scale.to_tensor(self.element()).ok_or("the scale would overflow")?;
        let is_rounded_subnormal = |(&exact, rounded): (&f64, Scalar)| {
            exact.abs() < self.format.smallest_normal() && exact != rounded.to_float()
        };
        if self.affine.scale.0.iter().zip(scale.scalars()).any(is_rounded_subnormal) {
            return Err("the scale would underflow");
        }
        let mut shape = vec![1; weight.shape().len()];
        if scale.len() > 1 {
            shape[self.channel_axes.clone()]
                .copy_from_slice(&weight.shape()[self.channel_axes.clone()]);
        }
        // With the exact factors, each weight is rounded only once.
        let factors = Tensor::from_lanes(ElementType::F64, &shape, &self.affine.scale.0);
        let scaled = eval::multiply(&weight, &factors).map_err(|_| "the weight is too large")?;
        let scaling = Scaling {
            format: self.format,
            before: &weight,
            after: &scaled,
            factors: &self.affine.scale.0,
            channels: self.channels,
            run: weight.shape()[self.channel_axes.end..].iter().product(),
        };
        scaling.check()?;
        Ok(scaled)
    }
}

/// Where a transpose or a reshape puts an axis, if it keeps it whole. Both count from the last.
fn moved_axis(op: Op, depth: usize) -> Option<usize> {
    if op.kind() == OpKind::Transpose {
        let perms = op.sizes(Param::Perms)?;
        return perms.iter().rev().position(|&axis| axis + depth + 1 == perms.len());
    }
    let size_and_stride = |dims: &[Dim], depth| {
        let (size, inner) = dims[dims.len().checked_sub(depth + 1)?..].split_first()?;
        Some(((*size)?, inner.iter().try_fold(1usize, |all, size| all.checked_mul((*size)?))?))
    };
    let wanted = size_and_stride(op.input(0).ty().dims()?, depth)?;
    let dims = op.ty().dims()?;
    (0..dims.len()).find(|&depth| size_and_stride(dims, depth) == Some(wanted))
}

/// `scale * sum + bias`, where `sum` is what the convolution accumulates.
#[derive(Clone)]
struct Affine {
    scale: PerChannel,
    bias: PerChannel,
}

impl Affine {
    /// This as input `index` of `op`, whose other input is `constant`.
    fn then(&self, op: Op, index: usize, constant: &PerChannel) -> Option<Self> {
        let scaled = |factor| self.scale.zip(factor, |a, b| a * b);
        let (scale, rule): (_, fn(f64, f64) -> f64) = match (op.kind(), index) {
            (OpKind::Add, _) => (self.scale.clone(), |bias, c| bias + c),
            (OpKind::Sub, 0) => (self.scale.clone(), |bias, c| bias - c),
            (OpKind::Sub, _) => (scaled(&PerChannel(vec![-1.0])), |bias, c| c - bias),
            (OpKind::Mul, _) if op.int(Param::Shift) == Some(0) => {
                (scaled(constant), |bias, c| bias * c)
            }
            _ => return None,
        };
        Some(Self { scale, bias: self.bias.zip(constant, rule) })
    }
}

/// A number for each channel, or one for all.
#[derive(Clone)]
struct PerChannel(Vec<f64>);

impl PerChannel {
    /// A finite constant that varies at most along the axis `depth` before its last.
    fn of(value: Value, element: ElementType, channels: usize, depth: usize) -> Option<Self> {
        // Exporters reshape a list of numbers to make it broadcast.
        let reshaped = || {
            let data = value.producer(OpKind::Reshape)?.input(0).constant()?;
            let shape = value.ty().static_shape()?;
            (element_count(&shape) == Some(data.len())).then(|| data.reshaped(&shape))
        };
        let data = value.constant().or_else(reshaped).filter(|it| it.element_type() == element)?;
        let fits = |(axis, &size): (usize, &usize)| size == 1 || (axis, size) == (depth, channels);
        if channels == 0 || !data.shape().iter().rev().enumerate().all(fits) {
            return None;
        }
        let numbers = data.as_splat().map_or_else(|| data.to_lanes(), |one| vec![one.to_float()]);
        numbers.iter().all(|number| number.is_finite()).then_some(Self(numbers))
    }

    fn zip(&self, other: &Self, rule: fn(f64, f64) -> f64) -> Self {
        let pairs = self.0.iter().cycle().zip(other.0.iter().cycle());
        Self(pairs.take(self.0.len().max(other.0.len())).map(|(&a, &b)| rule(a, b)).collect())
    }

    /// `None` if a number is too large for `element`.
    fn to_tensor(&self, element: ElementType) -> Option<Tensor> {
        let scalars = self.0.iter().map(|&number| Scalar::from_float(element, number));
        let is_finite = scalars.clone().all(|scalar| scalar.to_float().is_finite());
        is_finite.then(|| Tensor::from_scalars(element, &[self.0.len()], scalars))
    }
}
