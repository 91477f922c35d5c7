//! One run of the program: read, run the passes, and then print or evaluate.

use std::io::{self, IsTerminal, Write};
use std::ops::Range;
use std::path::Path;

use tosa_opt::{
    EncodeOptions, Encoded, Error, Format, Message, Model, Pass, PassLog, ReadOptions, Release,
    Source, Split, Tensor,
};

use super::dumps::Dumps;
use super::fallback::{self, Fallback};
use super::flags::{Flags, ReportForm, TimingForm, Verbosity};
use super::input::Input;
use super::output::Output;
use super::statistics::Statistics;
use super::timing::Timing;
use super::wording::flag_for;
use super::{Failure, deliver, destinations, expectations, reduce, run, tell};

struct Session<'a> {
    flags: &'a Flags,
    source: &'a Source,
    /// The file of `--compare`.
    other: Option<&'a Source>,
    timing: Timing,
    /// Each `--result`, or else `-o`. None is replaced unless all goes well.
    outputs: Vec<Output>,
    /// Whether a model or a result has been written to them.
    has_product: bool,
    /// Why a report, a graph or a dump could not be written to standard error.
    lost_delivery: Option<Failure>,
    /// Those of the present module, which `--verify-diagnostics` may expect.
    warnings: Vec<Message>,
}

/// What a module comes to.
enum Product {
    Model(Box<Model>),
    Encoded(Encoded),
    Results(Vec<Tensor>),
    /// A comparison that has passed, and has said all that there is to say.
    Agreement,
    /// A model that is yet to be reduced. The reduction writes the output itself.
    Failing(Box<Model>),
}

/// Returns whether it succeeded. Errors in the input have been shown by then.
pub fn run(flags: &Flags, fallback: Option<&Fallback>) -> Result<bool, Failure> {
    let mut timing = Timing::start();
    destinations::check_distinct(flags)?;
    let input = Input::read(&flags.input, &flags.output)?;
    let source = &input.source;
    if source.bytes().is_empty() && binary_format_of(&flags.input).is_some() {
        tell("tosa-opt: warning: the input is empty, so it is read as a module without ops\n");
    }
    let splits = timing.measure("Parser", || Model::read(source, &flags.read_options()));
    if let Some(fallback) = fallback
        && flags.emulate.is_some()
        && fallback::is_needed_for(&splits, flags)
    {
        return fallback.run_on(&flags.input, source);
    }
    let outputs = open_outputs(flags)?;

    let other =
        flags.compare.as_deref().map(|path| Input::read(path, &flags.output)).transpose()?;
    let mut session = Session {
        flags,
        source,
        other: other.as_ref().map(|other| &other.source),
        timing,
        outputs,
        has_product: false,
        lost_delivery: None,
        warnings: Vec::new(),
    };
    let succeeded = match splits {
        Ok(splits) => session.process_all(splits)?,
        Err(conflict) => session.show(0..source.bytes().len(), Some(conflict)),
    };
    input.check_unchanged()?;
    other.iter().try_for_each(Input::check_unchanged)?;
    session.finish(succeeded)?;
    Ok(succeeded)
}

fn open_outputs(flags: &Flags) -> Result<Vec<Output>, Failure> {
    if flags.reduction.is_on() {
        // A reduction writes its output many times, and so opens it itself.
        check_format(flags, flags.output == Path::new("-") && io::stdout().is_terminal())?;
        return Ok(Vec::new());
    }
    let paths = destinations::of_product(flags).iter();
    let mut outputs: Vec<_> = paths.map(|path| Output::open(path)).collect::<Result<_, _>>()?;
    if let Some(first) = outputs.first_mut() {
        first.has_thread = !flags.mlir_disable_threading;
        check_format(flags, first.is_terminal())?;
    }
    Ok(outputs)
}

/// Fails or warns if the output's format does not suit where it goes.
fn check_format(flags: &Flags, is_terminal: bool) -> Result<(), Failure> {
    let format = flags.output_format();
    if format != Format::Text && is_terminal {
        return Err(Failure::BinaryToTerminal);
    }
    if binary_format_of(&flags.output).is_some_and(|named| named != format) {
        let found = if format == Format::Text { "text" } else { "another format" };
        tell(&format!("tosa-opt: warning: the output gets {found}, and not what its name says\n"));
    }
    Ok(())
}

fn binary_format_of(path: &Path) -> Option<Format> {
    Format::of_path(path).filter(|&format| format != Format::Text)
}

impl Session<'_> {
    fn process_all(&mut self, splits: Vec<Split>) -> Result<bool, Failure> {
        let count = splits.len();
        if let Some(flag) = destinations::flag_for_one_module(self.flags).filter(|_| count > 1) {
            return Err(Failure::ArraysOfSplits { flag, count });
        }
        if count > 1 && self.flags.output_format() != Format::Text {
            return Err(Failure::BinarySplits(count));
        }
        let first_read = splits.iter().find_map(|split| split.model.as_ref().ok());
        let separator = separator(self.flags.output_release().or(first_read.map(Model::release)));

        let mut succeeded = true;
        for (index, Split { range, model, .. }) in splits.into_iter().enumerate() {
            if let Some(output) = self.outputs.first_mut().filter(|_| index > 0) {
                output.write(|out| out.write_all(separator.as_bytes()))?;
            }
            let error = match model.and_then(|model| self.process(model)) {
                Ok(product) => {
                    self.write(&product)?;
                    if index + 1 == count {
                        // The process is about to end, and freeing a large graph takes a while.
                        std::mem::forget(product);
                    }
                    None
                }
                Err(error) => Some(error),
            };
            succeeded &= self.show(range, error);
        }
        Ok(succeeded)
    }

    /// Commits the outputs if all went well.
    fn finish(mut self, succeeded: bool) -> Result<(), Failure> {
        if let Some(failure) = self.lost_delivery {
            return Err(failure);
        }
        // A run whose errors were all expected has no model to put in the place of an old one.
        let keeps_old_output = !self.has_product && self.flags.output.is_file();
        if succeeded && !keeps_old_output {
            self.timing
                .measure("Output", || self.outputs.into_iter().try_for_each(Output::commit))?;
        }
        if self.flags.mlir_timing {
            if self.flags.mlir_timing_display == Some(TimingForm::List) {
                self.timing.sort_by_time();
            }
            deliver(|out| out.write_all(self.timing.to_string().as_bytes()))?;
        }
        Ok(())
    }

    /// A failure waits for the end of the run, since a pass cannot be stopped from here.
    fn deliver(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        self.remember(deliver(write));
    }

    fn remember(&mut self, delivery: Result<(), Failure>) {
        if let Err(failure) = delivery {
            self.lost_delivery.get_or_insert(failure);
        }
    }

    fn deliver_text(&mut self, text: &str) {
        self.deliver(|out| out.write_all(text.as_bytes()));
    }

    /// Shows a module's errors, or those that its comments do not expect. Returns whether there were none.
    fn show(&mut self, range: Range<usize>, error: Option<Error>) -> bool {
        let error = error.map(|error| error.worded(flag_for));
        let errors = match self.flags.verify_diagnostics {
            Some(mode) => {
                let mut messages = std::mem::take(&mut self.warnings);
                messages.extend(error.iter().flat_map(Error::messages).cloned());
                // Only text has comments.
                let range = if self.source.format() == Some(Format::Text) { range } else { 0..0 };
                expectations::check(self.source, range, mode, &messages)
            }
            None => Vec::from_iter(error),
        };
        errors.iter().for_each(|error| tell(&format!("{error}\n")));
        errors.is_empty()
    }

    fn process(&mut self, model: Model) -> Result<Product, Error> {
        let flags = self.flags;
        let is_bare = flags.no_implicit_module && model.top_level_op()?.parent().is_some();
        if is_bare && flags.output_format() != Format::Text {
            return Err(Error::new(
                self.source.origin(0),
                "a binary output needs a module, and --no-implicit-module adds none",
            ));
        }
        if flags.verify_roundtrip {
            self.timing.measure("verify-roundtrip", || model.verify_roundtrip())?;
        }
        let original = flags.check_equivalence.then(|| model.clone());
        let model = self.run_passes(model, is_bare)?;
        if let Some(original) = original {
            self.timing
                .measure("Equivalence", || run::check_equivalence(&original, &model, flags))?;
        }
        if let Some(other) = self.other {
            let other = Model::read(other, &other_read_options(&model))?.remove(0).model?;
            self.timing.measure("Comparison", || run::compare(&model, &other, flags))?;
            return Ok(Product::Agreement);
        }
        if flags.run.is_some() {
            let results = self.timing.measure("Run", || run::evaluate(&model, flags))?;
            let is_only_checked = !flags.expect.is_empty() && flags.result.is_empty();
            return Ok(if is_only_checked {
                Product::Agreement
            } else {
                Product::Results(results)
            });
        }
        if flags.reduction.is_on() {
            return Ok(Product::Failing(model.into()));
        }
        let options = encode_options(flags);
        let encoded =
            self.timing.measure("Output", || model.encode(flags.output_format(), options));
        Ok(match encoded? {
            Some(encoded) => Product::Encoded(encoded),
            None => Product::Model(model.into()),
        })
    }

    /// `is_bare` is whether the module around the file's one op is to stay unseen.
    fn run_passes(&mut self, model: Model, is_bare: bool) -> Result<Model, Error> {
        let flags = self.flags;
        let passes = &flags.pipeline.passes;
        if flags.dump_pass_pipeline {
            let entries = flags.pipeline.entries();
            self.deliver_text(&format!("Pass Manager with {} passes:\n", entries.len()));
            self.deliver_text(&format!("builtin.module(\n{}\n)\n\n", entries.join(",\n")));
        }
        let mut dumps = Dumps::new(&flags.dumps, flags.print_options(), passes, is_bare);
        let mut statistics = Statistics::new(flags.mlir_pass_statistics_display);
        let mut titles = passes.iter().map(Pass::title);
        self.remember(dumps.before_pass(&model));
        let model = self.run_and_report(model, |session, log, model| {
            statistics.add(titles.next().unwrap_or_default(), &log);
            session.show_log(log);
            session.remember(dumps.after_pass(model));
        })?;
        if flags.mlir_pass_statistics {
            self.deliver_text(&statistics.to_string());
        }
        Ok(model)
    }

    fn run_and_report(
        &mut self,
        model: Model,
        mut after_pass: impl FnMut(&mut Self, PassLog, Option<&Model>),
    ) -> Result<Model, Error> {
        let flags = self.flags;
        let observe = |log, model: Option<&Model>| after_pass(self, log, model);
        let Some(form) = flags.report else { return flags.pipeline.run(model, observe) };
        let (model, report) = flags.pipeline.run_with_report(model, observe)?;
        let report = report.worded(flag_for);
        let text = if form == ReportForm::Json { report.to_json() } else { report.to_string() };
        self.deliver_text(&format!("{text}\n"));
        Ok(model)
    }

    fn show_log(&mut self, log: PassLog) {
        self.timing.add(log.pass, log.time);
        if let Some(time) = log.verifier_time {
            self.timing.add("Verifier", time);
        }
        if self.flags.print_rewrites && !log.rewrites.is_empty() {
            let lines: String = log.rewrites.iter().map(|rewrite| format!("{rewrite}\n")).collect();
            self.deliver_text(&format!("// -----// Rewrites of {} //----- //\n{lines}", log.pass));
        }
        self.deliver_text(&log.output);
        for warning in log.warnings.into_iter().map(|warning| warning.worded(&flag_for)) {
            if self.flags.mlir_diagnostic_verbosity_level != Some(Verbosity::Errors) {
                tell(&format!("{warning}\n"));
            }
            self.warnings.push(warning);
        }
    }

    fn write(&mut self, product: &Product) -> Result<(), Failure> {
        let options = self.flags.print_options();
        self.has_product |= match product {
            Product::Agreement => false,
            Product::Results(results) => !results.is_empty(),
            Product::Model(_) | Product::Encoded(_) | Product::Failing(_) => true,
        };
        let outputs = &mut self.outputs;
        self.timing.measure("Output", || match product {
            Product::Model(model) if self.flags.no_implicit_module => {
                let op = model.top_level_op().map_err(Failure::Refused)?;
                outputs[0].write(|out| op.write_with(options, out))
            }
            Product::Model(model) => outputs[0].write(|out| model.write_with(options, out)),
            Product::Agreement => Ok(()),
            Product::Failing(model) => reduce_to_output(model, self.flags),
            Product::Encoded(encoded) => outputs[0].write(|out| encoded.write(out)),
            Product::Results(results) if self.flags.result.is_empty() => outputs[0].write(|out| {
                results.iter().try_for_each(|result| {
                    result.write_text(options, &mut *out).and_then(|()| writeln!(out))
                })
            }),
            Product::Results(results) => outputs
                .iter_mut()
                .zip(results)
                .try_for_each(|(file, result)| file.write(|out| result.write_npy(out))),
        })
    }
}

/// For the file of `--compare`, to which no flag but `--keep-names` applies.
#[allow(clippy::field_reassign_with_default, reason = "only the library can list every field")]
fn other_read_options(first: &Model) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.keeps_names = first.keeps_names();
    options
}

fn reduce_to_output(model: &Model, flags: &Flags) -> Result<(), Failure> {
    let format = flags.output_format();
    let encode = |model: &Model, out: &mut dyn Write| match model
        .encode(format, encode_options(flags))
        .map_err(io::Error::other)?
    {
        Some(encoded) => encoded.write(out),
        None => model.write_with(flags.print_options(), out),
    };
    let destination = reduce::Destination { path: &flags.output, format, encode: &encode };
    reduce::run(model, &flags.reduction, destination)
}

#[allow(clippy::field_reassign_with_default, reason = "only the library can list every field")]
fn encode_options(flags: &Flags) -> EncodeOptions {
    let mut options = EncodeOptions::default();
    options.bytecode_version = flags.emit_bytecode_version;
    options.input_locations = flags.print_options().locations;
    options
}

/// What stands between the modules of a split file. LLVM 17 leaves one more blank line.
fn separator(release: Option<Release>) -> &'static str {
    if matches!(release, Some(Release::Llvm17 | Release::Llvm18)) {
        "\n// -----\n"
    } else {
        "// -----\n"
    }
}
