//! What each consumer accepts, as a row of data.

use crate::dialect::Release;
use crate::dialect::profiles::Requirements;
use crate::ir::Extension::{self, *};
use crate::ir::Profile::{self, ProFp, ProInt};
use crate::ir::{Level, SpecVersion};

#[derive(Debug, PartialEq, Eq)]
pub struct Consumer {
    /// What the user calls the target.
    pub name: &'static str,
    /// With the version that was tested.
    pub program: &'static str,
    pub release: Release,
    /// Whether it reads TOSA's own files, and not MLIR. Such a program takes only what the
    /// specification has, to the letter.
    pub reads_tosa_files: bool,
    level: Level,
    profiles: &'static [Profile],
    extensions: &'static [Extension],
}

#[rustfmt::skip]
pub static CONSUMERS: &[Consumer] = &[
    Consumer {
        name: "iree",
        program: "IREE 3.14",
        release: Release::Llvm24,
        reads_tosa_files: false,
        level: Level::None,
        profiles: &[ProInt, ProFp],
        extensions: &[Dynamic, Doubleround],
    },
    Consumer {
        name: "ethos-u",
        program: "Vela 5.2",
        release: Release::Llvm24,
        reads_tosa_files: true,
        level: Level::EightK,
        profiles: &[ProInt],
        extensions: &[Int16, Int4, Variable, Doubleround],
    },
    Consumer {
        name: "tosa-1.0",
        program: "Arm's reference model and ML SDK",
        release: Release::Llvm24,
        reads_tosa_files: true,
        level: Level::EightK,
        profiles: &[ProInt, ProFp],
        extensions: &[Int16, Int4, Bf16, Fp8e4m3, Fp8e5m2, Fft, Variable, Controlflow, Doubleround, Inexactround],
    },
];

impl Consumer {
    /// Those under which validation accepts what it does.
    pub fn requirements(&self) -> Requirements {
        Requirements {
            version: Some(SpecVersion::V1_0),
            level: Some(self.level),
            profiles: Some(self.profiles.to_vec()),
            extensions: Some(self.extensions.to_vec()),
            is_strict: self.reads_tosa_files,
            allows_any_types: false,
            checks_signatures: self.reads_tosa_files,
        }
    }
}
