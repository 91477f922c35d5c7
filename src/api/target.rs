//! The programs that consume a model, and what each needs.

use crate::dialect::Release;
use crate::formats::Format;
use crate::passes::{CONSUMERS, Consumer, Npu, Pass, for_consumer};

/// A program that consumes TOSA, such as IREE or Vela.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(&'static Consumer);

impl Target {
    /// Each that there is.
    pub fn all() -> impl Iterator<Item = Self> {
        CONSUMERS.iter().map(Self)
    }

    /// The one that `--target` knows by this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|target| target.name() == name)
    }

    /// Such as `ethos-u`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The program that it is for, with the version that was tested.
    pub fn consumer(self) -> &'static str {
        self.0.program
    }

    /// The release that its passes leave a model in.
    pub fn release(self) -> Release {
        self.0.release
    }

    /// The format that the program reads.
    pub fn format(self) -> Format {
        if self.0.reads_tosa_files { Format::Tosa } else { Format::Text }
    }

    pub(super) fn npus(self) -> &'static [&'static Npu] {
        self.0.npus
    }

    pub(super) fn passes(self) -> Vec<Pass> {
        for_consumer(self.0)
    }
}
