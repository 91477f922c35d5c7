//! `#loc1`, `#map` and the like.
//!
//! Their definitions precede their uses, so a printer runs twice: a rehearsal, whose text is thrown
//! away, finds the attributes that get an alias in the order of their first use.

use std::io;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::{Writer, mentions};
use crate::ir::{Attr, Location, Type};

#[derive(Default)]
pub(super) struct Aliases {
    /// In the order of their first use. Other threads' writers share it after the rehearsal.
    table: AliasTable,
    rehearsal: Option<Rehearsal>,
}

#[derive(Clone, Default)]
pub struct AliasTable(Arc<IndexMap<Attr, Alias, RandomState>>);

#[derive(Clone, Copy)]
struct Alias {
    prefix: &'static str,
    /// Among those with its prefix, in the order of their definitions.
    number: usize,
    /// How many levels of aliases its definition refers to.
    depth: usize,
    /// Whether only ops' locations use it. Those may be defined after their uses.
    is_deferred: bool,
}

#[derive(Clone, Copy, Default)]
struct Rehearsal {
    deepest: usize,
    is_deferring: bool,
}

fn prefix(attr: &Attr) -> Option<&'static str> {
    match attr {
        Attr::Location(_) => Some("#loc"),
        Attr::Affine(map) => Some(if map.equalities.is_some() { "#set" } else { "#map" }),
        Attr::Distinct(_, inner) if **inner != Attr::Unit => Some("#distinct"),
        _ => None,
    }
}

impl Attr {
    /// False if a rehearsal would certainly find nothing here.
    pub fn may_need_alias(&self) -> bool {
        match self {
            Attr::List(items) => items.iter().any(Attr::may_need_alias),
            Attr::Dictionary(entries) => entries.iter().any(|(_, attr)| attr.may_need_alias()),
            Attr::Elements(elements) => elements.ty.may_need_alias(),
            Attr::Opaque(text, _) if !mentions::distinct_ids(text).is_empty() => true,
            Attr::Type(ty) | Attr::String(_, Some(ty)) | Attr::Opaque(_, Some(ty)) => {
                ty.may_need_alias()
            }
            // Even one without an alias has a number that depends on those before it.
            Attr::Distinct(..) => true,
            _ => prefix(self).is_some(),
        }
    }
}

impl Type {
    /// False if a rehearsal would certainly find nothing here.
    pub fn may_need_alias(&self) -> bool {
        self.fixed_text().is_none()
    }
}

impl AliasTable {
    /// Each index, in the order of the definitions.
    fn order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.0.len());
        order.sort_by_key(|&index| (self.0[index].depth, self.0[index].prefix));
        order
    }

    fn entries_mut(&mut self) -> &mut IndexMap<Attr, Alias, RandomState> {
        Arc::make_mut(&mut self.0)
    }
}

impl Writer<'_> {
    /// Runs `print` to find and name the aliases that this writer will then use. Returns whether
    /// the text can be written in any order, which the numbers of distinct attributes rule out.
    pub fn rehearse(
        &mut self,
        print: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) -> io::Result<bool> {
        let mut sink = io::sink();
        let mut rehearsal = Writer::new(&mut sink, 1024, self.style);
        rehearsal.aliases.rehearsal = Some(Rehearsal::default());
        print(&mut rehearsal)?;

        let mut table = std::mem::take(&mut rehearsal.aliases.table);
        let mut counts = HashMap::default();
        for index in table.order() {
            let alias = &mut table.entries_mut()[index];
            let count = counts.entry(alias.prefix).or_insert(0);
            alias.number = std::mem::replace(count, *count + 1);
        }
        self.use_aliases(table);
        Ok(rehearsal.distinct_ids.as_ref().is_none_or(HashMap::is_empty))
    }

    pub fn aliases(&self) -> AliasTable {
        self.aliases.table.clone()
    }

    pub fn use_aliases(&mut self, table: AliasTable) {
        self.aliases = Aliases { table, rehearsal: None };
    }

    /// Whether to write `attr` would tell the rehearsal nothing new.
    pub fn has_rehearsed(&self, attr: &Attr) -> bool {
        match attr {
            Attr::List(items) => items.iter().all(|item| self.has_rehearsed(item)),
            Attr::Affine(_) => self.aliases.table.0.get(attr).is_some_and(|it| !it.is_deferred),
            _ => !attr.may_need_alias(),
        }
    }

    pub fn is_rehearsing(&self) -> bool {
        self.aliases.rehearsal.is_some()
    }

    /// Tells a rehearsal of an op's location, which is numbered before anything inside the op.
    pub fn announce_location(&mut self, location: &Location) -> io::Result<()> {
        let Some(rehearsal) = &mut self.aliases.rehearsal else { return Ok(()) };
        rehearsal.is_deferring = true;
        self.alias(&Attr::Location(location.clone()))?;
        self.aliases.rehearsal = Some(Rehearsal::default());
        Ok(())
    }

    /// Writes the definitions that precede the ops or, if `deferred`, those that follow them.
    pub fn alias_definitions(&mut self, deferred: bool) -> io::Result<()> {
        let table = self.aliases();
        for (attr, alias) in table.order().into_iter().filter_map(|it| table.0.get_index(it)) {
            if alias.is_deferred == deferred {
                self.alias_name(*alias)?;
                self.put(" = ")?;
                self.attr_body(attr)?;
                self.put("\n")?;
            }
        }
        Ok(())
    }

    fn alias_name(&mut self, alias: Alias) -> io::Result<()> {
        self.put(alias.prefix)?;
        if alias.number > 0 { self.integer(alias.number) } else { Ok(()) }
    }

    /// Writes `attr`'s alias and returns true, if it has one.
    pub(super) fn alias(&mut self, attr: &Attr) -> io::Result<bool> {
        let Some(prefix) = prefix(attr) else { return Ok(false) };
        let Some(outer) = self.aliases.rehearsal else {
            let Some(&alias) = self.aliases.table.0.get(attr) else { return Ok(false) };
            return self.alias_name(alias).map(|()| true);
        };

        let entries = self.aliases.table.entries_mut();
        let count = entries.len();
        let entry = entries.entry(attr.clone());
        let index = entry.index();
        let alias = entry.or_insert(Alias { prefix, number: 0, depth: 0, is_deferred: true });
        if index == count || alias.is_deferred && !outer.is_deferring {
            alias.is_deferred = outer.is_deferring;
            self.aliases.rehearsal = Some(Rehearsal { deepest: 0, ..outer });
            self.attr_body(attr)?;
            let depth = 1 + self.aliases.rehearsal.map_or(0, |inner| inner.deepest);
            self.aliases.table.entries_mut()[index].depth = depth;
        }
        let deepest = outer.deepest.max(self.aliases.table.0[index].depth);
        self.aliases.rehearsal = Some(Rehearsal { deepest, ..outer });
        Ok(true)
    }
}
