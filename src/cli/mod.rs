//! Flags, files and exit status. It uses only the library's public items.

mod arrays;
mod destinations;
mod dumps;
mod expectations;
mod fallback;
mod flags;
mod input;
mod output;
mod progress;
mod reduce;
mod relay;
mod response_files;
mod run;
mod session;
#[cfg(unix)]
mod signals;
mod statistics;
mod timing;
mod wording;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap_complete::Shell;
use fallback::Fallback;
use output::write_file;

/// What ends a run, other than errors in the input.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("cannot read {path}: {source}")]
    Read { path: String, source: io::Error },
    #[error("cannot write {path}: {source}")]
    Write { path: String, source: io::Error },
    #[cfg(unix)]
    #[error("an input file has shrunk during the run")]
    InputHasShrunk,
    #[error("{first} and {second} both write to {path}: give each output a file of its own")]
    SharedOutput { first: &'static str, second: &'static str, path: String },
    #[error("{flag} holds the arrays of one module, but --split-input-file finds {count}")]
    ArraysOfSplits { flag: &'static str, count: usize },
    /// A writer has refused the model. The error has its own place.
    #[error(transparent)]
    Refused(tosa_opt::Error),
    #[error("a binary file holds one module, but --split-input-file finds {0}")]
    BinarySplits(usize),
    #[error("binary output would garble the terminal: name a file with -o, or use a pipe")]
    BinaryToTerminal,
    #[error(
        "--emit-bytecode-version needs --emit-bytecode, or an output whose name ends in .mlirbc"
    )]
    VersionWithoutBytecode,
    /// A flag, a pass, an option or an anchor that we lack, and that `mlir-opt` may have.
    #[error("{0}")]
    Unknown(String),
    #[error("cannot run the fallback {program}: {source}")]
    Fallback { program: String, source: io::Error },
    #[error("cannot run the command of --reduce: {0}")]
    Command(io::Error),
    #[error("--reduce would replace its own input: give -o another file")]
    ReducesInPlace,
    #[error("interrupted")]
    Interrupted,
    #[error("the fallback leads back to tosa-opt: name the real mlir-opt")]
    FallbackLoop,
    #[error(transparent)]
    Other(#[from] tosa_opt::Error),
    #[error(transparent)]
    Usage(#[from] clap::Error),
}

impl Failure {
    fn of_writing(path: &str, error: io::Error) -> Self {
        match error.downcast() {
            Ok(refusal) => Self::Refused(refusal),
            Err(source) => Self::Write { path: path.into(), source },
        }
    }
}

/// Runs the `tosa-opt` program on this process's arguments.
pub fn run_command_line() -> ExitCode {
    if run_as("tosa-opt", std::env::args_os()) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Whether the program succeeds. `name` is the command that it is installed as, which a shell
/// completes. The first of `arguments` is the path that it was started by.
pub fn run_as(name: &str, arguments: impl Iterator<Item = OsString>) -> bool {
    #[cfg(unix)]
    signals::install();
    match dispatch(name, arguments) {
        Ok(succeeded) => succeeded,
        Err(Failure::Usage(usage)) => {
            let is_shown = usage.print().or_else(output::forgive_closed_pipe).is_ok();
            is_shown && !usage.use_stderr()
        }
        Err(Failure::Refused(error)) => {
            tell(&format!("{}\n", error.worded(wording::flag_for)));
            false
        }
        Err(failure) => {
            // An `Error` escapes what a path may hold.
            tell(&format!(
                "tosa-opt: error: {}\n",
                tosa_opt::Error::new(None, failure.to_string())
            ));
            if matches!(failure, Failure::Unknown(_)) {
                tell(
                    "note: --fallback=PROGRAM hands a command that is meant for mlir-opt to the real one\n",
                );
            }
            false
        }
    }
}

/// Does the command, or has the fallback do it.
fn dispatch(name: &str, arguments: impl Iterator<Item = OsString>) -> Result<bool, Failure> {
    fallback::check_for_loop()?;
    let arguments = response_files::expand(arguments)?;
    let fallback = Fallback::of(&arguments);
    match (flags::parse(arguments.into_iter()), fallback) {
        (Err(Failure::Unknown(_)), Some(fallback)) => fallback.run(),
        (flags, fallback) => execute(name, &flags?, fallback.as_ref()),
    }
}

fn execute(name: &str, flags: &flags::Flags, fallback: Option<&Fallback>) -> Result<bool, Failure> {
    let run = || session::run(flags, fallback);
    match flags.completions {
        Some(shell) => write_completions(shell, name, &flags.output),
        None if flags.list_passes => list_passes(),
        None if flags.mlir_disable_threading => tosa_opt::on_one_thread(run),
        None => run(),
    }
}

fn list_passes() -> Result<bool, Failure> {
    let mut passes: Vec<_> = tosa_opt::Pass::all().collect();
    passes.sort_unstable();
    write_file("-".as_ref(), |out| {
        writeln!(out, "Passes:")?;
        passes.iter().try_for_each(|(name, summary)| writeln!(out, "  --{name:40} -   {summary}"))
    })?;
    Ok(true)
}

fn write_completions(shell: Shell, name: &str, output: &Path) -> Result<bool, Failure> {
    // Through a buffer, because the generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut flags::command(), name, &mut script);
    write_file(output, |out| out.write_all(&script))?;
    Ok(true)
}

/// Writes a message to standard error. If that is closed, there is nobody left to tell.
fn tell(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Writes what the user has asked for, such as a report, to standard error. To lose it is a failure.
fn deliver(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let written = write(&mut io::stderr()).or_else(output::forgive_closed_pipe);
    written.map_err(|error| Failure::of_writing("to standard error", error))
}
