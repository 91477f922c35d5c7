//! What a right function may be off by beyond the tolerance, because floats round.

use foldhash::HashMap;

use super::difference::{Allowance, median_size};
use super::outputs::{Output, Slot};
use crate::dialect::{Family, Op, OpKind, Value};
use crate::tensor::ElementType;

/// A result with more noise than this on average says nothing about the other function.
pub const MOST_NOISE: f64 = 0.25;

#[derive(Default)]
pub struct Leeway {
    /// The outputs of the first function when it runs with wider floats, by call.
    wide: HashMap<Slot, Vec<Output>>,
    most_noise: f64,
    /// The size of each output on ordinary arguments.
    usual_sizes: HashMap<Slot, f64>,
}

impl Leeway {
    pub fn allow_for_noise(&mut self, wide: Vec<Output>, most_noise: f64) {
        self.most_noise = most_noise;
        for output in wide {
            self.wide.entry(output.slot.clone()).or_default().push(output);
        }
    }

    /// At an edge, a whole result may cancel to nearly 0. Then it counts as having the size that it
    /// has in `usual`, but no more than 1, since a mask may have made that huge.
    pub fn allow_for_cancelling(&mut self, usual: &[Output]) {
        for output in usual {
            let size = self.usual_sizes.entry(output.slot.clone()).or_default();
            *size = size.max(median_size(output.tensor.stored_scalars()).min(1.0));
        }
    }

    pub fn allowance(&self, call: usize, slot: &Slot, tolerance: Option<f64>) -> Allowance<'_> {
        let wide = self.wide.get(slot).and_then(|calls| calls.iter().find(|it| it.call == call));
        Allowance {
            tolerance,
            least_size: self.usual_sizes.get(slot).copied().unwrap_or(0.0),
            wide: wide.map(|output| &output.tensor),
            most_noise: self.most_noise,
            tells_zeros_apart: tolerance == Some(0.0),
        }
    }
}

/// Whether `ops` compute or return `f16` or `bf16`. A cast there and back does not count: its
/// rounding is what the model asks for, and not noise.
pub fn compute_in_narrow_floats<'m>(mut ops: impl Iterator<Item = Op<'m>>) -> bool {
    let is_narrow =
        |value: Value| matches!(value.ty().number(), Some(ElementType::F16 | ElementType::BF16));
    ops.any(|op| match (op.kind(), op.family()) {
        (OpKind::Return, _) => op.operands().any(is_narrow),
        (OpKind::Cast | OpKind::Identity, _) | (_, Family::Constant | Family::Layout) => false,
        _ => op.results().any(is_narrow),
    })
}
