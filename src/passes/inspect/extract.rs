//! `tosa-extract`: cuts the ops between some values out as a model of their own.

use foldhash::{HashMap, HashSet};

use crate::diagnostic::{Diagnostic, Result, Setting};
use crate::dialect::{Builder, Module, Op, OpKind, Value};
use crate::ir::{Attr, Attrs, OpId, TENSOR_NAME_ATTRIBUTE, Type, ValueId};
use crate::passes::context::{Context, PassResult};
use crate::passes::simplify::symbol_dce;

/// Values go by the names that they had before the first pass of the run.
pub struct Options {
    pub from: Vec<String>,
    /// Empty for the function's results.
    pub to: Vec<String>,
    /// Empty for the usual one.
    pub function: String,
}

/// The part of a function that is kept.
struct Cut {
    function: OpId,
    /// Those of `from`, and then the others that the ops need.
    inputs: Vec<ValueId>,
    /// In the order of the text, without those in their regions.
    ops: Vec<OpId>,
    outputs: Vec<ValueId>,
}

pub fn run(module: &mut Module, context: &mut Context, options: &Options) -> PassResult {
    let function = chosen_function(module, &options.function)?;
    let values = |names: &[String]| {
        let found = names.iter().map(|name| find(function, name, &context.names.given));
        found.collect::<Result<Vec<_>>>()
    };
    let from = values(&options.from)?;
    let to = if options.to.is_empty() { returned(function) } else { values(&options.to)? };
    if context.names.may_be_confused {
        let named = options.from.iter().zip(&from).chain(options.to.iter().zip(&to));
        let doubts = named.filter_map(|(name, &value)| {
            second_meaning(function, name, value, &context.names.printed)
        });
        context.journal.warnings.extend(doubts);
    }
    let cut = Cut::between(function, &from, to)?;
    cut.replace_function(module, &context.names.printed);
    symbol_dce::run(module);
    symbol_dce::drop_unused_variables(module);
    Ok(())
}

fn chosen_function<'m>(module: &'m Module, name: &str) -> Result<Op<'m>> {
    let name = name.trim_start_matches('@');
    let defined: Vec<_> =
        module.functions().filter(|function| function.body(0).is_some()).collect();
    let named =
        |name: &str| defined.iter().find(|function| function.symbol() == Some(name.as_bytes()));
    let public: Vec<_> = defined.iter().filter(|function| function.is_public()).collect();
    let found = match (name, &public[..]) {
        ("", &[only]) => Some(only),
        ("", _) => named("main"),
        _ => named(name),
    };
    let why = if name.is_empty() {
        "choose a function with function=NAME".into()
    } else {
        format!("no function @{name} has a body here")
    };
    found.copied().ok_or_else(|| module.op(module.root).error(why))
}

/// The `%` of a name may be left out.
fn find<'m>(function: Op<'m>, name: &str, names: &[(String, ValueId)]) -> Result<Value<'m>> {
    let is_named = |known: &str| known == name || known.strip_prefix('%') == Some(name);
    let is_inside = |value: &Value| {
        value.owner().is_some_and(|owner| {
            owner.id == function.id || owner.ancestors().any(|it| it.id == function.id)
        })
    };
    let mut values: Vec<_> = names
        .iter()
        .filter(|(known, _)| is_named(known))
        .map(|&(_, id)| function.module.value(id))
        .filter(is_inside)
        .collect();
    values.dedup();
    let scope = function.symbol_text();
    match values[..] {
        // The ops that come of one have its name, and the last has its value.
        [first, ref others @ ..] if others.iter().all(|other| other.block() == first.block()) => {
            Ok(values[values.len() - 1])
        }
        [] => Err(function.error(format_args!(
            "{scope} has no value {name}, or an earlier pass has replaced it"
        ))),
        _ => Err(function.error(format_args!("several regions of {scope} have a value {name}"))),
    }
}

/// A warning, if `name` stands for another value than `taken` in the text that the passes so far
/// would print.
fn second_meaning(
    function: Op,
    name: &str,
    taken: Value,
    printed: &[(String, ValueId)],
) -> Option<Diagnostic> {
    find(function, name, printed).ok().filter(|&other| other != taken)?;
    let name = name.trim_start_matches('%');
    let warning = taken.owner()?.error(format_args!(
        "this is %{name} in the input, but the printed model has that name for another value"
    ));
    Some(warning.advise("with {}, both texts have the same names", [Setting::KeepNames]))
}

fn returned(function: Op) -> Vec<Value> {
    let last = function
        .module
        .blocks_in(function.id)
        .last()
        .and_then(|block| function.module.last_op(block));
    last.into_iter().flat_map(|op| function.module.op(op).operands()).collect()
}

impl Cut {
    fn between(function: Op, from: &[Value], to: Vec<Value>) -> Result<Self> {
        let module = function.module;
        let mut inputs: Vec<ValueId> = Vec::new();
        let mut seen = HashSet::default();
        inputs.extend(from.iter().map(|value| value.id).filter(|&id| seen.insert(id)));
        let mut needed = HashSet::default();
        let mut others = Vec::new();
        let mut pending = to.clone();
        while let Some(value) = pending.pop() {
            if !seen.insert(value.id) {
                continue;
            }
            // What a variable holds depends on ops that are cut away, so it comes in from outside.
            match value.op().filter(|op| op.kind() != OpKind::VariableRead) {
                Some(op) if needed.insert(op.id) => {
                    pending.extend(op.operands().chain(op.captures().map(|(_, value)| value)))
                }
                Some(_) => {}
                None => others.push(value.id),
            }
        }
        others.sort();
        inputs.extend(others);

        let ops: Vec<_> =
            module.descendants(function.id).into_iter().filter(|op| needed.contains(op)).collect();
        let is_cut_open = |value: &&Value| {
            value.owner().is_some_and(|owner| {
                let outer = owner.ancestors().chain(value.op().is_none().then_some(owner));
                outer.into_iter().any(|it| needed.contains(&it.id))
            })
        };
        if from.iter().chain(&to).any(|value| is_cut_open(&value)) {
            return Err(function
                .error("a named value is inside a branch or a loop that is needed as a whole"));
        }
        let callees = module.callees();
        if callees.values().any(|&callee| callee == function.id)
            && callees.keys().any(|call| needed.contains(call))
        {
            return Err(function
                .error("it is called too, so a part of it that has calls cannot be cut out"));
        }
        Ok(Self {
            function: function.id,
            inputs,
            ops,
            outputs: to.iter().map(|value| value.id).collect(),
        })
    }

    /// Moves the ops into a new function, and makes all other functions private.
    fn replace_function(&self, module: &mut Module, names: &[(String, ValueId)]) {
        for other in module.functions().map(|function| function.id).collect::<Vec<_>>() {
            module.set_attr(other, "sym_visibility", Attr::string("private"));
        }
        let attrs = self.attrs(module, names);
        let origin = module[self.function].origin.clone();
        let function =
            Builder::before(module, self.function).insert(OpKind::Function, &[], &[], attrs);
        let body = module.create_block();
        module.add_body(function, body);
        self.ops.iter().for_each(|&op| module.place(op, body, None));
        Builder::at(module, body, None, origin.clone()).insert(
            OpKind::Return,
            &self.outputs,
            &[],
            Attrs::default(),
        );
        for &input in &self.inputs {
            let ty = module.type_of(input).clone();
            let argument = module.add_argument(body, ty, origin.clone());
            module.replace_uses(input, argument);
        }
        module.erase(self.function);
    }

    /// Each argument is named as its value is printed, so that `--arg` finds it in a dump.
    fn attrs(&self, module: &Module, names: &[(String, ValueId)]) -> Attrs {
        let types = |values: &[ValueId]| {
            values.iter().map(|&value| module.type_of(value).clone()).collect()
        };
        let names: HashMap<_, _> = names.iter().map(|(name, id)| (id, name)).collect();
        let argument_attrs = |value: &ValueId| {
            let mut attrs = Attrs::default();
            if let Some(name) = names.get(value) {
                attrs.set(TENSOR_NAME_ATTRIBUTE, Attr::string(name.as_str()));
            }
            Attr::Dictionary(attrs.into())
        };
        let mut attrs = module[self.function].attrs().filtered(|name| name == "sym_name");
        attrs.set(
            "function_type",
            Attr::Type(Type::function(types(&self.inputs), types(&self.outputs))),
        );
        if !self.inputs.is_empty() {
            attrs.set("arg_attrs", Attr::List(self.inputs.iter().map(argument_attrs).collect()));
        }
        attrs
    }
}
