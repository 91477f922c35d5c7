//! Builds the tables in memory, and leaves all bulk data for later.
//!
//! An offset in a flatbuffer points forward, so data can follow the tables that refer to it. Each
//! such field is filled in once the tables' length is known, and the data is streamed after them.

use flatbuffers::{FlatBufferBuilder, UnionWIPOffset, WIPOffset};

use crate::formats::Pieces;
use crate::formats::flatbuffer::schema::{DataFields, Field, IDENTIFIER};

/// A table, a vector or a string that has been built.
pub type Offset = WIPOffset<UnionWIPOffset>;

/// What the schema asks of the start of data.
const DATA_ALIGNMENT: u64 = 8;

pub enum Value {
    Byte(u8),
    Word(u32),
    Long(u64),
    Offset(Offset),
    /// A vector of bytes.
    Bytes(Pieces),
    /// The position of this data in the file, after the flatbuffer.
    Outside(Pieces),
}

pub struct File {
    builder: FlatBufferBuilder<'static>,
    /// Whether the data of tensors goes after the flatbuffer, which must stay below 2 GB.
    is_large: bool,
    /// Each with the distance of its field from the end of the tables.
    inside: Vec<(usize, Pieces)>,
    outside: Vec<(usize, Pieces)>,
    /// Any empty vector or string. Arm's tools expect those, where a field could be left out.
    pub empty: Offset,
}

impl File {
    pub fn new(is_large: bool) -> Self {
        let mut builder = FlatBufferBuilder::new();
        let empty = builder.create_string("").as_union_value();
        Self { builder, is_large, inside: Vec::new(), outside: Vec::new(), empty }
    }

    /// The length of the tables so far.
    pub fn len(&self) -> usize {
        self.builder.unfinished_data().len()
    }

    pub fn string(&mut self, text: impl AsRef<[u8]>) -> Offset {
        self.builder.create_byte_string(text.as_ref()).as_union_value()
    }

    pub fn integers(&mut self, numbers: &[i32]) -> Value {
        Value::Offset(self.builder.create_vector(numbers).as_union_value())
    }

    pub fn list(&mut self, items: &[Offset]) -> Value {
        Value::Offset(self.builder.create_vector(items).as_union_value())
    }

    /// The fields that hold the data of a tensor, or its scales.
    pub fn data(&self, fields: DataFields, data: Pieces) -> Vec<(Field, Value)> {
        if !self.is_large || data.len() == 0 {
            return vec![(fields.inside, Value::Bytes(data))];
        }
        vec![
            (fields.inside, Value::Offset(self.empty)),
            (fields.size, Value::Long(data.len())),
            (fields.offset, Value::Outside(data)),
        ]
    }

    pub fn table(&mut self, fields: impl IntoIterator<Item = (Field, Value)>) -> Offset {
        let start = self.builder.start_table();
        for (field, value) in fields {
            let slot = field.slot();
            match value {
                Value::Byte(number) => self.builder.push_slot_always(slot, number),
                Value::Word(number) => self.builder.push_slot_always(slot, number),
                Value::Long(number) => self.builder.push_slot_always(slot, number),
                Value::Offset(offset) => self.builder.push_slot_always(slot, offset),
                Value::Bytes(data) if data.len() == 0 => {
                    self.builder.push_slot_always(slot, self.empty)
                }
                Value::Bytes(data) => {
                    self.builder.push_slot_always(slot, 0u32);
                    self.inside.push((self.len(), data));
                }
                Value::Outside(data) => {
                    self.builder.push_slot_always(slot, 0u64);
                    self.outside.push((self.len(), data));
                }
            }
        }
        self.builder.end_table(start).as_union_value()
    }

    /// `None` if the flatbuffer would be longer than `limit`.
    pub fn finish(mut self, root: Offset, limit: u64) -> Option<Pieces> {
        self.builder.finish(root, Some(IDENTIFIER));
        let mut tables = self.builder.finished_data().to_vec();
        let length = tables.len();
        let mut tail = Pieces::default();
        let end = |tail: &Pieces| tail.len().saturating_add(length as u64);
        for (distance, data) in self.inside {
            // The vector's length stands just before its aligned data.
            tail.push_repeated(&[0], end(&tail).wrapping_add(4).wrapping_neg() % DATA_ALIGNMENT);
            let field = length - distance;
            let offset = u32::try_from(end(&tail) - field as u64).ok()?;
            tables[field..][..4].copy_from_slice(&offset.to_le_bytes());
            tail.push(&u32::try_from(data.len()).ok()?.to_le_bytes());
            tail.append(data);
        }
        if end(&tail) > limit {
            return None;
        }
        for (distance, data) in self.outside {
            tail.push_repeated(&[0], end(&tail).wrapping_neg() % DATA_ALIGNMENT);
            tables[length - distance..][..8].copy_from_slice(&end(&tail).to_le_bytes());
            tail.append(data);
        }
        let mut file = Pieces::default();
        file.push(&tables);
        file.append(tail);
        Some(file)
    }
}
