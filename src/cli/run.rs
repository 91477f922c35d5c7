//! `--run`, `--check-equivalence` and `--compare`.

#![allow(clippy::field_reassign_with_default, reason = "only the library can list every field")]

use tosa_opt::{CompareOptions, Equivalence, Error, Inspection, Model, OnValue, Tensor};

use super::arrays::{self, counted, miscounted};
use super::flags::Flags;
use super::progress::ProgressLine;
use super::wording::flag_for;
use super::{deliver, tell};

pub fn evaluate(model: &Model, flags: &Flags) -> Result<Vec<Tensor>, Error> {
    let function = model.function(flags.function())?;
    let arguments = arrays::read_arguments(function, &flags.arg)?;
    let expected = arrays::read_expected(function, &flags.expect)?;
    let count = function.result_types().len();
    if !flags.result.is_empty() && flags.result.len() != count {
        let has = format!("has {}", counted(count, "result"));
        return Err(miscounted(function, &has, "--result", flags.result.len()));
    }

    let run = |on_value: Option<OnValue>| {
        let mut inspection = Inspection::default();
        inspection.stops_at_nan = flags.stop_at_nan;
        inspection.on_value = on_value;
        inspection.names = flags.dump_only.clone();
        let mut line = ProgressLine::new();
        function.run_inspected(&arguments, inspection, |progress| line.update(progress))
    };
    let results = match &flags.dump_values {
        Some(path) => arrays::write_npz(path, |save| run(Some(save)))?,
        None => run(None)?,
    };
    if !flags.expect.is_empty() {
        conclude(function.check_run(&arguments, &results, &expected, flags.tolerance), flags)?;
    }
    Ok(results.into_iter().map(Tensor::keeping_bits).collect())
}

/// Fails unless every function could be evaluated and agrees.
pub fn check_equivalence(before: &Model, after: &Model, flags: &Flags) -> Result<(), Error> {
    let mut line = ProgressLine::new();
    let equivalence = if flags.arg.is_empty() {
        flags.pipeline.check_equivalence(before, after, |progress| line.update(progress))
    } else {
        let function = before.function(flags.function())?;
        let arguments = arrays::read_arguments(function, &flags.arg)?;
        flags.pipeline.check_call(function, &arguments, after, |progress| line.update(progress))
    };
    drop(line);
    conclude(equivalence, flags)
}

pub fn compare(model: &Model, other: &Model, flags: &Flags) -> Result<(), Error> {
    let mut options = CompareOptions::default();
    options.function = flags.function().map(str::to_owned);
    options.tolerance = flags.tolerance;
    if !flags.arg.is_empty() {
        options.arguments =
            Some(arrays::read_arguments(model.function(flags.function())?, &flags.arg)?);
    }
    let mut line = ProgressLine::new();
    let equivalence = model.compare(other, &options, |progress| line.update(progress));
    drop(line);
    conclude(equivalence, flags)
}

/// Shows the differences, saves the arguments that show one, and returns the verdict.
fn conclude(equivalence: Equivalence, flags: &Flags) -> Result<(), Error> {
    equivalence.differences.iter().try_for_each(|difference| report(&difference.to_string()))?;
    for warning in &equivalence.warnings {
        tell(&format!("{}\n", warning.clone().worded(&flag_for)));
    }
    if let Some((path, arguments)) = flags.save_input.as_ref().zip(equivalence.counterexample) {
        arrays::write_npz(path, |save| {
            arguments
                .into_iter()
                .enumerate()
                .for_each(|(index, it)| save(&format!("arr_{index}"), it));
            Ok(())
        })?;
    }
    if equivalence.verdict.is_ok() {
        report(&format!("equal on {} of arguments", counted(equivalence.argument_sets, "set")))?;
    }
    equivalence.verdict
}

/// The user has asked for a check's findings, so to lose them is an error.
fn report(line: &str) -> Result<(), Error> {
    deliver(|out| writeln!(out, "{line}")).map_err(|failure| Error::new(None, failure.to_string()))
}
