//! Whether two models, or a model and saved results, agree.

use super::{
    Cancellation, Error, ErrorKind, Function, Message, Model, Pipeline, Progress, Severity, Tensor,
    intact,
};
use crate::check::{Checker, Finding, ResultDifference, TypeChanges, blame, compare_with_saved};
use crate::diagnostic::{Diagnostic, counted};
use crate::dialect::Op;
use crate::eval::Program;
use crate::formats::Format;
use crate::tensor;

/// Whether two models have the same results.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Equivalence {
    /// The largest for each result and variable of each function that could be evaluated.
    pub differences: Vec<ResultDifference>,
    /// An error for each function that differs, with the first op at which it does. Also one for
    /// each that could not be evaluated, and one if the check was inconclusive.
    pub verdict: Result<(), Error>,
    /// The arguments on which the first of those functions differs.
    pub counterexample: Option<Vec<Tensor>>,
    /// What the given arguments have not reached.
    pub warnings: Vec<Message>,
    /// The most sets of arguments that any function was compared on.
    pub argument_sets: usize,
}

/// How [`Model::compare`] compares.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompareOptions {
    /// By default it is the one that [`Model::function`] chooses in each model. Without
    /// `arguments`, it is all of them if both models have several public ones.
    pub function: Option<String>,
    /// By default, several seeded sets are tried.
    pub arguments: Option<Vec<Tensor>>,
    /// The share of its size by which a float may be off, in place of the one for its type.
    pub tolerance: Option<f64>,
    /// With it, another thread can end the comparison.
    pub cancellation: Cancellation,
}

impl Equivalence {
    fn failed(error: Error) -> Self {
        Self {
            differences: Vec::new(),
            verdict: Err(error),
            counterexample: None,
            warnings: Vec::new(),
            argument_sets: 0,
        }
    }
}

impl Model {
    /// Runs this model and `other`, of any format and release, on the same arguments.
    pub fn compare(
        &self,
        other: &Self,
        options: &CompareOptions,
        observe: impl FnMut(Progress),
    ) -> Equivalence {
        let models = [self, other];
        let changes =
            TypeChanges::OfFiles(models.map(|it| it.source.format() == Some(Format::Tosa)));
        let chosen = models.map(|model| model.function(options.function.as_deref()));
        let compare = |check_functions: &dyn Fn(&mut Checker)| {
            check(models, options.tolerance, changes, &options.cancellation, observe, |checker| {
                check_functions(checker);
                checker.find_divergences();
            })
        };
        let is_open = options.function.is_none() && options.arguments.is_none();
        if is_open
            && (chosen.iter().any(Result::is_err)
                || models.iter().all(|it| it.has_several_entries()))
        {
            return compare(&|checker| checker.check_all());
        }
        let (first, second) = match chosen {
            [Ok(first), Ok(second)] => (first, second),
            [Err(error), _] | [_, Err(error)] => return Equivalence::failed(error),
        };
        match options.arguments.as_ref().map(|arguments| first.bind(arguments)).transpose() {
            Ok(arguments) => compare(&|checker| {
                checker.check_one(first.id, Some(second.id), arguments.as_deref());
            }),
            Err(error) => Equivalence::failed(error),
        }
    }

    fn has_several_entries(&self) -> bool {
        self.module.functions().filter(|it| it.is_public() && it.body(0).is_some()).count() > 1
    }
}

impl Pipeline {
    /// Evaluates each function of `before` and of `after`, which is what this pipeline has made of
    /// it, on the same seeded arguments. An error names the pass, the rule and the op at fault.
    pub fn check_equivalence(
        &self,
        before: &Model,
        after: &Model,
        observe: impl FnMut(Progress),
    ) -> Equivalence {
        check(
            [before, after],
            self.tolerance,
            TypeChanges::OfPasses,
            &self.cancellation,
            observe,
            |checker| {
                checker.check_all();
                self.blame(before, checker);
            },
        )
    }

    /// Like [`Self::check_equivalence`], for one function of the model `before` and these arguments.
    pub fn check_call(
        &self,
        before: Function,
        arguments: &[Tensor],
        after: &Model,
        observe: impl FnMut(Progress),
    ) -> Equivalence {
        match before.bind(arguments) {
            Ok(arguments) => check(
                [before.model, after],
                self.tolerance,
                TypeChanges::OfPasses,
                &self.cancellation,
                observe,
                |checker| {
                    checker.check_one(before.id, None, Some(&arguments));
                    self.blame(before.model, checker);
                },
            ),
            Err(error) => Equivalence::failed(error),
        }
    }

    fn blame(&self, before: &Model, checker: &mut Checker) {
        if !checker.counterexamples.is_empty() {
            let passes: Vec<_> = self.passes.iter().map(|pass| &pass.0).collect();
            blame(
                &before.module,
                &passes,
                self.context(before),
                self.tolerance,
                &mut checker.counterexamples,
            );
        }
    }
}

impl Function<'_> {
    /// Holds the `results` of a run against those that are `expected`, such as another framework's.
    pub fn check_results(
        self,
        results: &[Tensor],
        expected: &[Tensor],
        tolerance: Option<f64>,
    ) -> Equivalence {
        self.check_saved(None, results, expected, tolerance)
    }

    /// Like [`Self::check_results`], for a run on these `arguments`. That lets it allow for the
    /// rounding noise of a function that computes in `f16` or `bf16`.
    pub fn check_run(
        self,
        arguments: &[Tensor],
        results: &[Tensor],
        expected: &[Tensor],
        tolerance: Option<f64>,
    ) -> Equivalence {
        match self.bind(arguments) {
            Ok(arguments) => self.check_saved(Some(&arguments), results, expected, tolerance),
            Err(error) => Equivalence::failed(error),
        }
    }

    fn check_saved(
        self,
        arguments: Option<&[tensor::Tensor]>,
        results: &[Tensor],
        expected: &[Tensor],
        tolerance: Option<f64>,
    ) -> Equivalence {
        if results.len() != expected.len() {
            let message = format!(
                "{} has {}, but {} expected",
                self.name(),
                counted(results.len(), "result"),
                expected.len()
            );
            return Equivalence::failed(Error::new(self.origin(), message));
        }
        let mut pairs = Vec::new();
        for (index, (found, expected)) in results.iter().zip(expected).enumerate() {
            let element = found.data.element_type();
            if let Some(why) = expected.objection_as_result(element) {
                let message =
                    format!("result {index} of {} has the type {element}, but {why}", self.name());
                return Equivalence::failed(Error::new(self.origin(), message));
            }
            pairs.push([expected.data_for(element), found.data.clone()]);
        }
        let differences = compare_with_saved(self.op(), arguments, &pairs, tolerance);
        if let Err(error) = intact::check(&self.model.module.workspace) {
            return Equivalence::failed(error);
        }
        let verdict = match differences.iter().zip(&pairs).find(|(it, _)| !it.is_acceptable) {
            Some((difference, [expected, found])) => {
                Err(Error::new(self.origin(), difference.complaint(expected, found))
                    .of_kind(ErrorKind::Comparison))
            }
            None => Ok(()),
        };
        Equivalence {
            differences,
            verdict,
            counterexample: None,
            warnings: Vec::new(),
            argument_sets: 1,
        }
    }
}

fn check(
    models: [&Model; 2],
    tolerance: Option<f64>,
    type_changes: TypeChanges,
    cancellation: &Cancellation,
    mut observe: impl FnMut(Progress),
    work: impl FnOnce(&mut Checker),
) -> Equivalence {
    let programs = models.map(|model| Program::of(&model.module));
    let mut progress = |op: Op| {
        observe(Progress(op));
        cancellation.check_run()
    };
    let mut checker = Checker::new(&programs, tolerance, type_changes, &mut progress);
    work(&mut checker);
    let are_intact = models.iter().try_for_each(|model| intact::check(&model.module.workspace));
    if let Err(error) = are_intact.and(cancellation.check()) {
        return Equivalence::failed(error);
    }

    let on_side = |side: usize, severity, diagnostic: &Diagnostic| {
        let mut message = Message::new(&models[side].source, severity, diagnostic);
        models[side].note_names(std::slice::from_mut(&mut message));
        message
    };
    let message = |severity, finding: &Finding| {
        let mut message = on_side(finding.side as usize, severity, &finding.error);
        for (side, note) in &finding.notes {
            message.notes.push(on_side(*side as usize, Severity::Note, note));
        }
        message
    };
    let examples = &checker.counterexamples;
    let errors = examples.iter().map(|example| &example.finding).chain(&checker.errors);
    Equivalence {
        verdict: Error::of_all(
            ErrorKind::Comparison,
            errors.map(|finding| message(Severity::Error, finding)).collect(),
        )
        .map_or(Ok(()), Err),
        counterexample: examples
            .first()
            .map(|it| it.arguments.iter().cloned().map(Tensor::unnamed).collect()),
        warnings: checker
            .warnings
            .iter()
            .map(|finding| message(Severity::Warning, finding))
            .collect(),
        argument_sets: checker.argument_sets,
        differences: checker.differences,
    }
}
