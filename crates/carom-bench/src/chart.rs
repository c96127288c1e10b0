//! The results as one picture: for each case, a dot at its ratio to the fastest peer.

use crate::{
    catalog::{self, BOX3D},
    race::{EMBREE, PARRY, RAPIER},
    table::Table,
};

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const PEERS: [(&str, &str); 4] =
    [(PARRY, "#0072b2"), (EMBREE, "#d55e00"), (BOX3D, "#009e73"), (RAPIER, "#cc79a7")];

/// The ratios that have a line, from the least that is drawn to the greatest.
const TICKS: [f64; 9] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];

/// In pixels.
const WIDTH: usize = 720;
const LABELS: usize = 170;
const HEADING: usize = 64;
const LINE: usize = 17;

pub fn draw(table: &Table) -> String {
    let rows = catalog::ALL
        .iter()
        .map(|row| (row.name, table.closest_rivals(row.name, &PEERS.map(|(peer, _)| peer))));
    let rows: Vec<_> = rows.filter(|(_, cases)| !cases.is_empty()).collect();
    let height = HEADING + LINE * (rows.len() + 1);
    let mut marks = vec![text(10.0, 20, "start", "Times as good as the best peer, which is:")];
    for (place, (peer, _)) in PEERS.into_iter().enumerate() {
        let x = 300.0 + 80.0 * place as f64;
        marks.extend([dot(x, 20, peer), text(x + 9.0, 20, "start", peer)]);
    }
    for tick in TICKS {
        let (x, color) = (x_of(tick), if tick == 1.0 { "#000" } else { "#ddd" });
        marks.push(format!(r#"<path d="M{x:.1} {HEADING}V{}" stroke="{color}"/>"#, height - 4));
        marks.push(text(x, HEADING - 12, "middle", &format!("{tick}×")));
    }
    for (place, (name, cases)) in rows.into_iter().enumerate() {
        let y = HEADING + LINE * place + LINE / 2;
        marks.push(format!(r##"<path d="M{LABELS} {y}H{}" stroke="#f0f0f0"/>"##, WIDTH - 20));
        marks.push(text((LABELS - 10) as f64, y, "end", name));
        marks.extend(cases.into_iter().map(|(peer, ratio)| dot(x_of(ratio), y, peer)));
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}\n</svg>\n",
        marks.join("\n")
    )
}

/// A ratio beyond the last line is drawn on it.
fn x_of(ratio: f64) -> f64 {
    let (least, most) = (TICKS[0], TICKS[TICKS.len() - 1]);
    let share = (ratio.clamp(least, most) / least).log(most / least);
    LABELS as f64 + share * (WIDTH - LABELS - 20) as f64
}

/// The words are the benchmark's own, and need no escaping.
fn text(x: f64, y: usize, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{}" text-anchor="{anchor}">{words}</text>"#, y + 4)
}

fn dot(x: f64, y: usize, peer: &str) -> String {
    let color = PEERS.iter().find(|it| it.0 == peer).map_or("", |it| it.1);
    format!(r#"<circle cx="{x:.1}" cy="{y}" r="4" fill="{color}" opacity=".6"/>"#)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::race::{CAROM, Outcome};

    #[test]
    fn a_case_is_drawn_against_its_fastest_peer() {
        let mut table = Table::default();
        let costs = [(CAROM, 10.0), (PARRY, 80.0), (EMBREE, 20.0)];
        table.add("ray-closest", "<model>", Outcome::of_costs(costs));
        let chart = draw(&table);
        // Twice as quick is three of the eight steps along.
        assert!(chart.contains(r##"cx="368.8" cy="72" r="4" fill="#d55e00""##), "{chart}");
        assert_eq!(chart.matches("<circle").count(), PEERS.len() + 1);
    }
}
