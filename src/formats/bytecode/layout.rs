//! The order of an op's properties, which have no names in the file.

use smallvec::SmallVec;

use super::codes::version;
use crate::dialect::{OpDef, Release, SEGMENTS, Slot};

/// The slots that an op's properties fill, one after another.
pub fn layout(def: &OpDef, release: Release, version: u64) -> SmallVec<[&'static Slot; 8]> {
    let mut slots: SmallVec<[&Slot; 8]> =
        def.slots(release).filter(|slot| slot.attr_name().is_some()).collect();
    let are_segments_last = version >= version::NATIVE_SEGMENTS || release == Release::Llvm17;
    slots
        .sort_by_key(|slot: &&Slot| (are_segments_last && slot.name == SEGMENTS, slot.attr_name()));
    // Two zero points share one `quantization_info`.
    slots.dedup_by_key(|slot| slot.attr_name());
    slots
}
