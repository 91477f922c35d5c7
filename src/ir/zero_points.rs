//! The `quantization_info` attribute of LLVM 17 to 20, such as
//! `#tosa.conv_quant<input_zp = 1, weight_zp = 2>`.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ZeroPoints {
    pub kind: ZeroPointsKind,
    /// One for each of the kind's fields, and then zeros.
    values: [i64; 2],
}

/// Displays as the `name` in `#tosa.name<…>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::Display)]
pub enum ZeroPointsKind {
    #[strum(serialize = "unary_quant")]
    Unary,
    #[strum(serialize = "conv_quant")]
    Conv,
    #[strum(serialize = "matmul_quant")]
    MatMul,
    #[strum(serialize = "pad_quant")]
    Pad,
}

impl ZeroPointsKind {
    pub const fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Unary => &["input_zp", "output_zp"],
            Self::Conv => &["input_zp", "weight_zp"],
            Self::MatMul => &["a_zp", "b_zp"],
            Self::Pad => &["input_zp"],
        }
    }
}

impl ZeroPoints {
    /// Takes one value for each of the kind's fields.
    pub fn new(kind: ZeroPointsKind, fields: &[i64]) -> Self {
        let mut values = [0; 2];
        values[..fields.len()].copy_from_slice(fields);
        Self { kind, values }
    }

    pub fn values(&self) -> &[i64] {
        &self.values[..self.kind.fields().len()]
    }
}
