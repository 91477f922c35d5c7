//! What an op's name, operands and attributes say about the release that wrote it.

use super::Carrier;
use super::{Op, OpKind, Place, Presence, Releases};

#[derive(Clone, Copy)]
pub struct Markers {
    /// The releases in which the op has the operands and attributes that it needs.
    pub possible: Releases,
    /// Those among them that know all of its attributes. The others would take one for an extra.
    pub likely: Releases,
}

impl Op<'_> {
    /// LLVM 17's `tensor.splat` takes no sizes.
    pub fn is_dynamic_splat(self) -> bool {
        self.kind() == OpKind::TensorSplat && self.operands().len() > 1
    }
    /// `spelled` has the releases that its name and syntax allow.
    pub fn markers(self, spelled: Releases) -> Markers {
        let def = self.def();
        let mut possible = spelled;
        if self.is_dynamic_splat() {
            possible = possible & Releases::since(18);
        }
        let mut has_operand_slots = false;
        for slot in def.all_slots() {
            let fits = match slot.attr_name().map(|name| self.attrs().get(name)) {
                None => {
                    has_operand_slots = true;
                    true
                }
                Some(None) => slot.presence != Presence::Required,
                Some(Some(attr)) => slot.is_of_its_sort(attr),
            };
            if !fits {
                possible = possible - slot.releases;
            }
        }
        for release in possible.iter().filter(|_| has_operand_slots) {
            let mut params =
                def.operand_slots(release).zip(self.operands().skip(self.inputs().len()));
            let fits = def.operand_counts(release).contains(&self.operands().len())
                && params.all(|(slot, value)| {
                    matches!(slot.place, Place::Operand(Carrier::Shape(_)))
                        == value.ty().shape_length().is_some()
                });
            if !fits {
                possible = possible - release.into();
            }
        }

        let mut likely = possible;
        for (name, _) in self.attrs().iter() {
            let slots = def.all_slots().filter(|slot| slot.attr_name() == Some(name));
            let knowing = slots.fold(Releases::NONE, |all, slot| all | slot.releases);
            if !(likely & knowing).is_empty() {
                likely = likely & knowing;
            }
        }
        Markers { possible, likely }
    }
}
