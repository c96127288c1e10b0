//! The results, as one Markdown table.

use crate::{
    answer::TOLERANCE,
    catalog::{self, Detail, Row, Unit},
    race::{Outcome, Score},
};

/// How many of the slowest cases to show for a row of many.
const WORST_CASES: usize = 8;
const HEADINGS: [&str; 8] =
    ["Row", "Carom", "Against", "Theirs", "Ratio", "Hits", "Differ", "Wrong"];

type Line = [String; HEADINGS.len()];

#[derive(Default)]
pub struct Table {
    cases: Vec<Case>,
}

struct Case {
    row: &'static str,
    name: String,
    outcome: Outcome,
}

impl Case {
    fn score(&self, name: &str) -> Option<&Score> {
        self.outcome.scores.iter().find(|score| score.name == name)
    }

    fn ours(&self) -> &Score {
        &self.outcome.scores[0]
    }

    fn ratio(&self, rival: &str) -> f64 {
        self.score(rival).map_or(f64::INFINITY, |score| score.cost / self.ours().cost)
    }
}

impl Table {
    pub fn add(&mut self, row: &'static str, case: &str, outcome: Outcome) {
        if let Some(fault) = &outcome.fault {
            eprintln!("WRONG in {row}, {case:?}, {fault}");
        }
        let name = case.escape_debug().to_string().replace('|', "\\|");
        self.cases.push(Case { row, name, outcome });
    }

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    pub fn carom_faults(&self) -> usize {
        self.cases.iter().map(|case| case.ours().wrong).sum()
    }

    /// For each case of a row that one of `peers` ran: the best of them, and Carom's ratio to it.
    pub fn closest_rivals<'a>(&self, row: &str, peers: &[&'a str]) -> Vec<(&'a str, f64)> {
        let closest = |case: &Case| {
            let ratios = peers.iter().map(|&peer| (peer, case.ratio(peer)));
            ratios.filter(|(_, ratio)| ratio.is_finite()).min_by(|a, b| a.1.total_cmp(&b.1))
        };
        self.cases.iter().filter(|case| case.row == row).filter_map(closest).collect()
    }

    /// With `full`, every case gets a line of its own, even in a row of many.
    pub fn render(&self, full: bool) -> String {
        let mut lines = vec![HEADINGS.map(String::from)];
        for row in catalog::ALL {
            let cases: Vec<&Case> = self.cases.iter().filter(|case| case.row == row.name).collect();
            if row.rivals.is_empty() {
                lines.extend(lines_of(row, None, cases.clone(), full));
            }
            for &rival in row.rivals {
                let cases = cases.iter().copied().filter(|case| case.score(rival).is_some());
                lines.extend(lines_of(row, Some(rival), cases.collect(), full));
            }
        }
        let widths: [usize; HEADINGS.len()] = std::array::from_fn(|column| {
            lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0)
        });
        let is_text = |column: usize| matches!(HEADINGS[column], "Row" | "Against");
        let rule = |column: usize| {
            format!("{:->1$}", if is_text(column) { "" } else { ":" }, widths[column])
        };
        lines.insert(1, std::array::from_fn(rule));
        let pad = |(column, cell): (usize, &String)| match is_text(column) {
            true => format!("| {cell:0$} ", widths[column]),
            false => format!("| {cell:>0$} ", widths[column]),
        };
        let table: String = lines
            .iter()
            .map(|line| line.iter().enumerate().map(pad).collect::<String>() + "|\n")
            .collect();
        format!(
            "{table}\nRatio: theirs over Carom's; for a row of many cases, the geometric mean. \
             Differ: answers more than {TOLERANCE} apart.\n\
             Wrong: Carom's / theirs, of those that brute force was asked about.\n"
        )
    }
}

fn lines_of(row: &Row, rival: Option<&str>, mut cases: Vec<&Case>, full: bool) -> Vec<Line> {
    let own_line =
        |prefix: &str, case: &Case| line(format!("{prefix}{}", case.name), row, rival, &[case]);
    let (Detail::Summary, Some(name), false) = (row.detail, rival, cases.is_empty()) else {
        return cases.iter().map(|case| own_line(&format!("{}, ", row.name), case)).collect();
    };
    cases.sort_by(|a, b| a.ratio(name).total_cmp(&b.ratio(name)));
    let ahead = cases.iter().filter(|case| case.ratio(name) >= 1.0).count();
    let label = format!("{}, ahead on {ahead} of {}", row.name, cases.len());
    let shown = cases.iter().take(if full { cases.len() } else { WORST_CASES });
    [line(label, row, rival, &cases)]
        .into_iter()
        .chain(shown.map(|it| own_line("- ", it)))
        .collect()
}

fn line(label: String, row: &Row, rival: Option<&str>, cases: &[&Case]) -> Line {
    let theirs = || cases.iter().filter_map(|case| case.score(rival?));
    let ours = || cases.iter().map(|case| case.ours());
    let our_cost = geometric_mean(ours().map(|s| s.cost));
    let their_cost = rival.map(|_| geometric_mean(theirs().map(|s| s.cost)));
    let hit_rate: Option<f64> = cases.iter().map(|case| case.outcome.hit_rate).sum();
    [
        label,
        amount(our_cost, row.unit),
        rival.unwrap_or_default().into(),
        their_cost.map_or(String::new(), |cost| amount(cost, row.unit)),
        their_cost.map_or(String::new(), |cost| format!("{}×", three_digits(cost / our_cost))),
        hit_rate.map_or(String::new(), |sum| format!("{:.0}%", 100.0 * sum / cases.len() as f64)),
        theirs().map(|score| score.disputed).sum::<usize>().to_string(),
        format!(
            "{} / {}",
            ours().map(|s| s.wrong).sum::<usize>(),
            theirs().map(|s| s.wrong).sum::<usize>()
        ),
    ]
}

fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.fold((0.0, 0.0), |(sum, count), value| (sum + value.ln(), count + 1.0));
    (sum / count).exp()
}

fn amount(value: f64, unit: Unit) -> String {
    match unit {
        Unit::Bytes => format!("{} B", three_digits(value)),
        Unit::Time if value < 1e3 => format!("{} ns", three_digits(value)),
        Unit::Time if value < 1e6 => format!("{} µs", three_digits(value / 1e3)),
        Unit::Time => format!("{} ms", three_digits(value / 1e6)),
    }
}

fn three_digits(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}
