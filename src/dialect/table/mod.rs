//! The op tables, and the two ways into them: by kind and by name.

mod core;
mod groupings;
mod slots;
mod structure;

mod surroundings;
mod tosa;

use std::sync::LazyLock;

use foldhash::HashMap;
use strum::EnumCount;

pub use self::core::{FLOAT_PREDICATES, INTEGER_PREDICATES};
use super::{Family, OpDef, OpKind, Releases};

static TABLES: &[&[OpDef]] = &[structure::OPS, tosa::OPS, core::OPS, surroundings::OPS];

/// Sorted while compiling, which also proves that every kind has a row.
static BY_KIND: [&OpDef; OpKind::COUNT] = {
    let mut rows = [&TABLES[0][0]; OpKind::COUNT];
    let mut table = 0;
    let mut index = 0;
    while table < TABLES.len() {
        let row = &TABLES[table][index];
        rows[row.kind as usize] = row;
        (table, index) =
            if index + 1 < TABLES[table].len() { (table, index + 1) } else { (table + 1, 0) };
    }
    while index < rows.len() {
        assert!(rows[index].kind as usize == index, "an op kind has no row");
        index += 1;
    }
    rows
};

impl OpKind {
    pub fn def(self) -> &'static OpDef {
        BY_KIND[self as usize]
    }
}

/// The op of this name, and the releases that call it so.
pub fn lookup(name: &[u8]) -> Option<(&'static OpDef, Releases)> {
    static BY_NAME: LazyLock<HashMap<&[u8], (&OpDef, Releases)>> = LazyLock::new(|| {
        let names = |def: &'static OpDef| {
            let renamed =
                def.former_names.iter().fold(Releases::NONE, |all, former| all | former.0);
            let all = def.former_names.iter().copied().chain([(Releases::ALL - renamed, def.name)]);
            all.map(move |(releases, name)| (name.as_bytes(), (def, releases & def.releases)))
        };
        BY_KIND.into_iter().filter(|def| def.kind != OpKind::Foreign).flat_map(names).collect()
    });
    BY_NAME.get(name).copied()
}

/// Some of TOSA's ops, for a table that is built at compile time.
pub struct Kinds {
    kinds: [OpKind; OpKind::COUNT],
    count: usize,
}

impl Kinds {
    /// Those of a family, but for some `exceptions`.
    pub const fn of(family: Family, exceptions: &[OpKind]) -> Self {
        let mut is_excepted = [false; OpKind::COUNT];
        let mut index = 0;
        while index < exceptions.len() {
            is_excepted[exceptions[index] as usize] = true;
            index += 1;
        }
        let mut found = Self { kinds: [OpKind::Foreign; OpKind::COUNT], count: 0 };
        let mut rows = tosa::OPS;
        while let [row, rest @ ..] = rows {
            if row.family as u8 == family as u8 && !is_excepted[row.kind as usize] {
                found.kinds[found.count] = row.kind;
                found.count += 1;
            }
            rows = rest;
        }
        found
    }

    pub const fn list(&self) -> &[OpKind] {
        self.kinds.split_at(self.count).0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialect::elementwise;
    use OpKind::*;

    /// These change the element type by rules of their own, or take a table.
    const NOT_ONE_SCALAR_RULE: [OpKind; 5] = [Cast, Identity, Rescale, ApplyScale, Table];

    #[test]
    fn the_elementwise_pattern_agrees_with_the_rows() {
        for row in tosa::OPS.iter().filter(|row| !NOT_ONE_SCALAR_RULE.contains(&row.kind)) {
            let is_elementwise = matches!(row.family, Family::Unary | Family::Broadcast);
            assert_eq!(matches!(row.kind, elementwise!()), is_elementwise, "{}", row.name);
        }
    }
}
