//! The tensors and shapes that a block declares: their types, and their data.

use std::ops::Range;

use foldhash::HashMap;

use super::tables::{Table, Tables};
use crate::diagnostic::{Position, Result, counted};
use crate::dialect::{Feature, Release};
use crate::formats::checked_types::{Container, container};
use crate::formats::flatbuffer::schema::{self, block, shape, tensor};
use crate::ir::{Dim, Type};
use crate::tensor::{BLOCK_SIZE, Buffer, ElementType, MicroFormat, Tensor};

#[derive(Clone)]
pub struct Declaration<'s> {
    pub table: Table,
    pub name: &'s [u8],
    pub ty: Type,
    /// The name of the variable that the tensor stands for.
    pub variable: Option<&'s [u8]>,
    /// Whether its table is that of a shape, and not of a tensor.
    is_shape_table: bool,
}

pub type Declarations<'s> = HashMap<&'s [u8], Declaration<'s>>;

/// A name as a message shows it.
pub fn quoted(name: &[u8]) -> String {
    format!("`{:.120}`", String::from_utf8_lossy(name))
}

impl<'s> Tables<'s> {
    /// In the order of the file.
    pub fn declarations(&mut self, block: Table, release: Release) -> Result<Vec<Declaration<'s>>> {
        let mut all = Vec::new();
        for table in self.tables(block, block::TENSORS)? {
            let name = self.bytes(table, tensor::NAME)?;
            let ty = self.tensor_type(table)?;
            if let Some(feature) = Feature::missing_for_type(release, &ty) {
                return Err(table.error(format!("LLVM {release} has no {}", feature.name)));
            }
            let mut variable = None;
            if self.bool_or(table, tensor::IS_VARIABLE, false)? {
                let own = self.bytes(table, tensor::VARIABLE_NAME)?;
                variable = Some(if own.is_empty() { name } else { own });
            }
            all.push(Declaration { table, name, ty, variable, is_shape_table: false });
        }
        for table in self.tables(block, block::SHAPES)? {
            let name = self.bytes(table, shape::NAME)?;
            let ty = Type::shape(self.u32(table, shape::LENGTH)? as usize);
            all.push(Declaration { table, name, ty, variable: None, is_shape_table: true });
        }
        Ok(all)
    }

    fn tensor_type(&mut self, table: Table) -> Result<Type> {
        let dim = |size| match size {
            -1 => Ok(None),
            _ => usize::try_from(size)
                .map(Some)
                .map_err(|_| table.error(format!("{size} is no size"))),
        };
        let dims: Vec<Dim> =
            self.integers(table, tensor::SHAPE)?.into_iter().map(dim).collect::<Result<_>>()?;
        let code = self.u32(table, tensor::TYPE)?;
        if code == schema::SHAPE_TYPE {
            return Ok(Type::shape(dims.first().copied().flatten().unwrap_or(0)));
        }
        let mut element = element_type(table, code)?;
        let block_size = self.u32(table, tensor::BLOCK_SIZE)?;
        if block_size != 0 {
            let scale = element_type(table, self.u32(table, tensor::SCALE_TYPE)?)?;
            let is_known = block_size as usize == BLOCK_SIZE && scale == ElementType::SCALE;
            let format = MicroFormat::of(element).filter(|_| is_known).ok_or_else(|| {
                table.error(format!(
                    "TOSA has no blocks of {block_size} {element} with a scale of {scale}"
                ))
            })?;
            element = ElementType::BlockScaled(format);
        }
        let dims = (!self.bool_or(table, tensor::IS_UNRANKED, false)?).then_some(dims);
        let kind = container(Container::Tensor, dims, Vec::new(), element.into(), Vec::new());
        kind.map(Type::new).map_err(|why| table.error(why))
    }

    fn data_of(&mut self, declared: &Declaration) -> Result<Range<Position>> {
        if declared.is_shape_table {
            self.vector(declared.table, shape::DATA, 1)
        } else {
            self.data(declared.table, tensor::DATA)
        }
    }

    pub fn has_data(&mut self, declared: &Declaration) -> Result<bool> {
        Ok(!self.data_of(declared)?.is_empty())
    }

    /// The value of a constant, or the first one of a variable.
    pub fn constant(&mut self, declared: &Declaration) -> Result<Tensor> {
        let Declaration { table, ty, .. } = declared;
        let data = self.data_of(declared)?;
        if let Some(length) = ty.shape_length() {
            return self.elements(declared, ElementType::Index, &[length], data);
        }
        let (Some(element), Some(shape)) = (ty.data_element(), ty.static_shape()) else {
            let name = quoted(declared.name);
            return Err(
                table.error(format!("the constant {name} needs a static shape, found {ty}"))
            );
        };
        let values = self.elements(declared, element, &shape, data)?;
        if ty.block_scaled().is_none() {
            return Ok(values);
        }
        let data = self.data(*table, tensor::SCALES)?;
        let scales =
            self.elements(declared, ElementType::SCALE, &[values.len() / BLOCK_SIZE], data)?;
        Tensor::block_scaled(&values, &scales)
            .map(|scaled| scaled.stored_in(self.workspace))
            .ok_or_else(|| table.error(format!("a {ty} does not divide into whole blocks")))
    }

    fn elements(
        &self,
        declared: &Declaration,
        ty: ElementType,
        shape: &[usize],
        data: Range<Position>,
    ) -> Result<Tensor> {
        let count = shape.iter().product::<usize>();
        let is_packed = schema::is_packed(ty);
        let needed = if is_packed { ty.packed_bytes(count) } else { count.checked_mul(ty.width()) };
        let fitting = needed.filter(|&needed| needed <= data.len());
        let Some(length) = fitting else {
            let name = quoted(declared.name);
            let [found, count] = [counted(data.len(), "byte"), counted(count, "element")];
            let message =
                format!("the constant {name} has {found}, too few for {count} of type {ty}");
            return Err(declared.table.error(message));
        };
        if length < data.len() && !is_redundant(&self.source.text()[data.clone()], length) {
            let name = quoted(declared.name);
            let [found, count] = [counted(data.len(), "byte"), counted(count, "element")];
            let message =
                format!("the constant {name} has {found}, too many for {count} of type {ty}");
            return Err(declared.table.error(message));
        }
        let bytes = self.source.text().slice(data.start..data.start + length);
        let tensor = if is_packed {
            Tensor::from_packed(ty, shape, &bytes.read_all()).expect("the length fits")
        } else {
            Tensor::from_file(ty, shape, Buffer::Decoded(bytes))
        };
        Ok(tensor.stored_in(self.workspace))
    }
}

/// Whether `data` says nothing more than its first `needed` bytes. Zeros may pad it to a multiple
/// of 8, and ExecuTorch repeats a zero point for each channel in a tensor of one element.
fn is_redundant(data: &[u8], needed: usize) -> bool {
    let (own, mut surplus) = data.split_at(needed);
    while let Some(rest) = surplus.strip_prefix(own).filter(|_| needed > 0) {
        surplus = rest;
    }
    surplus.len() < 8 && surplus.iter().all(|&byte| byte == 0)
}

pub fn element_type(table: Table, code: u32) -> Result<ElementType> {
    schema::element_type(code)
        .ok_or_else(|| table.error(format!("no element type has the number {code}")))
}
