//! The program that `cargo learn` builds round one of the learner's files.
//!
//! Only that build sets `learner`, so no other command ever compiles an exercise.

#[cfg(learner)]
include!(env!("CAROM_LEARN_MAIN"));

#[cfg(not(learner))]
fn main() {
    eprintln!("This program is built and run by `cargo learn NAME`.");
}
