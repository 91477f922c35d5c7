//! Kernels, which take tensors to tensors, and the interpreter that walks a function through them.
//! Folding and `--run` both use them. Knows nothing of rewriting.

mod accumulate;
mod blocks;
mod call;
mod cast;
mod copy;
mod cost;
mod elementwise;
mod fourier;
mod functions;
mod image;
mod interpreter;
mod layout;
mod limits;
mod map;
mod matrix;
mod memory;
mod products;
mod quantize;
mod reduce;
mod resize;
mod scale;
mod shapes;
mod splats;
mod strided;
#[cfg(test)]
mod tests;
mod window;

use smallvec::{SmallVec, smallvec};

use crate::dialect::{Family, Op, OpKind, Param, Value, elementwise, not_tosa, shape};
use crate::ir::Type;
use crate::tensor::{ElementType, Shape, Tensor, Workspace, element_count};

pub use accumulate::accumulator_type;
use call::{Call, malformed};
pub use cast::convert;

use cost::work;
pub use elementwise::{clamp_bound, combine, multiply};
pub use interpreter::{Event, Fault, Interpreter, Observer, Program};
pub use layout::pad_value;
pub use limits::{Limits, stored_bytes};
use memory::allocate;
pub use memory::check_size;
pub use resize::{PixelGap, Sample, resize_samples};
pub use scale::scale_32;
pub use splats::keeps_splats;
pub use strided::{broadcast, crop, transpose};

/// The most steps that one op may take.
const MAX_WORK: usize = addressable(1 << 42);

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
    #[error("an operand has no data: it is sparse, has no blob, or does not fit its type")]
    NoData,
    #[error("it needs more than the limit of {0}")]
    TooLarge(&'static str),
    #[error("it needs {0} bytes of memory, which are not available")]
    OutOfMemory(usize),
    /// An observer has ended the run.
    #[error("{0}")]
    Stopped(String),
    /// The specification makes this an error rather than unpredictable.
    #[error("{0}")]
    Invalid(String),
}

/// Computes the results of an op without regions from the values of all its operands.
pub fn evaluate(op: Op, operands: &[Tensor]) -> Result<Results> {
    evaluate_in(&op.module.workspace, Precision::Declared, op, operands)
}

/// What an elementwise op, a cast, a rescale or a table makes of lists of elements, whatever the
/// shapes of its types. Each list has one length, or one element.
pub fn evaluate_elements(op: Op, operands: &[Tensor]) -> Result<Tensor> {
    let op = op.bind(operands);
    let Some(Kernel::One(kernel)) = kernel(op) else { return Err(EvalError::NoKernel) };
    let lists = if op.kind() == OpKind::Table { 1 } else { op.inputs().len() };
    let shape = operands[..lists].iter().map(Tensor::len).max().into_iter().collect();
    let workspace = &op.module.workspace;
    let call = Call { op, operands, workspace, ty: element_of(op.ty())?, shape };
    let result = kernel(&call)?;
    if result.element_type() == call.ty { Ok(result) } else { Err(call.unsupported()) }
}

/// The floats that a run computes in. A wider run shows how much of a result is rounding noise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Declared,
    /// `f32` in place of `f16` and `bf16`.
    Single,
    /// `f64` in place of `f32`.
    Double,
}

impl Precision {
    /// The type that holds a value which is declared as `ty`.
    fn of(self, ty: ElementType) -> ElementType {
        match (self, ty) {
            (Self::Single, ElementType::F16 | ElementType::BF16) => ElementType::F32,
            (Self::Double, ElementType::F32) => ElementType::F64,
            _ => ty,
        }
    }
}

/// Like [`evaluate`], for operands and results in `precision`.
fn evaluate_in(
    workspace: &Workspace,
    precision: Precision,
    op: Op,
    operands: &[Tensor],
) -> Result<Results> {
    let op = op.bind(operands);
    if op.kind() == OpKind::AssertEqualShape {
        return shapes::assert_equal(operands, op.flag(Param::AllowBroadcast))
            .map(|()| Results::new());
    }
    let kernel = kernel(op).ok_or(EvalError::NoKernel)?;
    let ty = precision.of(element_of(op.ty())?);
    let call = Call { op, operands, workspace, ty, shape: result_shape(op, operands)? };
    if matches!(call.ty, ElementType::BlockScaled(_)) {
        blocks::check(&call)?;
    }
    if work(op, operands) > MAX_WORK {
        return Err(EvalError::TooLarge("2^42 steps for one op"));
    }
    if !matches!(op.kind(), OpKind::Reshape | OpKind::Identity | OpKind::TensorCast) {
        operands.iter().for_each(Tensor::compute_deferred);
    }
    let mut results: Results = match kernel {
        Kernel::One(kernel) if let Some(operands) = &splats::for_one_element(op, operands) => {
            let one = kernel(&Call { operands, shape: smallvec![1; call.shape.len()], ..call })?;
            one.scalars().map(|value| Tensor::splat(value, &call.shape)).collect()
        }
        Kernel::One(kernel) => [kernel(&call)?].into(),
        Kernel::Several(kernel) => kernel(&call)?,
    };
    let fits = |(tensor, result): (&Tensor, Value)| {
        result.ty().value_element().is_none_or(|ty| precision.of(ty) == tensor.element_type())
            && result.ty().admits(tensor.shape())
    };
    if !results.iter().zip(op.results()).all(fits) {
        return Err(call.unsupported());
    }
    results.iter_mut().for_each(|result| result.store_in(workspace));
    Ok(results)
}

/// The value of an op of one result, if it only asks for a known size, or if its operands are
/// constants and a fold could compute it.
pub fn known_result(op: Op) -> Option<Tensor> {
    if op.kind() == OpKind::Dim {
        let size = op.input(0).ty().size(op.axis()?)?;
        return Some(Tensor::from_ints(ElementType::Index, &[size.try_into().ok()?]));
    }
    let operands: Vec<_> = op.operands().map(Value::constant).collect::<Option<_>>()?;
    if !has_kernel(op) {
        return None;
    }
    Limits::FOLDING.admit(op, &operands).ok()?;
    evaluate(op, &operands).ok()?.pop()
}

enum Kernel {
    One(fn(&Call) -> Result<Tensor>),
    Several(fn(&Call) -> Result<Results>),
}

#[rustfmt::skip]
fn kernel(op: Op) -> Option<Kernel> {
    use OpKind::*;
    Some(Kernel::One(match op.kind() {
        elementwise!() => elementwise::evaluate,
        Cast => cast::cast,
        Rescale => scale::rescale,
        ApplyScale => scale::apply_scale,
        Table => scale::table,

        ArgMax | ArgMin | ReduceAll | ReduceAny | ReduceMax | ReduceMin | ReduceProduct | ReduceSum => reduce::evaluate,
        Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d | FullyConnected | MatMul | MatMulT => products::evaluate,
        AvgPool2d | AvgPool2dAdaptive | MaxPool2d | MaxPool2dAdaptive | Resize => image::evaluate,
        Fft2d | Rfft2d => return Some(Kernel::Several(fourier::evaluate)),

        Identity => layout::identity,
        _ if op.is_shape_cast() => layout::identity,
        Concat => |call| layout::concat(call.inputs(), call.axis()?),
        Pad => layout::pad,
        Reshape => |call| Ok(call.operands[0].reshaped(&call.shape)),
        Reverse => layout::reverse,
        Slice => layout::slice,
        Tile => layout::tile,
        Transpose => |call| strided::transpose(call.workspace, &call.operands[0], &call.sizes(Param::Perms)?),
        Gather | RowGather => layout::gather,
        Scatter => layout::scatter,
        CastFromBlockScaled => blocks::cast_from,
        CastToBlockScaled => return Some(Kernel::Several(blocks::cast_to)),
        Conv2dBlockScaled | MatMulTBlockScaled => blocks::product,
        ReshapeBlockScaled | RowGatherBlockScaled => return Some(Kernel::Several(blocks::rearrange)),

        Dim | ConcatShape | SliceShape | AddShape | SubShape | MulShape | DivCeilShape | DivFloorShape | ModShape
        | MaxShape | MinShape | Exp2Shape | Log2CeilShape | Log2FloorShape => shapes::evaluate,

        // These compute no tensor from their operands alone, and are the interpreter's affair.
        Const | ConstShape | CondIf | WhileLoop | Yield | Variable | VariableRead | VariableWrite
        | AssertEqualShape => return None,
        Custom | not_tosa!() => return None,
    }))
}

pub fn has_kernel(op: Op) -> bool {
    kernel(op).is_some()
}

/// The shape of the first result of a bound op. Old releases do not check the declared one.
pub fn result_shape(op: Op, operands: &[Tensor]) -> Result<Shape> {
    let shape = match (op.family(), &operands[..op.inputs().len()]) {
        // Nothing broadcasts, as in most ops, so there is nothing to work out.
        (Family::Unary | Family::Broadcast, [first, others @ ..])
            if others.iter().all(|other| other.shape() == first.shape()) =>
        {
            Shape::from_slice(first.shape())
        }
        _ => inferred_shape(op)?,
    };
    if !op.ty().admits(&shape) {
        return Err(EvalError::Invalid(format!(
            "the result has the shape {shape:?}, but its type is {}",
            op.ty()
        )));
    }
    Ok(shape)
}

fn inferred_shape(op: Op) -> Result<Shape> {
    let dims = shape::infer(op).map_err(EvalError::Invalid)?;
    let shape = dims.and_then(|dims| dims.into_iter().collect::<Option<Shape>>());
    let shape = shape.ok_or_else(|| {
        EvalError::Invalid("its parameters are out of range for its input".into())
    })?;
    element_count(&shape).map(|_| shape).ok_or(EvalError::TooLarge("2^63 elements"))
}

/// The element type of the tensor that holds a value of type `ty`.
#[inline(always)]
pub fn element_of(ty: &Type) -> Result<ElementType> {
    let element = ty.value_element().or_else(|| ty.shape_length().map(|_| ElementType::Index));
    element.ok_or_else(|| EvalError::UnsupportedType(ty.element().to_string()))
}

/// `limit`, or the most that a 32-bit machine can hold.
pub const fn addressable(limit: u64) -> usize {
    if limit > isize::MAX as u64 { isize::MAX as usize } else { limit as usize }
}
