//! What a pass is.

use super::{Context, OptionDef, Options};
use crate::diagnostic::Diagnostic;
use crate::dialect::Module;

/// A pass fails with all the errors that it found.
pub type PassResult = Result<(), Vec<Diagnostic>>;

pub struct PassDef {
    pub name: &'static str,
    pub summary: &'static str,
    pub options: &'static [OptionDef],
    pub run: fn(&mut Module, &Options, &mut Context) -> PassResult,
}

/// A pass with its options.
#[derive(Clone)]
pub struct Pass {
    pub def: &'static PassDef,
    pub options: Options,
}

impl Pass {
    /// For a pass that runs another, with options that it knows to be valid.
    pub(super) fn of(def: &'static PassDef, options: &str) -> Self {
        let options = Options::parse(def.options, options).expect("the pass has these options");
        Self { def, options }
    }

    pub fn run(&self, module: &mut Module, context: &mut Context) -> PassResult {
        (self.def.run)(module, &self.options, context)
    }
}
