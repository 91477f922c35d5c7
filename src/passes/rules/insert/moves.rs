//! The ops that move data.

use std::ops::Range;

use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, PadFill, Param};
use crate::passes::analyses::{StridedView, Trace, Window};
use crate::rewrite::{Patch, Planned};
use crate::tensor::{Scalar, Shape};

impl Patch {
    pub fn reshape(&mut self, x: &Planned, shape: &[usize]) -> Planned {
        if x.shape()[..] == *shape {
            return x.clone();
        }
        let reshape = NewOp::new(Reshape, [x], &x.ty.with_shape(shape));
        self.insert(reshape.with(Param::Shape, shape.to_vec()))
    }

    /// Merges the axes before `axis` into one, and those after it too.
    pub fn view_around(&mut self, x: &Planned, axis: usize) -> Planned {
        let sizes = x.shape();
        let outer = sizes[..axis].iter().product();
        let inner = sizes[axis + 1..].iter().product();
        self.reshape(x, &[outer, sizes[axis], inner])
    }

    pub fn transpose(&mut self, x: &Planned, perms: &[usize]) -> Planned {
        if perms.is_sorted() {
            return x.clone();
        }
        let old = x.shape();
        let shape: Shape = perms.iter().map(|&axis| old[axis]).collect();
        self.insert(NewOp::transpose(x, perms, &x.ty.with_shape(&shape)))
    }

    pub fn slice(&mut self, x: &Planned, Window { starts, sizes }: &Window) -> Planned {
        if x.shape() == *sizes {
            return x.clone();
        }
        let slice = NewOp::new(Slice, [x], &x.ty.with_shape(sizes));
        self.insert(slice.with(Param::Start, starts.clone()).with(Param::Size, sizes.to_vec()))
    }

    pub fn slice_along(&mut self, x: &Planned, axis: usize, range: Range<usize>) -> Planned {
        let mut window = Window::whole(&x.shape());
        window.starts[axis] = range.start;
        window.sizes[axis] = range.len();
        self.slice(x, &window)
    }

    /// There must be a part.
    pub fn concat(&mut self, parts: &[Planned], axis: usize) -> Planned {
        if let [only] = parts {
            return only.clone();
        }
        let shape = parts[0].shape_with(axis, parts.iter().map(|part| part.shape()[axis]).sum());
        let concat = NewOp::new(Concat, parts, &parts[0].ty.with_shape(&shape));
        self.insert(concat.with(Param::Axis, axis))
    }

    /// Cuts `x` into `count` equal parts along one axis, and joins them along another.
    pub fn restack(&mut self, x: &Planned, count: usize, from: usize, to: usize) -> Planned {
        let size = x.shape()[from] / count;
        let part = |index| self.slice_along(x, from, index * size..(index + 1) * size);
        let parts: Vec<_> = (0..count).map(part).collect();
        self.concat(&parts, to)
    }

    /// `padding` has the sizes before and after each axis.
    pub fn pad(&mut self, x: &Planned, padding: &[[usize; 2]], fill: Scalar) -> Option<Planned> {
        let sizes = x.shape().into_iter().zip(padding);
        let shape: Shape = sizes.map(|(size, [before, after])| before + size + after).collect();
        if shape == x.shape() {
            return Some(x.clone());
        }
        let ty = x.ty.with_shape(&shape);
        Some(self.insert(NewOp::pad(x, &padding.concat(), PadFill::ZeroPoint(fill), &ty)?))
    }

    pub fn pad_along(
        &mut self,
        x: &Planned,
        axis: usize,
        sizes: [usize; 2],
        fill: Scalar,
    ) -> Option<Planned> {
        let mut padding = vec![[0, 0]; x.shape().len()];
        padding[axis] = sizes;
        self.pad(x, &padding, fill)
    }

    /// The elements of `view` in the order that they have in `source`, and the same view of those.
    pub fn cut(&mut self, source: &Planned, view: &StridedView) -> Option<(Planned, StridedView)> {
        let shape = source.shape();
        if let Some((window, view)) = view.split_off_window(&shape) {
            return Some((self.slice(source, &window), view));
        }
        let enclosing = view.enclosing_shape(shape.iter().product())?;
        let (window, view) = view.split_off_window(&enclosing)?;
        let source = self.reshape(source, &enclosing);
        Some((self.slice(&source, &window), view))
    }

    /// The elements of `view`, by at most one slice and one transpose.
    pub fn view(&mut self, source: &Planned, view: &StridedView) -> Option<Planned> {
        let (mut x, view) = self.cut(source, view)?;
        let (shape, perms) = view.as_transpose();
        if !perms.is_sorted() {
            x = self.reshape(&x, &shape);
            x = self.transpose(&x, &perms);
        }
        Some(self.reshape(&x, &view.shape))
    }

    pub fn traced(&mut self, trace: &Trace) -> Option<Planned> {
        self.view(&trace.source.into(), &trace.view)
    }
}
