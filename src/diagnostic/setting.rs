//! The settings that a message can name. The library knows no flags, so each front end puts a
//! setting in its own words.

use std::fmt;

/// Something that the caller can ask for, as the remedy of an error may be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// Passes, written as a pipeline: `inline,symbol-dce` or `canonicalize{max-iterations=2}`.
    Passes(&'static str),
    /// The target of this name.
    Target(&'static str),
    /// The LLVM release that the input is read as: this one, or one that the user must choose.
    InputRelease(Option<u8>),
    /// A release that the model is converted to.
    OutputRelease,
    /// MLIR bytecode as the output's format.
    Bytecode,
    /// This version of that format.
    BytecodeVersion(u64),
    /// The name of the function to run.
    Function,
    /// Arguments of the user's own.
    Arguments,
    /// Rules that may round differently.
    FastMath,
    /// Values that keep the names which they have in the input.
    KeepNames,
}

/// In words that suit any caller.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Passes(pipeline) => write!(f, "`{pipeline}`"),
            Self::Target(name) => write!(f, "the target `{name}`"),
            Self::InputRelease(Some(release)) => write!(f, "{release} as the input's release"),
            Self::InputRelease(None) => f.write_str("a release N for the input"),
            Self::OutputRelease => f.write_str("a release for the output"),
            Self::Bytecode => f.write_str("bytecode"),
            Self::BytecodeVersion(version) => write!(f, "bytecode version {version}"),
            Self::Function => f.write_str("its name"),
            Self::Arguments => f.write_str("the call"),
            Self::FastMath => f.write_str("fast math"),
            Self::KeepNames => f.write_str("keeping names"),
        }
    }
}

/// A text with a gap for each setting that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    /// What stands before each setting.
    parts: Vec<(String, Setting)>,
    end: String,
}

impl Sentence {
    /// Each `{}` of `template` stands for a setting. They count from the end, so that the user's
    /// text may come first, whatever it holds.
    pub fn new<const N: usize>(template: &str, settings: [Setting; N]) -> Self {
        let mut pieces: Vec<_> = template.rsplitn(N + 1, "{}").map(str::to_owned).collect();
        pieces.reverse();
        debug_assert_eq!(pieces.len(), N + 1, "{template}");
        Self {
            end: pieces.pop().unwrap_or_default(),
            parts: pieces.into_iter().zip(settings).collect(),
        }
    }

    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.parts.iter().map(|(_, setting)| setting)
    }

    pub fn worded(&self, words: &dyn Fn(&Setting) -> String) -> String {
        let parts = self.parts.iter().map(|(before, setting)| before.clone() + &words(setting));
        parts.chain([self.end.clone()]).collect()
    }
}

impl From<String> for Sentence {
    fn from(text: String) -> Self {
        Self { parts: Vec::new(), end: text }
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&Setting::to_string))
    }
}
