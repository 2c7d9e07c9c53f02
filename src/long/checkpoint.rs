//! A checkpoint in use: created whole, locked, and then only added to.

use super::format::{Header, Record, Seal};
use super::reader::{self, Contents, Damage};
use super::shard::Shard;
use crate::Error;
use crate::engine::Route;
use crate::run::{Ledger, PieceState};
use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const SYNC_INTERVAL: Duration = Duration::from_secs(2);

/// The work of one shard that earlier runs finished.
pub(crate) struct Recorded {
    shard: Shard,
    subtotals: HashMap<u64, u128>,
    elapsed: Duration,
}

impl Recorded {
    pub(crate) fn nothing(shard: Shard) -> Self {
        Self { shard, subtotals: HashMap::new(), elapsed: Duration::ZERO }
    }

    /// Reads a checkpoint without locking or changing it. `expect` is as for [`Checkpoint::open`].
    pub(crate) fn peek(
        path: &Path,
        expect: impl FnOnce(&Header) -> Result<Header, Error>,
    ) -> Result<(Header, Self), Error> {
        let contents = Contents::read(path, reader::open(path, File::options().read(true))?)?;
        let recorded = Self::accept(path, &contents, expect)?;
        Ok((contents.header, recorded))
    }

    fn accept(
        path: &Path,
        contents: &Contents,
        expect: impl FnOnce(&Header) -> Result<Header, Error>,
    ) -> Result<Self, Error> {
        let header = &contents.header;
        header.plan(crate::Simd::Portable, Route::Fastest).map_err(|cause| Error::in_file(path, cause))?;
        if let Some([found, expected]) = header.difference(&expect(header)?) {
            let cause = format!(
                "this checkpoint is for another count ({found}, not {expected}): change the options, or name another file"
            );
            return Err(Error::in_file(path, cause));
        }
        let mut recorded = Self::nothing(header.shard);
        for &Record { piece, subtotal, elapsed } in &contents.records {
            recorded.elapsed = recorded.elapsed.max(elapsed);
            if let Some(other) = recorded.subtotals.insert(piece, subtotal).filter(|&other| other != subtotal)
            {
                return Err(Error::in_file(
                    path,
                    format_args!(
                        "piece {piece} has two values, {other} and {subtotal}: delete both lines to count it again"
                    ),
                ));
            }
        }
        Ok(recorded)
    }

    pub(crate) fn pieces(&self) -> usize {
        self.subtotals.len()
    }
}

impl Ledger for Recorded {
    fn state(&self, piece: u64) -> PieceState {
        match self.shard.owns(piece) {
            true => {
                self.subtotals.get(&piece).map_or(PieceState::Wanted, |&subtotal| PieceState::Done(subtotal))
            }
            false => PieceState::Elsewhere,
        }
    }

    fn earlier(&self) -> Duration {
        self.elapsed
    }
}

pub(crate) struct Checkpoint {
    pub(crate) header: Header,
    pub(crate) recorded: Recorded,
    /// Records that were found damaged. Their pieces are wanted again.
    pub(crate) damage: Option<Damage>,
    /// Whether the file system could lock it.
    pub(crate) locked: bool,
    path: PathBuf,
    seal: Seal,
    opened: Instant,
    /// Lines not yet written. Counting threads touch only this, so they never wait for the disk.
    pending: Mutex<String>,
    /// The file, and when it was first written to after its last sync.
    file: Mutex<(File, Option<Instant>)>,
}

impl Checkpoint {
    /// Creates the file with the header `fresh`, unless it exists. Then `expect` is shown the header
    /// that it has, and says what this run needs. A file that differs is refused, and left as it was.
    pub(crate) fn open(
        path: &Path,
        fresh: &Header,
        expect: impl FnOnce(&Header) -> Result<Header, Error>,
    ) -> Result<Self, Error> {
        if path.symlink_metadata().is_err() {
            create(path, &fresh.line()).map_err(Error::io(path))?;
        }
        let mut file = reader::open(path, File::options().read(true).write(true))?;
        let locked = match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                return Err(Error::in_file(path, "another process is using this checkpoint"));
            }
            outcome => outcome.is_ok(),
        };
        let contents = Contents::read(path, &file)?;
        let recorded = Recorded::accept(path, &contents, expect)?;
        tidy(&mut file, &contents).map_err(Error::io(path))?;
        Ok(Self {
            recorded,
            damage: contents.damage(path),
            locked,
            path: path.to_owned(),
            seal: contents.header.seal(),
            header: contents.header,
            opened: Instant::now(),
            pending: Mutex::default(),
            file: Mutex::new((file, None)),
        })
    }

    /// Writes every record so far through to the disk.
    pub(crate) fn sync(&self) -> Result<(), Error> {
        self.write(Duration::ZERO)
    }

    /// Writes the pending records, and syncs if any has waited `patience` for that.
    fn write(&self, patience: Duration) -> Result<(), Error> {
        let mut guard = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let (file, unsynced_since) = &mut *guard;
        let lines = std::mem::take(&mut *self.pending.lock().unwrap_or_else(PoisonError::into_inner));
        let failed = |cause: io::Error| {
            Error::in_file(
                &self.path,
                format_args!(
                    "cannot write the checkpoint: {cause}; what it holds is safe, and the same command resumes it"
                ),
            )
        };
        if !lines.is_empty() {
            file.write_all(lines.as_bytes()).map_err(failed)?;
            unsynced_since.get_or_insert_with(Instant::now);
        }
        match unsynced_since.take_if(|since| since.elapsed() >= patience) {
            Some(_) => file.sync_data().map_err(failed),
            None => Ok(()),
        }
    }
}

impl Ledger for Checkpoint {
    fn state(&self, piece: u64) -> PieceState {
        self.recorded.state(piece)
    }

    fn earlier(&self) -> Duration {
        self.recorded.earlier()
    }

    fn record(&self, piece: u64, subtotal: u128) -> Result<(), Error> {
        let line = Record { piece, subtotal, elapsed: self.earlier().saturating_add(self.opened.elapsed()) }
            .line(self.seal);
        self.pending.lock().unwrap_or_else(PoisonError::into_inner).push_str(&line);
        Ok(())
    }

    fn tick(&self) -> Result<(), Error> {
        self.write(SYNC_INTERVAL)
    }
}

/// Makes the file appear with its whole header or not at all. If another process gets there first,
/// its file stands.
fn create(path: &Path, header: &str) -> io::Result<()> {
    // Process ids repeat across the machines that share a file system, so the name is random.
    let random = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), path);
    let draft = path.with_file_name(format!(".nqueens-{random:016x}.tmp"));
    let publish = || {
        let mut file = File::create_new(&draft)?;
        file.write_all(header.as_bytes())?;
        file.sync_all()?;
        // A link never replaces a file, but not every file system has links.
        fs::hard_link(&draft, path).or_else(|_| if path.exists() { Ok(()) } else { fs::rename(&draft, path) })
    };
    let outcome = publish();
    // Neither matters enough to stop a count: the draft may be gone, and not all systems sync folders.
    let _ = fs::remove_file(&draft);
    let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
    outcome
}

/// Blanks the damaged lines, so that they are reported once, and moves to the start of a new line.
fn tidy(file: &mut File, contents: &Contents) -> io::Result<()> {
    for (_, bytes) in &contents.damaged {
        file.seek(SeekFrom::Start(bytes.start))?;
        io::copy(&mut io::repeat(b' ').take(bytes.end - bytes.start), file)?;
    }
    file.seek(SeekFrom::End(0))?;
    if contents.ends_with_newline { Ok(()) } else { file.write_all(b"\n") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_is_written_at_once_and_synced_when_it_has_waited() {
        let folder = tempfile::tempdir().unwrap();
        let (path, header) = (
            folder.path().join("c"),
            Header::new(crate::engine::Problem::Split { n: 9 }, Shard::WHOLE).unwrap(),
        );
        let checkpoint = Checkpoint::open(&path, &header, |found| Ok(found.clone())).unwrap();
        let is_synced = || checkpoint.file.lock().unwrap().1.is_none();
        checkpoint.record(0, 0).and_then(|()| checkpoint.write(Duration::MAX)).unwrap();
        assert!(!is_synced() && fs::read_to_string(&path).unwrap().lines().count() == 2);
        checkpoint.file.lock().unwrap().1 = Instant::now().checked_sub(SYNC_INTERVAL);
        checkpoint.tick().unwrap();
        assert!(is_synced());
    }
}
