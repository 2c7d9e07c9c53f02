//! A checkpoint in use: created whole, locked, and then only added to.

use super::file;
use super::format::{Header, Record};
use super::reader::{Ending, Reader};
use super::recorded::{Entry, Recorded};
use crate::controls::Controls;
use crate::draft::{self, draft};
use crate::engine::Outcome;
use crate::run::{Ledger, PieceState};
use crate::{Error, Notice, Result};
use parking_lot::Mutex;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const SYNC_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Checkpoint<'a> {
    pub(crate) recorded: Recorded,
    path: &'a Path,
    controls: &'a Controls<'a>,
    /// What earlier runs took, and when this one began.
    clock: (Duration, Instant),
    /// Not yet written. Counting threads touch only this, so they never wait for the disk.
    pending: Mutex<Vec<Record>>,
    writer: Mutex<Writer>,
}

struct Writer {
    file: File,
    /// As this run has left it.
    length: u64,
    /// All of this run's records, in case the file is lost.
    records: Vec<Record>,
    /// When the file was last found intact and synced.
    secured: Instant,
    unsynced: bool,
}

impl<'a> Checkpoint<'a> {
    /// Creates a file with a header alone, unless one is there. If `admit` then fails, it is removed again.
    pub(crate) fn create(path: &Path, header: &Header, admit: impl FnOnce() -> Result) -> Result {
        let is_new = file::create(path, [header.line()].into_iter()).map_err(Error::io(path))?;
        if is_new { admit().inspect_err(|_| _ = std::fs::remove_file(path)) } else { Ok(()) }
    }

    /// Opens the file. One that lacks the `expected` header is refused, and left as it was.
    pub(crate) fn open(path: &'a Path, expected: &Header, controls: &'a Controls) -> Result<Self> {
        let (mut file, locked) = file::open_to_write(path)?;
        let (recorded, ending) = {
            let mut reader = Reader::new(path, &file)?;
            (Recorded::accept(&mut reader, expected, &controls.stop())?, reader.ending)
        };
        if is_utf16(&mut file).map_err(Error::io(path))? {
            let advice = "save it as UTF-8";
            bail_in!(path, "this checkpoint is in UTF-16, which can be merged but not added to: {advice}");
        }
        let length = go_to_a_new_line(&mut file, ending).map_err(Error::io(path))?;

        let pieces = recorded.entries.len() as u64;
        let news = [
            (!locked).then_some(Notice::Unlocked),
            recorded.sources[0].damage.clone().map(Notice::Damaged),
            (pieces > 0).then_some(Notice::Resuming { pieces }),
        ];
        news.into_iter().flatten().for_each(|notice| controls.on_notice.call(notice));
        let clock @ (_, secured) = (recorded.earlier(), Instant::now());
        let writer = Mutex::new(Writer { file, length, records: Vec::new(), secured, unsynced: false });
        Ok(Self { clock, recorded, path, controls, pending: Mutex::default(), writer })
    }

    /// Writes the pending records. If `interval` has passed, it also waits for the disk.
    fn write(&self, interval: Duration) -> Result {
        let writer = &mut *self.writer.lock();
        let pending = std::mem::take(&mut *self.pending.lock());
        let is_due = writer.secured.elapsed() >= interval;
        if pending.is_empty() && !is_due {
            return Ok(());
        }
        writer.records.extend_from_slice(&pending);
        if !file::is_intact(self.path, &writer.file, writer.length) {
            return self.write_again(writer);
        }
        let seal = self.recorded.header.seal();
        let lines: String = pending.iter().map(|record| record.line(seal)).collect();
        writer.add(&lines, is_due).map_err(|cause| {
            let advice = "what it holds is safe, and the same command resumes it";
            Error::in_file(self.path, format_args!("cannot write the checkpoint: {cause}; {advice}"))
        })
    }

    /// Saves all the work of a file that is lost: under its name if that is free, and the count goes
    /// on; or else under a new one, which the error gives.
    fn write_again(&self, writer: &mut Writer) -> Result {
        let (recorded @ Recorded { header, .. }, elapsed) = (&self.recorded, self.clock.0);
        let lines = || {
            let record =
                |&entry: &Entry| Record { piece: entry.piece(), outcome: recorded.outcome(entry), elapsed };
            let earlier = recorded.entries.iter().map(record);
            let (records, seal) = (earlier.chain(writer.records.iter().cloned()), header.seal());
            [header.line()].into_iter().chain(records.map(move |record| record.line(seal)))
        };
        if file::create(self.path, lines()).is_ok_and(|created| created) {
            writer.file = file::open_to_write(self.path)?.0;
            writer.length = writer.file.seek(SeekFrom::End(0)).map_err(Error::io(self.path))?;
            self.controls.on_notice.call(Notice::Rewritten);
            return Ok(());
        }
        let rescue = |folder: PathBuf| -> io::Result<PathBuf> {
            Ok(draft(&folder, ["rescued-", ".ckpt"], lines())?.keep()?.1.components().collect())
        };
        let outcome = match rescue(self.path.with_file_name(".")).or_else(|_| rescue(std::env::temp_dir())) {
            Ok(path) => format!("all of its work is now in {}, so resume that", path.display()),
            Err(cause) => format!("its work could not be saved elsewhere: {cause}"),
        };
        bail_in!(self.path, "the checkpoint was changed or removed during the count; {outcome}")
    }
}

impl Writer {
    fn add(&mut self, lines: &str, sync: bool) -> io::Result<()> {
        self.file.write_all(lines.as_bytes())?;
        self.length += lines.len() as u64;
        self.unsynced |= !lines.is_empty();
        if sync {
            if std::mem::take(&mut self.unsynced) {
                draft::sync(&self.file)?;
            }
            self.secured = Instant::now();
        }
        Ok(())
    }
}

impl Ledger for Checkpoint<'_> {
    fn state(&self, piece: u64) -> PieceState {
        self.recorded.state(piece)
    }

    fn earlier(&self) -> Duration {
        self.clock.0
    }

    fn record(&self, piece: u64, outcome: &Outcome) -> Result {
        let (outcome, elapsed) = (outcome.clone(), self.clock.0.saturating_add(self.clock.1.elapsed()));
        self.pending.lock().push(Record { piece, outcome, elapsed });
        Ok(())
    }

    fn is_stored(&self) -> bool {
        true
    }

    fn save(&self, is_last: bool) -> Result {
        self.write(if is_last { Duration::ZERO } else { SYNC_INTERVAL })
    }
}

fn is_utf16(file: &mut File) -> io::Result<bool> {
    let mut mark = [0; 2];
    file.rewind().and_then(|()| file.read_exact(&mut mark))?;
    Ok(matches!(mark, [0xff, 0xfe] | [0xfe, 0xff]))
}

/// Returns the file's new length. A torn record at the end is all that a resume ever removes.
fn go_to_a_new_line(file: &mut File, ending: Ending) -> io::Result<u64> {
    let length = file.seek(SeekFrom::End(0))?;
    match ending {
        Ending::LineEnd => {}
        Ending::Torn(bytes) => file.set_len(length.saturating_sub(bytes))?,
        Ending::Open => file.write_all(b"\n")?,
    }
    file.seek(SeekFrom::End(0))
}

#[cfg(test)]
mod tests;
