//! Running passes, and what they tell.

use std::fmt;
use std::time::{Duration, Instant};

use super::{
    Cancellation, Error, ErrorKind, Message, Model, NpuEstimate, Origin, Report, Severity, Source,
    Target, intact,
};
use crate::diagnostic::printable;
use crate::dialect::{Release, verify};
use crate::formats::Format;
use crate::passes::{self, Context, REGISTRY};
use crate::rewrite::{Grade, Policy, Record, Splats};

/// A pass with its options.
#[derive(Clone)]
pub struct Pass(
    pub(super) passes::Pass,
    /// The target that it is one of the passes of.
    Option<Target>,
);

impl Pass {
    /// `options` are written as on the command line: `name=value flag`.
    pub fn new(name: &str, options: &str) -> Result<Self, Error> {
        passes::parse_pass(name, options)
            .map(|pass| Self(pass, None))
            .map_err(|error| Error::new(None, error.to_string()))
    }

    /// The pass that rewrites a model for another release.
    pub fn conversion(release: Release) -> Self {
        Self(passes::conversion(release), None)
    }

    /// The passes that make a model legal for `target`, optimize it and validate it.
    pub fn for_target(target: Target) -> Vec<Self> {
        target.passes().into_iter().map(|pass| Self(pass, Some(target))).collect()
    }

    /// Such as `cse`.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// What LLVM 22's `mlir-opt` calls it in a dump, such as `CSE`.
    pub fn title(&self) -> String {
        passes::title(&self.0)
    }

    /// The name of each pass that [`Self::new`] knows, with a line on what it does.
    pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
        REGISTRY.iter().map(|entry| (entry.name, entry.summary))
    }
}

/// Passes in order, and how to run them.
#[derive(Clone)]
#[non_exhaustive]
pub struct Pipeline {
    /// They share one allowance for the growth that folding may cause.
    pub passes: Vec<Pass>,
    /// Whether to apply only exact rules, whatever another setting, a pass or a target asks for.
    pub strict_float: bool,
    /// Whether to apply the rewrites of `mlir-opt` that fail for some values, such as NaN or `-0.0`.
    pub emulates: bool,
    /// Whether to apply the rewrites that may change how floats round.
    pub fast_math: bool,
    /// The format that the result will be written in. A `.tosa` file holds each element of a splat,
    /// so no pass makes a large one for it.
    pub format: Format,
    /// Whether validation gives the errors of one kind as one, with their number.
    pub groups_errors: bool,
    /// For [`Self::check_equivalence`]: the share of its size by which a float may be off, in place
    /// of the one for its type.
    pub tolerance: Option<f64>,
    /// Whether to verify after each pass, which is the default, or only after the last.
    pub verify_each: bool,
    /// Whether to fill in [`PassLog::rewrites`].
    pub records_rewrites: bool,
    /// Whether `tosa-extract` takes the names that stand in the model's file, as the program does.
    /// By default it takes those of the text that the model displays as before the first pass.
    pub takes_input_names: bool,
    /// With it, another thread can end a run of the passes, or a check of their result.
    pub cancellation: Cancellation,
}

/// What one pass has done.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PassLog {
    /// The name of the pass.
    pub pass: &'static str,
    /// What a pass such as `print-op-stats` has printed.
    pub output: String,
    /// Each says where the pass fell short, as when it stopped at a limit.
    pub warnings: Vec<Message>,
    /// In the order in which they happened.
    pub rewrites: Vec<Rewrite>,
    /// How long the pass took.
    pub time: Duration,
    /// How long the verifier took after it, if that had to run.
    pub verifier_time: Option<Duration>,
}

/// A rule that was applied to an op, or that matched it and was refused.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rewrite {
    /// The name of the rule.
    pub rule: &'static str,
    /// How far the rule keeps results.
    pub grade: Grade,
    /// The op that it matched.
    pub origin: Origin,
    /// Why it was refused, if it was.
    pub refusal: Option<String>,
}

impl Pipeline {
    /// With the default settings.
    pub fn new(passes: Vec<Pass>) -> Self {
        Self {
            passes,
            strict_float: false,
            emulates: false,
            fast_math: false,
            format: Format::Text,
            groups_errors: false,
            tolerance: None,
            verify_each: true,
            records_rewrites: false,
            takes_input_names: false,
            cancellation: Cancellation::default(),
        }
    }

    /// From text as for `--pass-pipeline`, such as `"canonicalize,tosa-optimize{reassociate}"`.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let passes =
            passes::parse_pipeline(text).map_err(|error| Error::new(None, error.to_string()))?;
        Ok(Self::new(passes.into_iter().map(|pass| Pass(pass, None)).collect()))
    }

    /// The text of each pass or nest of passes, as `mlir-opt` lays them out in `builtin.module(…)`.
    pub fn entries(&self) -> Vec<String> {
        passes::print_pipeline(&self.passes.iter().map(|pass| &pass.0).collect::<Vec<_>>())
    }

    /// `observe` gets the log of each pass, also of one that fails, and the model that the pass has
    /// left if that is known to be valid.
    pub fn run(
        &self,
        model: Model,
        observe: impl FnMut(PassLog, Option<&Model>),
    ) -> Result<Model, Error> {
        let mut context = self.context(&model);
        self.run_in(model, &mut context, observe)
    }

    /// Like [`Self::run`], and also compares the model before and after.
    pub fn run_with_report(
        &self,
        model: Model,
        observe: impl FnMut(PassLog, Option<&Model>),
    ) -> Result<(Model, Report), Error> {
        let before = model.census();
        let npus = self.passes.iter().rev().find_map(|pass| pass.1).map_or(&[][..], Target::npus);
        let cycles: Vec<_> = npus.iter().map(|npu| npu.cycles(&model.module)).collect();
        let mut context = self.context(&model);
        let model = self.run_in(model, &mut context, observe)?;
        let estimates = npus.iter().zip(cycles).map(|(npu, it)| NpuEstimate::new(npu, it, &model));
        let report = Report::new(before, estimates.collect(), &model, &context);
        intact::check(&model.module.workspace)?;
        Ok((model, report))
    }

    pub(super) fn context(&self, model: &Model) -> Context {
        let mut context = Context::new(self.policy());
        context.groups_errors = self.groups_errors;
        if self.passes.iter().any(|pass| pass.0.names_values) {
            let names = &mut context.names;
            names.given =
                if self.takes_input_names { model.input_names() } else { model.known_names() };
            names.printed = model.printed_names();
            names.may_be_confused = self.takes_input_names && !model.keeps_names();
            names.source = Some(model.source.0.clone());
        }
        context.journal.is_recording = self.records_rewrites;
        context
    }

    fn policy(&self) -> Policy {
        let requested = match self {
            Self { fast_math: true, .. } => Grade::Rounding,
            Self { emulates: true, .. } => Grade::AsMlirOpt,
            _ => Grade::Exact,
        };
        let ceiling = if self.strict_float { Grade::Exact } else { Grade::Rounding };
        let mut formats =
            self.passes.iter().filter_map(|pass| pass.1).map(Target::format).chain([self.format]);
        let is_for_tosa_file = formats.any(|format| format == Format::Tosa);
        let splats = if is_for_tosa_file { Splats::InFull } else { Splats::AsOneElement };
        Policy::new(requested, ceiling, splats)
    }

    fn run_in(
        &self,
        mut model: Model,
        context: &mut Context,
        mut observe: impl FnMut(PassLog, Option<&Model>),
    ) -> Result<Model, Error> {
        // It would hold on to each weight that a pass frees.
        model.snapshot.take();
        let first_revision = model.module.revision();
        let mut verified_at = first_revision;
        for (index, Pass(pass, _)) in self.passes.iter().enumerate() {
            self.cancellation.check()?;
            let revision = model.module.revision();
            if pass.names_values && revision != first_revision {
                context.names.printed = model.printed_names();
                if model.keeps_names() {
                    // A name may have passed to a replacement.
                    context.names.given = model.input_names();
                }
            }
            let start = Instant::now();
            let mut result = pass.run(&mut model.module, context);
            if result.is_ok() && model.module.revision() != revision {
                model.is_as_read = false;
                model.settle_names();
            }
            let mut log = PassLog::take(pass.name, start.elapsed(), context, &model.source);

            // The writers and the evaluator rely on the verifier, so the last result is always checked.
            let is_due = self.verify_each || index + 1 == self.passes.len();
            if result.is_ok() && is_due && model.module.revision() != verified_at {
                let start = Instant::now();
                result = verify(&model.module)
                    .map_err(|error| error.blame("this is the result of {}", pass.name).into());
                log.verifier_time = Some(start.elapsed());
                verified_at = model.module.revision();
            }
            intact::check(&model.module.workspace)?;
            let is_valid = result.is_ok() && model.module.revision() == verified_at;
            observe(log, is_valid.then_some(&model));
            model.snapshot.take();
            result.map_err(|errors| Error::in_source(ErrorKind::Pass, &model.source, errors))?;
        }
        Ok(model)
    }
}

impl PassLog {
    /// Empties what the passes have collected in `context`.
    fn take(pass: &'static str, time: Duration, context: &mut Context, source: &Source) -> Self {
        let rewrite = |Record { rule, op, position, refusal }| Rewrite {
            rule: rule.name,
            grade: rule.grade,
            origin: source.origin(position).at_op(Some(&op)),
            refusal,
        };
        let warning = |warning| Message::new(source, Severity::Warning, &warning);
        Self {
            pass,
            output: std::mem::take(&mut context.output),
            warnings: context.journal.warnings.drain(..).map(warning).collect(),
            rewrites: context.journal.take_records().into_iter().map(rewrite).collect(),
            time,
            verifier_time: None,
        }
    }
}

impl fmt::Display for Rewrite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, grade, origin, refusal } = self;
        let op = printable(origin.op().unwrap_or_default());
        match refusal {
            None => write!(f, "{origin}: applied {rule} ({grade}) to {op}"),
            Some(why) => {
                write!(f, "{origin}: refused {rule} ({grade}) on {op}: {}", printable(why))
            }
        }
    }
}
