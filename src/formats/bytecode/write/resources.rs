//! Blobs of constant data, and the module's other resources.

use super::numbering::Numbering;
use crate::dialect::{ResourceGroup, ResourceValue};
use crate::formats::Pieces;
use crate::formats::bytecode::codes::{PADDING, ResourceCode};
use crate::ir::{Blob, Resource, Text};

/// One section lists each group's keys and sizes, and the other holds the values in that order.
pub struct ResourceWriter<'a> {
    strings: &'a mut Numbering<Text>,
    pub sizes: Pieces,
    pub values: Pieces,
    /// What the section of values must be aligned to.
    pub alignment: u64,
}

impl<'a> ResourceWriter<'a> {
    pub fn new(strings: &'a mut Numbering<Text>) -> Self {
        Self { strings, sizes: Pieces::default(), values: Pieces::default(), alignment: 1 }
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
        if !viewed.is_empty() {
            self.sizes.varint(dialects.index(b"builtin"[..].into()));
            self.sizes.count(viewed.len());
            for resource in viewed {
                self.entry(
                    &resource.name,
                    resource.blob.get().cloned().map(ResourceValue::Blob).as_ref(),
                );
            }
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
        self.values.varint(alignment);
        self.values.count(blob.data.len());
        self.values.align(alignment, PADDING);
        self.values.push_shared(&blob.data);
    }
}
