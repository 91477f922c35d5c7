//! Hex digits, which are most of a model's text. They are checked once, and decoded without a check.

use multiversion::multiversion;

use super::Workspace;
use crate::storage::Span;

/// How many digits one thread checks at a time.
const BLOCK: usize = 1 << 18;
/// The most blocks that are checked side by side.
const MAX_BLOCKS: usize = 32;

/// The letters that count as digits. Its value is the bit that is ignored in them.
#[derive(Clone, Copy)]
pub enum Case {
    Upper = 0,
    Any = 0x20,
}

/// How many digits `text` starts with.
pub fn count_digits(workspace: &Workspace, text: &Span, case: Case) -> usize {
    let count_from = |start: usize| {
        let end = text.len().min(start + BLOCK);
        count_in(text.read(start.min(end)..end), case as u8)
    };
    let mut count = count_from(0);
    let mut goes_on = count == BLOCK;
    while goes_on {
        // The end is unknown, so it looks only as far ahead as it has come.
        let mut counts = vec![0; MAX_BLOCKS.min(count / BLOCK)];
        let work = (counts.len() - 1) * BLOCK;
        workspace.each_chunk(&mut counts, 1, work, |(), index, slot| {
            slot[0] = count_from(count + index * BLOCK);
        });
        let whole = counts.iter().take_while(|&&digits| digits == BLOCK).count();
        count += whole * BLOCK + counts.get(whole).unwrap_or(&0);
        goes_on = whole == counts.len();
    }
    count
}

#[multiversion(targets("x86_64+avx2"))]
fn count_in(text: &[u8], case_bit: u8) -> usize {
    let is_digit = |&c: &u8| (c.wrapping_sub(b'0') < 10) | ((c & !case_bit).wrapping_sub(b'A') < 6);
    let mut count = 0;
    for run in text.as_chunks::<256>().0 {
        // No early exit inside a run, so that the loop becomes vector code.
        if run.iter().fold(0, |bad, c| bad | u8::from(!is_digit(c))) != 0 {
            break;
        }
        count += run.len();
    }
    count + text[count..].iter().take_while(|c| is_digit(c)).count()
}

/// `digits` must be valid, and two for each byte of `out`.
#[multiversion(targets("x86_64+avx2"))]
pub fn decode(digits: &[u8], out: &mut [u8]) {
    for (byte, &pair) in out.iter_mut().zip(digits.as_chunks().0) {
        // A digit's low four bits are its value, less 9 for a letter, which has the bit 0x40.
        let pair = u16::from_le_bytes(pair);
        let values = (pair & 0x0F0F) + 9 * (pair >> 6 & 0x0101);
        *byte = (values << 4 | values >> 8) as u8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_decodes_from_either_case() {
        let bytes: Vec<u8> = (0..=255).collect();
        for digits in [const_hex::encode(&bytes), const_hex::encode_upper(&bytes)] {
            let mut decoded = [0; 256];
            decode(digits.as_bytes(), &mut decoded);
            assert_eq!(decoded[..], bytes);
        }
    }

    #[test]
    fn counting_stops_at_the_first_other_byte_in_any_block() {
        let workspace = Workspace::default();
        for length in [0, 255, BLOCK - 1, BLOCK, 2 * BLOCK, 3 * BLOCK + 1, 4 * BLOCK] {
            let digits = "A".repeat(length);
            assert_eq!(count_digits(&workspace, &digits.clone().into(), Case::Upper), length);
            let text = format!("{digits}a\"{digits}").into();
            assert_eq!(count_digits(&workspace, &text, Case::Upper), length);
            assert_eq!(count_digits(&workspace, &text, Case::Any), length + 1);
        }
    }
}
