//! One run of the program: read, run the passes, and then print or evaluate.

use std::ops::Range;
use std::{io, slice};

use super::flags::Flags;
use super::output::Output;
use super::timing::Timing;
use super::{Failure, arguments, equivalence, expectations, input, npy, run, tell};
use crate::diagnostic::{Diagnostic, Position, Source, counted};
use crate::dialect::Module;
use crate::eval::{Program, Results};
use crate::formats::text as syntax;
use crate::passes::{Census, Context};
use crate::tensor;

struct Session<'a> {
    flags: &'a Flags,
    source: &'a Source,
    timing: Timing,
    /// Each `--result`, or else `-o`. None is replaced unless all goes well.
    outputs: Vec<Output>,
}

/// What a chunk comes to.
enum Product {
    Module(Box<Module>),
    Results(Results),
}

/// Returns whether it succeeded. Errors in the input have been shown by then.
pub fn run(flags: &Flags) -> Result<bool, Failure> {
    if flags.mlir_disable_threading {
        tensor::disable_threads();
    }
    let (timing, source) = (Timing::start(), input::read(&flags.input)?);
    let paths =
        if flags.result.is_empty() { slice::from_ref(&flags.output) } else { &flags.result };
    let outputs = paths.iter().map(|path| Output::open(path)).collect::<Result<_, _>>()?;
    let mut session = Session { flags, source: &source, timing, outputs };
    let succeeded = session.all_chunks()?;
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
    fn all_chunks(&mut self) -> Result<bool, Failure> {
        let (flags, source) = (self.flags, self.source);
        let chunks = input::chunks(source.text(), flags.split_input_file.as_deref());
        if chunks.len() > 1 && !flags.result.is_empty() {
            return Err(Failure::ResultsOfChunks(chunks.len()));
        }
        let reading =
            syntax::Reading { release: flags.input_version, target: flags.output_version };
        let read = || syntax::parse(source, &chunks, reading);
        let modules = match self.timing.measure("Parser", read) {
            Ok(modules) => modules,
            Err(conflict) => return Ok(self.show(0..source.text().len(), vec![conflict])),
        };
        // Read twice rather than cloned, since folding asks whether a resource has other users.
        let mut originals = flags.check_equivalence.then(read).into_iter().flatten().flatten();

        let release =
            flags.output_version.or(modules.iter().flatten().next().map(|module| module.release));
        let separator = syntax::chunk_separator(release);
        let mut succeeded = true;
        for (index, (module, chunk)) in modules.into_iter().zip(&chunks).enumerate() {
            if index > 0 {
                self.outputs[0].write(|out| out.write_all(separator.as_bytes()))?;
            }
            let original = originals.next().and_then(Result::ok);
            let errors =
                match module.map_err(Vec::from).and_then(|module| self.process(module, original)) {
                    Ok(product) => {
                        self.write(&product)?;
                        if index + 1 == chunks.len() {
                            // The process is about to end, and freeing a large graph takes a while.
                            std::mem::forget(product);
                        }
                        Vec::new()
                    }
                    Err(errors) => errors,
                };
            succeeded &= self.show(chunk.clone(), errors);
        }
        Ok(succeeded)
    }

    /// Shows a chunk's errors, or those that its comments do not expect. Returns whether there were none.
    fn show(&self, chunk: Range<Position>, errors: Vec<Diagnostic>) -> bool {
        let errors = match self.flags.verify_diagnostics {
            Some(mode) => expectations::check(self.source, chunk, mode, errors),
            None => errors,
        };
        errors.iter().for_each(|error| tell(&error.render(self.source)));
        errors.is_empty()
    }

    fn process(
        &mut self,
        mut module: Module,
        original: Option<Module>,
    ) -> Result<Product, Vec<Diagnostic>> {
        let flags = self.flags;
        let census = flags.report.then(|| Census::of(&module));
        self.run_passes(&mut module)?;
        if let Some(census) = census {
            tell(&census.report(&module, &flags.passes, self.source));
        }
        if let Some(original) = original {
            self.timing.measure("Equivalence", || equivalence::check(original, &module, flags))?;
        }
        let Some(name) = &flags.run else { return Ok(Product::Module(module.into())) };

        let function = run::entry(&module, name)?;
        let (values, count) =
            (arguments::read(function, &flags.arg)?, function.signature().1.len());
        if !flags.result.is_empty() && flags.result.len() != count {
            let (name, has, given) = (
                function.symbol_text(),
                counted(count, "result"),
                counted(flags.result.len(), "time"),
            );
            return Err(function
                .error(format_args!("{name} has {has}, but --result is given {given}"))
                .into());
        }
        let results =
            self.timing.measure("Run", || run::call(&Program::of(&module), function, &values));
        Ok(Product::Results(results.map_err(|fault| fault.diagnostic(&module))?))
    }

    fn run_passes(&mut self, module: &mut Module) -> Result<(), Vec<Diagnostic>> {
        let (flags, mut verified) = (self.flags, module.revision());
        let mut context = Context::new(flags.strict_float);
        for (index, pass) in flags.passes.iter().enumerate() {
            let result = self.timing.measure(pass.def.name, || pass.run(module, &mut context));
            tell(&std::mem::take(&mut context.log));
            result?;
            // The printer and the evaluator rely on the verifier, so what reaches them is always checked.
            let is_due = flags.verify_each
                || flags.mlir_print_ir_after_all
                || index + 1 == flags.passes.len();
            if is_due && module.revision() != verified {
                self.timing.measure("Verifier", || pass.verify(module))?;
                verified = module.revision();
            }
            if flags.mlir_print_ir_after_all {
                tell(&format!("// -----// IR Dump After {} //----- //\n", pass.def.name));
                let _ =
                    syntax::print(module, self.source, flags.print_options(), &mut io::stderr());
            }
        }
        Ok(())
    }

    fn write(&mut self, product: &Product) -> Result<(), Failure> {
        let (options, outputs) = (self.flags.print_options(), &mut self.outputs);
        self.timing.measure("Output", || match product {
            Product::Module(module) => {
                outputs[0].write(|out| syntax::print(module, self.source, options, out))
            }
            Product::Results(results) if self.flags.result.is_empty() => {
                outputs[0].write(|out| run::print(results, options.elide_elements_above, out))
            }
            Product::Results(results) => outputs
                .iter_mut()
                .zip(results)
                .try_for_each(|(file, result)| file.write(|out| npy::write(result, out))),
        })
    }
}
