#!/usr/bin/env bash
# Holds the scalar kernels, which a processor with no SIMD gets, to the same visits as every SIMD level.
# Then runs the tests that compare many threads with one.
set -euo pipefail

result=$(RUSTFLAGS="--cfg carom_scalar" cargo test --locked -p carom-mesh --lib --target-dir target/scalar \
    --config profile.dev.opt-level=0 every_simd_level) || { echo "$result"; exit 1; }
grep '^test result: ok. 1 passed' <<<"$result"

cargo test --locked -p carom-mesh -p carom-query --features carom-query/rayon --tests -- threads batch
