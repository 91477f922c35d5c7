//! The library's public surface.

use std::{fmt, io};

use crate::diagnostic::{Diagnostic, Source};
use crate::dialect::{Module, Release};
use crate::formats::text::{self as syntax, PrintOptions};
use crate::passes::{Context, Pass, parse_pipeline};

/// A valid MLIR module. It displays as the text that its release's `mlir-opt` would print.
pub struct Model {
    source: Source,
    module: Module,
}

/// One or more errors, which display as the program shows them: `file:line:col: error: …`.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.trim_end())]
pub struct Error(String);

impl Error {
    fn new(source: &Source, errors: impl Into<Vec<Diagnostic>>) -> Self {
        Self(errors.into().iter().map(|error| error.render(source)).collect())
    }
}

impl Model {
    /// Reads and verifies `text`, which errors call `name`. Without a `release`, it is detected.
    pub fn parse(
        name: &str,
        text: impl Into<Vec<u8>>,
        release: Option<Release>,
    ) -> Result<Self, Error> {
        let source = Source::new(name, text.into());
        match syntax::parse_whole(&source, release) {
            Ok(module) => Ok(Self { source, module }),
            Err(error) => Err(Error::new(&source, error)),
        }
    }

    /// The release that it is written for.
    pub fn release(&self) -> Release {
        self.module.release
    }

    /// Runs passes written as for `--pass-pipeline`, such as `"canonicalize,cse"`.
    pub fn run_passes(self, pipeline: &str) -> Result<Self, Error> {
        let passes = parse_pipeline(pipeline).map_err(|error| Error(error.to_string()))?;
        passes.iter().try_fold(self, Self::run)
    }

    /// Rewrites it for another release, as `--output-version` does.
    pub fn convert(self, release: Release) -> Result<Self, Error> {
        self.run(&Pass::conversion(release))
    }

    /// Streams its text into `out`.
    pub fn write(&self, mut out: impl io::Write) -> io::Result<()> {
        syntax::print(&self.module, &self.source, PrintOptions::default(), &mut out)
    }

    fn run(mut self, pass: &Pass) -> Result<Self, Error> {
        match pass
            .run(&mut self.module, &mut Context::default())
            .and_then(|()| Ok(pass.verify(&self.module)?))
        {
            Ok(()) => Ok(self),
            Err(errors) => Err(Error::new(&self.source, errors)),
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
