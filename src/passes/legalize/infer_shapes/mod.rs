//! `tosa-infer-shapes`: makes each type as exact as the shape rules allow.

mod interface;
mod propagate;

use foldhash::HashMap;

use crate::diagnostic::Diagnostic;
use crate::dialect::{Module, OpKind};
use crate::ir::{Dim, OpId, Type, ValueId, are_compatible};
use crate::passes::context::{Context, PassResult};
use crate::rewrite::Journal;

pub fn run(module: &mut Module, context: &mut Context, options: &Options) -> PassResult {
    let functions: Vec<_> = module.functions().map(|function| function.id).collect();
    Inference::new(module, *options, &mut context.journal).finish(&functions);
    Ok(())
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Whether a function's result types follow what it returns.
    pub refines_results: bool,
    /// Whether `tosa.dim` and arithmetic on shapes become constants once they are known.
    pub folds_shapes: bool,
    /// Whether a convolution, a pool or a resize loses the far edge that it never reaches.
    /// Without that, sizes which leave such a remainder are a conflict.
    pub trims_windows: bool,
}

/// Changes types in place, and then mends the uses that cannot take the new ones.
pub struct Inference<'m> {
    module: &'m mut Module,
    options: Options,
    journal: &'m mut Journal,
    /// The former type of each value that has a more exact one now.
    declared: HashMap<ValueId, Type>,
    callees: HashMap<OpId, OpId>,
    loops: HashMap<OpId, propagate::Loop>,
    /// The ops that no longer make sense, and why. They keep their operands' former types.
    conflicts: HashMap<OpId, Diagnostic>,
}

impl<'m> Inference<'m> {
    pub fn new(module: &'m mut Module, options: Options, journal: &'m mut Journal) -> Self {
        Self {
            callees: module.callees(),
            module,
            options,
            journal,
            declared: HashMap::default(),
            loops: HashMap::default(),
            conflicts: HashMap::default(),
        }
    }

    /// Gives `value` its declared type, with what `dims` add to it. If they contradict it, they add
    /// nothing and this returns false.
    pub fn refine(&mut self, value: ValueId, dims: Option<&[Dim]>) -> bool {
        let declared = self.declared_type(value);
        let refined = refined(&declared, dims);
        let is_consistent = refined.is_some();
        match refined {
            Some(refined) if refined != declared => {
                self.module.set_type(value, refined);
                self.declared.insert(value, declared);
            }
            _ => {
                self.module.set_type(value, declared);
                self.declared.remove(&value);
            }
        }
        is_consistent
    }

    /// Infers shapes in `functions` and leaves the module valid. Returns the conflicts, in the
    /// order of the text: a program that reaches one fails when it runs.
    pub fn finish(mut self, functions: &[OpId]) -> Vec<Diagnostic> {
        for function in self.callees_first(functions) {
            self.visit_regions(function, propagate::Round::Final);
            self.update_signature(function);
        }
        self.mend_uses();
        let mut conflicts: Vec<_> = self.conflicts.into_iter().collect();
        conflicts.sort_by_key(|(op, conflict)| (conflict.error().position, *op));
        conflicts.into_iter().map(|(_, conflict)| conflict).collect()
    }

    /// Leaves the module valid, with only the types that [`Self::refine`] has changed.
    pub fn finish_without_inferring(mut self, functions: &[OpId]) {
        let ops = functions.iter().flat_map(|&function| self.module.descendants(function));
        let verdicts = ops.filter_map(|op| Some((op, self.module.op(op).verify().err()?)));
        self.conflicts = verdicts.filter(|&(op, _)| self.module.op(op).def().is_tosa()).collect();
        functions.iter().for_each(|&function| self.update_signature(function));
        self.mend_uses();
    }

    fn declared_type(&self, value: ValueId) -> Type {
        self.declared.get(&value).unwrap_or_else(|| self.module.type_of(value)).clone()
    }

    /// The operands of the ops of `kind` that end the blocks of `op`'s regions.
    fn exits(&self, op: OpId, kind: OpKind) -> Vec<Vec<Type>> {
        let last = self.module.blocks_in(op).filter_map(|block| self.module.last_op(block));
        last.map(|id| self.module.op(id))
            .filter(|exit| exit.kind() == kind)
            .map(|exit| exit.operands().map(|operand| operand.ty().clone()).collect())
            .collect()
    }
}

/// What `ty` and `dims` say together, or `None` if they contradict each other.
fn refined(ty: &Type, dims: Option<&[Dim]>) -> Option<Type> {
    let Some(dims) = dims.filter(|&dims| ty.is_tensor() && ty.dims() != Some(dims)) else {
        return Some(ty.clone());
    };
    let Some(known) = ty.dims() else { return Some(ty.with_dims(Some(dims.to_vec()))) };
    are_compatible(known, dims)
        .then(|| ty.with_dims(Some(known.iter().zip(dims).map(|(a, b)| a.or(*b)).collect())))
}

/// The most exact types that admit the values of both lists, position by position.
fn widened(ours: Vec<Type>, theirs: Vec<Type>) -> Vec<Type> {
    let one = |(ours, theirs): (Type, Type)| match (ours.dims(), theirs.dims()) {
        _ if ours == theirs || !ours.is_tensor() => ours,
        (Some(a), Some(b)) if a.len() == b.len() => {
            ours.with_dims(Some(a.iter().zip(b).map(|(a, b)| a.filter(|_| a == b)).collect()))
        }
        _ => ours.with_dims(None),
    };
    ours.into_iter().zip(theirs).map(one).collect()
}
