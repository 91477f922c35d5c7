//! Applies a scalar rule to whole tensors. Splats, broadcasting, chunks and threads live here.

use multiversion::multiversion;

use super::{Call, EvalError, Result, allocate, strided};
use crate::tensor::{ElementType, Lane, Tensor, fill_chunks};

/// What a scalar rule returns: its value, or why that is unpredictable.
pub type ScalarResult<T> = Result<T, &'static str>;

pub const OVERFLOW: &str = "an integer overflows";

/// Elements per chunk: the lanes of three operands and a result fit in the second-level cache.
const CHUNK: usize = 2048;

impl Call<'_> {
    /// For an op on floats.
    pub fn floats<const N: usize>(&self, rule: impl Fn([f64; N]) -> f64 + Sync) -> Result<Tensor> {
        self.apply(true, |lanes| Ok(rule(lanes)))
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
        let fits = |ty| if floats { has_float_arithmetic(ty) } else { !ty.is_float() };
        if !fits(self.ty) || !self.inputs().iter().all(|input| fits(input.element_type())) {
            return Err(self.unsupported());
        }
        map(std::array::from_fn(|index| &self.operands[index]), self.ty, &self.shape, rule)
    }
}

pub fn has_float_arithmetic(ty: ElementType) -> bool {
    matches!(ty, ElementType::Float(format) if format.has_arithmetic())
}

/// Broadcasts `inputs` to `shape`, and makes each element of a tensor of `ty` from theirs.
pub fn map<const N: usize, A: Lane, R: Lane>(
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
    map_chunks(&inputs, ty, shape, &|lanes: &[Vec<A>], out| {
        each(std::array::from_fn(|index| &lanes[index][..]), out, &rule)
    })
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

type ChunkRule<'a, A, R> = dyn Fn(&[Vec<A>], &mut [R]) -> ScalarResult<()> + Sync + 'a;

/// Not generic in the rule, so that there are four copies of it rather than a hundred.
fn map_chunks<A: Lane, R: Lane>(
    inputs: &[&Tensor],
    ty: ElementType,
    shape: &[usize],
    rule: &ChunkRule<A, R>,
) -> Result<Tensor> {
    let mut out = allocate(ty, shape)?;
    let inputs =
        inputs.iter().map(|input| strided::broadcast(input, shape)).collect::<Result<Vec<_>>>()?;
    let fill = |(lanes, results, scratch): &mut (Vec<Vec<A>>, Vec<R>, Vec<u8>),
                index,
                chunk: &mut [u8]| {
        let count = chunk.len() / ty.width();
        lanes.resize(inputs.len(), Vec::new());
        for (lanes, input) in lanes.iter_mut().zip(&inputs) {
            lanes.resize(count, A::default());
            input.load(index * CHUNK, lanes, scratch);
        }
        results.resize(count, R::default());
        rule(lanes, results).map(|()| R::store(ty, results, chunk))
    };
    fill_chunks(&mut out, CHUNK * ty.width(), shape.iter().product(), fill)
        .map_err(EvalError::Unpredictable)?;
    Ok(Tensor::new(ty, shape, out))
}
