//! `--tosa-fuse-conv-affine`: moves a batch norm into the convolution before it.

use foldhash::HashMap;

use crate::dialect::{Builder, Expr, Module, NewOp, Op, OpKind, Param, Value};
use crate::ir::{Dim, OpId, Text};
use crate::passes::PassDef;
use crate::rewrite;
use crate::tensor::{ElementType, Scalar, Tensor, element_count};

pub static PASS: PassDef = PassDef {
    name: "tosa-fuse-conv-affine",
    summary: "Fold batch norms into float convolutions",
    options: &[],
    run: |module, _, _| {
        // Equal constants merge first, so that a shared weight shows as one.
        rewrite::tidy(module);
        let mut views = HashMap::default();
        for name in module.ops().flat_map(Op::results).filter_map(resource_name) {
            *views.entry(name).or_default() += 1;
        }
        module.op_ids().into_iter().for_each(|op| _ = fuse(module, op, &views));
        rewrite::tidy(module);
        Ok(())
    },
};

/// A splat weight of up to this many elements may be expanded.
const SMALL_WEIGHT: usize = 16 << 10;

/// `views` counts the constants that use each resource.
fn fuse(module: &mut Module, id: OpId, views: &HashMap<Text, usize>) -> Option<()> {
    let conv = module.op(id);
    let channel_axes = match conv.kind() {
        OpKind::DepthwiseConv2d => 2..4,
        OpKind::Conv2d | OpKind::Conv3d | OpKind::TransposeConv2d | OpKind::FullyConnected => 0..1,
        _ => return None,
    };
    let (weight, bias) = (conv.input(1), conv.input(2));
    let element = conv.ty().number().filter(|&ty| ty.is_float() && ty.bits() >= 16)?;
    let weight_shape = weight.ty().static_shape()?;
    let channels = weight_shape.get(channel_axes.clone())?.iter().product();
    let is_scalable = weight.constant().is_some_and(|data| {
        let is_own = weight.users().len() == 1
            && resource_name(weight).is_none_or(|name| views.get(&name) == Some(&1));
        data.element_type() == element
            && conv.scalar(Param::WeightZp).is_some_and(|zp| zp.to_float() == 0.0)
            && if data.as_splat().is_some() { data.len() <= SMALL_WEIGHT } else { is_own }
    });
    let bias = PerChannel::of(bias, element, channels, 0)?;
    let (affine, absorbed) = follow(conv, bias, element, channels, is_scalable)?;

    let (weight, weight_ty, ty) = (weight.id, weight.ty(), conv.input(2).ty());
    let mut operands: Vec<_> = module[id].operands().collect();
    let mut builder = Builder::before(module, id);
    let bias = affine.bias.to_tensor(element)?;
    if affine.scale.0.iter().any(|&factor| factor != 1.0) {
        let (mut scale, mut shape) =
            (affine.scale.to_tensor(element)?, vec![1; weight_shape.len()]);
        if scale.len() > 1 {
            shape[channel_axes.clone()].copy_from_slice(&weight_shape[channel_axes]);
        }
        scale = scale.reshaped(&shape);
        let factors = [weight.into(), Expr::constant(scale, weight_ty)];
        let scaled = builder.evaluate(NewOp::new(OpKind::Mul, factors, weight_ty));
        operands[1] = builder.constant(scaled.filter(is_finite)?, weight_ty);
    }
    // Old releases want a bias for every channel.
    let bias = bias.as_splat().map_or(bias, |value| Tensor::splat(value, &[channels]));
    operands[2] = builder.constant(bias, ty.with_shape(&[channels]));
    module.set_operands(id, &operands);
    for (op, index) in absorbed {
        module.supersede(op, module.op(op).input(index).id);
    }
    // Frees the old weight before the next one is scaled.
    module.erase_if_dead(weight);
    Some(())
}

/// Follows `conv`'s result through the ops that it can absorb, and through those that move its
/// axes. Gives their joint effect, and each absorbed op with the position of its varying input.
fn follow(
    conv: Op,
    bias: PerChannel,
    element: ElementType,
    channels: usize,
    is_scalable: bool,
) -> Option<(Affine, Vec<(OpId, usize)>)> {
    let (mut affine, mut absorbed) = (Affine { scale: PerChannel(vec![1.0]), bias }, Vec::new());
    // The channel axis counts from the last, as broadcasting does.
    let (mut value, mut depth) = (conv.result(), 0);
    while let (1, Some(user)) = (value.users().len(), value.users().next()) {
        match user.kind() {
            OpKind::Transpose | OpKind::Reshape => match moved_axis(user, depth) {
                Some(moved) => depth = moved,
                None => break,
            },
            OpKind::Add | OpKind::Sub | OpKind::Mul
                if user.ty() == value.ty() && user.ty().rank().is_some() =>
            {
                let index = usize::from(user.input(0) != value);
                let constant = PerChannel::of(user.input(1 - index), element, channels, depth);
                let next = constant.and_then(|constant| affine.then(user, index, &constant));
                match next {
                    Some(next) if is_scalable || next.scale.0 == [1.0] => affine = next,
                    _ => break,
                }
                absorbed.push((user.id, index));
            }
            _ => break,
        }
        value = user.result();
    }
    (!absorbed.is_empty()).then_some((affine, absorbed))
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
    let (wanted, dims) = (size_and_stride(op.input(0).ty().dims()?, depth)?, op.ty().dims()?);
    (0..dims.len()).find(|&depth| size_and_stride(dims, depth) == Some(wanted))
}

/// `scale * sum + bias`, where `sum` is what the convolution accumulates.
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
        Some(Tensor::from_scalars(element, &[self.0.len()], scalars)).filter(is_finite)
    }
}

fn is_finite(tensor: &Tensor) -> bool {
    let (mut lanes, mut scratch) = ([0.0f64; 1024], Vec::new());
    (0..tensor.len()).step_by(lanes.len()).all(|start| {
        let lanes = &mut lanes[..(tensor.len() - start).min(1024)];
        tensor.load(start, lanes, &mut scratch);
        lanes.iter().fold(true, |all, lane| all & lane.is_finite())
    })
}

fn resource_name(value: Value) -> Option<Text> {
    Some(value.constant_attr()?.as_elements()?.resource()?.name.clone())
}
