//! Runs the program as a user would.

// Each test program uses its own part of this.
#![allow(dead_code)]

pub mod folder;

use std::io::{Seek, Write};
use std::process::{Command, Output};

/// The program, shielded from the environment of whoever runs the tests.
pub fn tosa_opt() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tosa-opt"));
    for name in
        ["TOSA_OPT_INPUT_VERSION", "TOSA_OPT_EMULATE", "TOSA_OPT_FALLBACK", "CLICOLOR_FORCE"]
    {
        command.env_remove(name);
    }
    command
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let stdout = text(&output.stdout);
        let stderr = text(&output.stderr);
        Self { status: output.status.code(), stdout, stderr }
    }
}

impl Outcome {
    /// The standard output of a run that must have succeeded in silence.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    /// The standard error of a run that must have refused in order, with no output.
    #[track_caller]
    pub fn failure(self) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (Some(1), ""), "{}", self.stderr);
        self.stderr
    }
}

/// Runs `command` with `input` on its standard input: a file, so that neither side can block.
pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    command.stdin(file).output().unwrap().into()
}

pub fn run(flags: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    feed(tosa_opt().args(flags), input)
}
