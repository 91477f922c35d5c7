//! What the text of another dialect's attribute or type refers to outside itself.

use std::ops::Range;

use super::continues_identifier;

const DISTINCT: &[u8] = b"distinct[";
const RESOURCE: &[u8] = b"dense_resource<";
/// How far to look for the end of a number, so that brackets left open take linear time.
const LONGEST_ID: usize = 64;

/// Where the `N` of each `distinct[N]` stands in `text`, and its value.
pub fn distinct_ids(text: &[u8]) -> Vec<(Range<usize>, u64)> {
    let id_at = |start: usize| {
        let end = start + text[start..].iter().take(LONGEST_ID).position(|&c| c == b']')?;
        let id = str::from_utf8(&text[start..end]).ok()?.trim().parse().ok()?;
        Some((start..end, id))
    };
    ends_of(DISTINCT, text).into_iter().filter_map(id_at).collect()
}

/// `text` with a new number in each `distinct[N]`.
pub fn renumber_distinct(text: &[u8], mut new_id: impl FnMut(u64) -> u64) -> Vec<u8> {
    let mut renumbered = Vec::new();
    let mut copied = 0;
    for (digits, id) in distinct_ids(text) {
        renumbered.extend(&text[copied..digits.start]);
        renumbered.extend(new_id(id).to_string().bytes());
        copied = digits.end;
    }
    renumbered.extend(&text[copied..]);
    renumbered
}

/// The name in each `dense_resource<name>`, without any quotes.
pub fn resource_names(text: &[u8]) -> Vec<&[u8]> {
    let name_at = |start: usize| match text[start..].trim_ascii_start() {
        [b'"', quoted @ ..] => quoted.split(|&c| c == b'"').next(),
        bare => bare.split(|&c| !continues_identifier(c)).next(),
    };
    ends_of(RESOURCE, text).into_iter().filter_map(name_at).collect()
}

/// The position after each `keyword` that is neither in a string nor the end of a longer word.
fn ends_of(keyword: &[u8], text: &[u8]) -> Vec<usize> {
    let mut ends = Vec::new();
    // Nearly all texts leave here.
    if memchr::memmem::find(text, keyword).is_none() {
        return ends;
    }
    let mut is_in_string = false;
    let mut index = 0;
    while index < text.len() {
        match text[index] {
            b'"' => is_in_string = !is_in_string,
            b'\\' if is_in_string => index += 1,
            _ if is_in_string || index > 0 && continues_identifier(text[index - 1]) => {}
            _ if text[index..].starts_with(keyword) => ends.push(index + keyword.len()),
            _ => {}
        }
        index += 1;
    }
    ends
}
