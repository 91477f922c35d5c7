//! `--tosa-set-input-shapes`: pins the dynamic sizes of arguments, and propagates them.

use foldhash::HashSet;

use super::infer_shapes::{Inference, Settings};
use super::spell_out::spell_out_sizes;
use crate::diagnostic::{Result, counted};
use crate::dialect::{Module, Op, shape::MAX_RANK};
use crate::ir::{Dim, Type, ValueId};
use crate::passes::{Context, OptionDef, OptionKind, Options, PassDef, PassResult};
use crate::tensor::element_count;

pub static PASS: PassDef = PassDef {
    name: "tosa-set-input-shapes",
    summary: "Pin dynamic argument sizes and propagate them",
    options: &[
        OptionDef::new("batch", OptionKind::Text(check_batch), ""),
        OptionDef::new("shapes", OptionKind::Text(check_shapes), ""),
        OptionDef::new("args", OptionKind::Text(check_shapes), ""),
        OptionDef::new("function", OptionKind::Text(|_| Ok(())), ""),
    ],
    run,
};

/// As upstream's pass, it leaves the types inside the functions to `--tosa-infer-shapes`.
pub static WITHOUT_INFERENCE: PassDef = PassDef {
    name: "tosa-experimental-input-shape",
    summary: "Pin argument shapes, and infer nothing",
    options: &[OptionDef::new("args", OptionKind::Text(check_shapes), "")],
    run: pin_only,
};

/// The shape that the user asks of one argument.
struct Request {
    argument: usize,
    dims: Vec<Dim>,
}

fn check_batch(text: &str) -> Result<(), String> {
    size(text).map(drop).ok_or_else(|| "a size of at least 1".into())
}

fn check_shapes(text: &str) -> Result<(), String> {
    requests(text).map(drop).ok_or_else(|| "a list such as `1x8,_,?x4` or `arg2:1x8`".into())
}

fn size(text: &str) -> Option<usize> {
    text.parse::<i64>().ok().filter(|&size| size > 0)?.try_into().ok()
}

/// An entry is for the argument at its position, unless it names one. `_` or nothing skips one.
fn requests(text: &str) -> Option<Vec<Request>> {
    let entries = text.split([',', ';']).map(str::trim).enumerate();
    let one = |(position, entry): (usize, &str)| {
        let (argument, shape) = match entry.split_once([':', '=']) {
            Some((name, shape)) => {
                (name.trim_start_matches('%').trim_start_matches("arg").parse().ok()?, shape)
            }
            None => (position, entry),
        };
        Some(Request { argument, dims: dims(shape.trim())? })
    };
    entries.filter(|(_, entry)| !matches!(*entry, "" | "_")).map(one).collect()
}

/// `1x?x8`, or a whole type such as `tensor<1x?x8xf32>`, of which only the sizes count.
fn dims(text: &str) -> Option<Vec<Dim>> {
    let inner = text.strip_prefix("tensor<").and_then(|rest| rest.strip_suffix('>'));
    let mut parts: Vec<_> = inner.unwrap_or(text).split('x').collect();
    let is_element = |part: &mut &str| {
        ["i", "si", "ui", "f", "bf"].iter().any(|prefix| {
            part.strip_prefix(prefix).is_some_and(|bits| bits.starts_with(char::is_numeric))
        })
    };
    parts.pop_if(is_element);
    let dim = |part| if matches!(part, "?" | "-1") { Some(None) } else { size(part).map(Some) };
    let dims: Vec<Dim> = parts.into_iter().map(dim).collect::<Option<_>>()?;
    let sizes: Vec<_> = dims.iter().flatten().copied().collect();
    (dims.len() <= MAX_RANK && element_count(&sizes).is_some()).then_some(dims)
}

fn run(module: &mut Module, options: &Options, context: &mut Context) -> PassResult {
    let lists = ["shapes", "args"].map(|name| requests(options.text(name)).unwrap_or_default());
    let requests: Vec<_> = lists.into_iter().flatten().collect();
    let batch = size(options.text("batch")).or(requests.is_empty().then_some(1));

    let mut functions = Vec::new();
    let mut pinned = Vec::new();
    for function in chosen_functions(module, options.text("function"), !requests.is_empty())? {
        functions.push(function.id);
        pinned.extend(pinned_arguments(function, &requests, batch)?);
    }
    let settings = Settings { refines_results: true, folds_shapes: true };
    let mut inference = Inference::new(module, settings, &mut context.journal);
    pinned.into_iter().for_each(|(argument, ty)| _ = inference.refine(argument, ty.dims()));
    // Later conflicts are mostly echoes of the first.
    if let Some(conflict) = inference.finish(&functions).into_iter().next() {
        return Err(conflict.note(None, "this follows from the pinned shapes").into());
    }
    spell_out_sizes(module);
    Ok(())
}

fn pin_only(module: &mut Module, options: &Options, context: &mut Context) -> PassResult {
    let requests = requests(options.text("args")).unwrap_or_default();
    let mut functions = Vec::new();
    let mut pinned = Vec::new();
    for function in chosen_functions(module, "", false)? {
        functions.push(function.id);
        pinned.extend(pinned_arguments(function, &requests, None)?);
    }
    let settings = Settings { refines_results: true, folds_shapes: false };
    let mut inference = Inference::new(module, settings, &mut context.journal);
    pinned.into_iter().for_each(|(argument, ty)| _ = inference.refine(argument, ty.dims()));
    inference.finish_without_inferring(&functions);
    Ok(())
}

/// The named function, or else those that nothing calls. Whole shapes are meant for `@main`, if
/// that is one of them.
fn chosen_functions<'m>(module: &'m Module, name: &str, has_shapes: bool) -> Result<Vec<Op<'m>>> {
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
        (false, _) | (_, "") => Ok(chosen),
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
