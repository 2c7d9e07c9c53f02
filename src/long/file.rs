//! What a checkpoint asks of the file system, and where systems differ in that.

use crate::draft::draft;
use crate::{Error, Result};
use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

/// All of N = 32 in one file would be about 6 GB.
const MOST_GIB: u64 = 64;

pub(super) fn open_to_read(path: &Path) -> Result<File> {
    check_kind(path)?;
    File::open(path).map_err(Error::io(path))
}

/// Opens a file to read it and add to it, and says whether other writers are now kept out.
pub(super) fn open_to_write(path: &Path) -> Result<(File, bool)> {
    const PATIENCE: Duration = Duration::from_secs(5);
    check_kind(path)?;
    let start = Instant::now();
    loop {
        match claim(path, Claim::Alone).map_err(Error::io(path))? {
            Some(claimed) => return Ok(claimed),
            // If no count has the file, it was only being looked at by `is_in_use`, for a moment.
            None if !is_in_use(path) && start.elapsed() < PATIENCE => sleep(Duration::from_millis(1)),
            None => bail_in!(path, "another process is using this checkpoint"),
        }
    }
}

/// Whether a count has the file open to write.
pub(super) fn is_in_use(path: &Path) -> bool {
    check_kind(path).is_ok() && claim(path, Claim::Shared).is_ok_and(|claimed| claimed.is_none())
}

/// A claim to have a file alone excludes any other. Shared ones go together.
#[derive(PartialEq)]
enum Claim {
    Alone,
    Shared,
}

/// The file and whether it is locked, or `None` if another claim stands in the way.
#[cfg(not(windows))]
fn claim(path: &Path, claim: Claim) -> io::Result<Option<(File, bool)>> {
    let file = OpenOptions::new().read(true).append(claim == Claim::Alone).open(path)?;
    Ok(match if claim == Claim::Alone { file.try_lock() } else { file.try_lock_shared() } {
        Err(std::fs::TryLockError::WouldBlock) => None,
        outcome => Some((file, outcome.is_ok())),
    })
}

/// A lock of Windows would keep `merge` out too. Sharing only with readers does not, and it also
/// keeps the file from being deleted or replaced.
#[cfg(windows)]
fn claim(path: &Path, claim: Claim) -> io::Result<Option<(File, bool)>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match OpenOptions::new().read(true).write(claim == Claim::Alone).share_mode(FILE_SHARE_READ).open(path) {
        Err(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        outcome => Ok(Some((outcome?, true))),
    }
}

/// Opening a pipe would wait for ever.
fn check_kind(path: &Path) -> Result {
    match path.metadata().map_err(Error::io(path))? {
        found if !found.is_file() => bail_in!(path, "this is not a checkpoint, which is an ordinary file"),
        found if found.len() > MOST_GIB << 30 => bail_in!(path, "a checkpoint takes at most {MOST_GIB} GiB"),
        _ => Ok(()),
    }
}

/// Whether `path` still names the open file, and nobody else has changed its length.
pub(super) fn is_intact(path: &Path, file: &File, length: u64) -> bool {
    let (Ok(named), Ok(open)) = (path.metadata(), file.metadata()) else { return false };
    #[cfg(unix)]
    let same = {
        use std::os::unix::fs::MetadataExt;
        (named.dev(), named.ino()) == (open.dev(), open.ino())
    };
    #[cfg(not(unix))]
    let same = named.is_file();
    same && open.len() == length
}

/// Makes a file appear whole or not at all, and says whether it did. One that is there stands.
pub(super) fn create(path: &Path, lines: impl Iterator<Item = String>) -> io::Result<bool> {
    let is_taken = || path.symlink_metadata().is_ok();
    if is_taken() {
        return Ok(false);
    }
    let folder = path.with_file_name(".");
    match draft(&folder, [".nqueens-", ""], lines)?.into_temp_path().persist_noclobber(path) {
        Ok(()) => {}
        Err(_) if is_taken() => return Ok(false),
        // Some file systems can only rename over whatever is there.
        Err(refused) => refused.path.persist(path)?,
    }
    // Not all systems sync folders.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(true)
}
