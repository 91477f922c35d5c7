//! Looking at the values of a run.

use foldhash::{HashMap, HashSet};

use super::{Cancellation, Error, ErrorKind, Function, Model, Progress, Tensor, intact};
use crate::dialect::{Op, OpKind, Value};
use crate::eval::{EvalError, Event, Interpreter, Program, has_kernel};
use crate::ir::ValueId;
use crate::tensor::{self, Workspace};

/// Gets a value of a run, with its name.
pub type OnValue<'a> = &'a mut dyn FnMut(&str, Tensor);

/// What [`Function::run_inspected`] does with the values of a run.
#[derive(Default)]
#[non_exhaustive]
pub struct Inspection<'a> {
    /// Whether the first op that makes a NaN or an infinity ends the run, with an error.
    pub stops_at_nan: bool,
    /// Gets each argument and computed value, under the name that the printed model gives it: `%12`,
    /// or `f/%3` in another function. A value that is computed again is `%12.1`, `%12.2` and so on.
    pub on_value: Option<OnValue<'a>>,
    /// If there are any, only the values of these names, which may also be constants.
    pub names: Vec<String>,
    /// With it, another thread can end the run.
    pub cancellation: Cancellation,
}

impl Function<'_> {
    /// Like [`Self::run_observed`], with a look at each value.
    pub fn run_inspected(
        self,
        arguments: &[Tensor],
        inspection: Inspection,
        mut observe: impl FnMut(Progress),
    ) -> Result<Vec<Tensor>, Error> {
        let Model { module, source, .. } = self.model;
        let arguments = self.bind(arguments)?;
        let Inspection { stops_at_nan, on_value, names, cancellation } = inspection;
        let mut dump = on_value.map(|receiver| Dump::new(self, &names, receiver)).transpose()?;
        let mut watch = stops_at_nan.then(NanWatch::default);
        let mut observer = |event: Event| {
            match event {
                Event::Start(op) if !op.def().is_terminator => {
                    cancellation.check_run()?;
                    observe(Progress(op));
                }
                Event::Define(value, tensor) => {
                    dump.iter_mut().for_each(|dump| dump.offer(value.id, tensor));
                    watch.iter_mut().try_for_each(|watch| watch.check(value, tensor))?;
                }
                _ => {}
            }
            Ok(())
        };
        let program = Program::of(module);
        let mut interpreter = Interpreter::for_calls(&program).observed_by(&mut observer);
        let results = interpreter.call(self.op(), &arguments);
        let results = results.map(|results| results.into_iter().map(Tensor::unnamed).collect());
        intact::check(&module.workspace)?;
        cancellation.check()?;
        results.map_err(|fault| {
            let error = Error::in_source(ErrorKind::Evaluation, source, fault.diagnostic(module));
            self.model.with_own_names(error)
        })
    }
}

/// Hands the wanted values on, each under a name of its own.
struct Dump<'a> {
    names: HashMap<ValueId, String>,
    repeats: HashMap<String, usize>,
    receiver: OnValue<'a>,
    workspace: Workspace,
}

impl<'a> Dump<'a> {
    fn new(function: Function, wanted: &[String], receiver: OnValue<'a>) -> Result<Self, Error> {
        let module = &function.model.module;
        let with_scope = |(name, id): (String, ValueId)| match function_of(module.value(id)) {
            Some(other) if other.id != function.id => (
                id,
                format!("{}/{name}", String::from_utf8_lossy(other.symbol().unwrap_or_default())),
            ),
            _ => (id, name),
        };
        let model = function.model;
        let names = if wanted.is_empty() { model.printed_names() } else { model.known_names() };
        let mut names: Vec<_> = names.into_iter().map(with_scope).collect();
        let wanted: Vec<_> = wanted
            .iter()
            .map(|name| if name.contains('%') { name.clone() } else { format!("%{name}") })
            .collect();
        if let Some(name) = wanted.iter().find(|&name| names.iter().all(|(_, known)| known != name))
        {
            return Err(Error::new(
                function.origin(),
                format!("the printed model has no value {name}"),
            ));
        }
        names.retain(|(_, name)| wanted.is_empty() || wanted.contains(name));

        let constants: Vec<_> = names
            .iter()
            .filter(|_| !wanted.is_empty())
            .filter_map(|&(id, _)| Some((id, module.value(id).constant()?)))
            .collect();
        let mut dump = Self {
            names: names.into_iter().collect(),
            repeats: HashMap::default(),
            receiver,
            workspace: module.workspace.clone(),
        };
        constants.iter().for_each(|(id, data)| dump.offer(*id, data));
        Ok(dump)
    }

    fn offer(&mut self, value: ValueId, tensor: &tensor::Tensor) {
        let Some(name) = self.names.get(&value) else { return };
        let repeats = self.repeats.entry(name.clone()).or_default();
        let name = if *repeats == 0 { name.clone() } else { format!("{name}.{repeats}") };
        *repeats += 1;
        let tensor = Tensor::unnamed(tensor.clone());
        if self.workspace.check().is_ok() {
            (self.receiver)(&name, tensor);
        }
    }
}

fn function_of<'m>(value: Value<'m>) -> Option<Op<'m>> {
    let owner = value.owner()?;
    [owner].into_iter().chain(owner.ancestors()).find(|op| op.kind() == OpKind::Function)
}

/// Finds the op that makes a NaN or an infinity, as opposed to one that is handed such a number,
/// like the `add` of an attention mask.
#[derive(Default)]
struct NanWatch {
    /// The values that hold one.
    with_nan: HashSet<ValueId>,
    with_infinity: HashSet<ValueId>,
}

impl NanWatch {
    fn check(&mut self, value: Value, tensor: &tensor::Tensor) -> Result<(), EvalError> {
        let kinds = [
            ("a NaN", f64::is_nan as fn(f64) -> bool, &mut self.with_nan),
            ("an infinity", f64::is_infinite, &mut self.with_infinity),
        ];
        for (noun, is_such, holders) in kinds {
            let find = |data: &tensor::Tensor| {
                if data.element_type().is_float() {
                    data.stored_scalars().position(|it| is_such(it.to_float()))
                } else {
                    None
                }
            };
            let Some(position) = find(tensor) else {
                holders.remove(&value.id);
                continue;
            };
            let has_one = |operand: Value| {
                holders.contains(&operand.id)
                    || operand.constant().is_some_and(|it| find(&it).is_some())
            };
            if value.op().is_some_and(|op| has_kernel(op) && !op.operands().any(has_one)) {
                let place = coordinates(position, tensor.shape());
                return Err(EvalError::Stopped(format!(
                    "it is the first op to make {noun}, at {place:?}"
                )));
            }
            holders.insert(value.id);
        }
        Ok(())
    }
}

fn coordinates(mut position: usize, shape: &[usize]) -> Vec<usize> {
    let mut coordinates = vec![0; shape.len()];
    for (coordinate, size) in coordinates.iter_mut().zip(shape).rev() {
        *coordinate = position % size;
        position /= size;
    }
    coordinates
}
