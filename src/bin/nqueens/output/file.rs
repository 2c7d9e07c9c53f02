//! The one rule for which files a command may write, and the one way to write them.
//!
//! An output never replaces a checkpoint or another of the command's own files, and a plot replaces only
//! an SVG picture or an empty file. That is checked before any work. A file is then replaced whole, or
//! not at all.

use super::note;
use nqueens::Error;
use nqueens::internal::{CHECKPOINT_MAGIC, draft};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Plot,
    Text,
}

/// A file that the rule lets a command write.
pub(crate) struct Output<'a> {
    pub(crate) path: &'a Path,
    kind: Kind,
}

impl<'a> Output<'a> {
    /// `others` are the files that the command reads or writes for other ends, each with its option.
    pub(crate) fn claim(path: &'a Path, kind: Kind, others: &[(&str, &PathBuf)]) -> Result<Self, Error> {
        let output = Self { path, kind };
        if !is_stream(path) {
            if let Some((option, _)) = others.iter().find(|(_, other)| is_same(path, other)) {
                return Err(Error::in_file(path, format!("{option} names the same file: write to another")));
            }
            output.try_to_write().map_err(|cause| Error::in_file(path, cause))?;
        }
        if kind == Kind::Plot && extension(path).is_some_and(|extension| extension != "svg") {
            note(format_args!("warning: {} will hold SVG, whatever its name says", path.display()));
        }
        Ok(output)
    }

    /// Changes nothing.
    fn try_to_write(&self) -> io::Result<()> {
        let existed = self.path.exists();
        File::options().append(true).create(true).open(self.path)?;
        if existed { self.check_contents() } else { fs::remove_file(destination(self.path)) }
    }

    fn check_contents(&self) -> io::Result<()> {
        let mut start = Vec::new();
        File::open(self.path)?.take(4096).read_to_end(&mut start)?;
        // What is left of a byte-order mark, or of UTF-16, is not graphic.
        let start: String = start.into_iter().filter(u8::is_ascii_graphic).map(char::from).collect();
        let first_element = start.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
        let is_picture = start.starts_with('<') && first_element.is_some_and(|tag| tag.starts_with("svg"));
        if start.starts_with(CHECKPOINT_MAGIC) {
            Err(io::Error::other("this is a checkpoint, which no output replaces: write to another file"))
        } else if self.kind == Kind::Plot && self.has_contents() && !is_picture {
            Err(io::Error::other("a plot replaces only an SVG picture or an empty file: write to another"))
        } else {
            Ok(())
        }
    }

    /// Whether writing it would replace something.
    pub(crate) fn has_contents(&self) -> bool {
        !is_stream(self.path) && self.path.metadata().is_ok_and(|file| file.len() > 0)
    }

    pub(crate) fn write(&self, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        let (path, contents) = (self.path, contents.as_ref());
        let written = match path {
            _ if is_same(path, Path::new("/dev/stdout")) => io::stdout().write_all(contents),
            _ if is_same(path, Path::new("/dev/stderr")) => io::stderr().write_all(contents),
            _ if is_stream(path) => {
                File::options().append(true).open(path).and_then(|mut out| out.write_all(contents))
            }
            // Something else may have taken the name during the work.
            _ if path.exists() => self.check_contents().and_then(|()| replace(&destination(path), contents)),
            _ => replace(&destination(path), contents),
        };
        written.map_err(|cause| Error::in_file(path, cause))
    }
}

/// The file keeps its owner and its permissions.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let through_a_draft = || -> io::Result<()> {
        let draft = draft(&path.with_file_name("."), [".nqueens-", ""], [contents])?;
        if let Ok(old) = path.metadata() {
            #[cfg(unix)]
            std::os::unix::fs::fchown(&draft, Some(old.uid()), Some(old.gid()))?;
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(draft.into_temp_path().persist(path)?)
    };
    through_a_draft().or_else(|cause| match cause.kind() {
        // A writable file can be somebody else's, be in a folder that is not writable, or be mounted on its own.
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem | ErrorKind::ResourceBusy => {
            fs::write(path, contents)
        }
        _ => Err(cause),
    })
}

/// Whether it is a pipe, a device, or something that is already open. Those are added to, not replaced.
fn is_stream(path: &Path) -> bool {
    ["/dev/fd", "/proc"].iter().any(|name| path.starts_with(name))
        || ["/dev/stdout", "/dev/stderr"].iter().any(|name| is_same(path, Path::new(name)))
        || path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

fn is_same(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(a), Ok(b)) = (a.metadata(), b.metadata()) {
        return (a.dev(), a.ino()) == (b.dev(), b.ino());
    }
    destination(a) == destination(b)
}

/// The one name of the file that a path leads to, even if that is yet to be made. So a link stays a link.
fn destination(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.with_file_name(link.read_link().ok()?));
    let links = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS);
    let path = links.last().unwrap_or_default();
    match (path.with_file_name(".").canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}
