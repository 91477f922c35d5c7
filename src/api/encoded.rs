//! A model in a binary format.

use std::io;

use super::intact::Checked;
use super::{Error, ErrorKind, Model};
use crate::dialect::{Release, verify};
use crate::formats::{Format, Pieces, bytecode, flatbuffer};
use crate::ir::Resolver;
use crate::passes;
use crate::tensor::Workspace;

/// The bytes of a file, ready to be written. It shares the weights with its model.
pub struct Encoded {
    pieces: Pieces,
    workspace: Workspace,
}

impl Encoded {
    /// Streams it into `out`.
    pub fn write(&self, out: impl io::Write) -> io::Result<()> {
        self.pieces.write(&mut Checked { workspace: &self.workspace, out })
    }
}

/// What a binary file holds besides the model.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct EncodeOptions {
    /// An op without a location gets the name of the input, with its line and column there.
    /// The locations that the input itself carries are always kept.
    pub input_locations: bool,
    /// For [`Model::encode`]: the version of MLIR's bytecode, by default the newest.
    pub bytecode_version: Option<u64>,
}

impl Model {
    /// In a binary `format`. Text gives `None`, since [`Self::write`] needs nothing prepared.
    pub fn encode(&self, format: Format, options: EncodeOptions) -> Result<Option<Encoded>, Error> {
        match format {
            Format::Text => Ok(None),
            Format::Bytecode => self.to_bytecode_with(options.bytecode_version, options).map(Some),
            Format::Tosa => self.to_tosa_with(options).map(Some),
        }
    }

    /// As MLIR bytecode for its release. `version` is that of the format, by default the newest.
    pub fn to_bytecode(&self, version: Option<u64>) -> Result<Encoded, Error> {
        self.to_bytecode_with(version, EncodeOptions::default())
    }

    /// Like [`Self::to_bytecode`], with options.
    pub fn to_bytecode_with(
        &self,
        version: Option<u64>,
        options: EncodeOptions,
    ) -> Result<Encoded, Error> {
        let newest = bytecode::NEWEST_VERSION;
        let version = version.unwrap_or(newest);
        if version > newest {
            let message =
                format!("expected a bytecode version from 0 to {newest}, found {version}");
            return Err(Error::new(None, message));
        }
        let file = bytecode::write(&self.module, self.locations(options), version);
        file.map(|pieces| self.encoded(pieces))
            .map_err(|error| Error::in_source(ErrorKind::Output, &self.source, error))
    }

    /// As a `.tosa` flatbuffer. It fails at the first op that the format has no place for.
    pub fn to_tosa(&self) -> Result<Encoded, Error> {
        self.to_tosa_with(EncodeOptions::default())
    }

    /// Like [`Self::to_tosa`], with options.
    pub fn to_tosa_with(&self, options: EncodeOptions) -> Result<Encoded, Error> {
        let in_source = |error| Error::in_source(ErrorKind::Output, &self.source, error);
        let mut module = self.clone().convert(Release::Llvm24)?.module;
        let revision = module.revision();
        passes::isolate_regions(&mut module);
        if module.revision() != revision {
            verify(&module).map_err(in_source)?;
        }
        let needs_draft = module.ops().any(|op| passes::need_for_draft(op).is_some());
        let file = flatbuffer::write(&module, &self.source.0, self.locations(options), needs_draft);
        file.map(|pieces| self.encoded(pieces)).map_err(in_source)
    }

    fn encoded(&self, pieces: Pieces) -> Encoded {
        Encoded { pieces, workspace: self.module.workspace.clone() }
    }

    fn locations(&self, options: EncodeOptions) -> Resolver<'_> {
        Resolver::new(options.input_locations.then_some(&self.source.0))
    }
}
