//! One op of a model, such as a function, which can be printed on its own.

use std::io;

use super::intact::Checked;
use super::{Error, ErrorKind, Model, Pass};
use crate::diagnostic::{Diagnostic, counted};
use crate::dialect::Op;
use crate::formats::text::{self, PrintOptions};
use crate::ir::OpId;
use crate::passes::{self, Anchor};

/// The module of a [`Model`], or an op in it that uses no value from outside.
#[derive(Clone, Copy)]
pub struct Part<'m> {
    model: &'m Model,
    id: OpId,
}

impl Model {
    /// Its outermost module.
    pub fn whole(&self) -> Part<'_> {
        Part { model: self, id: self.module.root }
    }

    /// The one op at the top of the file. It fails if the file has no `module`, and not just one op.
    pub fn top_level_op(&self) -> Result<Part<'_>, Error> {
        if !self.module.is_root_implied {
            return Ok(self.whole());
        }
        match self.whole().children().collect::<Vec<_>>()[..] {
            [only] if only.op().operands().len() == 0 => Ok(only),
            ref ops => {
                let found = counted(ops.len(), "op");
                let text = format!("expected one op at the top, with no operands, found {found}");
                let error = Diagnostic::new(self.whole().op().origin().position, text);
                Err(Error::in_source(ErrorKind::Input, &self.source, error))
            }
        }
    }

    /// The ops that `mlir-opt` would run `pass` on, one at a time.
    pub fn parts_for(&self, pass: &Pass) -> Vec<Part<'_>> {
        let mut parts = vec![self.whole()];
        for anchor in passes::nesting(&pass.0) {
            let children = parts.into_iter().flat_map(Part::children);
            parts = children.filter(|part| Anchor::names(*anchor, part.op())).collect();
        }
        parts
    }
}

impl Part<'_> {
    /// The name of its op, such as `func.func`.
    pub fn op_name(self) -> String {
        self.op().name().into()
    }

    /// Its own name, without the `@`.
    pub fn symbol(self) -> Option<String> {
        self.op().symbol().map(|name| String::from_utf8_lossy(name).into())
    }

    /// The part around it. `None` for the whole.
    pub fn parent(self) -> Option<Self> {
        self.op().parent().map(|parent| Self { id: parent.id, ..self })
    }

    /// As for [`Model::write_with`].
    pub fn write_with(self, options: PrintOptions, out: impl io::Write) -> io::Result<()> {
        self.model.check_text_size(options).map_err(io::Error::other)?;
        let mut out = Checked { workspace: &self.model.module.workspace, out };
        text::print_op(self.op(), &self.model.source.0, options, &mut out)
    }

    fn children(self) -> impl Iterator<Item = Self> {
        let module = &self.model.module;
        let ops = module.blocks_in(self.id).flat_map(|block| module.ops_in(block));
        ops.map(move |id| Self { id, ..self })
    }

    fn op(&self) -> Op<'_> {
        self.model.module.op(self.id)
    }
}
