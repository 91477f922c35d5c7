//! The printer. It streams, and its text is byte for byte that of the module's release.

mod custom;
mod form;
mod functions;
mod names;
mod ops;
mod pieces;
mod resources;
mod scf;

use std::io::{self, Write};

use crate::diagnostic::Source;
use crate::dialect::{Module, Op, Release};
use crate::ir::Resolver;
use crate::ir::text::{Style, Writer};
use crate::tensor::join;

type Few<T> = smallvec::SmallVec<[T; 8]>;

#[derive(Clone, Copy, Debug)]
pub struct PrintOptions {
    pub generic: bool,
    pub locations: bool,
    /// No aliases and no resources, as if the module stood inside something else.
    pub local_scope: bool,
    pub hex_above: Option<usize>,
    pub elide_elements_above: Option<usize>,
    pub elide_resources_above: Option<usize>,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self {
            generic: false,
            locations: false,
            local_scope: false,
            hex_above: Style::default().hex_above,
            elide_elements_above: None,
            elide_resources_above: None,
        }
    }
}

/// What stands between the modules of a split file. LLVM 17 leaves one more blank line.
pub fn chunk_separator(release: Option<Release>) -> &'static str {
    if release == Some(Release::Llvm17) { "\n// -----\n" } else { "// -----\n" }
}

/// `source` gives the locations of the ops that have no `loc(…)`.
pub fn print(
    module: &Module,
    source: &Source,
    options: PrintOptions,
    out: &mut dyn Write,
) -> io::Result<()> {
    let packs_bools = module.release < Release::Llvm24;
    let style = Style {
        hex_above: options.hex_above,
        elide_above: options.elide_elements_above,
        packs_bools,
    };
    let mut out = Writer::new(out, 1 << 16, style);
    let root = module.op(module.root);
    let (names, has_aliases) = join(
        module.walk_work(),
        || names::Names::assign(module, options.generic),
        || options.locations || module.ops().chain([root]).any(may_need_alias),
    );
    let print_root = |out: &mut Writer| {
        Printer { out, module, locations: Resolver::new(source), options, names: &names, indent: 0 }
            .op(root)
    };
    if options.local_scope {
        print_root(&mut out)?;
    } else {
        if has_aliases {
            out.rehearse(print_root)?;
        }
        out.alias_definitions(false)?;
        print_root(&mut out)?;
        out.put("\n")?;
        out.alias_definitions(true)?;
        resources::print(&mut out, module, options.elide_resources_above)?;
    }
    out.put("\n")?;
    out.flush()
}

fn may_need_alias(op: Op) -> bool {
    let module = op.module;
    let arguments = module.blocks_in(op.id).flat_map(|block| module.arguments(block)).copied();
    let properties = module[op.id].extras().and_then(|extras| extras.properties.as_ref());
    op.attrs().iter().map(|(_, attr)| attr).chain(properties).any(|attr| attr.may_need_alias())
        || module[op.id]
            .results()
            .chain(arguments)
            .any(|value| module.type_of(value).may_need_alias())
}

struct Printer<'a, 'w> {
    out: &'a mut Writer<'w>,
    module: &'a Module,
    locations: Resolver<'a>,
    options: PrintOptions,
    names: &'a names::Names,
    indent: usize,
}
