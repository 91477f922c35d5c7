//! Every local rewrite that is not one pass's own, once, by topic. A rule has a name and a grade, reads an op and its
//! surroundings, and describes an edit. Passes and targets choose among them.

pub mod accumulators;
pub mod arithmetic;
pub mod attention;
pub mod broadcasts;
pub mod build;
pub mod canonical;
pub mod casts;
pub mod clamp;
pub mod concat;
pub mod constants;
pub mod control;
pub mod draft_ops;
pub mod element_types;
pub mod empty;
pub mod expansions;
pub mod extrema;
pub mod indices;
pub mod infinities;
mod insert;
pub mod layers;
pub mod layout;
mod matching;
pub mod npu_reach;
pub mod per_channel;
pub mod powers;
pub mod products;
pub mod quantized;
pub mod ranks;
pub mod rescales;
pub mod scatter;
pub mod signs;
pub mod sizes;
pub mod slice;
pub mod strides;
pub mod tables;
pub mod windows;
