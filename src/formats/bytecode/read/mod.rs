//! The reader. It takes the tables first, then the ops, and last decides on the release, without
//! which the ops' properties have no names.

mod affine;
mod attrs;
mod cursor;
mod elements;
mod entries;
mod file;
mod ops;
mod properties;
mod releases;
mod resources;
mod types;

use crate::diagnostic::{Diagnostic, Position, Result, Source};
use crate::dialect::{Module, verify};
use crate::formats::Reading;
use crate::formats::reading::root_module;
use crate::ir::Origin;
use crate::tensor::Workspace;
use entries::Entries;
use file::File;
use ops::OpReader;
use releases::Labeller;

const ADVICE: &str = "have the file's producer write it as text in generic form";

/// Reads and verifies the module in `source`.
pub fn read(workspace: &Workspace, source: &Source, reading: Reading) -> Result<Module> {
    let file = File::open(workspace, source)?;
    let resources = resources::read(&file)?;
    let mut entries = Entries::read(&file, &resources.declared)?;

    let mut reader = OpReader::new(&mut entries);
    let block = reader.top_level()?;
    let OpReader { mut graph, known, .. } = reader;
    entries.nested_attrs.iter().for_each(|attr| graph.resources.add_uses(attr));
    let root = root_module(&mut graph, block, Origin::at(0));

    let other_resources = resources.groups(&entries.mentioned_resources);
    let mut module = Module::new(graph, root, other_resources, workspace.clone());
    module.is_root_implied = module.owner_of(block) == Some(root);
    Labeller::new(&mut module, &mut entries, reading)?.run(&known)?;
    verify(&module).map(|()| module)
}

fn unnamed_properties(position: Position, op: &str, why: &str) -> Diagnostic {
    let message = format!("{op}: its properties have no names in the file, and {why}");
    let advice = "have the file's producer write bytecode version 4, which keeps the names";
    Diagnostic::new(position, message).at_op(op).note(None, advice)
}
