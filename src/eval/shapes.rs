//! The ops that compute a `!tosa.shape`, whose value is a list of `index`.

use super::map::{OVERFLOW, ScalarResult};
use super::{Call, EvalError, Result, layout, malformed, strided};
use crate::dialect::{OpKind, Param};
use crate::tensor::{ElementType, Tensor};

pub fn evaluate(call: &Call) -> Result<Tensor> {
    use OpKind::*;
    let result = match call.op.kind() {
        Dim => {
            let size =
                call.operands[0].shape().get(call.axis()?).ok_or_else(|| malformed(Param::Axis))?;
            Tensor::from_ints(ElementType::Index, &[*size as i64])
        }
        ConcatShape if call.operands.is_empty() => Tensor::from_ints(ElementType::Index, &[]),
        ConcatShape => layout::concat(call.operands, 0)?,
        SliceShape => {
            let start = call.int(Param::Start)?;
            let size = call.int(Param::Size)?;
            if start < 0 || size < 0 || start + size > call.operands[0].len() as i128 {
                return Err(malformed(Param::Size));
            }
            strided::gather(
                call.workspace,
                &call.operands[0],
                start as usize,
                &[(size as usize, 1)],
                &[size as usize],
            )?
        }
        _ if call.operands.iter().any(|operand| operand.shape() != &call.shape[..]) => {
            return Err(disagreement());
        }
        AddShape => call.integers(|[a, b]| Ok(a + b))?,
        SubShape => call.integers(|[a, b]| Ok(a - b))?,
        MulShape => call.integers(|[a, b]| Ok(a * b))?,
        MaxShape => call.integers(|[a, b]| Ok(a.max(b)))?,
        MinShape => call.integers(|[a, b]| Ok(a.min(b)))?,
        DivFloorShape => call.integers(|[a, b]| Ok(at_least(0, a)? / at_least(1, b)?))?,
        DivCeilShape => call.integers(|[a, b]| Ok((at_least(0, a)? + b - 1) / at_least(1, b)?))?,
        ModShape => call.integers(|[a, b]| Ok(at_least(0, a)? % at_least(1, b)?))?,
        Exp2Shape => {
            call.integers(|[a]| if at_least(0, a)? < 63 { Ok(1 << a) } else { Err(OVERFLOW) })?
        }
        Log2FloorShape => call.integers(|[a]| Ok(at_least(1, a)?.ilog2().into()))?,
        Log2CeilShape => call.integers(|[a]| Ok((2 * at_least(1, a)? - 1).ilog2().into()))?,
        _ => return Err(EvalError::NoKernel),
    };
    if result.shape() == &call.shape[..] { Ok(result) } else { Err(disagreement()) }
}

fn disagreement() -> EvalError {
    EvalError::Invalid("the lengths of its shapes do not agree".into())
}

fn at_least(least: i128, size: i128) -> ScalarResult<i128> {
    if size >= least { Ok(size) } else { Err("a size is negative, or zero where it may not be") }
}

/// `tosa.assert_equal_shape`.
pub fn assert_equal(operands: &[Tensor], allow_broadcast: bool) -> Result<()> {
    let [a, b] = [0, 1].map(|index| operands[index].scalars().map(|size| size.bits()));
    let agree = operands[0].len() == operands[1].len()
        && a.zip(b).all(|(a, b)| a == b || allow_broadcast && (a == 1 || b == 1));
    if agree { Ok(()) } else { Err(EvalError::Invalid("the two shapes differ".into())) }
}
