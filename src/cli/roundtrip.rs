//! `--verify-roundtrip`: the module's text must read back as a module that has the same text.

use crate::diagnostic::{Diagnostic, Source};
use crate::dialect::Module;
use crate::formats::text::{self as syntax, PrintOptions};
use crate::passes::{Options, Pass, PassDef, PassResult};

static PASS: PassDef = PassDef {
    name: "verify-roundtrip",
    summary: "",
    options: &[],
    run: |module, _, _| [false, true].into_iter().try_for_each(|generic| check(module, generic)),
};

pub fn pass() -> Pass {
    Pass { def: &PASS, options: Options::parse(PASS.options, "").expect("no options are valid") }
}

fn check(module: &Module, generic: bool) -> PassResult {
    let fail = |why: &str| {
        let form = if generic { "generic" } else { "custom" };
        let position = module[module.root].origin.position;
        Diagnostic::new(position, format!("the module's {form} form does not read back: {why}"))
    };
    let printed = Source::new("", text(module, generic));
    let reread = syntax::parse_whole(&printed, Some(module.release))
        .map_err(|error| fail(&error.error().text))?;
    if text(&reread, generic) != *printed.text() {
        return Err(fail("it prints differently the second time").into());
    }
    Ok(())
}

fn text(module: &Module, generic: bool) -> Vec<u8> {
    let (mut text, options) = (Vec::new(), PrintOptions { generic, ..PrintOptions::default() });
    // Only locations need the source, and none is printed.
    syntax::print(module, &Source::new("", ""), options, &mut text)
        .expect("writing to a Vec cannot fail");
    text
}
