//! Which function of one module stands for which of another.

use foldhash::{HashMap, HashSet};

use crate::dialect::{Module, Op, OpKind, Value};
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

/// Whether the two modules have the same ops in the same order, so that no argument can part them.
pub fn are_identical([first, second]: [&Module; 2]) -> bool {
    let mut partners = HashMap::default();
    let mut others = second.ops();
    for op in first.ops() {
        let Some(other) = others.next() else { return false };
        let [ours, theirs] = [op, other].map(defined_values);
        let operands = op.operands().map(|operand| partners.get(&operand.id).copied());
        let is_same = first[op.id].kind == second[other.id].kind
            && operands.eq(other.operands().map(|operand| Some(operand.id)))
            && ours.iter().map(|it| it.ty()).eq(theirs.iter().map(|it| it.ty()))
            && op.attrs() == other.attrs()
            && op.results().map(Value::constant).eq(other.results().map(Value::constant));
        if !is_same {
            return false;
        }
        partners.extend(ours.iter().zip(theirs).map(|(ours, theirs)| (ours.id, theirs.id)));
    }
    others.next().is_none()
}

/// The results of `op`, and the arguments of its blocks.
fn defined_values(op: Op) -> Vec<Value> {
    let arguments = op.module.blocks_in(op.id).flat_map(|block| op.module.arguments(block));
    op.results().chain(arguments.map(|&id| op.module.value(id))).collect()
}
