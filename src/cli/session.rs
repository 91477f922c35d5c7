//! One run: read, verify, run the passes, print.

use std::io;

use super::flags::Flags;
use super::output::Output;
use super::timing::Timing;
use super::{Failure, expectations, input, tell};
use crate::diagnostic::{Diagnostic, Source};
use crate::dialect::{Module, Release, verify};
use crate::passes::{Context, Pass};
use crate::{syntax, tensor};

struct Session<'a> {
    flags: &'a Flags,
    source: &'a Source,
    timing: Timing,
}

/// Returns whether it succeeded. Errors in the input have been shown by then.
pub fn run(flags: &Flags) -> Result<bool, Failure> {
    if flags.mlir_disable_threading {
        tensor::disable_threads();
    }
    let (timing, source) = (Timing::start(), input::read(&flags.input)?);
    let mut session = Session { flags, source: &source, timing };
    let succeeded = session.all_chunks();
    if flags.mlir_timing {
        tell(&session.timing.to_string());
    }
    succeeded
}

impl Session<'_> {
    fn all_chunks(&mut self) -> Result<bool, Failure> {
        let (flags, source) = (self.flags, self.source);
        let chunks = input::chunks(source.text(), flags.split_input_file.as_deref());
        let reading =
            syntax::Reading { release: flags.input_version, target: flags.output_version };
        let mut output = Output::open(&flags.output)?;
        let modules =
            match self.timing.measure("Parser", || syntax::parse(source, &chunks, reading)) {
                Ok(modules) => modules,
                Err(conflict) => return Ok(self.show(0..source.text().len(), vec![conflict])),
            };

        // LLVM 17 leaves one more blank line before a marker.
        let is_17 = modules.iter().flatten().any(|module| module.release == Release::Llvm17);
        let mut succeeded = true;
        for (index, (module, chunk)) in modules.into_iter().zip(chunks).enumerate() {
            if index > 0 {
                output.write(|out| writeln!(out, "{}// -----", if is_17 { "\n" } else { "" }))?;
            }
            let errors = match module.map_err(Vec::from).and_then(|module| self.optimize(module)) {
                Ok(module) => {
                    let print = |out: &mut dyn io::Write| {
                        syntax::print(&module, source, flags.print_options(), out)
                    };
                    self.timing.measure("Output", || output.write(print))?;
                    // The process is about to end, and freeing a large graph takes a while.
                    std::mem::forget(module);
                    Vec::new()
                }
                Err(errors) => errors,
            };
            succeeded &= self.show(chunk, errors);
        }
        if succeeded {
            self.timing.measure("Output", || output.commit())?;
        }
        Ok(succeeded)
    }

    /// Shows a chunk's errors, or those that its comments do not expect. Returns whether there were none.
    fn show(&self, chunk: std::ops::Range<usize>, errors: Vec<Diagnostic>) -> bool {
        let errors = match self.flags.verify_diagnostics {
            Some(mode) => expectations::check(self.source, chunk, mode, errors),
            None => errors,
        };
        errors.iter().for_each(|error| tell(&error.render(self.source)));
        errors.is_empty()
    }

    fn optimize(&mut self, mut module: Module) -> Result<Module, Vec<Diagnostic>> {
        for (index, pass) in self.flags.passes.iter().enumerate() {
            self.run_pass(&mut module, pass)?;
            // The printer relies on the verifier, so the last pass's result is always checked.
            if self.flags.verify_each
                || self.flags.mlir_print_ir_after_all
                || index + 1 == self.flags.passes.len()
            {
                let blame = |error: Diagnostic| {
                    error.note(None, format!("this is the result of --{}", pass.def.name))
                };
                self.timing.measure("Verifier", || verify(&module)).map_err(blame)?;
            }
            if self.flags.mlir_print_ir_after_all {
                tell(&format!("// -----// IR Dump After {} //----- //\n", pass.def.name));
                let _ = syntax::print(
                    &module,
                    self.source,
                    self.flags.print_options(),
                    &mut io::stderr(),
                );
            }
        }
        Ok(module)
    }

    fn run_pass(&mut self, module: &mut Module, pass: &Pass) -> Result<(), Vec<Diagnostic>> {
        let mut context = Context { strict_float: self.flags.strict_float, ..Context::default() };
        let result = self.timing.measure(pass.def.name, || pass.run(module, &mut context));
        tell(&context.log);
        result
    }
}
