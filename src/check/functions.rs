//! Which function of one module stands for which of another.

use foldhash::{HashMap, HashSet};

use crate::diagnostic::{Diagnostic, counted};
use crate::dialect::{Module, Op, OpKind};
use crate::ir::OpId;

/// The names of a function and of the modules around it. A module without one goes by its place
/// among the others.
pub type Path = Vec<Result<Vec<u8>, usize>>;

/// The functions that have a body.
pub struct Functions<'m> {
    /// Those that nothing calls come first.
    pub in_order: Vec<(Path, Op<'m>)>,
    by_path: HashMap<Path, Op<'m>>,
}

impl<'m> Functions<'m> {
    pub fn of(module: &'m Module) -> Self {
        let unnamed =
            module.ops().filter(|op| op.kind() == OpKind::Module && op.symbol().is_none());
        let places: HashMap<OpId, usize> = unnamed.map(|op| op.id).zip(1..).collect();
        let name = |op: Op| {
            op.symbol().map(<[u8]>::to_vec).ok_or(places.get(&op.id).copied().unwrap_or(0))
        };
        // The outermost module's name does not count, since two files may differ in it.
        let path = |function: Op<'m>| {
            let scopes = [function].into_iter().chain(function.ancestors());
            scopes.filter(|op| op.id != module.root).map(name).collect()
        };
        let defined = module.functions().filter(|function| function.body(0).is_some());
        let mut in_order: Vec<(Path, _)> =
            defined.map(|function| (path(function), function)).collect();
        let called: HashSet<_> = module.callees().into_values().collect();
        in_order.sort_by_key(|(_, function)| called.contains(&function.id));
        Self { by_path: in_order.iter().cloned().collect(), in_order }
    }

    pub fn get(&self, path: &Path) -> Option<Op<'m>> {
        self.by_path.get(path).copied()
    }
}

/// Fails, at `second`, unless one set of arguments can serve both.
pub fn check_signatures(first: Op, second: Op) -> Result<(), Diagnostic> {
    let (arguments, results) = first.signature();
    let (other_arguments, other_results) = second.signature();
    let name = second.symbol_text();
    for (noun, expected, found) in
        [("argument", arguments, other_arguments), ("result", results, other_results)]
    {
        if expected.len() != found.len() {
            let found = counted(found.len(), noun);
            return Err(second.error(format_args!(
                "{name} has {found}, and its counterpart {}",
                expected.len()
            )));
        }
    }
    match arguments.iter().zip(other_arguments).position(|(a, b)| !a.has_compatible_shape(b)) {
        Some(index) => Err(second.error(format_args!(
            "argument {index} of {name} is a {}, and that of its counterpart a {}",
            other_arguments[index], arguments[index]
        ))),
        None => Ok(()),
    }
}
