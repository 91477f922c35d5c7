//! Runs the functions of two modules on the same arguments, and says what it has found and what it
//! has not seen.

use super::compare::ResultDifference;
use super::coverage::{Coverage, Visit};
use super::divergence;
use super::finding::{Finding, Side};
use super::functions::{Functions, Path, check_signatures};
use super::outputs::{Callable, Comparison, Mismatch, Output, Slot};
use super::samples::{Samples, ops_in, thresholds};
use crate::diagnostic::{Diagnostic, counted};
use crate::dialect::{Module, Op, OpKind};
use crate::eval::{EvalError, Event, Fault, Program};
use crate::ir::OpId;
use crate::tensor::Tensor;

/// A public function that has run as a callee is also checked on its own, until the runs have
/// taken this many ops. In a long chain of calls, checking each would take quadratic time.
const OPS_FOR_CALLEES: usize = 1 << 20;
/// Once a function has run, a later set of arguments may enter this many times as many blocks. An
/// integer from its whole range may be the count of a loop.
const MAX_SLOWDOWN: usize = 100;
const ADVICE: &str = "pass arguments that reach it with --arg";

/// Arguments on which two functions disagree.
pub struct Counterexample {
    pub path: Path,
    pub functions: [OpId; 2],
    pub arguments: Vec<Tensor>,
    pub expected: Vec<Output>,
    /// `None` if the second function is not defined on them.
    pub mismatch: Option<Mismatch>,
    pub finding: Finding,
}

pub struct Checker<'a> {
    modules: [&'a Module; 2],
    programs: &'a [Program<'a>; 2],
    pub tolerance: Option<f64>,
    /// Told of each op before it runs.
    progress: &'a mut dyn FnMut(Op),
    coverage: Coverage,
    ops_run: usize,
    /// The constants that either module compares with, once a function with calls needs them.
    all_thresholds: Option<Vec<f64>>,
    /// The largest for each output of each function.
    pub differences: Vec<ResultDifference>,
    pub counterexamples: Vec<Counterexample>,
    /// Why a function is not checked, or not fully.
    pub errors: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

/// What the runs of one pair of functions have shown so far.
#[derive(Default)]
struct Evidence {
    /// The sets on which the first function is defined.
    sets: usize,
    /// Why it is not defined on the first set, if it is not.
    first_fault: Option<Diagnostic>,
    most_blocks: usize,
    /// The results that have been all NaN or infinite in every set.
    hidden_results: Vec<usize>,
    differences: Vec<ResultDifference>,
    /// Whether more sets would add nothing.
    is_settled: bool,
}

impl<'a> Checker<'a> {
    pub fn new(
        programs: &'a [Program<'a>; 2],
        tolerance: Option<f64>,
        progress: &'a mut dyn FnMut(Op),
    ) -> Self {
        let modules = programs.each_ref().map(Program::module);
        let (differences, counterexamples, errors, warnings) = Default::default();
        let coverage = Coverage::new(modules);
        Self {
            modules,
            programs,
            tolerance,
            progress,
            coverage,
            ops_run: 0,
            all_thresholds: None,
            differences,
            counterexamples,
            errors,
            warnings,
        }
    }

    /// Checks each function of the first module against the one of its name, on seeded arguments.
    pub fn check_all(&mut self) {
        let [first, second] = self.modules.map(Functions::of);
        let mut has_checked = false;
        for (path, function) in first.in_order {
            let has_run =
                function.body(0).is_some_and(|body| self.coverage.has_entered((Side::First, body)));
            match second.get(&path) {
                Some(_) if has_run && (!function.is_public() || self.ops_run > OPS_FOR_CALLEES) => {
                }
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
            let module = self.modules[0];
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
        let [own, others] = self.modules.map(Functions::of);
        let (path, function) =
            own.in_order.into_iter().find(|(_, it)| it.id == first).expect("it has a body");
        let Some(counterpart) =
            second.map(|id| self.modules[1].op(id)).or_else(|| others.get(&path))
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
                self.callables([0, 1].map(|side| self.modules[side].op(example.functions[side])));
            let notes = divergence::explain(
                functions,
                &example.arguments,
                example.mismatch.as_ref(),
                self.tolerance,
            );
            self.counterexamples[index].finding.notes.extend(notes);
        }
    }

    fn fail(&mut self, side: Side, error: Diagnostic) {
        self.errors.push(Finding::new(side, error));
    }

    fn callables(&self, functions: [Op<'a>; 2]) -> [Callable<'a>; 2] {
        [0, 1].map(|side| Callable { program: &self.programs[side], function: functions[side] })
    }

    fn check(&mut self, path: Path, functions: [Op<'a>; 2], given: Option<&[Tensor]>) {
        if let Err(error) = check_signatures(functions[0], functions[1]) {
            return self.fail(Side::Second, error);
        }
        let mut evidence = Evidence::default();
        match given {
            Some(arguments) => self.try_set(&path, functions, arguments.to_vec(), &mut evidence),
            None => self.try_samples(&path, functions, &mut evidence),
        }
        self.conclude(functions[0], evidence);
    }

    fn try_samples(&mut self, path: &Path, functions: [Op<'a>; 2], evidence: &mut Evidence) {
        let samples = Samples::new(functions, self.thresholds(functions));
        let (usual, spare) = (samples.usual(), samples.spare());
        let missed_before = self.coverage.missed().len();
        for &size in samples.sizes() {
            for (seed, draw) in usual.iter().chain(&spare).enumerate() {
                let has_seen_all = evidence.sets > 0
                    && evidence.hidden_results.is_empty()
                    && self.coverage.missed().len() <= missed_before;
                if evidence.is_settled || seed >= usual.len() && has_seen_all {
                    return;
                }
                match samples.draw(draw, size, seed) {
                    Ok(arguments) => self.try_set(path, functions, arguments, evidence),
                    Err(error) => _ = evidence.first_fault.get_or_insert(functions[0].error(error)),
                }
            }
            if evidence.sets > 0 {
                return;
            }
        }
    }

    fn thresholds(&mut self, functions: [Op<'a>; 2]) -> Vec<f64> {
        if !ops_in(functions[0]).any(|op| op.kind() == OpKind::Call) {
            return thresholds(functions.into_iter().flat_map(ops_in));
        }
        self.all_thresholds
            .get_or_insert_with(|| thresholds(self.modules.into_iter().flat_map(Module::ops)))
            .clone()
    }

    fn try_set(
        &mut self,
        path: &Path,
        functions: [Op<'a>; 2],
        arguments: Vec<Tensor>,
        evidence: &mut Evidence,
    ) {
        let callables = self.callables(functions);
        let mut visit = Visit::default();
        let limit = if evidence.sets == 0 {
            usize::MAX
        } else {
            MAX_SLOWDOWN * evidence.most_blocks.max(100)
        };
        let expected = match self.run(Side::First, callables[0], &arguments, &mut visit, limit) {
            Ok((outputs, blocks)) => {
                evidence.most_blocks = evidence.most_blocks.max(blocks);
                outputs
            }
            Err(fault) => {
                evidence.first_fault.get_or_insert_with(|| fault.diagnostic(self.modules[0]));
                // Other arguments are of no use against an op without a kernel, or a huge recursion.
                evidence.is_settled = evidence.sets == 0
                    && self.ops_run > OPS_FOR_CALLEES
                    && !depends_on_values(&fault);
                return;
            }
        };
        evidence.note_results(&expected);

        let (mismatch, finding) =
            match self.run(Side::Second, callables[1], &arguments, &mut visit, usize::MAX) {
                Ok((found, _)) => {
                    self.coverage.add(visit);
                    let comparison = Comparison {
                        functions: callables,
                        outputs: [&expected, &found],
                        tolerance: self.tolerance,
                    };
                    let (differences, mismatch) = comparison.differences();
                    evidence.note_differences(differences);
                    let Some(mismatch) = mismatch else { return };
                    let finding =
                        Finding::new(Side::First, functions[0].error(&mismatch.complaint));
                    (Some(mismatch), finding)
                }
                Err(fault) => {
                    let note = format!(
                        "so {} could not be evaluated in its second form",
                        functions[1].symbol_text()
                    );
                    let finding = Finding::new(
                        Side::Second,
                        fault.diagnostic(self.modules[1]).note(None, note),
                    );
                    if !depends_on_values(&fault) {
                        evidence.is_settled = true;
                        return self.errors.push(finding);
                    }
                    (None, finding)
                }
            };
        evidence.is_settled = true;
        let functions = functions.map(|function| function.id);
        self.counterexamples.push(Counterexample {
            path: path.clone(),
            functions,
            arguments,
            expected,
            mismatch,
            finding,
        });
    }

    /// Also returns how many blocks it has entered, of at most `limit`.
    fn run(
        &mut self,
        side: Side,
        callable: Callable,
        arguments: &[Tensor],
        visit: &mut Visit,
        limit: usize,
    ) -> Result<(Vec<Output>, usize), Fault> {
        let mut blocks = 0;
        let outputs = callable.outputs(arguments, &mut |event| {
            match event {
                Event::Start(op) if !op.def().is_terminator => {
                    self.ops_run += 1;
                    visit.start(side, op);
                    (self.progress)(op);
                }
                Event::Enter(block) => {
                    blocks += 1;
                    visit.enter((side, block));
                }
                _ => {}
            }
            if blocks > limit {
                Err(EvalError::Stopped("it runs for too long".into()))
            } else {
                Ok(())
            }
        })?;
        Ok((outputs, blocks))
    }

    fn conclude(&mut self, function: Op, evidence: Evidence) {
        let name = function.symbol_text();
        self.differences.extend(evidence.differences);
        // What a function without arguments gives is all that there is to see.
        let hidden = evidence
            .hidden_results
            .first()
            .filter(|_| !evidence.is_settled && !function.signature().0.is_empty());
        if let Some(fault) = evidence.first_fault.filter(|_| evidence.sets == 0) {
            self.fail(
                Side::First,
                fault.note(None, format!("so {name} could not be evaluated, and is not checked")),
            );
        } else if let Some(index) = hidden {
            let sets = counted(evidence.sets, "set");
            let error = function.error(format_args!("inconclusive: result {index} of {name} is all NaN or infinite on the {sets} of arguments that it ran on"));
            self.fail(
                Side::First,
                error.note(None, "pass arguments on which it gives numbers with --arg"),
            );
        }
    }

    /// One error for all the changed blocks that have not run, unless a difference is known anyway.
    fn missed_blocks(&self) -> Option<Finding> {
        let owners = self.coverage.missed().iter().filter_map(|&(side, block)| {
            let module = self.modules[side as usize];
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
        self.counterexamples.is_empty().then(|| Finding::new(side, error.note(None, ADVICE)))
    }
}

/// Whether it is the model's own fault, and not a limit of the evaluator.
pub fn depends_on_values(fault: &Fault) -> bool {
    matches!(fault.error, EvalError::Unpredictable(_) | EvalError::Invalid(_))
}

impl Evidence {
    fn note_results(&mut self, outputs: &[Output]) {
        let is_hidden = |tensor: &Tensor| {
            tensor.len() > 0 && tensor.stored_scalars().all(|it| !it.to_float().is_finite())
        };
        let results = outputs.iter().filter(|output| output.call == 0).filter_map(|output| {
            match output.slot {
                Slot::Result(index) => Some((index, is_hidden(&output.tensor))),
                Slot::Variable(_) => None,
            }
        });
        let hidden = results.filter(|&(index, is_hidden)| {
            is_hidden && (self.sets == 0 || self.hidden_results.contains(&index))
        });
        self.hidden_results = hidden.map(|(index, _)| index).collect();
        self.sets += 1;
    }

    /// Keeps the largest for each result and variable.
    fn note_differences(&mut self, differences: Vec<ResultDifference>) {
        for new in differences {
            let is_same =
                |old: &ResultDifference| (old.index, &old.variable) == (new.index, &new.variable);
            let place = self.differences.get(new.index).filter(|it| is_same(it)).map(|_| new.index);
            match place.or_else(|| self.differences.iter().position(is_same)) {
                Some(place) => {
                    let old = &mut self.differences[place];
                    old.largest = old.largest.max(new.largest);
                    old.is_acceptable &= new.is_acceptable;
                }
                None => self.differences.push(new),
            }
        }
    }
}
