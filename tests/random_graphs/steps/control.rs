//! Calls, branches and loops.

use super::elementwise::chain;
use crate::builder::{Builder, Value, tensor};

pub fn call(b: &mut Builder, x: &Value) -> Option<Value> {
    let (body, returned) = b.region(vec![x.clone()], |b| chain(b, x));
    let result = Value { ty: returned.ty.clone(), ..b.value(&x.shape, x.element) };
    let callee = result.name.replace('%', "@");
    let Value { name, ty, .. } = &returned;
    b.callees += &format!(
        "func.func private {callee}({}: {}) -> {ty} {{\n{body}  return {name} : {ty}\n}}\n",
        x.name, x.ty
    );
    // Some functions are left without a caller.
    (!b.one_in(4))
        .then(|| b.define(result, &format!("func.call {callee}({}) : ({}) -> {ty}", x.name, x.ty)))
}

/// Ops on `x` that end in a value of a static type.
fn static_chain(b: &mut Builder, x: &Value) -> Value {
    let last = chain(b, x);
    let result = b.static_value(&x.shape, x.element);
    let text = format!("tosa.identity {} : ({}) -> {}", last.name, last.ty, result.ty);
    if last.ty == result.ty { last } else { b.define(result, &text) }
}

pub fn branch(b: &mut Builder, x: &Value) -> Option<Value> {
    let condition = b.partner(&[], "i1");
    let [then, otherwise] = [(); 2].map(|()| {
        let (body, Value { name, ty, .. }) = b.region(b.values.clone(), |b| static_chain(b, x));
        format!("{{\n{body}  tosa.yield {name} : {ty}\n  }}")
    });
    let result = b.static_value(&x.shape, x.element);
    let text = format!(
        "tosa.cond_if {} : tensor<i1> -> {} {then} else {otherwise}",
        condition.name, result.ty
    );
    Some(b.define(result, &text))
}

pub fn repeat(b: &mut Builder, x: &Value) -> Option<Value> {
    let ty = Some(tensor(&x.shape, x.element)).filter(|ty| *ty == x.ty)?;
    let [zero, one, count] =
        [0, 1, b.rng.u8(..3)].map(|number| b.constant_of(&[], "i32", &[number.into()]).name);
    let state = b.static_value(&x.shape, x.element);
    let mut result = b.static_value(&x.shape, x.element);
    let (body, next) = b.region(vec![state.clone()], |b| static_chain(b, &state));
    let name = &result.name;
    let input = &x.name;
    let state = state.name;
    let next = next.name;
    b.body += &format!(
        "  {name}:2 = tosa.while_loop ({state} = {input}, %i = {zero}) : ({ty}, tensor<i32>) -> ({ty}, tensor<i32>) {{
  %more = tosa.greater {count}, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
  tosa.yield %more : tensor<i1>
  }} do {{
  ^body({state}: {ty}, %i: tensor<i32>):
{body}  %j = tosa.add %i, {one} : (tensor<i32>, tensor<i32>) -> tensor<i32>
  tosa.yield {next}, %j : {ty}, tensor<i32>
  }}\n"
    );
    result.name += "#0";
    Some(result)
}
