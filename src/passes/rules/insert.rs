//! Adds ops of static sizes to a patch. Each works out its own type, and adds nothing if it would do
//! nothing.

use std::ops::Range;

use crate::dialect::OpKind::{self, *};
use crate::dialect::{Expr, NewOp, Op, PadFill, Param};
use crate::ir::{Attr, Case};
use crate::passes::analyses::{Scaling, StridedView, Trace, Window};
use crate::rewrite::{Edit, Patch, Planned};
use crate::tensor::{ElementType, Scalar, Shape, Tensor};

impl Planned {
    /// Only for a value whose sizes a rule has found to be static.
    pub fn shape(&self) -> Shape {
        self.ty.static_shape().expect("the sizes are static")
    }
}

impl Patch {
    /// Ends the patch by replacing its root.
    pub fn giving(self, replacement: Planned) -> Option<Self> {
        Some(self.finish(Edit::replace(replacement)))
    }

    pub fn reshape(&mut self, x: &Planned, shape: &[usize]) -> Planned {
        if x.shape()[..] == *shape {
            return x.clone();
        }
        let reshape = NewOp::new(Reshape, [x], &x.ty.with_shape(shape));
        self.insert(reshape.with(Param::Shape, shape.to_vec()))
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
        let mut shape = parts[0].shape();
        shape[axis] = parts.iter().map(|part| part.shape()[axis]).sum();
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

    /// A copy of `op`, which must not depend on its shape, that reads `x`.
    pub fn again(&mut self, op: Op, x: &Planned) -> Planned {
        self.insert(NewOp::like(op).with_input(0, x).with_result(&op.ty().with_shape(&x.shape())))
    }

    /// An op of two inputs that broadcast, whose result has the elements of the first.
    pub fn binary(&mut self, kind: OpKind, a: &Planned, b: &Planned) -> Planned {
        let shape: Shape = a.shape().iter().zip(b.shape()).map(|(&a, b)| a.max(b)).collect();
        self.insert(NewOp::new(kind, [a, b], &a.ty.with_shape(&shape)))
    }

    pub fn rescale(&mut self, x: &Planned, scaling: Scaling, element: ElementType) -> Planned {
        let number = |value| Attr::array(ElementType::I64, &[value]);
        let rounding = if scaling.rounds_twice { Case::DoubleRound } else { Case::SingleRound };
        let rescale = NewOp::new(Rescale, [x], &x.ty.with_element(element))
            .with(Param::Multiplier, number(scaling.multiplier))
            .with(Param::Shift, number(scaling.shift))
            .with(Param::InputZp, Attr::int(ElementType::I32, scaling.input_zp))
            .with(Param::OutputZp, Attr::int(ElementType::I32, scaling.output_zp))
            .with(Param::RoundingMode, Attr::from(rounding))
            .with(Param::Scale32, true)
            .with(Param::PerChannel, false);
        self.insert(rescale)
    }

    /// A `table` of what `entry` gives for each `i8`. `None` if it gives nothing for one.
    pub fn table(&mut self, x: &Planned, entry: impl Fn(i64) -> Option<i64>) -> Option<Planned> {
        let entries: Vec<_> = (-128..128).map(entry).collect::<Option<_>>()?;
        if entries.iter().copied().eq(-128..128) {
            return Some(x.clone());
        }
        let entries = Expr::constant(Tensor::from_ints(ElementType::I8, &entries), &x.ty);
        Some(self.insert(NewOp::new(Table, [x.into(), entries], &x.ty)))
    }
}
