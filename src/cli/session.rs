//! One run of the program: read, run the passes, and then print or evaluate.

use std::ops::Range;
use std::path::Path;
use std::{io, slice};

use tosa_opt::{
    Encoded, Error, Format, Message, Model, PassLog, ReadOptions, Release, Source, Split, Tensor,
};

use super::flags::{Flags, ReportForm};
use super::output::Output;
use super::timing::Timing;
use super::{Failure, expectations, input, run, tell};

struct Session<'a> {
    flags: &'a Flags,
    source: &'a Source,
    /// The file of `--compare`.
    other: Option<Source>,
    timing: Timing,
    /// Each `--result`, or else `-o`. None is replaced unless all goes well.
    outputs: Vec<Output>,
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
}

/// Returns whether it succeeded. Errors in the input have been shown by then.
pub fn run(flags: &Flags) -> Result<bool, Failure> {
    let mut timing = Timing::start();
    let source = input::read(&flags.input, &flags.output)?;
    if source.bytes().is_empty() && binary_name(&flags.input).is_some() {
        tell("tosa-opt: warning: the input is empty, so it is read as a module without ops\n");
    }
    let paths =
        if flags.result.is_empty() { slice::from_ref(&flags.output) } else { &flags.result };
    let mut outputs: Vec<_> =
        paths.iter().map(|path| Output::open(path)).collect::<Result<_, _>>()?;
    outputs[0].has_thread = !flags.mlir_disable_threading;
    check_format(flags, &outputs[0])?;
    let splits = timing.measure("Parser", || Model::read(&source, &flags.read_options()));

    let other =
        flags.compare.as_deref().map(|path| input::read(path, &flags.output)).transpose()?;
    let mut session =
        Session { flags, source: &source, other, timing, outputs, warnings: Vec::new() };
    let succeeded = match splits {
        Ok(splits) => session.process_all(splits)?,
        Err(conflict) => session.show(0..source.bytes().len(), Some(conflict)),
    };
    if succeeded {
        session
            .timing
            .measure("Output", || session.outputs.into_iter().try_for_each(Output::commit))?;
    }
    if flags.mlir_timing {
        tell(&session.timing.to_string());
    }
    Ok(succeeded)
}

/// Fails or warns if the output's format does not suit where it goes.
fn check_format(flags: &Flags, output: &Output) -> Result<(), Failure> {
    let format = flags.output_format();
    if format != Format::Text && output.is_terminal() {
        return Err(Failure::BinaryToTerminal);
    }
    if let Some((suffix, flag, _)) = binary_name(&flags.output).filter(|it| it.2 != format) {
        let found = if format == Format::Text { "text" } else { "another format" };
        tell(&format!(
            "tosa-opt: warning: the output's name ends in .{suffix}, but it gets {found}: pass {flag}\n"
        ));
    }
    Ok(())
}

/// The suffix, the flag and the binary format that a file's name stands for.
fn binary_name(path: &Path) -> Option<(&'static str, &'static str, Format)> {
    let names =
        [("mlirbc", "--emit-bytecode", Format::Bytecode), ("tosa", "--emit-tosa", Format::Tosa)];
    names.into_iter().find(|it| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it.0)))
}

impl Session<'_> {
    fn process_all(&mut self, splits: Vec<Split>) -> Result<bool, Failure> {
        let count = splits.len();
        if count > 1 && !self.flags.result.is_empty() {
            return Err(Failure::ResultsOfSplits(count));
        }
        if count > 1 && self.flags.output_format() != Format::Text {
            return Err(Failure::BinarySplits(count));
        }
        let first_read = splits.iter().find_map(|split| split.model.as_ref().ok());
        let separator = separator(self.flags.output_release().or(first_read.map(Model::release)));

        let mut succeeded = true;
        for (index, Split { range, model, .. }) in splits.into_iter().enumerate() {
            if index > 0 {
                self.outputs[0].write(|out| out.write_all(separator.as_bytes()))?;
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

    /// Shows a module's errors, or those that its comments do not expect. Returns whether there were none.
    fn show(&mut self, range: Range<usize>, error: Option<Error>) -> bool {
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
        if flags.verify_roundtrip {
            self.timing.measure("verify-roundtrip", || model.verify_roundtrip())?;
        }
        let original = flags.check_equivalence.then(|| model.clone());
        let model = self.run_passes(model)?;
        if let Some(original) = original {
            self.timing
                .measure("Equivalence", || run::check_equivalence(&original, &model, flags))?;
        }
        if let Some(other) = &self.other {
            let other = Model::read(other, &ReadOptions::default())?.remove(0).model?;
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
        let encoded = self.timing.measure("Output", || match flags.output_format() {
            Format::Bytecode => model.to_bytecode(flags.emit_bytecode_version).map(Some),
            Format::Tosa => model.to_tosa().map(Some),
            _ => Ok(None),
        });
        Ok(match encoded? {
            Some(encoded) => Product::Encoded(encoded),
            None => Product::Model(model.into()),
        })
    }

    fn run_passes(&mut self, model: Model) -> Result<Model, Error> {
        let flags = self.flags;
        let observe = |log, model: Option<&Model>| self.after_pass(log, model);
        let Some(form) = flags.report else { return flags.pipeline.run(model, observe) };
        let (model, report) = flags.pipeline.run_with_report(model, observe)?;
        let text = if form == ReportForm::Json { report.to_json() } else { report.to_string() };
        tell(&format!("{text}\n"));
        Ok(model)
    }

    fn after_pass(&mut self, log: PassLog, model: Option<&Model>) {
        self.timing.add(log.pass, log.time);
        if let Some(time) = log.verifier_time {
            self.timing.add("Verifier", time);
        }
        if !log.rewrites.is_empty() {
            let lines: String = log.rewrites.iter().map(|rewrite| format!("{rewrite}\n")).collect();
            tell(&format!("// -----// Rewrites of {} //----- //\n{lines}", log.pass));
        }
        tell(&log.output);
        log.warnings.iter().for_each(|warning| tell(&format!("{warning}\n")));
        self.warnings.extend(log.warnings);
        if let Some(model) = model.filter(|_| self.flags.mlir_print_ir_after_all) {
            tell(&format!("// -----// IR Dump After {} //----- //\n", log.pass));
            let _ = model.write_with(self.flags.print_options(), io::stderr());
        }
    }

    fn write(&mut self, product: &Product) -> Result<(), Failure> {
        let options = self.flags.print_options();
        let outputs = &mut self.outputs;
        self.timing.measure("Output", || match product {
            Product::Model(model) => outputs[0].write(|out| model.write_with(options, out)),
            Product::Agreement => Ok(()),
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

/// What stands between the modules of a split file. LLVM 17 leaves one more blank line.
fn separator(release: Option<Release>) -> &'static str {
    if matches!(release, Some(Release::Llvm17 | Release::Llvm18)) {
        "\n// -----\n"
    } else {
        "// -----\n"
    }
}
