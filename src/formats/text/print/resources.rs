//! The `{-# … #-}` block at the end of the file.

use std::io::{self, Write};

use crate::dialect::Module;
use crate::ir::Blob;
use crate::ir::text::Writer;

enum Entry<'a> {
    Blob(&'a Blob),
    Text(&'a [u8]),
}

/// Prints the blobs that the text refers to, and the module's other entries. An entry whose text,
/// with its quotes, is longer than `limit` is left out.
pub fn print(out: &mut Writer, module: &Module, limit: Option<usize>) -> io::Result<()> {
    let used = out.take_resources();
    let blobs = used.iter().filter_map(|resource| {
        Some((
            "dialect_resources",
            &b"builtin"[..],
            &*resource.name,
            Entry::Blob(resource.blob.get()?),
        ))
    });
    let others = module.other_resources.iter().flat_map(|group| {
        group
            .entries
            .iter()
            .map(|(key, value)| (group.section, &*group.name, &**key, Entry::Text(value)))
    });
    let mut entries: Vec<_> = blobs.chain(others).collect();
    if entries.is_empty() {
        return Ok(());
    }
    entries.retain(|(.., entry)| limit.is_none_or(|limit| entry.len() <= limit));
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
        entry.write(out)?;
    }
    out.put(if open.is_some() { "\n    }\n  }\n#-}\n" } else { "\n#-}\n" })
}

impl Entry<'_> {
    fn len(&self) -> usize {
        match self {
            Self::Blob(blob) => "\"0x\"".len() + 2 * (4 + blob.data.len()),
            Self::Text(text) => text.len(),
        }
    }

    fn write(&self, out: &mut Writer) -> io::Result<()> {
        match self {
            Self::Text(text) => out.put(text),
            Self::Blob(blob) => {
                write!(out, "\"0x{:08X}", blob.alignment.swap_bytes())?;
                blob.data.write_hex(out)?;
                out.put("\"")
            }
        }
    }
}
