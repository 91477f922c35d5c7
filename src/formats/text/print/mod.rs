//! The printer. It streams, and its text is byte for byte that of the module's release.

mod affine_ops;
mod bodies;
mod custom;
mod form;
mod formatted;
mod functions;
mod names;
mod ops;
mod resources;
mod runs;
mod scf;

use std::io::{self, Write};

use crate::diagnostic::{Result, Source};
use crate::dialect::{Module, Op, Release};
use crate::formats::output_size::{self, TextContents};
use crate::ir::text::{Style, Writer};
use crate::ir::{OpId, Resolver, ValueId};

type Few<T> = smallvec::SmallVec<[T; 8]>;

/// The style of the text.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PrintOptions {
    /// Every op in generic form.
    pub generic: bool,
    /// With each op's `loc(…)`.
    pub locations: bool,
    /// No aliases and no resources, as if the module stood inside something else.
    pub local_scope: bool,
    /// Values are called by the names in their locations, where they have any.
    pub names_from_locations: bool,
    /// Data of more elements than this is written as hex. The default is 100.
    pub hex_above: Option<usize>,
    /// Data of more elements than this is left out.
    pub elide_elements_above: Option<usize>,
    /// A resource of more characters than this is left out.
    pub elide_resources_above: Option<usize>,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self {
            generic: false,
            locations: false,
            local_scope: false,
            names_from_locations: false,
            hex_above: Style::default().hex_above,
            elide_elements_above: None,
            elide_resources_above: None,
        }
    }
}

/// The name that each value has in the custom form, in the order of the text.
pub fn printed_names(module: &Module) -> Vec<(String, ValueId)> {
    let names = names::Names::assign(module.op(module.root), PrintOptions::default());
    let name_of = |value: ValueId| {
        let mut text = Vec::new();
        let mut out = Writer::new(&mut text, 0, Style::default());
        names.write(value, &mut out).and_then(|()| out.flush()).expect("a vector takes anything");
        drop(out);
        (String::from_utf8_lossy(&text).into(), value)
    };
    let values = |op: OpId| {
        let arguments = module.blocks_in(op).flat_map(|block| module.arguments(block)).copied();
        module[op].results().chain(arguments)
    };
    module.op_ids().into_iter().flat_map(values).map(name_of).collect()
}

/// Fails if the text would be absurdly long for its input.
pub fn check_size(module: &Module, source: &Source, options: PrintOptions) -> Result<()> {
    let contents = TextContents {
        elide_above: options.elide_elements_above,
        spells_out_locations: options.locations && options.local_scope,
    };
    output_size::check_text(module, source, contents)
}

/// `source` gives the locations of the ops that have no `loc(…)`.
pub fn print(
    module: &Module,
    source: &Source,
    options: PrintOptions,
    out: &mut dyn Write,
) -> io::Result<()> {
    print_op(module.op(module.root), source, options, out)
}

/// Prints `root` as if it were all of the file. It must use no value from outside.
pub fn print_op(
    root: Op,
    source: &Source,
    options: PrintOptions,
    out: &mut dyn Write,
) -> io::Result<()> {
    let module = root.module;
    let style = Style {
        hex_above: options.hex_above,
        elide_above: options.elide_elements_above,
        packs_bools: module.release < Release::Llvm23,
    };
    let mut out = Writer::new(out, 1 << 16, style);
    let print_root = |out: &mut Writer, names: &names::Names, may_split| {
        let locations = Resolver::new(Some(source));
        Printer {
            out,
            module,
            source,
            locations,
            options,
            names,
            indent: 0,
            may_split,
            spare_texts: Vec::new(),
        }
        .op(root)
    };
    // The text of a rehearsal is thrown away, so it need not wait for the names.
    let rehearse = || out.rehearse(|out| print_root(out, &Default::default(), false));
    let (may_split, names) =
        module.workspace.join(module.walk_work(), rehearse, || names::Names::assign(root, options));
    if options.local_scope {
        out.use_aliases(Default::default());
        print_root(&mut out, &names, may_split?)?;
    } else {
        out.alias_definitions(false)?;
        print_root(&mut out, &names, may_split?)?;
        out.put("\n")?;
        out.alias_definitions(true)?;
        resources::print(&mut out, module, options.elide_resources_above)?;
    }
    out.put("\n")?;
    out.flush()
}

/// What a custom form leaves out of a region.
#[derive(Clone, Copy, PartialEq)]
enum Implied {
    Nothing,
    /// The first block's label and arguments.
    Header,
    HeaderAndTerminator,
}

struct Printer<'a, 'w> {
    out: &'a mut Writer<'w>,
    module: &'a Module,
    source: &'a Source,
    locations: Resolver<'a>,
    options: PrintOptions,
    names: &'a names::Names,
    indent: usize,
    /// Whether other threads may print some of the ops.
    may_split: bool,
    /// The emptied buffers of earlier runs. Reusing them avoids page faults.
    spare_texts: Vec<Vec<u8>>,
}
