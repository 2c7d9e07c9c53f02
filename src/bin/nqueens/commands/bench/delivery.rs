//! Where a benchmark's reports go: standard output, a file and a plot.

use super::{plot::plot, report::BenchReport};
use crate::failure::Outcome;
use crate::output::file::{Kind, Output, extension};
use crate::output::{Format, note, print};
use nqueens::Error;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(super) struct Delivery {
    /// How to print the report [default: text; for --output, by its extension]
    #[arg(long, value_parser = Format::Markdown.or_earlier())]
    format: Option<Format>,
    /// Print only the score at the most threads
    #[arg(short, long, conflicts_with_all = ["format", "baseline"])]
    quiet: bool,
    /// Also write the report to FILE
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw score and speed-up against threads
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

/// The output and the plot.
type Files<'a> = [Option<Output<'a>>; 2];

impl Delivery {
    /// Whether nothing will show the rows before the last.
    pub(super) fn is_one_number(&self) -> bool {
        self.quiet && self.output.is_none() && self.plot.is_none()
    }

    pub(super) fn format(&self) -> Format {
        self.format.unwrap_or(Format::Text)
    }

    /// Claims the files to write, so that any trouble shows before there is work to lose.
    pub(super) fn claim<'a>(&'a self, mut others: Vec<(&str, &'a PathBuf)>) -> Outcome<Files<'a>> {
        let output =
            self.output.as_deref().map(|path| Output::claim(path, Kind::Text, &others)).transpose()?;
        others.extend(self.output.iter().map(|path| ("--output", path)));
        let plot = self.plot.as_deref().map(|path| Output::claim(path, Kind::Plot, &others)).transpose()?;
        let is_misnamed = |path: &&PathBuf| format_of(path).zip(self.format).is_some_and(|(a, b)| a != b);
        if let Some(path) = self.output.as_ref().filter(is_misnamed) {
            note(format!("warning: {} will hold what --format says, not what its name does", path.display()));
        }
        Ok([output, plot])
    }

    /// Sends the reports everywhere that they were asked for, even if one place fails. What was
    /// `cut_short` replaces no file, and is printed in full.
    pub(super) fn send(&self, files: Files, reports: &[BenchReport], cut_short: bool) -> Outcome {
        let [output, picture] = files.map(|mut file| {
            if let Some(kept) = file.take_if(|file| cut_short && file.has_contents()) {
                note(format!("note: {} stays as it was, since this run did not finish", kept.path.display()));
            }
            file
        });
        let format = |file: &Output| self.format.or(format_of(file.path)).unwrap_or(Format::Text);
        let saved = output.map_or(Ok(()), |file| file.write(format(&file).render(&reports)));
        let draw =
            |file: Output| file.write(plot(reports).map_err(|cause| Error::in_file(file.path, cause))?);
        let drawn = picture.map_or(Ok(()), draw);
        let printed =
            print(if self.quiet && !cut_short { Format::Bare } else { self.format() }.render(&reports));
        saved.and(drawn)?;
        printed
    }
}

fn format_of(path: &Path) -> Option<Format> {
    match extension(path)?.as_str() {
        "json" => Some(Format::Json),
        "csv" => Some(Format::Csv),
        "md" => Some(Format::Markdown),
        _ => None,
    }
}
