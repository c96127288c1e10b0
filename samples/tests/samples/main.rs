//! Every sample's checks, the framework under them, and the selector.

mod controls;
mod every_sample;
mod selector;
