//! Reads the fields of tables. The crate's verifier checks each before it is touched.
//!
//! It also adds up all that is read, so a file whose parts refer to each other many times over
//! reaches a limit.

use std::ops::Range;

use bumpalo::Bump;
use flatbuffers::{InvalidFlatbuffer, Verifier, VerifierOptions};

use crate::diagnostic::{Diagnostic, Position, Result, Source};
use crate::formats::flatbuffer::schema::{DataFields, Field};
use crate::formats::reading::expansion_limit;
use crate::tensor::Workspace;

/// A table, by its position in the file.
#[derive(Clone, Copy)]
pub struct Table(pub Position);

impl Table {
    #[cold]
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.0, message)
    }
}

pub struct Tables<'s> {
    pub workspace: &'s Workspace,
    pub source: &'s Source,
    verifier: Verifier<'s, 's>,
    /// Names are copied here. In the file they lie between the weights, and each use of one would
    /// bring that part of it back into memory.
    strings: &'s Bump,
}

pub fn limits(source: &Source) -> VerifierOptions {
    let max_apparent_size = expansion_limit(source.text().len());
    VerifierOptions { max_apparent_size, max_tables: usize::MAX, ..VerifierOptions::default() }
}

/// What the verifier has found wrong with `field`, which is at or near `position`.
fn damage(position: Position, field: &str) -> impl FnOnce(InvalidFlatbuffer) -> Diagnostic {
    move |fault| {
        let why = match fault {
            InvalidFlatbuffer::ApparentSizeTooLarge => {
                "is shared by more parts than the limit allows"
            }
            InvalidFlatbuffer::Unaligned { .. } => "is not aligned",
            _ => "lies outside the file, which may be cut short",
        };
        Diagnostic::new(position, format!("the field `{field}` {why}"))
    }
}

impl<'s> Tables<'s> {
    pub fn new(
        workspace: &'s Workspace,
        source: &'s Source,
        limits: &'s VerifierOptions,
        strings: &'s Bump,
    ) -> Self {
        Self { workspace, source, strings, verifier: Verifier::new(limits, source.text()) }
    }

    pub fn root(&mut self) -> Result<Table> {
        self.follow(0, "root").map(Table)
    }

    /// Where the field stands, if the table has it.
    fn locate(&mut self, table: Table, field: Field) -> Result<Option<Position>> {
        self.source.text().visit(table.0);
        let position = self.verifier.visit_table(table.0).and_then(|mut fields| {
            let position = fields.deref(field.slot());
            fields.finish();
            position
        });
        position.map_err(damage(table.0, field.1))
    }

    /// Where the offset at `position` points.
    fn follow(&mut self, position: Position, name: &str) -> Result<Position> {
        let offset = self.verifier.get_uoffset(position).map_err(damage(position, name))?;
        let target = position.saturating_add(offset as usize);
        self.verifier.in_buffer::<u32>(target).map_err(damage(position, name)).map(|()| target)
    }

    fn range(
        &mut self,
        start: Position,
        length: usize,
        at: Position,
        name: &str,
    ) -> Result<Range<Position>> {
        self.verifier.range_in_buffer(start, length).map_err(damage(at, name))?;
        Ok(start..start + length)
    }

    fn scalar<const N: usize>(&mut self, table: Table, field: Field) -> Result<Option<[u8; N]>> {
        let Some(position) = self.locate(table, field)? else { return Ok(None) };
        let range = self.range(position, N, table.0, field.1)?;
        Ok(self.source.text()[range].try_into().ok())
    }

    /// A field that is left out is 0, unless the schema gives it another default.
    pub fn u32(&mut self, table: Table, field: Field) -> Result<u32> {
        Ok(self.scalar(table, field)?.map_or(0, u32::from_le_bytes))
    }

    pub fn u8(&mut self, table: Table, field: Field) -> Result<u8> {
        Ok(self.scalar(table, field)?.map_or(0, u8::from_le_bytes))
    }

    pub fn u64(&mut self, table: Table, field: Field) -> Result<u64> {
        Ok(self.scalar(table, field)?.map_or(0, u64::from_le_bytes))
    }

    pub fn i32_or(&mut self, table: Table, field: Field, default: i32) -> Result<i32> {
        Ok(self.scalar(table, field)?.map_or(default, i32::from_le_bytes))
    }

    pub fn bool_or(&mut self, table: Table, field: Field, default: bool) -> Result<bool> {
        Ok(self.scalar(table, field)?.map_or(default, |[byte]| byte != 0))
    }

    pub fn table(&mut self, table: Table, field: Field) -> Result<Option<Table>> {
        let position = self.locate(table, field)?;
        position.map(|position| self.follow(position, field.1).map(Table)).transpose()
    }

    /// The elements of the vector that the offset at `position` points to.
    fn vector_at(
        &mut self,
        position: Position,
        width: usize,
        name: &str,
    ) -> Result<Range<Position>> {
        let start = self.follow(position, name)?;
        self.source.text().visit(start);
        let count = self.verifier.get_uoffset(start).map_err(damage(position, name))?;
        self.range(start + 4, (count as usize).saturating_mul(width), position, name)
    }

    /// A vector that is left out is empty.
    pub fn vector(&mut self, table: Table, field: Field, width: usize) -> Result<Range<Position>> {
        match self.locate(table, field)? {
            Some(position) => self.vector_at(position, width, field.1),
            None => Ok(table.0..table.0),
        }
    }

    /// A string, which need not be UTF-8 here, or a vector of bytes.
    pub fn bytes(&mut self, table: Table, field: Field) -> Result<&'s [u8]> {
        self.vector(table, field, 1).map(|range| self.copy(range))
    }

    fn copy(&self, range: Range<Position>) -> &'s [u8] {
        self.strings.alloc_slice_copy(self.source.text().read(range))
    }

    pub fn integers(&mut self, table: Table, field: Field) -> Result<Vec<i64>> {
        let bytes = &self.source.text()[self.vector(table, field, 4)?];
        Ok(bytes.as_chunks().0.iter().map(|&number| i32::from_le_bytes(number).into()).collect())
    }

    pub fn tables(&mut self, table: Table, field: Field) -> Result<Vec<Table>> {
        let offsets = self.vector(table, field, 4)?.step_by(4);
        offsets.map(|position| self.follow(position, field.1).map(Table)).collect()
    }

    pub fn strings(&mut self, table: Table, field: Field) -> Result<Vec<&'s [u8]>> {
        let offsets = self.vector(table, field, 4)?.step_by(4);
        offsets
            .map(|position| self.vector_at(position, 1, field.1).map(|range| self.copy(range)))
            .collect()
    }

    pub fn data(&mut self, table: Table, fields: DataFields) -> Result<Range<Position>> {
        // An offset of 0 or 1 is a placeholder.
        let offset @ 2.. = self.u64(table, fields.offset)? else {
            return self.vector(table, fields.inside, 1);
        };
        let [start, length] = [offset, self.u64(table, fields.size)?]
            .map(|number| usize::try_from(number).unwrap_or(usize::MAX));
        self.range(start, length, table.0, fields.offset.1)
    }
}
