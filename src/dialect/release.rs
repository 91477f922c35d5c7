//! The LLVM releases whose TOSA text differs, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};
use std::str::FromStr;

use strum::VariantArray;

/// An LLVM release. Each spells TOSA in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
#[non_exhaustive]
pub enum Release {
    /// TOSA 0.60.
    Llvm17 = 17,
    /// The start of TOSA 0.80.
    Llvm18 = 18,
    /// TOSA 0.80.
    Llvm19 = 19,
    /// Between TOSA 0.80 and 1.0.
    Llvm20 = 20,
    /// TOSA 1.0.
    Llvm21 = 21,
    /// TOSA 1.0 and the start of 1.1.
    Llvm22 = 22,
    /// More of the TOSA 1.1 draft, in the syntax of LLVM 22.
    Llvm23 = 23,
    /// The TOSA 1.1 draft.
    Llvm24 = 24,
}

#[derive(Debug, thiserror::Error)]
#[error("expected an LLVM release from 17 to 24")]
pub struct UnknownRelease;

impl FromStr for Release {
    type Err = UnknownRelease;

    fn from_str(text: &str) -> Result<Self, UnknownRelease> {
        let number: u8 = text.parse().map_err(|_| UnknownRelease)?;
        Releases::ALL.iter().find(|&release| release as u8 == number).ok_or(UnknownRelease)
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", *self as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Releases(u32);

impl Releases {
    pub const ALL: Self = Self::since(0);
    pub const NONE: Self = Self(0);

    /// Both ends count.
    pub const fn between(first: u8, last: u8) -> Self {
        let mut bits = 0;
        let mut index = 0;
        while index < Release::VARIANTS.len() {
            let number = Release::VARIANTS[index] as u8;
            bits |= ((first <= number && number <= last) as u32) << number;
            index += 1;
        }
        Self(bits)
    }

    pub const fn since(first: u8) -> Self {
        Self::between(first, u8::MAX)
    }

    pub const fn until(last: u8) -> Self {
        Self::between(0, last)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn contains(self, release: Release) -> bool {
        self.0 >> release as u8 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Of two that are as near, the older.
    pub fn nearest_to(self, release: Release) -> Option<Release> {
        self.iter().min_by_key(|&other| (other as u8).abs_diff(release as u8))
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Release> {
        Release::VARIANTS.iter().copied().filter(move |&release| self.contains(release))
    }
}

impl From<Release> for Releases {
    fn from(release: Release) -> Self {
        Self(1 << release as u8)
    }
}

impl BitAnd for Releases {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.and(other)
    }
}

impl BitOr for Releases {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Releases {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// `LLVM 19, 20 or 21`.
impl fmt::Display for Releases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("no release");
        }
        let count = self.iter().count();
        self.iter().enumerate().try_for_each(|(index, release)| match index {
            0 => write!(f, "LLVM {release}"),
            _ if index + 1 == count => write!(f, " or {release}"),
            _ => write!(f, ", {release}"),
        })
    }
}
