//! A pass with its options, ready to run.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{Context, PassResult};
use crate::dialect::{Module, Op, OpKind};
use crate::ir::OpId;

type Action = dyn Fn(&mut Module, &mut Context) -> PassResult + Send + Sync + RefUnwindSafe;

#[derive(Clone)]
pub struct Pass {
    pub name: &'static str,
    action: Arc<Action>,
    /// As the user wrote them. They are only shown.
    pub options: String,
    /// What a pipeline nests it under, from the outside in.
    pub anchors: Vec<Anchor>,
    /// Whether it needs [`Context::names`].
    pub names_values: bool,
}

/// The kind of op that a nested pipeline runs on.
#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
pub enum Anchor {
    #[strum(serialize = "builtin.module")]
    Module,
    #[strum(serialize = "func.func")]
    Function,
    #[strum(serialize = "any")]
    Any,
}

impl Pass {
    pub fn new<Options: Send + Sync + RefUnwindSafe + 'static>(
        name: &'static str,
        run: fn(&mut Module, &mut Context, &Options) -> PassResult,
        options: Options,
    ) -> Self {
        Self::without_options(name, move |module, context| run(module, context, &options))
    }

    pub fn without_options(
        name: &'static str,
        run: impl Fn(&mut Module, &mut Context) -> PassResult + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self {
            name,
            action: Arc::new(run),
            options: String::new(),
            anchors: Vec::new(),
            names_values: false,
        }
    }

    /// A pass that has no options and cannot fail.
    pub fn plain(name: &'static str, run: fn(&mut Module, &mut Context)) -> Self {
        Self::without_options(name, move |module, context| {
            run(module, context);
            Ok(())
        })
    }

    pub fn written_with(self, options: &str) -> Self {
        Self { options: options.into(), ..self }
    }

    pub fn naming_values(self) -> Self {
        Self { names_values: true, ..self }
    }

    pub fn run(&self, module: &mut Module, context: &mut Context) -> PassResult {
        context.allowance.begin_pass();
        match reach(module, &self.anchors) {
            Some(ops) => module.within(Some(ops), |module| (self.action)(module, context)),
            None => (self.action)(module, context),
        }
    }
}

/// The ops that `anchors` lead to. Each anchor goes one level down, and no further. `None` if that
/// leaves out nothing but declarations, as `func.func` does in most modules.
fn reach(module: &Module, anchors: &[Anchor]) -> Option<Vec<OpId>> {
    let holds_code = |op: &Op| op.results().len() > 0 || !module[op.id].regions().is_empty();
    let mut reached = module.roots();
    let mut leaves_out_code = false;
    for anchor in anchors {
        let blocks = reached.iter().flat_map(|&op| module.blocks_in(op));
        let children = blocks.flat_map(|block| module.ops_in(block)).map(|op| module.op(op));
        let (named, others): (Vec<_>, Vec<_>) = children.partition(|&op| anchor.names(op));
        leaves_out_code |= others.iter().any(holds_code);
        reached = named.into_iter().map(|op| op.id).collect();
    }
    leaves_out_code.then_some(reached)
}

impl Anchor {
    pub fn names(self, op: Op) -> bool {
        match self {
            Self::Module => op.kind() == OpKind::Module,
            Self::Function => op.kind() == OpKind::Function,
            Self::Any => !op.may_capture() && !op.module[op.id].regions().is_empty(),
        }
    }
}
