//! Which input pixels each output pixel of a convolution or a pool sees.

use super::{Call, Result, malformed};
use crate::dialect::{OpKind, Param};

/// One spatial dimension.
struct Axis {
    input: usize,
    output: usize,
    kernel: usize,
    stride: i128,
    dilation: i128,
    pad: i128,
}

/// A pixel is an element of the batch and spatial dimensions together, counted in row-major order.
pub struct Window {
    axes: Vec<Axis>,
    is_transposed: bool,
}

impl Window {
    /// The shape rule has checked the parameters' ranges.
    pub fn new(call: &Call, kernel: &[usize]) -> Result<Self> {
        let is_transposed = call.op.kind() == OpKind::TransposeConv2d;
        let ints = |param| call.op.ints(param).ok_or_else(|| malformed(param));
        let strides = ints(Param::Stride)?;
        let pads = ints(if is_transposed { Param::OutPad } else { Param::Pad })?;
        let dilations = call.op.ints(Param::Dilation).unwrap_or(vec![1; kernel.len()]);
        let axis = |index: usize| {
            Some(Axis {
                input: call.operands[0].shape()[index + 1],
                output: call.shape[index + 1],
                kernel: kernel[index],
                stride: (*strides.get(index)?).into(),
                dilation: (*dilations.get(index)?).into(),
                pad: (*pads.get(2 * index)?).into(),
            })
        };
        let axes = (0..kernel.len())
            .map(axis)
            .collect::<Option<_>>()
            .ok_or_else(|| malformed(Param::Stride))?;
        Ok(Self { axes, is_transposed })
    }

    /// The input pixel under each position of the kernel, in its order. `None` is padding.
    pub fn taps(&self, pixel: usize, taps: &mut Vec<Option<usize>>) {
        let mut step: usize = self.axes.iter().map(|axis| axis.output).product();
        taps.clear();
        // The other sizes of an empty kernel may be huge.
        if self.axes.iter().any(|axis| axis.kernel == 0) {
            return;
        }
        taps.push(Some(pixel / step));
        for axis in &self.axes {
            step /= axis.output;
            let output = (pixel / step % axis.output) as i128;
            let outer = taps.len();
            for index in 0..outer {
                let base = taps[index];
                let within =
                    |tap| Some(base? * axis.input + self.source(axis, output, tap as i128)?);
                taps.extend((0..axis.kernel).map(within));
            }
            taps.drain(..outer);
        }
    }

    fn source(&self, axis: &Axis, output: i128, tap: i128) -> Option<usize> {
        let index = if self.is_transposed {
            let spread = output - axis.pad - tap;
            if spread % axis.stride != 0 {
                return None;
            }
            spread / axis.stride
        } else {
            output * axis.stride - axis.pad + tap * axis.dilation
        };
        usize::try_from(index).ok().filter(|&index| index < axis.input)
    }
}
