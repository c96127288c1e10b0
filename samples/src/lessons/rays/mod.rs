//! Rays and segments
