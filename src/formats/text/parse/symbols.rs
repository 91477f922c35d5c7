//! What starts with `!` or `#`: aliases, and the types and attributes of dialects.

use nom::Parser as _;

use super::{Parser, tokens};
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::Feature;
use crate::ir::{Attr, Text, Type, TypeKind};

/// `!dialect.data` or `!dialect<data>`, which mean the same.
struct DialectSymbol<'s> {
    sigil: u8,
    dialect: &'s [u8],
    data: &'s [u8],
    data_position: Position,
}

enum Symbol<'s> {
    Alias(Attr),
    Dialect(DialectSymbol<'s>),
}

impl<'s> Parser<'s> {
    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        let symbol = match self.sigil_symbol(b'!')? {
            Symbol::Alias(alias) => {
                return Ok(alias.as_type().expect("an alias with `!` holds a type").clone());
            }
            Symbol::Dialect(symbol) => symbol,
        };
        match symbol.dialect {
            b"quant" => self.reread(&symbol, Self::quantized),
            b"tosa" => self.reread(&symbol, Self::tosa_type),
            _ => Ok(Type::new(TypeKind::Opaque(self.opaque_text(&symbol)?))),
        }
    }

    pub(super) fn dialect_attr(&mut self) -> Result<Attr> {
        let symbol = match self.sigil_symbol(b'#')? {
            Symbol::Alias(alias) => return Ok(alias),
            Symbol::Dialect(symbol) => symbol,
        };
        if symbol.dialect == b"tosa" {
            let end = self.token_end;
            self.seek(symbol.data_position);
            let known = self.tosa_attr()?;
            if let Some(attr) = known {
                self.leave_data(&symbol, end)?;
                self.note_feature(Feature::of_attr(&attr));
                // MLIR takes a type after any dialect's attribute, and TOSA's have no use for it.
                self.optional_type()?;
                return Ok(attr);
            }
            self.seek(end);
        }
        Ok(Attr::Opaque(self.opaque_text(&symbol)?, self.attr_type()?))
    }

    fn sigil_symbol(&mut self, sigil: u8) -> Result<Symbol<'s>> {
        let start = self.position();
        let token = (tokens::prefixed(sigil.into()), nom::combinator::opt(tokens::balanced));
        let (name, body) = self.token("a dialect's type or attribute", token)?;
        let whole = self.text_since(start);
        let (dialect, data) = match (memchr::memchr(b'.', name), body) {
            (Some(dot), _) => (1..dot, dot + 1..whole.len()),
            (None, Some(_)) => (1..name.len(), name.len() + 1..whole.len() - 1),
            (None, None) => return self.alias(name, start).map(Symbol::Alias),
        };
        let dialect = &whole[dialect];
        if !matches!(tokens::identifier(dialect), Ok((b"", _))) {
            let why = "a dialect's name is a letter or `_`, and then letters, digits, `_` or `$`";
            return Err(Diagnostic::new(start + 1, why));
        }
        Ok(Symbol::Dialect(DialectSymbol {
            sigil,
            dialect,
            data_position: start + data.start,
            data: &whole[data],
        }))
    }

    /// Goes back to read the data of a dialect that we know.
    fn reread<T>(
        &mut self,
        symbol: &DialectSymbol,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let end = self.token_end;
        self.seek(symbol.data_position);
        let value = read(self)?;
        self.leave_data(symbol, end)?;
        Ok(value)
    }

    /// Returns to the `end` of a symbol, all of whose data must have been read.
    fn leave_data(&mut self, symbol: &DialectSymbol, end: Position) -> Result<()> {
        if self.position() < symbol.data_position + symbol.data.len() {
            return Err(self.expected("`>`"));
        }
        self.seek(end);
        Ok(())
    }

    /// The symbol as MLIR prints it. Aliases in it are expanded, since their definitions are not printed.
    fn opaque_text(&mut self, symbol: &DialectSymbol) -> Result<Text> {
        let is_plain = |c: &u8| c.is_ascii_alphanumeric() || matches!(c, b'.' | b'_');
        let tail = &symbol.data[symbol.data.iter().take_while(|c| is_plain(c)).count()..];
        let is_dotted = symbol.data.first().is_some_and(u8::is_ascii_alphabetic)
            && (tail.is_empty() || tokens::balanced(tail).is_ok_and(|(rest, _)| rest.is_empty()));
        // In brackets, a final `-` would make an arrow of the closing one.
        let is_dotted = is_dotted || symbol.data.ends_with(b"-");
        let mut text =
            [&[symbol.sigil], symbol.dialect, if is_dotted { b"." } else { b"<" }].concat();

        let mut rest = symbol.data;
        while let [next, after @ ..] = rest {
            rest = if let Ok((after, name)) =
                tokens::prefixed('#').or(tokens::prefixed('!')).parse(rest)
                && !after.starts_with(b"<")
                && self.is_alias(name)
            {
                text.extend(self.alias(name, symbol.data_position)?.to_text());
                after
            } else if let Ok((after, string)) =
                nom::combinator::recognize(tokens::string).parse(rest)
            {
                text.extend(string);
                after
            } else {
                text.extend((*next != b'\r').then_some(next));
                after
            };
        }
        text.extend((!is_dotted).then_some(b'>'));
        self.resources.keep_those_in(&text);
        Ok(text.into())
    }
}
