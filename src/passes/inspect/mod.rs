//! Passes that judge or describe a model.

pub mod op_stats;

pub mod validate;
pub mod view_op_graph;
