//! TOSA's own types and attributes.

use std::str::FromStr;

use strum::VariantNames;

use super::cursor::lossy;
use super::{Parser, tokens};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{
    Attr, Case, Enumeration, Extension, Profile, TargetEnv, Type, TypeKind, ZeroPoints,
    ZeroPointsKind,
};
use crate::tensor::MxInt8;

impl Parser<'_> {
    /// What follows `!tosa.`.
    pub(super) fn tosa_type(&mut self) -> Result<Type> {
        let kind = if self.eat_word("shape") {
            TypeKind::Shape(
                self.within("<>", |parser| parser.token("a number of sizes", tokens::natural))?,
            )
        } else if self.eat_word("mxint8") {
            TypeKind::MxInt8(MxInt8::Tosa)
        } else if self.eat_word("block_scaled") {
            TypeKind::BlockScaled(self.within("<>", Self::block_scaled)?)
        } else {
            return Err(self.expected("`shape`, `mxint8` or `block_scaled`"));
        };
        Ok(Type::new(kind))
    }

    /// What follows `#tosa.`, or `None` for an attribute that no op or pass has a use for.
    pub(super) fn tosa_attr(&mut self) -> Result<Option<Attr>> {
        let word = str::from_utf8(self.peek_word()).unwrap_or_default();
        Ok(Some(if let Ok(enumeration) = word.parse() {
            self.advance(word.len());
            Attr::Case(self.within("<>", |parser| parser.case(enumeration))?)
        } else if let Ok(kind) = word.parse() {
            self.advance(word.len());
            Attr::ZeroPoints(self.zero_points(kind)?)
        } else if self.eat_word("target_env") {
            Attr::TargetEnv(self.within("<>", Self::target_env)?.into())
        } else {
            return Ok(None);
        }))
    }

    pub(super) fn case(&mut self, enumeration: Enumeration) -> Result<Case> {
        self.one_of(|| enumeration.case_names(), |name| enumeration.case_named(name))
    }

    /// `<input_zp = 1, weight_zp = 2>`, in any order.
    fn zero_points(&mut self, kind: ZeroPointsKind) -> Result<ZeroPoints> {
        let position = self.position();
        let given: Vec<_> = self.list("<>", |parser| {
            let field = parser.token("a field name", tokens::identifier)?;
            parser.expect("=")?;
            Ok((field, parser.token("a zero point", tokens::integer)?))
        })?;
        let find = |field: &&str| Some(given.iter().find(|entry| entry.0 == field.as_bytes())?.1);
        match kind.fields().iter().map(find).collect::<Option<Vec<_>>>() {
            Some(values) if values.len() == given.len() => Ok(ZeroPoints::new(kind, &values)),
            _ => {
                let message =
                    format!("#tosa.{kind} has the fields {}", kind.fields().join(" and "));
                Err(Diagnostic::new(position, message))
            }
        }
    }

    /// `specification_version = "1.0", level = "8k", profiles = […], extensions = […]`.
    fn target_env(&mut self) -> Result<TargetEnv> {
        self.fixed_text("specification_version =")?;
        let version = self.variant()?;
        self.fixed_text(", level =")?;
        let level = self.variant()?;
        self.fixed_text(", profiles =")?;
        let profiles = self.list("[]", Self::variant::<Profile>)?;
        self.fixed_text(", extensions =")?;
        let extensions = self.list("[]", Self::variant::<Extension>)?;
        Ok(TargetEnv { version, level, profiles, extensions })
    }

    fn variant<T: FromStr + VariantNames>(&mut self) -> Result<T> {
        self.one_of(|| T::VARIANTS.to_vec(), |name| str::from_utf8(name).ok()?.parse().ok())
    }

    /// A word, with or without quotes, that `find` knows. An error lists the `names`.
    pub(super) fn one_of<T>(
        &mut self,
        names: impl Fn() -> Vec<&'static str>,
        find: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let expected = || format!("one of {}", names().join(", "));
        let position = self.position();
        let word = self.name("a word").map_err(|_| self.expected(&expected()))?;
        find(&word).ok_or_else(|| {
            Diagnostic::new(position, format!("expected {}, found `{}`", expected(), lossy(&word)))
        })
    }
}
