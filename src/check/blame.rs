//! Finds the pass, the rewrite and the op at which a function's results first change.

use super::comparison::{Comparison, Mismatch};
use super::divergence;
use super::evidence::Counterexample;
use super::finding::Side;
use super::functions::Functions;
use super::outputs::{Callable, depends_on_values};
use crate::diagnostic::Diagnostic;
use crate::dialect::Module;
use crate::eval::Program;
use crate::passes::{Context, Pass};
use crate::rewrite::Record;

/// Each search runs a pass many times, so only this many functions get one.
const MAX_SEARCHES: usize = 4;

/// Runs `passes` on `original` again, one at a time, and adds what it finds to each counterexample.
pub fn blame(
    original: &Module,
    passes: &[&Pass],
    mut context: Context,
    tolerance: Option<f64>,
    examples: &mut [Counterexample],
) {
    let program = Program::of(original);
    let mut open: Vec<_> = examples.iter_mut().collect();
    let mut searches = 0;
    let mut module = original.clone();
    for &pass in passes {
        if open.is_empty() {
            return;
        }
        let run = Run { pass, input: module.clone(), context: context.clone() };
        if pass.run(&mut module, &mut context).is_err() {
            return;
        }
        let output = Version::of(&module);
        open.retain_mut(|example| {
            let first = Callable { program: &program, function: original.op(example.functions[0]) };
            let judge = Judge { first, example, tolerance };
            if judge.objection_to(&output).is_none() {
                return true;
            }
            searches += 1;
            let notes =
                if searches <= MAX_SEARCHES { run.search(&judge, &module) } else { Vec::new() };
            let error = example.finding.error.clone();
            example.finding.error = error.blame("the first pass at fault is {}", pass.name);
            example.finding.notes.extend(notes);
            false
        });
    }
}

/// A module on its way through the passes.
struct Version<'m> {
    program: Program<'m>,
    functions: Functions<'m>,
}

impl<'m> Version<'m> {
    fn of(module: &'m Module) -> Self {
        Self { program: Program::of(module), functions: Functions::of(module) }
    }

    fn counterpart(&'m self, example: &Counterexample) -> Option<Callable<'m>> {
        Some(Callable { program: &self.program, function: self.functions.get(&example.path)? })
    }
}

struct Judge<'a> {
    first: Callable<'a>,
    example: &'a Counterexample,
    tolerance: Option<f64>,
}

enum Objection {
    Differs(Mismatch),
    IsUndefined,
}

impl Judge<'_> {
    fn objection_to(&self, version: &Version) -> Option<Objection> {
        let second = version.counterpart(self.example)?;
        match second.outputs(&self.example.arguments, &mut |_| Ok(())) {
            Ok(found) => {
                let outputs = [&self.example.expected[..], &found];
                let comparison = Comparison {
                    functions: [self.first, second],
                    outputs,
                    tolerance: self.tolerance,
                    leeway: &self.example.leeway,
                };
                comparison.differences().1.map(Objection::Differs)
            }
            Err(fault) => depends_on_values(&fault).then_some(Objection::IsUndefined),
        }
    }
}

/// A pass, with all that it takes to run it again.
struct Run<'a> {
    pass: &'a Pass,
    input: Module,
    context: Context,
}

/// What a pass leaves if it may try only so many rewrites.
struct Partial {
    module: Module,
    tried: usize,
    last_applied: Option<Record>,
}

impl Run<'_> {
    fn with_fuel(&self, fuel: usize) -> Option<Partial> {
        let mut module = self.input.clone();
        let mut context = self.context.clone();
        context.journal.fuel = Some(fuel);
        context.journal.is_recording = true;
        self.pass.run(&mut module, &mut context).ok()?;
        let last_applied =
            context.journal.take_records().into_iter().rfind(|record| record.refusal.is_none());
        Some(Partial { module, tried: fuel - context.journal.fuel?, last_applied })
    }

    /// Bisects the rewrites. Returns the module before the one at fault, and the run that ends
    /// with it. `None` if the fault is in work that is no rule's, such as narrowing.
    fn bisect(&self, judge: &Judge) -> Option<(Module, Partial)> {
        let is_right =
            |partial: &Partial| judge.objection_to(&Version::of(&partial.module)).is_none();
        let mut right = self.with_fuel(0).filter(is_right)?;
        let mut wrong = self.with_fuel(usize::MAX)?;
        while wrong.tried - right.tried > 1 {
            let fuel = right.tried.midpoint(wrong.tried);
            let partial = self.with_fuel(fuel).filter(|partial| partial.tried == fuel)?;
            if is_right(&partial) {
                right = partial;
            } else {
                wrong = partial;
            }
        }
        Some((right.module, wrong))
    }

    /// Notes on the rule at fault and on the first op that differs. `output` is the pass's.
    fn search(&self, judge: &Judge, output: &Module) -> Vec<(Side, Diagnostic)> {
        let bisected = self.bisect(judge);
        let mut notes = Vec::new();
        let (before, after) = match &bisected {
            Some((before, after)) => {
                notes.extend(after.last_applied.as_ref().map(
                    |Record { rule, op, position, .. }| {
                        let text = format!(
                            "the rule at fault is {} ({}), on this {op}",
                            rule.name, rule.grade
                        );
                        (Side::First, Diagnostic::new(*position, text).at_op(op))
                    },
                ));
                (before, &after.module)
            }
            None => (&self.input, output),
        };
        let versions = [before, after].map(Version::of);
        if let [Some(first), Some(second)] =
            versions.each_ref().map(|it| it.counterpart(judge.example))
        {
            let mismatch = match judge.objection_to(&versions[1]) {
                Some(Objection::Differs(mismatch)) => Some(mismatch),
                _ => None,
            };
            let places = divergence::explain(
                [first, second],
                &judge.example.arguments,
                mismatch.as_ref(),
                judge.tolerance,
            );
            // Both versions have their places in the one input file.
            notes.extend(places.into_iter().filter(|(side, _)| *side == Side::First));
        }
        notes
    }
}
