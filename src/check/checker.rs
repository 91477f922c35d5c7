//! Pairs the functions of two modules, puts each pair to a trial, and says what it has found and
//! what it has not seen.

use std::cell::OnceCell;

use super::coverage::Coverage;
use super::difference::ResultDifference;
use super::divergence;
use super::evidence::Counterexample;
use super::finding::{Finding, Side};
use super::functions::{Functions, Path, are_identical};
use super::outputs::Callable;
use super::plan::{Plan, Step, ops_in, thresholds};
use super::reach::{ArgumentLandmarks, argument_landmarks};
use super::signature::{TypeChanges, check_arguments, check_results};
use super::special_values;
use super::trial::{OPS_FOR_CALLEES, Runs, Trial};
use crate::diagnostic::{Diagnostic, Setting};
use crate::dialect::{Module, Op, OpKind};
use crate::eval::{EvalError, Program};
use crate::ir::OpId;
use crate::tensor::Tensor;

/// Sets of arguments that are not required are tried until the runs of a function have computed
/// about this many elements. That takes a fraction of a second.
const STEPS_PER_FUNCTION: usize = 1 << 25;
/// The same for all functions together.
const STEPS_IN_ALL: usize = 1 << 27;

pub struct Checker<'a> {
    runs: Runs<'a>,
    type_changes: TypeChanges,
    /// What is found once for both modules, when seeded arguments first need it.
    survey: OnceCell<Survey>,
    /// The most sets of arguments that any function has been compared on.
    pub argument_sets: usize,
    /// The largest for each output of each function.
    pub differences: Vec<ResultDifference>,
    pub counterexamples: Vec<Counterexample>,
    /// Why a function is not checked, or not fully.
    pub errors: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

struct Survey {
    landmarks: [ArgumentLandmarks; 2],
    /// The constants that either module compares with.
    thresholds: Vec<f64>,
    are_identical: bool,
    steps_per_function: usize,
}

impl Survey {
    fn of(modules: [&Module; 2]) -> Self {
        let share = STEPS_IN_ALL / modules[0].functions().count().max(1);
        Self {
            landmarks: argument_landmarks(modules),
            thresholds: thresholds(modules.into_iter().flat_map(Module::ops)),
            are_identical: are_identical(modules),
            steps_per_function: share.min(STEPS_PER_FUNCTION),
        }
    }

    fn plan(&self, functions: [Op; 2]) -> Plan {
        let has_calls = ops_in(functions[0]).any(|op| op.kind() == OpKind::Call);
        let thresholds = if has_calls {
            self.thresholds.clone()
        } else {
            thresholds(functions.into_iter().flat_map(ops_in))
        };
        let landmarks = [0, 1].map(|side| &self.landmarks[side][&functions[side].id][..]);
        Plan::new(functions, landmarks, thresholds)
    }
}

impl<'a> Checker<'a> {
    pub fn new(
        programs: &'a [Program<'a>; 2],
        tolerance: Option<f64>,
        type_changes: TypeChanges,
        progress: &'a mut dyn FnMut(Op) -> Result<(), EvalError>,
    ) -> Self {
        let coverage = Coverage::new(programs.each_ref().map(Program::module));
        let is_narrow = OnceCell::new();
        Self {
            runs: Runs { programs, tolerance, progress, coverage, ops_run: 0, is_narrow },
            type_changes,
            survey: OnceCell::new(),
            argument_sets: 0,
            differences: Vec::new(),
            counterexamples: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn modules(&self) -> [&'a Module; 2] {
        self.runs.programs.each_ref().map(Program::module)
    }

    /// Checks each function of the first module against the one of its name, on seeded arguments.
    pub fn check_all(&mut self) {
        let [first, second] = self.modules().map(Functions::of);
        let mut has_checked = false;
        for (path, function) in first.in_order {
            let has_run = function
                .body(0)
                .is_some_and(|body| self.runs.coverage.has_entered((Side::First, body)));
            match second.get(&path) {
                Some(_)
                    if has_run
                        && (!function.is_public() || self.runs.ops_run > OPS_FOR_CALLEES) => {}
                Some(counterpart) => {
                    has_checked = true;
                    self.check(path, [function, counterpart], None);
                }
                None if function.is_public() => {
                    self.fail(Side::First, function.error("it has no counterpart"))
                }
                // A private function that is gone was checked through its callers.
                None => {}
            }
        }
        if !has_checked && self.errors.is_empty() {
            let module = self.modules()[0];
            self.fail(
                Side::First,
                Diagnostic::new(
                    module[module.root].origin.position,
                    "there is no function to check",
                ),
            );
        }
        let missed = self.missed_blocks();
        self.errors.extend(missed);
    }

    /// Checks one function against `second`, or else against the one of its name.
    pub fn check_one(&mut self, first: OpId, second: Option<OpId>, arguments: Option<&[Tensor]>) {
        let [own, others] = self.modules().map(Functions::of);
        let (path, function) =
            own.in_order.into_iter().find(|(_, it)| it.id == first).expect("it has a body");
        let Some(counterpart) =
            second.map(|id| self.modules()[1].op(id)).or_else(|| others.get(&path))
        else {
            return self.fail(Side::First, function.error("it has no counterpart"));
        };
        self.check(path, [function, counterpart], arguments);
        // One set of arguments cannot take both ways of a branch, so the user's only get a warning.
        let missed = self.missed_blocks();
        if arguments.is_some() { &mut self.warnings } else { &mut self.errors }.extend(missed);
    }

    /// Adds to each counterexample the first op at which the two modules differ.
    pub fn find_divergences(&mut self) {
        for index in 0..self.counterexamples.len() {
            let example = &self.counterexamples[index];
            let functions =
                self.callables([0, 1].map(|side| self.modules()[side].op(example.functions[side])));
            let notes = divergence::explain(
                functions,
                &example.arguments,
                example.mismatch.as_ref(),
                self.runs.tolerance,
            );
            self.counterexamples[index].finding.notes.extend(notes);
        }
    }

    fn fail(&mut self, side: Side, error: Diagnostic) {
        self.errors.push(Finding::new(side, error));
    }

    fn callables(&self, functions: [Op<'a>; 2]) -> [Callable<'a>; 2] {
        [0, 1]
            .map(|side| Callable { program: &self.runs.programs[side], function: functions[side] })
    }

    fn check(&mut self, path: Path, functions: [Op<'a>; 2], given: Option<&[Tensor]>) {
        if let Err(error) = check_arguments(functions) {
            return self.fail(Side::Second, error);
        }
        // The values of results whose types differ are still worth seeing.
        if let Err(error) = check_results(functions, self.type_changes) {
            self.fail(Side::Second, error);
        }
        let modules = self.modules();
        let special = self.special_sets(functions);
        let mut trial = Trial::new(path, self.callables(functions), &mut self.runs);
        match given {
            Some(arguments) => trial.try_given(arguments),
            None => {
                let survey = self.survey.get_or_init(|| Survey::of(modules));
                let budget =
                    if survey.are_identical { None } else { Some(survey.steps_per_function) };
                let mut plan = survey.plan(functions);
                plan.special = special;
                trial.try_plan(&plan, budget);
            }
        }
        let mut evidence = trial.evidence;
        self.errors.extend(evidence.take_error(functions[0]));
        self.argument_sets = self.argument_sets.max(evidence.sets);
        self.differences.extend(evidence.differences.into_values());
        self.counterexamples.extend(evidence.counterexample);
    }

    /// Passes merge and drop ops, so only between two files does a count of ops mean anything.
    fn special_sets(&self, functions: [Op; 2]) -> Vec<Step> {
        match self.type_changes {
            _ if self.runs.tolerance == Some(0.0) => special_values::all(),
            TypeChanges::OfFiles(_) => special_values::nans(functions),
            TypeChanges::OfPasses => Vec::new(),
        }
    }

    /// One error for all the changed blocks that have not run, unless a difference is known anyway.
    fn missed_blocks(&self) -> Option<Finding> {
        let owners = self.runs.coverage.missed().iter().filter_map(|&(side, block)| {
            let module = self.modules()[side as usize];
            let owner = module.op(module.owner_of(block)?);
            let part = match (owner.kind(), owner.body(0) == Some(block)) {
                (OpKind::CondIf, true) => "`then` branch",
                (OpKind::CondIf, false) => "`else` branch",
                _ => "body",
            };
            Some((side, owner, part))
        });
        let (side, owner, part) =
            owners.min_by_key(|&(side, owner, part)| (side as usize, owner.id, part))?;
        let error =
            owner.error(format_args!("inconclusive: its {part} has changed, but never ran"));
        let error = error.advise("pass arguments that reach it with {}", [Setting::Arguments]);
        self.counterexamples.is_empty().then(|| Finding::new(side, error))
    }
}
