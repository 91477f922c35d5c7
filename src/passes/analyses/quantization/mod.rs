//! The quantize and dequantize steps of a model that computes in floats. TOSA has no op for either,
//! so each exporter spells them in its own casts and arithmetic.

mod channels;
mod dequantize;
mod quantize;

pub use channels::{Channels, computed_constant};
pub use dequantize::Dequantized;
pub use quantize::{Quantization, Quantized};

/// The most ops in a row that are read as one step.
const MAX_LENGTH: usize = 32;
