//! Convolutions and matrix products. Each element's sum runs in the order of the weight's
//! elements, so neither threads nor vector width can change it.

use multiversion::multiversion;

use super::matrix::{Panels, ROWS};

use super::accumulate::{Accumulator, Bounded, Exact, Rounded, Single, accumulator_type};
use super::map::{ScalarResult, has_float_arithmetic, is_readable_float};
use super::window::Window;
use super::{Call, EvalError, Result, allocate, check_size};
use crate::dialect::{OpKind, Param};
use crate::tensor::{ElementType, Lane, Tensor, Workspace};

pub fn evaluate(call: &Call) -> Result<Tensor> {
    of_factors(call, call.inputs())
}

/// `inputs` are the two factors, and the bias if there is one.
pub fn of_factors(call: &Call, inputs: &[Tensor]) -> Result<Tensor> {
    let accumulator = accumulator_type(call.op, inputs[0].element_type(), call.ty);
    let zero_points = call.operands[call.inputs().len()..]
        .iter()
        .filter(|it| it.element_type() != ElementType::Index);
    let mut read = inputs.iter().chain(zero_points).map(Tensor::element_type);
    let fits = if call.ty.is_float() {
        read.all(is_readable_float)
            && has_float_arithmetic(accumulator)
            && has_float_arithmetic(call.ty)
    } else {
        read.all(|ty| !ty.is_float()) && !accumulator.is_float()
    };
    if !fits {
        return Err(call.unsupported());
    }
    if call.shape.contains(&0) {
        return Ok(Tensor::new(call.ty, &call.shape, Vec::new()));
    }
    match (accumulator, call.ty) {
        (ElementType::F32, ElementType::Float(result)) if fits_single(call, inputs) => {
            run(call, inputs, &Single { result })
        }
        (ElementType::Float(format), ElementType::Float(result)) => {
            run(call, inputs, &Rounded { format, result })
        }
        (ElementType::I32, _) if let Some(bounded) = bounded(call, inputs) => {
            run(call, inputs, &bounded)
        }
        _ => run(call, inputs, &Exact { range: accumulator.range(), result: call.ty.range() }),
    }
}

/// Whether `f32` holds each input, and to add the bias in it is the same as rounding once.
fn fits_single(call: &Call, inputs: &[Tensor]) -> bool {
    let is_like_result = |bias: &Tensor| bias.element_type() == call.ty;
    inputs.iter().all(|input| input.element_type() != ElementType::F64)
        && inputs.get(2).is_none_or(is_like_result)
}

/// The quick accumulator, if no sum of the op can overflow it.
fn bounded(call: &Call, inputs: &[Tensor]) -> Option<Bounded> {
    let types = [inputs[0].element_type(), inputs[1].element_type()];
    for (ty, param) in types.into_iter().zip([Param::InputZp, Param::WeightZp]) {
        call.zero_point(param, ty).ok().filter(|zero_point| ty.range().contains(zero_point))?;
    }
    // Each column of the result has at least one sum's worth of weights.
    Bounded::of(types, inputs[1].len() / call.shape.last()?, call.ty)
}

/// An op's operands, and how to compute with them.
struct Operands<'a, A: Accumulator> {
    workspace: &'a Workspace,
    accumulator: &'a A,
    ty: ElementType,
    /// Less its zero point.
    input: Vec<A::Number>,
    /// The size of the input's last dimension.
    channels: usize,
    weight: &'a Tensor,
    weight_zero_point: A::Lane,
    /// One per column of the result, which is its last dimension.
    bias: Vec<A::Lane>,
}

fn run<A: Accumulator>(call: &Call, inputs: &[Tensor], accumulator: &A) -> Result<Tensor> {
    let [input, weight] = [&inputs[0], &inputs[1]];
    let mut out = allocate(call.ty, &call.shape)?;
    let columns = call.shape[call.shape.len() - 1];
    check_size(&[columns], size_of::<A::Lane>())?;
    check_size(weight.shape(), size_of::<A::Number>())?;
    // It is read in many small parts, which a temporary file would serve slowly.
    let weight = &weight.clone().loaded();
    let bias = match inputs.get(2) {
        Some(bias) => super::strided::broadcast(call.workspace, bias, &[columns])?.to_lanes(),
        None => vec![A::Lane::default(); columns],
    };
    let operands = Operands {
        workspace: call.workspace,
        accumulator,
        ty: call.ty,
        input: accumulator.numbers(
            call.workspace,
            input,
            call.zero_point(Param::InputZp, input.element_type())?,
        )?,
        channels: input.shape()[input.shape().len() - 1],
        weight,
        weight_zero_point: call.zero_point(Param::WeightZp, weight.element_type())?,
        bias,
    };
    match call.op.kind() {
        OpKind::DepthwiseConv2d => operands.depthwise(call, &mut out)?,
        OpKind::Conv2d | OpKind::Conv2dBlockScaled | OpKind::Conv3d | OpKind::TransposeConv2d => {
            operands.convolve(call, &mut out)?
        }
        _ => operands.multiply_batches(call, input.shape(), &mut out)?,
    }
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
    fn all_weights(&self) -> Result<Vec<A::Number>> {
        self.accumulator.numbers(self.workspace, self.weight, self.weight_zero_point)
    }

    /// Fills `numbers` with the weight's elements from `start` on.
    fn load_weights(&self, start: usize, numbers: &mut [A::Number], scratch: &mut Vec<u8>) {
        self.accumulator.load(self.weight, self.weight_zero_point, start, numbers, scratch);
    }

    /// The weight's matrix of this `index`, if it is stored column by column.
    fn panels_by_columns(&self, index: usize, depth: usize) -> Result<Panels<A::Number>> {
        let columns = self.bias.len();
        Panels::from_columns(self.workspace, depth, columns, |first, numbers, scratch| {
            self.load_weights((index * columns + first) * depth, numbers, scratch)
        })
    }

    /// The same, if it is stored row by row.
    fn panels_by_rows(&self, index: usize, depth: usize) -> Result<Panels<A::Number>> {
        let columns = self.bias.len();
        Panels::from_rows(depth, columns, |first, numbers, scratch| {
            self.load_weights((index * depth + first) * columns, numbers, scratch)
        })
    }

    fn multiply_batches(&self, call: &Call, input: &[usize], out: &mut [u8]) -> Result<()> {
        let rows = input[input.len() - 2];
        let depth = self.channels;
        let columns = self.bias.len();

        for (batch, out) in out.chunks_mut(rows * columns * self.ty.width()).enumerate() {
            let [left, right] = [input, self.weight.shape()]
                .map(|own| matrix_for(batch, batch_of(&call.shape), batch_of(own)));
            let panels = match call.op.kind() {
                OpKind::MatMul => self.panels_by_rows(right, depth)?,
                _ => self.panels_by_columns(right, depth)?,
            };
            self.multiply(&panels, out, |index, _, row| {
                row.copy_from_slice(&self.input[(left * rows + index) * depth..][..depth]);
            })?;
        }
        Ok(())
    }

    /// As a product whose rows are the windows. Zeros stand in for the taps that miss the input.
    fn convolve(&self, call: &Call, out: &mut [u8]) -> Result<()> {
        let shape = self.weight.shape();
        let panels = self.panels_by_columns(0, self.weight.len() / self.bias.len())?;
        let window = Window::new(call, &shape[1..shape.len() - 1])?;
        // Zero times infinity would be NaN.
        if !panels.all(|weight| self.accumulator.is_finite(weight)) {
            return self.convolve_by_taps(&window, out);
        }
        self.multiply(&panels, out, |pixel, taps, row| {
            window.taps(pixel, taps);
            for (part, tap) in row.chunks_mut(self.channels).zip(taps) {
                match tap {
                    Some(pixel) => part.copy_from_slice(self.pixel(*pixel)),
                    None => part.fill(A::Number::default()),
                }
            }
        })
    }

    /// Skips the taps that miss the input, as the specification does.
    fn convolve_by_taps(&self, window: &Window, out: &mut [u8]) -> Result<()> {
        let weights = self.all_weights()?;
        let depth = weights.len() / self.bias.len();
        self.each_pixel(window, out, |taps, sums| {
            for (sum, filter) in sums.iter_mut().zip(weights.chunks(depth)) {
                for (tap, weights) in taps.iter().zip(filter.chunks(self.channels)) {
                    let Some(pixel) = *tap else { continue };
                    for (&value, &weight) in self.pixel(pixel).iter().zip(weights) {
                        *sum = self.accumulator.add_product(*sum, value, weight);
                    }
                }
            }
        })
    }

    fn depthwise(&self, call: &Call, out: &mut [u8]) -> Result<()> {
        let window = Window::new(call, &self.weight.shape()[..2])?;
        let weights = self.all_weights()?;
        self.each_pixel(&window, out, |taps, sums| {
            for (tap, weights) in taps.iter().zip(weights.chunks(sums.len())) {
                if let Some(pixel) = *tap {
                    add_channels(self.accumulator, sums, self.pixel(pixel), weights);
                }
            }
        })
    }

    fn pixel(&self, index: usize) -> &[A::Number] {
        &self.input[index * self.channels..][..self.channels]
    }

    /// Multiplies the rows that `fetch(index, scratch, row)` fills in by `panels`.
    fn multiply(
        &self,
        panels: &Panels<A::Number>,
        out: &mut [u8],
        fetch: impl Fn(usize, &mut Vec<Option<usize>>, &mut [A::Number]) + Sync,
    ) -> Result<()> {
        let columns = self.bias.len();
        let depth = panels.depth();
        let row_bytes = columns * self.ty.width();
        let rows = out.len() / row_bytes;
        // Enough chunks to keep the threads level, yet enough rows in each to repay reading the panels.
        let chunk_rows = rows.div_ceil(8).min(32).next_multiple_of(ROWS);
        let fill =
            |(left, taps, sums, lanes): &mut (Vec<_>, _, Vec<_>, _), index, chunk: &mut [u8]| {
                let count = chunk.len() / row_bytes;
                left.resize(count.next_multiple_of(ROWS) * depth, A::Number::default());
                for (row, numbers) in left.chunks_mut(depth.max(1)).take(count).enumerate() {
                    fetch(index * chunk_rows + row, taps, numbers);
                }
                sums.resize(count * columns, A::Number::default());
                panels.multiply(self.accumulator, left, sums);
                self.finish(sums, lanes, chunk)
            };
        let work = rows.saturating_mul(depth * columns);
        self.workspace
            .fill_chunks(out, chunk_rows * row_bytes, work, fill)
            .map_err(EvalError::Unpredictable)
    }

    /// Calls `add(taps, sums)` for each pixel of the result, whose sums start at zero.
    fn each_pixel(
        &self,
        window: &Window,
        out: &mut [u8],
        add: impl Fn(&[Option<usize>], &mut [A::Number]) + Sync,
    ) -> Result<()> {
        let columns = self.bias.len();
        let work = out.len();
        let fill = |(taps, sums, lanes): &mut (Vec<_>, Vec<_>, _), pixel, chunk: &mut [u8]| {
            window.taps(pixel, taps);
            sums.clear();
            sums.resize(columns, A::Number::default());
            add(taps, sums);
            self.finish(sums, lanes, chunk)
        };
        self.workspace
            .fill_chunks(out, columns * self.ty.width(), work, fill)
            .map_err(EvalError::Unpredictable)
    }

    /// Adds the bias to each row of `sums`, and stores it.
    fn finish(
        &self,
        sums: &[A::Number],
        lanes: &mut Vec<A::Lane>,
        out: &mut [u8],
    ) -> ScalarResult<()> {
        let columns = self.bias.len();
        lanes.resize(sums.len(), A::Lane::default());
        for (sums, lanes) in sums.chunks(columns).zip(lanes.chunks_mut(columns)) {
            self.accumulator.finish_row(sums, &self.bias, lanes)?;
        }
        A::Lane::store(self.ty, lanes, out);
        Ok(())
    }
}

/// One tap of a depthwise convolution. Each value goes into as many neighbouring sums.
#[multiversion(targets("x86_64+avx2"))]
fn add_channels<A: Accumulator>(
    accumulator: &A,
    sums: &mut [A::Number],
    values: &[A::Number],
    weights: &[A::Number],
) {
    let multiplier = sums.len() / values.len();
    let terms = sums.iter_mut().zip(weights);
    if multiplier == 1 {
        for ((sum, &weight), &value) in terms.zip(values) {
            *sum = accumulator.add_product(*sum, value, weight);
        }
    } else {
        for (column, (sum, &weight)) in terms.enumerate() {
            *sum = accumulator.add_product(*sum, values[column / multiplier], weight);
        }
    }
}
