//! `--symbol-dce`: drops the private functions and modules that nothing public leads to.

use crate::passes::PassDef;
use crate::passes::common::Symbols;

pub static PASS: PassDef = PassDef {
    name: "symbol-dce",
    summary: "Drop private functions that nothing uses",
    options: &[],
    run: |module, _, _| {
        let unreached = Symbols::of(module).unreached(module, |_, _| None);
        unreached.into_iter().for_each(|op| module.erase(op));
        Ok(())
    },
};
