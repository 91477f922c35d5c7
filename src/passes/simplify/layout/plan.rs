//! A patch that changes axes, with the bookkeeping that follows once it is applied.

use foldhash::HashMap;

use super::change::AxisChange;
use super::perms::Perms;
use super::route::Route;
use crate::dialect::{Op, Value};
use crate::ir::{OpId, ValueId};
use crate::passes::context::Room;
use crate::rewrite::{Patch, Place, Planned, Rewriter, Rule};
use crate::tensor::Workspace;

/// Values in other layouts, so that each is built once however many regions want it.
pub type Transposed = HashMap<(ValueId, Perms), ValueId>;

/// A value that ops are about to need with its axes changed.
pub struct Source<'m> {
    pub value: Value<'m>,
    pub first_user: OpId,
    /// Whether only those ops use it.
    pub is_exclusive: bool,
    pub route: Route<'m>,
}

pub struct Plan {
    pub patch: Patch,
    /// Values that the patch may leave unused, each before the ones that it is made from.
    pub leftovers: Vec<ValueId>,
    transposed: Vec<((ValueId, Perms), Planned)>,
    added_bytes: usize,
    /// The constants that go away, since an earlier plan has copied them.
    freed: Vec<ValueId>,
}

impl Plan {
    pub fn new(subject: Op) -> Self {
        Self {
            patch: Patch::new(subject),
            leftovers: Vec::new(),
            transposed: Vec::new(),
            added_bytes: 0,
            freed: Vec::new(),
        }
    }

    /// Adds the ops that give `source` with its axes changed, unless they are `known` already.
    pub fn bring(
        &mut self,
        source: &Source,
        change: &AxisChange,
        known: &Transposed,
    ) -> Option<Planned> {
        let Source { value, route, .. } = source;
        let module = value.owner()?.module;
        let AxisChange::Permute(perms) = change else {
            return self.follow(&module.workspace, route, Place::Before(source.first_user));
        };
        let key = (value.id, perms.clone());
        let is_live = |value: &Value| value.op().is_none_or(|op| module.is_live(op.id));
        if let Some(known) = known.get(&key).map(|&id| module.value(id)).filter(is_live) {
            self.freed.extend(source.is_exclusive.then_some(value.id));
            return Some(known.into());
        }
        // There, later regions can see it too.
        let planned =
            self.follow(&module.workspace, route, Place::After(value.id, self.patch.subject))?;
        self.transposed.push((key, planned.clone()));
        Some(planned)
    }

    fn follow(&mut self, workspace: &Workspace, route: &Route, place: Place) -> Option<Planned> {
        self.added_bytes += route.added_bytes();
        Some(self.patch.plan(place, route.build(workspace)?, &route.ty()))
    }

    pub fn apply(
        self,
        rule: Rule,
        rewriter: &mut Rewriter,
        room: &mut Room,
        known: &mut Transposed,
    ) {
        let constants = self.freed.iter().filter_map(|&id| rewriter.module().value(id).constant());
        let freed_bytes = constants.map(|data| room.splats.bytes_of(&data)).sum();
        let Ok(inserted) = rewriter.apply(rule, self.patch) else { return };
        room.record(self.added_bytes, freed_bytes);
        for (key, mut planned) in self.transposed {
            planned.resolve(&inserted);
            known.extend(planned.value().map(|value| (key, value)));
        }
        // A dead op would count as a user of the next region's values.
        self.leftovers.into_iter().for_each(|value| rewriter.erase_if_dead(value));
    }
}
