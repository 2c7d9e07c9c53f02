//! The sparse kernel, for a colour where few pairs fit: it skips most pairs, and tallies each hit.
//!
//! Each bit of a vector is one placement, and a block is 512 placements that were chosen
//! to share several diagonals. For each block:
//!
//! 1. The walked placements that avoid the shared diagonals are the *candidates*: about one in ten.
//! 2. Each candidate is tested against the whole block.
//! 3. Each pair that fits is a *hit*, and adds one to its place in the table.

use super::bit_queue::BitQueue;
use super::colour::Colour;
use super::lattice::Diagonals;
use super::planes::{DiagonalPlanes, Fitter, MAX_WIDTH, PADDING, PairPlanes, with_row_pairs};
use super::sieve::{Candidates, Step};
use super::slices::Lists;
use super::table::Table;
use super::walk::Walk;
use crate::bits;
use crate::cancel::{Stop, Stopped};
use crate::simd::{MAX_LANES, Vector, prefetch};

/// Placements in a block: a cache line for each plane. Fewer would share more diagonals, but each
/// candidate would cost almost as much.
const BLOCK: usize = 512;
/// A hit is numbered by its walked column set and, in the bits below this, its sliced placement.
const COLUMN_SHIFT: u32 = 16;
/// So hits are tallied for this many sliced placements at a time.
const WINDOW: usize = 1 << COLUMN_SHIFT;
/// Candidates tested between looks at the queue of hits: a bit for each fills a `u64`.
const BATCH: usize = 64;
/// The queue of hits is worked down once it has this many words.
const HIT_BACKLOG: usize = 256;

pub(super) struct Block<V> {
    shared: Diagonals,
    planes: DiagonalPlanes<V>,
}

pub(super) struct Blocks<V> {
    blocks: Vec<Block<V>>,
    /// The table row of each placement.
    rows: Vec<u32>,
}

impl<V> Blocks<V> {
    pub(super) fn thin(&mut self, mut keep: impl FnMut() -> bool) {
        let blocks = std::mem::take(&mut self.blocks).into_iter();
        let (blocks, rows): (_, Vec<_>) = blocks.zip(self.rows.chunks(BLOCK)).filter(|_| keep()).unzip();
        *self = Self { blocks, rows: rows.concat() };
    }
}

#[derive(Clone, Copy)]
struct Member {
    diagonals: Diagonals,
    row: u32,
}

#[inline(always)]
pub(super) fn blocks<V: Vector>(colour: &Colour, lists: Lists) -> Blocks<V> {
    let mut members = Vec::with_capacity(lists.diagonals.len());
    for list in lists.lists {
        members.extend(
            lists.diagonals[list.placements].iter().map(|&diagonals| Member { diagonals, row: list.row }),
        );
    }
    cluster(&mut members, 0);
    let mut blocks = Vec::with_capacity(members.len().div_ceil(BLOCK));
    let mut slot = [PADDING; BLOCK];
    for members in members.chunks(BLOCK) {
        slot.fill(PADDING);
        slot.iter_mut().zip(members).for_each(|(diagonals, member)| *diagonals = member.diagonals);
        let shared = members.iter().fold(PADDING, |shared, member| shared & member.diagonals);
        blocks.push(Block { shared, planes: DiagonalPlanes::new(&colour.sliced.lattice, &slot) });
    }
    Blocks { blocks, rows: members.iter().map(|member| member.row).collect() }
}

/// Orders placements so that each block shares as many diagonals as it can: those on the
/// busiest diagonal go first, and both parts are ordered likewise.
fn cluster(mut members: &mut [Member], shared: Diagonals) {
    const SAMPLE: usize = 256;
    while members.len() > BLOCK {
        let mut uses = [0u32; 64];
        for member in members.iter().step_by(1 + members.len() / SAMPLE) {
            bits::members(member.diagonals & !shared).for_each(|diagonal| uses[diagonal] += 1);
        }
        let Some(busiest) =
            (0..64).filter(|&diagonal| uses[diagonal] > 0).max_by_key(|&diagonal| uses[diagonal])
        else {
            return;
        };
        let mut users = 0;
        for i in 0..members.len() {
            let uses_it = members[i].diagonals >> busiest & 1;
            members.swap(users, i);
            users += uses_it as usize;
        }
        if users < BLOCK {
            return;
        }
        let (users, others) = members.split_at_mut(users / BLOCK * BLOCK);
        cluster(users, shared | 1 << busiest);
        members = others;
    }
}

pub(super) struct Sparse<V> {
    pairs: PairPlanes<V>,
    candidates: Candidates<V>,
    hits: Hits<V>,
}

impl<V: Vector> Sparse<V> {
    pub(super) fn new() -> Self {
        let hits = Hits {
            fits: Box::new([[V::zeroed(); BATCH]; MAX_WIDTH]),
            queue: BitQueue::new(),
            numbers: vec![0; BitQueue::CAPACITY + MAX_LANES],
        };
        Self { pairs: PairPlanes::new(), candidates: Candidates::new(), hits }
    }

    /// Fills the first `columns` columns of a cleared table.
    pub(super) fn count(
        &mut self,
        colour: &Colour,
        sliced: &Blocks<V>,
        walk: &Walk<V>,
        columns: usize,
        table: &mut Table,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        match const { BLOCK / V::BITS } {
            1 => self.count_blocks::<1>(colour, sliced, walk, columns, table, stop),
            2 => self.count_blocks::<2>(colour, sliced, walk, columns, table, stop),
            _ => self.count_blocks::<4>(colour, sliced, walk, columns, table, stop),
        }
    }

    fn count_blocks<const WIDTH: usize>(
        &mut self,
        colour: &Colour,
        sliced: &Blocks<V>,
        walk: &Walk<V>,
        columns: usize,
        table: &mut Table,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let runs_of_slots = self.candidates.start(&walk.sieve, columns);
        // A count that was stopped may have left hits behind.
        self.hits.queue.clear();
        for (blocks, rows) in sliced.blocks.chunks(WINDOW / BLOCK).zip(sliced.rows.chunks(WINDOW)) {
            for (place, block) in blocks.iter().enumerate() {
                stop.poll()?;
                prefetch(&rows[place * BLOCK..rows.len().min((place + 1) * BLOCK)]);
                let fitter = V::enter(
                    #[inline(always)]
                    || {
                        self.pairs.refill::<WIDTH>(
                            &block.planes,
                            &colour.walked.lattice,
                            walk.rows,
                            block.shared,
                        )
                    },
                );
                if let Some(next) = blocks.get(place + 1) {
                    next.planes.prefetch();
                }
                for slots in runs_of_slots.clone() {
                    let candidates = self.candidates.find(&walk.sieve, slots, block.shared);
                    for batch in candidates.chunks(BATCH) {
                        with_row_pairs!(colour.walked.queens().div_ceil(2), PAIRS => {
                            self.hits.test::<PAIRS, WIDTH>(fitter, (place * BLOCK) as u32, &walk.sieve.steps, batch)
                        });
                        self.hits.tally_down_to(HIT_BACKLOG, rows, table);
                    }
                }
            }
            self.hits.tally_down_to(0, rows, table);
        }
        Ok(())
    }
}

struct Hits<V> {
    /// By slot of the block, what each candidate of a batch fits.
    fits: Box<[[V; BATCH]; MAX_WIDTH]>,
    queue: Box<BitQueue>,
    numbers: Vec<u32>,
}

impl<V: Vector> Hits<V> {
    /// Queues the hits of a batch of candidates on the block that starts at placement `first`.
    fn test<const PAIRS: usize, const WIDTH: usize>(
        &mut self,
        fitter: Fitter<V, WIDTH>,
        first: u32,
        steps: &[Step],
        batch: &[u32],
    ) {
        V::enter(
            #[inline(always)]
            || {
                // Storing every result keeps the stores' addresses from waiting on the tests.
                let (fitter, all_fits) = (fitter, &mut *self.fits);
                let mut fit_something = [0u64; WIDTH];
                for (i, &candidate) in (0..BATCH).zip(batch).rev() {
                    let queens = steps[candidate as usize].queens;
                    for slot in 0..WIDTH {
                        let fits = fitter.fits::<PAIRS>(&queens, slot);
                        all_fits[slot][i] = fits;
                        fit_something[slot] = 2 * fit_something[slot] + u64::from(fits.any());
                    }
                }
                let column = |i: usize| u32::from(steps[batch[i] as usize].column) << COLUMN_SHIFT;
                for (slot, fit_something) in fit_something.into_iter().enumerate() {
                    let first = first + (slot * V::BITS) as u32;
                    self.queue
                        .extend(bits::members(fit_something).map(|i| (all_fits[slot][i], column(i) | first)));
                }
            },
        );
    }

    fn tally_down_to(&mut self, backlog: usize, rows: &[u32], table: &mut Table) {
        while self.queue.len() > backlog {
            V::enter(
                #[inline(always)]
                || {
                    let taken = self.queue.take_one_each::<V>(&mut self.numbers);
                    let places = &mut self.numbers[..taken];
                    for hit in &mut *places {
                        *hit = rows[*hit as usize % WINDOW] + (*hit >> COLUMN_SHIFT);
                    }
                    table.add_one_at(places);
                },
            );
        }
    }
}
