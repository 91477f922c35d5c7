//! Attributes and locations as text.

use std::io::{self, Write};

use super::Writer;
use crate::ir::{Attr, Level, Location, LocationKind, TargetEnv, Type};
use crate::tensor::{ElementType, Scalar};

impl Writer<'_> {
    pub fn attr(&mut self, attr: &Attr) -> io::Result<()> {
        if self.alias(attr)? { Ok(()) } else { self.attr_body(attr) }
    }

    /// In a list, `i64` and `f64` go without saying, except for a float in hex.
    pub(super) fn attr_with_implied_type(&mut self, attr: &Attr) -> io::Result<()> {
        match attr {
            Attr::Number(number) if number.ty() == ElementType::I64 => self.scalar(*number),
            Attr::Number(number)
                if number.ty() == ElementType::F64 && number.to_string().contains('.') =>
            {
                self.scalar(*number)
            }
            _ => self.attr(attr),
        }
    }

    /// `{name = value, flag}`.
    pub fn dictionary<'e>(
        &mut self,
        entries: impl Iterator<Item = (&'e str, &'e Attr)>,
    ) -> io::Result<()> {
        self.put("{")?;
        self.list(entries, |this, (name, attr)| {
            this.name(name.as_bytes())?;
            if *attr != Attr::Unit {
                this.put(" = ")?;
                this.attr(attr)?;
            }
            Ok(())
        })?;
        self.put("}")
    }

    pub fn symbol(&mut self, name: &[u8]) -> io::Result<()> {
        self.put("@")?;
        self.name(name)
    }

    pub fn scalar(&mut self, scalar: Scalar) -> io::Result<()> {
        self.scratch.clear();
        scalar.write(&mut self.scratch);
        self.out.write_all(&self.scratch)
    }

    pub(super) fn attr_body(&mut self, attr: &Attr) -> io::Result<()> {
        match attr {
            Attr::Unit => self.put("unit"),
            Attr::Number(number) if number.ty() == ElementType::I1 => self.scalar(*number),
            Attr::Number(number) => {
                self.scalar(*number)?;
                write!(self, " : {}", number.ty())
            }
            Attr::String(text, ty) => {
                self.quoted(text)?;
                self.type_suffix(ty.as_ref())
            }
            Attr::Opaque(text, ty) => {
                self.opaque(text)?;
                self.type_suffix(ty.as_ref())
            }
            Attr::Type(ty) => self.ty(ty),
            Attr::Symbol(path) => path.iter().enumerate().try_for_each(|(index, name)| {
                self.put(if index > 0 { "::" } else { "" })?;
                self.symbol(name)
            }),
            Attr::List(items) => {
                self.put("[")?;
                self.list(items.iter(), Self::attr_with_implied_type)?;
                self.put("]")
            }
            Attr::Dictionary(entries) => self.dictionary(entries.iter()),
            Attr::Array(tensor) => {
                let separator = if tensor.len() == 0 { "" } else { ": " };
                write!(self, "array<{}{separator}", tensor.element_type())?;
                self.list(tensor.scalars(), Self::scalar)?;
                self.put(">")
            }
            Attr::Elements(elements) => self.elements(elements),
            Attr::Location(location) => {
                self.put("loc(")?;
                self.location_body(location)?;
                self.put(")")
            }
            Attr::Affine(map) => write!(self, "{map}"),
            Attr::Case(case) => write!(self, "#tosa.{}<{}>", case.enumeration(), case.name()),
            Attr::ZeroPoints(points) => {
                write!(self, "#tosa.{}<", points.kind)?;
                let fields = points.kind.fields().iter().zip(points.values());
                self.list(fields, |out, (field, value)| write!(out, "{field} = {value}"))?;
                self.put(">")
            }
            Attr::TargetEnv(target) => self.target_env(target),
            Attr::Distinct(id, inner) => {
                let id = self.distinct_id(*id);
                write!(self, "distinct[{id}]<")?;
                if **inner != Attr::Unit {
                    self.attr(inner)?;
                }
                self.put(">")
            }
        }
    }

    fn target_env(&mut self, target: &TargetEnv) -> io::Result<()> {
        write!(self, "#tosa.target_env<specification_version = \"{}\", ", target.version)?;
        self.put(match target.level {
            Level::EightK => "level = \"8k\"",
            Level::None => "level = none",
        })?;
        self.put(", profiles = [")?;
        self.list(&target.profiles, |out, profile| write!(out, "{profile}"))?;
        self.put("], extensions = [")?;
        self.list(&target.extensions, |out, extension| write!(out, "{extension}"))?;
        self.put("]>")
    }

    pub(super) fn type_suffix(&mut self, ty: Option<&Type>) -> io::Result<()> {
        let Some(ty) = ty else { return Ok(()) };
        self.put(" : ")?;
        self.ty(ty)
    }

    /// What stands inside `loc(…)`, or its alias.
    pub fn location(&mut self, location: &Location) -> io::Result<()> {
        if self.alias(&Attr::Location(location.clone()))? {
            Ok(())
        } else {
            self.location_body(location)
        }
    }

    pub fn location_body(&mut self, location: &Location) -> io::Result<()> {
        match location.kind() {
            LocationKind::Unknown | LocationKind::Input(_) => self.put("unknown"),
            LocationKind::File { .. } if self.is_rehearsing() => Ok(()),
            LocationKind::File { name, start, end } => {
                self.quoted(name)?;
                for number in [start.0, start.1] {
                    self.put(":").and_then(|()| self.integer(number))?;
                }
                match end {
                    _ if end == start => Ok(()),
                    (line, column) if *line == start.0 => write!(self, " to :{column}"),
                    (line, column) => write!(self, " to {line}:{column}"),
                }
            }
            LocationKind::Named(name, child) => {
                self.quoted(name)?;
                if *child.kind() != LocationKind::Unknown {
                    self.put("(")?;
                    self.location(child)?;
                    self.put(")")?;
                }
                Ok(())
            }
            LocationKind::CallSite { callee, caller } => {
                self.put("callsite(")?;
                self.location(callee)?;
                self.put(" at ")?;
                self.location(caller)?;
                self.put(")")
            }
            LocationKind::Fused { metadata, parts } => {
                self.put("fused")?;
                if let Some(metadata) = metadata {
                    self.put("<")?;
                    self.attr(metadata)?;
                    self.put(">")?;
                }
                self.put("[")?;
                self.list(parts, Self::location)?;
                self.put("]")
            }
        }
    }
}
