//! Before LLVM 20, a location is a point and not a range.

use foldhash::HashMap;

use crate::dialect::Module;
use crate::ir::{Attr, Attrs, Location, LocationKind, Origin};

/// Cuts every range down to its start.
pub fn drop_ranges(module: &mut Module) {
    let mut starts = Starts::default();
    for op in module.op_ids().into_iter().chain([module.root]) {
        starts.update(&mut module[op].origin);
        for block in module.blocks_in(op).collect::<Vec<_>>() {
            module.argument_origins_mut(block).iter_mut().for_each(|origin| starts.update(origin));
        }
        let attrs = starts.in_attrs(module[op].attrs().clone());
        module.replace_attrs(op, attrs);
    }
}

/// Locations share their parts, so each is rewritten once.
#[derive(Default)]
struct Starts(HashMap<Location, Location>);

impl Starts {
    fn update(&mut self, origin: &mut Origin) {
        origin.location = origin.location.take().map(|location| self.of(&location));
    }

    fn in_attrs(&mut self, attrs: Attrs) -> Attrs {
        let mut entries = attrs.into_entries();
        entries.iter_mut().for_each(|(_, attr)| *attr = self.in_attr(attr));
        Attrs::from_entries(entries).expect("the names are as they were")
    }

    fn in_attr(&mut self, attr: &Attr) -> Attr {
        match attr {
            Attr::Location(location) => Attr::Location(self.of(location)),
            Attr::List(items) => Attr::List(items.iter().map(|item| self.in_attr(item)).collect()),
            Attr::Dictionary(attrs) => Attr::Dictionary(self.in_attrs(Attrs::clone(attrs)).into()),
            _ => attr.clone(),
        }
    }

    fn of(&mut self, location: &Location) -> Location {
        if let Some(known) = self.0.get(location) {
            return known.clone();
        }
        let start = location.with_kind(match location.kind() {
            LocationKind::File { name, start, end } if start != end => {
                LocationKind::File { name: name.clone(), start: *start, end: *start }
            }
            LocationKind::Named(name, child) => LocationKind::Named(name.clone(), self.of(child)),
            LocationKind::CallSite { callee, caller } => {
                LocationKind::CallSite { callee: self.of(callee), caller: self.of(caller) }
            }
            LocationKind::Fused { metadata, parts } => LocationKind::Fused {
                metadata: metadata.clone(),
                parts: parts.iter().map(|part| self.of(part)).collect(),
            },
            _ => return location.clone(),
        });
        self.0.insert(location.clone(), start.clone());
        start
    }
}
