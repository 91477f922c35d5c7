//! How much an evaluation may take.

use super::splats::gives_splat;
use super::{EvalError, Result, element_of, result_shape, work};
use crate::dialect::{Op, OpKind};
use crate::tensor::{BLOCK_SIZE, ElementType, Tensor};

/// The steps that it takes to interpret an op, however small its tensors are.
const STEPS_PER_OP: usize = 1 << 8;

#[derive(Clone, Copy)]
pub struct Limit {
    left: usize,
    /// As a message names it.
    name: &'static str,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// Of all loops and calls together.
    pub iterations: Limit,
    /// Steps of all ops together.
    work: Option<Limit>,
    /// The bytes by which one op's results may exceed its operands.
    excess: Option<Limit>,
}

impl Limit {
    fn check(self, amount: usize) -> Result<()> {
        if amount <= self.left { Ok(()) } else { Err(EvalError::TooLarge(self.name)) }
    }

    pub fn spend(&mut self, amount: usize) -> Result<()> {
        self.check(amount).map(|()| self.left -= amount)
    }
}

impl Limits {
    pub const FOLDING: Self = Self {
        iterations: Limit { left: 10_000, name: "10,000 loop iterations for one fold" },
        work: Some(Limit { left: 1 << 31, name: "2^31 steps for one fold" }),
        excess: Some(Limit { left: 1 << 30, name: "1 GiB more than its operands for one fold" }),
    };

    pub const RUNNING: Self = Self {
        iterations: Limit { left: 1_000_000, name: "1,000,000 loop iterations and calls" },
        work: None,
        excess: None,
    };

    /// Decides from shapes whether an op that has a kernel may run. Returns the stored bytes of its results.
    pub fn admit(&self, op: Op, operands: &[Tensor]) -> Result<usize> {
        let op = op.bind(operands);
        let bytes = result_bytes(op, operands, self.excess)?;
        self.work.map_or(Ok(()), |limit| limit.check(work(op, operands))).map(|()| bytes)
    }

    /// Like [`Self::admit`], for one op of many. In a loop, even moving bytes adds up.
    pub(super) fn spend_on(&mut self, op: Op, operands: &[Tensor]) -> Result<()> {
        let Some(limit) = &mut self.work else { return Ok(()) };
        let op = op.bind(operands);
        let moved = result_bytes(op, operands, self.excess)?.saturating_add(stored_bytes(operands));
        limit.spend(work(op, operands).max(moved).max(STEPS_PER_OP))
    }
}

/// The stored bytes of a bound op's results, which may exceed its operands' by `excess`.
fn result_bytes(op: Op, operands: &[Tensor], excess: Option<Limit>) -> Result<usize> {
    let is_splat = gives_splat(op, operands);
    let ty = element_of(op.ty())?;
    // Most folds are of splats, whose size needs no shape unless it has a scale for each block.
    let is_shapeless = is_splat && !matches!(ty, ElementType::BlockScaled(_));
    let count = if is_shapeless { 1 } else { result_shape(op, operands)?.iter().product() };
    let bytes = match op.kind() {
        OpKind::Fft2d | OpKind::Rfft2d => ty.stored_bytes(count, is_splat).saturating_mul(2),
        // A second result is the scales of the first.
        _ => ty
            .stored_bytes(count, is_splat)
            .saturating_add((op.results().len() - 1) * (count / BLOCK_SIZE)),
    };
    let grown = bytes.saturating_sub(stored_bytes(operands));
    excess.map_or(Ok(()), |limit| limit.check(grown)).map(|()| bytes)
}

pub fn stored_bytes(tensors: &[Tensor]) -> usize {
    tensors.iter().map(Tensor::stored_bytes).sum()
}
