//! The loops that copy a strided view of some bytes.

use crate::tensor::ElementType;

/// One dimension of a view: its size, and how many source elements a step along it moves.
pub type Axis = (usize, isize);

/// A transpose moves squares of this many elements a side, so that it uses whole cache lines.
pub const TILE: usize = 16;

/// Fills `out` with the view that starts at the element `start`, from its element `skipped` on.
pub fn copy_view(
    ty: ElementType,
    source: &[u8],
    start: usize,
    axes: &[Axis],
    skipped: usize,
    out: &mut [u8],
) {
    let by_width =
        [copy::<1>, copy::<2>, copy::<3>, copy::<4>, copy::<5>, copy::<6>, copy::<7>, copy::<8>];
    by_width[ty.width() - 1](source, start, axes, skipped, out);
}

fn copy<const WIDTH: usize>(
    source: &[u8],
    start: usize,
    axes: &[Axis],
    skipped: usize,
    out: &mut [u8],
) {
    copy_part::<[u8; WIDTH]>(source.as_chunks().0, start, axes, skipped, out.as_chunks_mut().0);
}

/// The steps along the first axis are a partial one, whole ones, and another partial one.
fn copy_part<T: Copy>(source: &[T], start: usize, axes: &[Axis], skipped: usize, out: &mut [T]) {
    let [(_, stride), ref inner @ ..] = *axes else { return };
    let span: usize = inner.iter().map(|axis| axis.0).product();
    let (head, rest) = out.split_at_mut(out.len().min(skipped.next_multiple_of(span) - skipped));
    let first = skipped.div_ceil(span);
    let count = rest.len() / span;
    let (whole, tail) = rest.split_at_mut(count * span);
    if !head.is_empty() {
        copy_part(source, step(start, first - 1, stride), inner, skipped % span, head);
    }
    if count > 0 {
        copy_elements(
            source,
            step(start, first, stride),
            &[&[(count, stride)], inner].concat(),
            whole,
        );
    }
    if !tail.is_empty() {
        copy_part(source, step(start, first + count, stride), inner, 0, tail);
    }
}

pub fn step(start: usize, count: usize, stride: isize) -> usize {
    start.wrapping_add_signed(count as isize * stride)
}

fn copy_elements<T: Copy>(source: &[T], start: usize, axes: &[Axis], out: &mut [T]) {
    match *axes {
        [] => {}
        [(size, 1)] => out.copy_from_slice(&source[start..start + size]),
        [(_, 0)] => out.fill(source[start]),
        [(_, stride)] => copy_row(source, start, stride, out),
        // A transpose: neighbours in the source go to different rows.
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
    let height = rows.len() / row;
    let tiled = size / TILE * TILE;
    for first in (0..tiled).step_by(TILE) {
        let columns: [_; TILE] =
            std::array::from_fn(|index| &source[step(start, first + index, stride)..][..height]);
        for index in 0..height {
            let tile_row: [_; TILE] = std::array::from_fn(|column| columns[column][index]);
            rows[index * row + column + first..][..TILE].copy_from_slice(&tile_row);
        }
    }
    for (index, row) in rows.chunks_mut(row).enumerate() {
        copy_row(
            source,
            step(start + index, tiled, stride),
            stride,
            &mut row[column + tiled..column + size],
        );
    }
}
