//! Moves all the scales and offsets after a convolution into it at once, as for a batch norm. So
//! each weight is rounded only once, and an `f16` model may compute them in `f32`.

use super::accuracy::{can_carry, format_of, keeps_digits, sums_in_f16};
use super::changes::{Changes, MAX_VISITED_OPS, Stored, Update};
use super::numbers::Numbers;
use super::product::Product;
use super::step::{Effect, Step};
use crate::dialect::{Op, OpKind, Value};
use crate::ir::ValueId;
use crate::rewrite::SMALL_RESULT;
use crate::tensor::{ElementType, FloatFormat, Tensor};

/// `head` is a convolution, or the `concat` that joins the groups of one.
pub fn plan(head: Op<'_>) -> Option<Changes<'_>> {
    let convolutions = convolutions_of(head)?;
    let format = format_of(head.result())?;
    let mut changes = Changes::new(head, format);
    let groups = convolutions.into_iter().map(|conv| Group::of(conv, &changes));
    let groups: Vec<_> = groups.collect::<Option<_>>()?;

    let Affine { scale, bias, absorbed } = Walk::start(head, format, &groups).follow_users();
    if absorbed.is_empty() {
        return None;
    }
    let mut first = 0;
    for group in groups {
        let channels = first..first + group.offsets.len();
        first = channels.end;
        let scale = &scale[channels.clone()];
        if scale.iter().any(|&factor| factor != 1.0) {
            let (product, weight) = group.scalable?;
            let factors = product.scaling_outputs(&Numbers::along(scale, 0, 1))?;
            changes.push(weight, Update::Scale(factors))?;
        }
        changes.push(group.bias, Update::Replace(bias[channels].to_vec()))?;
    }
    changes.dropped = absorbed;
    Some(changes)
}

/// Those that give the channels of `head`, in their order.
fn convolutions_of(head: Op<'_>) -> Option<Vec<Op<'_>>> {
    let is_convolution = |op: &Op| op.is_convolution() && op.kind() != OpKind::Conv2dBlockScaled;
    if head.kind() != OpKind::Concat {
        return is_convolution(&head).then(|| vec![head]);
    }
    if head.axis()? + 1 != head.ty().rank()? || head.inputs().len() > MAX_VISITED_OPS {
        return None;
    }
    let parts = head.inputs().map(|part| part.op().filter(|_| part.users().len() == 1));
    parts.map(|part| part.filter(is_convolution)).collect()
}

/// One convolution, and its constants.
struct Group<'m> {
    conv: Op<'m>,
    bias: Stored<'m>,
    /// The bias, for each channel.
    offsets: Vec<f64>,
    /// `None` if its weight must stay as it is.
    scalable: Option<(Product<'m>, Stored<'m>)>,
}

impl<'m> Group<'m> {
    fn of(conv: Op<'m>, changes: &Changes) -> Option<Self> {
        let bias = Stored::operand(conv, 2)?;
        let shape = conv.input(1).ty().static_shape()?;
        let output_axes = if conv.kind() == OpKind::DepthwiseConv2d { 2..4 } else { 0..1 };
        let channels = shape.get(output_axes)?.iter().product();
        let offsets = for_each_channel(&Numbers::new(bias.data.clone()), channels)?;
        let weight =
            Stored::operand(conv, 1).filter(|it| changes.is_precise_enough(it) && is_cheap(it));
        Some(Self { conv, bias, offsets, scalable: Product::of(conv).zip(weight) })
    }
}

/// Whether a weight can be scaled without the model holding it twice, or a large splat in full.
fn is_cheap(weight: &Stored) -> bool {
    match weight.data.as_splat() {
        Some(_) => weight.data.len() <= SMALL_RESULT / ElementType::F32.width(),
        None => weight.is_exclusive(),
    }
}

/// `scale * sum + bias` for each channel, where `sum` is what the convolution accumulates.
#[derive(Clone)]
struct Affine<'m> {
    scale: Vec<f64>,
    bias: Vec<f64>,
    /// The ops that it stands for, each with the value that takes its place.
    absorbed: Vec<(Op<'m>, ValueId)>,
}

struct Walk<'m> {
    head: Op<'m>,
    format: FloatFormat,
    can_scale: bool,
    /// Whether a scale above 1 leaves the sums in range.
    can_grow: bool,
    affine: Affine<'m>,
    /// The reshapes and transposes so far.
    moves: Vec<Op<'m>>,
}

impl<'m> Walk<'m> {
    fn start(head: Op<'m>, format: FloatFormat, groups: &[Group]) -> Self {
        let bias: Vec<_> = groups.iter().flat_map(|group| &group.offsets).copied().collect();
        Self {
            head,
            format,
            can_scale: groups.iter().all(|group| group.scalable.is_some()),
            can_grow: !groups.iter().any(|group| sums_in_f16(group.conv)),
            affine: Affine { scale: vec![1.0; bias.len()], bias, absorbed: Vec::new() },
            moves: Vec::new(),
        }
    }

    /// Follows the result through the ops that can be absorbed, those that move its axes, and the
    /// casts between which an `f16` model computes its batch norms.
    fn follow_users(&mut self) -> Affine<'m> {
        let mut value = self.head.result();
        // What `value` will be once the absorbed ops are gone.
        let mut remaining = value.id;
        // What is absorbed in a wider type counts only once the result is back in its own. That
        // shows that it fits there, and that the model rounds it to that type anyway.
        let mut settled = self.affine.clone();
        for _ in 0..MAX_VISITED_OPS {
            let Some(user) = value.sole_user() else {
                break;
            };
            match user.kind() {
                OpKind::Transpose | OpKind::Reshape => {
                    self.moves.push(user);
                    remaining = user.result().id;
                }
                // Weights of 8 significant bits are too coarse for a scale of a wider type.
                OpKind::Cast if self.format == FloatFormat::BF16 => break,
                OpKind::Cast if can_carry(user.result(), self.format) => {
                    remaining = user.result().id
                }
                _ => {
                    let Some(next) = self.after(user, value) else { break };
                    self.affine = next;
                    self.affine.absorbed.push((user, remaining));
                }
            }
            value = user.result();
            if format_of(value) == Some(self.format) {
                settled = self.affine.clone();
            }
        }
        settled
    }

    /// The joint effect once `op` is absorbed too. It reads `value`.
    fn after(&self, op: Op<'m>, value: Value<'m>) -> Option<Affine<'m>> {
        let mut next = self.affine.clone();
        let (effect, numbers) = match Step::of(op) {
            Some(step) => (step.effect, step.numbers),
            // `c - x` is `-x + c`.
            None if op.kind() == OpKind::Sub && op.ty() == value.ty() && op.input(1) == value => {
                next.scale.iter_mut().chain(&mut next.bias).for_each(|number| *number = -*number);
                (Effect::Offset, Numbers::of(op.input(0), value.ty())?)
            }
            None => return None,
        };
        let in_layout =
            self.moves.iter().rev().try_fold(numbers, |numbers, &op| numbers.before(op))?;
        let numbers = for_each_channel(&in_layout, next.scale.len())?;
        if effect == Effect::Scale {
            next.scale.iter_mut().zip(&numbers).for_each(|(scale, factor)| *scale *= factor);
            next.bias.iter_mut().zip(&numbers).for_each(|(bias, factor)| *bias *= factor);
        } else if keeps_digits(
            &op.module.workspace,
            &as_tensor(&next.bias),
            &as_tensor(&numbers),
            format_of(value)?,
        ) {
            next.bias.iter_mut().zip(&numbers).for_each(|(bias, offset)| *bias += offset);
        } else {
            return None;
        }
        let is_unscaled = next.scale.iter().all(|&factor| factor == 1.0);
        let grows = next.scale.iter().any(|factor| factor.abs() > 1.0);
        let may_scale = self.can_scale && (self.can_grow || !grows);
        (is_unscaled || may_scale).then_some(next)
    }
}

/// `None` unless they are finite, and vary at most along the last axis.
fn for_each_channel(numbers: &Numbers, channels: usize) -> Option<Vec<f64>> {
    let list = match numbers.uniform() {
        Some(number) => vec![number; channels],
        None => numbers.per_channel()?,
    };
    let fits = channels > 0 && list.len() == channels && list.iter().all(|it| it.is_finite());
    fits.then_some(list)
}

fn as_tensor(list: &[f64]) -> Tensor {
    Tensor::from_lanes(ElementType::F64, &[list.len()], list)
}
