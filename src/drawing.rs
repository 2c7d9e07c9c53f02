//! Chessboards as SVG. The queen is a shape, so that no font is needed.

use crate::board::{Names, file_name};
use crate::{Board, Illegal, Solution, Square};
use std::collections::BTreeSet;

/// The side of a square, in the drawing's units.
const SQUARE: usize = 40;
/// The widest that a sheet asks to be shown, in pixels.
const PIXELS: usize = 1200;

const SHAPES: &str = r##"<g id="queen">
<path d="M11 28 6 13l8 8-1-12 5.5 10L20 7l1.5 12L27 9l-1 12 8-8-5 15zM11 29.5h18l2 5.5H9z"/>
<circle cx="6" cy="12" r="2.2"/><circle cx="13" cy="8" r="2.2"/><circle cx="20" cy="6" r="2.2"/>
<circle cx="27" cy="8" r="2.2"/><circle cx="34" cy="12" r="2.2"/>
</g>
<path id="blocked" d="m13 13 14 14m0-14L13 27" stroke="#6b4a2b" stroke-width="3" stroke-linecap="round"/>"##;

/// A row from the top and a column from the left, both from 0.
type Place = [u32; 2];

/// A picture of queens on a chessboard.
///
/// ```
/// let solution = nqueens::solution(8)?.unwrap();
/// let svg = nqueens::Drawing::of(&solution).with_chess_labels().svg();
/// assert!(svg.starts_with("<svg") && svg.matches("href=\"#queen\"").count() == 8);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Drawing {
    n: u32,
    queens: Vec<Place>,
    /// The queens that are drawn in red.
    marked: BTreeSet<Place>,
    /// The pairs of queens that a red line joins.
    attacks: Vec<[Place; 2]>,
    blocked: Vec<Place>,
    /// For each line in turn, the label of the row and that of the column.
    labels: Vec<[String; 2]>,
}

impl Drawing {
    /// The picture of a solution.
    pub fn of(solution: &Solution) -> Self {
        let queens: Vec<Place> = (0..).zip(solution.columns()).map(|(row, &column)| [row, column]).collect();
        Self::new(queens.len() as u32, queens, Vec::new())
    }

    /// The picture of an illegal solution. Queens that attack each other are red, and a line joins them.
    /// Rows and columns are labelled as in the solution's source.
    ///
    /// ```
    /// use nqueens::{Drawing, Listing, table::Sequence};
    ///
    /// let listing = Listing::read("2 4 3 1".as_bytes(), None, Sequence::All)?;
    /// let svg = Drawing::of_illegal(&listing.first_illegal.unwrap()).svg();
    /// assert_eq!(svg.matches("<line").count(), 1);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn of_illegal(illegal: &Illegal) -> Self {
        let drawing = Self::new(illegal.n, illegal.queens.clone(), illegal.attacks());
        match illegal.board.names {
            Names::Chess => drawing.with_chess_labels(),
            _ => drawing.with_numbers(illegal.board.first),
        }
    }

    fn new(n: u32, queens: Vec<Place>, attacks: Vec<[Place; 2]>) -> Self {
        let marked = attacks.iter().flatten().copied().collect();
        Self { n, queens, marked, attacks, blocked: Vec::new(), labels: Vec::new() }
    }

    /// Shows the board that the solution completes: its given queens in red, and its blocked squares crossed.
    pub fn on(self, board: &Board) -> Self {
        let place = |square: Square| [board.size() - 1 - square.rank(), square.file()];
        let marked = board.queens().map(place).collect();
        Self { marked, blocked: board.blocked().map(place).collect(), ..self }
    }

    /// Labels the ranks and files, as in chess.
    pub fn with_chess_labels(self) -> Self {
        let labels = (0..self.n).map(|line| [(self.n - line).to_string(), file_name(line)]).collect();
        Self { labels, ..self }
    }

    /// Numbers the rows from the top and the columns from the left, starting at `first`.
    pub fn with_numbers(self, first: u32) -> Self {
        let numbers = (u64::from(first)..).take(self.n as usize);
        Self { labels: numbers.map(|number| [number.to_string(), number.to_string()]).collect(), ..self }
    }

    /// The picture as an SVG document.
    pub fn svg(&self) -> String {
        Self::sheet(std::slice::from_ref(self))
    }

    /// Several pictures of one size as an SVG document, in rows.
    pub fn sheet(drawings: &[Self]) -> String {
        let n = drawings.iter().map(|drawing| drawing.n).max().unwrap_or(0) as usize;
        let across = (1..).find(|across| across * across >= drawings.len()).unwrap_or(1);
        let (margin, pair) = (SQUARE / 2, 2 * SQUARE);
        let pitch = n * SQUARE + 2 * margin;
        let (width, height) = (across * pitch, drawings.len().div_ceil(across) * pitch);
        let (shown_width, shown_height) = (width.min(PIXELS), height * width.min(PIXELS) / width);
        // The bottom left square is dark, whatever the size.
        let shift = n % 2 * SQUARE;
        let mut svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="0 0 {width} {height}">
<title>{n} queens</title>
<defs>
{SHAPES}
<pattern id="squares" x="{shift}" width="{pair}" height="{pair}" patternUnits="userSpaceOnUse">
<rect width="{pair}" height="{pair}" fill="#f0d9b5"/>
<path d="M{SQUARE} 0H{pair}V{SQUARE}H0V{pair}H{SQUARE}z" fill="#b58863"/>
</pattern>
</defs>
<rect width="{width}" height="{height}" fill="#fff"/>"##
        );
        for (place, drawing) in drawings.iter().enumerate() {
            let (x, y) = (place % across * pitch + margin, place / across * pitch + margin);
            let elements = drawing.elements().join("\n");
            svg += &format!("\n<g transform=\"translate({x} {y})\" fill=\"#1b1b1b\">\n{elements}\n</g>");
        }
        svg + "\n</svg>\n"
    }

    fn elements(&self) -> Vec<String> {
        let side = self.n as usize * SQUARE;
        let style = r##"fill="url(#squares)" stroke="#4a3320" stroke-width="2""##;
        let mut elements = vec![format!(r#"<rect width="{side}" height="{side}" {style}/>"#)];
        for ends in &self.attacks {
            let [[y1, x1], [y2, x2]] = ends.map(|end| end.map(|line| line as usize * SQUARE + SQUARE / 2));
            let style = r##"stroke="#a3120a" stroke-width="3" opacity=".6""##;
            elements.push(format!(r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" {style}/>"#));
        }
        let draw = |shape: &str, place: &Place, style: &str| {
            let [y, x] = place.map(|line| line as usize * SQUARE);
            format!(r##"<use href="#{shape}" x="{x}" y="{y}"{style}/>"##)
        };
        let colour = |queen| if self.marked.contains(queen) { r##" fill="#a3120a""## } else { "" };
        elements.extend(self.blocked.iter().map(|place| draw("blocked", place, "")));
        elements.extend(self.queens.iter().map(|queen| draw("queen", queen, colour(queen))));
        for (line, [row, column]) in self.labels.iter().enumerate() {
            let middle = line * SQUARE + SQUARE / 2;
            let style = r#"font-family="sans-serif" font-size="11" text-anchor="middle""#;
            elements.push(format!(r#"<text x="-10" y="{}" {style}>{row}</text>"#, middle + 4));
            elements.push(format!(r#"<text x="{middle}" y="{}" {style}>{column}</text>"#, side + 14));
        }
        elements
    }
}
