//! TOSA's own attributes: enumerations, and the zero points of `quantization_info`.

use super::Release;
use crate::ir::Attr;

/// An enumeration. A string up to LLVM 21, and `#tosa.name<CASE>` from 22 on.
#[derive(Debug, PartialEq, Eq)]
pub struct Keywords {
    pub name: &'static str,
    pub cases: &'static [&'static str],
}

impl Keywords {
    pub const NAN_MODE: Self = Self { name: "nan_mode", cases: &["PROPAGATE", "IGNORE"] };
    pub const RESIZE_MODE: Self =
        Self { name: "resize_mode", cases: &["NEAREST_NEIGHBOR", "BILINEAR"] };
    pub const ROUNDING_MODE: Self =
        Self { name: "rounding_mode", cases: &["SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND"] };
    pub const BLOCK_SIZE: Self =
        Self { name: "block_size", cases: &["BLOCK_SIZE_32", "BLOCK_SIZE_1"] };
    pub const ALL: [&Self; 4] =
        [&Self::NAN_MODE, &Self::RESIZE_MODE, &Self::ROUNDING_MODE, &Self::BLOCK_SIZE];

    pub fn case(&self, text: &[u8]) -> Option<&'static str> {
        self.cases.iter().copied().find(|case| case.as_bytes() == text)
    }

    /// Reads the form with `#tosa.`.
    pub fn read(&self, attr: &Attr) -> Option<&'static str> {
        self.case(body(attr, self.name)?)
    }

    pub fn attr(&self, case: &str, release: Release) -> Attr {
        match release {
            _ if release < Release::Llvm22 => Attr::string(case),
            _ => Attr::opaque(format!("#tosa.{}<{case}>", self.name)),
        }
    }
}

/// One kind of `quantization_info`: `#tosa.name<field = 1, field = 2>`.
#[derive(Debug, PartialEq, Eq)]
pub struct QuantizationAttr {
    pub name: &'static str,
    pub fields: &'static [&'static str],
}

pub const QUANTIZATION_ATTRS: [&QuantizationAttr; 4] = [
    &QuantizationAttr::UNARY,
    &QuantizationAttr::CONV,
    &QuantizationAttr::MATMUL,
    &QuantizationAttr::PAD,
];

impl QuantizationAttr {
    pub const UNARY: Self = Self { name: "unary_quant", fields: &["input_zp", "output_zp"] };
    pub const CONV: Self = Self { name: "conv_quant", fields: &["input_zp", "weight_zp"] };
    pub const MATMUL: Self = Self { name: "matmul_quant", fields: &["a_zp", "b_zp"] };
    pub const PAD: Self = Self { name: "pad_quant", fields: &["input_zp"] };

    pub fn read(&self, attr: &Attr, field: &str) -> Option<i64> {
        let mut entries = str::from_utf8(body(attr, self.name)?).ok()?.split(", ");
        entries.find_map(|entry| entry.strip_prefix(field)?.strip_prefix(" = ")?.parse().ok())
    }

    /// Takes one value per field.
    pub fn attr(&self, values: &[i64]) -> Attr {
        let entries =
            self.fields.iter().zip(values).map(|(field, value)| format!("{field} = {value}"));
        Attr::opaque(format!("#tosa.{}<{}>", self.name, entries.collect::<Vec<_>>().join(", ")))
    }
}

/// What stands between the brackets of `#tosa.name<…>`.
fn body<'a>(attr: &'a Attr, name: &str) -> Option<&'a [u8]> {
    let Attr::Opaque(text, _) = attr else { return None };
    let rest = text.strip_prefix(b"#tosa.")?.strip_prefix(name.as_bytes())?;
    rest.strip_prefix(b"<")?.strip_suffix(b">")
}
