//! A random valid module, with arguments to run it on.

use tosa_opt::Release;

use crate::arguments::{self, Arguments};
use crate::builder::{Builder, Flavor, Value, list, names_and_types};
use crate::numbers::Element;
use crate::passes::Pass;

const MAX_ELEMENTS: usize = 200;

/// Adds ops that use a value, unless they have no meaning on its type.
pub type Step = fn(&mut Builder, &Value) -> Option<Value>;

/// A step, with the element types that it starts from.
pub type Idiom = (&'static [Element], Step);

/// A kind of graph.
pub struct Mix {
    pub name: &'static str,
    /// The release that its steps write.
    pub release: Release,
    pub graphs_per_seed: u64,
    pub recipe: Recipe,
    pub passes: &'static [Pass],
}

pub enum Recipe {
    /// A few long chains of these steps, each with how often it is drawn.
    Chains(&'static [(usize, Step)]),
    /// Just one of these, each in turn, so that no later op hides a wrong value.
    Idioms(&'static [Idiom]),
    /// Likewise, for functions that add their own arguments and return the graph's results.
    Models(&'static [fn(&mut Builder) -> Vec<Value>]),
}

pub struct Graph {
    pub text: String,
    pub release: Release,
    pub flavor: Flavor,
    pub arguments: Vec<Arguments>,
    /// Their shapes, as in `2x3,_,4`.
    pub shapes: String,
    /// Each element of its constants.
    pub constants: Vec<(Element, f64)>,
}

pub fn generate(mix: &Mix, number: u64) -> Graph {
    let mut b = Builder::new(number, mix.release);
    let results = match mix.recipe {
        Recipe::Chains(steps) => chains(&mut b, steps),
        Recipe::Idioms(idioms) => vec![idiom(&mut b, idioms[number as usize % idioms.len()])],
        Recipe::Models(models) => models[number as usize % models.len()](&mut b),
    };
    let parameters = b.parameters.clone();
    let signature = list(parameters.iter().map(|value| format!("{}: {}", value.name, value.ty)));
    let (names, types) = names_and_types(&results.iter().collect::<Vec<_>>());
    let Builder { callees, body, .. } = &b;
    let text = format!(
        "func.func @main({signature}) -> ({types}) {{\n{body}  return {names} : {types}\n}}\n{callees}"
    );
    Graph {
        text,
        release: mix.release,
        flavor: b.flavor,
        arguments: arguments::sets(&mut b, &parameters),
        shapes: parameters.iter().map(shape_text).collect::<Vec<_>>().join(","),
        constants: b.constants,
    }
}

fn shape_text(value: &Value) -> String {
    if value.shape.is_empty() { "_".into() } else { list(&value.shape).replace(", ", "x") }
}

/// Returns the results.
fn chains(b: &mut Builder, steps: &[(usize, Step)]) -> Vec<Value> {
    let steps: Vec<_> = steps.iter().flat_map(|&(weight, step)| vec![step; weight]).collect();
    let mut results = Vec::new();
    for _ in 0..b.rng.usize(2..=4) {
        let shape = b.any_shape();
        let element = b.any_element();
        let mut x = start(b, &shape, element);
        for _ in 0..b.rng.usize(2..=7) {
            b.values.push(x.clone());
            if b.one_in(8) {
                results.push(x);
                x = b.pick(&b.values.clone());
            }
            let next = b.pick(&steps)(b, &x);
            x = next.filter(|next| next.count() <= MAX_ELEMENTS).unwrap_or(x);
        }
        results.push(x);
    }
    results
}

fn idiom(b: &mut Builder, (elements, step): Idiom) -> Value {
    let rank = b.rng.usize(2..=4);
    let shape: Vec<_> = (0..rank).map(|_| b.pick(&[1, 2, 2, 3, 4])).collect();
    let element = b.pick(elements);
    let x = start(b, &shape, element);
    b.values.push(x.clone());
    step(b, &x).unwrap_or(x)
}

fn start(b: &mut Builder, shape: &[usize], element: Element) -> Value {
    if b.one_in(5) { b.constant(shape, element) } else { b.parameter(shape, element) }
}
