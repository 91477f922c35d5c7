//! The tables of tensors and shapes.

use super::file::{Offset, Value};
use super::refusals::{narrow, no_place, type_code};
use super::writer::Writer;
use crate::diagnostic::Result;
use crate::dialect::Op;
use crate::formats::Pieces;
use crate::formats::flatbuffer::schema::{self, compatibility, shape, tensor};
use crate::ir::{Attr, Contents, Type};
use crate::tensor::{BLOCK_SIZE, Buffer, ElementType, Tensor, Workspace};

/// What a tensor's table says.
pub struct Declaration<'a> {
    /// Where errors point.
    pub op: Op<'a>,
    pub name: Offset,
    pub ty: &'a Type,
    pub data: Option<Tensor>,
    pub variable: Option<&'a [u8]>,
}

/// The data of `value`, which is the attribute of a constant or a variable.
pub fn data_of(op: Op, value: &Attr) -> Result<Tensor> {
    value.to_tensor().ok_or_else(|| match value.as_elements().map(|elements| &elements.contents) {
        Some(Contents::Resource(_)) => {
            op.error("its data was left out of the input, and a .tosa file needs it")
        }
        _ => no_place(op, "data that is not dense numbers"),
    })
}

impl Writer<'_> {
    pub fn shape(&mut self, declared: Declaration, length: usize) -> Result<Offset> {
        let length = narrow(declared.op, length)?.cast_unsigned();
        let data = declared.data.as_ref().map(|data| elements(&self.module.workspace, data));
        Ok(self.file.table([
            (shape::NAME, Value::Offset(declared.name)),
            (shape::LENGTH, Value::Word(length)),
            (shape::DATA, Value::Bytes(data.unwrap_or_default())),
        ]))
    }

    /// A quantized type is written as its integers, since no op reads its scale.
    pub fn tensor(&mut self, declared: Declaration) -> Result<Offset> {
        let Declaration { op, name, ty, data, variable } = declared;
        if !ty.is_tensor() {
            return Err(no_place(op, format_args!("the type {ty}, which is no tensor")));
        }
        let code = self.element_code(op, ty)?;
        let size = |dim: &Option<usize>| dim.map_or(Ok(-1), |size| narrow(op, size));
        let sizes: Vec<_> =
            ty.dims().unwrap_or_default().iter().map(size).collect::<Result<_>>()?;
        let variable_name = variable.map_or(self.file.empty, |name| self.file.string(name));
        let mut fields = vec![
            (tensor::NAME, Value::Offset(name)),
            (tensor::SHAPE, self.file.integers(&sizes)),
            (tensor::TYPE, Value::Word(code)),
            (tensor::VARIABLE_NAME, Value::Offset(variable_name)),
        ];
        if let Some(data) = &data
            && Some(data.element_type().bits()) != ty.value_element().map(ElementType::bits)
        {
            let element = data.element_type();
            return Err(no_place(op, format_args!("data of type {element} in a {ty}")));
        }
        let workspace = &self.module.workspace;
        let values = data.as_ref().map(|data| elements(workspace, &data.unscaled()));
        fields.extend(self.file.data(tensor::DATA, values.unwrap_or_default()));
        if ty.block_scaled().is_some() {
            self.features |= compatibility::BLOCK_SCALED_TYPES;
            fields.push((
                tensor::SCALE_TYPE,
                Value::Word(self.element_code(op, &ElementType::SCALE.into())?),
            ));
            fields.push((tensor::BLOCK_SIZE, Value::Word(BLOCK_SIZE as u32)));
            let scales =
                data.and_then(|data| data.scales()).map(|scales| elements(workspace, &scales));
            fields.extend(self.file.data(tensor::SCALES, scales.unwrap_or_default()));
        }
        fields.extend(variable.map(|_| (tensor::IS_VARIABLE, Value::Byte(1))));
        fields.extend(ty.dims().is_none().then_some((tensor::IS_UNRANKED, Value::Byte(1))));
        Ok(self.file.table(fields))
    }

    pub fn element_code(&mut self, op: Op, ty: &Type) -> Result<u32> {
        let code = type_code(op, ty, ty.data_element())?;
        self.needs_draft |= code > schema::LAST_TYPE_OF_1_0;
        Ok(code)
    }
}

/// Every element, even of a splat.
fn elements(workspace: &Workspace, tensor: &Tensor) -> Pieces {
    let ty = tensor.element_type();
    let count = tensor.len();
    let mut data = Pieces::default();
    match (tensor.as_splat(), tensor.buffer()) {
        // Eight packed elements fill a whole number of bytes.
        (Some(value), _) if schema::is_packed(ty) => {
            data.push_repeated(&Tensor::splat(value, &[8]).to_packed(), count as u64 / 8);
            data.push(&Tensor::splat(value, &[count % 8]).to_packed());
        }
        (Some(value), _) => {
            data.push_repeated(&value.bits().to_le_bytes()[..ty.width()], count as u64)
        }
        (_, Some(buffer)) if !schema::is_packed(ty) => {
            data.push_shared(&buffer.clone().stored_in(workspace))
        }
        _ => data.push_shared(&Buffer::from(tensor.to_packed()).stored_in(workspace)),
    }
    data
}
