//! The ops and modes that the 1.1 draft adds.

use super::layout::with_rank;
use super::windows::{accumulator, window};
use crate::builder::{Builder, Value};

pub fn adaptive_pool(b: &mut Builder, x: &Value) -> Option<Value> {
    let image = with_rank(b, x, 4);
    let &[batch, height, width, channels] = image.shape.as_array()?;
    let rows = window(b, height, 3, 1);
    let columns = window(b, width, 3, 1);
    let kernel = b.shape(&[rows.kernel, columns.kernel]);
    let stride = b.shape(&[rows.stride, columns.stride]);
    let pad = b.shape(&[rows.pad, columns.pad].concat());
    let shape = [batch, rows.size, columns.size, channels];
    if b.one_in(2) {
        let operands = [&image, &kernel, &stride, &pad];
        let mode = b.nan_mode();
        return Some(b.op("max_pool2d_adaptive", &operands, mode, &shape, x.element));
    }
    let input_zp = b.zero_point(x.element);
    let output_zp = b.zero_point(x.element);
    let operands = [&image, &input_zp, &output_zp, &kernel, &stride, &pad];
    let attributes = format!("acc_type = {}", accumulator(x)?);
    Some(b.op("avg_pool2d_adaptive", &operands, &attributes, &shape, x.element))
}

pub fn row_gather(b: &mut Builder, x: &Value) -> Option<Value> {
    let table = with_rank(b, x, 3);
    let &[batch, rows, channels] = table.shape.as_array()?;
    let run = b.rng.usize(1..=rows);
    let count = b.rng.usize(1..=3);
    let firsts: Vec<_> = (0..batch * count).map(|_| b.rng.usize(..=rows - run) as f64).collect();
    let firsts = b.constant_of(&[batch, count], "i32", &firsts);
    let row_count = b.scalar("i32", run as f64);
    let shape = [batch, count * run, channels];
    Some(b.op("row_gather", &[&table, &firsts, &row_count], "", &shape, x.element))
}

pub fn argmin(b: &mut Builder, x: &Value) -> Option<Value> {
    let axis = b.rng.usize(..x.shape.len());
    let mut shape = x.shape.clone();
    shape.remove(axis);
    let attributes = format!("axis = {axis} : i32, {}", b.nan_mode());
    Some(b.op("argmin", &[x], &attributes, &shape, "i32"))
}

pub fn unsigned_cast(b: &mut Builder, x: &Value) -> Option<Value> {
    let element = b.pick(&["f32", "f16", "bf16", "i32", "i16"]);
    Some(b.op("cast", &[x], "input_unsigned = true", &x.shape, element))
}

/// Over a batch of any rank that may broadcast, and at times with a transposed operand.
pub fn batched_matmul(b: &mut Builder, x: &Value) -> Option<Value> {
    let (batch, &[rows, inner]) = x.shape.split_last_chunk()?;
    let columns = b.rng.usize(1..=3);
    let (name, matrix) = b.pick(&[("matmul", [inner, columns]), ("matmul_t", [columns, inner])]);
    let other_batch: Vec<_> = batch.iter().map(|&size| b.pick(&[size, 1])).collect();
    let y = b.parameter(&[&other_batch[..], &matrix].concat(), x.element);
    let x_zp = b.zero_point(x.element);
    let y_zp = b.zero_point(x.element);
    let shape = [batch, &[rows, columns]].concat();
    Some(b.op(name, &[x, &y, &x_zp, &y_zp], "", &shape, accumulator(x)?))
}

/// Of floats of two types.
pub fn mixed_matmul(b: &mut Builder, x: &Value) -> Option<Value> {
    let x = with_rank(b, x, 3);
    let &[batch, rows, inner] = x.shape.as_array()?;
    let y = b.parameter(&[batch, 2, inner], "f32");
    let y = b.op("cast", &[&y], "", &y.shape, "f8E4M3FN");
    let x_zp = b.zero_point(x.element);
    let y_zp = b.zero_point(y.element);
    Some(b.op("matmul_t", &[&x, &y, &x_zp, &y_zp], "", &[batch, rows, 2], x.element))
}

pub fn reshape_without_scales(b: &mut Builder, x: &Value) -> Option<Value> {
    let shape = [x.count() / x.shape[0], x.shape[0]];
    let sizes = b.shape(&shape);
    let attributes = "block_size = #tosa.block_size<BLOCK_SIZE_1>";
    Some(b.op("reshape_block_scaled", &[x, &sizes], attributes, &shape, x.element))
}
