//! Any bytes as a query file.
#![no_main]

mod common;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    carom::json::Reader::new(bytes).flatten().for_each(|line| common::check(&line.text));
});
