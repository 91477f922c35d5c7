//! Flags, files and exit status. It uses only the library's public items.

mod expectations;
mod flags;
mod input;

mod output;
mod progress;
mod run;
mod session;
mod timing;

use std::io::{self, Write};
use std::process::ExitCode;

/// What ends a run, other than errors in the input.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("cannot read {path}: {source}")]
    Read { path: String, source: io::Error },
    #[error("cannot write {path}: {source}")]
    Write { path: String, source: io::Error },
    #[error("--result holds the results of one module, but --split-input-file finds {0}")]
    ResultsOfSplits(usize),
    #[error(transparent)]
    Pipeline(#[from] tosa_opt::Error),
    #[error(transparent)]
    Usage(#[from] clap::Error),
}

/// Runs the `tosa-opt` program on this process's arguments.
pub fn run_command_line() -> ExitCode {
    let succeeded = match flags::parse(std::env::args_os()).and_then(|flags| execute(&flags)) {
        Ok(succeeded) => succeeded,
        Err(Failure::Usage(usage)) => {
            let is_shown = usage.print().or_else(output::forgive_closed_pipe).is_ok();
            is_shown && !usage.use_stderr()
        }
        Err(failure) => {
            // An `Error` escapes what a path may hold.
            tell(&format!(
                "tosa-opt: error: {}\n",
                tosa_opt::Error::new(None, failure.to_string())
            ));
            false
        }
    };
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn execute(flags: &flags::Flags) -> Result<bool, Failure> {
    match flags.completions {
        Some(shell) => write_completions(shell, flags),
        None if flags.mlir_disable_threading => tosa_opt::on_one_thread(|| session::run(flags)),
        None => session::run(flags),
    }
}

fn write_completions(shell: clap_complete::Shell, flags: &flags::Flags) -> Result<bool, Failure> {
    // Through a buffer, because the generator panics if it cannot write.
    let mut script = Vec::new();
    let mut output = output::Output::open(&flags.output)?;
    clap_complete::generate(shell, &mut flags::command(), "tosa-opt", &mut script);
    output.write(|out| out.write_all(&script))?;
    output.commit().map(|()| true)
}

/// Writes to standard error. If that is closed, there is nobody left to tell.
fn tell(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
