//! `tosa-store-weights`: stores large `f32` weights as `f16` or `bf16`, each behind a cast.

use std::fmt::Write;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::diagnostic::{Result, counted};
use crate::dialect::{Expr, Family, Module, NewOp, Op, OpKind, Param};
use crate::eval;
use crate::ir::{Attr, Blob, Elements, OpId, Resource, Text};
use crate::passes::analyses::stored_weights::is_large_weight;
use crate::passes::context::{Context, PassResult};
use crate::rewrite::{Edit, Policy, Rule};
use crate::tensor::{ElementType, FloatFormat, Lane, Tensor, Workspace};

const ROUNDED: Rule = Rule::rounding("store-weight");
/// For a weight that was trained in the narrow type.
const UNCHANGED: Rule = Rule::exact("store-weight-exactly");

/// How many elements are measured at a time, so that they stay in the cache.
const CHUNK: usize = 1 << 12;

pub struct Options {
    pub format: FloatFormat,
}

/// What rounding does to the finite elements of a weight.
#[derive(Clone, Copy, Default)]
struct Rounding {
    largest_element: f64,
    /// Infinite if one overflows.
    largest_error: f64,
}

/// What the pass has done so far.
#[derive(Default)]
struct Summary {
    stored: usize,
    left: usize,
    largest_error: f64,
    /// As a share of the largest element of the same weight.
    largest_relative_error: f64,
}

pub fn run(module: &mut Module, context: &mut Context, options: &Options) -> PassResult {
    let format = options.format;
    let bytes_before = module.constant_bytes();
    let summary =
        context.under(Policy::with_rounding, |context| store_all(module, context, format))?;
    let Summary { stored, left, largest_error, largest_relative_error } = summary;
    let narrow = ElementType::Float(format);
    let out = &mut context.output;
    let _ = write!(out, "stored {} as {narrow} and left {left}", counted(stored, "weight"));
    if stored > 0 {
        let _ = write!(
            out,
            ": {bytes_before} constant bytes are now {}; the largest error is {largest_error:.3e}, \
             and none is above {largest_relative_error:.3e} of its weight's largest element",
            module.constant_bytes(),
        );
    }
    out.push('\n');
    Ok(())
}

fn store_all(module: &mut Module, context: &mut Context, format: FloatFormat) -> Result<Summary> {
    let weights = weights(module);
    let mut resources = NarrowResources::new(module);
    let mut summary = Summary::default();
    let mut warnings = Vec::new();
    let mut rewriter = context.rewriter(module);
    for id in weights {
        let op = rewriter.module().op(id);
        let data = op.result().constant().expect("a weight has its data");
        let rounding = Rounding::of(&op.module.workspace, &data, format);
        if let Some(why) = rounding.objection(format) {
            warnings.push(op.error(format_args!("this weight stays f32, since {why}")));
            summary.left += 1;
            continue;
        }
        let narrow = eval::convert(&op.module.workspace, &data, ElementType::Float(format));
        let narrow = narrow.map_err(|why| op.error(why))?;
        let cast = NewOp::cast(resources.constant_like(op, narrow), op.ty());
        let rule = if rounding.largest_error == 0.0 { UNCHANGED } else { ROUNDED };
        rewriter.apply_edit(rule, id, Edit::replace(cast))?;
        summary.add(rounding);
    }
    context.journal.warnings.extend(warnings);
    Ok(summary)
}

fn weights(module: &Module) -> Vec<OpId> {
    let is_weight = |op: &Op| {
        op.family() == Family::Constant
            && op.ty().is_tensor()
            && op.ty().number() == Some(ElementType::F32)
            && op.result().constant().is_some_and(|data| is_large_weight(&data))
    };
    module.ops().filter(is_weight).map(|op| op.id).collect()
}

impl Summary {
    fn add(&mut self, Rounding { largest_element, largest_error }: Rounding) {
        self.stored += 1;
        self.largest_error = self.largest_error.max(largest_error);
        if largest_error > 0.0 {
            let relative = largest_error / largest_element;
            self.largest_relative_error = self.largest_relative_error.max(relative);
        }
    }
}

impl Rounding {
    /// It reads `data` piece by piece, and keeps none of it.
    fn of(workspace: &Workspace, data: &Tensor, format: FloatFormat) -> Self {
        let mut pieces = vec![Self::default(); data.len().div_ceil(CHUNK)];
        let measure = |scratch: &mut Scratch, index: usize, piece: &mut [Self]| {
            piece[0] = scratch.measure(data, index * CHUNK, ElementType::Float(format));
        };
        workspace.each_chunk(&mut pieces, 1, data.len(), measure);
        pieces.into_iter().fold(Self::default(), Self::worst_of)
    }

    fn worst_of(self, other: Self) -> Self {
        Self {
            largest_element: self.largest_element.max(other.largest_element),
            largest_error: self.largest_error.max(other.largest_error),
        }
    }

    /// Why the weight must not be rounded, if it must not.
    fn objection(self, format: FloatFormat) -> Option<String> {
        let Self { largest_element, largest_error } = self;
        let narrow = ElementType::Float(format);
        if largest_error.is_infinite() {
            Some(format!("an element of size {largest_element:.3e} would overflow {narrow}"))
        } else if largest_error > 0.0 && largest_element < format.smallest_normal() {
            Some(format!(
                "even its largest element, {largest_element:.3e}, would underflow {narrow}"
            ))
        } else {
            None
        }
    }
}

/// What a thread reuses from one piece to the next.
#[derive(Default)]
struct Scratch {
    exact: Vec<f64>,
    rounded: Vec<f64>,
    bytes: Vec<u8>,
}

impl Scratch {
    fn measure(&mut self, data: &Tensor, start: usize, narrow: ElementType) -> Rounding {
        let count = CHUNK.min(data.len() - start);
        self.exact.resize(count, 0.0);
        self.rounded.resize(count, 0.0);
        data.load(start, &mut self.exact, &mut self.bytes);
        self.bytes.resize(count * narrow.width(), 0);
        f64::store(narrow, &self.exact, &mut self.bytes);
        f64::load(narrow, &self.bytes, &mut self.rounded);

        let mut worst = Rounding::default();
        for (exact, rounded) in self.exact.iter().zip(&self.rounded) {
            // A new maximum is rare, so these branches cost less than `max` would.
            if exact.abs() > worst.largest_element && exact.is_finite() {
                worst.largest_element = exact.abs();
            }
            // An infinity or a NaN gives a NaN here, which is not larger.
            if (exact - rounded).abs() > worst.largest_error {
                worst.largest_error = (exact - rounded).abs();
            }
        }
        worst
    }
}

/// A weight in a resource gets a narrow resource, which its other views then share.
struct NarrowResources {
    by_wide_name: HashMap<Text, Arc<Resource>>,
    taken_names: HashSet<Text>,
}

impl NarrowResources {
    fn new(module: &Module) -> Self {
        let others = module.other_resources.iter().flat_map(|group| &group.entries);
        let viewed = module.resources.names();
        let taken_names = viewed.chain(others.map(|(name, _)| name)).cloned().collect();
        Self { by_wide_name: HashMap::default(), taken_names }
    }

    /// A constant of `data`, in the form that `wide` has.
    fn constant_like(&mut self, wide: Op, data: Tensor) -> Expr {
        let ty = wide.ty().with_element(data.element_type());
        let Some(resource) = wide.result().resource() else { return Expr::constant(data, &ty) };
        let narrow = self.by_wide_name.entry(resource.name.clone()).or_insert_with(|| {
            let suffix = format!("_{}", data.element_type());
            let mut name = [&resource.name, suffix.as_bytes()].concat();
            while !self.taken_names.insert(name[..].into()) {
                name.push(b'_');
            }
            let workspace = wide.module.workspace.clone();
            let blob = Blob {
                alignment: resource.blob.get().map_or(4, |blob| blob.alignment),
                data: data.to_buffer().stored_in(&workspace),
                workspace,
            };
            Arc::new(Resource { name: name.into(), blob: blob.into() })
        });
        let values = Elements::from_resource(&ty.with_shape(data.shape()), narrow.clone());
        let constant = NewOp::new(OpKind::Const, [] as [Expr; 0], &values.ty);
        constant.with(Param::Values, Attr::from(values)).into()
    }
}
