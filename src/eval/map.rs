//! Applies a scalar rule to whole tensors. Splats, broadcasting, chunks and threads live here.

use std::sync::Arc;

use multiversion::multiversion;

use super::functions::{self, Function};
use super::strided::Broadcast;
use super::{Call, EvalError, Result, allocate, check_size};
use crate::tensor::{Buffer, Deferred, ElementType, HEAD, Lane, Tensor, Workspace};

/// What a scalar rule returns: its value, or why that is unpredictable.
pub type ScalarResult<T> = Result<T, &'static str>;

pub const OVERFLOW: &str = "an integer overflows";

/// Elements per chunk: the lanes of three operands and a result fit in the second-level cache.
const CHUNK: usize = 2048;

impl Call<'_> {
    /// For an op on floats.
    pub fn floats<const N: usize, F: Lane>(
        &self,
        rule: impl Fn([F; N]) -> F + Sync,
    ) -> Result<Tensor> {
        self.apply(true, |lanes| Ok(rule(lanes)))
    }

    /// For an op on floats that is as quick as to copy them.
    pub fn arithmetic<const N: usize, F: Lane>(
        &self,
        rule: impl Fn([F; N]) -> F + Copy + Send + Sync + 'static,
    ) -> Result<Tensor> {
        self.check_types(true)?;
        map_quickly(
            self.workspace,
            std::array::from_fn(|index| &self.operands[index]),
            self.ty,
            &self.shape,
            rule,
        )
    }

    /// For a function of one float.
    pub fn function<F: Function>(&self, function: &F) -> Result<Tensor> {
        let input = &self.operands[0];
        if self.ty != ElementType::F32 || !self.fits_f32() || input.as_splat().is_some() {
            return self.floats(|[x]| F::exact(x));
        }
        map_chunks(self.workspace, &[input], self.ty, &self.shape, &|lanes, out| {
            functions::apply(function, &lanes[0], out);
            Ok(())
        })
    }

    /// Whether arithmetic in `f32` gives the same bits as in `f64`.
    pub fn fits_f32(&self) -> bool {
        is_common_float(self.ty) && self.inputs().iter().all(|it| it.element_type() == self.ty)
    }

    /// For an op on integers or booleans. A value outside the result type is unpredictable.
    pub fn integers<const N: usize>(
        &self,
        rule: impl Fn([i128; N]) -> ScalarResult<i128> + Sync,
    ) -> Result<Tensor> {
        let range = self.ty.range();
        self.apply(false, |lanes| {
            rule(lanes)
                .and_then(|value| if range.contains(&value) { Ok(value) } else { Err(OVERFLOW) })
        })
    }

    /// For an op that keeps the low bits of its result.
    pub fn wrapping<const N: usize>(
        &self,
        rule: impl Fn([i128; N]) -> ScalarResult<i128> + Sync,
    ) -> Result<Tensor> {
        self.apply(false, rule)
    }

    /// For an op whose inputs and result are all floats, or all not.
    pub fn apply<const N: usize, L: Lane>(
        &self,
        floats: bool,
        rule: impl Fn([L; N]) -> ScalarResult<L> + Sync,
    ) -> Result<Tensor> {
        self.check_types(floats)?;
        map(
            self.workspace,
            std::array::from_fn(|index| &self.operands[index]),
            self.ty,
            &self.shape,
            rule,
        )
    }

    fn check_types(&self, floats: bool) -> Result<()> {
        let fits = |ty| if floats { has_float_arithmetic(ty) } else { !ty.is_float() };
        let all_fit = fits(self.ty) && self.inputs().iter().all(|input| fits(input.element_type()));
        if all_fit { Ok(()) } else { Err(self.unsupported()) }
    }
}

/// Those that vector code converts, and that `f32` holds.
pub fn is_common_float(ty: ElementType) -> bool {
    matches!(ty, ElementType::F32 | ElementType::F16 | ElementType::BF16)
}

pub fn has_float_arithmetic(ty: ElementType) -> bool {
    matches!(ty, ElementType::Float(format) if format.has_arithmetic())
}

/// Whether the elements are floats that a cast or a product can read.
pub fn is_readable_float(ty: ElementType) -> bool {
    has_float_arithmetic(ty) || matches!(ty, ElementType::BlockScaled(_))
}

/// Broadcasts `inputs` to `shape`, and makes each element of a tensor of `ty` from theirs.
pub fn map<const N: usize, A: Lane, R: Lane>(
    workspace: &Workspace,
    inputs: [&Tensor; N],
    ty: ElementType,
    shape: &[usize],
    rule: impl Fn([A; N]) -> ScalarResult<R> + Sync,
) -> Result<Tensor> {
    let splats = inputs.map(Tensor::as_splat);
    if splats.iter().all(Option::is_some) {
        let value = rule(splats.map(|splat| splat.map_or(A::default(), A::of)));
        return Ok(Tensor::splat(value.map_err(EvalError::Unpredictable)?.to_scalar(ty), shape));
    }
    map_chunks(workspace, &inputs, ty, shape, &|lanes: &[Vec<A>], out| {
        each(std::array::from_fn(|index| &lanes[index][..]), out, &rule)
    })
}

/// Like [`map`], for a rule that cannot fail and is as quick as a copy. On weights of the input
/// file, it is left until the result is written.
pub fn map_quickly<const N: usize, F: Lane>(
    workspace: &Workspace,
    inputs: [&Tensor; N],
    ty: ElementType,
    shape: &[usize],
    rule: impl Fn([F; N]) -> F + Copy + Send + Sync + 'static,
) -> Result<Tensor> {
    let rule = move |lanes| Ok(rule(lanes));
    if !may_defer(&inputs, ty, shape) {
        return map(workspace, inputs, ty, shape, rule);
    }
    let chunk_rule = move |lanes: &[Vec<F>], out: &mut [F]| {
        each(std::array::from_fn(|index| &lanes[index][..]), out, &rule)
    };
    defer(workspace, &inputs, ty, shape, Arc::new(chunk_rule))
}

/// An input that is kept alive must be in the file, or small.
fn may_defer(inputs: &[&Tensor], ty: ElementType, shape: &[usize]) -> bool {
    let count: usize = shape.iter().product();
    let is_free = |input: &Tensor| match input.buffer() {
        Some(buffer) if input.len() == count => buffer.is_mapped(),
        Some(_) => input.len() <= count / 256,
        None => true,
    };
    Deferred::is_worth(count.saturating_mul(ty.width()))
        && is_common_float(ty)
        && inputs.iter().any(|input| input.buffer().is_some_and(Buffer::is_mapped))
        && inputs.iter().all(|input| is_common_float(input.element_type()) && is_free(input))
}

fn defer<F: Lane>(
    workspace: &Workspace,
    inputs: &[&Tensor],
    ty: ElementType,
    shape: &[usize],
    rule: Arc<ChunkRule<'static, F, F>>,
) -> Result<Tensor> {
    const CHUNKS_AT_ONCE: usize = 16;
    let len = check_size(shape, ty.width())?;
    let inputs: Vec<_> = inputs.iter().map(|input| Broadcast::new(input, shape)).collect();
    let fill = Arc::new(move |index: usize, out: &mut [u8]| {
        let mut scratch = Scratch::default();
        for (index, chunk) in (index * CHUNKS_AT_ONCE..).zip(out.chunks_mut(CHUNK * ty.width())) {
            scratch.fill(&inputs, &*rule, ty, index, chunk).expect("the rule cannot fail");
        }
    });
    let mut head = vec![0; HEAD];
    fill(0, &mut head);
    let deferred =
        Deferred::new(workspace, len, head, CHUNKS_AT_ONCE * CHUNK * ty.width(), move || {
            let fill = fill.clone();
            Box::new(move |index, out| fill(index, out))
        });
    Ok(Tensor::new(ty, shape, deferred))
}

#[multiversion(targets("x86_64+avx2"))]
fn each<const N: usize, A: Lane, R: Lane, F: Fn([A; N]) -> ScalarResult<R>>(
    inputs: [&[A]; N],
    out: &mut [R],
    rule: &F,
) -> ScalarResult<()> {
    let inputs = inputs.map(|input| &input[..out.len()]);
    for index in 0..out.len() {
        out[index] = rule(std::array::from_fn(|input| inputs[input][index]))?;
    }
    Ok(())
}

type ChunkRule<'a, A, R> = dyn Fn(&[Vec<A>], &mut [R]) -> ScalarResult<()> + Send + Sync + 'a;

/// Not generic in the rule, so that there are a few copies of it rather than a hundred.
fn map_chunks<A: Lane, R: Lane>(
    workspace: &Workspace,
    inputs: &[&Tensor],
    ty: ElementType,
    shape: &[usize],
    rule: &ChunkRule<A, R>,
) -> Result<Tensor> {
    let mut out = allocate(ty, shape)?;
    let inputs: Vec<_> = inputs.iter().map(|input| Broadcast::new(input, shape)).collect();
    let fill = |scratch: &mut Scratch<A, R>, index, chunk: &mut [u8]| {
        scratch.fill(&inputs, rule, ty, index, chunk)
    };
    // Loading, computing and storing each take a step, and more for wider lanes.
    let work = shape.iter().product::<usize>().saturating_mul(size_of::<A>() / 2);
    workspace
        .fill_chunks(&mut out, CHUNK * ty.width(), work, fill)
        .map_err(EvalError::Unpredictable)?;
    Ok(Tensor::new(ty, shape, out))
}

/// What a thread reuses from one chunk to the next.
#[derive(Default)]
struct Scratch<A, R> {
    lanes: Vec<Vec<A>>,
    results: Vec<R>,
    bytes: Vec<u8>,
}

impl<A: Lane, R: Lane> Scratch<A, R> {
    /// Computes the chunk of this `index` of a result of `ty`.
    fn fill(
        &mut self,
        inputs: &[Broadcast],
        rule: &ChunkRule<A, R>,
        ty: ElementType,
        index: usize,
        chunk: &mut [u8],
    ) -> ScalarResult<()> {
        let count = chunk.len() / ty.width();
        self.lanes.resize(inputs.len(), Vec::new());
        for (lanes, input) in self.lanes.iter_mut().zip(inputs) {
            lanes.resize(count, A::default());
            input.load(index * CHUNK, lanes, &mut self.bytes);
        }
        self.results.resize(count, R::default());
        rule(&self.lanes, &mut self.results).map(|()| R::store(ty, &self.results, chunk))
    }
}
