//! Solutions, in every format, streamed.

use super::Arguments;
use crate::failure::{Failure, Outcome};
use crate::output::{LARGEST_DRAWN, print, progress};
use itertools::Itertools;
use nqueens::{Board, Drawing, Solution, Square, internal::file_name};
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};
use std::{borrow::Borrow, collections::HashSet, ops::ControlFlow};

/// The most boards on one sheet.
const LARGEST_SHEET: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(super) enum Look {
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

pub(super) struct Printer<'a> {
    arguments: &'a Arguments,
    look: Look,
    /// What the solutions complete.
    given: Option<&'a Board>,
    /// A diagram or a matrix without its queens, where its first square is, and how far apart its squares
    /// and its rows are.
    grid: (String, [usize; 3]),
    sheet: Vec<Drawing>,
    pub(super) printed: u64,
    /// What has not been written yet, and when it must be.
    pending: Vec<u8>,
    next_write: Instant,
}

fn diagram(n: u32, given: Option<&Board>, has_labels: bool) -> (String, [usize; 3]) {
    let blocked: HashSet<Square> = given.into_iter().flat_map(Board::blocked).collect();
    let label_widths = [n.to_string().len() + 1, file_name(n.saturating_sub(1)).len()];
    let [margin, width] = if has_labels { label_widths } else { [0, 1] };
    let line = |label: &str, square: &dyn Fn(u32) -> String| {
        let squares = (0..n).map(|file| format!("{:>width$}", square(file))).join(" ");
        format!("{:>margin$}{squares}\n", if has_labels { label } else { "" })
    };
    let symbol = |file, rank| if blocked.contains(&Square::new(file, rank)) { "x" } else { "." }.to_owned();
    let rows = (0..n).rev().map(|rank| line(&format!("{} ", rank + 1), &|file| symbol(file, rank)));
    let text = rows.chain((has_labels && n > 0).then(|| line("", &file_name))).collect();
    (text, [margin + width - 1, width + 1, margin + n as usize * (width + 1)])
}

impl<'a> Printer<'a> {
    pub(super) fn new(arguments: &'a Arguments, n: u32, given: Option<&'a Board>) -> Outcome<Self> {
        let look = arguments.format.unwrap_or(if n > LARGEST_DRAWN { Look::List } else { Look::Board });
        let (size, mut pending) = (n as usize, Vec::new());
        let grid = match look {
            Look::List | Look::Json | Look::Matrix if arguments.labels => {
                return Err(Failure::usage("--labels needs --format board or svg"));
            }
            Look::Board | Look::Matrix | Look::Svg if n > LARGEST_DRAWN => {
                let cause =
                    format!("a board of size {n} is too large to draw (the limit is {LARGEST_DRAWN})");
                return Err(Failure::usage(cause + ": use --format list"));
            }
            Look::Matrix => {
                (format!("[{}]\n", vec!["0"; size].join(", ")).repeat(size), [1, 3, 3 * size + 1])
            }
            Look::Board => diagram(n, given, arguments.labels),
            _ => Default::default(),
        };
        if look == Look::Json {
            write!(pending, "{{\"n\": {n}, \"solutions\": [")?;
        }
        let (sheet, next_write) = (Vec::new(), Instant::now());
        Ok(Self { arguments, look, given, grid, sheet, printed: 0, pending, next_write })
    }

    /// Adds solutions up to the limit, and writes them if there are many or they have waited: someone may be
    /// watching.
    pub(super) fn take(
        &mut self,
        all: impl IntoIterator<Item: Borrow<Solution>>,
    ) -> Outcome<ControlFlow<()>> {
        for solution in all {
            self.add(solution.borrow())?;
            if Some(self.printed) == self.arguments.limit.or(self.arguments.random.then_some(1)) {
                return Ok(ControlFlow::Break(()));
            }
        }
        if self.pending.len() >= 1 << 16 || !self.pending.is_empty() && Instant::now() >= self.next_write {
            // The bar stays while solutions go to a file.
            io::stdout().is_terminal().then(progress::make_way);
            io::stdout().write_all(&self.pending).and_then(|()| io::stdout().flush())?;
            self.pending.clear();
            self.next_write = Instant::now() + Duration::from_millis(50);
        }
        Ok(ControlFlow::Continue(()))
    }

    fn add(&mut self, solution: &Solution) -> Outcome {
        self.printed += 1;
        let (columns, first, is_first) = (solution.columns(), self.arguments.given.from, self.printed == 1);
        let (out, (grid, [start, across, down])) = (&mut self.pending, &self.grid);
        let draw = |out: &mut Vec<u8>, queen: u8| {
            let corner = out.len() + start;
            out.extend(grid.as_bytes());
            (0..).zip(columns).for_each(|(row, &at)| out[corner + down * row + across * at as usize] = queen);
        };
        match self.look {
            Look::List => write_columns(out, columns, first, b" ", ["", "\n"]),
            Look::Json => write_columns(out, columns, first, b", ", [&",\n  ["[is_first.into()..], "]"]),
            Look::Matrix if self.arguments.wants_several() => {
                let title = is_first.then(|| format!("Solutions for {}-Queens:\n", columns.len()));
                writeln!(out, "{}Solution {}:", title.unwrap_or_default(), self.printed)?;
                draw(out, b'1');
                out.push(b'\n');
            }
            Look::Matrix => draw(out, b'1'),
            Look::Board => {
                out.extend((!is_first).then_some(b'\n'));
                draw(out, b'Q');
            }
            Look::Svg if self.sheet.len() == LARGEST_SHEET => {
                let cause =
                    format!("a sheet holds at most {LARGEST_SHEET} boards: use --limit, or --format list");
                return Err(Failure::usage(cause));
            }
            Look::Svg => {
                let drawing = self.given.into_iter().fold(Drawing::of(solution), Drawing::on);
                self.sheet.push(if self.arguments.labels { drawing.with_chess_labels() } else { drawing });
            }
        }
        Ok(())
    }

    pub(super) fn finish(&self) -> Outcome {
        match self.look {
            Look::Json => print([&self.pending[..], b"\n]}\n"].concat()),
            Look::Svg if self.printed > 0 => print(Drawing::sheet(&self.sheet)),
            _ => print(&self.pending),
        }
    }
}

fn write_columns<const N: usize>(out: &mut Vec<u8>, all: &[u32], first: u32, gap: &[u8; N], ends: [&str; 2]) {
    out.extend(ends[0].as_bytes());
    for column in all {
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
        out.extend(gap);
    }
    out.truncate(out.len() - N * all.len().min(1));
    out.extend(ends[1].as_bytes());
}
