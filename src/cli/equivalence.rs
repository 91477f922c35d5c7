//! `--check-equivalence`: evaluates each function before and after the passes.

use std::fmt::Write;

use foldhash::HashMap;

use super::flags::Flags;
use super::{arguments, run, tell};
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{Module, Op};
use crate::eval::{self, EvalError, Fault, Program, Results};
use crate::ir::Type;
use crate::passes::Context;
use crate::tensor::Tensor;

/// A function's name, after those of the modules that it is in.
type Path = Vec<Vec<u8>>;

/// What a function gave before the passes.
struct Baseline {
    path: Path,
    arguments: Vec<Tensor>,
    results: Results,
}

/// Why a function does not pass.
enum Objection {
    /// Its results have changed, or are no longer defined.
    Differs(Diagnostic),
    /// It now needs more than the evaluator can do, which shows nothing about the passes.
    Unchecked(Diagnostic),
}

/// Prints the differences, and fails unless every function could be evaluated and agrees.
pub fn check(original: Module, optimized: &Module, flags: &Flags) -> Result<(), Vec<Diagnostic>> {
    let after: HashMap<_, _> = functions(optimized).collect();
    let before: Vec<_> = match flags.arg.is_empty() {
        true => functions(&original).collect(),
        false => run::entry(&original, flags.run.as_deref().unwrap_or_default())
            .map(|entry| vec![(path(entry), entry)])?,
    };
    let (old, new) = (Program::of(&original), Program::of(optimized));
    let (mut errors, mut suspects, mut checked) = (Vec::new(), Vec::new(), 0);
    for (path, function) in before {
        // A private function that is gone was checked through its callers.
        let Some(&counterpart) = after.get(&path) else {
            errors
                .extend(function.is_public().then(|| function.error("the passes have removed it")));
            continue;
        };
        checked += 1;
        match baseline(&old, function, counterpart, flags) {
            Err(error) => errors.push(error.note(
                None,
                format!("so {} could not be evaluated, and is not checked", function.symbol_text()),
            )),
            Ok((arguments, results)) => {
                let (baseline, mut summary) =
                    (Baseline { path, arguments, results }, String::new());
                match baseline.compare(&new, counterpart, &mut summary) {
                    Ok(()) => {}
                    Err(Objection::Differs(error)) => suspects.push((baseline, error)),
                    Err(Objection::Unchecked(error)) => errors.push(error),
                }
                tell(&summary);
            }
        }
    }
    if checked == 0 && errors.is_empty() {
        errors.push(Diagnostic::new(
            original[original.root].origin.position,
            "there is no function to check",
        ));
    }
    errors.extend(blame(original, suspects, flags));
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn path(function: Op) -> Path {
    [function]
        .into_iter()
        .chain(function.ancestors())
        .map(|op| op.symbol().unwrap_or_default().to_vec())
        .collect()
}

fn functions(module: &Module) -> impl Iterator<Item = (Path, Op<'_>)> {
    module
        .functions()
        .filter(|function| function.body(0).is_some())
        .map(|function| (path(function), function))
}

/// The first arguments on which `function` is defined, and its results. A pass may have pinned sizes.
fn baseline(
    program: &Program,
    function: Op,
    counterpart: Op,
    flags: &Flags,
) -> Result<(Vec<Tensor>, Results)> {
    let evaluate = |arguments: Vec<Tensor>| {
        let results = run::call(program, function, &arguments);
        Ok((arguments, results.map_err(|fault| fault.diagnostic(function.module))?))
    };
    if !flags.arg.is_empty() {
        return evaluate(arguments::read(function, &flags.arg)?);
    }
    let pin = |(old, new): (&Type, &Type)| {
        if old.is_tensor() && new.is_tensor() {
            old.with_dims(new.dims().map(<[_]>::to_vec))
        } else {
            *old
        }
    };
    let types: Vec<_> =
        function.signature().0.iter().zip(counterpart.signature().0).map(pin).collect();
    let mut attempts = eval::samples(&types)
        .map(|arguments| evaluate(arguments.map_err(|error| function.error(error))?));
    let first = attempts.next().expect("there is always one set of arguments");
    first.or_else(|error| attempts.find_map(Result::ok).ok_or(error))
}

impl Baseline {
    /// Appends a line per result to `summary`.
    fn compare(
        &self,
        program: &Program,
        function: Op,
        summary: &mut String,
    ) -> Result<(), Objection> {
        let adapt =
            |(argument, &ty): (&Tensor, &Type)| eval::convert(argument, eval::element_of(ty)?);
        let arguments = self
            .arguments
            .iter()
            .zip(function.signature().0)
            .map(adapt)
            .collect::<Result<Vec<_>, _>>();
        let name = function.symbol_text();
        let object = |fault: Fault| {
            let note = format!("so {name} could not be evaluated after the passes");
            let error = fault.diagnostic(function.module).note(None, note);
            match fault.error {
                EvalError::Unpredictable(_) | EvalError::Invalid(_) => Objection::Differs(error),
                _ => Objection::Unchecked(error),
            }
        };
        let results = arguments
            .map_err(|error| Fault { op: function.id, error })
            .and_then(|arguments| run::call(program, function, &arguments))
            .map_err(object)?;
        let mut verdict = Ok(());
        for (index, (expected, found)) in self.results.iter().zip(&results).enumerate() {
            let eval::Difference { largest, tolerance, is_acceptable } =
                eval::compare(expected, found);
            let allowed = tolerance
                .map_or("must be exact".into(), |share| format!("relative tolerance {share:e}"));
            let largest = if largest == 0.0 { "0".into() } else { format!("{largest:.3e}") };
            let _ = writeln!(
                summary,
                "{name} result {index}: largest difference {largest} ({allowed})"
            );
            if !is_acceptable && verdict.is_ok() {
                verdict = Err(function.error(format_args!(
                    "result {index} of {name} differs by up to {largest} ({allowed})"
                )));
            }
        }
        verdict.map_err(Objection::Differs)
    }
}

/// Runs the passes again, one at a time, to find the first after which each suspect disagrees.
fn blame(
    mut module: Module,
    mut suspects: Vec<(Baseline, Diagnostic)>,
    flags: &Flags,
) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for pass in &flags.passes {
        if suspects.is_empty()
            || pass.run(&mut module, &mut Context::new(flags.strict_float)).is_err()
        {
            break;
        }
        let now: HashMap<_, _> = functions(&module).collect();
        let program = Program::of(&module);
        suspects.retain(|(baseline, _)| {
            let verdict = now
                .get(&baseline.path)
                .map(|&now| baseline.compare(&program, now, &mut String::new()));
            let Some(Err(Objection::Differs(error))) = verdict else { return true };
            let note = format!("the first pass at fault is --{}", pass.def.name);
            errors.push(error.note(None, note));
            false
        });
    }
    errors.extend(suspects.into_iter().map(|(_, error)| error));
    errors
}
