//! Carries the landmarks of each op back to the arguments of its function.

use foldhash::HashMap;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::landmarks::Landmarks;
use super::{tables, thresholds};
use crate::dialect::{Module, Op, OpKind, Value};
use crate::ir::{OpId, ValueId};

/// For each function that has a body, the landmarks of each argument.
pub type ArgumentLandmarks = HashMap<OpId, Vec<Landmarks>>;

pub fn argument_landmarks(modules: [&Module; 2]) -> [ArgumentLandmarks; 2] {
    [walk(modules[0], tables::changed_indices(modules)), walk(modules[1], HashMap::default())]
}

struct Walk {
    callees: HashMap<OpId, OpId>,
    changed_indices: HashMap<OpId, Vec<f64>>,
    /// Of the values whose definition the walk has not come to yet.
    values: HashMap<ValueId, Landmarks>,
    functions: ArgumentLandmarks,
}

fn walk(module: &Module, changed_indices: HashMap<OpId, Vec<f64>>) -> ArgumentLandmarks {
    let mut walk = Walk {
        callees: module.callees(),
        changed_indices,
        values: HashMap::default(),
        functions: HashMap::default(),
    };
    for function in callees_first(module, &walk.callees) {
        let Some(body) = module.op(function).body(0) else { continue };
        // Backwards, all users of a value come before it, and a region before the op that has it.
        for op in module.descendants(function).into_iter().rev() {
            walk.visit(module.op(op));
        }
        let arguments = module.arguments(body).iter().map(|&id| walk.take(id)).collect();
        walk.functions.insert(function, arguments);
    }
    walk.functions
}

fn callees_first(module: &Module, callees: &HashMap<OpId, OpId>) -> Vec<OpId> {
    let mut calls = DiGraph::<OpId, ()>::new();
    let nodes: HashMap<_, _> =
        module.functions().map(|it| (it.id, calls.add_node(it.id))).collect();
    for function in module.functions() {
        let called = module.descendants(function.id).into_iter();
        for &callee in called.filter_map(|op| nodes.get(callees.get(&op)?)) {
            calls.add_edge(nodes[&function.id], callee, ());
        }
    }
    kosaraju_scc(&calls).into_iter().flatten().map(|node| calls[node]).collect()
}

impl Walk {
    fn visit(&mut self, op: Op) {
        match op.kind() {
            OpKind::Yield => self.visit_yield(op),
            OpKind::CondIf | OpKind::WhileLoop => self.visit_regions(op),
            OpKind::Call => self.visit_call(op),
            _ => {
                if let Some(indices) = self.changed_indices.remove(&op.id) {
                    self.add(op.input(tables::index_input(op)), &Landmarks::at(indices));
                }
                let wanted = self.take_results(op);
                for (index, input) in op.inputs().enumerate() {
                    if !input.is_constant() {
                        self.add(input, &thresholds::of_input(op, index, &wanted));
                    }
                }
            }
        }
    }

    /// What a branch yields is its result.
    fn visit_yield(&mut self, op: Op) {
        let Some(branch) = op.parent().filter(|it| it.kind() == OpKind::CondIf) else { return };
        for (yielded, result) in op.operands().zip(branch.results()) {
            let wanted = self.values.get(&result.id).cloned().unwrap_or_default();
            self.add(yielded, &wanted);
        }
    }

    fn visit_regions(&mut self, op: Op) {
        let skipped = usize::from(op.kind() == OpKind::CondIf);
        for block in op.module.blocks_in(op.id) {
            for (operand, &argument) in op.operands().skip(skipped).zip(op.module.arguments(block))
            {
                let wanted = self.take(argument);
                self.add(operand, &wanted);
            }
        }
    }

    /// The callee may also hand an argument on as it is.
    fn visit_call(&mut self, op: Op) {
        let of_results = self.take_results(op);
        let callee = self.callees.get(&op.id).and_then(|callee| self.functions.get(callee));
        let of_arguments = callee.cloned().unwrap_or_default();
        for (operand, wanted) in op.operands().zip(of_arguments) {
            self.add(operand, &wanted.and(&of_results));
        }
    }

    fn add(&mut self, value: Value, landmarks: &Landmarks) {
        if !landmarks.is_empty() {
            let all = self.take(value.id).and(landmarks);
            self.values.insert(value.id, all);
        }
    }

    fn take(&mut self, value: ValueId) -> Landmarks {
        self.values.remove(&value).unwrap_or_default()
    }

    fn take_results(&mut self, op: Op) -> Landmarks {
        let each = op.results().map(|result| self.take(result.id));
        each.reduce(|all, next| all.and(&next)).unwrap_or_default()
    }
}
