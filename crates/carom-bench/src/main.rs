//! Races Carom against parry and Embree on the same inputs, and checks every answer.

mod answer;
mod body;
#[cfg(feature = "box3d")]
mod box3d;
mod catalog;
mod chart;
mod convert;
mod embree;
mod failure;
mod heap;
mod model;
mod options;
mod race;
mod random;
mod referee;
mod rows;
mod table;

use crate::{
    failure::Failure,
    options::{Options, selects},
    table::Table,
};
use carom_text::Escaped;
use clap::{Parser, error::ContextValue};
use std::{io::Write, process::ExitCode};

fn main() -> ExitCode {
    let options = Options::try_parse().unwrap_or_else(|usage| {
        if !usage.use_stderr() {
            usage.exit();
        }
        eprint!("{}", escaped(&usage));
        std::process::exit(usage.exit_code())
    });
    run(&options).map_or_else(
        |error| {
            eprintln!("carom-bench: {}", Escaped(error));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The text of a usage error, with the argument that it quotes escaped for a terminal.
fn escaped(usage: &clap::Error) -> String {
    usage.context().fold(usage.to_string(), |text, (_, value)| match value {
        ContextValue::String(quoted) => text.replace(quoted, &Escaped(quoted).to_string()),
        _ => text,
    })
}

fn run(options: &Options) -> Result<(), Failure> {
    if options.list {
        let mut out = std::io::stdout();
        return Ok(catalog::ALL
            .iter()
            .try_for_each(|row| writeln!(out, "{:24}{}", row.name, row.about))?);
    }
    if let Some(name) =
        options.only.iter().find(|name| !catalog::ALL.iter().any(|row| selects(name, row.name)))
    {
        return Err(format!("there is no row {name:?}; --list names them").into());
    }
    if cfg!(debug_assertions) {
        eprintln!("This is not a release build, so the times mean nothing.");
    }
    // In a pool of one, whatever Carom would share out stays on the thread whose time is measured.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let table: Table = pool.install(|| rows::run(options))?;
    if table.is_empty() {
        return Err("no case of those rows has such a name".into());
    }
    std::io::stdout().write_all(table.render(options.full).as_bytes())?;
    if let Some(path) = &options.chart {
        std::fs::write(path, chart::draw(&table))
            .map_err(|error| format!("{}: {error}", path.display()))?;
    }
    match table.carom_faults() {
        0 => Ok(()),
        faults => Err(format!("{faults} of Carom's answers are wrong").into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_usage_error_escapes_the_argument_that_it_quotes() {
        for argument in ["--\x1b[2J\n", "--quick=\x1b[2J\n"] {
            let text = escaped(&Options::try_parse_from(["bench", argument]).err().unwrap());
            assert!(text.contains(r"\u{1b}[2J\n") && !text.contains('\x1b'), "{text:?}");
        }
    }
}
