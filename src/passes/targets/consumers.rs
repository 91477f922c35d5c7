//! What each consumer accepts, as a row of data.

use super::limits::{Limits, arm, iree, ml_sdk, u55, vela};
use super::npu::{Npu, U55, U85};
use crate::dialect::profiles::Requirements;
use crate::dialect::{Op, Release};
use crate::ir::Extension::{
    self, Bf16, Controlflow, Doubleround, Dynamic, Fft, Fp8e4m3, Fp8e5m2, Inexactround, Int4,
    Int16, Variable,
};
use crate::ir::Profile::{self, ProFp, ProInt};
use crate::ir::{Level, SpecVersion};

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
    /// The ops that it takes although those do not allow them.
    also_takes: fn(Op) -> bool,
    /// What it refuses or gets wrong, although those allow it.
    pub(super) limits: &'static [&'static Limits],
    /// Limits that are met where that is possible, and else give a warning.
    pub(super) soft_limits: Option<&'static Limits>,
    /// Those that the model is made faster for.
    pub npus: &'static [&'static Npu],
}

const ETHOS_U: Consumer = Consumer {
    name: "ethos-u",
    program: "Vela 5.2",
    release: Release::Llvm24,
    reads_tosa_files: true,
    level: Level::EightK,
    profiles: &[ProInt],
    extensions: &[Int16, Int4, Variable, Doubleround, Controlflow],
    also_takes: |_| false,
    limits: &[&vela::ON_ANY_NPU],
    soft_limits: Some(&u55::LIMITS),
    npus: &[&U55, &U85],
};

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
        also_takes: iree::also_takes,
        limits: &[&iree::TYPES, &iree::SHAPES, &iree::VALUES],
        soft_limits: None,
        npus: &[],
    },
    ETHOS_U,
    Consumer {
        name: "ethos-u55",
        limits: &[&vela::ON_ANY_NPU, &u55::LIMITS],
        soft_limits: None,
        npus: &[&U55],
        ..ETHOS_U
    },
    Consumer {
        name: "ethos-u85",
        soft_limits: None,
        npus: &[&U85],
        ..ETHOS_U
    },
    Consumer {
        name: "ml-sdk",
        program: "the model converter 0.11 of Arm's ML SDK",
        release: Release::Llvm24,
        reads_tosa_files: true,
        level: Level::EightK,
        profiles: &[ProInt, ProFp],
        extensions: &[Int16, Int4, Bf16, Fp8e4m3, Fp8e5m2, Fft, Doubleround, Inexactround],
        also_takes: |_| false,
        limits: &[&ml_sdk::LIMITS],
        soft_limits: None,
        npus: &[],
    },
    Consumer {
        name: "tosa-1.0",
        program: "Arm's reference model",
        release: Release::Llvm24,
        reads_tosa_files: true,
        level: Level::EightK,
        profiles: &[ProInt, ProFp],
        extensions: &[Int16, Int4, Bf16, Fp8e4m3, Fp8e5m2, Fft, Variable, Controlflow, Doubleround, Inexactround],
        also_takes: |_| false,
        limits: &[&arm::LIMITS],
        soft_limits: Some(&arm::RISKS),
        npus: &[],
    },
];

impl PartialEq for Consumer {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Consumer {}

impl std::fmt::Debug for Consumer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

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
            exempts: self.also_takes,
        }
    }
}
