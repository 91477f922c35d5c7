//! `--fallback`: hands a command that we cannot do to the real `mlir-opt`.

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tosa_opt::{Error, Pass, Source, Split};

use super::Failure;
use super::flags::Flags;

/// It is set for the fallback. If we find it set, the fallback has led back to us.
const MARKER: &str = "TOSA_OPT_HAS_FALLEN_BACK";

/// Our flags that only say how to be like `mlir-opt`. Each takes a value, and none is handed on.
const SETTINGS: &[&str] = &["emulate", "fallback", "input-version"];

/// Our flags that ask for what `mlir-opt` cannot do. A command that has one is never handed on.
const REQUESTS: &[&str] = &[
    "check-equivalence",
    "compare",
    "emit-text",
    "emit-tosa",
    "fast-math",
    "keep-names",
    "output-version",
    "print-rewrites",
    "reduce",
    "report",
    "run",
    "strict-float",
    "target",
];

/// The same command for another program.
pub struct Fallback {
    program: OsString,
    arguments: Vec<OsString>,
}

/// Fails if this process is itself somebody's fallback.
pub fn check_for_loop() -> Result<(), Failure> {
    if env::var_os(MARKER).is_some() { Err(Failure::FallbackLoop) } else { Ok(()) }
}

impl Fallback {
    /// It reads the arguments itself, since it is needed when clap refuses them.
    pub fn of(arguments: &[OsString]) -> Option<Self> {
        let mut program = env::var_os("TOSA_OPT_FALLBACK");
        let mut handed_on = Vec::new();
        let mut rest = arguments.iter().skip(1).cloned();
        while let Some(argument) = rest.next() {
            let flag = argument.to_str().filter(|text| text.starts_with('-')).unwrap_or_default();
            let flag = flag.trim_start_matches('-');
            let (name, value) = flag.split_once('=').map_or((flag, None), |(a, b)| (a, Some(b)));
            if argument == "--" {
                handed_on.push(argument);
                handed_on.extend(&mut rest);
            } else if REQUESTS.contains(&name) {
                return None;
            } else if SETTINGS.contains(&name) {
                let value = value.map(OsString::from).or_else(|| rest.next());
                if name == "fallback" {
                    program = value;
                }
            } else if flag == "verify-diagnostics=lines" {
                handed_on.push("--verify-diagnostics".into());
            } else {
                handed_on.push(argument);
            }
        }
        let program = program.filter(|program| !program.is_empty())?;
        Some(Self { program, arguments: handed_on })
    }

    /// For a command whose input has not been touched. Returns whether the program has succeeded.
    pub fn run(&self) -> Result<bool, Failure> {
        become_program(self.command(&self.arguments)).map_err(|source| self.failure(source))
    }

    /// For a command whose input at `path` has been read. A pipe is empty by now, so the program
    /// gets a copy of it as its standard input.
    pub fn run_on(&self, path: &Path, source: &Source) -> Result<bool, Failure> {
        if path != "-" && fs::metadata(path).is_ok_and(|metadata| metadata.is_file()) {
            return self.run();
        }
        let redirected = |it: &OsString| if it == path { "-".into() } else { it.clone() };
        let mut command = self.command(&self.arguments.iter().map(redirected).collect::<Vec<_>>());
        let outcome = tempfile::tempfile().and_then(|mut copy| {
            copy.write_all(source.bytes())?;
            copy.rewind()?;
            command.stdin(copy);
            become_program(command)
        });
        outcome.map_err(|source| self.failure(source))
    }

    fn command(&self, arguments: &[OsString]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments).env(MARKER, "1");
        command
    }

    fn failure(&self, source: io::Error) -> Failure {
        Failure::Fallback { program: self.program.to_string_lossy().into(), source }
    }
}

/// The program takes this process's place, so its status and its signals are the command's.
#[cfg(unix)]
fn become_program(mut command: Command) -> io::Result<bool> {
    Err(std::os::unix::process::CommandExt::exec(&mut command))
}

#[cfg(not(unix))]
fn become_program(mut command: Command) -> io::Result<bool> {
    Ok(command.status()?.success())
}

/// Whether `mlir-opt` may treat this input otherwise than we would, for its other dialects.
pub fn is_needed_for(splits: &Result<Vec<Split>, Error>, flags: &Flags) -> bool {
    let Ok(splits) = splits else { return true };
    let passes = &flags.pipeline.passes;
    let is_beyond_us = |split: &Split| match &split.model {
        Ok(model) => !model.is_only_tosa(),
        Err(error) => !is_about_tosa(error),
    };
    simplifies_lowered_ops(passes) || splits.iter().any(is_beyond_us)
}

/// Any other error, such as one of syntax, may only mean that we do not know a dialect.
fn is_about_tosa(error: &Error) -> bool {
    let mut ops = error.messages().iter().map(|it| it.origin.as_ref().and_then(|it| it.op()));
    ops.all(|op| op.is_some_and(|name| name.starts_with("tosa.")))
}

/// A lowering makes ops of other dialects, which a later pass would have to optimize.
fn simplifies_lowered_ops(passes: &[Pass]) -> bool {
    let mut from_first_lowering = passes.iter().skip_while(|it| !it.name().starts_with("tosa-to-"));
    from_first_lowering.any(|pass| matches!(pass.name(), "canonicalize" | "cse" | "inline"))
}
