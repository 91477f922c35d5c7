//! Passes that judge or describe a model.

pub mod costs;
pub mod extract;
pub mod op_stats;
pub mod validate;
pub mod view_op_graph;
