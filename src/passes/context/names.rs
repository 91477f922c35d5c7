//! What the user calls values, for the passes that take or show names.

use std::sync::Arc;

use crate::diagnostic::Source;
use crate::ir::ValueId;

/// They take a while to gather, so they are empty unless a pass [asks](super::Pass::names_values).
#[derive(Clone, Default)]
pub struct ValueNames {
    /// Those in the text that the user had before the run. A pass's options use these.
    pub given: Vec<(String, ValueId)>,
    /// Those that the module would be printed with now.
    pub printed: Vec<(String, ValueId)>,
    /// Whether `given` are the input's, so that the user may have meant a printed name instead.
    pub may_be_confused: bool,
    /// The input, which places are in.
    pub source: Option<Arc<Source>>,
}
