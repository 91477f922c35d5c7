//! Before LLVM 20, a location is a point and not a range.

use foldhash::HashMap;

use crate::dialect::Module;
use crate::ir::{Attr, Location, LocationKind, Origin};

/// Cuts every range down to its start.
pub fn drop_ranges(module: &mut Module) {
    let mut starts = Starts::default();
    for op in module.op_ids().into_iter().chain([module.root]) {
        starts.update(&mut module[op].origin);
        for block in module.blocks_in(op).collect::<Vec<_>>() {
            module.argument_origins_mut(block).iter_mut().for_each(|origin| starts.update(origin));
        }
        let cut = |(name, attr): (_, &Attr)| match *attr {
            Attr::Location(location) => Some((name, Attr::Location(starts.of(location)))),
            _ => None,
        };
        let attrs: Vec<_> = module[op].attrs.iter().filter_map(cut).collect();
        attrs.into_iter().for_each(|(name, attr)| module[op].attrs.set(name, attr));
    }
}

/// Locations share their parts, so each is rewritten once.
#[derive(Default)]
struct Starts(HashMap<Location, Location>);

impl Starts {
    fn update(&mut self, origin: &mut Origin) {
        origin.location = origin.location.map(|location| self.of(location));
    }

    fn of(&mut self, location: Location) -> Location {
        if let Some(&known) = self.0.get(&location) {
            return known;
        }
        let start = Location::new(match location.kind() {
            LocationKind::File { name, start, end } if start != end => {
                LocationKind::File { name: name.clone(), start: *start, end: *start }
            }
            LocationKind::Named(name, child) => LocationKind::Named(name.clone(), self.of(*child)),
            LocationKind::CallSite { callee, caller } => {
                LocationKind::CallSite { callee: self.of(*callee), caller: self.of(*caller) }
            }
            LocationKind::Fused { metadata, parts } => LocationKind::Fused {
                metadata: metadata.clone(),
                parts: parts.iter().map(|&part| self.of(part)).collect(),
            },
            _ => return location,
        });
        self.0.insert(location, start);
        start
    }
}
