//! Evaluates each function before and after some passes, and finds the pass that changed it.

use foldhash::HashMap;

use super::compare::{Difference, compare};
use super::samples::samples;
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{Module, Op};
use crate::eval::{self, EvalError, Fault, Interpreter, Program, Results};
use crate::ir::{OpId, Type};
use crate::passes::{Context, Pass};
use crate::tensor::Tensor;

/// A function's name, after those of the modules that it is in.
type Path = Vec<Vec<u8>>;

/// How far one result of one function has moved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ResultDifference {
    /// With its `@`.
    pub function: String,
    /// Which of its results this is.
    pub index: usize,
    /// The largest between two elements. Infinite if only one is NaN, or if the shapes differ.
    pub largest: f64,
    /// For floats, the share of an element's size by which it may be off.
    pub tolerance: Option<f64>,
    /// Whether every element is within that.
    pub is_acceptable: bool,
}

impl ResultDifference {
    fn summary(&self) -> String {
        let largest =
            if self.largest == 0.0 { "0".into() } else { format!("{:.3e}", self.largest) };
        match self.tolerance {
            Some(share) => format!("{largest} (relative tolerance {share:e})"),
            None => format!("{largest} (must be exact)"),
        }
    }
}

impl std::fmt::Display for ResultDifference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} result {}: largest difference {}", self.function, self.index, self.summary())
    }
}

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

pub struct Checker<'a> {
    /// Told of each op before it runs.
    observer: &'a mut dyn FnMut(Op),
    pub differences: Vec<ResultDifference>,
    pub errors: Vec<Diagnostic>,
    /// The functions that differ, until a pass is blamed for each.
    suspects: Vec<(Baseline, Diagnostic)>,
}

impl<'a> Checker<'a> {
    pub fn new(observer: &'a mut dyn FnMut(Op)) -> Self {
        Self { observer, differences: Vec::new(), errors: Vec::new(), suspects: Vec::new() }
    }

    /// Checks every function on random arguments, or else only the one of `call` on those given.
    pub fn check(
        &mut self,
        original: &Module,
        optimized: &Module,
        call: Option<(OpId, &[Tensor])>,
    ) {
        let before = Program::of(original);
        let after = Program::of(optimized);
        let counterparts = functions_by_path(optimized);
        let mut has_checked = false;
        for function in
            defined_functions(original).filter(|it| call.is_none_or(|(id, _)| id == it.id))
        {
            match counterparts.get(&path(function)) {
                Some(&counterpart) => {
                    has_checked = true;
                    match self.baseline(
                        &before,
                        function,
                        counterpart,
                        call.map(|(_, arguments)| arguments),
                    ) {
                        Ok(baseline) => self.check_function(baseline, &after, counterpart),
                        Err(error) => {
                            let note = format!(
                                "so {} could not be evaluated, and is not checked",
                                function.symbol_text()
                            );
                            self.errors.push(error.note(None, note));
                        }
                    }
                }
                None if function.is_public() => {
                    self.errors.push(function.error("the passes have removed it"))
                }
                // A private function that is gone was checked through its callers.
                None => {}
            }
        }
        if !has_checked && self.errors.is_empty() {
            let position = original[original.root].origin.position;
            self.errors.push(Diagnostic::new(position, "there is no function to check"));
        }
    }

    /// Runs the passes again, one at a time, to find the first after which each function differs.
    pub fn blame<'p>(
        &mut self,
        original: &Module,
        passes: impl Iterator<Item = &'p Pass>,
        mut context: Context,
    ) {
        if self.suspects.is_empty() {
            return;
        }
        let mut module = original.clone();
        for pass in passes {
            if self.suspects.is_empty() || pass.run(&mut module, &mut context).is_err() {
                break;
            }
            let functions = functions_by_path(&module);
            let program = Program::of(&module);
            for (baseline, last_error) in std::mem::take(&mut self.suspects) {
                let function = functions.get(&baseline.path);
                match function.map(|&now| self.compare(&baseline, &program, now, &mut Vec::new())) {
                    Some(Err(Objection::Differs(error))) => {
                        let note = format!("the first pass at fault is --{}", pass.def.name);
                        self.errors.push(error.note(None, note));
                    }
                    _ => self.suspects.push((baseline, last_error)),
                }
            }
        }
        self.errors.extend(self.suspects.drain(..).map(|(_, error)| error));
    }

    fn check_function(&mut self, baseline: Baseline, program: &Program, function: Op) {
        let mut differences = Vec::new();
        match self.compare(&baseline, program, function, &mut differences) {
            Ok(()) => {}
            Err(Objection::Differs(error)) => self.suspects.push((baseline, error)),
            Err(Objection::Unchecked(error)) => self.errors.push(error),
        }
        self.differences.append(&mut differences);
    }

    fn call(
        &mut self,
        program: &Program,
        function: Op,
        arguments: &[Tensor],
    ) -> Result<Results, Fault> {
        Interpreter::for_calls(program).observed_by(&mut *self.observer).call(function, arguments)
    }

    /// The first arguments on which `function` is defined, and its results.
    fn baseline(
        &mut self,
        program: &Program,
        function: Op,
        counterpart: Op,
        given: Option<&[Tensor]>,
    ) -> Result<Baseline> {
        let mut evaluate = |arguments: Vec<Tensor>| {
            let results = self
                .call(program, function, &arguments)
                .map_err(|fault| fault.diagnostic(function.module))?;
            Ok(Baseline { path: path(function), arguments, results })
        };
        if let Some(arguments) = given {
            return evaluate(arguments.to_vec());
        }
        let types = pinned_argument_types(function, counterpart);
        let mut attempts = samples(&types)
            .map(|arguments| evaluate(arguments.map_err(|error| function.error(error))?));
        let first = attempts.next().expect("there is always one set of arguments");
        first.or_else(|error| attempts.find_map(Result::ok).ok_or(error))
    }

    /// Adds an entry to `differences` for each result.
    fn compare(
        &mut self,
        baseline: &Baseline,
        program: &Program,
        function: Op,
        differences: &mut Vec<ResultDifference>,
    ) -> Result<(), Objection> {
        let results = converted_arguments(&baseline.arguments, function)
            .and_then(|arguments| self.call(program, function, &arguments))
            .map_err(|fault| objection(fault, function))?;
        for (index, (expected, found)) in baseline.results.iter().zip(&results).enumerate() {
            let Difference { largest, tolerance, is_acceptable } = compare(expected, found);
            differences.push(ResultDifference {
                function: function.symbol_text(),
                index,
                largest,
                tolerance,
                is_acceptable,
            });
        }
        let Some(wrong) = differences.iter().find(|difference| !difference.is_acceptable) else {
            return Ok(());
        };
        let message = format!(
            "result {} of {} differs by up to {}",
            wrong.index,
            wrong.function,
            wrong.summary()
        );
        Err(Objection::Differs(function.error(message)))
    }
}

fn path(function: Op) -> Path {
    let scopes = [function].into_iter().chain(function.ancestors());
    scopes.map(|op| op.symbol().unwrap_or_default().to_vec()).collect()
}

fn defined_functions(module: &Module) -> impl Iterator<Item = Op<'_>> {
    module.functions().filter(|function| function.body(0).is_some())
}

fn functions_by_path(module: &Module) -> HashMap<Path, Op<'_>> {
    defined_functions(module).map(|function| (path(function), function)).collect()
}

/// Those of `function`, with the sizes that a pass has given its `counterpart`.
fn pinned_argument_types(function: Op, counterpart: Op) -> Vec<Type> {
    let pin = |(old, new): (&Type, &Type)| {
        if old.is_tensor() && new.is_tensor() {
            old.with_dims(new.dims().map(<[_]>::to_vec))
        } else {
            old.clone()
        }
    };
    function.signature().0.iter().zip(counterpart.signature().0).map(pin).collect()
}

/// A pass may have narrowed the function's arguments, or dropped their sign.
fn converted_arguments(arguments: &[Tensor], function: Op) -> Result<Vec<Tensor>, Fault> {
    let convert = |(argument, ty): (&Tensor, &Type)| eval::convert(argument, eval::element_of(ty)?);
    let converted = arguments.iter().zip(function.signature().0).map(convert);
    converted.collect::<Result<_, _>>().map_err(|error| Fault { op: function.id, error })
}

fn objection(fault: Fault, function: Op) -> Objection {
    let note = format!("so {} could not be evaluated after the passes", function.symbol_text());
    let error = fault.diagnostic(function.module).note(None, note);
    match fault.error {
        EvalError::Unpredictable(_) | EvalError::Invalid(_) => Objection::Differs(error),
        _ => Objection::Unchecked(error),
    }
}
