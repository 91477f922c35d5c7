//! One run of the program: read, run the passes, and then print or evaluate.

use std::ops::Range;
use std::{io, slice};

use tosa_opt::{Error, Message, Model, PassLog, Release, Source, Split, Tensor};

use super::flags::Flags;
use super::output::Output;
use super::timing::Timing;
use super::{Failure, expectations, input, run, tell};

struct Session<'a> {
    flags: &'a Flags,
    source: &'a Source,
    timing: Timing,
    /// Each `--result`, or else `-o`. None is replaced unless all goes well.
    outputs: Vec<Output>,
    /// Those of the present module, which `--verify-diagnostics` may expect.
    warnings: Vec<Message>,
}

/// What a module comes to.
enum Product {
    Model(Box<Model>),
    Results(Vec<Tensor>),
}

/// Returns whether it succeeded. Errors in the input have been shown by then.
pub fn run(flags: &Flags) -> Result<bool, Failure> {
    let mut timing = Timing::start();
    let source = input::read(&flags.input)?;
    let paths =
        if flags.result.is_empty() { slice::from_ref(&flags.output) } else { &flags.result };
    let outputs = paths.iter().map(|path| Output::open(path)).collect::<Result<_, _>>()?;
    let splits = timing.measure("Parser", || Model::read(&source, &flags.read_options()));

    let mut session = Session { flags, source: &source, timing, outputs, warnings: Vec::new() };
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

impl Session<'_> {
    fn process_all(&mut self, splits: Vec<Split>) -> Result<bool, Failure> {
        let count = splits.len();
        if count > 1 && !self.flags.result.is_empty() {
            return Err(Failure::ResultsOfSplits(count));
        }
        let first_read = splits.iter().find_map(|split| split.model.as_ref().ok());
        let separator = separator(self.flags.output_version.or(first_read.map(Model::release)));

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
        match flags.run {
            Some(_) => {
                self.timing.measure("Run", || run::evaluate(&model, flags)).map(Product::Results)
            }
            None => Ok(Product::Model(model.into())),
        }
    }

    fn run_passes(&mut self, model: Model) -> Result<Model, Error> {
        let flags = self.flags;
        let observe = |log, model: Option<&Model>| self.after_pass(log, model);
        if !flags.report {
            return flags.pipeline.run(model, observe);
        }
        let (model, report) = flags.pipeline.run_with_report(model, observe)?;
        tell(&format!("{report}\n"));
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
    if release == Some(Release::Llvm17) { "\n// -----\n" } else { "// -----\n" }
}
