//! Solutions, in every format, streamed.

use crate::failure::Failure;
use nqueens::internal::file_name;
use nqueens::{Board, Drawing, Solution, Square};
use std::borrow::Borrow;
use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The largest board that is drawn square by square.
pub(crate) const LARGEST_DRAWN: u32 = 1000;
/// The most boards on one sheet.
const LARGEST_SHEET: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum BoardFormat {
    /// A diagram
    Board,
    /// Rows of 0 and 1
    Matrix,
    /// One line of columns, top row first
    List,
    /// The lists, as JSON
    Json,
    /// A chessboard, or a sheet of them
    Svg,
}

/// How solutions are shown.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub(crate) format: BoardFormat,
    /// The number of the first column, in lists.
    pub(crate) first: u32,
    pub(crate) labels: bool,
    /// Whether more than one was asked for.
    pub(crate) several: bool,
    pub(crate) limit: Option<u64>,
}

pub(crate) struct SolutionPrinter<'a> {
    look: Look,
    n: u32,
    /// What the solutions complete.
    given: Option<&'a Board>,
    grid: Grid,
    sheet: Vec<Drawing>,
    pub(crate) printed: u64,
    /// What has not been written yet, and when it must be.
    pending: Vec<u8>,
    next_write: Instant,
}

/// A diagram or a matrix without its queens.
#[derive(Default)]
struct Grid {
    rows: Vec<String>,
    /// Where a row's first square is, and how far apart its squares are.
    start: usize,
    pitch: usize,
    footer: String,
}

impl Grid {
    fn matrix(n: usize) -> Self {
        Self {
            rows: vec![format!("[{}]\n", vec!["0"; n].join(", ")); n],
            start: 1,
            pitch: 3,
            footer: String::new(),
        }
    }

    fn diagram(n: u32, given: Option<&Board>, labels: bool) -> Self {
        let blocked: HashSet<Square> = given.into_iter().flat_map(Board::blocked).collect();
        let [margin, width] =
            if labels { [n.to_string().len() + 1, file_name(n.saturating_sub(1)).len()] } else { [0, 1] };
        let line = |label: &str, square: &dyn Fn(u32) -> String| {
            let squares: Vec<String> = (0..n).map(|file| format!("{:>width$}", square(file))).collect();
            format!("{:>margin$}{}\n", if labels { label } else { "" }, squares.join(" "))
        };
        let row = |rank: u32| {
            let symbol = |file| if blocked.contains(&Square::new(file, rank)) { "x" } else { "." }.to_owned();
            line(&format!("{} ", rank + 1), &symbol)
        };
        let footer = if labels && n > 0 { line("", &file_name) } else { String::new() };
        Self { rows: (0..n).rev().map(row).collect(), start: margin + width - 1, pitch: width + 1, footer }
    }

    fn write(&self, out: &mut Vec<u8>, solution: &Solution, queen: u8) {
        for (row, &column) in self.rows.iter().zip(solution.columns()) {
            let place = out.len() + self.start + self.pitch * column as usize;
            out.extend(row.as_bytes());
            out[place] = queen;
        }
        out.extend(self.footer.as_bytes());
    }
}

impl<'a> SolutionPrinter<'a> {
    pub(crate) fn new(look: Look, n: u32, given: Option<&'a Board>) -> Result<Self, Failure> {
        let grid = match look.format {
            BoardFormat::List | BoardFormat::Json | BoardFormat::Matrix if look.labels => {
                return Err(Failure::usage("--labels needs --format board or svg"));
            }
            BoardFormat::List | BoardFormat::Json => Grid::default(),
            _ if n > LARGEST_DRAWN => {
                return Err(Failure::usage(format!(
                    "a board of size {n} is too large to draw (the limit is {LARGEST_DRAWN}): use --format list"
                )));
            }
            BoardFormat::Svg => Grid::default(),
            BoardFormat::Matrix => Grid::matrix(n as usize),
            BoardFormat::Board => Grid::diagram(n, given, look.labels),
        };
        let opening = (look.format == BoardFormat::Json).then(|| format!("{{\"n\": {n}, \"solutions\": ["));
        let pending = opening.unwrap_or_default().into_bytes();
        Ok(Self { look, n, given, grid, sheet: Vec::new(), printed: 0, pending, next_write: Instant::now() })
    }

    /// Adds solutions up to the limit, and writes them if there are many or they have waited: someone may be
    /// watching.
    pub(crate) fn take(
        &mut self,
        solutions: impl IntoIterator<Item: Borrow<Solution>>,
    ) -> Result<ControlFlow<()>, Failure> {
        for solution in solutions {
            self.add(solution.borrow())?;
            if Some(self.printed) == self.look.limit {
                return Ok(ControlFlow::Break(()));
            }
        }
        if self.pending.len() >= 1 << 16 || !self.pending.is_empty() && Instant::now() >= self.next_write {
            // The bar stays while solutions go to a file.
            if io::stdout().is_terminal() {
                super::progress::make_way();
            }
            io::stdout().write_all(&self.pending).and_then(|()| io::stdout().flush())?;
            self.pending.clear();
            self.next_write = Instant::now() + Duration::from_millis(50);
        }
        Ok(ControlFlow::Continue(()))
    }

    fn add(&mut self, solution: &Solution) -> Result<(), Failure> {
        self.printed += 1;
        let (out, is_first) = (&mut self.pending, self.printed == 1);
        match self.look.format {
            BoardFormat::List => {
                write_columns(out, solution, self.look.first, b" ");
                out.push(b'\n');
            }
            BoardFormat::Json => {
                out.extend(if is_first { "\n  [" } else { ",\n  [" }.as_bytes());
                write_columns(out, solution, self.look.first, b", ");
                out.push(b']');
            }
            BoardFormat::Matrix if self.look.several => {
                if is_first {
                    writeln!(out, "Solutions for {}-Queens:", self.n)?;
                }
                writeln!(out, "Solution {}:", self.printed)?;
                self.grid.write(out, solution, b'1');
                out.push(b'\n');
            }
            BoardFormat::Matrix => self.grid.write(out, solution, b'1'),
            BoardFormat::Board => {
                out.extend((!is_first).then_some(b'\n'));
                self.grid.write(out, solution, b'Q');
            }
            BoardFormat::Svg if self.sheet.len() == LARGEST_SHEET => {
                return Err(Failure::usage(format!(
                    "a sheet holds at most {LARGEST_SHEET} boards: use --limit, or --format list"
                )));
            }
            BoardFormat::Svg => {
                let drawing = self.given.into_iter().fold(Drawing::of(solution), Drawing::on);
                self.sheet.push(if self.look.labels { drawing.with_chess_labels() } else { drawing });
            }
        }
        Ok(())
    }

    pub(crate) fn finish(&mut self) -> io::Result<()> {
        match self.look.format {
            BoardFormat::Json => self.pending.extend(b"\n]}\n"),
            BoardFormat::Svg if self.printed > 0 => self.pending = Drawing::sheet(&self.sheet).into_bytes(),
            _ => {}
        }
        super::print(&self.pending)
    }
}

fn write_columns<const LEN: usize>(out: &mut Vec<u8>, solution: &Solution, first: u32, between: &[u8; LEN]) {
    for (row, column) in solution.columns().iter().enumerate() {
        if row > 0 {
            out.extend(between);
        }
        match first + column {
            // Lists of millions of solutions have only such numbers, and a branch on their length would be mispredicted.
            small @ ..100 => {
                let digits = [small / 10, small % 10, 0].map(|digit| b'0' + digit as u8);
                let skipped = usize::from(small < 10);
                out.extend([digits[skipped], digits[skipped + 1]]);
                out.truncate(out.len() - skipped);
            }
            large => out.extend(itoa::Buffer::new().format(large).as_bytes()),
        }
    }
}
