//! An op that the caller describes by names.

use strum::VariantArray;

use super::{Attribute, Builder, Value, parameters};
use crate::api::Error;
use crate::diagnostic::{counted, hint};
use crate::dialect::{self, Family, Module, OpDef, OpKind, lookup};
use crate::ir::{Type, ValueId};

/// An op that [`Builder::op`] has begun. [`Self::value`] or [`Self::values`] builds it.
#[must_use = "nothing is built before `value` or `values`"]
pub struct NewOp<'b> {
    builder: &'b mut Builder,
    name: String,
    operands: Vec<Value>,
    parameters: Vec<(String, Attribute)>,
    result_types: Vec<String>,
}

impl Builder {
    /// Begins a TOSA op, under the name that any release has for it.
    ///
    /// `operands` are its inputs. Parameters that the model's release keeps in operands may follow
    /// them, so the [`Op::operands`](super::Op::operands) of a like op will do.
    pub fn op(&mut self, name: &str, operands: impl IntoIterator<Item = Value>) -> NewOp<'_> {
        NewOp {
            builder: self,
            name: name.into(),
            operands: operands.into_iter().collect(),
            parameters: Vec::new(),
            result_types: Vec::new(),
        }
    }
}

impl NewOp<'_> {
    /// Sets a parameter, which goes wherever the model's release keeps it. `name` is one that
    /// [`Op::parameters`](super::Op::parameters) gives, or that of any release's attribute.
    pub fn with(mut self, name: &str, value: impl Into<Attribute>) -> Self {
        self.parameters.push((name.into(), value.into()));
        self
    }

    /// Gives the next result this type, as MLIR writes it. For an element type such as `f16`, the
    /// shape is still inferred. Only ops such as `cast` and `rescale` need it.
    pub fn result_type(mut self, ty: &str) -> Self {
        self.result_types.push(ty.into());
        self
    }

    /// Builds and verifies it, and gives its one result.
    pub fn value(mut self) -> Result<Value, Error> {
        match <[Value; 1]>::try_from(self.build()?) {
            Ok([only]) => Ok(only),
            Err(all) => Err(self.refusal(&format!("it has {}", counted(all.len(), "result")))),
        }
    }

    /// Builds and verifies it, and gives its results.
    pub fn values(mut self) -> Result<Vec<Value>, Error> {
        self.build()
    }

    fn build(&mut self) -> Result<Vec<Value>, Error> {
        let def = buildable(&self.name).map_err(|why| self.builder.error(why))?;
        let operands = self.operands.iter().map(|operand| self.builder.resolve(operand));
        let operands = operands.collect::<Result<Vec<_>, _>>()?;
        for (_, parameter) in &mut self.parameters {
            if let Attribute::Value(value) = parameter {
                value.id = self.builder.resolve(value)?;
            }
        }
        let new = self.describe(def, &operands).map_err(|why| self.refusal(&why))?;
        self.builder.insert(new)
    }

    /// Its results may still lack their shapes.
    fn describe(&self, def: &OpDef, operands: &[ValueId]) -> Result<dialect::NewOp, String> {
        let module = self.builder.module();
        let mut new = dialect::NewOp::new(def.kind, [] as [ValueId; 0], &Type::shape(0));
        let first = operands.first().map(|&first| module.type_of(first));
        let is_float = first.and_then(Type::storage).is_some_and(|ty| ty.is_float());
        for (name, value) in &self.parameters {
            new = parameters::set(new, name, value, is_float)?;
        }
        let inputs = take_operands(module, &mut new, operands)?;
        new.results = self.results(&new, &inputs)?;
        Ok(new)
    }

    fn results(&self, new: &dialect::NewOp, inputs: &[Type]) -> Result<Vec<Type>, String> {
        if self.result_types.is_empty() {
            let usual = new.usual_elements(self.builder.module(), inputs);
            return usual
                .ok_or_else(|| "its operands do not tell its result type: give one".into());
        }
        let parse = |text: &String| {
            parameters::parse_type(text).ok_or_else(|| format!("`{text}` is not a type"))
        };
        self.result_types.iter().map(parse).collect()
    }

    fn refusal(&self, why: &str) -> Error {
        self.builder.error(format!("cannot build {}: {why}", self.name))
    }
}

fn buildable(name: &str) -> Result<&'static OpDef, String> {
    let Some((def, _)) = lookup(name.as_bytes()).filter(|(def, _)| def.is_tosa()) else {
        let known = OpKind::VARIANTS.iter().map(|kind| kind.def()).filter(|def| def.is_tosa());
        return Err(format!("TOSA has no op `{name}`{}", hint(name, known.map(|def| def.name))));
    };
    if def.family == Family::Constant {
        Err(format!(
            "cannot build {name} as an op: make a constant, or give a parameter its numbers"
        ))
    } else if def.regions > 0 || def.results.is_empty() {
        Err(format!("cannot build {name}: a rewrite makes only ops with results and no regions"))
    } else {
        Ok(def)
    }
}

/// Gives `new` its inputs, and returns their types. Each further operand is a parameter, unless that
/// has been given by name.
fn take_operands(
    module: &Module,
    new: &mut dialect::NewOp,
    operands: &[ValueId],
) -> Result<Vec<Type>, String> {
    let def = new.kind.def();
    let unnamed = def.operand_slots(module.release).filter(|it| new.setting(it.param).is_none());
    let count = match def.inputs {
        [others @ .., last] if last.is_variadic => {
            operands.len().saturating_sub(unnamed.count()).max(others.len())
        }
        rules => rules.len(),
    };
    let most = count + def.operand_slots(module.release).count();
    if !(count..=most).contains(&operands.len()) {
        return Err(format!("it takes {}, found {}", counted(count, "input"), operands.len()));
    }
    let (inputs, carriers) = operands.split_at(count);
    new.inputs = inputs.iter().map(|&input| input.into()).collect();
    for (slot, &carrier) in def.operand_slots(module.release).zip(carriers) {
        if new.setting(slot.param).is_none() {
            new.params.push((slot.param, carrier.into()));
        }
    }
    Ok(inputs.iter().map(|&input| module.type_of(input).clone()).collect())
}
