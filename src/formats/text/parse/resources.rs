//! `dense_resource<…>`, and the `{-# … #-}` block that holds the data.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::Parser;
use super::cursor::lossy;
use crate::diagnostic::{Diagnostic, Position, Result, counted};
use crate::dialect::ResourceGroup;
use crate::ir::{Attr, Blob, Elements, Resource, Text, Type};

#[derive(Default)]
pub(super) struct Resources {
    by_name: HashMap<Text, Arc<Resource>>,
    /// Checked against their blobs once those are read.
    views: Vec<(Arc<Resource>, Type, Position)>,
    others: Vec<ResourceGroup>,
}

impl Resources {
    fn named(&mut self, name: Text) -> Arc<Resource> {
        self.by_name
            .entry(name.clone())
            .or_insert_with(|| Arc::new(Resource { name, blob: OnceLock::new() }))
            .clone()
    }

    /// Checks that each blob fits the types that view it, and returns the entries that are not blobs.
    pub fn finish(self) -> Result<Vec<ResourceGroup>> {
        for (resource, ty, position) in self.views {
            let (Some(blob), Some(element), Some(shape)) =
                (resource.blob.get(), ty.storage(), ty.static_shape())
            else {
                continue;
            };
            let count = shape.iter().product::<usize>() as u128;
            let found = blob.data.len();
            // MLIR leaves open whether narrow types are packed. If they are, the data is not read.
            let sizes =
                [count * element.width() as u128, (count * u128::from(element.bits())).div_ceil(8)];
            if !sizes.contains(&(found as u128)) {
                let name = lossy(&resource.name);
                let found = counted(found, "byte");
                return Err(Diagnostic::new(
                    position,
                    format!("the resource `{name}` has {found}, but a {ty} needs {}", sizes[0]),
                ));
            }
        }
        Ok(self.others)
    }
}

impl Parser<'_> {
    pub(super) fn dense_resource(&mut self) -> Result<Attr> {
        let position = self.position();
        let name = self.within("<>", |parser| parser.name("the name of a resource"))?;
        let resource = self.resources.named(name);
        self.expect(":")?;
        let type_position = self.position();
        let ty = self.ty()?;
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
                let section = ["dialect_resources", "external_resources"]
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
        if section == "dialect_resources" && *name == *b"builtin" {
            return self.list("{}", Self::blob);
        }
        let entries = self.list("{}", |parser| {
            let key = parser.name("a key")?;
            parser.expect(":")?;
            let is_string = parser.peek() == Some(b'"');
            let value = parser.name("a string, `true` or `false`")?;
            let text = match value.strip_prefix(b"0x") {
                _ if !is_string => value.to_vec(),
                Some(digits) if digits.iter().all(u8::is_ascii_hexdigit) => {
                    [b"\"0x", &*digits.to_ascii_uppercase(), b"\""].concat()
                }
                _ => Attr::String(value, None).to_text(),
            };
            Ok((key, text.into()))
        })?;
        self.resources.others.push(ResourceGroup { section, name, entries });
        Ok(())
    }

    /// `name: "0x…"`, where the first four bytes are an alignment.
    fn blob(&mut self) -> Result<()> {
        let start = self.position();
        let name = self.name("the name of a resource")?;
        self.expect(":")?;
        let position = self.position();
        let hex = self.hex_string()?;
        let header =
            hex.read(0..hex.len().min(4), &mut Vec::new()).try_into().map(u32::from_le_bytes);
        let Some(alignment) =
            header.ok().filter(|&alignment| alignment == 0 || alignment.is_power_of_two())
        else {
            return Err(Diagnostic::new(
                position,
                "a blob must start with its alignment: four bytes that are a power of two",
            ));
        };
        let twice =
            |_| Diagnostic::new(start, format!("the resource `{}` is given twice", lossy(&name)));
        self.resources
            .named(name.clone())
            .blob
            .set(Blob { alignment, data: hex.skip(4) })
            .map_err(twice)
    }
}
