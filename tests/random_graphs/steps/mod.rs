//! Each step adds a few ops that use a value, and returns their result.

pub mod consumers;
pub mod control;
pub mod draft;
pub mod elementwise;
pub mod exported;
pub mod identities;
pub mod idle_layout;
pub mod idle_windows;
pub mod illegal;
pub mod integer_ops;
pub mod layout;
pub mod legacy;
pub mod mended;
pub mod npu_arithmetic;
pub mod npu_layers;
pub mod npu_layout;
pub mod quantized;
pub mod small_npu;
pub mod wide;
pub mod windows;
