//! The table of attributes and types. An entry refers to others by index, in any order.
//!
//! So entries can form cycles, and each can double the last. Both are errors here.

use std::sync::Arc;

use foldhash::HashSet;
use indexmap::IndexSet;

use super::cursor::Cursor;
use super::file::File;
use crate::diagnostic::{Result, Source};
use crate::dialect::Feature;
use crate::formats::bytecode::codes::Section;
use crate::formats::reading::{MAX_NESTING, expansion_limit, too_deep};
use crate::formats::text;
use crate::ir::text::mentions;
use crate::ir::{Attr, Resource, Text, Type};
use crate::tensor::Workspace;

/// An entry's own bytes count up to this many, since weights are shared and never walked.
const HEAVIEST_ENTRY: usize = 64;

pub struct Entries<'s> {
    pub file: &'s File<'s>,
    pub resources: &'s [Arc<Resource>],
    /// The attributes, and then the types.
    entries: Vec<Entry<'s>>,
    attr_count: usize,
    /// How many entries are being read, each for the one before.
    depth: usize,
    /// That of all the references so far, from the entry that is being read or else from the ops.
    referred: Extent,
    /// The attributes inside types and locations, whose resources no op's attribute counts.
    pub nested_attrs: Vec<Attr>,
    /// The resources that entries of text name.
    pub mentioned_resources: HashSet<Text>,
    /// Of the types so far, the one that came last to LLVM.
    pub newest_feature: Option<Feature>,
}

struct Entry<'s> {
    dialect: &'s [u8],
    data: Cursor<'s>,
    is_text: bool,
    state: State,
}

enum State {
    Unread,
    Reading,
    /// A type is held as an attribute.
    Read(Attr, Extent),
}

/// The size of an entry with all that it refers to spelled out.
#[derive(Clone, Copy, Default)]
struct Extent {
    depth: usize,
    bytes: usize,
}

impl<'s> Entries<'s> {
    pub fn read(file: &'s File<'s>, resources: &'s [Arc<Resource>]) -> Result<Self> {
        let mut sizes = file.section(Section::EntrySizes)?;
        let mut data = file.section(Section::Entries)?;
        let attr_count = sizes.count()?;
        let count = attr_count + sizes.count()?;
        // Each takes a byte or more of this section.
        let mut entries = Vec::with_capacity(count.min(sizes.rest().len()));
        while !sizes.is_empty() {
            let dialect = file.dialect(&mut sizes)?;
            for _ in 0..sizes.count()? {
                let (length, is_binary) = sizes.flagged()?;
                let data = data.split(length)?;
                entries.push(Entry { dialect, data, is_text: !is_binary, state: State::Unread });
            }
        }
        if entries.len() != count {
            let found = entries.len();
            return Err(
                sizes.error(format!("expected {count} attributes and types, found {found}"))
            );
        }
        let (depth, referred, nested_attrs, newest_feature) = Default::default();
        let mut table = Self {
            file,
            resources,
            entries,
            attr_count,
            depth,
            referred,
            nested_attrs,
            mentioned_resources: HashSet::default(),
            newest_feature,
        };
        (0..count).try_for_each(|index| table.resolve(index).map(drop))?;
        Ok(table)
    }

    pub fn attr(&mut self, cursor: &mut Cursor) -> Result<Attr> {
        let start = *cursor;
        let index = cursor.varint()?;
        self.attr_at(index, start)
    }

    /// `place` is that of the reference.
    pub fn attr_at(&mut self, index: u64, place: Cursor) -> Result<Attr> {
        self.refer_to(place.check_index("attribute", index, self.attr_count)?, place)
    }

    pub fn ty(&mut self, cursor: &mut Cursor) -> Result<Type> {
        let start = *cursor;
        let index = cursor.varint()?;
        self.type_at(index, start)
    }

    pub fn type_at(&mut self, index: u64, place: Cursor) -> Result<Type> {
        let index = place.check_index("type", index, self.entries.len() - self.attr_count)?;
        match self.refer_to(self.attr_count + index, place)? {
            Attr::Type(ty) => Ok(ty),
            _ => unreachable!("the entries after the attributes are types"),
        }
    }

    /// A string of the table, which counts in full each time.
    pub fn text(&mut self, cursor: &mut Cursor) -> Result<Text> {
        let text = self.file.string(cursor)?;
        self.count_bytes(text.len(), *cursor).map(|()| text.into())
    }

    /// Adds to what the entry that is being read stands for.
    pub fn count_bytes(&mut self, bytes: usize, place: Cursor) -> Result<()> {
        self.add(Extent { depth: 0, bytes }, place)
    }

    fn refer_to(&mut self, index: usize, place: Cursor) -> Result<Attr> {
        let (attr, extent) = self.resolve(index)?;
        // Every op may have a long call stack, which is shared and never copied.
        let is_ops_location = self.depth == 0 && matches!(attr, Attr::Location(_));
        if !is_ops_location {
            self.add(extent, place)?;
        }
        Ok(attr)
    }

    fn add(&mut self, extent: Extent, place: Cursor) -> Result<()> {
        self.referred.depth = self.referred.depth.max(extent.depth);
        self.referred.bytes = self.referred.bytes.saturating_add(extent.bytes);
        let limit = expansion_limit(self.file.source.text().len());
        if self.referred.bytes > limit {
            let message =
                format!("attributes and types expand to more than the limit of {limit} bytes");
            return Err(place.error(message));
        }
        Ok(())
    }

    fn resolve(&mut self, index: usize) -> Result<(Attr, Extent)> {
        let entry = &mut self.entries[index];
        let data = entry.data;
        match &entry.state {
            State::Read(attr, extent) => return Ok((attr.clone(), *extent)),
            State::Reading => return Err(data.error("this attribute or type contains itself")),
            State::Unread if self.depth == MAX_NESTING => return Err(too_deep(data.position())),
            State::Unread => entry.state = State::Reading,
        }
        let outer = std::mem::take(&mut self.referred);
        self.depth += 1;
        let attr = self.decode(index)?;
        self.depth -= 1;
        let inner = std::mem::replace(&mut self.referred, outer);

        let own = data.rest().len();
        let is_weight = attr.as_elements().is_some_and(|elements| elements.stored_bytes() > 0);
        let own = if is_weight { own.min(HEAVIEST_ENTRY) } else { own };
        let extent = Extent { depth: inner.depth + 1, bytes: inner.bytes + own };
        if extent.depth > MAX_NESTING {
            return Err(too_deep(data.position()));
        }
        if let Some(feature) = attr.as_type().and_then(Feature::of_type)
            && self.newest_feature.is_none_or(|newest| newest.since < feature.since)
        {
            self.newest_feature = Some(feature);
        }
        self.entries[index].state = State::Read(attr.clone(), extent);
        Ok((attr, extent))
    }

    fn decode(&mut self, index: usize) -> Result<Attr> {
        let Entry { dialect, mut data, is_text, .. } = self.entries[index];
        self.file.source.text().visit(data.position());
        let is_type = index >= self.attr_count;
        if is_text {
            return self.decode_text(data, is_type);
        }
        let attr = match (dialect, is_type) {
            (b"builtin", false) => self.builtin_attr(&mut data)?,
            (b"builtin", true) => Attr::Type(self.builtin_type(&mut data)?),
            (b"quant", true) => Attr::Type(self.quantized(&mut data)?),
            _ => {
                let dialect = String::from_utf8_lossy(dialect);
                let what = if is_type { "type" } else { "attribute" };
                let message = format!(
                    "this {what} is in an encoding that only the dialect `{dialect}` knows"
                );
                return Err(data.error(message).note(None, super::ADVICE));
            }
        };
        data.finish("this attribute or type").map(|()| attr)
    }

    fn decode_text(&mut self, data: Cursor, is_type: bool) -> Result<Attr> {
        let Some(written) = data.rest().strip_suffix(b"\0") else {
            return Err(data.error("text must end with a zero byte"));
        };
        self.mentioned_resources
            .extend(mentions::resource_names(written).into_iter().map(Text::from));
        let attr = if self.file.is_ours() || mentions::distinct_ids(written).is_empty() {
            text::attribute(
                self.file.workspace,
                self.file.source,
                data.position()..data.position() + written.len(),
            )?
        } else {
            from_text(data, with_own_distinct_ids(written, data))?
        };
        if is_type && attr.as_type().is_none() {
            return Err(data.error(format!("expected a type, found {attr}")));
        }
        Ok(attr)
    }
}

/// MLIR numbers the distinct attributes of each text from 0, so equal numbers in two entries are
/// two attributes. An entry has more bytes than distinct attributes, so it can give each an id.
fn with_own_distinct_ids(text: &[u8], entry: Cursor) -> Vec<u8> {
    let mut ids = IndexSet::new();
    mentions::renumber_distinct(text, |id| distinct_id(entry) + ids.insert_full(id).0 as u64)
}

/// An id that only the entry at this place has. It lies above those that a text would hold.
pub fn distinct_id(entry: Cursor) -> u64 {
    (1 << 40) + entry.position() as u64
}

/// Reads an attribute of a kind that is kept as text, so that it is checked as text is.
pub fn from_text(place: Cursor, written: Vec<u8>) -> Result<Attr> {
    let source = Source::new("", written);
    text::attribute(&Workspace::default(), &source, 0..source.text().len())
        .map_err(|error| place.error(error.error().text.clone()))
}
