//! A model's ops and values, and rewrites that the caller writes.

mod attribute;
mod builder;
mod new_op;
mod op;
mod parameters;
mod value;

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::names::by_value;
use super::{Error, Model};
use crate::ir::ValueId;
pub use attribute::Attribute;
pub use builder::Builder;
pub use new_op::NewOp;
pub use op::Op;
pub use value::Value;

/// A model as its handles share it. So they need no lifetime, and outlast any change to the model.
pub struct Snapshot {
    pub(super) model: Model,
    /// Those of the model's own text.
    pub(super) names: HashMap<ValueId, String>,
    /// Those of its input, which messages quote.
    pub(super) quoted_names: OnceLock<HashMap<ValueId, String>>,
}

impl Model {
    /// Every op inside its module, in the order of the text: a function comes before its body.
    pub fn ops(&self) -> impl ExactSizeIterator<Item = Op> + use<> {
        let graph = self.snapshot();
        self.module.op_ids().into_iter().map(move |id| Op { graph: graph.clone(), id })
    }

    /// Offers each op to `rule`, which returns a replacement for each of its results, or else `None`.
    ///
    /// The rule sees this model throughout, and is offered none of the ops that it builds. An op
    /// that only replaced ones have used goes too. The first error ends the rewrite.
    pub fn rewrite<E: From<Error>>(
        &self,
        mut rule: impl FnMut(&Op, &mut Builder) -> Result<Option<Vec<Value>>, E>,
    ) -> Result<Self, E> {
        let mut builder = Builder::new(self);
        while let Some(op) = builder.next_op() {
            if let Some(replacements) = rule(&op, &mut builder)? {
                builder.replace(&replacements)?;
            }
        }
        Ok(builder.finish()?)
    }

    pub(super) fn snapshot(&self) -> Arc<Snapshot> {
        let take = || {
            Arc::new(Snapshot {
                model: Self { snapshot: OnceLock::new(), ..self.clone() },
                names: by_value(self.printed_names()),
                quoted_names: OnceLock::new(),
            })
        };
        self.snapshot.get_or_init(take).clone()
    }
}
