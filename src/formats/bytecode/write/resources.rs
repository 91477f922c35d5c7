//! Blobs of constant data, and the module's other resources.

use indexmap::IndexMap;

use super::numbering::Numbering;
use crate::dialect::{ResourceGroup, ResourceValue};
use crate::formats::Pieces;
use crate::formats::bytecode::codes::{PADDING, ResourceCode};
use crate::formats::reading::BUILTIN;
use crate::ir::{Blob, Resource, Text};

/// One section lists each group's keys and sizes, and the other holds the values in that order.
pub struct ResourceWriter<'a> {
    strings: &'a mut Numbering<Text>,
    pub sizes: Pieces,
    pub values: Pieces,
    /// What the section of values must be aligned to.
    pub alignment: u64,
    /// What each blob is aligned to.
    pub blob_alignments: Vec<u32>,
}

impl<'a> ResourceWriter<'a> {
    pub fn new(strings: &'a mut Numbering<Text>) -> Self {
        Self {
            strings,
            sizes: Pieces::default(),
            values: Pieces::default(),
            alignment: 1,
            blob_alignments: Vec::new(),
        }
    }

    /// `viewed` come first among those of dialects, since attributes refer to them by index.
    pub fn write(
        &mut self,
        viewed: &[std::sync::Arc<Resource>],
        others: &[ResourceGroup],
        dialects: &mut Numbering<Text>,
    ) {
        let (external, of_dialects): (Vec<_>, Vec<_>) =
            others.iter().partition(|group| group.section == ResourceGroup::EXTERNAL);
        self.sizes.count(external.len());
        for group in external {
            self.sizes.varint(self.strings.index(group.name.clone()));
            self.group(group);
        }
        let (builtin, of_dialects): (Vec<_>, Vec<_>) =
            of_dialects.into_iter().partition(|group| *group.name == *BUILTIN);
        let blobs = builtin_blobs(viewed, &builtin);
        if !blobs.is_empty() {
            self.sizes.varint(dialects.index(BUILTIN.into()));
            self.sizes.count(blobs.len());
            blobs.iter().for_each(|(name, blob)| self.entry(name, blob.as_ref()));
        }
        for group in of_dialects {
            self.sizes.varint(dialects.index(group.name.clone()));
            self.group(group);
        }
    }

    fn group(&mut self, group: &ResourceGroup) {
        self.sizes.count(group.entries.len());
        group.entries.iter().for_each(|(key, value)| self.entry(key, Some(value)));
    }

    /// Without a value, it only declares the resource.
    fn entry(&mut self, key: &Text, value: Option<&ResourceValue>) {
        let start = self.values.len();
        let code = match value {
            None => ResourceCode::Blob,
            Some(ResourceValue::Blob(blob)) => {
                self.blob(blob);
                ResourceCode::Blob
            }
            Some(&ResourceValue::Bool(truth)) => {
                self.values.push(&[truth.into()]);
                ResourceCode::Bool
            }
            Some(ResourceValue::String(text)) => {
                self.values.varint(self.strings.index(text.clone()));
                ResourceCode::String
            }
        };
        self.sizes.varint(self.strings.index(key.clone()));
        self.sizes.varint(self.values.len() - start);
        self.sizes.push(&[code as u8]);
    }

    fn blob(&mut self, blob: &Blob) {
        let alignment = u64::from(blob.alignment.max(1));
        self.alignment = self.alignment.max(alignment);
        self.blob_alignments.push(blob.alignment);
        self.values.varint(alignment);
        self.values.count(blob.data.len());
        self.values.align(alignment, PADDING);
        self.values.push_shared(&blob.data);
    }
}

/// The blobs that attributes view, and then those that only another dialect's text names.
fn builtin_blobs(
    viewed: &[std::sync::Arc<Resource>],
    groups: &[&ResourceGroup],
) -> IndexMap<Text, Option<ResourceValue>> {
    let mut blobs = IndexMap::new();
    for resource in viewed {
        blobs.insert(resource.name.clone(), resource.blob.get().cloned().map(ResourceValue::Blob));
    }
    for (name, blob) in groups.iter().flat_map(|group| &group.entries) {
        blobs.insert(name.clone(), Some(blob.clone()));
    }
    blobs
}
