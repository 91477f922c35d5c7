//! Changes element types: of values, of constants and of the parameters that follow them.

use std::sync::Arc;

use foldhash::HashMap;

use crate::diagnostic::Result;
use crate::dialect::{Module, Op, OpKind, Param};
use crate::ir::{Attr, Blob, Contents, Elements, OpId, Resource, Text, Type, TypeKind, ValueId};
use crate::passes::legalize::casts::Casts;
use crate::tensor::{ElementType, Tensor, Workspace};

/// The parameters whose type is that of the op's data.
const TYPED: [Param; 7] = [
    Param::Values,
    Param::InitialValue,
    Param::MinVal,
    Param::MaxVal,
    Param::AccType,
    Param::Type,
    Param::FunctionType,
];

pub struct Change<'a> {
    /// The new element type, for those that change.
    pub element: fn(&Type) -> Option<ElementType>,
    /// Whether an op takes the new types. Casts join it to those that do not.
    pub includes: &'a dyn Fn(Op) -> bool,
    /// Converts an op's numbers to a new element type, or says why it will not.
    pub numbers: &'a dyn Fn(Op, &Tensor, ElementType) -> Result<Tensor>,
}

impl Change<'_> {
    /// Changes nothing if it fails.
    pub fn apply(&self, module: &mut Module) -> Result<()> {
        self.apply_if(module, |_| Ok(()))
    }

    /// Like [`Self::apply`], once the numbers have been converted and `check` has accepted each op
    /// that changes.
    pub fn apply_if(&self, module: &mut Module, check: impl Fn(Op) -> Result<()>) -> Result<()> {
        let new_attrs = self.new_attrs(module)?;
        module
            .ops()
            .filter(|&op| self.takes_new_types(op) && self.affects(op))
            .try_for_each(check)?;
        for (op, param, attr) in new_attrs {
            module.set_param(op, param, attr);
        }
        let ops: Vec<_> = module.ops().map(|op| (op.id, self.takes_new_types(op))).collect();
        let operand_types = |&(id, is_included): &(OpId, bool)| -> Vec<Type> {
            let types = module.op(id).operands().map(|operand| operand.ty());
            types.map(|ty| if is_included { self.ty(ty) } else { ty.clone() }).collect()
        };
        let needed: Vec<_> = ops.iter().map(operand_types).collect();
        for &(id, _) in ops.iter().filter(|(_, is_included)| *is_included) {
            for value in self.defined_values(module.op(id)) {
                let ty = self.ty(module.type_of(value));
                module.set_type(value, ty);
            }
        }
        let mut casts = Casts::new(OpKind::Cast);
        ops.iter()
            .zip(needed)
            .for_each(|(&(op, _), types)| casts.adapt_operands(module, op, &types));
        Ok(())
    }

    /// Whether `op` takes or makes a tensor whose type changes.
    pub fn affects(&self, op: Op) -> bool {
        op.operands().chain(op.results()).any(|value| self.ty(value.ty()) != *value.ty())
    }

    /// Results and block arguments, but not those that a branch of the old types passes.
    fn defined_values(&self, op: Op) -> Vec<ValueId> {
        let module = op.module;
        let mut values = op.results().map(|it| it.id).collect::<Vec<_>>();
        for blocks in module[op.id].regions().iter().map(|&region| module.blocks(region)) {
            let branch = blocks.first().and_then(|&entry| module.last_op(entry));
            let takes_all = branch.is_some_and(|branch| (self.includes)(module.op(branch)));
            let blocks = blocks.iter().take(if takes_all { usize::MAX } else { 1 });
            values.extend(blocks.flat_map(|&block| module.arguments(block)));
        }
        values
    }

    /// A terminator goes with the op that it hands values to.
    fn takes_new_types(&self, op: Op) -> bool {
        (self.includes)(op.parent().filter(|_| op.def().is_terminator).unwrap_or(op))
    }

    fn ty(&self, ty: &Type) -> Type {
        let all = |types: &[Type]| types.iter().map(|ty| self.ty(ty)).collect();
        match (ty.kind(), (self.element)(ty)) {
            (TypeKind::Tensor { .. }, Some(element)) => ty.with_element(element),
            (TypeKind::Function { inputs, results }, _) => {
                Type::function(all(inputs), all(results))
            }
            _ => ty.clone(),
        }
    }

    fn new_attrs(&self, module: &Module) -> Result<Vec<(OpId, Param, Attr)>> {
        let changes = |op: &Op| match op.kind() {
            OpKind::Function | OpKind::Variable => true,
            _ => self.affects(*op),
        };
        let old: Vec<_> = module
            .ops()
            .filter(|&op| (self.includes)(op))
            .filter(changes)
            .flat_map(|op| TYPED.map(|param| Some((op, param, op.attr(param)?))))
            .flatten()
            .filter(|&(_, param, attr)| !self.keeps_accumulator(param, attr))
            .collect();
        let mut resources =
            Resources::new(module, old.iter().filter_map(|(.., attr)| attr.as_elements()));
        let mut new = Vec::new();
        for (op, param, attr) in old {
            new.extend(self.attr(op, attr, &mut resources)?.map(|attr| (op.id, param, attr)));
        }
        Ok(new)
    }

    /// An op on `f16` may still sum in `f32`, and loses far less that way.
    fn keeps_accumulator(&self, param: Param, attr: &Attr) -> bool {
        param == Param::AccType && attr.as_type().and_then(self.element) == Some(ElementType::F16)
    }

    /// `None` if it stays.
    fn attr(&self, op: Op, attr: &Attr, resources: &mut Resources) -> Result<Option<Attr>> {
        let old = attr.as_type().cloned().or_else(|| attr.value_type());
        Ok(match (attr, old.as_ref().and_then(self.element)) {
            (Attr::Type(ty), Some(element)) => Some(Attr::Type(ty.with_element(element))),
            (Attr::Type(ty), None) => Some(Attr::Type(self.ty(ty))),
            (Attr::Number(number), Some(element)) => {
                (self.numbers)(op, &(*number).into(), element)?.as_splat().map(Attr::Number)
            }
            (Attr::Elements(elements), Some(element)) => {
                Some(self.elements(op, elements, element, resources)?.into())
            }
            _ => None,
        })
    }

    fn elements(
        &self,
        op: Op,
        old: &Elements,
        element: ElementType,
        resources: &mut Resources,
    ) -> Result<Elements> {
        let ty = old.ty.with_element(element);
        let convert = |it| (self.numbers)(op, it, element);
        if let Some(resource) = old.resource() {
            let is_same_width = old.ty.storage().is_some_and(|it| it.bits() == element.bits());
            if is_same_width || resource.blob.get().is_none() {
                return Ok(Elements::from_resource(&ty, resource.clone()));
            }
        }
        let contents = match (&old.contents, old.tensor()) {
            (Contents::Sparse(parts), _) => {
                Contents::Sparse(Box::new([parts[0].clone(), convert(&parts[1])?]))
            }
            (_, Some(tensor)) => {
                let workspace = &op.module.workspace;
                let tensor = convert(tensor)?.stored_in(workspace);
                match resources.successor(workspace, old, &tensor) {
                    Some(resource) => return Ok(Elements::from_resource(&ty, resource)),
                    None => Contents::Dense(tensor),
                }
            }
            _ => return Err(op.error(format_args!("its data cannot be read as {}", old.ty))),
        };
        Ok(Elements { ty, contents })
    }
}

/// The blobs that every view leaves, so that a converted one can take over the name.
struct Resources(HashMap<Text, Option<Arc<Resource>>>);

impl Resources {
    fn new<'a>(module: &Module, converted: impl Iterator<Item = &'a Arc<Elements>>) -> Self {
        let mut views = HashMap::<&Text, Vec<&Elements>>::default();
        for elements in converted {
            if let Some(resource) = elements.resource() {
                views.entry(&resource.name).or_default().push(elements);
            }
        }
        views.retain(|_, leaving| {
            let are_all =
                leaving[0].resource().is_some_and(|it| module.resources.uses(it) == leaving.len());
            are_all && leaving.iter().all(|view| view.ty.element() == leaving[0].ty.element())
        });
        Self(views.into_keys().map(|name| (name.clone(), None)).collect())
    }

    fn successor(
        &mut self,
        workspace: &Workspace,
        old: &Elements,
        data: &Tensor,
    ) -> Option<Arc<Resource>> {
        let resource = old.resource()?;
        let successor = self.0.get_mut(&resource.name)?.get_or_insert_with(|| {
            let alignment = data.element_type().width().next_power_of_two() as u32;
            let data = data.to_buffer().stored_in(workspace);
            let blob = Blob { alignment, data, workspace: workspace.clone() };
            Arc::new(Resource { name: resource.name.clone(), blob: blob.into() })
        });
        Some(successor.clone())
    }
}
