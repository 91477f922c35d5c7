//! An op whose operands are all constant, and what folding it would cost and save.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::dialect::{Expr, Family, Op, OpKind, Param, Value};
use crate::eval::{self, EvalError};
use crate::ir::Type;
use crate::rewrite::Rewrite;
use crate::tensor::Tensor;

/// Why an op whose operands are all constant stays.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Reason {
    #[error("an operand has no data: it is sparse, or a resource without a blob")]
    NoData,
    #[error("it computes on a quantized type")]
    Quantized,
    #[error("an operand is shared with another op")]
    SharedOperand,
    #[error("the result would be {bytes} bytes larger than what it frees")]
    Growth { bytes: usize },
    #[error(transparent)]
    Evaluation(#[from] EvalError),
}

pub struct Candidate<'m> {
    pub op: Op<'m>,
    pub operands: SmallVec<[Tensor; 3]>,
}

/// Whether `op` computes something that could be a constant.
pub fn is_computation(op: Op) -> bool {
    op.def().is_tosa() && op.operands().len() > 0 && op.results().len() > 0 && op.is_pure()
}

/// Looks through the cast that gives a folded constant its op's less exact type.
pub fn uncast(value: Value) -> Value {
    value.producer(OpKind::TensorCast).map_or(value, |cast| cast.input(0))
}

/// Scales would be needed to compute on quantized numbers, but not to move them.
pub fn check_quantized(op: Op) -> Result<(), Reason> {
    let is_quantized =
        op.inputs().chain(op.results()).any(|value| value.ty().quantized().is_some());
    if is_quantized && op.family() != Family::Layout && op.kind() != OpKind::Identity {
        Err(Reason::Quantized)
    } else {
        Ok(())
    }
}

/// Whether equal elements in all its inputs give equal elements in its result.
pub fn keeps_splats(op: Op) -> bool {
    match op.kind() {
        OpKind::Concat | OpKind::Pad | OpKind::Scatter => false,
        OpKind::Rescale => !op.flag(Param::PerChannel),
        OpKind::ArgMax | OpKind::ArgMin | OpKind::Table | OpKind::ApplyScale => true,
        _ => op.family() != Family::Other,
    }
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

/// The constant that stands for a result of type `ty`.
pub fn constant(tensor: Tensor, ty: Type) -> Expr {
    let is_exact = !ty.is_tensor() || ty.dims().is_some_and(|dims| !dims.contains(&None));
    if is_exact { Expr::Constant(tensor, ty) } else { Expr::constant(tensor, ty) }
}

impl<'m> Candidate<'m> {
    /// `None` unless `op` is a computation on constants alone.
    pub fn of(op: Op<'m>) -> Option<Result<Self, Reason>> {
        if !op.operands().all(|operand| uncast(operand).is_constant()) || !is_computation(op) {
            return None;
        }
        let operands =
            op.operands().map(|operand| uncast(operand).constant()).collect::<Option<_>>();
        Some(
            check_quantized(op)
                .and(operands.ok_or(Reason::NoData))
                .map(|operands| Self { op, operands }),
        )
    }

    /// Its inputs, each with its value. Parameters do not count.
    pub fn inputs(&self) -> impl Iterator<Item = (Value<'m>, &Tensor)> + Clone {
        self.op.inputs().zip(&self.operands)
    }

    /// The stored bytes of its results, from shapes alone.
    pub fn result_bytes(&self) -> Result<usize, Reason> {
        let op = self.op.bind(&self.operands);
        let width = op.results().len() * eval::result_element(op)?.width();
        let first = self.operands[0].as_splat();
        let is_splat = first.is_some()
            && match op.kind() {
                OpKind::Concat => self.operands.iter().all(|input| input.as_splat() == first),
                OpKind::Pad => {
                    op.scalar(Param::PadConst).map(|value| value.bits())
                        == first.map(|value| value.bits())
                }
                OpKind::Gather => true,
                _ => {
                    keeps_splats(op) && self.inputs().all(|(_, tensor)| tensor.as_splat().is_some())
                }
            };
        Ok(if is_splat {
            width
        } else {
            eval::result_shape(op)?.iter().product::<usize>().saturating_mul(width)
        })
    }

    pub fn evaluate(&self) -> Result<Rewrite, Reason> {
        let results = eval::evaluate(self.op, &self.operands)?;
        Ok(Rewrite::Replace(
            results
                .into_iter()
                .zip(self.op.results())
                .map(|(tensor, result)| constant(tensor, result.ty()))
                .collect(),
        ))
    }
}
