//! The types and attributes that only some releases can read.

use foldhash::HashSet;

use super::refusal;
use crate::diagnostic::Result;
use crate::dialect::{Op, Release, Value};
use crate::ir::{Attr, Type, TypeKind};

const SUB_CHANNEL: &str = "sub-channel quantized types";

/// Words of types and of opaque attributes, by the release that brought them.
#[rustfmt::skip]
const WORDS: &[(Release, &[&str])] = &[
    (Release::Llvm19, &["f8E4M3"]),
    (Release::Llvm20, &["!tosa.shape", "f4E2M1FN", "f6E2M3FN", "f6E3M2FN", "f8E3M4", "f8E8M0FNU"]),
    (Release::Llvm21, &[SUB_CHANNEL]),
    (Release::Llvm22, &[
        "!tosa.mxint8", "#tosa.target_env", "#tosa.nan_mode", "#tosa.resize_mode",
        "#tosa.rounding_mode", "#tosa.block_size",
    ]),
    (Release::Llvm24, &[
        "!tosa.block_scaled", "#tosa.block_shape", "BLOCK_SIZE_1", "mxfp_conv", "mx_common",
        "mx_fp4e2m1", "mx_fp6e2m3", "mx_fp6e3m2", "mx_fp8e4m3", "mx_fp8e5m2", "mx_int8",
    ]),
];

/// Finds what the target's parser would not know.
pub struct Vocabulary {
    unknown: Vec<&'static str>,
    checked: HashSet<Type>,
}

impl Vocabulary {
    pub fn of(target: Release) -> Self {
        let newer = WORDS.iter().filter(|(since, _)| *since > target);
        let unknown = newer.flat_map(|(_, words)| words.iter().copied()).collect();
        Self { unknown, checked: HashSet::default() }
    }

    pub fn check(&mut self, op: Op) -> Result<()> {
        let module = op.module;
        let arguments = module.blocks_in(op.id).flat_map(|block| module.arguments(block));
        let mut types = op.results().map(Value::ty).chain(arguments.map(|&id| module.type_of(id)));
        let properties = module[op.id].extras().and_then(|extras| extras.properties.as_ref());
        let mut attrs = op.attrs().iter().map(|(_, attr)| attr).chain(properties);
        let word = types.find_map(|ty| self.in_type(ty));
        match word.or_else(|| attrs.find_map(|attr| self.in_attr(attr))) {
            Some(word) => Err(refusal(op, format_args!("cannot read {word}"))),
            None => Ok(()),
        }
    }

    fn in_type(&mut self, ty: Type) -> Option<&'static str> {
        if self.unknown.is_empty() || !self.checked.insert(ty) {
            return None;
        }
        match ty.kind() {
            TypeKind::Opaque(text) => self.in_opaque(text),
            TypeKind::Function { inputs, results } => {
                inputs.iter().chain(results).find_map(|&ty| self.in_type(ty))
            }
            TypeKind::Tensor { element, .. } => self.in_type(*element),
            TypeKind::Quantized(quantized) if quantized.text.contains(":{") => {
                self.unknown.iter().copied().find(|&word| word == SUB_CHANNEL)
            }
            _ => self.in_text(ty.to_string().as_bytes()),
        }
    }

    fn in_attr(&mut self, attr: &Attr) -> Option<&'static str> {
        match attr {
            Attr::Opaque(text, _) => self.in_opaque(text),
            Attr::List(items) => items.iter().find_map(|item| self.in_attr(item)),
            Attr::Dictionary(entries) => entries.iter().find_map(|(_, item)| self.in_attr(item)),
            _ => self.in_type(attr.as_type().or_else(|| attr.value_type())?),
        }
    }

    /// What another dialect writes between its brackets is its own affair.
    fn in_opaque(&self, text: &[u8]) -> Option<&'static str> {
        self.in_text(text).filter(|_| text[1..].starts_with(b"tosa."))
    }

    fn in_text(&self, text: &[u8]) -> Option<&'static str> {
        let is_break = |c: &u8| !c.is_ascii_alphanumeric() && !b"!#._".contains(c);
        let unknown = |word: &[u8]| self.unknown.iter().find(|known| known.as_bytes() == word);
        text.split(is_break).find_map(unknown).copied()
    }
}
