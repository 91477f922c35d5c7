//! Factors or offsets that broadcast to a value, and how they follow it through other ops.

use crate::dialect::shape::inverse;
use crate::dialect::{Op, OpKind, Param, Value};
use crate::eval;
use crate::ir::{Dim, Type};
use crate::passes::analyses::Regrouping;
use crate::tensor::{ElementType, Scalar, Tensor, Workspace, element_count};

/// The most numbers that are spelled out to follow a reshape.
const MAX_SPELLED_OUT: usize = 1 << 16;

/// It has the value's rank, and is one element if all are equal.
#[derive(Clone)]
pub struct Numbers(Tensor);

impl Numbers {
    pub fn new(tensor: Tensor) -> Self {
        match tensor.as_splat() {
            Some(number) => Self(Tensor::splat(number, &vec![1; tensor.shape().len()])),
            None => Self(tensor),
        }
    }

    /// The data of `constant`, unless it could make a value of the type `ty` larger.
    pub fn of(constant: Value, ty: &Type) -> Option<Self> {
        let data = data_of(constant).filter(|data| Some(data.element_type()) == ty.number())?;
        let shape = constant.ty().raised_to(ty.rank()?).static_shape()?;
        let numbers = Self(data.reshaped(&shape));
        (numbers.fits(ty) && data.len() > 0).then(|| Self::new(numbers.0))
    }

    /// A list that varies along `axis`, for a value of this rank.
    pub fn along(list: &[f64], axis: usize, rank: usize) -> Self {
        let mut shape = vec![1; rank];
        shape[axis] = list.len();
        Self::new(Tensor::from_lanes(ElementType::F64, &shape, list))
    }

    pub fn tensor(&self) -> &Tensor {
        &self.0
    }

    pub fn uniform(&self) -> Option<f64> {
        self.0.as_splat().map(Scalar::to_float)
    }

    /// Whether they broadcast to a value of the type `ty`.
    pub fn fits(&self, ty: &Type) -> bool {
        let mut sizes = self.0.shape().iter().enumerate();
        ty.rank() == Some(self.0.shape().len())
            && sizes.all(|(axis, &size)| size == 1 || ty.size(axis) == Some(size))
    }

    /// The numbers as a list, if they vary at most along the last axis.
    pub fn per_channel(&self) -> Option<Vec<f64>> {
        (self.0.shape().last() == Some(&self.0.len())).then(|| self.0.to_lanes())
    }

    /// The smallest and the largest. One is NaN if a number is.
    pub fn magnitudes(&self) -> [f64; 2] {
        let all = || self.0.stored_scalars().map(|number| number.to_float().abs());
        [all().min_by(f64::total_cmp), all().max_by(f64::total_cmp)].map(Option::unwrap_or_default)
    }

    /// To scale by those rounds nothing.
    pub fn are_powers_of_two(&self) -> bool {
        self.0.stored_scalars().all(|number| libm::frexp(number.to_float()).0.abs() == 0.5)
    }

    /// Whether they are the same along the last axis.
    pub fn are_per_row(&self) -> bool {
        self.0.shape().last() == Some(&1)
    }

    pub fn negated(&self, workspace: &Workspace) -> Option<Self> {
        let minus_one = Scalar::from_float(ElementType::F64, -1.0).into();
        eval::multiply(workspace, &self.0, &minus_one).ok().map(Self)
    }

    /// `None` if the product would have more elements than either has.
    pub fn times(&self, workspace: &Workspace, other: &Self) -> Option<Self> {
        let shape = joint_shape(&self.0, &other.0);
        if shape.iter().product::<usize>() > self.0.len().max(other.0.len()) {
            return None;
        }
        eval::combine(workspace, [&self.0, &other.0], ElementType::F64, &shape, |a, b| a * b)
            .ok()
            .map(Self::new)
    }

    pub fn transposed(&self, workspace: &Workspace, perms: &[usize]) -> Option<Self> {
        let fits = perms.len() == self.0.shape().len();
        if fits { eval::transpose(workspace, &self.0, perms).ok().map(Self) } else { None }
    }

    /// For the result of a reshape or a transpose, from those for its input.
    pub fn after(&self, op: Op) -> Option<Self> {
        let workspace = &op.module.workspace;
        match op.kind() {
            OpKind::Reshape => self.reshaped(workspace, op.input(0).ty(), op.ty()),
            _ => self.transposed(workspace, &op.sizes(Param::Perms)?),
        }
    }

    /// The other way round.
    pub fn before(&self, op: Op) -> Option<Self> {
        let workspace = &op.module.workspace;
        match op.kind() {
            OpKind::Reshape => self.reshaped(workspace, op.ty(), op.input(0).ty()),
            _ => self.transposed(workspace, &inverse(&op.sizes(Param::Perms)?)),
        }
    }

    /// For the value of the type `from`, once it is reshaped to `to`.
    fn reshaped(&self, workspace: &Workspace, from: &Type, to: &Type) -> Option<Self> {
        if let Some(number) = self.0.as_splat() {
            return Some(Self(Tensor::splat(number, &vec![1; to.rank()?])));
        }
        let (Some(old), Some(new)) = (from.static_shape(), to.static_shape()) else {
            return self.along_moved_axis(from.dims()?, to.dims()?);
        };
        let regrouping = Regrouping::new(&old, &new)?;
        let whole = regrouping.whole_groups(self.0.shape());
        if whole.iter().product::<usize>() > MAX_SPELLED_OUT.max(self.0.len()) {
            return None;
        }
        Some(Self(
            eval::broadcast(workspace, &self.0, &whole).ok()?.reshaped(&regrouping.apply(&whole)?),
        ))
    }

    /// With dynamic sizes, they must vary along one axis, which the reshape keeps whole. It has the
    /// same size then, and as many elements after it.
    fn along_moved_axis(&self, from: &[Dim], to: &[Dim]) -> Option<Self> {
        let size_and_stride = |dims: &[Dim], axis: usize| {
            let inner: Option<Vec<_>> = dims.get(axis + 1..)?.iter().copied().collect();
            Some((dims[axis]?, element_count(&inner?)?))
        };
        let axis = self.0.shape().iter().position(|&size| size == self.0.len())?;
        let wanted = size_and_stride(from, axis)?;
        let moved = (0..to.len()).rfind(|&axis| size_and_stride(to, axis) == Some(wanted))?;
        let mut shape = vec![1; to.len()];
        shape[moved] = self.0.len();
        Some(Self(self.0.reshaped(&shape)))
    }
}

/// The data of a constant. Exporters reshape a list of numbers to make it broadcast, so that counts too.
pub fn data_of(value: Value) -> Option<Tensor> {
    value.constant().or_else(|| {
        let data = value.producer(OpKind::Reshape)?.input(0).constant()?;
        let shape = value.ty().static_shape()?;
        let fits = element_count(&shape) == Some(data.len())
            && value.ty().number() == Some(data.element_type());
        fits.then(|| data.reshaped(&shape))
    })
}

/// What two tensors of one rank broadcast to.
pub fn joint_shape(a: &Tensor, b: &Tensor) -> Vec<usize> {
    a.shape().iter().zip(b.shape()).map(|(a, b)| *a.max(b)).collect()
}
