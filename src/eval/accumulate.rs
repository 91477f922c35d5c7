//! The arithmetic of a sum of products, for each kind of accumulator. There is no fused multiply-add.

use std::ops::RangeInclusive;

use super::map::{OVERFLOW, ScalarResult};
use super::{Result, check_size};
use crate::dialect::{Op, OpKind, Param};
use crate::ir::{Attr, Type};
use crate::tensor::{ElementType, FloatFormat, Lane, Tensor, Workspace};

/// The type that `op` keeps its sums in, on the way from `input` elements to `result` elements.
/// That is `acc_type` or its default, unless the result type is wider or of another class.
pub fn accumulator_type(op: Op, input: ElementType, result: ElementType) -> ElementType {
    let given = op.attr(Param::AccType).and_then(Attr::as_type).and_then(Type::number);
    let usual = || match (op.kind(), input) {
        (OpKind::ReduceSum, ElementType::F16) => None,
        (OpKind::ReduceSum, ElementType::Float(_)) => Some(ElementType::F32),
        (OpKind::ReduceSum, _) => (input.bits() < 32).then_some(ElementType::I32),
        (kind, _) => kind.accumulator(&input.into()),
    };
    let is_enough =
        |ty: &ElementType| ty.bits() >= result.bits() && ty.is_float() == result.is_float();
    given.or_else(usual).filter(is_enough).unwrap_or(result)
}

pub trait Accumulator: Sync {
    type Lane: Lane;
    type Number: Copy + Default + PartialEq + Send + Sync;

    fn number(&self, element: Self::Lane, zero_point: Self::Lane) -> Self::Number;
    fn add_product(&self, sum: Self::Number, a: Self::Number, b: Self::Number) -> Self::Number;
    /// Converts the sum to the result type, and then adds the bias.
    fn finish(&self, sum: Self::Number, bias: Self::Lane) -> ScalarResult<Self::Lane>;

    fn finish_row(
        &self,
        sums: &[Self::Number],
        bias: &[Self::Lane],
        out: &mut [Self::Lane],
    ) -> ScalarResult<()> {
        for ((lane, &sum), &bias) in out.iter_mut().zip(sums).zip(bias) {
            *lane = self.finish(sum, bias)?;
        }
        Ok(())
    }

    /// Whether multiplying `number` by zero adds nothing to a sum.
    fn is_finite(&self, number: Self::Number) -> bool {
        let zero = Self::Number::default();
        self.add_product(zero, zero, number) == zero
    }

    /// Every element, less the zero point.
    fn numbers(
        &self,
        workspace: &Workspace,
        tensor: &Tensor,
        zero_point: Self::Lane,
    ) -> Result<Vec<Self::Number>> {
        const CHUNK: usize = 1 << 14;
        check_size(tensor.shape(), size_of::<Self::Number>())?;
        let mut numbers = vec![Self::Number::default(); tensor.len()];
        workspace.each_chunk(&mut numbers, CHUNK, tensor.len(), |scratch, index, chunk| {
            self.load(tensor, zero_point, index * CHUNK, chunk, scratch);
        });
        Ok(numbers)
    }

    /// Fills `numbers` with the elements from `start` on, less the zero point.
    fn load(
        &self,
        tensor: &Tensor,
        zero_point: Self::Lane,
        start: usize,
        numbers: &mut [Self::Number],
        scratch: &mut Vec<u8>,
    ) {
        const CHUNK: usize = 1 << 10;
        let mut lanes = [Self::Lane::default(); CHUNK];
        for (index, numbers) in numbers.chunks_mut(CHUNK).enumerate() {
            tensor.load(start + index * CHUNK, &mut lanes[..numbers.len()], scratch);
            for (number, &lane) in numbers.iter_mut().zip(&lanes) {
                *number = self.number(lane, zero_point);
            }
        }
    }
}

/// `f32`, which nearly all float models use and which vector instructions do directly.
pub struct Single {
    pub result: FloatFormat,
}

impl Accumulator for Single {
    type Lane = f32;
    type Number = f32;

    fn number(&self, element: f32, zero_point: f32) -> f32 {
        element - zero_point
    }

    #[inline(always)]
    fn add_product(&self, sum: f32, a: f32, b: f32) -> f32 {
        sum + a * b
    }

    #[inline(always)]
    fn finish(&self, sum: f32, bias: f32) -> ScalarResult<f32> {
        Ok(self.result.round(sum.into()) as f32 + bias)
    }

    fn finish_row(&self, sums: &[f32], bias: &[f32], out: &mut [f32]) -> ScalarResult<()> {
        let mut columns = out.iter_mut().zip(sums.iter().zip(bias));
        if self.result == FloatFormat::F32 {
            // With nothing to round, it becomes vector code.
            columns.for_each(|(lane, (sum, bias))| *lane = sum + bias);
            return Ok(());
        }
        columns.try_for_each(|(lane, (&sum, &bias))| self.finish(sum, bias).map(|it| *lane = it))
    }

    /// The lanes are the numbers already.
    fn load(
        &self,
        tensor: &Tensor,
        zero_point: f32,
        start: usize,
        numbers: &mut [f32],
        scratch: &mut Vec<u8>,
    ) {
        tensor.load(start, numbers, scratch);
        if zero_point != 0.0 {
            numbers.iter_mut().for_each(|number| *number = self.number(*number, zero_point));
        }
    }
}

/// Any other float format, to which each step is rounded.
pub struct Rounded {
    pub format: FloatFormat,
    pub result: FloatFormat,
}

impl Accumulator for Rounded {
    type Lane = f64;
    type Number = f64;

    fn number(&self, element: f64, zero_point: f64) -> f64 {
        self.format.round(element - zero_point)
    }

    fn add_product(&self, sum: f64, a: f64, b: f64) -> f64 {
        self.format.round(sum + self.format.round(a * b))
    }

    fn finish(&self, sum: f64, bias: f64) -> ScalarResult<f64> {
        Ok(self.result.round(sum) + bias)
    }
}

/// `i32`, for factors that are too narrow and too few to overflow it, as in most quantized models.
pub struct Bounded {
    result: RangeInclusive<i128>,
}

impl Bounded {
    /// `None` unless any `terms` products of these types fit. Zero points must be of those types.
    pub fn of(factors: [ElementType; 2], terms: usize, result: ElementType) -> Option<Self> {
        // To subtract a zero point can double a factor's size.
        let bits: u32 = factors.iter().map(|ty| ty.bits()).sum();
        let most_terms = i32::MAX.checked_shr(bits)? as usize;
        (terms <= most_terms).then(|| Self { result: result.range() })
    }
}

impl Accumulator for Bounded {
    type Lane = i128;
    type Number = i32;

    fn number(&self, element: i128, zero_point: i128) -> i32 {
        (element - zero_point) as i32
    }

    #[inline(always)]
    fn add_product(&self, sum: i32, a: i32, b: i32) -> i32 {
        sum + a * b
    }

    fn finish(&self, sum: i32, bias: i128) -> ScalarResult<i128> {
        Some(i128::from(sum) + bias).filter(|sum| self.result.contains(sum)).ok_or(OVERFLOW)
    }
}

/// Any other integer type. A sum that has left its range stays outside.
pub struct Exact {
    pub range: RangeInclusive<i128>,
    pub result: RangeInclusive<i128>,
}

impl Accumulator for Exact {
    type Lane = i128;
    type Number = i128;

    fn number(&self, element: i128, zero_point: i128) -> i128 {
        element - zero_point
    }

    fn add_product(&self, sum: i128, a: i128, b: i128) -> i128 {
        if self.range.contains(&sum) { sum.saturating_add(a.saturating_mul(b)) } else { sum }
    }

    fn finish(&self, sum: i128, bias: i128) -> ScalarResult<i128> {
        if self.range.contains(&sum) && self.result.contains(&(sum + bias)) {
            Ok(sum + bias)
        } else {
            Err(OVERFLOW)
        }
    }
}
