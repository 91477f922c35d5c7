//! Layout ops that only pick and reorder a convolution's channels, which its weights can do instead.

use indexmap::IndexMap;

use super::{Convolution, of_channels, picked, replacing, through_tail};
use crate::dialect::OpKind::*;
use crate::dialect::{Family, Op, Param, Value};
use crate::passes::analyses::{
    Coordinates, Layer, Run, StridedView, Trace, exact_quotient, image_shape, layout_leaves,
};
use crate::rewrite::{Edit, Patch, Pattern, Planned, Rule};

const MAX_PARTS: usize = 8;

/// A layer whose result is read only in parts, such as the queries, keys and values of an attention
/// block, becomes one layer for each part.
pub const SPLIT_LAYER: Pattern = Rule::exact("split-layer").around(&[Conv2d], split_layer);

fn split_layer(op: Op) -> Option<Patch> {
    let layer = Layer::of(op)?;
    let output = layer.last().result();
    let leaves =
        layout_leaves(output).filter(|it| it.len() <= MAX_PARTS && !it.contains(&output))?;
    let parts: Vec<_> = leaves.iter().map(|&leaf| Part::of(output, leaf)).collect::<Option<_>>()?;
    let depth = image_shape(output)?[3];
    let repeats_work = parts.iter().map(|part| part.channels.len()).sum::<usize>() > depth;
    if repeats_work || parts.iter().all(|part| part.channels.iter().copied().eq(0..depth)) {
        return None;
    }
    let whole = Convolution::like(op)?;
    let mut patch = replacing(&layer);
    for (leaf, Part { channels, view }) in leaves.into_iter().zip(parts) {
        let picks: Vec<_> = channels.iter().copied().map(Some).collect();
        let bias = of_channels(&op.input(2).constant()?, &channels);
        let convolution = Convolution {
            template: whole.template.clone().with_input(2, bias),
            weights: picked(&whole.weights, 0, &picks, op.scalar(Param::WeightZp)?),
            geometry: whole.geometry,
        };
        let sums = convolution.build(&mut patch, &op.input(0).into())?;
        let y = through_tail(&mut patch, sums, &layer, Some(&channels))?;
        let y = patch.view(&y, &view)?;
        patch.edit(leaf.op()?.id, Edit::replace(y));
    }
    Some(patch)
}

/// What a reader takes of an image.
struct Part {
    /// In the order in which it comes to them.
    channels: Vec<usize>,
    /// Its elements, as a view of an image that has just those channels.
    view: StridedView,
}

impl Part {
    fn of(image: Value, reader: Value) -> Option<Self> {
        const CHANNEL_AXIS: usize = 1;
        let [batch, height, width, depth] = image_shape(image)?;
        let view = Trace::between(image, reader)?.view;
        let mut coordinates = Coordinates::of(&view, &[batch * height * width, depth])?;
        let mut channels = vec![std::mem::take(&mut coordinates.bounds.starts[CHANNEL_AXIS])];
        let runs = coordinates.runs.iter_mut().filter(|(axis, _)| *axis == CHANNEL_AXIS);
        for (_, run) in runs.rev() {
            let inner = channels;
            let shifted = |step| inner.iter().map(move |channel| channel + step);
            channels = (0..run.size).map(|index| index * run.stride).flat_map(shifted).collect();
            run.stride = inner.len();
        }
        let view = coordinates.to_view(&view.shape, &[channels.len(), 1]);
        Some(Self { channels, view })
    }
}

/// A convolution of a channel shuffle, of a space-to-depth, or of any other layout ops that keep
/// the pixels in their order, reads their sources instead.
pub const GATHER_IN_WEIGHTS: Pattern =
    Rule::exact("gather-in-weights").around(&[Conv2d], gather_in_weights);

fn gather_in_weights(op: Op) -> Option<Patch> {
    let input = op.input(0);
    input.op().filter(|op| op.family() == Family::Layout && !op.ty().is_float())?;
    let [1, height, width, depth] = image_shape(input)? else { return None };
    let plane = |channel| {
        let pixels = Run { size: height * width, stride: depth };
        let trace =
            Trace { source: input, view: StridedView::new(&[height, width], channel, [pixels]) };
        trace.steps().filter_map(|trace| Plane::of(&trace)).last()
    };
    let planes: Vec<_> = (0..depth).map(plane).collect::<Option<_>>()?;
    let rows = planes[0].grid.rows;
    let mut convolution = Convolution::like(op)?;
    if planes.iter().any(|plane| plane.grid.rows != rows)
        || rows > 1 && convolution.geometry.dilation[0] > 1
    {
        return None;
    }

    let mut patch = Patch::new(op);
    let (x, channels) = read_sources(&mut patch, &planes, [height, width])?;
    if x.value() == Some(input.id) {
        return None;
    }
    // Each tap becomes one for each of the source's rows that a row of the input stands for.
    let [outputs, taps_y, taps_x, _] = convolution.weights.shape()[..] else { return None };
    let shape = [outputs, taps_y * rows, taps_x, x.shape()[3]];
    let mut picks = vec![None; shape[1..].iter().product()];
    for old in 0..taps_y * taps_x * depth {
        let (tap, channel) = (old / depth, old % depth);
        let tap_y = tap / taps_x * rows + planes[channel].row;
        let new = (tap_y * taps_x + tap % taps_x) * shape[3] + channels[channel];
        // A channel that is read twice would need the sum of two weights.
        if picks[new].replace(old).is_some() {
            return None;
        }
    }
    let flat = convolution.weights.reshaped(&[outputs, taps_y * taps_x * depth]);
    convolution.weights = picked(&flat, 1, &picks, op.scalar(Param::WeightZp)?).reshaped(&shape);
    let geometry = &mut convolution.geometry;
    geometry.kernel[0] *= rows;
    geometry.stride[0] *= rows;
    geometry.pad[0] = geometry.pad[0].map(|size| size * rows);
    let sums = convolution.build(&mut patch, &x)?;
    patch.giving(sums)
}

/// A tensor, seen as `[planes, height, rows, width, depth]` for an image of that height and width.
/// So NHWC has one plane, and NCHW a depth of 1.
#[derive(Clone, Copy, PartialEq)]
struct Grid {
    planes: usize,
    rows: usize,
    depth: usize,
}

/// Where one channel of an image comes from.
struct Plane<'m> {
    source: Value<'m>,
    grid: Grid,
    row: usize,
    /// Once the grid's planes are moved behind its depth.
    channel: usize,
}

impl<'m> Plane<'m> {
    /// `None` unless the traced pixels lie evenly over the whole of their source.
    fn of(Trace { source, view }: &Trace<'m>) -> Option<Self> {
        let [height, width] = view.shape[..] else { return None };
        let count = source.ty().static_shape()?.iter().product();
        let (row_stride, depth) =
            match view.runs_by_axis()?.iter().map(Vec::as_slice).collect::<Vec<_>>()[..] {
                [[down], [across]] => (down.stride, across.stride),
                [[], [across]] => (width * across.stride, across.stride),
                [[down], []] => (down.stride, down.stride),
                [[], []] => (count, count),
                _ => return None,
            };
        let rows = exact_quotient(row_stride, width * depth)?;
        let planes = exact_quotient(count, height * row_stride)?;
        let first = StridedView::new(&[], view.offset, []);
        let first = Coordinates::of(&first, &[planes, height, rows, width, depth])?;
        let [plane, 0, row, 0, inner] = first.bounds.starts[..] else { return None };
        let grid = Grid { planes, rows, depth };
        Some(Self { source: *source, grid, row, channel: inner * planes + plane })
    }
}

/// One NHWC image of the channels that `planes` need, and the place of each in it.
fn read_sources(
    patch: &mut Patch,
    planes: &[Plane],
    [height, width]: [usize; 2],
) -> Option<(Planned, Vec<usize>)> {
    let mut by_source = IndexMap::<_, Vec<usize>, foldhash::fast::FixedState>::default();
    for (index, plane) in planes.iter().enumerate() {
        by_source.entry(plane.source.id).or_default().push(index);
    }
    let mut parts = Vec::new();
    let mut places = vec![0; planes.len()];
    let mut taken = 0;
    for indices in by_source.values() {
        let Plane { source, grid, .. } = planes[indices[0]];
        let channels = indices.iter().map(|&index| planes[index].channel);
        let range = channels.clone().min()?..channels.max()? + 1;
        for &index in indices {
            (planes[index].grid == grid).then_some(())?;
            places[index] = taken + planes[index].channel - range.start;
        }
        taken += range.len();
        let shape = [1, height * grid.rows, width, grid.depth * grid.planes];
        let plane_size = shape[1] * width * grid.depth;
        let runs =
            [Run { size: plane_size, stride: 1 }, Run { size: grid.planes, stride: plane_size }];
        let image = patch.view(&source.into(), &StridedView::new(&shape, 0, runs))?;
        parts.push(patch.slice_along(&image, 3, range));
    }
    Some((patch.concat(&parts, 3), places))
}
