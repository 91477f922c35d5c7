//! Runs one pair of functions on sets of arguments, until they part or the sets run out.

use std::cell::OnceCell;

use super::comparison::{Comparison, Mismatch};
use super::cost::{STEPS_PER_RUN, steps};
use super::coverage::{Coverage, Visit};
use super::difference::ResultDifference;
use super::evidence::{Counterexample, Evidence};
use super::finding::{Finding, Side};
use super::functions::Path;
use super::leeway::{Leeway, MOST_NOISE, compute_in_narrow_floats};
use super::outputs::{CALLS, Callable, Output, depends_on_values};
use super::plan::{Plan, Step, ops_in};
use super::samples::{Draw, Set};
use super::sizes::{self, Part, Sizes};
use crate::dialect::{Op, OpKind};
use crate::eval::{EvalError, Event, Fault, Precision, Program};
use crate::tensor::Tensor;

/// A public function that has run as a callee is also checked on its own, until the runs have
/// taken this many ops. In a long chain of calls, checking each would take quadratic time.
pub const OPS_FOR_CALLEES: usize = 1 << 20;
/// Once a function has run, a later set of arguments may enter this many times as many blocks. An
/// integer from its whole range may be the count of a loop.
const MAX_SLOWDOWN: usize = 100;
/// What the runs of all functions share.
pub struct Runs<'a> {
    pub programs: &'a [Program<'a>; 2],
    pub tolerance: Option<f64>,
    /// Told of each op before it runs.
    pub progress: &'a mut dyn FnMut(Op) -> Result<(), EvalError>,
    pub coverage: Coverage,
    pub ops_run: usize,
    /// Whether any function of the first module computes in `f16` or `bf16`.
    pub is_narrow: OnceCell<bool>,
}

pub struct Trial<'t, 'a> {
    path: Path,
    functions: [Callable<'a>; 2],
    runs: &'t mut Runs<'a>,
    pub evidence: Evidence,
    most_blocks: usize,
    /// The work so far, in elements. Unlike a time, it is the same on every machine.
    steps: usize,
    /// How many steps it may take before it leaves out the sets that are not required.
    budget: usize,
}

/// What one set of arguments shows.
enum Outcome {
    /// The first function is not defined on it.
    Undefined,
    Agree(Vec<ResultDifference>),
    Differ(Vec<ResultDifference>, Box<Counterexample>),
    /// The second function cannot be evaluated on any set.
    Unchecked(Finding),
}

/// Choosing the sets.
impl<'t, 'a> Trial<'t, 'a> {
    pub fn new(path: Path, functions: [Callable<'a>; 2], runs: &'t mut Runs<'a>) -> Self {
        let evidence = Evidence::default();
        Self { path, functions, runs, evidence, most_blocks: 0, steps: 0, budget: 0 }
    }

    pub fn try_given(&mut self, arguments: &[Tensor]) {
        let outcome = self.judge(arguments, false);
        self.record(outcome);
    }

    /// Without a `budget`, the functions are known to be the same, and need only be shown to run.
    pub fn try_plan(&mut self, plan: &Plan, budget: Option<usize>) {
        self.budget = budget.unwrap_or(0);
        let mut choices = Sizes::first(&plan.arguments);
        let Some((sizes, fitting)) =
            choices.find_map(|sizes| Some((sizes, self.try_usual(plan, sizes)?)))
        else {
            return;
        };
        if budget.is_none() || plan.arguments.is_empty() {
            return;
        }
        self.try_other_sizes(plan, sizes, fitting);
        if plan.arguments.iter().any(|argument| argument.element().is_float()) {
            for (step, seed) in plan.special.iter().zip(50..) {
                self.try_step(plan, step, sizes, seed);
            }
        }
        for (step, seed) in plan.probes(sizes).zip(100..) {
            if !self.is_wanted(&step) {
                break;
            }
            self.try_step(plan, &step, sizes, seed);
        }
    }

    /// Returns the first step on which the first function is defined.
    fn try_usual(&mut self, plan: &Plan, sizes: Sizes) -> Option<Step> {
        let usual = plan.usual();
        let usual_count = usual.len();
        let missed_before = self.runs.coverage.missed().len();
        let mut fitting = None;
        for (seed, step) in usual.into_iter().chain(plan.spare()).enumerate() {
            let has_seen_all = self.evidence.sets > 0
                && self.evidence.hidden_results.is_empty()
                && self.runs.coverage.missed().len() <= missed_before;
            if seed >= usual_count && has_seen_all {
                break;
            }
            if self.try_step(plan, &step, sizes, seed) {
                fitting.get_or_insert(step);
            }
        }
        fitting
    }

    /// Gives each `?` a second size, with a `step` that is known to fit the function.
    fn try_other_sizes(&mut self, plan: &Plan, sizes: Sizes, mut step: Step) {
        let parts = sizes::parts(&plan.arguments);
        step.is_required = true;
        for &part in &parts {
            let fits = sizes.second(part).any(|second| self.try_step(plan, &step, second, 0));
            if fits && part == Part::All {
                step.is_required = false;
            }
        }
        step.is_required = false;
        for unusual in sizes.unusual().into_iter().filter(|_| !parts.is_empty()) {
            self.try_step(plan, &step, unusual, 0);
        }
    }

    fn is_wanted(&self, step: &Step) -> bool {
        !self.evidence.is_settled
            && (step.is_required || self.evidence.sets == 0 || self.steps < self.budget)
    }

    /// Returns whether it was tried, and the first function is defined on it.
    fn try_step(&mut self, plan: &Plan, step: &Step, sizes: Sizes, seed: usize) -> bool {
        if !self.is_wanted(step) {
            return false;
        }
        let set = Set::new(step.draw.clone(), sizes, seed);
        let mut outcome = self.judge_set(plan, &set, step.is_probe);
        // An index out of range would keep the other arguments from being tried.
        let may_confine =
            step.is_probe && plan.has_spans() && !matches!(step.draw, Draw::Sweep { .. });
        if may_confine && matches!(outcome, Outcome::Undefined) {
            outcome = self.judge_set(plan, &Set { is_confined: true, ..set }, true);
        }
        let is_defined = !matches!(outcome, Outcome::Undefined);
        self.record(outcome);
        is_defined
    }

    fn record(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Undefined => {}
            Outcome::Agree(differences) => self.evidence.note_differences(differences),
            Outcome::Differ(differences, example) => {
                self.evidence.note_differences(differences);
                self.evidence.counterexample = Some(*example);
                self.evidence.is_settled = true;
            }
            Outcome::Unchecked(finding) => {
                self.evidence.second_fault = Some(finding);
                self.evidence.is_settled = true;
            }
        }
    }
}

/// Judging one set.
impl Trial<'_, '_> {
    fn judge_set(&mut self, plan: &Plan, set: &Set, is_probe: bool) -> Outcome {
        // A tolerance of 0 asks for the same numbers, so nothing is put down to rounding.
        let is_probe = is_probe && self.runs.tolerance != Some(0.0);
        let workspace = &self.functions[0].program.module().workspace;
        let arguments = match set.tensors(workspace, &plan.arguments) {
            Ok(arguments) => arguments,
            Err(error) => {
                self.evidence.first_fault.get_or_insert(self.functions[0].function.error(error));
                return Outcome::Undefined;
            }
        };
        let outcome = self.judge(&arguments, is_probe);
        // Among many sets, some value falls right at a `floor` or a comparison, where the last bit
        // decides. That does not happen again on arguments nearby, as a real difference does.
        if is_probe
            && matches!(outcome, Outcome::Differ(..))
            && let Ok(nudged) =
                (Set { is_nudged: true, ..set.clone() }).tensors(workspace, &plan.arguments)
            && nudged != arguments
            && let agreement @ Outcome::Agree(_) = self.judge(&nudged, true)
        {
            return agreement;
        }
        outcome
    }

    fn judge(&mut self, arguments: &[Tensor], is_probe: bool) -> Outcome {
        let mut visit = Visit::default();
        let Some(expected) = self.run_first(arguments, &mut visit, is_probe) else {
            return Outcome::Undefined;
        };
        let found =
            match self.run(Side::Second, Precision::Declared, arguments, &mut visit, usize::MAX) {
                Ok((found, _)) => found,
                Err(fault) => return self.second_has_failed(&fault, arguments, expected),
            };
        self.runs.coverage.add(visit);

        let outputs = [&expected[..], &found];
        let (differences, mismatch) = self.differences(outputs, &Leeway::default());
        if mismatch.is_none() {
            return Outcome::Agree(differences);
        }
        let leeway = self.leeway(arguments, is_probe);
        match self.differences(outputs, &leeway) {
            // The figures of an edge that rounding decides would say nothing about the model.
            (_, None) if is_probe && self.evidence.sets > 1 => Outcome::Agree(Vec::new()),
            (differences, None) => Outcome::Agree(differences),
            (differences, Some(mismatch)) => {
                let finding = Finding::new(
                    Side::First,
                    self.functions[0].function.error(&mismatch.complaint),
                );
                let example = self.counterexample(arguments, expected, finding);
                Outcome::Differ(
                    differences,
                    Counterexample { mismatch: Some(mismatch), leeway, ..example }.into(),
                )
            }
        }
    }

    fn differences(
        &self,
        outputs: [&[Output]; 2],
        leeway: &Leeway,
    ) -> (Vec<ResultDifference>, Option<Mismatch>) {
        Comparison { functions: self.functions, outputs, tolerance: self.runs.tolerance, leeway }
            .differences()
    }

    /// A probe may find an edge at which the first function itself gives only noise. A tolerance
    /// that the caller has chosen is all that other sets are allowed.
    fn leeway(&mut self, arguments: &[Tensor], is_probe: bool) -> Leeway {
        let mut leeway = Leeway::default();
        let is_narrow = self.is_narrow();
        if is_probe {
            leeway.allow_for_cancelling(&self.evidence.usual_outputs);
        } else if !is_narrow || self.runs.tolerance.is_some() {
            return leeway;
        }
        let precision = if is_narrow { Precision::Single } else { Precision::Double };
        let limit = self.block_limit();
        if let Ok((wide, _)) =
            self.run(Side::First, precision, arguments, &mut Visit::default(), limit)
        {
            leeway.allow_for_noise(wide, if is_probe { f64::MAX } else { MOST_NOISE });
        }
        leeway
    }

    fn is_narrow(&self) -> bool {
        let function = self.functions[0].function;
        if ops_in(function).any(|op| op.kind() == OpKind::Call) {
            *self.runs.is_narrow.get_or_init(|| compute_in_narrow_floats(function.module.ops()))
        } else {
            compute_in_narrow_floats(ops_in(function))
        }
    }

    fn second_has_failed(
        &self,
        fault: &Fault,
        arguments: &[Tensor],
        expected: Vec<Output>,
    ) -> Outcome {
        let second = self.functions[1].function;
        let note = format!("so {} could not be evaluated in its second form", second.symbol_text());
        let finding = Finding::new(Side::Second, fault.diagnostic(second.module).note(None, note));
        if depends_on_values(fault) {
            Outcome::Differ(Vec::new(), self.counterexample(arguments, expected, finding).into())
        } else {
            Outcome::Unchecked(finding)
        }
    }

    fn counterexample(
        &self,
        arguments: &[Tensor],
        expected: Vec<Output>,
        finding: Finding,
    ) -> Counterexample {
        Counterexample {
            path: self.path.clone(),
            functions: self.functions.map(|callable| callable.function.id),
            arguments: arguments.to_vec(),
            expected,
            mismatch: None,
            leeway: Leeway::default(),
            finding,
        }
    }
}

/// Running.
impl Trial<'_, '_> {
    fn block_limit(&self) -> usize {
        if self.evidence.sets == 0 { usize::MAX } else { MAX_SLOWDOWN * self.most_blocks.max(100) }
    }

    fn run_first(
        &mut self,
        arguments: &[Tensor],
        visit: &mut Visit,
        is_probe: bool,
    ) -> Option<Vec<Output>> {
        match self.run(Side::First, Precision::Declared, arguments, visit, self.block_limit()) {
            Ok((outputs, blocks)) => {
                // Otherwise each probe could run a loop for longer than the one before.
                if !is_probe || self.evidence.sets == 0 {
                    self.most_blocks = self.most_blocks.max(blocks);
                }
                self.evidence.note_outputs(&outputs);
                Some(outputs)
            }
            Err(fault) => {
                let module = self.functions[0].function.module;
                self.evidence.first_fault.get_or_insert_with(|| fault.diagnostic(module));
                // Other arguments are of no use against an op without a kernel, or a huge recursion.
                self.evidence.is_settled = self.evidence.sets == 0
                    && self.runs.ops_run > OPS_FOR_CALLEES
                    && !depends_on_values(&fault);
                None
            }
        }
    }

    /// Also returns how many blocks it has entered, of at most `limit`.
    fn run(
        &mut self,
        side: Side,
        precision: Precision,
        arguments: &[Tensor],
        visit: &mut Visit,
        limit: usize,
    ) -> Result<(Vec<Output>, usize), Fault> {
        let mut blocks = 0;
        let callable = self.functions[side as usize];
        self.steps = self.steps.saturating_add(STEPS_PER_RUN);
        let outputs = callable.outputs_in(precision, CALLS, arguments, &mut |event| {
            match event {
                Event::Start(op) if !op.def().is_terminator => {
                    self.runs.ops_run += 1;
                    visit.start(side, op);
                    (self.runs.progress)(op)?;
                }
                Event::Start(_) => {}
                Event::Enter(block) => {
                    blocks += 1;
                    visit.enter((side, block));
                }
                Event::Define(value, tensor) => {
                    self.steps = self.steps.saturating_add(steps(value.op(), tensor));
                }
            }
            if blocks > limit {
                Err(EvalError::Stopped("it runs for too long".into()))
            } else {
                Ok(())
            }
        })?;
        Ok((outputs, blocks))
    }
}
