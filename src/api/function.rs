//! Choosing a function of a model, and evaluating it.

use super::{Error, ErrorKind, Inspection, Model, Origin, Tensor};
use crate::diagnostic::{Diagnostic, Setting, counted};
use crate::dialect::{Op, OpKind};
use crate::ir::{OpId, Type};
use crate::tensor;

/// An error lists at most this many functions to choose from.
const MAX_LISTED: usize = 20;

/// A function that has a body.
#[derive(Clone, Copy)]
pub struct Function<'m> {
    pub(super) model: &'m Model,
    pub(super) id: OpId,
}

/// An argument or a result of a function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Port {
    /// Its tensor name, as a `.tosa` file has one.
    pub name: Option<String>,
    /// As MLIR writes it.
    pub element_type: String,
    /// `None` unless it is a tensor of known rank. A dynamic size is `None` too.
    pub shape: Option<Vec<Option<usize>>>,
}

/// The op that an evaluation is about to run.
#[derive(Clone, Copy)]
pub struct Progress<'m>(pub(super) Op<'m>);

impl Model {
    /// The function called `name`. Without one, it is `@main`, or else the only public function.
    pub fn function(&self, name: Option<&str>) -> Result<Function<'_>, Error> {
        let defined: Vec<_> =
            self.module.functions().filter(|function| function.body(0).is_some()).collect();
        let named =
            |name: &str| defined.iter().find(|function| function.symbol() == Some(name.as_bytes()));
        let public: Vec<_> = defined.iter().filter(|function| function.is_public()).collect();
        let found = match (name, &public[..], &defined[..]) {
            (Some(name), ..) => named(name.strip_prefix('@').unwrap_or(name)),
            (None, &[only], _) | (None, _, [only]) => named("main").or(Some(only)),
            (None, ..) => named("main"),
        };
        if let Some(function) = found {
            return Ok(Function { model: self, id: function.id });
        }
        let names: Vec<_> =
            defined.iter().take(MAX_LISTED).map(|function| function.symbol_text()).collect();
        let names = names.join(", ");
        let error =
            |text: String| Diagnostic::new(self.module[self.module.root].origin.position, text);
        let error = match name {
            _ if defined.is_empty() => error("there is no function to run".into()),
            None => error(format!("there are several functions: {names}"))
                .advise("choose a function with {}", [Setting::Function]),
            Some(name) => error(format!("there is no function @{name} with a body, only {names}")),
        };
        Err(Error::in_source(ErrorKind::Request, &self.source, error))
    }
}

impl<'m> Function<'m> {
    /// With its `@`.
    pub fn name(self) -> String {
        self.op().symbol_text()
    }

    /// Where it is defined.
    pub fn origin(self) -> Origin {
        self.model.source.origin_of(self.op())
    }

    /// As MLIR writes them.
    pub fn argument_types(self) -> Vec<String> {
        self.op().signature().0.iter().map(Type::to_string).collect()
    }

    /// Where each argument is declared.
    pub fn argument_origins(self) -> Vec<Origin> {
        let origins =
            self.op().body(0).map_or(&[][..], |body| self.model.module.argument_origins(body));
        origins.iter().map(|origin| self.model.source.origin(origin.position)).collect()
    }

    /// As MLIR writes them.
    pub fn result_types(self) -> Vec<String> {
        self.op().signature().1.iter().map(Type::to_string).collect()
    }

    /// What it takes.
    pub fn inputs(self) -> Vec<Port> {
        let types = self.op().signature().0.iter().enumerate();
        types.map(|(index, ty)| Port::new(self.op().argument_name(index), ty)).collect()
    }

    /// What it returns.
    pub fn outputs(self) -> Vec<Port> {
        let types = self.op().signature().1.iter().enumerate();
        types.map(|(index, ty)| Port::new(self.op().result_name(index), ty)).collect()
    }

    /// Fails as [`Self::run`] would, if `arguments` do not fit it.
    pub fn accepts(self, arguments: &[Tensor]) -> Result<(), Error> {
        self.bind(arguments).map(drop)
    }

    /// Evaluates it. Each argument has the type that the function takes, or the one that stands
    /// for that in a `.npy` file. Variables start at their initial values.
    pub fn run(self, arguments: &[Tensor]) -> Result<Vec<Tensor>, Error> {
        self.run_observed(arguments, |_| {})
    }

    /// Like [`Self::run`], and calls `observe` before each op.
    pub fn run_observed(
        self,
        arguments: &[Tensor],
        observe: impl FnMut(Progress),
    ) -> Result<Vec<Tensor>, Error> {
        self.run_inspected(arguments, Inspection::default(), observe)
    }

    /// Checks the arguments, and gives them the function's own element types.
    pub(super) fn bind(self, arguments: &[Tensor]) -> Result<Vec<tensor::Tensor>, Error> {
        let types = self.op().signature().0;
        let name = self.name();
        if types.len() != arguments.len() {
            let message = format!(
                "{name} takes {}, found {}",
                counted(types.len(), "argument"),
                arguments.len()
            );
            return Err(Error::new(self.origin(), message));
        }
        let workspace = self.model.module.workspace.without_spilling();
        let bind = |(index, (argument, ty)): (usize, (&Tensor, &Type))| {
            argument.as_value_of(&workspace, ty).map_err(|why| {
                let message = format!("argument {index} of {name} is a {ty}, but {why}");
                Error::new(self.argument_origins().swap_remove(index), message)
            })
        };
        arguments.iter().zip(types).enumerate().map(bind).collect()
    }

    pub(super) fn op(self) -> Op<'m> {
        self.model.module.op(self.id)
    }
}

impl Port {
    fn new(name: Option<String>, ty: &Type) -> Self {
        Self { name, element_type: ty.element().to_string(), shape: ty.dims().map(<[_]>::to_vec) }
    }
}

impl<'m> Progress<'m> {
    /// Its name, such as `tosa.conv2d`.
    pub fn op(self) -> &'m str {
        self.0.name()
    }

    /// The name of the function that it is in.
    pub fn function(self) -> String {
        self.enclosing_function().symbol_text()
    }

    /// How many of that function's ops come before it, and how many there are. It counts them anew.
    pub fn index_and_count(self) -> (usize, usize) {
        let ops = self.0.module.descendants(self.enclosing_function().id);
        (ops.iter().take_while(|&&op| op != self.0.id).count(), ops.len())
    }

    fn enclosing_function(self) -> Op<'m> {
        self.0.ancestors().find(|outer| outer.kind() == OpKind::Function).unwrap_or(self.0)
    }
}
