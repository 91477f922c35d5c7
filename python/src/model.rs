//! The model that a `tosa_opt.Model` wraps.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use tosa_opt::{
    Cancellation, EncodeOptions, Encoded, Error, ErrorKind, Format, Inspection, Model, Pass,
    Pipeline, Port, PrintOptions, ReadOptions, Release, Source, Target,
};

use crate::arrays::{Arguments, Array, array, arrays};
use crate::buffer::Buffer;
use crate::builder::Builder;
use crate::graph::Op;
use crate::messages::{in_python, warning_text};
use crate::worker::{self, Interruptible, failure};

/// A text without weights leaves out each constant of more elements than this.
const MOST_ELEMENTS_SHOWN: usize = 16;

#[pyclass(frozen, module = "tosa_opt._native")]
pub struct Module(pub Arc<Model>);

#[derive(FromPyObject)]
enum Input {
    Contents(PyBackedBytes),
    File(PathBuf),
}

/// The fields of a `tosa_opt.Port`.
type PortFields = (Option<String>, String, Option<Vec<Option<usize>>>);

/// A new model, what its passes have printed, and their warnings.
type Transformed = (Module, String, Vec<String>);

/// The results of a run, and the values that were asked for.
type Evaluated = (Vec<Array>, Vec<(String, Array)>);

#[pymethods]
impl Module {
    #[staticmethod]
    fn read(
        py: Python,
        name: String,
        input: Input,
        release: Option<i64>,
        converts_to: Option<i64>,
        keeps_names: bool,
    ) -> PyResult<Self> {
        worker::run(py, move |_| {
            let mut options = ReadOptions::default();
            options.release = release.map(release_numbered).transpose()?;
            options.converts_to = converts_to.map(release_numbered).transpose()?;
            options.keeps_names = keeps_names;
            let source = match input {
                Input::Contents(contents) => Source::new(&name, contents),
                Input::File(path) => copy_of_file(&name, &path)?,
            };
            let model = Model::read(&source, &options)?.remove(0).model?;
            match options.converts_to {
                Some(release) => model.convert(release).map(Self::new),
                None => Ok(Self::new(model)),
            }
        })
    }

    fn release(&self) -> u8 {
        self.0.release() as u8
    }

    fn keeps_names(&self) -> bool {
        self.0.keeps_names()
    }

    fn ops(&self, py: Python) -> PyResult<Vec<Op>> {
        self.work(py, |model, _| Ok(model.ops().map(Op).collect()))
    }

    fn builder(&self, py: Python) -> PyResult<Builder> {
        self.work(py, |model, _| Ok(Builder(Some(tosa_opt::Builder::new(model)))))
    }

    fn reduce(&self, py: Python, fails: Bound<PyAny>) -> PyResult<Self> {
        let model = self.0.clone();
        worker::run_asking(
            py,
            move |_, ask| model.reduce(|candidate| ask(candidate.clone())).map(Self::new),
            |candidate| fails.call1((Self::new(candidate),))?.is_truthy(),
        )
    }

    /// The name of a function, its inputs and its outputs.
    fn signature(
        &self,
        py: Python,
        function: Option<String>,
    ) -> PyResult<(String, Vec<PortFields>, Vec<PortFields>)> {
        self.work(py, move |model, _| {
            let function = model.function(function.as_deref())?;
            let fields = |ports: Vec<Port>| {
                ports.into_iter().map(|port| (port.name, port.element_type, port.shape)).collect()
            };
            Ok((function.name(), fields(function.inputs()), fields(function.outputs())))
        })
    }

    fn count_ops(&self, py: Python) -> PyResult<usize> {
        self.work(py, |model, _| Ok(model.census().ops.values().sum()))
    }

    /// As `--report=json` gives it when there are no passes.
    fn report(&self, py: Python) -> PyResult<String> {
        self.work(py, |model, _| {
            let (_, report) =
                Pipeline::new(Vec::new()).run_with_report(model.clone(), |_, _| {})?;
            Ok(report.worded(in_python).to_json())
        })
    }

    fn run_passes(
        &self,
        py: Python,
        passes: String,
        fast_math: bool,
        strict_float: bool,
        emulate: bool,
    ) -> PyResult<Transformed> {
        self.work(py, move |model, cancellation| {
            let mut pipeline = Pipeline::parse(&passes)?;
            pipeline.fast_math = fast_math;
            pipeline.strict_float = strict_float;
            pipeline.emulates = emulate;
            transform(model, pipeline, cancellation)
        })
    }

    fn for_target(&self, py: Python, name: String, fast_math: bool) -> PyResult<Transformed> {
        self.work(py, move |model, cancellation| {
            let mut pipeline = Pipeline::new(Pass::for_target(target_named(&name)?));
            pipeline.fast_math = fast_math;
            transform(model, pipeline, cancellation)
        })
    }

    fn convert(&self, py: Python, release: i64) -> PyResult<Transformed> {
        self.work(py, move |model, cancellation| {
            let conversion = Pass::conversion(release_numbered(release)?);
            transform(model, Pipeline::new(vec![conversion]), cancellation)
        })
    }

    /// With `names`, it also gives those values, or all if the list is empty.
    fn run(
        &self,
        py: Python,
        arguments: Arguments,
        function: Option<String>,
        names: Option<Vec<String>>,
        stops_at_nan: bool,
    ) -> PyResult<Evaluated> {
        self.work(py, move |model, cancellation| {
            let mut values = Vec::new();
            let mut keep = |name: &str, tensor| values.push((name.to_owned(), tensor));
            let mut inspection = Inspection::default();
            inspection.stops_at_nan = stops_at_nan;
            inspection.cancellation = cancellation.clone();
            if let Some(names) = names {
                inspection.names = names;
                inspection.on_value = Some(&mut keep);
            }
            let function = model.function(function.as_deref())?;
            let results = function.run_inspected(&arguments.of(function)?, inspection, |_| {})?;
            let values = values.into_iter().map(|(name, tensor)| Ok((name, array(&tensor)?)));
            Ok((arrays(&results)?, values.collect::<Result<_, Error>>()?))
        })
    }

    fn to_bytes(&self, py: Python, format: String) -> PyResult<Vec<u8>> {
        self.work(py, move |model, cancellation| {
            File::of(model, format_named(&format)?)?.to_bytes(cancellation)
        })
    }

    fn to_text(
        &self,
        py: Python,
        weights: bool,
        locations: bool,
        generic: bool,
    ) -> PyResult<Vec<u8>> {
        self.work(py, move |model, cancellation| {
            let mut options = PrintOptions::default();
            options.locations = locations;
            options.generic = generic;
            if !weights {
                options.elide_elements_above = Some(MOST_ELEMENTS_SHOWN);
                options.elide_resources_above = Some(0);
            }
            File::Text(model, options).to_bytes(cancellation)
        })
    }

    fn save(&self, py: Python, path: PathBuf, format: Option<String>) -> PyResult<()> {
        self.work(py, move |model, cancellation| {
            let format = match format {
                Some(name) => format_named(&name)?,
                None => format_of(&path)?,
            };
            let file = File::of(model, format)?;
            tosa_opt::write_file(&path, |out| file.write(Interruptible(out, cancellation)))
        })
    }
}

impl Module {
    pub fn new(model: Model) -> Self {
        Self(Arc::new(model))
    }

    fn work<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Model, &Cancellation) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let model = self.0.clone();
        worker::run(py, move |cancellation| work(&model, cancellation))
    }
}

/// A model that is ready to be written in one format.
enum File<'m> {
    Text(&'m Model, PrintOptions),
    Binary(Encoded),
}

impl<'m> File<'m> {
    fn of(model: &'m Model, format: Format) -> Result<Self, Error> {
        let encoded = model.encode(format, EncodeOptions::default())?;
        Ok(encoded.map_or(Self::Text(model, PrintOptions::default()), Self::Binary))
    }

    fn to_bytes(&self, cancellation: &Cancellation) -> Result<Vec<u8>, Error> {
        let mut buffer = Buffer::default();
        let written = self.write(Interruptible(&mut buffer, cancellation));
        let other_failure = |why| failure("cannot write the model", why);
        written.map_err(|why| why.downcast().unwrap_or_else(other_failure))?;
        Ok(buffer.0)
    }

    fn write(&self, out: impl Write) -> io::Result<()> {
        match self {
            Self::Text(model, options) => model.write_with(*options, out),
            Self::Binary(encoded) => encoded.write(out),
        }
    }
}

fn transform(
    model: &Model,
    mut pipeline: Pipeline,
    cancellation: &Cancellation,
) -> Result<Transformed, Error> {
    pipeline.groups_errors = true;
    pipeline.cancellation = cancellation.clone();
    let mut output = String::new();
    let mut warnings = Vec::new();
    let changed = pipeline.run(model.clone(), |log, _| {
        output += &log.output;
        warnings.extend(log.warnings.iter().map(warning_text));
    });
    let changed = changed.map_err(|error| model.with_own_names(error))?;
    Ok((Module::new(changed), output, warnings))
}

fn release_numbered(number: i64) -> Result<Release, Error> {
    number.to_string().parse().map_err(|why| Error::new(None, format!("{why}, found {number}")))
}

fn format_named(name: &str) -> Result<Format, Error> {
    match name {
        "text" => Ok(Format::Text),
        "bytecode" => Ok(Format::Bytecode),
        "tosa" => Ok(Format::Tosa),
        _ => Err(unknown("format", name, "text, bytecode, tosa")),
    }
}

fn format_of(path: &Path) -> Result<Format, Error> {
    Format::of_path(path).ok_or_else(|| {
        let name = path.file_name().unwrap_or_default().display();
        Error::new(None, format!("the name `{name}` stands for no format: choose one with format="))
    })
}

/// It is copied and not mapped, since a model must survive its file being overwritten.
fn copy_of_file(name: &str, path: &Path) -> Result<Source, Error> {
    let source = std::fs::File::open(path).and_then(|file| Source::copy(name, &file));
    source.map_err(|why| failure(&format!("cannot read {name}"), why).of_kind(ErrorKind::File))
}

fn target_named(name: &str) -> Result<Target, Error> {
    let known: Vec<_> = Target::all().map(Target::name).collect();
    Target::named(name).ok_or_else(|| unknown("target", name, &known.join(", ")))
}

fn unknown(kind: &str, name: &str, known: &str) -> Error {
    Error::new(None, format!("there is no {kind} `{name}`, only {known}"))
}
