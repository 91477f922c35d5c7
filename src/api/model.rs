//! A model: reading it, converting it and writing it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::{fmt, io};

use super::graph::Snapshot;
use super::intact::{self, Checked};
use super::{Error, ErrorKind, Pass, Pipeline, Source};
use crate::dialect::{Module, Release};
use crate::formats::text::{self, PrintOptions};
use crate::formats::{self, Format, Reading, bytecode, flatbuffer};
use crate::tensor::Workspace;

/// A valid MLIR module. It displays as the text that its release's `mlir-opt` would print.
///
/// It owns all that it uses. About 32 MiB of its computed constants stay in memory, plus the largest,
/// and older ones move to nameless files in [`std::env::temp_dir`]. A clone shares the weights, and
/// behaves like the original.
#[derive(Clone)]
pub struct Model {
    pub(super) source: Source,
    pub(super) module: Module,
    /// Whether nothing has changed it, so that its input is still a text of it.
    pub(super) is_as_read: bool,
    /// What the handles of its ops and values point into, once one is asked for.
    pub(super) snapshot: OnceLock<Arc<Snapshot>>,
}

/// How [`Model::read`] reads.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// It is detected if it is not given.
    pub release: Option<Release>,
    /// The release that the model will be converted to. With one, a file may mix releases.
    pub converts_to: Option<Release>,
    /// The line that divides the file into modules, such as `// -----`.
    pub split_marker: Option<String>,
    /// Whether values keep the names that they have in the input, through all passes and wherever
    /// they are shown. A replacement inherits the name of what it replaces, and any other new value
    /// gets a number that none has had.
    pub keeps_names: bool,
}

/// One of the modules in a file.
#[non_exhaustive]
pub struct Split {
    /// Its bytes in the file.
    pub range: Range<usize>,
    /// An error in one module does not touch the others.
    pub model: Result<Model, Error>,
}

impl Model {
    /// Reads and verifies `text`, which errors call `name`. It may also be the bytes of a binary
    /// [`Format`]. Without a `release`, it is detected.
    pub fn parse(
        name: &str,
        text: impl Into<Vec<u8>>,
        release: Option<Release>,
    ) -> Result<Self, Error> {
        let options = ReadOptions { release, ..ReadOptions::default() };
        Self::read(&Source::new(name, text.into()), &options)?.remove(0).model
    }

    /// Reads and verifies each module of `source`, of which there is one unless it is split text.
    /// All are of one release, and the outer error says that there is none that fits.
    pub fn read(source: &Source, options: &ReadOptions) -> Result<Vec<Split>, Error> {
        let reading = Reading { release: options.release, target: options.converts_to };
        let error = |error| Error::in_source(ErrorKind::Input, source, error);
        let workspace = &Workspace::spilling();
        let model = |module: Result<_, _>| {
            intact::check(workspace)?;
            let mut model = Self {
                source: source.clone(),
                module: module.map_err(error)?,
                is_as_read: true,
                snapshot: OnceLock::new(),
            };
            if options.keeps_names {
                model.start_keeping_names();
            }
            Ok(model)
        };
        let whole = |model| Ok(vec![Split { range: 0..source.bytes().len(), model }]);
        match formats::recognize(source.bytes()).map_err(error)? {
            Format::Text => {
                let ranges = text::splits(source.0.text(), options.split_marker.as_deref());
                let modules = text::parse(workspace, &source.0, &ranges, reading).map_err(error)?;
                let split = |(range, module)| Split { range, model: model(module) };
                Ok(ranges.into_iter().zip(modules).map(split).collect())
            }
            Format::Bytecode => whole(model(bytecode::read(workspace, &source.0, reading))),
            // The file belongs to no release, so it is converted to the one that is asked for.
            Format::Tosa => {
                whole(model(flatbuffer::read(workspace, &source.0)).and_then(|model| {
                    match options.release.filter(|&release| release != model.release()) {
                        Some(release) => model.convert(release),
                        None => Ok(model),
                    }
                }))
            }
        }
    }

    /// A model of the same input, whose `module` is a changed copy of this one's.
    pub(super) fn with_module(&self, module: Module) -> Self {
        let source = self.source.clone();
        let mut model = Self { source, module, is_as_read: false, snapshot: OnceLock::new() };
        model.settle_names();
        model
    }

    /// The release that it is written for.
    pub fn release(&self) -> Release {
        self.module.release
    }

    /// Runs passes written as for `--pass-pipeline`, such as `"canonicalize,cse"`.
    /// [`Pipeline`] has settings, and also gives the passes' warnings.
    pub fn run_passes(self, pipeline: &str) -> Result<Self, Error> {
        Pipeline::parse(pipeline)?.run(self, |_, _| {})
    }

    /// Rewrites it for another release, as `--output-version` does.
    pub fn convert(self, release: Release) -> Result<Self, Error> {
        Pipeline::new(vec![Pass::conversion(release)]).run(self, |_, _| {})
    }

    /// Streams its text into `out`. A text that would be absurdly long for the input is refused
    /// before it starts, with an [`Error`] inside the `io::Error`.
    pub fn write(&self, out: impl io::Write) -> io::Result<()> {
        self.write_with(PrintOptions::default(), out)
    }

    /// Like [`Self::write`], in another style.
    pub fn write_with(&self, options: PrintOptions, out: impl io::Write) -> io::Result<()> {
        self.check_text_size(options).map_err(io::Error::other)?;
        self.print(options, out)
    }

    fn print(&self, options: PrintOptions, out: impl io::Write) -> io::Result<()> {
        let mut out = Checked { workspace: &self.module.workspace, out };
        text::print(&self.module, &self.source.0, options, &mut out)
    }

    pub(super) fn check_text_size(&self, options: PrintOptions) -> Result<(), Error> {
        text::check_size(&self.module, &self.source.0, options)
            .map_err(|error| Error::in_source(ErrorKind::Output, &self.source, error))
    }

    /// Checks that its custom and its generic form each read back as a module with the same text.
    pub fn verify_roundtrip(&self) -> Result<(), Error> {
        self.check_text_size(PrintOptions::default())?;
        let verdict = text::verify_roundtrip(&self.module);
        intact::check(&self.module.workspace)?;
        verdict.map_err(|error| Error::in_source(ErrorKind::Output, &self.source, error))
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        // `to_string` would panic at an error, so no size is refused, and a failure is the text.
        match self.print(PrintOptions::default(), &mut text) {
            Ok(()) => f.write_str(&String::from_utf8_lossy(&text)),
            Err(error) => write!(f, "error: {error}"),
        }
    }
}
