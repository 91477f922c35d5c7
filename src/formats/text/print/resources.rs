//! The `{-# … #-}` block at the end of the file.

use std::io::{self, Write};

use foldhash::HashSet;

use crate::dialect::{Module, ResourceGroup, ResourceValue};
use crate::ir::Attr;
use crate::ir::text::Writer;

/// Prints the blobs that the text refers to, and the module's other entries. An entry whose text,
/// with its quotes, is longer than `limit` is left out.
pub fn print(out: &mut Writer, module: &Module, limit: Option<usize>) -> io::Result<()> {
    let used = out.take_resources();
    let blobs = used.iter().filter_map(|resource| {
        let blob = ResourceValue::Blob(resource.blob.get()?.clone());
        Some((ResourceGroup::OF_DIALECTS, &b"builtin"[..], &*resource.name, blob))
    });
    let others = module.other_resources.iter().flat_map(|group| {
        group
            .entries
            .iter()
            .map(|(key, value)| (group.section, &*group.name, &**key, value.clone()))
    });
    let mut entries: Vec<_> = blobs.collect();
    // Another dialect's text may name a blob that a constant views as well.
    let viewed: HashSet<_> = entries.iter().map(|it| (it.0, it.1, it.2)).collect();
    entries.extend(others.filter(|it| !viewed.contains(&(it.0, it.1, it.2))));
    if entries.is_empty() {
        return Ok(());
    }
    entries.retain(|(.., entry)| limit.is_none_or(|limit| length(entry) <= limit));
    entries.sort_by_key(|&(section, ..)| section);

    out.put("\n{-#\n")?;
    let mut open = None;
    for (section, group, key, entry) in entries {
        match open {
            Some(same) if same == (section, group) => out.put(",\n")?,
            _ => {
                match open {
                    Some((same, _)) if same == section => out.put("\n    },\n    ")?,
                    Some(_) => write!(out, "\n    }}\n  }},\n  {section}: {{\n    ")?,
                    None => write!(out, "  {section}: {{\n    ")?,
                }
                out.name(group)?;
                out.put(": {\n")?;
            }
        }
        open = Some((section, group));
        out.put("      ")?;
        out.name(key)?;
        out.put(": ")?;
        write(out, &entry)?;
    }
    out.put(if open.is_some() { "\n    }\n  }\n#-}\n" } else { "\n#-}\n" })
}

fn length(value: &ResourceValue) -> usize {
    match value {
        ResourceValue::Blob(blob) => "\"0x\"".len() + 2 * (4 + blob.data.len()),
        ResourceValue::Bool(truth) => truth.to_string().len(),
        ResourceValue::String(text) => Attr::String(text.clone(), None).to_text().len(),
    }
}

fn write(out: &mut Writer, value: &ResourceValue) -> io::Result<()> {
    match value {
        ResourceValue::Blob(blob) => {
            write!(out, "\"0x{:08X}", blob.alignment.swap_bytes())?;
            blob.data.write_hex(out)?;
            out.put("\"")
        }
        ResourceValue::Bool(truth) => write!(out, "{truth}"),
        ResourceValue::String(text) => out.quoted(text),
    }
}
