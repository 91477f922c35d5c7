//! The top level: ops, alias definitions and the resource block.

use super::cursor::{describe, lossy};
use super::{Extent, Parsed, Parser, tokens};
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{Module, OpKind, Opcode, Release};
use crate::ir::{Attr, Attrs, BlockId, Location, LocationKind, OpId, Origin};

/// How many types, attributes and locations an alias may expand to. Each can double the last.
const MAX_ALIAS_NODES: usize = 1 << 20;

impl Parser<'_> {
    pub(super) fn file(mut self) -> Result<Parsed> {
        let (start, block) = (self.position(), self.graph.create_block());
        if self.rest.starts_with(b"ML\xefR") {
            let error =
                Diagnostic::new(start, "this is MLIR bytecode, and tosa-opt reads only text");
            return Err(error.note(None, self.conversion_advice("")));
        }
        self.scopes.enter();
        while let Some(next) = self.peek() {
            match next {
                b'#' | b'!' => self.alias_definition(next)?,
                b'{' if self.rest.starts_with(b"{-#") => self.resource_block()?,
                b'%' | b'"' => self.op(block)?,
                _ if !self.peek_word().is_empty() => self.op(block)?,
                _ => {
                    return Err(Diagnostic::new(
                        self.position(),
                        format!("expected an op, found {}", describe(self.rest)),
                    ));
                }
            }
        }
        self.scopes.leave()?;
        self.scopes.check_resolved(0)?;
        self.resolve_late_locations()?;

        let root = self.root(block, start);
        let other_resources = self.resources.finish()?;
        let module = Module::new(self.graph, root, other_resources);
        Ok(Parsed {
            module,
            spellings: self.spellings,
            data_markers: self.data_markers,
            guessed_at_bools: self.guessed_at_bools,
        })
    }

    /// How to get text that we can read out of the `mlir-opt` that can read the input.
    pub(super) fn conversion_advice(&self, flags: &str) -> String {
        let name = Some(self.source.name()).filter(|name| !name.starts_with('<')).unwrap_or("-");
        format!(
            "convert it with `mlir-opt {flags}{name} -o converted.mlir`, \
             then pass --input-version=N, where N is that mlir-opt's LLVM release"
        )
    }

    /// The file's one module, or a new one around its ops.
    fn root(&mut self, block: BlockId, start: usize) -> OpId {
        if let Some(only) = self.graph.first_op(block)
            && self.graph.next_op(only).is_none()
            && self.graph[only].kind.op == OpKind::Module
        {
            self.graph.detach(only);
            return only;
        }
        let name = self.source.name().as_bytes().into();
        let location = Some(Location::new(LocationKind::File { name, start: (0, 0), end: (0, 0) }));
        let opcode = Opcode { op: OpKind::Module, release: Release::Llvm22 };
        let root = self.graph.create_op(
            opcode,
            &[],
            &[],
            Attrs::default(),
            Origin { position: start, location },
        );
        let region = self.graph.create_region();
        self.graph.add_block(region, block);
        self.graph.add_region(root, region);
        root
    }

    fn alias_definition(&mut self, sigil: u8) -> Result<()> {
        let position = self.position();
        let name = self.token("an alias name", tokens::prefixed(sigil.into()))?;
        let fail = |why: &str| {
            Err(Diagnostic::new(position, format!("the alias `{}` {why}", lossy(name))))
        };
        if name.contains(&b'.') {
            return fail("has a `.`, which only the names of dialects' types and attributes may");
        }
        self.expect("=")?;
        self.extent = Extent::default();
        let value = if sigil == b'!' { Attr::Type(self.ty()?) } else { self.attr()? };
        if self.extent.nodes > MAX_ALIAS_NODES {
            return fail(&format!("expands to more than the limit of {MAX_ALIAS_NODES} parts"));
        }
        match self.aliases.insert(name, (value, self.extent)) {
            Some(_) => fail("is defined twice"),
            None => Ok(()),
        }
    }
}
