//! From floats to block-scaled data.

use super::{EvalError, Result, allocate};
use crate::tensor::{BLOCK_SIZE, ElementType, MicroFormat, Scalar, Tensor, Workspace};

/// How many elements are quantized at a time.
const CHUNK: usize = 64 * BLOCK_SIZE;

/// A last size that is dynamic has escaped the verifier.
pub fn are_whole(shape: &[usize]) -> Result<()> {
    if shape.last().is_some_and(|size| size.is_multiple_of(BLOCK_SIZE)) {
        return Ok(());
    }
    Err(EvalError::Invalid(format!(
        "the shape {shape:?} does not end in whole blocks of {BLOCK_SIZE}"
    )))
}

/// Gives each block of floats its scale, and rounds them to `format` under that.
pub fn quantize(workspace: &Workspace, input: &Tensor, format: MicroFormat) -> Result<Tensor> {
    let ty = ElementType::BlockScaled(format);
    are_whole(input.shape())?;
    if let Some(value) = input.as_splat() {
        let mut element = [0; 2];
        format.quantize(&[value.to_float()], &mut element);
        return Ok(Tensor::splat(Scalar::from_bytes(ty, &element), input.shape()));
    }
    let mut out = allocate(ty, input.shape())?;
    let fill = |(numbers, scratch): &mut (Vec<f64>, Vec<u8>), index, chunk: &mut [u8]| {
        numbers.resize(chunk.len() / ty.width(), 0.0);
        input.load(index * CHUNK, numbers, scratch);
        let blocks = numbers.chunks(BLOCK_SIZE).zip(chunk.chunks_mut(BLOCK_SIZE * ty.width()));
        blocks.for_each(|(block, elements)| format.quantize(block, elements));
        Ok(())
    };
    workspace.fill_chunks(&mut out, CHUNK * ty.width(), input.len(), fill)?;
    Ok(Tensor::new(ty, input.shape(), out))
}
