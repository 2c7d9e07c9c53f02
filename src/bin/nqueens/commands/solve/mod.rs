//! `nqueens solve`

mod printer;

use crate::failure::{Failure, NO, Outcome};
use crate::lists::size;
use crate::options::{Given, Workers, seed};
use crate::output::{note, print_line, progress::Gauge};
use nqueens::{Approximator, Board, Error, MAX_CONSTRUCTED, MAX_SAMPLED, MAX_SIZE};
use nqueens::{Solution, Solver, Square, Symmetry};
use printer::{Look, Printer};
use std::io::{self, BufRead, Read};
use std::{borrow::Cow, num::NonZeroU128};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The board's size, up to 10000000; without it or a board, it is asked for
    #[arg(value_parser = size::<MAX_CONSTRUCTED>, allow_negative_numbers = true)]
    n: Option<u32>,
    /// Show every solution, in lexicographic order
    #[arg(long)]
    all: bool,
    /// Show the first K solutions
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..), allow_negative_numbers = true)]
    limit: Option<u64>,
    /// Show the K-th solution of that order, from 1
    #[arg(long, value_name = "K", conflicts_with_all = ["all", "limit", "unique"], allow_negative_numbers = true)]
    nth: Option<NonZeroU128>,
    /// Show a random solution, up to N = 1000, or with --limit K independent ones
    #[arg(long, conflicts_with_all = ["all", "nth", "unique", "order"])]
    random: bool,
    /// Repeat the random solutions of an earlier run with this seed
    #[arg(long, value_name = "S", requires = "random", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Whether the order of --all goes down the rows or along the columns
    #[arg(long, default_value = "rows")]
    order: Order,
    /// Show one solution from each symmetry class
    #[arg(long)]
    unique: bool,
    /// How to show a solution [default: board, or list above N = 1000]
    #[arg(long)]
    format: Option<Look>,
    /// Label the ranks and files of a diagram
    #[arg(long)]
    labels: bool,
    #[command(flatten)]
    workers: Workers,
    #[command(flatten)]
    given: Given,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Order {
    Rows,
    Columns,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let (n, board) = arguments.subject()?;
    let mut printer = Printer::new(arguments, n, board.as_ref())?;
    match &board {
        _ if arguments.random => arguments.draw(n, board.clone(), &mut printer)?,
        Some(board) => arguments.search(board, &mut printer)?,
        None => _ = printer.take(nqueens::solution(n)?.iter().map(|only| arguments.ordered(only)))?,
    }
    printer.finish()?;
    let board = if arguments.given.is_present() { "this board".to_owned() } else { format!("N = {n}") };
    let which = arguments.nth.map(|place| format!(" number {place}")).unwrap_or_default();
    let lacking = Failure::new(NO, format!("there is no solution{which} for {board}"));
    if printer.printed == 0 { Err(lacking) } else { Ok(()) }
}

impl Arguments {
    fn wants_several(&self) -> bool {
        self.all || self.unique || self.limit.is_some()
    }

    /// The size, and the board if one is given or has to be searched.
    fn subject(&self) -> Outcome<(u32, Option<Board>)> {
        let given = self.given.is_present();
        if given && self.unique {
            let cause = "--unique needs an empty board, since a given one has other symmetries or none";
            return Err(Failure::usage(cause));
        }
        let n = if self.n.is_none() && !given { Some(ask_for_size(self.format)?) } else { self.n };
        let needs_a_board = given || (self.wants_several() && !self.random) || self.nth.is_some();
        if needs_a_board && n > Some(MAX_SIZE) {
            return Err(Failure::usage(format!(
                "above N = {MAX_SIZE} there is one constructed solution: no --all, --limit, --nth, --unique or given board; --random --limit K gives several, up to N = {MAX_SAMPLED}"
            )));
        }
        let board = needs_a_board.then(|| self.given.board(n)).transpose()?;
        Ok((board.as_ref().map(Board::size).or(n).unwrap_or_default(), board))
    }

    fn draw(&self, n: u32, board: Option<Board>, printer: &mut Printer) -> Outcome {
        let (gauge, wanted) = (Gauge::new(self.workers.progress, ""), self.limit.unwrap_or(1));
        let sampler = board.map_or_else(|| Approximator::new(n), Approximator::of);
        sampler.seed(seed(self.seed)).threads(self.workers.threads()?).for_each_random(|solutions| {
            let status = |time| format!("{} of {wanted} drawn after {time}", printer.printed);
            gauge.show(format!("N = {n}"), printer.printed as f64 / wanted as f64, status);
            printer.take(solutions)
        })
    }

    /// Going along the columns is going down the rows of the transposed board.
    fn search(&self, board: &Board, printer: &mut Printer) -> Outcome {
        let gauge = Gauge::new(self.workers.progress, "");
        let searched = if self.order == Order::Columns { transposed(board)? } else { board.clone() };
        let solver = Solver::of(searched).threads(self.workers.threads()?).on_progress(|share| {
            let status = |time| format!("{:.3}% searched after {time}", 100.0 * share);
            gauge.show(format!("N = {}", board.size()), share, status);
        });
        let mut take = |solutions: &[Solution]| {
            let wanted = solutions.iter().filter(|solution| !self.unique || solution.is_canonical());
            printer.take(wanted.map(|solution| self.ordered(solution)))
        };
        match self.nth {
            _ if self.wants_several() => solver.for_each(take),
            Some(place) => take(solver.nth(place.get() - 1)?.as_slice()).map(drop),
            None => take(solver.any()?.as_slice()).map(drop),
        }
    }

    fn ordered<'a>(&self, solution: &'a Solution) -> Cow<'a, Solution> {
        match self.order {
            Order::Rows => Cow::Borrowed(solution),
            Order::Columns => Cow::Owned(solution.transformed(Symmetry::Transpose)),
        }
    }
}

/// The board with its rows as columns.
fn transposed(board: &Board) -> Result<Board, Error> {
    let (mut image, n) = (Board::new(board.size())?, board.size());
    let across = |square: Square| Square::new(n - 1 - square.rank(), n - 1 - square.file());
    board.queens().try_for_each(|queen| image.place(across(queen)))?;
    board.blocked().try_for_each(|square| image.block(across(square)))?;
    Ok(image)
}

fn ask_for_size(look: Option<Look>) -> Outcome<u32> {
    const PROMPT: &str = "Enter the number of queens";
    const LONGEST: usize = 1024;
    // The tutorial programs that `matrix` stands in for have the prompt in their output.
    let () = if look == Some(Look::Matrix) { print_line(PROMPT)? } else { note(PROMPT) };
    let mut answer = Vec::new();
    let size = match io::stdin().lock().take(LONGEST as u64).read_until(b'\n', &mut answer) {
        Ok(LONGEST) => Err(format!("the line is too long: the limit is {LONGEST} bytes")),
        Ok(_) => size::<MAX_CONSTRUCTED>(String::from_utf8_lossy(&answer).trim_start_matches('\u{feff}')),
        Err(cause) => Err(cause.to_string()),
    };
    size.map_err(|cause| Failure::usage(format!("standard input: {cause}")))
}
