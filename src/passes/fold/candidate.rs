//! An op whose operands are all constant, and what folding it would cost and save.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::dialect::{Expr, Family, Op, OpKind, Value, shape_length};
use crate::eval::{self, EvalError, Interpreter, Limits, Results, uncast};
use crate::ir::Type;
use crate::rewrite::Rewrite;
use crate::tensor::Tensor;

/// What one fold may take.
const LIMITS: Limits = Limits {
    iterations: (10_000, "10,000 loop iterations for one fold"),
    work: (1 << 31, "2^31 steps for one fold"),
};

/// By how many bytes a result may exceed its operands, whatever the options say.
const MAX_GROWTH: usize = 1 << 30;

/// Why an op whose operands are all constant stays.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Reason {
    #[error("it computes on a quantized type")]
    Quantized,
    #[error("a shared operand would stay beside the result")]
    SharedOperand,
    #[error("growth: the result would take {bytes} bytes more than it frees")]
    Growth { bytes: usize },
    #[error(transparent)]
    Evaluation(#[from] EvalError),
}

pub struct Candidate<'m> {
    pub op: Op<'m>,
    pub operands: SmallVec<[Tensor; 3]>,
}

/// Whether `op` computes something that a TOSA constant could hold.
pub fn is_computation(op: Op) -> bool {
    let can_be_constant =
        |result: Value| result.ty().is_tensor() || shape_length(result.ty()).is_some();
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
        && op.input(0).ty().quantized().is_some_and(|quantized| !quantized.is_per_axis);
    let is_quantized =
        || op.inputs().chain(op.results()).any(|value| value.ty().quantized().is_some());
    if !only_moves && !only_compares && is_quantized() { Err(Reason::Quantized) } else { Ok(()) }
}

/// The resource that a constant views, and how many constants view it in all.
pub fn blob_of(constant: Value) -> Option<(*const (), usize)> {
    let elements = constant.constant_attr()?.as_elements()?;
    let resource = elements.resource()?;
    Some((
        Arc::as_ptr(resource).cast(),
        Arc::strong_count(resource) + Arc::strong_count(elements) - 1,
    ))
}

/// Replaces each of `op`'s results by a constant, whose type is always static.
pub fn replacement(op: Op, results: impl IntoIterator<Item = Tensor>) -> Rewrite {
    let is_exact =
        |ty: Type| !ty.is_tensor() || ty.dims().is_some_and(|dims| !dims.contains(&None));
    let constant = |(tensor, ty)| {
        if is_exact(ty) { Expr::Constant(tensor, ty) } else { Expr::constant(tensor, ty) }
    };
    Rewrite::Replace(results.into_iter().zip(op.results().map(Value::ty)).map(constant).collect())
}

/// Whether the regions of `op` use nothing from outside it but constants.
fn captures_only_constants(op: Op) -> bool {
    let module = op.module;
    let inner = module.descendants(op.id);
    let blocks: foldhash::HashSet<_> =
        inner.iter().chain([&op.id]).flat_map(|&owner| module.blocks_in(owner)).collect();
    let is_inside = |value: Value| match module.definition(value.id) {
        crate::ir::Definition::Argument(block) => blocks.contains(&block),
        _ => value
            .op()
            .and_then(|op| module.block_of(op.id))
            .is_some_and(|block| blocks.contains(&block)),
    };
    inner
        .iter()
        .flat_map(|&op| module.op(op).operands())
        .all(|value| uncast(value).is_constant() || is_inside(value))
}

impl<'m> Candidate<'m> {
    /// `None` unless `op` is a computation on constants alone.
    #[inline]
    pub fn of(op: Op<'m>) -> Option<Result<Self, Reason>> {
        let is_on_constants =
            op.operands().len() > 0 && op.operands().all(|operand| uncast(operand).is_constant());
        let is_closed = || op.module[op.id].regions().is_empty() || captures_only_constants(op);
        (is_on_constants && is_computation(op) && is_closed()).then(|| Self::read(op))
    }

    fn read(op: Op<'m>) -> Result<Self, Reason> {
        check_quantized(op)?;
        let mut candidate = Self { op, operands: SmallVec::new() };
        for operand in op.operands() {
            candidate.operands.push(uncast(operand).constant().ok_or(EvalError::NoData)?);
        }
        Ok(candidate)
    }

    /// Its inputs, each with its value. Parameters do not count.
    pub fn inputs(&self) -> impl Iterator<Item = (Value<'m>, &Tensor)> + Clone {
        self.op.inputs().zip(&self.operands)
    }

    /// The stored bytes of its results, from shapes alone. `None` if only running it can tell.
    fn result_bytes(&self) -> Result<Option<usize>, Reason> {
        let op = self.op.bind(&self.operands);
        if !eval::has_kernel(op) {
            return Ok(None);
        }
        let is_splat = eval::gives_splat(op, &self.operands);
        let count =
            if is_splat { 1 } else { eval::result_shape(op, &self.operands)?.iter().product() };
        Ok(Some((op.results().len() * eval::element_of(op.ty())?.width()).saturating_mul(count)))
    }

    /// Runs it within the limits of a fold, if `accept` agrees to the stored bytes of its results.
    pub fn compute(&self, accept: impl Fn(usize) -> Result<(), Reason>) -> Result<Results, Reason> {
        let (op, operands) = (self.op, &self.operands[..]);
        let stored = |tensors: &[Tensor]| tensors.iter().map(Tensor::stored_bytes).sum::<usize>();
        let Some(bytes) = self.result_bytes()? else {
            let results = Interpreter::new(op.module, LIMITS)
                .op(op, operands)
                .map_err(|fault| fault.error)?;
            return accept(stored(&results)).map(|()| results);
        };
        if bytes > MAX_GROWTH && bytes - MAX_GROWTH > stored(operands) {
            return Err(EvalError::TooLarge("1 GiB more than its operands for one fold").into());
        }
        accept(bytes)?;
        if eval::work(op.bind(operands), operands) > LIMITS.work.0 {
            return Err(EvalError::TooLarge(LIMITS.work.1).into());
        }
        Ok(eval::evaluate(op, operands)?)
    }
}
