//! The enumerations that attributes and types name.

use strum::VariantArray;

/// Displays as the `name` in `#tosa.name<CASE>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Enumeration {
    NanMode,
    ResizeMode,
    RoundingMode,
    BlockSize,
    BlockShape,
}

/// A value of one of the enumerations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Case {
    Propagate,
    Ignore,

    NearestNeighbor,
    Bilinear,

    SingleRound,
    InexactRound,
    DoubleRound,

    #[strum(serialize = "BLOCK_SIZE_32")]
    BlockSize32,
    #[strum(serialize = "BLOCK_SIZE_1")]
    BlockSize1,

    #[strum(serialize = "BLOCK_SHAPE_32")]
    BlockShape32,
}

impl Enumeration {
    pub fn cases(self) -> impl Iterator<Item = Case> {
        Case::VARIANTS.iter().copied().filter(move |case| case.enumeration() == self)
    }

    pub fn case_named(self, name: &[u8]) -> Option<Case> {
        self.cases().find(|case| case.name().as_bytes() == name)
    }

    /// The names of its cases, for a message.
    pub fn case_names(self) -> Vec<&'static str> {
        self.cases().map(Case::name).collect()
    }
}

impl Case {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn enumeration(self) -> Enumeration {
        match self {
            Self::Propagate | Self::Ignore => Enumeration::NanMode,
            Self::NearestNeighbor | Self::Bilinear => Enumeration::ResizeMode,
            Self::SingleRound | Self::InexactRound | Self::DoubleRound => Enumeration::RoundingMode,
            Self::BlockSize32 | Self::BlockSize1 => Enumeration::BlockSize,
            Self::BlockShape32 => Enumeration::BlockShape,
        }
    }
}
