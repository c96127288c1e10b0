//! The command line.

use clap::Parser;
use std::path::PathBuf;

/// Races Carom against parry, and against Embree 4 when EMBREE_DIR names its installation.
///
/// Fails when one of Carom's answers is wrong, never because of a time. Run it with --release.
#[derive(Parser)]
#[command(bin_name = "carom-bench")]
pub struct Options {
    /// OBJ models for the mesh rows, beside the generated terrain and level [default: a generated
    /// rock]
    pub paths: Vec<PathBuf>,
    /// Run only these rows; a name also selects the rows that start with it and a hyphen
    #[arg(long, value_name = "ROW", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Run only the cases (models, pairs or sizes) whose names contain this
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    case: Vec<String>,
    /// Use small inputs and one round: checks the answers, but the times mean little
    #[arg(long)]
    pub quick: bool,
    /// Print every case, even of a row that has hundreds
    #[arg(long)]
    pub full: bool,
    /// Also draw each case's ratio to its fastest peer, as SVG
    #[arg(long, value_name = "FILE")]
    pub chart: Option<PathBuf>,
    /// List the rows and stop
    #[arg(long)]
    pub list: bool,
}

impl Options {
    pub fn wants(&self, row: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|name| selects(name, row))
    }

    pub fn wants_case(&self, case: &str) -> bool {
        self.case.is_empty() || self.case.iter().any(|text| case.contains(text))
    }

    /// How many queries to run where a full run has `count`.
    pub fn count(&self, count: usize) -> usize {
        if self.quick { (count / 16).max(4) } else { count }
    }
}

pub fn selects(name: &str, row: &str) -> bool {
    row.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}
