//! Copies a strided view of a tensor. Transposing, slicing, reversing, tiling and broadcasting are all this.

use std::convert::Infallible;

use super::{Result, allocate};
use crate::tensor::{Buffer, Tensor, fill_chunks};

/// One dimension of a view: its size, and how many source elements a step along it moves.
pub type Axis = (usize, isize);

/// Bytes of the result per chunk of work.
const CHUNK: usize = 1 << 16;
/// A transpose moves squares of this many elements a side, so that it uses whole cache lines.
const TILE: usize = 16;

/// The view that is the tensor itself.
pub fn axes_of(shape: &[usize]) -> Vec<Axis> {
    let mut axes: Vec<Axis> = shape.iter().map(|&size| (size, 1)).collect();
    for index in (1..shape.len()).rev() {
        axes[index - 1].1 = axes[index].1 * shape[index] as isize;
    }
    axes
}

pub fn transpose(input: &Tensor, perms: &[usize]) -> Result<Tensor> {
    let all = axes_of(input.shape());
    let axes: Vec<_> = perms.iter().map(|&axis| all[axis]).collect();
    gather(input, 0, &axes, &axes.iter().map(|axis| axis.0).collect::<Vec<_>>())
}

pub fn broadcast(input: &Tensor, shape: &[usize]) -> Result<Tensor> {
    if input.len() == shape.iter().product::<usize>() {
        return Ok(input.reshaped(shape));
    }
    let mut axes: Vec<Axis> = shape.iter().map(|&size| (size, 0)).collect();
    for (axis, own) in axes.iter_mut().rev().zip(axes_of(input.shape()).into_iter().rev()) {
        axis.1 = if own.0 == 1 { 0 } else { own.1 };
    }
    gather(input, 0, &axes, shape)
}

/// The elements of the view that starts at element `start`, under a `shape` that has as many.
pub fn gather(input: &Tensor, start: usize, axes: &[Axis], shape: &[usize]) -> Result<Tensor> {
    let ty = input.element_type();
    let width = input.element_type().width();
    let buffer = match (input.as_splat(), input.buffer()) {
        (Some(value), _) => return Ok(Tensor::splat(value, shape)),
        (_, Some(buffer)) if !shape.contains(&0) => buffer,
        _ => return Ok(Tensor::new(ty, shape, Vec::new())),
    };
    let axes = simplified(axes);
    if axes == [(input.len(), 1)] {
        return Ok(input.reshaped(shape));
    }

    // A chunk is some steps along the first axis.
    let mut out = allocate(ty, shape)?;
    let (size, stride) = axes[0];
    let total = out.len();
    let steps =
        (CHUNK / (total / size)).max(1).next_multiple_of(if stride == 1 { TILE } else { 1 });
    let chunk_of = |steps: usize| [&[(steps, stride)], &axes[1..]].concat();
    // Hex is decoded chunk by chunk if each chunk reads a compact part of it, and else once.
    let (before, after) = reach(&chunk_of(steps.min(size)));
    let is_compact = (before + after) * width <= 2 * steps * (total / size);
    let source = if is_compact { buffer.clone() } else { Buffer::Decoded(buffer.decode()) };

    let Ok(()) =
        fill_chunks(&mut out, steps * (total / size), total / width, |scratch, index, chunk| {
            let axes = chunk_of(chunk.len() / (total / size));
            let origin = step(start, index * steps, stride);
            let (before, after) = reach(&axes);
            let bytes =
                source.read((origin - before) * width..(origin + after + 1) * width, scratch);
            let copy = [
                copy::<1>, copy::<2>, copy::<3>, copy::<4>, copy::<5>, copy::<6>, copy::<7>,
                copy::<8>,
            ];
            copy[width - 1](bytes, before, &axes, chunk);
            Ok::<(), Infallible>(())
        });
    Ok(Tensor::new(ty, shape, out))
}

/// Without axes of size 1, and with neighbours joined where one continues the other.
fn simplified(axes: &[Axis]) -> Vec<Axis> {
    let mut joined: Vec<Axis> = Vec::new();
    for &(size, stride) in axes.iter().filter(|axis| axis.0 != 1) {
        match joined.last_mut() {
            Some(outer) if outer.1 == stride * size as isize => *outer = (outer.0 * size, stride),
            _ => joined.push((size, stride)),
        }
    }
    if joined.is_empty() { vec![(1, 1)] } else { joined }
}

/// How many elements before and after its first one a view extends.
fn reach(axes: &[Axis]) -> (usize, usize) {
    let extent = |sign: isize| {
        axes.iter().map(|&(size, stride)| (size - 1) * (stride * sign).max(0) as usize).sum()
    };
    (extent(-1), extent(1))
}

fn copy<const WIDTH: usize>(source: &[u8], start: usize, axes: &[Axis], out: &mut [u8]) {
    copy_elements::<[u8; WIDTH]>(source.as_chunks().0, start, axes, out.as_chunks_mut().0);
}

fn step(start: usize, count: usize, stride: isize) -> usize {
    start.wrapping_add_signed(count as isize * stride)
}

fn copy_elements<T: Copy>(source: &[T], start: usize, axes: &[Axis], out: &mut [T]) {
    match *axes {
        [] => {}
        [(size, 1)] => out.copy_from_slice(&source[start..start + size]),
        [(_, 0)] => out.fill(source[start]),
        [(_, stride)] => copy_row(source, start, stride, out),
        [(size, 1), .., (_, 2..)] if size > 1 => {
            let row = out.len() / size;
            for (index, rows) in out.chunks_mut(TILE * row).enumerate() {
                copy_tiles(source, start + index * TILE, &axes[1..], rows, row, 0);
            }
        }
        [(size, stride), ref inner @ ..] => {
            for (index, part) in out.chunks_mut(out.len() / size).enumerate() {
                copy_elements(source, step(start, index, stride), inner, part);
            }
        }
    }
}

#[inline]
fn copy_row<T: Copy>(source: &[T], start: usize, stride: isize, out: &mut [T]) {
    out.iter_mut()
        .enumerate()
        .for_each(|(index, element)| *element = source[step(start, index, stride)]);
}

/// Fills `rows`, which are neighbours in the source, side by side from `column` on.
fn copy_tiles<T: Copy>(
    source: &[T],
    start: usize,
    axes: &[Axis],
    rows: &mut [T],
    row: usize,
    column: usize,
) {
    let (size, stride) = axes[0];
    if axes.len() > 1 {
        let span: usize = axes[1..].iter().map(|axis| axis.0).product();
        for index in 0..size {
            copy_tiles(
                source,
                step(start, index, stride),
                &axes[1..],
                rows,
                row,
                column + index * span,
            );
        }
        return;
    }
    for first in (0..size).step_by(4 * TILE) {
        let columns = column + first..column + size.min(first + 4 * TILE);
        for (index, row) in rows.chunks_mut(row).enumerate() {
            copy_row(source, step(start + index, first, stride), stride, &mut row[columns.clone()]);
        }
    }
}
