//! The lines of a checkpoint. `docs/checkpoint-format.md` is the specification.
//!
//! ```text
//! nqueens-checkpoint 2 n=12 engine=split board=empty by-column=no by-square=no shard=1/1 pieces=35 1f0c9a52
//! 7 1840 12 5be01a7c
//! ```

use super::shard::Shard;
use crate::engine::split::Cut;
use crate::engine::{Detail, Outcome, Pieces, Plan, Problem, Route};
use crate::run::{Ledger, PieceState};
use crate::{Board, Error, MAX_SIZE, Result, Simd};
use itertools::Itertools;
use lazy_regex::regex_is_match;
use std::path::Path;
use std::time::Duration;

/// The first word of every checkpoint.
pub const MAGIC: &str = "nqueens-checkpoint";
pub(crate) const NEWEST_FORMAT: u32 = 2;
/// Q(32) is near 2⁷⁵, and there are under 2³² pieces: so no sum of subtotals this small can wrap.
const SUBTOTAL_LIMIT: u128 = 1 << 96;

/// Says what a file is a checkpoint of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Header {
    pub(crate) problem: Problem,
    pub(crate) shard: Shard,
    /// In the whole problem.
    pub(crate) pieces: u64,
}

/// One finished piece.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Record {
    pub(super) piece: u64,
    pub(super) outcome: Outcome,
    /// How long all the runs on this file had taken by then.
    pub(super) elapsed: Duration,
}

/// The CRC-32 of a header. Each record's continues from it, so a record fits no other file.
#[derive(Clone, Copy)]
pub(super) struct Seal(u32);

impl Seal {
    const NONE: Self = Self(0);

    fn after(self, text: &str) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(text.as_bytes());
        Self(hasher.finalize())
    }

    fn line(self, text: &str) -> String {
        format!("{text} {:08x}\n", self.after(text).0)
    }

    /// A line's text, if its checksum is right.
    fn open(self, line: &str) -> Option<&str> {
        let (text, checksum) = line.rsplit_once(' ')?;
        (checksum == format!("{:08x}", self.after(text).0)).then_some(text)
    }
}

impl Header {
    pub(crate) fn new(problem: Problem, shard: Shard) -> Result<Self> {
        let pieces = problem.plan(Simd::Portable, Route::Fastest)?.pieces();
        Ok(Self { problem, shard, pieces })
    }

    /// Plans the problem, or says why a header with a sound checksum still cannot be right.
    pub(super) fn plan(&self, simd: Simd, route: Route) -> Result<Box<dyn Plan>> {
        let plan = self.problem.plan(simd, route)?;
        if plan.pieces() != self.pieces {
            bail!(Invalid, "the header gives {} pieces, but its problem has {}", self.pieces, plan.pieces());
        }
        Ok(plan)
    }

    /// The oldest format that has the problem's pieces, so that older programs can read what they can count.
    pub(crate) fn format(&self) -> u32 {
        match self.problem.pieces {
            Pieces::Prefixes { .. } => 1,
            Pieces::Squares => 2,
            Pieces::Bands(cut) => cut.format(),
        }
    }

    /// Everything that says which problem it is and how it was cut, by name.
    fn fields(&self) -> Vec<(&'static str, String)> {
        let Problem { board, detail, pieces } = &self.problem;
        let rows = board.to_string().trim_end().replace('\n', "/");
        let is = |asked| if *detail == asked { "yes" } else { "no" }.to_owned();
        let mut fields = vec![
            ("n", self.problem.n().to_string()),
            ("engine", self.problem.engine().to_string()),
            ("board", if board.is_empty() { "empty".to_owned() } else { rows }),
            ("by-column", is(Detail::ByColumn)),
            ("by-square", is(Detail::BySquare)),
            ("format", self.format().to_string()),
        ];
        if let Pieces::Prefixes { depth } = pieces {
            fields.push(("depth", depth.to_string()));
        }
        fields.extend([("shard", self.shard.to_string()), ("pieces", self.pieces.to_string())]);
        fields
    }

    /// The first field in which two headers differ, as each of them has it.
    pub(super) fn difference(&self, other: &Self) -> Option<[String; 2]> {
        let (ours, theirs) = self.fields().into_iter().zip(other.fields()).find(|(a, b)| a != b)?;
        Some([ours, theirs].map(|(name, value)| format!("{name}={value}")))
    }

    fn text(&self) -> String {
        let left_out: &[&str] = match self.problem.pieces {
            Pieces::Bands(Cut::Format1) => &["format", "board", "by-column", "by-square"],
            Pieces::Prefixes { .. } => &["format", "by-square"],
            _ => &["format"],
        };
        let fields = self.fields().into_iter().filter(|(name, _)| !left_out.contains(name));
        let fields = fields.map(|(name, value)| format!(" {name}={value}"));
        format!("{MAGIC} {}{}", self.format(), fields.collect::<String>())
    }

    pub(super) fn seal(&self) -> Seal {
        Seal::NONE.after(&self.text())
    }

    pub(super) fn line(&self) -> String {
        Seal::NONE.line(&self.text())
    }

    /// The first `line` of the file at `path`.
    pub(super) fn parse(line: &str, path: &Path) -> Result<Self> {
        let mut words = line.split(' ');
        if words.next() != Some(MAGIC) {
            let why = format!("it does not start with '{MAGIC}'");
            bail_in!(path, "this is not a checkpoint, or its header is damaged: {why}");
        }
        let format = words.next().and_then(|word| word.parse::<u64>().ok());
        if let Some(format) = format.filter(|&format| format > NEWEST_FORMAT.into()) {
            let newer = format!("which is newer than this program's {NEWEST_FORMAT}");
            bail_in!(path, "this checkpoint has format {format}, {newer}: upgrade nqueens");
        }
        let damaged = |why| Error::in_file(path, format_args!("the header is damaged: {why}"));
        let text = Seal::NONE.open(line).ok_or(damaged("its checksum is wrong"))?;
        // Writing it again catches fields that are unknown, repeated or out of order.
        let header = Self::from_fields(text).filter(|header| header.text() == text);
        header.ok_or(damaged("its fields make no sense"))
    }

    fn from_fields(text: &str) -> Option<Self> {
        let field = |name: &str| text.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
        let n = field("n")?.parse().ok().filter(|&n| n <= MAX_SIZE)?;
        let board = board_of(n, field("board").unwrap_or("empty"))?;
        let detail = match ["by-column", "by-square"].map(|name| field(name) == Some("yes")) {
            [_, true] => Detail::BySquare,
            [true, _] => Detail::ByColumn,
            _ => Detail::Total,
        };
        let pieces = match (field("engine")?, detail) {
            ("split", _) => Pieces::Bands(Cut::of_format(text.split(' ').nth(1)?.parse().ok()?)?),
            (_, Detail::BySquare) => Pieces::Squares,
            _ => Pieces::Prefixes { depth: field("depth")?.parse().ok()? },
        };
        let problem = Problem { board, detail, pieces };
        Some(Self { problem, shard: field("shard")?.parse().ok()?, pieces: field("pieces")?.parse().ok()? })
    }

    /// How many pieces in a row go to each of `shards` shards. In format 2 it is as many as leave each
    /// shard 64 turns, since every shard that has a piece of a band has to make the band's slices.
    pub(super) fn stretch(&self, shards: u32) -> u64 {
        if self.format() == 1 { 1 } else { (self.pieces / 64 / u64::from(shards)).clamp(1, 256) }
    }

    /// The one of `shards` shards that a piece is dealt to.
    pub(super) fn shard_of(&self, piece: u64, shards: u32) -> Shard {
        Shard::at_turn(piece / self.stretch(shards), shards)
    }

    pub(super) fn has_piece(&self, piece: u64) -> bool {
        piece < self.pieces && self.shard_of(piece, self.shard.count()) == self.shard
    }

    /// The pieces that are dealt to a shard.
    pub(super) fn pieces_of(&self, shard: Shard) -> impl Iterator<Item = u64> {
        let stretch = self.stretch(shard.count());
        let turns = shard.turns(self.pieces.div_ceil(stretch));
        turns.flat_map(move |turn| turn * stretch..self.pieces.min((turn + 1) * stretch))
    }
}

/// The board of a header's `board=`. It takes exactly what a header is written with, and does not use
/// the reader of users' boards, so that no change to that reader can change what a stored file means.
fn board_of(n: u32, text: &str) -> Option<Board> {
    let mut board = Board::new(n).ok()?;
    if text == "empty" {
        return Some(board);
    }
    let (rows, n): (Vec<&str>, _) = (text.split('/').collect(), n as usize);
    if rows.len() != n || rows.iter().any(|row| row.len() != n) {
        return None;
    }
    for (place, symbol) in rows.concat().bytes().enumerate() {
        let square = board.square(place / n, place % n);
        match symbol {
            b'.' => {}
            b'Q' => board.place(square).ok()?,
            b'x' => board.block(square).ok()?,
            _ => return None,
        }
    }
    Some(board)
}

/// Wants its shard's pieces, and keeps none.
impl Ledger for Header {
    fn state(&self, piece: u64) -> PieceState {
        let is_own = self.shard == Shard::WHOLE || self.has_piece(piece);
        if is_own { PieceState::Wanted } else { PieceState::Elsewhere }
    }
}

impl Record {
    pub(super) fn line(&self, seal: Seal) -> String {
        let eighths: String = self.outcome.eighths.iter().map(|eighths| format!(",{eighths}")).collect();
        seal.line(&format!("{} {}{eighths} {}", self.piece, self.outcome.subtotal, self.elapsed.as_millis()))
    }

    /// `None` if the line is damaged. Its subtotal is followed by so many `eighths`.
    pub(super) fn parse(line: &str, seal: Seal, eighths: usize) -> Option<Self> {
        let (piece, counts, millis) = seal.open(line)?.split(' ').collect_tuple()?;
        let mut counts = counts.split(',').map(|it| it.parse().ok().filter(|&count| count < SUBTOTAL_LIMIT));
        let outcome = Outcome { subtotal: counts.next()??, eighths: counts.collect::<Option<_>>()? };
        let (piece, elapsed) = (piece.parse().ok()?, Duration::from_millis(millis.parse().ok()?));
        (outcome.eighths.len() == eighths).then_some(Self { piece, outcome, elapsed })
    }

    /// Whether a write of some record, cut short, could have left this.
    pub(super) fn could_start_with(text: &str) -> bool {
        // It has three fields of numbers, and then a checksum, which cannot be whole.
        let is_in_order = regex_is_match!("^(([0-9,]+ ){0,2}[0-9,]*|([0-9,]+ ){3}[0-9a-f]{0,7})$", text);
        is_in_order && text.split([' ', ',']).all(|number| number.len() < 30)
    }
}
