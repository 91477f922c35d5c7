//! Copies a strided view of a tensor. Transposing, slicing, reversing, tiling and broadcasting are all this.

use bytes::Bytes;

use super::copy::{Axis, TILE, copy_view, step};
use super::{Result, check_size};
use crate::storage::Allocation;
use crate::tensor::{Buffer, Deferred, ElementType, HEAD, Lane, Tensor, Workspace};

/// Bytes of the result per chunk of work.
const CHUNK: usize = 1 << 16;
/// To skip this many elements saves about what it costs to fetch a run on its own.
const SPARSE_GAP: usize = 256;

/// The view that is the tensor itself.
pub fn axes_of(shape: &[usize]) -> Vec<Axis> {
    let mut axes: Vec<Axis> = shape.iter().map(|&size| (size, 1)).collect();
    for index in (1..shape.len()).rev() {
        axes[index - 1].1 = axes[index].1 * shape[index] as isize;
    }
    axes
}

pub fn transpose(workspace: &Workspace, input: &Tensor, perms: &[usize]) -> Result<Tensor> {
    let all = axes_of(input.shape());
    let axes: Vec<_> = perms.iter().map(|&axis| all[axis]).collect();
    gather(workspace, input, 0, &axes, &axes.iter().map(|axis| axis.0).collect::<Vec<_>>())
}

/// The first elements along each axis, as many as `shape` has there.
pub fn crop(workspace: &Workspace, input: &Tensor, shape: &[usize]) -> Result<Tensor> {
    let strides = axes_of(input.shape()).into_iter().map(|(_, stride)| stride);
    let axes: Vec<_> = shape.iter().copied().zip(strides).collect();
    gather(workspace, input, 0, &axes, shape)
}

pub fn broadcast(workspace: &Workspace, input: &Tensor, shape: &[usize]) -> Result<Tensor> {
    if input.len() == shape.iter().product::<usize>() {
        return Ok(input.reshaped(shape));
    }
    gather(workspace, input, 0, &broadcast_axes(input, shape), shape)
}

fn broadcast_axes(input: &Tensor, shape: &[usize]) -> Vec<Axis> {
    let mut axes: Vec<Axis> = shape.iter().map(|&size| (size, 0)).collect();
    for (axis, own) in axes.iter_mut().rev().zip(axes_of(input.shape()).into_iter().rev()) {
        axis.1 = if own.0 == 1 { 0 } else { own.1 };
    }
    axes
}

/// A tensor as it broadcasts to a shape. It is read in parts, and never spelled out.
pub enum Broadcast {
    /// A splat, or a tensor that has all the elements already.
    Plain(Tensor),
    Repeated {
        ty: ElementType,
        bytes: Bytes,
        axes: Vec<Axis>,
    },
}

impl Broadcast {
    pub fn new(input: &Tensor, shape: &[usize]) -> Self {
        // Passes come here without `evaluate`, and to `gather` too.
        input.compute_deferred();
        if input.as_splat().is_some() || input.len() >= shape.iter().product() {
            return Self::Plain(input.clone());
        }
        let axes = simplified(&broadcast_axes(input, shape));
        Self::Repeated { ty: input.element_type(), bytes: input.to_bytes(), axes }
    }

    /// As [`Tensor::load`].
    pub fn load<L: Lane>(&self, start: usize, lanes: &mut [L], scratch: &mut Vec<u8>) {
        match self {
            Self::Plain(tensor) => tensor.load(start, lanes, scratch),
            Self::Repeated { ty, bytes, axes } => {
                scratch.resize(lanes.len() * ty.width(), 0);
                copy_view(*ty, bytes, 0, axes, start, scratch);
                L::load(*ty, scratch, lanes);
            }
        }
    }
}

/// The elements of the view that starts at element `start`, under a `shape` that has as many.
pub fn gather(
    workspace: &Workspace,
    input: &Tensor,
    start: usize,
    axes: &[Axis],
    shape: &[usize],
) -> Result<Tensor> {
    let ty = input.element_type();

    let buffer = match (input.as_splat(), input.buffer()) {
        (Some(value), _) => return Ok(Tensor::splat(value, shape)),
        (_, Some(buffer)) if !shape.contains(&0) => buffer,
        _ => return Ok(Tensor::new(ty, shape, Vec::new())),
    };
    let axes = simplified(axes);
    if axes == [(input.len(), 1)] {
        return Ok(input.reshaped(shape));
    }

    let len = check_size(shape, ty.width())?;
    let view = View { source: buffer.clone(), ty, start, axes };
    if buffer.is_mapped() && Deferred::is_worth(len) {
        return Ok(Tensor::new(ty, shape, view.deferred(workspace, len)));
    }
    input.compute_deferred();
    let view = view.ready_for_chunks();
    let mut out = Allocation::zeroed(len);
    let fill = |scratch: &mut _, index, chunk: &mut _| view.fill(index, chunk, scratch);
    workspace.each_chunk(&mut out, view.chunk_bytes(), len / ty.width(), fill);
    Ok(Tensor::new(ty, shape, out))
}

/// It is copied in chunks, each of some steps along its first axis.
#[derive(Clone)]
struct View {
    source: Buffer,
    ty: ElementType,
    start: usize,
    axes: Vec<Axis>,
}

impl View {
    /// The bytes of one step.
    fn step_bytes(&self) -> usize {
        self.axes[1..].iter().map(|axis| axis.0).product::<usize>() * self.ty.width()
    }

    fn steps_per_chunk(&self) -> usize {
        let (size, stride) = self.axes[0];
        let steps = (CHUNK / self.step_bytes()).max(1);
        size.min(if stride == 1 { steps.next_multiple_of(TILE) } else { steps })
    }

    fn chunk_bytes(&self) -> usize {
        self.steps_per_chunk() * self.step_bytes()
    }

    fn axes_of_chunk(&self, steps: usize) -> Vec<Axis> {
        [&[(steps, self.axes[0].1)], &self.axes[1..]].concat()
    }

    /// How many elements in a row are also neighbours in the source.
    fn run_length(&self) -> usize {
        self.axes.last().filter(|axis| axis.1 == 1).map_or(1, |axis| axis.0)
    }

    /// Whether it is quicker to fetch each run than all that lies between them, as for a few columns.
    fn is_sparse(&self) -> bool {
        let (before, after) = reach(&self.axes);
        let runs = self.axes.iter().map(|axis| axis.0).product::<usize>() / self.run_length();
        runs > 1 && (before + after) / runs >= self.run_length() + SPARSE_GAP
    }

    /// Decodes the whole source, unless each chunk needs only a little of it.
    fn ready_for_chunks(&self) -> Self {
        let (before, after) = reach(&self.axes_of_chunk(self.steps_per_chunk()));
        if self.is_sparse() || (before + after) * self.ty.width() <= 2 * self.chunk_bytes() {
            return self.clone();
        }
        Self { source: Buffer::Computed(self.source.decode()), ..self.clone() }
    }

    fn fill(&self, index: usize, chunk: &mut [u8], scratch: &mut Vec<u8>) {
        let width = self.ty.width();
        if self.is_sparse() {
            return self.fetch_runs(index * self.chunk_bytes() / width, self.run_length(), chunk);
        }
        let axes = self.axes_of_chunk(chunk.len() / self.step_bytes());
        let origin = step(self.start, index * self.steps_per_chunk(), self.axes[0].1);
        let (before, after) = reach(&axes);
        let bytes =
            self.source.read((origin - before) * width..(origin + after + 1) * width, scratch);
        copy_view(self.ty, bytes, before, &axes, 0, chunk);
    }

    fn deferred(self, workspace: &Workspace, len: usize) -> Deferred {
        let mut head = vec![0; HEAD.next_multiple_of(self.ty.width())];
        self.fetch_runs(0, 1, &mut head);
        Deferred::new(workspace, len, head, self.chunk_bytes(), move || {
            let view = self.ready_for_chunks();
            Box::new(move |index, chunk| view.fill(index, chunk, &mut Vec::new()))
        })
    }

    /// Fills `out` with its elements from `first` on, `length` of them at a time.
    fn fetch_runs(&self, first: usize, length: usize, out: &mut [u8]) {
        let width = self.ty.width();
        for (index, run) in out.chunks_mut(length * width).enumerate() {
            self.source.copy_to(self.source_of(first + index * length) * width, run);
        }
    }

    /// Which element of the source the view has at `index`.
    fn source_of(&self, mut index: usize) -> usize {
        let mut position = self.start;
        for &(size, stride) in self.axes.iter().rev() {
            position = step(position, index % size, stride);
            index /= size;
        }
        position
    }
}

/// Without axes of size 1, and with neighbours joined where one continues the other.
fn simplified(axes: &[Axis]) -> Vec<Axis> {
    let mut joined: Vec<Axis> = Vec::new();
    for &(size, stride) in axes.iter().filter(|axis| axis.0 != 1) {
        match joined.last_mut() {
            Some(outer) if outer.1 == stride * size as isize => *outer = (outer.0 * size, stride),
            _ => joined.push((size, stride)),
        }
    }
    if joined.is_empty() { vec![(1, 1)] } else { joined }
}

/// How many elements before and after its first one a view extends.
fn reach(axes: &[Axis]) -> (usize, usize) {
    let extent = |sign: isize| {
        axes.iter().map(|&(size, stride)| (size - 1) * (stride * sign).max(0) as usize).sum()
    };
    (extent(-1), extent(1))
}
