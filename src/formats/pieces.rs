//! A binary file whose length is known before it is written, and whose weights are not copied.

use std::io::{self, BufWriter, Write};

use crate::tensor::Buffer;

/// How many bytes are handed to the output at a time, at least.
const CHUNK: usize = 1 << 16;
/// Data of up to this many bytes is copied, which costs less than a piece of its own.
const COPY_UP_TO: usize = 256;

#[derive(Default)]
pub struct Pieces {
    pieces: Vec<Piece>,
    len: u64,
}

enum Piece {
    Bytes(Vec<u8>),
    Shared(Buffer),
    /// A pattern, and how often it stands.
    Repeated(Vec<u8>, u64),
}

impl Pieces {
    /// It stops at `u64::MAX`, which only splats can reach.
    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.grow(bytes.len() as u64);
        match self.pieces.last_mut() {
            Some(Piece::Bytes(last)) => last.extend_from_slice(bytes),
            _ => self.pieces.push(Piece::Bytes(bytes.to_vec())),
        }
    }

    pub fn push_shared(&mut self, buffer: &Buffer) {
        if buffer.len() <= COPY_UP_TO {
            return self.push(buffer.read(0..buffer.len(), &mut Vec::new()));
        }
        self.grow(buffer.len() as u64);
        self.pieces.push(Piece::Shared(buffer.clone()));
    }

    pub fn push_repeated(&mut self, pattern: &[u8], count: u64) {
        let length = count.saturating_mul(pattern.len() as u64);
        if length <= COPY_UP_TO as u64 {
            return self.push(&pattern.repeat(count as usize));
        }
        self.grow(length);
        self.pieces.push(Piece::Repeated(pattern.to_vec(), count));
    }

    /// Adds `filler` until the length is a multiple of `alignment`.
    pub fn align(&mut self, alignment: u64, filler: u8) {
        self.push_repeated(&[filler], self.len.wrapping_neg() % alignment);
    }

    pub fn append(&mut self, other: Self) {
        self.grow(other.len);
        for piece in other.pieces {
            match (self.pieces.last_mut(), piece) {
                (Some(Piece::Bytes(last)), Piece::Bytes(bytes)) => last.extend(bytes),
                (_, piece) => self.pieces.push(piece),
            }
        }
    }

    fn grow(&mut self, length: u64) {
        self.len = self.len.saturating_add(length);
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(CHUNK, out);
        for piece in &self.pieces {
            match piece {
                Piece::Bytes(bytes) => out.write_all(bytes)?,
                Piece::Shared(buffer) => buffer.write(&mut out)?,
                Piece::Repeated(pattern, count) => write_repeated(&mut out, pattern, *count)?,
            }
        }
        out.flush()
    }
}

fn write_repeated(out: &mut impl Write, pattern: &[u8], count: u64) -> io::Result<()> {
    let per_chunk = count.min(CHUNK as u64);
    let chunk = pattern.repeat(per_chunk as usize);
    for _ in 0..count / per_chunk {
        out.write_all(&chunk)?;
    }
    out.write_all(&chunk[..(count % per_chunk) as usize * pattern.len()])
}
