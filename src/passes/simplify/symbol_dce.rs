//! `symbol-dce`: drops the private functions and modules that nothing public leads to.

use crate::dialect::Module;
use crate::passes::analyses::Symbols;

pub fn run(module: &mut Module) {
    let unreached = Symbols::of(module).unreached(module, |_, _| None);
    unreached.into_iter().for_each(|op| module.erase(op));
}
