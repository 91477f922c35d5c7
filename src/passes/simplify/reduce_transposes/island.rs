//! Connected ops that work in any layout, and so can change theirs together.

use cranelift_entity::EntityRef;
use foldhash::{HashMap, HashSet};
use petgraph::unionfind::UnionFind;

use super::movable::{is_movable, laid_out_inputs, rebuild};
use super::perms::Perms;
use super::route::{Route, Transposed};
use super::shuffle::Shuffle;
use crate::dialect::{Builder, Module, Op, OpKind, Value};
use crate::ir::{OpId, Type, ValueId};
use crate::passes::common::LayoutChain;
use crate::passes::common::quantized_patterns::is_inside_pattern;

/// How far a search for a better layout goes.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// Whether new transposes may come to an island's edge.
    pub relocates: bool,
    /// Whether an island goes on through a [`Shuffle`].
    pub crosses_shuffles: bool,
    /// Whether a later step merges a new transpose with the reshapes and transposes before it.
    pub counts_on_merging: bool,
    /// Whether no new op may come between those of a quantized pattern.
    pub keeps_quantization: bool,
}

/// The ops of each island, in the order of the text.
pub fn find(module: &Module, reach: Reach) -> Vec<Vec<OpId>> {
    let is_shuffle =
        |op| reach.crosses_shuffles && Shuffle::ending_at(op).is_some_and(|it| it.moves_data());
    let movable: Vec<_> = module.ops().filter(|&op| is_movable(op) || is_shuffle(op)).collect();
    let mut sets = UnionFind::new(module.next_op_id().index());
    let mut seen = HashSet::default();
    for &op in &movable {
        for producer in laid_out_inputs(op).filter_map(|(_, input)| input.op()) {
            if seen.contains(&producer.id) && producer.ty().rank() == op.ty().rank() {
                sets.union(op.id.index(), producer.id.index());
            }
        }
        seen.insert(op.id);
    }
    let mut islands = Vec::<Vec<_>>::new();
    let mut positions = HashMap::default();
    for op in movable {
        let position = *positions.entry(sets.find_mut(op.id.index())).or_insert(islands.len());
        islands.resize_with(islands.len().max(position + 1), Vec::new);
        islands[position].push(op.id);
    }
    islands
}

pub struct Island {
    ops: Vec<OpId>,
    members: HashSet<OpId>,
    /// The values that flow in, and whether only the island uses each.
    sources: Vec<(ValueId, bool)>,
}

/// How the number of transposes would change.
#[derive(Default)]
pub struct Balance {
    pub removed: usize,
    pub added: usize,
}

impl Island {
    pub fn new(module: &Module, ops: Vec<OpId>) -> Self {
        let shuffles = ops.iter().filter_map(|&op| Shuffle::ending_at(module.op(op)));
        let members: HashSet<_> =
            shuffles.map(|it| it.split.id).chain(ops.iter().copied()).collect();
        let mut sources = Vec::new();
        let mut uses = HashMap::default();
        for (_, input) in ops.iter().flat_map(|&op| laid_out_inputs(module.op(op))) {
            if input.op().is_none_or(|producer| !members.contains(&producer.id)) {
                *uses.entry(input.id).or_insert_with(|| {
                    sources.push(input.id);
                    0
                }) += 1;
            }
        }
        let is_exclusive = |source| module.users(source).len() == uses[&source];
        let sources = sources.into_iter().map(|source| (source, is_exclusive(source))).collect();
        Self { ops, members, sources }
    }

    /// The layout that cancels the most transposes on its shores.
    pub fn best_layout(&self, module: &Module) -> Option<Perms> {
        let leaving = self.ops.iter().flat_map(|&op| module.op(op).result().users());
        let entering = self.sources.iter().filter_map(|&(source, _)| module.value(source).op());
        let rank = module.op(self.ops[0]).ty().rank()?;
        let mut votes = HashMap::default();
        let layouts = leaving.filter_map(Perms::of);
        let layouts = layouts.chain(entering.filter_map(Perms::of).map(|perms| perms.inverse()));
        let tallies = layouts.filter(|perms| perms.axes().len() == rank).map(|perms| {
            let count = votes.entry(perms.clone()).and_modify(|count| *count += 1).or_insert(1);
            (*count, perms)
        });
        tallies.max_by_key(|&(count, _)| count).map(|(_, perms)| perms)
    }

    /// Copies of constants may take up to `room` bytes.
    pub fn balance(
        &self,
        module: &Module,
        perms: &Perms,
        mut room: usize,
        reach: Reach,
    ) -> Option<Balance> {
        let mut balance = Balance::default();
        let back = perms.inverse();
        let must_stay_whole = |value| reach.keeps_quantization && is_inside_pattern(value);
        for &(source, is_exclusive) in &self.sources {
            let source = module.value(source);
            let has_rank = source.ty().rank() == Some(perms.axes().len());
            if let Some(transpose) = source.op().filter(|&op| has_rank && Perms::of(op).is_some()) {
                balance.removed += usize::from(is_exclusive);
                // One between two of the island's own ops is needed in any layout.
                if transpose.input(0).op().is_some_and(|op| self.members.contains(&op.id)) {
                    return None;
                }
            }
            let route = Route::to(source, perms, is_exclusive, room);
            if must_stay_whole(source) && !source.is_constant() {
                return None;
            }
            match merged_transposes(source, perms)
                .filter(|_| reach.counts_on_merging && is_exclusive)
            {
                Some(Balance { removed, added }) => {
                    balance.removed += removed;
                    balance.added += added;
                }
                None => balance.added += usize::from(!route.is_free()),
            }
            room -= route.added_bytes();
        }
        for result in self.ops.iter().map(|&op| module.op(op).result()) {
            let mut is_needed_as_it_is = false;
            for user in self.outside_users(result) {
                match absorbed(user, result.ty(), &back) {
                    Some(rest) => {
                        balance.removed += 1;
                        let is_free =
                            rest.is_identity() || rest.is_reshape_of(&perms.ty(result.ty()));
                        balance.added += usize::from(!is_free);
                    }
                    None => is_needed_as_it_is = true,
                }
            }
            if is_needed_as_it_is && must_stay_whole(result) {
                return None;
            }
            balance.added += usize::from(is_needed_as_it_is && !perms.is_reshape_of(result.ty()));
        }
        Some(balance)
    }

    fn outside_users<'m>(&self, result: Value<'m>) -> impl Iterator<Item = Op<'m>> {
        result.users().filter(|user| !self.members.contains(&user.id))
    }

    /// Builds the island again in the layout `perms`, and moves its users over. It may give up at
    /// any point, since the old ops stay right until they are unused.
    pub fn transpose(
        &self,
        module: &mut Module,
        perms: &Perms,
        transposed: &mut Transposed,
    ) -> Option<()> {
        let mut new = HashMap::default();
        let origin = module[self.ops[0]].origin.clone();
        for &(source, is_exclusive) in &self.sources {
            new.insert(
                source,
                transposed.get(module, source, perms, is_exclusive, origin.clone())?,
            );
        }
        for &op in &self.ops {
            let mut operands: Vec<_> = module[op].operands().collect();
            for (index, input) in laid_out_inputs(module.op(op)) {
                operands[index] = *new.get(&input.id)?;
            }
            let result = rebuild(&mut Builder::before(module, op), op, &operands, perms)?;
            new.insert(module.op(op).result().id, result);
        }
        let back = perms.inverse();
        for &op in self.ops.iter().rev() {
            let shuffle = Shuffle::ending_at(module.op(op));
            let inner = shuffle.map(|it| [it.transpose, it.split].map(|op| op.result().id));
            retire(module, op, new[&module.op(op).result().id], &back)?;
            inner.into_iter().flatten().for_each(|value| module.erase_if_dead(value));
        }
        // A dead transpose would count as a user of the next island.
        self.sources.iter().for_each(|&(source, _)| module.erase_if_dead(source));
        Some(())
    }
}

/// What a transpose of `source` comes to, if that is a reshape with a transpose before it.
fn merged_transposes(source: Value, perms: &Perms) -> Option<Balance> {
    source.producer(OpKind::Reshape)?;
    let chain = LayoutChain::ending_at(source).filter(|it| it.present_cost.transposes > 0)?;
    let removed = chain.present_cost.transposes;
    Some(Balance { removed, added: chain.transposed(perms.axes())?.least_cost()?.transposes })
}

/// If `user` is a transpose of a value of type `ty`, the one that does its job when `back` has yet
/// to be applied to that value.
fn absorbed(user: Op, ty: &Type, back: &Perms) -> Option<Perms> {
    Perms::of(user).filter(|own| own.ty(ty) == *user.ty()).map(|own| back.then(&own))
}

/// Erases `op`, whose result is `new` transposed by `back`.
fn retire(module: &mut Module, op: OpId, new: ValueId, back: &Perms) -> Option<()> {
    let old = module.op(op).result().id;
    let keeps_order = back.is_reshape_of(module.type_of(new));
    for id in module.users(old).collect::<Vec<_>>() {
        let user = module.op(id);
        if let Some(rest) = absorbed(user, module.type_of(old), back) {
            replace(module, id, new, rest)?;
        } else if user.kind() == OpKind::Reshape && keeps_order {
            let operands: Vec<_> = [new].into_iter().chain(module[id].operands().skip(1)).collect();
            module.set_operands(id, &operands);
        }
    }
    if module.value(old).is_unused() {
        module.erase(op);
        return Some(());
    }
    replace(module, op, new, back.clone())
}

/// Replaces `op` with `value` transposed by `perms`.
fn replace(module: &mut Module, op: OpId, value: ValueId, perms: Perms) -> Option<()> {
    let route = Route::direct(module.value(value), perms, false, 0);
    let new = route.build(&mut Builder::before(module, op))?;
    module.supersede(op, new);
    Some(())
}
