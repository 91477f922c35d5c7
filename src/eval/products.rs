//! Convolutions and matrix products. Each element's sum runs in the order of the weight's
//! elements, so neither threads nor vector width can change it.

use multiversion::multiversion;

use super::accumulate::{Accumulator, Exact, Rounded, Single, accumulator_type};
use super::map::{ScalarResult, has_float_arithmetic};
use super::window::Window;
use super::{Call, EvalError, Result, allocate, check_size};
use crate::dialect::{OpKind, Param};
use crate::tensor::{ElementType, Lane, Tensor, fill_chunks};

/// The sums that stay in registers together: this many rows by this many columns.
const ROWS: usize = 4;
pub const COLUMNS: usize = 16;

pub fn evaluate(call: &Call) -> Result<Tensor> {
    let fits = |ty: ElementType| {
        if call.ty.is_float() { has_float_arithmetic(ty) } else { !ty.is_float() }
    };
    let accumulator = accumulator_type(call.op, call.operands[0].element_type(), call.ty);
    if !call.operands.iter().map(Tensor::element_type).chain([accumulator, call.ty]).all(fits) {
        return Err(call.unsupported());
    }
    if call.shape.contains(&0) {
        return Ok(Tensor::new(call.ty, &call.shape, Vec::new()));
    }
    match (accumulator, call.ty) {
        (ElementType::F32, ElementType::Float(result)) => run(call, &Single { result }),
        (ElementType::Float(format), ElementType::Float(result)) => {
            run(call, &Rounded { format, result })
        }
        _ => run(call, &Exact { range: accumulator.range(), result: call.ty.range() }),
    }
}

/// An op's numbers, with zero points already subtracted.
struct Operands<'a, A: Accumulator> {
    accumulator: &'a A,
    ty: ElementType,
    input: Vec<A::Number>,
    weight: Vec<A::Number>,
    /// One per column of the result, which is its last dimension.
    bias: Vec<A::Lane>,
}

fn run<A: Accumulator>(call: &Call, accumulator: &A) -> Result<Tensor> {
    let numbers = |index: usize, param| {
        let operand = &call.operands[index];
        accumulator.numbers(operand, call.zero_point(param, operand.element_type())?)
    };
    let input = call.operands[0].shape();
    let weight = call.operands[1].shape();
    let kind = call.op.kind();
    let mut out = allocate(call.ty, &call.shape)?;
    let columns = call.shape[call.shape.len() - 1];
    check_size(&[columns], size_of::<A::Lane>())?;
    let bias = match call.inputs().get(2) {
        Some(bias) => super::strided::broadcast(bias, &[columns])?.to_lanes(),
        None => vec![A::Lane::default(); columns],
    };
    let operands = Operands {
        accumulator,
        ty: call.ty,
        input: numbers(0, Param::InputZp)?,
        weight: numbers(1, Param::WeightZp)?,
        bias,
    };

    let channels = input[input.len() - 1];
    let check_panels = |depth| {
        check_size(&[columns.next_multiple_of(COLUMNS) + ROWS, depth], size_of::<A::Number>())
    };
    let outcome = match kind {
        OpKind::DepthwiseConv2d => {
            operands.depthwise(&Window::new(call, &weight[..2])?, channels, &mut out)
        }
        OpKind::Conv2d | OpKind::Conv3d | OpKind::TransposeConv2d => {
            check_panels(operands.weight.len() / columns)?;
            let window = Window::new(call, &weight[1..weight.len() - 1])?;
            if operands.weight.iter().all(|&weight| accumulator.is_finite(weight)) {
                operands.convolve_as_product(&window, channels, &mut out)
            } else {
                operands.convolve_by_taps(&window, channels, &mut out)
            }
        }
        _ => {
            check_panels(channels)?;
            let batches = batch_of(&call.shape);
            let rows = input[input.len() - 2];
            let size = channels * columns;
            let bytes = rows * columns * call.ty.width();
            out.chunks_mut(bytes).enumerate().try_for_each(|(batch, out)| {
                let [left, right] =
                    [input, weight].map(|own| matrix_for(batch, batches, batch_of(own)));
                let weight = &operands.weight[right * size..][..size];
                operands.multiply(weight, kind != OpKind::MatMul, out, |index, _, row| {
                    row.copy_from_slice(
                        &operands.input[(left * rows + index) * channels..][..channels],
                    );
                })
            })
        }
    };
    outcome.map_err(EvalError::Unpredictable)?;
    Ok(Tensor::new(call.ty, &call.shape, out))
}

/// The dimensions that count a tensor's matrices.
fn batch_of(shape: &[usize]) -> &[usize] {
    &shape[..shape.len() - 2]
}

/// Which of an operand's matrices goes into matrix `index` of the result, to which it broadcasts.
fn matrix_for(mut index: usize, result: &[usize], operand: &[usize]) -> usize {
    let mut matrix = 0;
    let mut stride = 1;
    for (&all, &own) in result.iter().rev().zip(operand.iter().rev()) {
        matrix += index % all % own * stride;
        (index, stride) = (index / all, stride * own);
    }
    matrix
}

impl<A: Accumulator> Operands<'_, A> {
    /// Zeros stand in for the taps that miss the input, so the weights must be finite.
    fn convolve_as_product(
        &self,
        window: &Window,
        channels: usize,
        out: &mut [u8],
    ) -> ScalarResult<()> {
        self.multiply(&self.weight, true, out, |pixel, taps, row| {
            window.taps(pixel, taps);
            for (part, tap) in row.chunks_mut(channels).zip(taps) {
                match tap {
                    Some(pixel) => {
                        part.copy_from_slice(&self.input[*pixel * channels..][..channels])
                    }
                    None => part.fill(A::Number::default()),
                }
            }
        })
    }

    /// Skips the taps that miss the input, as the specification does.
    fn convolve_by_taps(
        &self,
        window: &Window,
        channels: usize,
        out: &mut [u8],
    ) -> ScalarResult<()> {
        let depth = self.weight.len() / self.bias.len();
        self.each_pixel(window, out, |taps, sums| {
            for (sum, filter) in sums.iter_mut().zip(self.weight.chunks(depth)) {
                for (tap, weights) in taps.iter().zip(filter.chunks(channels)) {
                    let Some(pixel) = tap else { continue };
                    for (&value, &weight) in self.input[pixel * channels..].iter().zip(weights) {
                        *sum = self.accumulator.add_product(*sum, value, weight);
                    }
                }
            }
        })
    }

    /// Multiplies the rows that `fetch` fills in by `matrix`, which is stored by columns or by rows.
    fn multiply(
        &self,
        matrix: &[A::Number],
        is_by_columns: bool,
        out: &mut [u8],
        fetch: impl Fn(usize, &mut Vec<Option<usize>>, &mut [A::Number]) + Sync,
    ) -> ScalarResult<()> {
        let columns = self.bias.len();
        let zero = A::Number::default();
        let depth = matrix.len() / columns;
        let row_bytes = columns * self.ty.width();
        // Each panel holds `COLUMNS` columns, in the order that the inner loop reads them.
        let mut panels = vec![[zero; COLUMNS]; columns.div_ceil(COLUMNS) * depth];
        fill_chunks(&mut panels, depth, matrix.len(), |(), index, panel| {
            for (step, slots) in panel.iter_mut().enumerate() {
                for (slot, column) in slots.iter_mut().zip(index * COLUMNS..columns) {
                    *slot = matrix[if is_by_columns {
                        column * depth + step
                    } else {
                        step * columns + column
                    }];
                }
            }
            ScalarResult::Ok(())
        })?;

        let rows = out.len() / row_bytes;
        let chunk_rows = rows.div_ceil(4).min(64).next_multiple_of(ROWS);
        fill_chunks(
            out,
            chunk_rows * row_bytes,
            rows.saturating_mul(matrix.len()),
            |(left, taps): &mut (Vec<_>, _), index, chunk| {
                let count = chunk.len() / row_bytes;
                left.resize(count.next_multiple_of(ROWS) * depth, zero);
                for (row, numbers) in left.chunks_mut(depth.max(1)).take(count).enumerate() {
                    fetch(index * chunk_rows + row, taps, numbers);
                }
                let mut sums = vec![zero; count * columns];
                for (panel, first) in panels.chunks(depth.max(1)).zip((0..).step_by(COLUMNS)) {
                    for (left, sums) in
                        left.chunks(ROWS * depth).zip(sums.chunks_mut(ROWS * columns))
                    {
                        for (row, tile) in sums.chunks_mut(columns).zip(multiply_tile(
                            self.accumulator,
                            left,
                            panel,
                        )) {
                            row[first..].iter_mut().zip(tile).for_each(|(sum, value)| *sum = value);
                        }
                    }
                }
                self.finish(&sums, chunk)
            },
        )
    }

    fn depthwise(&self, window: &Window, channels: usize, out: &mut [u8]) -> ScalarResult<()> {
        let columns = self.bias.len();
        self.each_pixel(window, out, |taps, sums| {
            for (tap, weights) in taps.iter().zip(self.weight.chunks(columns)) {
                let Some(pixel) = tap else { continue };
                let values = self.input[pixel * channels..]
                    .iter()
                    .flat_map(|value| std::iter::repeat_n(value, columns / channels));
                for ((sum, &weight), &value) in sums.iter_mut().zip(weights).zip(values) {
                    *sum = self.accumulator.add_product(*sum, value, weight);
                }
            }
        })
    }

    /// Calls `add(taps, sums)` for each pixel of the result, whose sums start at zero.
    fn each_pixel(
        &self,
        window: &Window,
        out: &mut [u8],
        add: impl Fn(&[Option<usize>], &mut [A::Number]) + Sync,
    ) -> ScalarResult<()> {
        let columns = self.bias.len();
        let work = out.len();
        fill_chunks(out, columns * self.ty.width(), work, |taps, pixel, chunk| {
            window.taps(pixel, taps);
            let mut sums = vec![A::Number::default(); columns];
            add(taps, &mut sums);
            self.finish(&sums, chunk)
        })
    }

    fn finish(&self, sums: &[A::Number], out: &mut [u8]) -> ScalarResult<()> {
        let mut lanes = Vec::with_capacity(sums.len());
        for (&sum, &bias) in sums.iter().zip(self.bias.iter().cycle()) {
            lanes.push(self.accumulator.finish(sum, bias)?);
        }
        A::Lane::store(self.ty, &lanes, out);
        Ok(())
    }
}

/// `left` has [`ROWS`] rows, each as long as `panel`.
#[multiversion(targets("x86_64+avx2"))]
fn multiply_tile<A: Accumulator>(
    accumulator: &A,
    left: &[A::Number],
    panel: &[[A::Number; COLUMNS]],
) -> [[A::Number; COLUMNS]; ROWS] {
    let left: [_; ROWS] = std::array::from_fn(|row| &left[row * panel.len()..][..panel.len()]);
    let mut sums = [[A::Number::default(); COLUMNS]; ROWS];
    for (step, right) in panel.iter().enumerate() {
        for (sums, left) in sums.iter_mut().zip(left) {
            for (sum, &right) in sums.iter_mut().zip(right) {
                *sum = accumulator.add_product(*sum, left[step], right);
            }
        }
    }
    sums
}
