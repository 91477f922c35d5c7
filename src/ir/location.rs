//! Where an op or a block argument came from.

use internment::Intern;

use super::{Attr, Text};
use crate::diagnostic::Position;

#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    /// Its place in the input, where errors point.
    pub position: Position,
    /// Its `loc(…)`. Without one, the location is `position`.
    pub location: Option<Location>,
}

impl Origin {
    pub fn at(position: Position) -> Self {
        Self { position, location: None }
    }
}

/// Interned, since call stacks share long tails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location(Intern<LocationKind>);

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum LocationKind {
    Unknown,
    /// `start` and `end` are lines and columns.
    File {
        name: Text,
        start: (usize, usize),
        end: (usize, usize),
    },
    Named(Text, Location),
    CallSite {
        callee: Location,
        caller: Location,
    },
    Fused {
        metadata: Option<Attr>,
        parts: Vec<Location>,
    },
}

impl Location {
    pub fn new(kind: LocationKind) -> Self {
        Self(Intern::new(kind))
    }

    pub fn unknown() -> Self {
        Self::new(LocationKind::Unknown)
    }

    /// Flattens parts with the same metadata, and drops unknown and repeated ones.
    pub fn fused(metadata: Option<Attr>, locations: &[Location]) -> Self {
        let flatten = |location: &Location| match location.kind() {
            LocationKind::Unknown => Vec::new(),
            LocationKind::Fused { metadata: inner, parts } if *inner == metadata => parts.clone(),
            _ => vec![*location],
        };
        let mut seen = foldhash::HashSet::default();
        let mut parts: Vec<_> = locations.iter().flat_map(flatten).collect();
        parts.retain(|&part| seen.insert(part));
        if parts.is_empty() {
            parts.push(Self::unknown());
        }
        match (metadata, &parts[..]) {
            (None, &[only]) => only,
            (metadata, _) => Self::new(LocationKind::Fused { metadata, parts }),
        }
    }

    pub fn kind(self) -> &'static LocationKind {
        self.0.as_ref()
    }
}
