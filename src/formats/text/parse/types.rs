//! The builtin types.

use super::{Few, Parser, tokens};
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::Feature;
use crate::formats::checked_types;
use crate::ir::{Type, TypeKind};
use crate::tensor::{ElementType, MxInt8};

/// Only text of up to this many bytes is looked up among the known types.
const LONGEST_KNOWN: usize = 256;

/// The start of `text` up to and with the first `last`. It is empty if there is none nearby.
fn through_first(last: u8, text: &[u8]) -> &[u8] {
    let near = &text[..text.len().min(LONGEST_KNOWN)];
    &near[..memchr::memchr(last, near).map_or(0, |index| index + 1)]
}

impl<'s> Parser<'s> {
    pub(super) fn ty(&mut self) -> Result<Type> {
        self.known_type_or(through_first(b'>', self.rest), |parser| parser.nested(Self::new_type))
    }

    /// An op's `(types) -> types`, or an alias for that. It is a function type.
    #[inline(always)]
    pub(super) fn signature(&mut self) -> Result<Type> {
        match self.peek() {
            Some(b'(') => {
                let after_arrow = self.rest.len().min(through_first(b'-', self.rest).len() + 1);
                let result = through_first(b'>', &self.rest[after_arrow..]);
                self.known_type_or(&self.rest[..after_arrow + result.len()], Self::function_type)
            }
            Some(b'!') => {
                let position = self.position();
                let ty = self.ty()?;
                let wrong =
                    || Diagnostic::new(position, format!("expected a function type, found {ty}"));
                if ty.signature().is_some() { Ok(ty) } else { Err(wrong()) }
            }
            _ => Err(self.expected("`(`")),
        }
    }

    /// `guess` is the text that the next type is likely to have. If an earlier type had just that
    /// text, it is shared and not read again.
    #[inline(always)]
    fn known_type_or(
        &mut self,
        guess: &'s [u8],
        read: impl FnOnce(&mut Self) -> Result<Type>,
    ) -> Result<Type> {
        if let Some(ty) = self.known_types.get(guess).cloned() {
            self.advance(guess.len());
            return Ok(ty);
        }
        let start = self.position();
        let expanded = self.aliases.expanded;
        let ty = read(self)?;
        self.note_feature(Feature::of_type(&ty));
        // Each use of an alias has to be metered.
        let has_alias = self.aliases.expanded != expanded;
        if self.token_end == start + guess.len() && !has_alias {
            self.known_types.insert(guess.into(), ty.clone());
        }
        Ok(ty)
    }

    fn function_type(&mut self) -> Result<Type> {
        let inputs = self.list("()", Self::ty)?;
        self.expect("->")?;
        let mut results = Few::new();
        self.result_types(&mut results)?;
        Ok(Type::function(inputs, results.into_vec()))
    }

    pub(super) fn result_types(&mut self, types: &mut Few<Type>) -> Result<()> {
        if self.peek() == Some(b'(') {
            self.list_into("()", types, Self::ty)
        } else {
            self.ty().map(|ty| types.push(ty))
        }
    }

    fn new_type(&mut self) -> Result<Type> {
        match self.peek() {
            Some(b'!') => return self.dialect_type(),
            Some(b'(') => return self.function_type(),
            _ => {}
        }
        let word = str::from_utf8(self.peek_word()).unwrap_or_default();
        if let Some(ty) = word_type(word) {
            self.advance(word.len());
            return Ok(ty);
        }
        if !matches!(word, "tuple" | "complex" | "tensor" | "memref" | "vector") {
            return Err(self.expected("a type"));
        }
        self.advance(word.len());
        Ok(Type::new(match word {
            "tuple" => TypeKind::Tuple(self.list("<>", Self::ty)?),
            "complex" => TypeKind::Complex(self.within("<>", Self::ty)?),
            _ => self.within("<>", |parser| parser.container(word))?,
        }))
    }

    fn container(&mut self, word: &str) -> Result<TypeKind> {
        let position = self.position();

        let sizes = self.token("dimensions", tokens::dimensions)?;
        if self.peek().is_some_and(|next| next.is_ascii_digit() || next == b'-') {
            return Err(self.expected("a size from 0 to 2^63 - 1 and then `x`"));
        }
        let (dims, scalable): (Option<Vec<_>>, Option<Vec<_>>) =
            sizes.map(|sizes| sizes.into_iter().unzip()).unzip();
        let element = self.ty()?;
        let mut attrs = Vec::new();
        while self.eat(",") {
            let attr = self.attr()?;
            self.graph.resources.add_uses(&attr);
            attrs.push(attr);
        }
        let container = word.parse().expect("the word names a container");
        checked_types::container(container, dims, scalable.unwrap_or_default(), element, attrs)
            .map_err(|why| Diagnostic::new(position, why))
    }
}

/// The type called `name`, if a tensor's data can be of it.
pub fn element_type(name: &str) -> Option<ElementType> {
    word_type(name)?.number()
}

/// The type that is just this word, such as `f32` or `none`.
pub fn word_type(word: &str) -> Option<Type> {
    if let Ok((b"", (signedness, bits))) = tokens::integer_type(word.as_bytes()) {
        return Some(Type::integer(signedness, bits));
    }
    Some(Type::new(match word {
        "index" => TypeKind::Number(ElementType::Index),
        "none" => TypeKind::None,
        "token" => TypeKind::Token,
        "mxi8" => TypeKind::MxInt8(MxInt8::Builtin),
        _ if let Ok(format) = word.parse() => TypeKind::Number(ElementType::Float(format)),
        _ => TypeKind::RareFloat(word.parse().ok()?),
    }))
}
