//! Gives an op's properties the names that they have in one release.

use super::cursor::Cursor;
use super::entries::Entries;
use crate::dialect::{OpDef, OpKind, Presence, Release, SEGMENTS, Slot};
use crate::formats::bytecode::codes::version;
use crate::formats::bytecode::layout::layout;
use crate::ir::{Attr, Attrs};
use crate::tensor::ElementType;

/// Adds them to `attrs`. `None` if they are not laid out as in `release`.
pub fn name(
    entries: &mut Entries,
    def: &OpDef,
    release: Release,
    mut cursor: Cursor,
    attrs: &mut Attrs,
) -> Option<()> {
    let version = entries.file.version;
    for slot in layout(def, release, version) {
        let value = if slot.name == SEGMENTS && version >= version::NATIVE_SEGMENTS {
            Some(segments(&mut cursor, def.grouping?.groups.len())?)
        } else {
            property(entries, slot, &mut cursor)?
        };
        if let Some(value) = value {
            attrs.set(slot.attr_name()?, value);
        }
    }
    // Some builds of LLVM 24 give these a last optional property, which has no name here.
    if release == Release::Llvm24 && matches!(def.kind, OpKind::Module | OpKind::Function) {
        return (cursor.is_empty() || cursor.varint().ok()? == 0 && cursor.is_empty())
            .then_some(());
    }
    cursor.is_empty().then_some(())
}

/// The index of an attribute. That of an optional one has a flag, which says that it is there.
fn property(entries: &mut Entries, slot: &Slot, cursor: &mut Cursor) -> Option<Option<Attr>> {
    let index = match slot.presence {
        Presence::Required => cursor.varint().ok()?,
        Presence::Optional | Presence::Defaulted => match cursor.flagged().ok()? {
            (index, true) => index,
            (0, false) => return Some(None),
            (_, false) => return None,
        },
    };
    let attr = entries.attr_at(index, *cursor).ok()?;
    slot.is_of_its_sort(&attr).then_some(Some(attr))
}

/// The size of each group of operands. Either all are listed, or those that are not 0, each with
/// its index in its low bits.
fn segments(cursor: &mut Cursor, groups: usize) -> Option<Attr> {
    let mut sizes = vec![0; groups];
    let (count, is_sparse) = cursor.flagged().ok()?;
    let index_bits = if is_sparse && count > 0 { cursor.varint().ok()? } else { 0 };
    if index_bits > 8 {
        return None;
    }
    for position in 0..count {
        let number = cursor.varint().ok()?;
        let index = if is_sparse { number & ((1 << index_bits) - 1) } else { position };
        *sizes.get_mut(index as usize)? = i32::try_from(number >> index_bits).ok()?.into();
    }
    Some(Attr::array(ElementType::I32, &sizes))
}
