//! Kernels: tensors in, tensors out. Folding and `--run` both use them.
//! Knows nothing of rewriting.

mod cast;
mod elementwise;
mod layout;
mod map;
mod strided;
#[cfg(test)]
mod tests;

use smallvec::SmallVec;

use crate::dialect::{Family, Op, OpKind, Param, shape, shape_length};
use crate::tensor::{Allocation, ElementType, Shape, Tensor, element_count};

/// The largest tensor that a kernel will make. A splat takes no room.
pub const MAX_BYTES: usize = 8 << 30;

pub type Results = SmallVec<[Tensor; 1]>;
type Result<T, E = EvalError> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum EvalError {
    #[error("the result is unpredictable: {0}")]
    Unpredictable(&'static str),
    #[error("it has no meaning on {0}")]
    UnsupportedType(String),
    #[error("it has no kernel, so it cannot be evaluated")]
    NoKernel,
    #[error("it needs more than the limit of {0}")]
    TooLarge(&'static str),
    /// The specification makes this an error rather than unpredictable.
    #[error("{0}")]
    Invalid(String),
}

/// What a kernel works from.
struct Call<'a> {
    /// Bound to `operands`, so its parameters are all known.
    op: Op<'a>,
    operands: &'a [Tensor],
    /// Of the first result.
    ty: ElementType,
    shape: Shape,
}

/// Computes `op`'s results from the values of all its operands.
pub fn evaluate(op: Op, operands: &[Tensor]) -> Result<Results> {
    let op = op.bind(operands);
    let kernel: fn(&Call) -> Result<Tensor> = match (op.kind(), op.family()) {
        (OpKind::Identity | OpKind::TensorCast, _) => |call| Ok(call.operands[0].clone()),
        (OpKind::Cast, _) => cast::cast,
        (_, Family::Unary | Family::Broadcast) => elementwise::evaluate,
        (_, Family::Layout) => layout::evaluate,
        _ => return Err(EvalError::NoKernel),
    };
    let call = Call { op, operands, ty: result_element(op)?, shape: result_shape(op)? };
    let result = kernel(&call)?;
    if result.element_type() != call.ty {
        return Err(call.unsupported());
    }
    Ok([result].into())
}

/// The shape of the first result of a bound op. Old releases do not check the declared one.
pub fn result_shape(op: Op) -> Result<Shape> {
    let dims = shape::infer(op).map_err(EvalError::Invalid)?;
    let shape = dims.and_then(|dims| dims.into_iter().collect::<Option<Shape>>());
    let shape = shape.ok_or_else(|| {
        EvalError::Invalid("its parameters are out of range for its input".into())
    })?;
    element_count(&shape).ok_or(EvalError::TooLarge("2^63 elements"))?;
    if !op.ty().admits(&shape) {
        return Err(EvalError::Invalid(format!(
            "the result has the shape {shape:?}, but its type is {}",
            op.ty()
        )));
    }
    Ok(shape)
}

pub fn result_element(op: Op) -> Result<ElementType> {
    let ty = op.ty();
    let element = ty.storage().or_else(|| shape_length(ty).map(|_| ElementType::Index));
    element.ok_or_else(|| EvalError::UnsupportedType(ty.element().to_string()))
}

impl Call<'_> {
    fn unsupported(&self) -> EvalError {
        let inputs: Vec<_> =
            self.op.inputs().map(|input| input.ty().element().to_string()).collect();
        EvalError::UnsupportedType(format!(
            "{} with a result of {}",
            inputs.join(" and "),
            self.op.ty().element()
        ))
    }

    fn inputs(&self) -> &[Tensor] {
        &self.operands[..self.op.inputs().len()]
    }

    /// A parameter that is one integer.
    fn int(&self, param: Param) -> Result<i128> {
        self.op.scalar(param).and_then(|scalar| scalar.as_int()).ok_or_else(|| malformed(param))
    }

    fn sizes(&self, param: Param) -> Result<Vec<usize>> {
        self.op.sizes(param).ok_or_else(|| malformed(param))
    }

    fn axis(&self) -> Result<usize> {
        self.op.axis().ok_or_else(|| malformed(Param::Axis))
    }
}

fn malformed(param: Param) -> EvalError {
    EvalError::Invalid(format!("`{}` is out of range or of the wrong type", param.into_str()))
}

/// Fails unless `shape` fits in memory at `width` bytes an element. Returns the bytes.
fn check_size(shape: &[usize], width: usize) -> Result<usize> {
    let bytes = element_count(shape).and_then(|count| count.checked_mul(width));
    bytes.filter(|&bytes| bytes <= MAX_BYTES).ok_or(EvalError::TooLarge("8 GiB for one tensor"))
}

fn allocate(ty: ElementType, shape: &[usize]) -> Result<Allocation> {
    check_size(shape, ty.width()).map(Allocation::zeroed)
}
