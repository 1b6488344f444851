//! Generated inputs that the benchmarks share.

pub mod prose;
