//! Kernels, which take tensors to tensors, and the interpreter that walks a function through them.
//! Folding and `--run` both use them. Knows nothing of rewriting.

mod accumulate;
mod cast;
mod compare;
mod elementwise;
mod fourier;
mod image;
mod interpreter;
mod layout;
mod map;
mod products;
mod reduce;
mod samples;
mod scale;
mod shapes;
mod strided;
#[cfg(test)]
mod tests;
mod window;

use smallvec::SmallVec;

use crate::dialect::{Family, Op, OpKind, Param, Value, shape, shape_length};
use crate::ir::Type;
use crate::tensor::{Allocation, ElementType, Shape, Tensor, element_count};

pub use cast::convert;
pub use compare::{Difference, compare};
pub use elementwise::clamp_bound;
pub use interpreter::{Interpreter, Limits};
pub use layout::pad_value;
pub use samples::samples;
pub use strided::transpose;

/// The most steps that one op may take.
const MAX_WORK: usize = 1 << 42;
/// The largest tensor that a kernel will make. A splat takes no room.
const MAX_BYTES: usize = 8 << 30;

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
    #[error("an operand has no data: it is sparse, or a resource without a blob")]
    NoData,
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

/// Computes the results of an op without regions from the values of all its operands.
pub fn evaluate(op: Op, operands: &[Tensor]) -> Result<Results> {
    let op = op.bind(operands);
    if op.kind() == OpKind::AssertEqualShape {
        return shapes::assert_equal(operands, op.flag(Param::AllowBroadcast))
            .map(|()| Results::new());
    }
    let kernel = kernel(op).ok_or(EvalError::NoKernel)?;
    let call = Call { op, operands, ty: element_of(op.ty())?, shape: result_shape(op)? };
    if work(op, operands) > MAX_WORK {
        return Err(EvalError::TooLarge("2^42 steps for one op"));
    }
    let results = match kernel {
        Kernel::One(kernel) => [kernel(&call)?].into(),
        Kernel::Several(kernel) => kernel(&call)?,
    };
    let fits = |(tensor, result): (&Tensor, Value)| {
        result.ty().storage().is_none_or(|ty| ty == tensor.element_type())
            && result.ty().admits(tensor.shape())
    };
    if results.iter().zip(op.results()).all(fits) { Ok(results) } else { Err(call.unsupported()) }
}

enum Kernel {
    One(fn(&Call) -> Result<Tensor>),
    Several(fn(&Call) -> Result<Results>),
}

fn kernel(op: Op) -> Option<Kernel> {
    use OpKind::*;
    Some(Kernel::One(match (op.kind(), op.family()) {
        (Identity | TensorCast, _) => |call| Ok(call.operands[0].clone()),
        (Cast, _) => cast::cast,
        (_, Family::Unary | Family::Broadcast) => elementwise::evaluate,
        (_, Family::Layout) => layout::evaluate,
        (_, Family::Shape) => shapes::evaluate,
        (_, Family::Reduction) | (ArgMax | ArgMin, _) => reduce::evaluate,
        (
            Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d | FullyConnected | MatMul | MatMulT,
            _,
        ) => products::evaluate,
        (AvgPool2d | AvgPool2dAdaptive | MaxPool2d | MaxPool2dAdaptive | Resize, _) => {
            image::evaluate
        }
        (Rescale, _) => scale::rescale,
        (ApplyScale, _) => scale::apply_scale,
        (Table, _) => scale::table,
        (Fft2d | Rfft2d, _) => return Some(Kernel::Several(fourier::evaluate)),
        _ => return None,
    }))
}

pub fn has_kernel(op: Op) -> bool {
    kernel(op).is_some()
}

/// About how many steps a bound op takes, if that can be more than it stores elements.
pub fn work(op: Op, operands: &[Tensor]) -> usize {
    use OpKind::*;
    /// What it counts to spell out one element that is not stored, which takes memory as well as time.
    const EXPANSION: usize = 64;
    let sizes = |index: usize, skipped| operands[index].shape().iter().skip(skipped);
    let expanded = |operands: &[Tensor]| {
        operands
            .iter()
            .filter(|operand| operand.as_splat().is_some())
            .map(Tensor::len)
            .max()
            .unwrap_or(0)
    };
    let (each, unstored): (usize, usize) = match op.kind() {
        ReduceSum | ReduceProduct if operands[0].as_splat().is_some() => {
            return reduce::steps(op.kind(), &operands[0], op.axis().unwrap_or_default());
        }
        Gather if operands.iter().all(|operand| operand.as_splat().is_some()) => return 0,
        Gather | RowGather => return expanded(&operands[1..]).saturating_mul(EXPANSION),
        Scatter | Resize => (1, expanded(operands)),
        Conv2d | Conv3d | TransposeConv2d | FullyConnected => {
            (sizes(1, 1).product(), expanded(operands))
        }
        DepthwiseConv2d => (sizes(1, 0).take(2).product(), expanded(operands)),
        MatMul | MatMulT => (sizes(0, 2).product(), expanded(operands)),
        Fft2d | Rfft2d => (sizes(0, 1).sum(), expanded(operands)),
        AvgPool2d | AvgPool2dAdaptive | MaxPool2d | MaxPool2dAdaptive => {
            let kernel = op
                .sizes(Param::Kernel)
                .and_then(|kernel| element_count(&kernel))
                .unwrap_or(usize::MAX);
            (kernel, expanded(operands).max(kernel))
        }
        _ => return 0,
    };
    let steps = result_shape(op).map_or(0, |shape| each.saturating_mul(shape.iter().product()));
    steps.max(unstored.saturating_mul(EXPANSION))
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

/// The element type of the tensor that holds a value of type `ty`.
pub fn element_of(ty: Type) -> Result<ElementType> {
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
pub fn check_size(shape: &[usize], width: usize) -> Result<usize> {
    let bytes = element_count(shape).and_then(|count| count.checked_mul(width));
    bytes.filter(|&bytes| bytes <= MAX_BYTES).ok_or(EvalError::TooLarge("8 GiB for one tensor"))
}

fn allocate(ty: ElementType, shape: &[usize]) -> Result<Allocation> {
    check_size(shape, ty.width()).map(Allocation::zeroed)
}
