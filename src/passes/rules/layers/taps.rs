//! Taps that read nothing but padding, as those of a large dilation on a small image do.

use super::Convolution;
use crate::dialect::OpKind::*;
use crate::dialect::{Op, Param};
use crate::passes::analyses::{Geometry, image_shape};
use crate::rewrite::{Patch, Pattern, Rule};

/// A convolution skips its padding, so this is exact for floats too.
pub const DROP_DEAD_TAPS: Pattern =
    Rule::exact("drop-dead-taps").around(&[Conv2d, DepthwiseConv2d], drop_dead_taps);

fn drop_dead_taps(op: Op) -> Option<Patch> {
    let image = image_shape(op.input(0))?;
    let old = Geometry::of(op)?;
    let live = [0, 1].map(|axis| live_taps(&old, axis, image[axis + 1]));
    let is_fewer =
        |axis: usize| live[axis].is_some_and(|[first, last]| last - first + 1 < old.kernel[axis]);
    // The weights must go, and not stay beside their copy.
    let owns_weights = op.input(1).has_one_user() && op.input(1).has_own_data();
    if !(is_fewer(0) || is_fewer(1)) || !owns_weights {
        return None;
    }
    let mut convolution = Convolution::like(op)?;
    for (axis, live) in live.into_iter().enumerate() {
        let Some([first, last]) = live else { continue };
        let taps: Vec<_> = (first..=last).map(Some).collect();
        convolution.pick_taps(axis, &taps, op.scalar(Param::WeightZp)?);
        let geometry = &mut convolution.geometry;
        geometry.pad[axis][0] -= first * old.dilation[axis];
        geometry.pad[axis][1] -= (old.kernel[axis] - 1 - last) * old.dilation[axis];
        if first == last {
            geometry.dilation[axis] = 1;
        }
    }
    let mut patch = Patch::new(op);
    let sums = convolution.build(&mut patch, &op.input(0).into())?;
    patch.giving(sums)
}

/// The first and the last tap that may meet the image, which has this size along `axis`. The
/// padding is long enough to lose the others.
fn live_taps(geometry: &Geometry, axis: usize, size: usize) -> Option<[usize; 2]> {
    let padded = size + geometry.pad[axis][0] + geometry.pad[axis][1];
    let travel = padded.checked_sub(geometry.reach(axis) + 1)?;
    let dilation = geometry.dilation[axis];
    // A tap is dead if even the step that takes it furthest leaves it in the padding.
    let dead = |pad: usize| pad.saturating_sub(travel).div_ceil(dilation).min(pad / dilation);
    let [before, after] = geometry.pad[axis].map(dead);
    let last = geometry.kernel[axis].checked_sub(after + 1)?;
    (before <= last).then_some([before, last])
}
