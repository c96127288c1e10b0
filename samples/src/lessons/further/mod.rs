//! Further shapes and methods
