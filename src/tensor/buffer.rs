//! The bytes of a tensor: decoded, or still the hex digits of the input.

use std::io::{self, Write};
use std::ops::{Deref, DerefMut, Range};

use bytes::Bytes;
use memmap2::MmapMut;
use multiversion::multiversion;

/// How many bytes are decoded or encoded at a time, so that they stay in the cache.
const CHUNK: usize = 1 << 16;

/// Shared and immutable.
#[derive(Clone, Debug)]
pub enum Buffer {
    Decoded(Bytes),
    /// An even number of valid digits.
    Hex {
        digits: Bytes,
        has_lower_case: bool,
    },
}

impl Buffer {
    /// The hex digits that `text` starts with, less the last if their number is odd.
    pub fn leading_hex(text: &Bytes) -> Self {
        let upper = count_hex_digits(text, 0);
        let all = upper + count_hex_digits(&text[upper..], 0x20);
        Self::Hex { digits: text.slice(..all & !1), has_lower_case: all > upper }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Decoded(bytes) => bytes.len(),
            Self::Hex { digits, .. } => digits.len() / 2,
        }
    }

    pub fn skip(&self, count: usize) -> Self {
        match *self {
            Self::Decoded(ref bytes) => Self::Decoded(bytes.slice(count..)),
            Self::Hex { ref digits, has_lower_case } => {
                Self::Hex { digits: digits.slice(2 * count..), has_lower_case }
            }
        }
    }

    /// The bytes in `range`, decoded into `scratch` if need be.
    pub fn read<'a>(&'a self, range: Range<usize>, scratch: &'a mut Vec<u8>) -> &'a [u8] {
        match self {
            Self::Decoded(bytes) => &bytes[range],
            Self::Hex { digits, .. } => {
                scratch.resize(range.len(), 0);
                decode(&digits[2 * range.start..2 * range.end], scratch);
                scratch
            }
        }
    }

    pub fn decode(&self) -> Bytes {
        match self {
            Self::Decoded(bytes) => bytes.clone(),
            Self::Hex { digits, .. } => {
                let mut out = Allocation::zeroed(self.len());
                let Ok(()) = super::fill_chunks(&mut out, CHUNK, self.len(), |(), index, chunk| {
                    decode(&digits[2 * CHUNK * index..][..2 * chunk.len()], chunk);
                    Ok::<(), std::convert::Infallible>(())
                });
                out.freeze()
            }
        }
    }

    /// Ranges that cover the buffer. They start short, since comparisons mostly end early.
    pub fn chunks(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let len = self.len();
        let next = move |last: &Range<usize>| {
            (last.end < len).then(|| last.end..len.min(last.end + CHUNK.min(4 * last.len())))
        };
        std::iter::successors(Some(0..len.min(64)), next)
    }

    /// Whether `other` starts with the same bytes as this buffer has.
    pub fn is_prefix_of(&self, other: &Self) -> bool {
        let mut ours = Vec::new();
        let mut theirs = Vec::new();
        self.len() <= other.len()
            && self
                .chunks()
                .all(|at| self.read(at.clone(), &mut ours) == other.read(at, &mut theirs))
    }

    /// Writes the bytes as upper-case hex digits.
    pub fn write_hex(&self, out: &mut impl Write) -> io::Result<()> {
        let mut text = Vec::new();
        match self {
            Self::Hex { digits, has_lower_case: false } => out.write_all(digits),
            Self::Hex { digits, .. } => digits.chunks(CHUNK).try_for_each(|chunk| {
                text.clear();
                text.extend(chunk.iter().map(u8::to_ascii_uppercase));
                out.write_all(&text)
            }),
            Self::Decoded(bytes) => bytes.chunks(CHUNK).try_for_each(|chunk| {
                text.resize(2 * chunk.len(), 0);
                const_hex::encode_to_slice_upper(chunk, &mut text).map_err(io::Error::other)?;
                out.write_all(&text)
            }),
        }
    }
}

impl From<Vec<u8>> for Buffer {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Decoded(bytes.into())
    }
}

fn decode(digits: &[u8], out: &mut [u8]) {
    const_hex::decode_to_slice(digits, out).expect("the digits were validated when they were read");
}

/// Counts leading digits and upper-case hex letters. A `case_bit` of 0x20 admits lower case too.
#[multiversion(targets("x86_64+avx2"))]
fn count_hex_digits(text: &[u8], case_bit: u8) -> usize {
    let is_digit = |&c: &u8| (c.wrapping_sub(b'0') < 10) | ((c & !case_bit).wrapping_sub(b'A') < 6);
    let mut count = 0;
    for block in text.as_chunks::<256>().0 {
        // No early exit inside a block, so that the loop becomes vector code.
        if block.iter().fold(0, |bad, c| bad | u8::from(!is_digit(c))) != 0 {
            break;
        }
        count += block.len();
    }
    count + text[count..].iter().take_while(|c| is_digit(c)).count()
}

/// Zeroed memory for a result. Large ones ask for huge pages: faulting in 4 KiB at a time costs
/// more than most kernels do.
pub enum Allocation {
    Heap(Vec<u8>),
    Mapped(MmapMut, usize),
}

impl Allocation {
    pub fn zeroed(len: usize) -> Self {
        const HUGE_PAGE: usize = 2 << 20;
        let map = (len >= HUGE_PAGE).then(|| MmapMut::map_anon(len.next_multiple_of(HUGE_PAGE)));
        let Some(Ok(map)) = map else { return Self::Heap(vec![0; len]) };
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, 0, len / HUGE_PAGE * HUGE_PAGE);
        Self::Mapped(map, len)
    }

    pub fn freeze(self) -> Bytes {
        match self {
            Self::Heap(bytes) => bytes.into(),
            Self::Mapped(map, len) => Bytes::from_owner(map).slice(..len),
        }
    }
}

impl Deref for Allocation {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Mapped(map, len) => &map[..*len],
        }
    }
}

impl DerefMut for Allocation {
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Mapped(map, len) => &mut map[..*len],
        }
    }
}
