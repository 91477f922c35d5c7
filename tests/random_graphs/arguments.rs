//! The sets of arguments that each graph is run on.

use tosa_opt::Tensor;

use crate::builder::{Builder, Value};
use crate::numbers::{Element, bytes, extremes, is_float, special_values};

/// What the elements of a set are. Special values come in several doses, since an integer that
/// overflows leaves a whole run undefined, and a NaN hides what is summed with it.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Ordinary,
    Zeros,
    FewSpecialFloats,
    SpecialFloats,
    FewSpecialValues,
    SpecialValues,
    /// The most that an argument may hold once it is narrowed.
    BoundsOfI32,
}

const KINDS: [Kind; 7] = [
    Kind::Ordinary,
    Kind::Zeros,
    Kind::FewSpecialFloats,
    Kind::SpecialFloats,
    Kind::FewSpecialValues,
    Kind::SpecialValues,
    Kind::BoundsOfI32,
];

pub struct Arguments {
    pub kind: Kind,
    pub tensors: Vec<Tensor>,
    /// Each of their elements.
    pub numbers: Vec<(Element, f64)>,
}

pub fn sets(b: &mut Builder, parameters: &[Value]) -> Vec<Arguments> {
    let has_wide_integers = parameters.iter().any(|it| matches!(it.element, "i32" | "i64"));
    let kinds = KINDS.into_iter().filter(|&kind| kind != Kind::BoundsOfI32 || has_wide_integers);
    kinds.map(|kind| set(b, parameters, kind)).collect()
}

fn set(b: &mut Builder, parameters: &[Value], kind: Kind) -> Arguments {
    let mut arguments = Arguments { kind, tensors: Vec::new(), numbers: Vec::new() };
    for Value { shape, element, .. } in parameters {
        let mut data = Vec::new();
        for _ in 0..shape.iter().product() {
            let number = number(b, element, kind);
            data.extend(bytes(number, element));
            arguments.numbers.push((element, number));
        }
        arguments.tensors.push(Tensor::new(element, shape, data).unwrap());
    }
    arguments
}

fn number(b: &mut Builder, element: Element, kind: Kind) -> f64 {
    let is_special = match kind {
        Kind::Zeros => return 0.0,
        Kind::BoundsOfI32 if matches!(element, "i32" | "i64") => return b.pick(&extremes("i32")),
        Kind::Ordinary | Kind::BoundsOfI32 => false,
        Kind::FewSpecialFloats => is_float(element) && b.one_in(5),
        Kind::SpecialFloats => is_float(element),
        Kind::FewSpecialValues => b.one_in(5),
        Kind::SpecialValues => true,
    };
    if is_special { b.pick(&special_values(element)) } else { b.ordinary_number(element) }
}
