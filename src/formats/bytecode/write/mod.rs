//! The writer. It walks the ops once, which fills the tables, and then puts the sections together.

mod attr_key;
mod encoder;
mod entries;
mod numbering;
mod ops;
mod properties;
mod resources;
mod types;

use super::codes::{MAGIC, Section, version};
use crate::diagnostic::{Result, Setting};
use crate::dialect::{Module, Op};
use crate::formats::{Pieces, output_size};
use crate::ir::{Resolver, Text};
use numbering::Numbering;
use ops::OpWriter;
use resources::ResourceWriter;

/// `locations` gives those of the ops that have no `loc(…)`.
pub fn write(module: &Module, locations: Resolver, version: u64) -> Result<Pieces> {
    if version < version::PROPERTIES {
        check_properties_have_names(module)?;
    }
    let mut writer = OpWriter::new(module, locations, version);
    let ops = writer.top_level();
    let OpWriter { mut entries, names, properties, .. } = writer;
    let (entry_sizes, entry_data) = entries.take_sections();

    let mut dialects = Numbering::<Text>::default();
    dialects.index(b"builtin"[..].into());
    let mut resources = ResourceWriter::new(&mut entries.strings);
    resources.write(&entries.resources, &module.other_resources, &mut dialects);
    let ResourceWriter { sizes, values, alignment, blob_alignments, .. } = resources;
    output_size::check_padding(module.op(module.root), blob_alignments.into_iter())?;
    let dialects = dialect_section(dialects, &names, &mut entries.strings, version);

    let mut file = header(module, version);
    file.section(Section::Dialects, dialects);
    file.section(Section::EntrySizes, entry_sizes);
    file.section(Section::Entries, entry_data);
    file.section(Section::Ops, ops);
    file.section(Section::ResourceSizes, sizes);
    file.aligned_section(Section::Resources, alignment, values);
    file.section(Section::Strings, string_section(&entries.strings));
    if version >= version::PROPERTIES {
        file.section(Section::Properties, property_section(&properties));
    }
    Ok(file)
}

fn check_properties_have_names(module: &Module) -> Result<()> {
    let has_properties = |op: &Op| module[op.id].foreign_properties().is_some();
    match module.ops().filter(has_properties).find(|&op| properties::mergeable(op).is_none()) {
        Some(op) => Err(op
            .error("its properties are no dictionary, or share a name with an attribute")
            .advise("they need {} or later", [Setting::BytecodeVersion(version::PROPERTIES)])),
        None => Ok(()),
    }
}

/// The producer's name starts as that of the release's own tool, since readers take it as a hint.
fn header(module: &Module, version: u64) -> Pieces {
    let mut header = Pieces::default();
    header.push(MAGIC);
    header.varint(version);
    let ours = env!("CARGO_PKG_VERSION");
    header.push(format!("MLIR{} (tosa-opt {ours})\0", module.release).as_bytes());
    header
}

/// The dialects, and then each op name in a group of its own, which keeps the names in order.
fn dialect_section(
    mut dialects: Numbering<Text>,
    op_names: &Numbering<(&str, bool)>,
    strings: &mut Numbering<Text>,
    version: u64,
) -> Pieces {
    let mut string = |out: &mut Pieces, text: &[u8], flag: bool, flagged_since: u64| {
        let index = strings.index(text.into());
        if version >= flagged_since { out.flagged(index, flag) } else { out.varint(index) }
    };
    let mut groups = Pieces::default();
    for &(name, is_registered) in op_names.items() {
        // A name such as ".a" or "a." has no two parts, and is written whole.
        let parts =
            name.split_once('.').filter(|(dialect, op)| !dialect.is_empty() && !op.is_empty());
        let (dialect, name) = parts.unwrap_or((name, ""));
        groups.varint(dialects.index(dialect.as_bytes().into()));
        groups.count(1);
        string(&mut groups, name.as_bytes(), is_registered, version::PROPERTIES);
    }
    let mut section = Pieces::default();
    section.count(dialects.items().len());
    for dialect in dialects.items() {
        string(&mut section, dialect, false, version::DIALECT_VERSIONS);
    }
    if version >= version::OPTIONAL_LOCATIONS {
        section.count(op_names.items().len());
    }
    section.append(groups);
    section
}

/// The lengths come first, from the last string's on. Each counts a final zero byte.
fn string_section(strings: &Numbering<Text>) -> Pieces {
    let mut section = Pieces::default();
    section.list(strings.items().rev().map(|text| text.len() as u64 + 1));
    for text in strings.items() {
        section.push(text);
        section.push(&[0]);
    }
    section
}

fn property_section(lists: &Numbering<Vec<u64>>) -> Pieces {
    let mut section = Pieces::default();
    section.count(lists.items().len());
    for numbers in lists.items() {
        let mut list = Pieces::default();
        numbers.iter().for_each(|&number| list.varint(number));
        section.blob(list);
    }
    section
}
