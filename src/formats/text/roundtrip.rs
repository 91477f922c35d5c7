//! A module's text must read back as a module that has the same text.

use super::{PrintOptions, Reading, parse, print, written_names};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::dialect::Module;

pub fn verify_roundtrip(module: &Module) -> Result<()> {
    [false, true].into_iter().try_for_each(|generic| check(module, generic))
}

fn check(module: &Module, generic: bool) -> Result<()> {
    let fail = |why: &str| {
        let form = if generic { "generic" } else { "custom" };
        let position = module[module.root].origin.position;
        Diagnostic::new(position, format!("the module's {form} form does not read back: {why}"))
    };
    let printed = Source::new("", text(module, generic));
    let whole = 0..printed.text().len();
    let reading = Reading { release: Some(module.release), target: None };
    let mut reread = parse(&module.workspace, &printed, &[whole], reading)?
        .remove(0)
        .map_err(|error| fail(&error.error().text))?;
    if module.kept_names.is_some() {
        let names = written_names(&reread, &printed);
        reread.keep_names(&names);
    }
    if text(&reread, generic) != **printed.text() {
        return Err(fail("it prints differently the second time"));
    }
    Ok(())
}

fn text(module: &Module, generic: bool) -> Vec<u8> {
    let mut text = Vec::new();
    let options = PrintOptions { generic, ..PrintOptions::default() };
    // Only locations need the source, and none is printed.
    print(module, &Source::new("", ""), options, &mut text).expect("writing to a Vec cannot fail");
    text
}
