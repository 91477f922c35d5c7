//! The top level: ops, alias definitions and the resource block.

use super::cursor::describe;
use super::{Marker, Parsed, Parser};
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::{Module, Releases};
use crate::formats::reading::root_module;
use crate::ir::{Location, LocationKind, Origin};

impl Parser<'_> {
    pub(super) fn file(mut self) -> Result<Parsed> {
        let section_start = self.token_end;
        let start = self.position();
        let block = self.graph.create_block();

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

        let origin = self.origin_of_file(section_start, start);
        let root = root_module(&mut self.graph, block, origin);
        let other_resources = self.resources.finish(self.release)?;
        let mut module = Module::new(self.graph, root, other_resources, self.workspace.clone());
        module.is_root_implied = module.owner_of(block) == Some(root);
        Ok(Parsed {
            module,
            spellings: self.spellings,
            data_markers: self.data_markers,
            block_scaled: self.first_block_scaled.map(|position| Marker {
                position,
                what: "!tosa.block_scaled",
                releases: Releases::since(24),
            }),
            guessed_at_bools: self.guessed_at_bools,
            oldest_reader: self.oldest_reader,
        })
    }

    /// That of a module which the text leaves out.
    fn origin_of_file(&self, section_start: Position, position: Position) -> Origin {
        let location = match section_start {
            0 => Location::whole_input(),
            _ => Location::new(LocationKind::Input(section_start)),
        };
        Origin { position, location: Some(location) }
    }
}
