//! Convolutions with a long stride, such as the one that cuts an image into patches.

use super::{Convolution, picked};
use crate::dialect::OpKind::*;
use crate::dialect::{Op, Param};
use crate::passes::analyses::{Geometry, Window, image_shape};
use crate::passes::rules::npu_reach::LONGEST_STRIDE;
use crate::rewrite::{Patch, Pattern, Rule};

/// The pixels of one stride become the channels of one pixel, and the window then takes every step.
pub const STRIDE_AS_DEPTH: Pattern =
    Rule::exact("stride-as-depth").around(&[Conv2d], stride_as_depth);

fn stride_as_depth(op: Op) -> Option<Patch> {
    let old = Geometry::of(op).filter(|it| it.dilation == [1, 1] && !op.ty().is_float())?;
    let block = old.stride.map(|stride| if stride > LONGEST_STRIDE { stride } else { 1 });
    let [batch, height, width, depth] = image_shape(op.input(0)).filter(|_| block != [1, 1])?;
    let result = image_shape(op.result())?;

    // Along an axis with blocks, the image is padded or cropped to just those that are read.
    let mut new = old;
    let mut padding = [[0, 0]; 4];
    let mut image = [batch, height, width, depth];
    for axis in (0..2).filter(|&axis| block[axis] > 1) {
        new.kernel[axis] = old.kernel[axis].div_ceil(block[axis]);
        new.stride[axis] = 1;
        new.pad[axis] = [0, 0];
        let size = (result[axis + 1] - 1 + new.kernel[axis]) * block[axis];
        let before = old.pad[axis][0];
        padding[axis + 1] = [before, size.saturating_sub(before + image[axis + 1])];
        image[axis + 1] = size;
    }
    let mut patch = Patch::new(op);
    let x = patch.pad(&op.input(0).into(), &padding, op.scalar(Param::InputZp)?)?;
    let x = patch.slice(&x, &Window::whole(&image));
    let [rows, columns] = [image[1] / block[0], image[2] / block[1]];
    let x = patch.reshape(&x, &[batch * rows, block[0], columns, block[1] * depth]);
    let x = if block[0] > 1 && columns > 1 { patch.transpose(&x, &[0, 2, 1, 3]) } else { x };
    let x = patch.reshape(&x, &[batch, rows, columns, block[0] * block[1] * depth]);

    let mut convolution = Convolution::like(op)?;
    let mut taps = Vec::new();
    for pixel in 0..new.kernel[0] * new.kernel[1] {
        for inner in 0..block[0] * block[1] {
            let y = pixel / new.kernel[1] * block[0] + inner / block[1];
            let x = pixel % new.kernel[1] * block[1] + inner % block[1];
            taps.push((y < old.kernel[0] && x < old.kernel[1]).then_some(y * old.kernel[1] + x));
        }
    }
    let flat = convolution.weights.reshaped(&[result[3], old.kernel[0] * old.kernel[1], depth]);
    let shape = [result[3], new.kernel[0], new.kernel[1], x.shape()[3]];
    convolution.weights = picked(&flat, 1, &taps, op.scalar(Param::WeightZp)?).reshaped(&shape);
    convolution.geometry = new;
    let sums = convolution.build(&mut patch, &x)?;
    patch.giving(sums)
}
