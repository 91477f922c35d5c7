//! Where an op or a block argument came from.

use foldhash::HashMap;

use super::shared::Shared;
use super::{Attr, Text};
use crate::diagnostic::{Position, Source};

/// A call stack starts anew at this depth, since printing and parsing one recurse.
const MAX_CALL_STACK: usize = 64;

/// How many parts of a location are searched. They are shared, so a walk of all could take for ever.
const MAX_SEARCHED: usize = 256;

/// No file is long enough to have this position.
const WHOLE_INPUT: Position = Position::MAX;

#[derive(Clone, Debug, Default)]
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

    pub fn location(&self) -> Location {
        self.location.clone().unwrap_or_else(|| Location::new(LocationKind::Input(self.position)))
    }
}

/// Shared, since call stacks share long tails.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location(Shared<LocationKind>);

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum LocationKind {
    Unknown,
    /// A place in the input. A [`Resolver`] turns it into a line and a column.
    Input(Position),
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
        Self(Shared::new(kind))
    }

    /// Itself if that is its kind, so that a call stack that has not changed stays shared.
    pub fn with_kind(&self, kind: LocationKind) -> Self {
        if *self.kind() == kind { self.clone() } else { Self::new(kind) }
    }

    /// That of the input as a whole.
    pub fn whole_input() -> Self {
        Self::new(LocationKind::Input(WHOLE_INPUT))
    }

    pub fn unknown() -> Self {
        Self::new(LocationKind::Unknown)
    }

    /// Flattens parts with the same metadata, and drops unknown and repeated ones.
    pub fn fused(metadata: Option<Attr>, locations: &[Location]) -> Self {
        let flatten = |location: &Location| match location.kind() {
            LocationKind::Unknown => Vec::new(),
            LocationKind::Fused { metadata: inner, parts } if *inner == metadata => parts.clone(),
            _ => vec![location.clone()],
        };
        let mut seen = foldhash::HashSet::default();
        let mut parts: Vec<_> = locations.iter().flat_map(flatten).collect();
        parts.retain(|part| seen.insert(part.clone()));
        if parts.is_empty() {
            parts.push(Self::unknown());
        }
        match (metadata, &parts[..]) {
            (None, [only]) => only.clone(),
            (metadata, _) => Self::new(LocationKind::Fused { metadata, parts }),
        }
    }

    /// The location of an op that was inlined at `caller`.
    pub fn called_at(&self, caller: &Self) -> Self {
        if self.is_within(MAX_CALL_STACK) && caller.is_within(MAX_CALL_STACK) {
            Self::new(LocationKind::CallSite { callee: self.clone(), caller: caller.clone() })
        } else {
            self.clone()
        }
    }

    fn is_within(&self, depth: usize) -> bool {
        let fits = |inner: &Self| depth > 1 && inner.is_within(depth - 1);
        match self.kind() {
            LocationKind::Named(_, child) => fits(child),
            LocationKind::CallSite { callee, caller } => fits(callee) && fits(caller),
            LocationKind::Fused { parts, .. } => parts.iter().all(fits),
            _ => true,
        }
    }

    /// The name that it starts with, such as that of a tensor or of a layer.
    pub fn name(&self) -> Option<&[u8]> {
        match self.kind() {
            LocationKind::Named(name, _) if !name.is_empty() => Some(name),
            _ => None,
        }
    }

    /// The first name anywhere in it.
    pub fn first_name(&self) -> Option<&[u8]> {
        self.parts().find_map(Self::name)
    }

    /// Its first name and its first place in a file, for a message.
    pub fn summary(&self) -> Option<String> {
        let name = self.first_name().map(|name| format!("`{}`", String::from_utf8_lossy(name)));
        let place = self.parts().find_map(|part| match part.kind() {
            LocationKind::File { name, start: (line, column), .. } => {
                Some(format!("{}:{line}:{column}", String::from_utf8_lossy(name)))
            }
            _ => None,
        });
        match (name, place) {
            (Some(name), Some(place)) => Some(format!("{name} at {place}")),
            (name, place) => name.or(place),
        }
    }

    /// Itself and the first of the locations inside it, in the order of the text.
    fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        let next = move || {
            let part = pending.pop()?;
            match part.kind() {
                LocationKind::Named(_, child) => pending.push(child),
                LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocationKind::Fused { parts, .. } => {
                    pending.extend(parts.iter().take(MAX_SEARCHED).rev())
                }
                _ => {}
            }
            Some(part)
        };
        std::iter::from_fn(next).take(MAX_SEARCHED)
    }

    pub fn kind(&self) -> &LocationKind {
        &self.0
    }
}

/// Gives each place in the input its file name, line and column.
#[derive(Clone)]
pub struct Resolver<'s> {
    /// `None` if places in the input are left out, and with them its path.
    source: Option<&'s Source>,
    /// Call stacks share their tails, and many ops share a stack.
    call_sites: HashMap<Location, Location>,
}

impl<'s> Resolver<'s> {
    pub fn new(source: Option<&'s Source>) -> Self {
        let source = source.filter(|source| !source.is_binary());
        Self { source, call_sites: HashMap::default() }
    }

    /// If not, each place in the input is an unknown location.
    pub fn has_places(&self) -> bool {
        self.source.is_some()
    }

    pub fn resolve(&mut self, location: &Location) -> Location {
        match location.kind() {
            LocationKind::Input(position) => {
                let Some(source) = self.source else { return Location::unknown() };
                let name = source.name();
                let start = match *position {
                    WHOLE_INPUT => (0, 0),
                    position => source.line_and_column(position),
                };
                Location::new(LocationKind::File {
                    name: name.as_bytes().into(),
                    start,
                    end: start,
                })
            }
            LocationKind::CallSite { callee, caller } => {
                if let Some(known) = self.call_sites.get(location) {
                    return known.clone();
                }
                let callee = self.resolve(callee);
                let caller = self.resolve(caller);
                let resolved = location.with_kind(LocationKind::CallSite { callee, caller });
                self.call_sites.insert(location.clone(), resolved.clone());
                resolved
            }
            _ => location.clone(),
        }
    }
}
