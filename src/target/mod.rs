//! The programs that consume a model, and what each needs. Knows nothing of flags or files.

use crate::dialect::Release;
use crate::formats::Format;
use crate::passes::{Pass, conversion, parse_pass};

/// A program that consumes TOSA, such as IREE or Vela.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    name: &'static str,
    consumer: &'static str,
    /// The options of `--tosa-validate` that accept what it does.
    validation: &'static str,
    release: Release,
    format: Format,
}

const TARGETS: &[Target] = &[
    Target {
        name: "iree",
        consumer: "IREE 3.14",
        validation: "specification_version=1.0 level=none profile=pro_int,pro_fp extension=dynamic,doubleround",
        release: Release::Llvm24,
        format: Format::Text,
    },
    Target {
        name: "ethos-u",
        consumer: "Vela 5.2",
        validation: "specification_version=1.0 level=8k profile=pro_int \
            extension=int16,int4,variable,doubleround \
            strict-op-spec-alignment validate-function-signature",
        release: Release::Llvm24,
        format: Format::Tosa,
    },
    Target {
        name: "tosa-1.0",
        consumer: "Arm's reference model and ML SDK",
        validation: "specification_version=1.0 level=8k profile=pro_int,pro_fp \
            extension=int16,int4,bf16,fp8e4m3,fp8e5m2,fft,variable,controlflow,doubleround,inexactround \
            strict-op-spec-alignment validate-function-signature",
        release: Release::Llvm24,
        format: Format::Tosa,
    },
];

impl Target {
    /// Each that there is.
    pub fn all() -> impl Iterator<Item = Self> {
        TARGETS.iter().copied()
    }

    /// The one that `--target` knows by this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|target| target.name == name)
    }

    /// Such as `ethos-u`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The program that it is for, with the version that was tested.
    pub fn consumer(self) -> &'static str {
        self.consumer
    }

    /// The release that its passes leave a model in.
    pub fn release(self) -> Release {
        self.release
    }

    /// The format that the program reads.
    pub fn format(self) -> Format {
        self.format
    }

    /// Conversion comes first as well as last, so that the ops which it adds are optimized too.
    pub(crate) fn passes(self) -> Vec<Pass> {
        let pass = |name, options| parse_pass(name, options).expect("the pass has these options");
        vec![
            conversion(self.release),
            pass("tosa-legalize", self.validation),
            pass("tosa-optimize", ""),
            conversion(self.release),
            pass("tosa-validate", self.validation),
        ]
    }
}
