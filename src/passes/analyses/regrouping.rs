//! A reshape, seen as groups of neighbouring axes that it joins or splits.

use std::ops::Range;

use crate::tensor::Shape;

/// From `2x3x20` to `6x4x5`, the groups are `2x3` to `6`, and `20` to `4x5`.
pub struct Regrouping {
    pub groups: Vec<Group>,
    old: Shape,
    new: Shape,
}

/// Axes of the old shape and of the new one that hold the same elements. One of the two ranges is
/// empty for sizes of 1 at the end of the other shape.
pub struct Group {
    pub old_axes: Range<usize>,
    pub new_axes: Range<usize>,
    /// The outermost new axis of a size other than 1. It takes up any change of the group's size.
    pub leading_axis: usize,
    /// The elements in one step along that axis.
    pub step: usize,
}

impl Group {
    /// The number of elements that it has in a tensor of the old rank.
    pub fn count(&self, shape: &[usize]) -> usize {
        shape[self.old_axes.clone()].iter().product()
    }
}

impl Regrouping {
    /// `None` unless the two shapes have the same number of elements, and some.
    pub fn new(old: &[usize], new: &[usize]) -> Option<Self> {
        let mut groups = Vec::new();
        let mut old_axes = 0..0;
        let mut new_axes = 0..0;
        while old_axes.end < old.len() || new_axes.end < new.len() {
            old_axes = old_axes.end..old.len().min(old_axes.end + 1);
            new_axes = new_axes.end..new.len().min(new_axes.end + 1);
            loop {
                let old_count: usize = old.get(old_axes.clone())?.iter().product();
                let new_count: usize = new.get(new_axes.clone())?.iter().product();
                match old_count.cmp(&new_count) {
                    _ if old_count == 0 => return None,
                    std::cmp::Ordering::Less => old_axes.end += 1,
                    std::cmp::Ordering::Greater => new_axes.end += 1,
                    std::cmp::Ordering::Equal => break,
                }
            }
            let leading_axis =
                new_axes.clone().find(|&axis| new[axis] != 1).unwrap_or(new_axes.start);
            let step = new[leading_axis..new_axes.end].iter().skip(1).product();
            let (old_axes, new_axes) = (old_axes.clone(), new_axes.clone());
            groups.push(Group { old_axes, new_axes, leading_axis, step });
        }
        Some(Self { groups, old: old.into(), new: new.into() })
    }

    pub fn group_of(&self, old_axis: usize) -> Option<&Group> {
        self.groups.iter().find(|group| group.old_axes.contains(&old_axis))
    }

    /// The new shape of any tensor of the old rank. A group of one element stays one, so that it
    /// still broadcasts.
    pub fn apply(&self, shape: &[usize]) -> Option<Shape> {
        if shape.len() != self.old.len() {
            return None;
        }
        let mut new = self.new.clone();
        for group in &self.groups {
            let count = group.count(shape);
            if count == 1 {
                new[group.new_axes.clone()].fill(1);
            } else if group.new_axes.is_empty() || !count.is_multiple_of(group.step) {
                return None;
            } else {
                new[group.leading_axis] = count / group.step;
            }
        }
        Some(new)
    }

    /// For a `shape` that broadcasts to the old one: how far it must be spelled out, so that each
    /// group is either whole or one element.
    pub fn whole_groups(&self, shape: &[usize]) -> Shape {
        let mut whole = Shape::from_slice(shape);
        for group in self.groups.iter().filter(|group| group.count(shape) != 1) {
            whole[group.old_axes.clone()].copy_from_slice(&self.old[group.old_axes.clone()]);
        }
        whole
    }
}
