//! A matrix product in tiles whose sums stay in registers. It vectorizes across the columns of the
//! result, so each sum still takes its terms one by one and in order.

use multiversion::multiversion;

use super::accumulate::Accumulator;
use super::{Result, check_size};
use crate::tensor::Workspace;

/// The size of a tile. In `f32`, it takes 8 of AVX2's 16 registers.
pub const ROWS: usize = 4;
pub const COLUMNS: usize = 16;

/// The right factor, cut into panels of [`COLUMNS`] columns. Each lies in the order in which a tile
/// reads it. The last is padded with zeros.
pub struct Panels<N> {
    depth: usize,
    columns: usize,
    rows: Vec<[N; COLUMNS]>,
}

impl<N: Copy + Default + Send + Sync> Panels<N> {
    fn zeroed(depth: usize, columns: usize) -> Result<Self> {
        check_size(&[columns.next_multiple_of(COLUMNS) + ROWS, depth], size_of::<N>())?;
        let rows = vec![[N::default(); COLUMNS]; columns.div_ceil(COLUMNS) * depth];
        Ok(Self { depth, columns, rows })
    }

    /// `load(first, numbers, scratch)` fills in whole rows, one after another from `first` on.
    pub fn from_rows(
        depth: usize,
        columns: usize,
        load: impl Fn(usize, &mut [N], &mut Vec<u8>),
    ) -> Result<Self> {
        const ROWS_AT_ONCE: usize = 16;
        let mut panels = Self::zeroed(depth, columns)?;
        let mut numbers = Vec::new();
        let mut scratch = Vec::new();
        for first in (0..depth).step_by(ROWS_AT_ONCE) {
            numbers.resize(ROWS_AT_ONCE.min(depth - first) * columns, N::default());
            load(first, &mut numbers, &mut scratch);
            for (panel, start) in panels.rows.chunks_mut(depth).zip((0..).step_by(COLUMNS)) {
                let width = COLUMNS.min(columns - start);
                for (row, numbers) in panel[first..].iter_mut().zip(numbers.chunks(columns)) {
                    row[..width].copy_from_slice(&numbers[start..start + width]);
                }
            }
        }
        Ok(panels)
    }

    /// `load(first, numbers, scratch)` fills in whole columns, one after another from `first` on.
    pub fn from_columns(
        workspace: &Workspace,
        depth: usize,
        columns: usize,
        load: impl Fn(usize, &mut [N], &mut Vec<u8>) + Sync,
    ) -> Result<Self> {
        let mut panels = Self::zeroed(depth, columns)?;
        workspace.each_chunk(
            &mut panels.rows,
            depth,
            depth * columns,
            |(numbers, scratch): &mut (Vec<N>, _), index, panel| {
                let first = index * COLUMNS;
                let width = COLUMNS.min(columns - first);
                numbers.resize(COLUMNS * depth, N::default());
                load(first, &mut numbers[..width * depth], scratch);
                numbers[width * depth..].fill(N::default());
                let columns: [_; COLUMNS] =
                    std::array::from_fn(|column| &numbers[column * depth..][..depth]);
                for (step, row) in panel.iter_mut().enumerate() {
                    *row = std::array::from_fn(|column| columns[column][step]);
                }
            },
        );
        Ok(panels)
    }

    /// How many terms each sum has.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn all(&self, holds: impl Fn(N) -> bool) -> bool {
        // No early exit, so that the loop becomes vector code.
        self.rows.as_flattened().iter().fold(true, |all, &number| all & holds(number))
    }

    /// Fills `sums` with the product of `left`, which is padded to a multiple of [`ROWS`] rows.
    pub fn multiply<A: Accumulator<Number = N>>(
        &self,
        accumulator: &A,
        left: &[N],
        sums: &mut [N],
    ) {
        if self.depth == 0 {
            return sums.fill(N::default());
        }
        for (index, panel) in self.rows.chunks(self.depth).enumerate() {
            let first = index * COLUMNS;
            let width = COLUMNS.min(self.columns - first);
            for (left, sums) in
                left.chunks(ROWS * self.depth).zip(sums.chunks_mut(ROWS * self.columns))
            {
                let tile = multiply_tile(accumulator, left, panel);
                for (row, tile_row) in sums.chunks_mut(self.columns).zip(&tile) {
                    row[first..first + width].copy_from_slice(&tile_row[..width]);
                }
            }
        }
    }
}

/// `left` has [`ROWS`] rows, each as long as `panel`.
#[multiversion(targets("x86_64+avx2"))]
fn multiply_tile<A: Accumulator>(
    accumulator: &A,
    left: &[A::Number],
    panel: &[[A::Number; COLUMNS]],
) -> [[A::Number; COLUMNS]; ROWS] {
    let row = |index: usize| &left[index * panel.len()..][..panel.len()];
    let left = [row(0), row(1), row(2), row(3)];
    let mut sums = [[A::Number::default(); COLUMNS]; ROWS];
    for (step, right) in panel.iter().enumerate() {
        // Spelled out, since the compiler keeps the sums in memory if a loop indexes them.
        add_row(accumulator, &mut sums[0], left[0][step], right);
        add_row(accumulator, &mut sums[1], left[1][step], right);
        add_row(accumulator, &mut sums[2], left[2][step], right);
        add_row(accumulator, &mut sums[3], left[3][step], right);
    }
    sums
}

#[inline(always)]
fn add_row<A: Accumulator>(
    accumulator: &A,
    sums: &mut [A::Number; COLUMNS],
    left: A::Number,
    right: &[A::Number; COLUMNS],
) {
    for column in 0..COLUMNS {
        sums[column] = accumulator.add_product(sums[column], left, right[column]);
    }
}
