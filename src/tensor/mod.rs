//! Element types, shapes, constant data and number text. Knows nothing of ops.

mod buffer;
mod decimal;
mod deferred;
mod element;
mod float;
mod float_text;
mod hex;
mod lanes;
mod micro;
mod packed;
mod parallel;
#[cfg(test)]
mod tests;
mod workspace;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use bytes::Bytes;
use smallvec::SmallVec;

use crate::storage::Allocation;
pub use buffer::Buffer;
pub use decimal::Decimal;
pub use deferred::{Deferred, HEAD};
pub use element::{Class, ElementType, Scalar};
pub use float::FloatFormat;
pub use lanes::Lane;
pub use micro::{BLOCK_SIZE, INT8_STEP, MicroFormat, MxInt8};
pub use parallel::on_one_thread;
pub use workspace::Workspace;

/// The size of each dimension. The product of any of them fits an `i64`.
pub type Shape = SmallVec<[usize; 4]>;

/// The number of elements, or `None` if these sizes are too large to be a [`Shape`].
pub fn element_count(sizes: &[usize]) -> Option<usize> {
    let bound = sizes.iter().try_fold(1usize, |count, &size| count.checked_mul(size.max(1)))?;
    i64::try_from(bound).ok().map(|_| sizes.iter().product())
}

/// An immutable array of numbers in row-major order. Cloning shares the data.
#[derive(Debug)]
pub struct Tensor {
    ty: ElementType,
    shape: Shape,
    data: Data,
}

#[derive(Clone, Debug)]
enum Data {
    /// Every non-empty tensor of equal elements is stored this way.
    Splat(u64),
    /// Little-endian, [`ElementType::width`] bytes each.
    Elements(Arc<Buffer>),
}

impl Tensor {
    #[inline(always)]
    pub fn splat(value: Scalar, shape: &[usize]) -> Self {
        let data = if shape.contains(&0) {
            Data::Elements(Arc::new(Vec::new().into()))
        } else {
            Data::Splat(value.bits())
        };
        Self { ty: value.ty(), shape: Shape::from_slice(shape), data }
    }

    /// `buffer` must hold exactly the elements of `shape`.
    pub fn new(ty: ElementType, shape: &[usize], buffer: impl Into<Buffer>) -> Self {
        let buffer = buffer.into();
        let width = ty.width();
        debug_assert_eq!(buffer.len(), shape.iter().product::<usize>() * width);
        if buffer.len() > 0 && buffer.repeats_every(width) {
            return Self::splat(
                Scalar::from_bytes(ty, buffer.read(0..width, &mut Vec::new())),
                shape,
            );
        }
        Self { ty, shape: Shape::from_slice(shape), data: Data::Elements(Arc::new(buffer)) }
    }

    /// Like [`Self::new`], for data that another program wrote. Any byte but 0 is a true boolean.
    pub fn from_file(ty: ElementType, shape: &[usize], buffer: Buffer) -> Self {
        let mut check =
            |bytes: &[u8]| if bytes.iter().all(|&byte| byte <= 1) { Ok(()) } else { Err(()) };
        if ty.bits() == 1 && buffer.stream(&mut check).is_err() {
            let bools: Vec<_> = buffer.decode().iter().map(|&byte| u8::from(byte != 0)).collect();
            return Self::new(ty, shape, bools);
        }
        Self::new(ty, shape, buffer)
    }

    pub fn from_lanes<L: Lane>(ty: ElementType, shape: &[usize], lanes: &[L]) -> Self {
        let mut bytes = Allocation::zeroed(lanes.len() * ty.width());
        L::store(ty, lanes, &mut bytes);
        Self::new(ty, shape, bytes)
    }

    pub fn from_scalars(
        ty: ElementType,
        shape: &[usize],
        scalars: impl IntoIterator<Item = Scalar>,
    ) -> Self {
        let mut bytes = Vec::new();
        scalars.into_iter().for_each(|scalar| scalar.append_to(&mut bytes));
        Self::new(ty, shape, bytes)
    }

    /// A tensor of rank 1.
    pub fn from_ints(ty: ElementType, values: &[i64]) -> Self {
        Self::from_scalars(
            ty,
            &[values.len()],
            values.iter().map(|&value| Scalar::from_int(ty, value.into())),
        )
    }

    pub fn element_type(&self) -> ElementType {
        self.ty
    }

    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn as_splat(&self) -> Option<Scalar> {
        match self.data {
            Data::Splat(bits) => Some(Scalar::from_bits(self.ty, bits)),
            Data::Elements(_) => None,
        }
    }

    /// The stored elements, unless this is a splat.
    pub fn buffer(&self) -> Option<&Buffer> {
        match &self.data {
            Data::Splat(_) => None,
            Data::Elements(buffer) => Some(buffer),
        }
    }

    /// Lets `workspace` move its computed data to a temporary file. Whoever holds on to a new
    /// tensor calls this, so that a model's constants stay within one budget.
    pub fn store_in(&mut self, workspace: &Workspace) {
        if let Data::Elements(buffer) = &mut self.data
            && let Some(spillable) = buffer.admitted_to(workspace)
        {
            *buffer = Arc::new(spillable);
        }
    }

    /// The same tensor, after [`Self::store_in`].
    pub fn stored_in(mut self, workspace: &Workspace) -> Self {
        self.store_in(workspace);
        self
    }

    /// The same tensor, which no longer depends on a temporary file.
    pub fn loaded(mut self) -> Self {
        if let Data::Elements(buffer) = &mut self.data
            && matches!(**buffer, Buffer::Spillable(_) | Buffer::Deferred(_))
        {
            *buffer = Arc::new(Buffer::Computed(buffer.decode()));
        }
        self
    }

    /// Computes deferred data now, so that threads that read it need not each do that.
    pub fn compute_deferred(&self) {
        if let Some(Buffer::Deferred(deferred)) = self.buffer() {
            deferred.keep();
        }
    }

    /// What the tensor costs to keep: a splat stores one element.
    #[inline(always)]
    pub fn stored_bytes(&self) -> usize {
        self.ty.stored_bytes(self.len(), self.as_splat().is_some())
    }

    /// The same elements under a shape that has as many.
    pub fn reshaped(&self, shape: &[usize]) -> Self {
        debug_assert_eq!(self.len(), shape.iter().product::<usize>());
        Self { ty: self.ty, shape: Shape::from_slice(shape), data: self.data.clone() }
    }

    /// The same bits as elements of a type that has as many.
    pub fn reinterpreted(&self, ty: ElementType) -> Self {
        debug_assert_eq!(self.ty.bits(), ty.bits());
        Self { ty, ..self.clone() }
    }

    /// Every element's bytes. This expands a splat.
    pub fn to_bytes(&self) -> Bytes {
        match &self.data {
            Data::Splat(bits) => bits.to_le_bytes()[..self.ty.width()].repeat(self.len()).into(),
            Data::Elements(buffer) => buffer.decode(),
        }
    }

    /// The stored elements, or else a splat in full.
    pub fn to_buffer(&self) -> Buffer {
        self.buffer().cloned().unwrap_or_else(|| Vec::from(self.to_bytes()).into())
    }

    /// Every element as a number. This expands a splat.
    pub fn to_lanes<L: Lane>(&self) -> Vec<L> {
        let mut lanes = vec![L::default(); self.len()];
        self.load(0, &mut lanes, &mut Vec::new());
        lanes
    }

    /// Fills `lanes` with the elements from `start` on.
    pub fn load<L: Lane>(&self, start: usize, lanes: &mut [L], scratch: &mut Vec<u8>) {
        match &self.data {
            Data::Splat(bits) => lanes.fill(L::of(Scalar::from_bits(self.ty, *bits))),
            Data::Elements(buffer) => {
                let range = start * self.ty.width()..(start + lanes.len()) * self.ty.width();
                L::load(self.ty, buffer.read(range, scratch), lanes);
            }
        }
    }

    pub fn scalars(&self) -> impl Iterator<Item = Scalar> + use<> {
        let ty = self.ty;
        let splat = self.as_splat();
        let width = self.ty.width();
        let bytes = self.buffer().map(Buffer::decode).unwrap_or_default();
        (0..self.len()).map(move |index| {
            splat.unwrap_or_else(|| Scalar::from_bytes(ty, &bytes[index * width..][..width]))
        })
    }

    /// Like [`Self::scalars`], but a splat gives its value only once.
    pub fn stored_scalars(&self) -> impl Iterator<Item = Scalar> + use<> {
        self.scalars().take(if self.as_splat().is_some() { 1 } else { usize::MAX })
    }

    /// Hashes every element, unlike [`Hash`].
    pub fn hash_all(&self, state: &mut impl Hasher) {
        if let Some(buffer) = self.buffer() {
            let mut scratch = Vec::new();
            buffer.chunks().for_each(|chunk| state.write(buffer.read(chunk, &mut scratch)));
        }
    }
}

impl Clone for Tensor {
    fn clone(&self) -> Self {
        self.reshaped(&self.shape)
    }
}

impl From<Scalar> for Tensor {
    fn from(value: Scalar) -> Self {
        Self::splat(value, &[])
    }
}

impl PartialEq for Tensor {
    fn eq(&self, other: &Self) -> bool {
        self.ty == other.ty
            && self.shape == other.shape
            && match (&self.data, &other.data) {
                (Data::Splat(a), Data::Splat(b)) => a == b,
                (Data::Elements(a), Data::Elements(b)) => Arc::ptr_eq(a, b) || a == b,
                _ => false,
            }
    }
}

impl Eq for Tensor {}

/// Looks only at the first elements, so that hashing a model does not read its weights.
impl Hash for Tensor {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.ty, self.shape()).hash(state);
        match &self.data {
            Data::Splat(bits) => bits.hash(state),
            Data::Elements(buffer) => {
                state.write(buffer.read(0..buffer.len().min(HEAD), &mut Vec::new()));
            }
        }
    }
}
