//! `nqueens audit`

use crate::Engine;
use crate::cli::failure::Failure;
use crate::cli::options::Hardware;
use crate::cli::output::units::{grouped, plural};
use crate::cli::output::{print_line, progress};
use crate::cli::signals::Signals;
use crate::long::{Audit, Finding, Gathered};
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The checkpoints of one count
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Recount K records, chosen at random [default: all]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    sample: Option<NonZeroUsize>,
    /// Repeat the choices of an earlier audit [default: new ones]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    hardware: Hardware,
}

pub(crate) fn run(arguments: &Arguments, signals: &Signals) -> Result<(), Failure> {
    let (gathered, hardware) = (Gathered::read(&arguments.files)?, &arguments.hardware);
    let (header, seed) =
        (&gathered.header, arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(())));
    let recorded = header.pieces - gathered.missing_pieces();
    if recorded == 0 && header.pieces > 0 && gathered.damage.is_empty() {
        return Err(Failure::usage("there is no record to audit"));
    }
    let (audit, cancel) =
        (Audit::new(&gathered, arguments.sample.map(NonZeroUsize::get), seed), signals.catch());
    let mut show = progress::show(hardware.progress, header.problem.n());
    let cells = hardware.pool()?.install(|| audit.run(hardware.simd, cancel, Some(&mut show)));
    drop(show);

    let (recounted, findings) = (audit.records(), audit.into_findings());
    gathered.damage.iter().try_for_each(|damage| print_line(format_args!("FAIL  {damage}")))?;
    for finding in &findings {
        match finding {
            Finding::WrongRecord { path, piece, recorded, recounted } => {
                print_line(format_args!(
                    "FAIL  {}: piece {piece} is recorded as {recorded}, but recounts as {recounted}",
                    path.display()
                ))?;
            }
            Finding::WrongCell { piece, split, search } => {
                print_line(format_args!(
                    "FAIL  a cell of piece {piece} has {split} solutions by split, but {search} by search"
                ))?;
            }
        }
    }
    let cells = cells?;
    let route = match header.problem.engine() {
        Engine::Split => format!(
            "with the two kernels exchanged, and checked {} with the search engine",
            plural(cells, "cell")
        ),
        _ => "as their mirror images".to_owned(),
    };
    print_line(format_args!(
        "Recounted {} of {} {route} (--seed {seed}).",
        grouped(recounted as u64),
        plural(recorded as usize, "record")
    ))?;
    if !findings.is_empty() || !gathered.damage.is_empty() {
        print_line("FAIL: delete any wrong record's line, and resume that checkpoint to count it again.")?;
        return Err(Failure::ALREADY_REPORTED);
    }
    print_line("PASS: a second route gives the same subtotal for each record that was recounted.")?;
    if (recounted as u64) < recorded {
        print_line(
            "This does not prove the records outside the sample: one wrong record would spoil the total.",
        )?;
    }
    if gathered.missing_pieces() > 0 {
        print_line(format_args!(
            "It does not prove a total: these files lack {} of the {} pieces.",
            grouped(gathered.missing_pieces()),
            grouped(header.pieces)
        ))?;
    }
    Ok(print_line(
        "It does not prove what both routes share: how the count is cut into pieces, and their weights.",
    )?)
}
