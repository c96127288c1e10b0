//! First steps
