//! Getting started

pub mod first_window;
pub mod first_sample;
pub mod vectors;
