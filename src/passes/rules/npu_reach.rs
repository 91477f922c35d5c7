//! How far one operation of an Ethos-U reaches. Beyond that, Vela splits an op up or refuses it.

/// Of any axis of a tensor.
pub const LONGEST_AXIS: usize = 1 << 16;
pub const LONGEST_DILATION: usize = 2;
pub const LONGEST_STRIDE: usize = 3;
