//! `dense_resource<…>`, and the `{-# … #-}` block that holds the data.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use indexmap::IndexSet;

use super::Parser;
use super::cursor::lossy;
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::{Release, ResourceGroup, ResourceValue};
use crate::formats::reading::{check_view, mentioned_blobs};
use crate::ir::text::mentions;
use crate::ir::{Attr, Blob, Elements, Resource, Text, Type};

#[derive(Default)]
pub(super) struct Resources {
    by_name: HashMap<Text, Arc<Resource>>,
    /// Checked against their blobs once those are read.
    views: Vec<(Arc<Resource>, Type, Position)>,
    /// Those that another dialect's attribute or type names.
    mentioned: IndexSet<Text>,
    others: Vec<ResourceGroup>,
}

impl Resources {
    fn named(&mut self, name: Text) -> Arc<Resource> {
        self.by_name
            .entry(name.clone())
            .or_insert_with(|| Arc::new(Resource { name, blob: OnceLock::new() }))
            .clone()
    }

    /// Keeps the blobs that `text`, of another dialect's attribute or type, refers to.
    pub fn keep_those_in(&mut self, text: &[u8]) {
        self.mentioned.extend(mentions::resource_names(text).into_iter().map(Text::from));
    }

    /// Checks that each blob fits the types that view it, and returns the entries that are not blobs.
    pub fn finish(self, release: Option<Release>) -> Result<Vec<ResourceGroup>> {
        // LLVM 19 never reads a blob, and its own tests have one that does not fit. Such a constant
        // has no value here either: it only prints back.
        if release != Some(Release::Llvm19) {
            self.views
                .iter()
                .try_for_each(|(resource, ty, position)| check_view(resource, ty, *position))?;
        }
        let mentioned = self.mentioned.iter().filter_map(|name| self.by_name.get(name));
        Ok(mentioned_blobs(mentioned.map(Arc::as_ref)).into_iter().chain(self.others).collect())
    }
}

impl Parser<'_> {
    pub(super) fn dense_resource(&mut self) -> Result<Attr> {
        let position = self.position();
        let name = self.within("<>", |parser| parser.name("the name of a resource"))?;
        let resource = self.resources.named(name);
        let (ty, type_position) = self.type_of_elements()?;
        if *ty.element() == ty {
            return Err(Diagnostic::new(
                type_position,
                format!("elements need a type with a shape, found {ty}"),
            ));
        }
        self.resources.views.push((resource.clone(), ty.clone(), position));
        Ok(Elements::from_resource(&ty, resource).into())
    }

    /// `{-# section: { group: { key: value } } #-}`.
    pub(super) fn resource_block(&mut self) -> Result<()> {
        self.expect("{-#")?;
        if !self.rest.starts_with(b"#-}") {
            self.separated::<_, ()>(|parser| {
                let section = [ResourceGroup::OF_DIALECTS, ResourceGroup::EXTERNAL]
                    .into_iter()
                    .find(|word| parser.eat_word(word));
                let section = section.ok_or_else(|| {
                    parser.expected("`dialect_resources` or `external_resources`")
                })?;
                parser.expect(":")?;
                parser.list("{}", |parser| parser.resource_group(section))
            })?;
        }
        self.expect("#-}")
    }

    fn resource_group(&mut self, section: &'static str) -> Result<()> {
        let name = self.name("the name of a dialect")?;
        self.expect(":")?;
        if section == ResourceGroup::OF_DIALECTS && *name == *b"builtin" {
            return self.list("{}", Self::viewed_blob);
        }
        let entries = self.list("{}", |parser| {
            let key = parser.name("a key")?;
            parser.expect(":")?;
            Ok((key, parser.resource_value()?))
        })?;
        self.resources.others.push(ResourceGroup { section, name, entries });
        Ok(())
    }

    fn resource_value(&mut self) -> Result<ResourceValue> {
        let start = self.position();
        if let Ok(blob) = self.blob() {
            return Ok(ResourceValue::Blob(blob));
        }
        self.seek(start);
        match [false, true].into_iter().find(|truth| self.eat_word(&truth.to_string())) {
            Some(truth) => Ok(ResourceValue::Bool(truth)),
            None => self.name("a string, `true` or `false`").map(ResourceValue::String),
        }
    }

    /// `name: "0x…"`.
    fn viewed_blob(&mut self) -> Result<()> {
        let start = self.position();
        let name = self.name("the name of a resource")?;
        self.expect(":")?;
        let blob = self.blob()?;
        let twice =
            |_| Diagnostic::new(start, format!("the resource `{}` is given twice", lossy(&name)));
        self.resources.named(name.clone()).blob.set(blob).map_err(twice)
    }

    /// `"0x…"`, where the first four bytes are an alignment.
    fn blob(&mut self) -> Result<Blob> {
        let position = self.position();
        let hex = self.hex_string()?;
        let header =
            hex.read(0..hex.len().min(4), &mut Vec::new()).try_into().map(u32::from_le_bytes);
        match header.ok().filter(|&alignment| alignment == 0 || alignment.is_power_of_two()) {
            Some(alignment) => {
                Ok(Blob { alignment, data: hex.skip(4), workspace: self.workspace.clone() })
            }
            None => Err(Diagnostic::new(
                position,
                "a blob must start with its alignment: four bytes that are a power of two",
            )),
        }
    }
}
