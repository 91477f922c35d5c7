//! `tosa-set-input-shapes`: pins the dynamic sizes of arguments, and propagates them.

use foldhash::HashSet;

use super::infer_shapes::{self, Inference};
use super::local::spell_out_sizes;
use crate::diagnostic::{Result, counted};
use crate::dialect::{Module, Op};
use crate::ir::{Dim, OpId, Type, ValueId};
use crate::passes::context::{Context, PassResult};

/// With no option, each dynamic leading size becomes 1.
#[derive(Default)]
pub struct Options {
    /// For each leading size that is still dynamic.
    pub batch: Option<usize>,
    pub requests: Vec<Request>,
    /// Empty for the usual ones.
    pub function: String,
}

/// The shape that the user asks of one argument.
pub struct Request {
    pub argument: usize,
    pub dims: Vec<Dim>,
}

pub fn run(module: &mut Module, context: &mut Context, options: &Options) -> PassResult {
    let Options { batch, requests, function } = options;
    let batch = batch.or(requests.is_empty().then_some(1));
    let functions = chosen_functions(module, function, !requests.is_empty())?;
    let inference = pin_arguments(module, context, &functions, requests, batch)?;
    // Later conflicts are mostly echoes of the first.
    if let Some(conflict) = inference.finish(&functions).into_iter().next() {
        return Err(conflict.note(None, "this follows from the pinned shapes").into());
    }
    spell_out_sizes(module, context);
    Ok(())
}

/// `tosa-experimental-input-shape` leaves the types inside the functions to shape inference.
#[allow(clippy::ptr_arg, reason = "a pass gets a reference to the options that it holds")]
pub fn pin_only(module: &mut Module, context: &mut Context, requests: &Vec<Request>) -> PassResult {
    let functions = chosen_functions(module, "", false)?;
    pin_arguments(module, context, &functions, requests, None)?
        .finish_without_inferring(&functions);
    Ok(())
}

/// Starts an inference in which the arguments of `functions` have their new types.
fn pin_arguments<'m>(
    module: &'m mut Module,
    context: &'m mut Context,
    functions: &[OpId],
    requests: &[Request],
    batch: Option<usize>,
) -> Result<Inference<'m>> {
    let mut pinned = Vec::new();
    for &function in functions {
        pinned.extend(pinned_arguments(module.op(function), requests, batch)?);
    }
    let options =
        infer_shapes::Options { refines_results: true, folds_shapes: true, trims_windows: true };
    let mut inference = Inference::new(module, options, &mut context.journal);
    pinned.into_iter().for_each(|(argument, ty)| _ = inference.refine(argument, ty.dims()));
    Ok(inference)
}

/// The named function, or else those that nothing calls. Whole shapes are meant for `@main`, if
/// that is one of them.
fn chosen_functions(module: &Module, name: &str, has_shapes: bool) -> Result<Vec<OpId>> {
    let defined = || module.functions().filter(|function| function.body(0).is_some());
    let named = |name: &str| -> Vec<_> {
        defined().filter(|function| function.symbol() == Some(name.as_bytes())).collect()
    };
    let name = name.trim_start_matches('@');
    let mut chosen = named(if name.is_empty() && has_shapes { "main" } else { name });
    if chosen.is_empty() && name.is_empty() {
        let calls = module.callees();
        let is_recursion = |call, callee| module.op(call).ancestors().any(|op| op.id == callee);
        let called: HashSet<_> = calls
            .into_iter()
            .filter(|&(call, to)| !is_recursion(call, to))
            .map(|it| it.1)
            .collect();
        chosen = defined().filter(|function| !called.contains(&function.id)).collect();
    }
    match (chosen.is_empty(), name) {
        (true, "") if has_shapes => {
            Err(module.op(module.root).error("expected a function to set shapes on, found none"))
        }
        (false, _) | (_, "") => Ok(chosen.into_iter().map(|function| function.id).collect()),
        _ => Err(module.op(module.root).error(format_args!("no function @{name} has a body here"))),
    }
}

fn pinned_arguments(
    function: Op,
    requests: &[Request],
    batch: Option<usize>,
) -> Result<Vec<(ValueId, Type)>> {
    let mut types = function.signature().0.to_vec();
    for Request { argument, dims } in requests {
        let refusal = |why: String| {
            function.error(format_args!("argument {argument} of {} {why}", function.symbol_text()))
        };
        let count = types.len();
        let ty = types.get_mut(*argument).ok_or_else(|| {
            refusal(format!("does not exist: it has {}", counted(count, "argument")))
        })?;
        *ty = pin(ty, dims).map_err(|why| refusal(format!("is {ty}, {why}")))?;
    }
    for ty in types.iter_mut().filter(|ty| ty.is_tensor()) {
        if let Some([None, rest @ ..]) = ty.dims() {
            *ty = ty.with_dims(Some([&[batch], rest].concat()));
        }
    }
    let arguments = function.body(0).map(|body| function.module.arguments(body));
    Ok(arguments.unwrap_or_default().iter().copied().zip(types).collect())
}

fn pin(ty: &Type, dims: &[Dim]) -> Result<Type, String> {
    if !ty.is_tensor() {
        return Err("which is not a tensor".into());
    }
    let Some(declared) = ty.dims() else { return Ok(ty.with_dims(Some(dims.to_vec()))) };
    if declared.len() != dims.len() {
        return Err(format!(
            "so its shape must have rank {}, found {}",
            declared.len(),
            dims.len()
        ));
    }
    let one = |(axis, (&declared, &given)): (usize, (&Dim, &Dim))| match (declared, given) {
        (Some(fixed), Some(given)) if fixed != given => {
            Err(format!("so dimension {axis} must have the size {fixed}, found {given}"))
        }
        _ => Ok(declared.or(given)),
    };
    let dims = declared.iter().zip(dims).enumerate().map(one).collect::<Result<_, _>>()?;
    Ok(ty.with_dims(Some(dims)))
}
