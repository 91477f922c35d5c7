//! The version of the specification that a file follows.

use std::fmt;

use crate::dialect::Module;
use crate::ir::Attr;
use crate::ir::FILE_VERSION_ATTRIBUTE;

/// It displays as `1.0.0`, or as `1.1.0d` for a draft.
#[derive(Clone, Copy)]
pub struct Version {
    /// Major, minor and patch.
    pub numbers: [i32; 3],
    pub is_draft: bool,
}

impl Version {
    pub const V1_0: Self = Self { numbers: [1, 0, 0], is_draft: false };
    pub const V1_1_DRAFT: Self = Self { numbers: [1, 1, 0], is_draft: true };

    pub fn is_known(self) -> bool {
        matches!(self.numbers, [1, 0 | 1, _])
    }

    pub fn is_1_0(self) -> bool {
        matches!(self.numbers, [1, 0, _])
    }

    /// That of the file which `module` was read from, if it was one.
    pub fn of(module: &Module) -> Option<Self> {
        let text =
            module[module.root].attrs().get(FILE_VERSION_ATTRIBUTE).and_then(Attr::as_text)?;
        let text = str::from_utf8(text).ok()?;
        let numbers = text.trim_end_matches('d').split('.').map(|number| number.parse().ok());
        let numbers = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some(Self { numbers, is_draft: text.ends_with('d') }).filter(|it| it.is_known())
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.numbers;
        write!(f, "{major}.{minor}.{patch}{}", if self.is_draft { "d" } else { "" })
    }
}
