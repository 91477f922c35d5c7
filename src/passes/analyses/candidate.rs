//! An op whose operands are all constant, and what folding it would cost and save.

use smallvec::SmallVec;

use crate::dialect::{Expr, Family, Op, OpKind, Value};
use crate::eval::{self, EvalError, Interpreter, Limits, Results};
use crate::ir::Type;
use crate::rewrite::Edit;
use crate::tensor::Tensor;

/// Why an op whose operands are all constant stays.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Reason {
    #[error("it computes on a quantized type")]
    Quantized,
    #[error("a shared operand would stay beside the result")]
    SharedOperand,
    #[error("growth: the result would take {bytes} bytes more than it frees")]
    Growth { bytes: usize },
    #[error("growth: the result would add {bytes} bytes, and the module's allowance is used up")]
    Allowance { bytes: usize },
    #[error("tosa-optimize leaves integer weights as narrow as they are")]
    IntegerWeight,
    #[error("tosa-optimize leaves float weights as narrow as they are")]
    FloatWeight,
    #[error("tosa-optimize leaves block-scaled weights as narrow as they are")]
    BlockScaledWeight,
    #[error("tosa-optimize leaves a widening rescale with its user")]
    WideningRescale,
    #[error("mlir-opt leaves it, and so does emulation")]
    Emulation,
    #[error(transparent)]
    Evaluation(#[from] EvalError),
}

pub struct Candidate<'m> {
    pub op: Op<'m>,
    pub operands: SmallVec<[Tensor; 3]>,
}

#[inline]
pub fn is_on_constants(op: Op) -> bool {
    op.operands().len() > 0 && op.operands().all(|operand| operand.uncast().is_constant())
}

/// Whether `op` computes something that a TOSA constant could hold.
pub fn is_computation(op: Op) -> bool {
    let can_be_constant =
        |result: Value| result.ty().is_tensor() || result.ty().shape_length().is_some();
    op.def().is_tosa()
        && op.operands().len() > 0
        && op.results().len() > 0
        && op.results().all(can_be_constant)
        && op.is_pure()
}

/// Scales would be needed to compute on quantized numbers, but not to move them, nor to compare
/// those of one scale.
pub fn check_quantized(op: Op) -> Result<(), Reason> {
    let only_moves =
        op.family() == Family::Layout || matches!(op.kind(), OpKind::Identity | OpKind::Dim);
    let only_compares = matches!(op.kind(), OpKind::Equal | OpKind::Greater | OpKind::GreaterEqual)
        && op.input(0).ty().element() == op.input(1).ty().element()
        && op.input(0).ty().quantized().is_some_and(|quantized| !quantized.has_several_scales());
    let is_quantized =
        || op.inputs().chain(op.results()).any(|value| value.ty().quantized().is_some());
    if !only_moves && !only_compares && is_quantized() { Err(Reason::Quantized) } else { Ok(()) }
}

/// Folds `op` without asking the allowance, if its operands are constant. So it leaves block-scaled
/// results, where even a splat grows with its shape.
pub fn evaluate(op: Op) -> Option<Edit> {
    if op.ty().block_scaled().is_some() {
        return None;
    }
    let results = Candidate::of(op)?.ok()?.compute(|_| Ok(())).ok()?;
    Some(replacement(op, results))
}

/// Replaces each of `op`'s results by a constant, whose type is always static.
pub fn replacement(op: Op, mut results: Results) -> Edit {
    let is_exact =
        |ty: &Type| !ty.is_tensor() || ty.dims().is_some_and(|dims| !dims.contains(&None));
    if results.len() == 1 && is_exact(op.ty()) && op.module[op.id].regions().is_empty() {
        return Edit::Constant(results.swap_remove(0));
    }
    let constant = |(tensor, ty)| {
        if is_exact(ty) { Expr::Constant(tensor, ty.clone()) } else { Expr::constant(tensor, ty) }
    };
    Edit::Replace(results.into_iter().zip(op.results().map(Value::ty)).map(constant).collect())
}

impl<'m> Candidate<'m> {
    /// `None` unless `op` is a computation on constants alone.
    #[inline]
    pub fn of(op: Op<'m>) -> Option<Result<Self, Reason>> {
        let is_closed = || {
            op.module[op.id].regions().is_empty()
                || op.captures().all(|(_, value)| value.uncast().is_constant())
        };
        (is_on_constants(op) && is_computation(op) && is_closed()).then(|| Self::read(op))
    }

    fn read(op: Op<'m>) -> Result<Self, Reason> {
        check_quantized(op)?;
        let mut candidate = Self { op, operands: SmallVec::new() };
        for operand in op.operands() {
            candidate.operands.push(operand.uncast().constant().ok_or(EvalError::NoData)?);
        }
        Ok(candidate)
    }

    /// Its inputs, each with its value. Parameters do not count.
    pub fn inputs(&self) -> impl Iterator<Item = (Value<'m>, &Tensor)> + Clone {
        self.op.inputs().zip(&self.operands)
    }

    /// Runs it within the limits of a fold, if `accept` agrees to the stored bytes of its results.
    pub fn compute(
        &self,
        accept: impl FnOnce(usize) -> Result<(), Reason>,
    ) -> Result<Results, Reason> {
        let op = self.op;
        let operands = &self.operands[..];
        if eval::has_kernel(op) {
            accept(Limits::FOLDING.admit(op, operands)?)?;
            return Ok(eval::evaluate(op, operands)?);
        }
        let results = Interpreter::new(op.module, Limits::FOLDING).op(op, operands);
        let results = results.map_err(|fault| fault.error)?;
        accept(eval::stored_bytes(&results)).map(|()| results)
    }
}
