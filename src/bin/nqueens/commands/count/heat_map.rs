//! Counts by square, as a heat map.

use crate::output::units::grouped;
use nqueens::{Square, internal::file_name};

/// Each square with its row, column and count. Rows and columns are from 0 at the top left.
pub(super) fn squares(rows: &[Vec<u128>]) -> impl Iterator<Item = (Square, usize, usize, u128)> {
    rows.iter().enumerate().flat_map(move |(row, counts)| {
        let square = move |column: usize| Square::new(column as u32, (rows.len() - 1 - row) as u32);
        counts.iter().enumerate().map(move |(column, &count)| (square(column), row, column, count))
    })
}

/// From few solutions to many. Each is darker than the last, so the order shows in grey too.
const SHADES: [[f64; 3]; 4] = [[255., 247., 214.], [250., 176., 80.], [205., 62., 44.], [74., 12., 52.]];
/// Of a square that no solution uses.
const UNUSED: &str = "#d8dbe0";

fn shade(share: f64) -> String {
    let place = share * (SHADES.len() - 1) as f64;
    let below = (place as usize).min(SHADES.len() - 2);
    let (from, to, way) = (SHADES[below], SHADES[below + 1], place - below as f64);
    let [red, green, blue] = [0, 1, 2].map(|it| (from[it] + (to[it] - from[it]) * way).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// An SVG. The shades run from the fewest solutions on any square that has some, to the most.
pub(crate) fn heat_map(rows: &[Vec<u128>]) -> String {
    const BOARD: f64 = 480.0;
    let (n, used) = (rows.len(), || rows.iter().flatten().copied().filter(|&count| count > 0));
    let (least, most, side) = (used().min().unwrap_or(0), used().max().unwrap_or(0), BOARD / n.max(1) as f64);
    let stop = |share| format!(r#"<stop offset="{share:.3}" stop-color="{}"/>"#, shade(share));
    let stops: String = (0..SHADES.len()).map(|at| stop(at as f64 / (SHADES.len() - 1) as f64)).collect();
    let title = format!("Solutions with a queen on each square, N = {n}");
    let [fewest, greatest] = [least, most].map(grouped);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="540" height="600" viewBox="-36 -40 540 600" font-family="sans-serif" font-size="11" text-anchor="middle">
<title>{title}</title>
<linearGradient id="shades">{stops}</linearGradient>
<rect x="-36" y="-40" width="540" height="600" fill="#fff"/>
<text x="240" y="-16" font-size="15">{title}</text>
<rect y="514" width="480" height="14" fill="url(#shades)"/>
<text y="544" text-anchor="start">{fewest}</text><text x="480" y="544" text-anchor="end">{greatest}</text>
<g transform="scale({side:.4})" shape-rendering="crispEdges">
"##
    );
    for (name, y, x, count) in squares(rows) {
        let share = count.saturating_sub(least) as f64 / (most - least).max(1) as f64;
        let (fill, count) = (if count == 0 { UNUSED.to_owned() } else { shade(share) }, grouped(count));
        let title = format!("<title>{name}: {count}</title>");
        svg +=
            &format!("<rect x=\"{x}\" y=\"{y}\" width=\"1\" height=\"1\" fill=\"{fill}\">{title}</rect>\n");
    }
    svg += "</g>\n";
    for line in 0..n {
        let (middle, file, rank) = ((line as f64 + 0.5) * side, file_name(line as u32), n - line);
        svg += &format!(r#"<text x="{middle:.0}" y="496">{file}</text>"#);
        svg += &format!("<text x=\"-14\" y=\"{:.0}\">{rank}</text>\n", middle + 4.0);
    }
    svg + "</svg>\n"
}
