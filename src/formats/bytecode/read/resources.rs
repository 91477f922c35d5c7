//! Blobs of constant data, and the other entries of what text has as its `{-# … #-}` block.

use std::sync::{Arc, OnceLock};

use foldhash::HashSet;

use super::cursor::Cursor;
use super::file::File;
use crate::diagnostic::Result;
use crate::dialect::{ResourceGroup, ResourceValue};
use crate::formats::bytecode::codes::{ResourceCode, Section};
use crate::formats::reading::mentioned_blobs;
use crate::ir::{Blob, Resource, Text};

#[derive(Default)]
pub struct Resources {
    /// Those of all dialects, which attributes refer to by index.
    pub declared: Vec<Arc<Resource>>,
    pub others: Vec<ResourceGroup>,
}

impl Resources {
    /// What the module keeps besides its ops, given the names that entries of text hold.
    pub fn groups(&self, mentioned: &HashSet<Text>) -> Vec<ResourceGroup> {
        let named = self.declared.iter().filter(|resource| mentioned.contains(&resource.name));
        mentioned_blobs(named.map(Arc::as_ref)).into_iter().chain(self.others.clone()).collect()
    }
}

/// One section lists each group's keys and sizes, and the other holds the values in that order.
pub fn read(file: &File) -> Result<Resources> {
    let mut resources = Resources::default();
    let Some(mut sizes) = file.optional_section(Section::ResourceSizes) else {
        return Ok(resources);
    };
    let mut values = file.section(Section::Resources)?;
    for _ in 0..sizes.count()? {
        let name = file.string(&mut sizes)?.into();
        let entries = group(file, &mut sizes, &mut values)?;
        resources.others.push(other_group(ResourceGroup::EXTERNAL, name, entries));
    }
    let mut names = HashSet::default();
    while !sizes.is_empty() {
        let start = sizes;
        let dialect = file.dialect(&mut sizes)?;
        let entries = group(file, &mut sizes, &mut values)?;
        for (name, value) in &entries {
            let blob = OnceLock::new();
            if dialect == b"builtin" {
                if !names.insert(name.clone()) {
                    let name = String::from_utf8_lossy(name);
                    return Err(start.error(format!("the resource `{name}` is given twice")));
                }
                if let Some(ResourceValue::Blob(data)) = value {
                    blob.get_or_init(|| data.clone());
                }
            }
            resources.declared.push(Arc::new(Resource { name: name.clone(), blob }));
        }
        if dialect != b"builtin" {
            resources.others.push(other_group(ResourceGroup::OF_DIALECTS, dialect.into(), entries));
        }
    }
    Ok(resources)
}

/// A key without a value only declares a resource, whose data was left out.
type Entries = Vec<(Text, Option<ResourceValue>)>;

fn other_group(section: &'static str, name: Text, entries: Entries) -> ResourceGroup {
    let entries = entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
    ResourceGroup { section, name, entries }
}

fn group<'s>(file: &File<'s>, sizes: &mut Cursor<'s>, values: &mut Cursor<'s>) -> Result<Entries> {
    sizes.list(|sizes| {
        let key = file.string(sizes)?.into();
        let data = values.split(sizes.varint()?)?;
        let code = ResourceCode::from_repr(sizes.byte()?)
            .ok_or_else(|| sizes.error("a resource must be a blob, a boolean or a string"))?;
        Ok((key, if data.is_empty() { None } else { Some(value(file, code, data)?) }))
    })
}

fn value(file: &File, code: ResourceCode, mut cursor: Cursor) -> Result<ResourceValue> {
    file.source.text().visit(cursor.position());
    let value = match code {
        ResourceCode::Bool => ResourceValue::Bool(cursor.byte()? != 0),
        ResourceCode::String => ResourceValue::String(file.string(&mut cursor)?.into()),
        ResourceCode::Blob => {
            let alignment = u32::try_from(cursor.varint()?)
                .map_err(|_| cursor.error("the alignment of a blob must fit in 32 bits"))?;
            let length = cursor.varint()?;
            cursor.align(alignment.into())?;
            let data = file.share(cursor.split(length)?);
            ResourceValue::Blob(Blob { alignment, data, workspace: file.workspace.clone() })
        }
    };
    cursor.finish("this resource").map(|()| value)
}
