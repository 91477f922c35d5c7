//! The `#tosa.target_env` attribute: what an implementation of the specification supports.

use strum::{Display, EnumString, IntoStaticStr, VariantNames};

/// The attribute of a function's argument or result that keeps its name in a `.tosa` file.
pub const TENSOR_NAME_ATTRIBUTE: &str = "tosa.tensor_name";
/// The attribute of a module that keeps the version of its `.tosa` file, as Arm's tools call it.
pub const FILE_VERSION_ATTRIBUTE: &str = "tosa.fbs_version";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TargetEnv {
    pub version: SpecVersion,
    pub level: Level,
    pub profiles: Vec<Profile>,
    pub extensions: Vec<Extension>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
pub enum SpecVersion {
    #[strum(serialize = "1.0")]
    V1_0,
    #[strum(serialize = "1.1.draft")]
    V1_1Draft,
}

/// A set of limits on sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, VariantNames)]
pub enum Level {
    #[strum(serialize = "8k")]
    EightK,
    #[strum(serialize = "none")]
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Profile {
    ProInt,
    ProFp,
    /// Enables nothing.
    None,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr, VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Extension {
    Int16,
    Int4,
    Bf16,
    Fp8e4m3,
    Fp8e5m2,
    Fft,
    Variable,
    Controlflow,
    Doubleround,
    Inexactround,
    Dynamic,
    /// Enables nothing.
    None,

    // The 1.1 draft.
    Mxfp,
    Int64,
    Shape,
    MxfpConv,
    MxCommon,
    MxFp4e2m1,
    MxFp6e2m3,
    MxFp6e3m2,
    MxFp8e4m3,
    MxFp8e5m2,
    MxInt8,
}

impl Extension {
    /// Whether it is one of those that the draft has split `mxfp` into.
    pub fn is_part_of_mxfp(self) -> bool {
        use Extension::*;
        matches!(
            self,
            MxCommon | MxFp4e2m1 | MxFp6e2m3 | MxFp6e3m2 | MxFp8e4m3 | MxFp8e5m2 | MxInt8
        )
    }

    /// Whether only the 1.1 draft has it.
    pub fn is_draft(self) -> bool {
        matches!(self, Self::Mxfp | Self::Int64 | Self::Shape | Self::MxfpConv)
            || self.is_part_of_mxfp()
    }
}
