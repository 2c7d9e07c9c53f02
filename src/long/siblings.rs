//! The checkpoints of a count's other shards, which a new shard must be able to merge with.

use super::format::Header;
use super::reader::Reader;
use super::shard::Shard;
use crate::Result;
use lazy_regex::regex;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

const PLACEHOLDER: &str = "{shard}";
/// No more of the other shards' files are looked for.
const MOST_SIBLINGS: u32 = 1 << 16;

impl Shard {
    /// The checkpoint that this shard has, under a name in which `{shard}` stands for I.
    pub fn checkpoint(self, name: &Path) -> PathBuf {
        let index = self.index().to_string();
        let fill =
            |part: &OsStr| part.to_str().map_or(part.into(), |text| text.replace(PLACEHOLDER, &index).into());
        name.iter().map(fill).collect::<Vec<std::ffi::OsString>>().iter().collect()
    }
}

/// The files that exist, each with its header. One that cannot be read is left for `merge` to report.
#[derive(Default)]
pub(crate) struct Siblings(Vec<(PathBuf, Header)>);

impl Siblings {
    /// Those of a shard whose checkpoint has this name, as the user gave it.
    pub(crate) fn of(shard: Shard, name: &Path) -> Self {
        let is_pattern = name.to_string_lossy().contains(PLACEHOLDER);
        let Some(pattern) = is_pattern.then(|| name.to_owned()).or_else(|| pattern_of(shard, name)) else {
            return Self::default();
        };
        let others = (1..=shard.count().min(MOST_SIBLINGS)).filter(|&index| index != shard.index());
        let read = |index| {
            let other = Shard::new(index, shard.count()).ok()?;
            let path = other.checkpoint(&pattern);
            let header = Reader::header_of(&path).ok()?;
            // A name that was only inferred may be that of some other count's file.
            (is_pattern || header.shard == other).then_some((path, header))
        };
        Self(others.filter_map(read).collect())
    }

    pub(crate) fn first(&self) -> Option<&Header> {
        self.0.first().map(|(_, header)| header)
    }

    /// Fails if a shard with this header would not merge with all of them.
    pub(crate) fn admit(&self, ours: &Header) -> Result {
        const ADVICE: &str = "change the options, or give this count's checkpoints another name";
        for (path, header) in &self.0 {
            let difference = Header { shard: ours.shard, ..header.clone() }.difference(ours);
            let Some([theirs, ours]) = difference else { continue };
            bail_in!(path, "this shard has {theirs}, so one with {ours} would not merge with it: {ADVICE}");
        }
        Ok(())
    }
}

/// The pattern of a name into which a shell or a program has put the shard's number, as in `part-7.ckpt`.
fn pattern_of(shard: Shard, path: &Path) -> Option<PathBuf> {
    let (name, index) = (path.file_name()?.to_str()?, shard.index().to_string());
    let number = regex!("[0-9]+").find_iter(name).filter(|number| number.as_str() == index).last()?;
    Some(path.with_file_name([&name[..number.start()], PLACEHOLDER, &name[number.end()..]].concat()))
}
