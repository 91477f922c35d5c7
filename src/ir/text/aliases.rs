//! `#loc1`, `#map` and the like.
//!
//! Their definitions precede their uses, so a printer runs twice: a rehearsal, whose text is thrown
//! away, finds the attributes that get an alias in the order of their first use.

use std::io::{self, Write};

use foldhash::HashMap;

use super::{Writer, mentions};
use crate::ir::{Attr, Location, Type};

#[derive(Default)]
pub(super) struct Aliases {
    entries: Vec<Alias>,
    indices: HashMap<Attr, usize>,
    rehearsal: Option<Rehearsal>,
}

struct Alias {
    attr: Attr,
    name: String,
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

impl Writer<'_> {
    /// Runs `print` to find and name the aliases that this writer will then use.
    pub fn rehearse(
        &mut self,
        print: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut sink = io::sink();
        let mut rehearsal = Writer::new(&mut sink, 1024, self.style);
        rehearsal.aliases.rehearsal = Some(Rehearsal::default());
        print(&mut rehearsal)?;

        let mut entries = std::mem::take(&mut rehearsal.aliases.entries);
        entries.sort_by(|a, b| (a.depth, &a.name).cmp(&(b.depth, &b.name)));
        let mut counts = HashMap::default();
        for alias in &mut entries {
            let count = counts.entry(alias.name.clone()).or_insert(0);
            if *count > 0 {
                alias.name += &count.to_string();
            }
            *count += 1;
        }
        let indices =
            entries.iter().enumerate().map(|(i, alias)| (alias.attr.clone(), i)).collect();
        self.aliases = Aliases { entries, indices, rehearsal: None };
        Ok(())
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
        for index in 0..self.aliases.entries.len() {
            let alias = &self.aliases.entries[index];
            if alias.is_deferred == deferred {
                write!(self.out, "{} = ", alias.name)?;
                self.attr_body(&alias.attr.clone())?;
                self.put("\n")?;
            }
        }
        Ok(())
    }

    /// Writes `attr`'s alias and returns true, if it has one.
    pub(super) fn alias(&mut self, attr: &Attr) -> io::Result<bool> {
        let Some(prefix) = prefix(attr) else { return Ok(false) };
        let known = self.aliases.indices.get(attr).copied();
        let Some(outer) = self.aliases.rehearsal else {
            let Some(index) = known else { return Ok(false) };
            return self.out.write_all(self.aliases.entries[index].name.as_bytes()).map(|()| true);
        };

        let Aliases { entries, indices, .. } = &mut self.aliases;
        let index = known.unwrap_or_else(|| {
            indices.insert(attr.clone(), entries.len());
            entries.push(Alias {
                attr: attr.clone(),
                name: prefix.into(),
                depth: 0,
                is_deferred: true,
            });
            entries.len() - 1
        });
        if known.is_none() || entries[index].is_deferred && !outer.is_deferring {
            entries[index].is_deferred = outer.is_deferring;
            self.aliases.rehearsal = Some(Rehearsal { deepest: 0, ..outer });
            self.attr_body(attr)?;
            self.aliases.entries[index].depth = 1 + self.aliases.rehearsal.map_or(0, |r| r.deepest);
        }
        let deepest = outer.deepest.max(self.aliases.entries[index].depth);
        self.aliases.rehearsal = Some(Rehearsal { deepest, ..outer });
        Ok(true)
    }
}
