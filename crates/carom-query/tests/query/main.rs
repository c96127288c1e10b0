//! Tests of the queries.

mod clearance;
mod fit;
