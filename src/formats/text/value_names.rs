//! The names by which a user knows a module's values.

use crate::diagnostic::Source;
use crate::dialect::Module;
use crate::ir::ValueId;

/// Those that the text in `source` has. The parser keeps none, so they are read from before each op.
pub fn written_names(module: &Module, source: &Source) -> Vec<(String, ValueId)> {
    let text = source.text();
    let mut names = Vec::new();
    if source.is_binary() {
        return names;
    }
    for op in module.ops() {
        text.visit(op.origin().position);
        let results = text.get(..op.origin().position).map(result_names).unwrap_or_default();
        names.extend(results.into_iter().zip(module[op.id].results()));
        for block in module.blocks_in(op.id) {
            for (&argument, origin) in
                module.arguments(block).iter().zip(module.argument_origins(block))
            {
                if let Some([b'%', rest @ ..]) = text.get(origin.position..) {
                    let length = rest.iter().take_while(|byte| is_in_name(byte)).count();
                    names
                        .push((format!("%{}", String::from_utf8_lossy(&rest[..length])), argument));
                }
            }
        }
    }
    names
}

fn is_in_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"$._-".contains(byte)
}

/// From text that ends with `%a, %b:2 =`, the names `%a`, `%b#0` and `%b#1`.
fn result_names(before: &[u8]) -> Vec<String> {
    let mut names = Vec::new();
    let mut rest = before.trim_ascii_end().strip_suffix(b"=");
    while let Some(text) = rest.map(<[u8]>::trim_ascii_end) {
        let length =
            text.iter().rev().take_while(|byte| is_in_name(byte) || **byte == b':').count();
        let (head, word) = text.split_at(text.len() - length);
        let Some(head) = head.strip_suffix(b"%") else { break };
        let word = String::from_utf8_lossy(word);
        match word
            .split_once(':')
            .and_then(|(name, count)| Some((name, count.parse::<usize>().ok()?)))
        {
            Some((name, count)) => {
                names.extend((0..count).rev().map(|index| format!("%{name}#{index}")))
            }
            None => names.push(format!("%{word}")),
        }
        rest = head.trim_ascii_end().strip_suffix(b",");
    }
    names.reverse();
    names
}
