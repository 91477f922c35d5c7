//! The reader. The block `main` becomes the function `@main`.

mod blocks;
mod operators;
mod regions;
mod tables;
mod tensors;

use bumpalo::Bump;
use foldhash::HashSet;

use super::schema::{self, Field, block, compatibility, graph};
use super::version::Version;
use crate::diagnostic::{Result, Source};
use crate::dialect::{Builder, Module, OpKind, Release, verify};
use crate::formats::reading::root_module;
use crate::ir::FILE_VERSION_ATTRIBUTE;
use crate::ir::TENSOR_NAME_ATTRIBUTE;
use crate::ir::{Attr, Attrs, Graph, Location, Origin, Type};
use crate::tensor::Workspace;
use blocks::BlockReader;
use regions::NamedBlock;
use tables::{Table, Tables};

/// Reads and verifies the model in `source`, as one of LLVM 22 if it is TOSA 1.0, and else of LLVM 24.
pub fn read(workspace: &Workspace, source: &Source) -> Result<Module> {
    let limits = tables::limits(source);
    let strings = Bump::new();
    let mut tables = Tables::new(workspace, source, &limits, &strings);
    let root = tables.root()?;
    let version = version(&mut tables, root)?;
    let read_as =
        |release| module(Tables::new(workspace, source, &limits, &strings), root, version, release);
    if !version.is_1_0() {
        return read_as(Release::Llvm24);
    }
    // A file that says 1.0 may still use a part of the draft.
    read_as(Release::Llvm22).or_else(|error| read_as(Release::Llvm24).map_err(|_| error))
}

fn version(tables: &mut Tables, root: Table) -> Result<Version> {
    let table = tables.table(root, graph::VERSION)?;
    let table = table.ok_or_else(|| root.error("the file has no version"))?;
    let [major, minor, patch] =
        schema::version::NUMBERS.map(|field| tables.i32_or(table, field, -1));
    let is_draft = tables.bool_or(table, schema::version::IS_DRAFT, true)?;
    let version = Version { numbers: [major?, minor?, patch?], is_draft };
    if !version.is_known() {
        let [major, minor, patch] = version.numbers;
        let message = format!(
            "this file is TOSA {major}.{minor}.{patch}, and only 1.0 and the 1.1 draft can be read"
        );
        let advice = "export the model again for TOSA 1.0, or as MLIR, which can be converted";
        return Err(table.error(message).note(None, advice));
    }
    if let Some(table) = tables.table(root, graph::COMPATIBILITY)? {
        // The features are numbered from 1, so the lowest bit stands for none.
        let known = 1 | compatibility::BLOCK_SCALED_TYPES | compatibility::UNSIGNED_CAST;
        let unknown = tables.u64(table, compatibility::FEATURES)? & !known;
        if unknown != 0 {
            let number = unknown.ilog2();
            return Err(table.error(format!(
                "the file needs the feature {number}, which is newer than tosa-opt"
            )));
        }
    }
    Ok(version)
}

fn module(mut tables: Tables, root: Table, version: Version, release: Release) -> Result<Module> {
    let all = regions::all_blocks(&mut tables, root)?;
    let entry = regions::entry(&all).ok_or_else(|| root.error("the file has no block"))?;
    let mut graph = Graph::default();
    let top = graph.create_block();
    let id = root_module(&mut graph, top, origin(root));
    graph[id].kind.release = release;
    graph.set_attr(id, FILE_VERSION_ATTRIBUTE, Attr::string(version.to_string()));

    let module = Module::new(graph, id, Vec::new(), tables.workspace.clone());
    let mut reader = BlockReader::new(tables, module, regions::by_name(&all));
    let mut attrs = Attrs::default();
    attrs.set("sym_name", Attr::string(schema::ENTRY));
    function(&mut reader, entry.table, attrs)?;

    let mut symbols = HashSet::from_iter([schema::ENTRY.as_bytes().to_vec()]);
    for block in all {
        if !reader.has_read(block.table) {
            function(&mut reader, block.table, attrs_of_unused(block, &mut symbols))?;
        }
    }
    verify(&reader.module).map(|()| reader.module)
}

fn origin(table: Table) -> Origin {
    Origin { position: table.0, location: Some(Location::unknown()) }
}

/// A block that the entry never reaches is a private function, under a name that `symbols` lacks.
fn attrs_of_unused(block: NamedBlock, symbols: &mut HashSet<Vec<u8>>) -> Attrs {
    let mut symbol = block.name.to_vec();
    while symbol.is_empty() || !symbols.insert(symbol.clone()) {
        symbol.extend(format!("_{}", symbols.len()).bytes());
    }
    Attrs::from_iter([
        ("sym_name", Attr::string(symbol)),
        ("sym_visibility", Attr::string("private")),
        (schema::REGION_ATTRIBUTE, Attr::string(block.region)),
    ])
}

/// Adds the block in `table` to the module, as a function with `attrs`.
fn function(reader: &mut BlockReader, table: Table, mut attrs: Attrs) -> Result<()> {
    let body = reader.block(table, OpKind::Return)?;
    let BlockReader { tables, module, .. } = reader;

    let returned = module.last_op(body).expect("the block has a terminator");
    let inputs = module.arguments(body).iter().map(|&it| module.type_of(it).clone()).collect();
    let results = module[returned].operands().map(|it| module.type_of(it).clone()).collect();
    attrs.set("function_type", Attr::Type(Type::function(inputs, results)));
    for (name, field) in [("arg_attrs", block::INPUTS), ("res_attrs", block::OUTPUTS)] {
        if let Some(names) = tensor_names(tables, table, field)? {
            attrs.set(name, names);
        }
    }
    let top = module.op(module.root).body(0).expect("the module has a block");
    let mut builder = Builder::at(module, top, None, origin(table));
    let function = builder.insert(OpKind::Function, &[], &[], attrs);
    module.add_body(function, body);
    Ok(())
}

/// A dictionary for each input or output, unless there is none.
fn tensor_names(tables: &mut Tables, entry: Table, field: Field) -> Result<Option<Attr>> {
    let names = tables.strings(entry, field)?;
    let dictionary = |name| {
        Attr::Dictionary(Attrs::from_iter([(TENSOR_NAME_ATTRIBUTE, Attr::string(name))]).into())
    };
    Ok((!names.is_empty()).then(|| Attr::List(names.iter().map(dictionary).collect())))
}
