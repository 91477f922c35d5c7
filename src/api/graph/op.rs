//! A handle of an op.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::attribute::{MAX_DEPTH, nests_within};
use super::parameters::is_list;
use super::{Attribute, Snapshot, Value};
use crate::api::{Error, Origin, intact};
use crate::dialect::{self, Expr, Param};
use crate::ir::{Attr, Attrs, OpId};
use crate::tensor::{ElementType, Tensor};

/// An op of a [`Model`](crate::Model). It is cheap to clone, and keeps its model alive.
/// It displays in brief, as in `%3 = tosa.add %1, %2 : tensor<4xf32>`.
#[derive(Clone)]
pub struct Op {
    pub(super) graph: Arc<Snapshot>,
    pub(super) id: OpId,
}

impl Op {
    /// As its release spells it, such as `tosa.conv2d`.
    pub fn name(&self) -> &str {
        self.view().name()
    }

    /// All of them, as the text has them. Those that are [parameters](Self::parameters) come last.
    pub fn operands(&self) -> Vec<Value> {
        self.values(self.view().operands())
    }

    /// The operands that are data. They are the same in every release.
    pub fn inputs(&self) -> Vec<Value> {
        let op = self.view();
        if op.def().is_tosa() { self.values(op.inputs()) } else { self.operands() }
    }

    /// The values that it defines.
    pub fn results(&self) -> Vec<Value> {
        self.values(self.view().results())
    }

    /// The names of its attributes, as the text has them.
    pub fn attribute_names(&self) -> Vec<String> {
        let properties = self.foreign_properties().into_iter().flat_map(|it| it.iter());
        self.view().attrs().iter().chain(properties).map(|(name, _)| name.into()).collect()
    }

    /// It fails only if that is nested more than 16 deep, or is a weight that cannot be read back
    /// from its temporary file.
    pub fn attribute(&self, name: &str) -> Result<Option<Attribute>, Error> {
        let attr = self.view().attrs().get(name).or_else(|| self.foreign_properties()?.get(name));
        if attr.is_some_and(|attr| !nests_within(attr, MAX_DEPTH)) {
            let why = format!("the attribute `{name}` is nested more than {MAX_DEPTH} deep");
            return Err(Error::new(self.origin(), why));
        }
        let attribute = attr.map(Attribute::of);
        intact::check(&self.graph.model.module.workspace).map(|()| attribute)
    }

    /// What configures a TOSA op, under the same names in every release, whether that keeps it in an
    /// attribute or in an operand. One that is no constant is an [`Attribute::Value`].
    pub fn parameters(&self) -> Result<Vec<(&'static str, Attribute)>, Error> {
        let op = self.view();
        let mut params: Vec<_> = op.def().slots(op.release()).map(|slot| slot.param).collect();
        params.dedup();
        params.retain(|&param| op.def().is_tosa() && param != Param::Values);
        let named = params.into_iter().filter_map(|it| Some((it.into_str(), self.parameter(it)?)));
        let parameters = named.collect();
        intact::check(&op.module.workspace).map(|()| parameters)
    }

    /// What its `loc(…)` says in brief, such as the name of a layer and a line of Python.
    pub fn location(&self) -> Option<String> {
        self.view().origin().location?.summary()
    }

    /// Its place in the input. An op that a pass has made has that of the op which it comes from.
    pub fn origin(&self) -> Origin {
        self.graph.model.source.origin_of(self.view())
    }

    /// The function, the branch or the loop that it is in. `None` at the top of the module.
    pub fn parent(&self) -> Option<Self> {
        let parent = self.view().parent().filter(|parent| parent.id != parent.module.root)?;
        Some(Self { graph: self.graph.clone(), id: parent.id })
    }

    fn parameter(&self, param: Param) -> Option<Attribute> {
        let op = self.view();
        Some(match (op.setting(param)?, op.tensor(param)) {
            (_, Some(numbers)) if is_list(op.def(), param) => Attribute::list_of(&numbers),
            (_, Some(number)) if let Some(number) = self.with_sign(param, &number).as_splat() => {
                Attribute::number(number)
            }
            (Expr::Value(id), _) => Attribute::Value(Value::existing(&self.graph, id)),
            (Expr::Attr(attr), _) => Attribute::of(&attr),
            _ => return None,
        })
    }

    /// An unsigned zero point or bound may be stored as a signless one.
    fn with_sign(&self, param: Param, number: &Tensor) -> Tensor {
        let op = self.view();
        let inputs: Vec<_> = op.inputs().map(|input| input.ty().clone()).collect();
        let results: Vec<_> = op.results().map(|result| result.ty().clone()).collect();
        let unsigned = param.unsigned_type(&inputs, &results, |flag| op.flag(flag));
        match (unsigned, number.element_type()) {
            (Some(ty), ElementType::Signless(bits)) if ty.bits() == u32::from(bits) => {
                number.reinterpreted(ty)
            }
            _ => number.clone(),
        }
    }

    fn foreign_properties(&self) -> Option<&Attrs> {
        match self.graph.model.module[self.id].foreign_properties()? {
            Attr::Dictionary(properties) => Some(properties),
            _ => None,
        }
    }

    fn values<'m>(&self, values: impl Iterator<Item = dialect::Value<'m>>) -> Vec<Value> {
        values.map(|value| Value::existing(&self.graph, value.id)).collect()
    }

    pub(super) fn view(&self) -> dialect::Op<'_> {
        self.graph.model.module.op(self.id)
    }
}

impl PartialEq for Op {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.graph, &other.graph) && self.id == other.id
    }
}

impl Eq for Op {}

impl Hash for Op {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names =
            |values: &[Value]| values.iter().filter_map(Value::name).collect::<Vec<_>>().join(", ");
        let results = self.results();
        let operands = self.operands();
        if !results.is_empty() {
            write!(f, "{} = ", names(&results))?;
        }
        f.write_str(self.name())?;
        if self.view().symbol().is_some() {
            write!(f, " {}", self.view().symbol_text())?;
        }
        if !operands.is_empty() {
            write!(f, " {}", names(&operands))?;
        }
        if !results.is_empty() {
            write!(f, " : {}", results.iter().map(Value::ty).collect::<Vec<_>>().join(", "))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
