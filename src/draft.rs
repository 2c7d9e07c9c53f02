//! A file is written whole under a name of its own, and only then given the name that is meant for it.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use tempfile::{Builder, NamedTempFile};

/// A file of these `parts` that is safe on the disk, and goes away unless it is kept. Its new name has
/// this `prefix` and `suffix`.
///
/// # Errors
/// If the folder does not take a new file, or the disk is full.
pub fn draft(
    folder: &Path,
    [prefix, suffix]: [&str; 2],
    parts: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> io::Result<NamedTempFile> {
    // Made in this way, it has the permissions of any new file.
    let draft =
        Builder::new().prefix(prefix).suffix(suffix).make_in(folder, |path| File::create_new(path))?;
    let mut out = BufWriter::new(draft.as_file());
    parts.into_iter().try_for_each(|part| out.write_all(part.as_ref()))?;
    sync(out.into_inner()?)?;
    Ok(draft)
}

/// Waits for the disk, where the file system can. On macOS, SMB cannot.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    file.sync_data().or_else(|cause| if means_unsupported(&cause) { Ok(()) } else { Err(cause) })
}

fn means_unsupported(cause: &io::Error) -> bool {
    const APPLE_ENOTTY_AND_ENOTSUP: [Option<i32>; 2] = [Some(25), Some(45)];
    matches!(cause.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || cfg!(target_vendor = "apple") && APPLE_ENOTTY_AND_ENOTSUP.contains(&cause.raw_os_error())
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
