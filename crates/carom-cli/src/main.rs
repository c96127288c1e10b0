//! The `carom` command.
#![forbid(unsafe_code)]

mod failure;
mod input;
mod progress;
mod query;

use std::process::ExitCode;

use clap::Parser;

use failure::{Failure, tell};

/// Inspects OBJ models, answers collision queries, and draws both.
#[derive(Parser)]
#[command(name = "carom", version)]
enum Command {
    /// Answer a file of queries, one JSON object a line
    Query(query::Options),
}

fn main() -> ExitCode {
    let outcome = match Command::try_parse() {
        Ok(Command::Query(options)) => query::run(&options),
        Err(usage) => match usage.print() {
            _ if usage.use_stderr() => Err(Failure::Reported),
            printed => printed.map_err(Failure::from),
        },
    };
    match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Message(message)) => {
            tell("error", message);
            ExitCode::FAILURE
        }
    }
}
