//! The top level: ops, alias definitions and the resource block.

use super::cursor::describe;
use super::{PROVISIONAL, Parsed, Parser};
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::{Module, OpKind, Opcode};
use crate::ir::{Attrs, BlockId, Location, LocationKind, OpId, Origin};

impl Parser<'_> {
    pub(super) fn file(mut self) -> Result<Parsed> {
        let section_start = self.token_end;
        let start = self.position();
        let block = self.graph.create_block();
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

        let root = self.root(block, section_start, start);
        let other_resources = self.resources.finish()?;
        let module = Module::new(self.graph, root, other_resources);
        Ok(Parsed {
            module,
            spellings: self.spellings,
            data_markers: self.data_markers,
            guessed_at_bools: self.guessed_at_bools,
            oldest_reader: self.oldest_reader,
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
    fn root(&mut self, block: BlockId, section_start: Position, start: Position) -> OpId {
        if let Some(only) = self.graph.first_op(block)
            && self.graph.next_op(only).is_none()
            && self.graph[only].kind.op == OpKind::Module
        {
            self.graph.detach(only);
            return only;
        }
        let name = self.source.name().as_bytes().into();
        let location = Some(Location::new(match section_start {
            0 => LocationKind::File { name, start: (0, 0), end: (0, 0) },
            _ => LocationKind::Input(section_start),
        }));
        let opcode = Opcode { op: OpKind::Module, release: PROVISIONAL };
        let root = self.graph.create_op(
            opcode,
            &[],
            [],
            Attrs::default(),
            Origin { position: start, location },
        );
        let region = self.graph.create_region();
        self.graph.add_block(region, block);
        self.graph.add_region(root, region);
        root
    }
}
