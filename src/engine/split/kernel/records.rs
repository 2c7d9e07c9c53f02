//! Records of a few 32-bit fields, with an array for each field, so that a vector takes many at once.

use crate::simd::{MAX_LANES, Vector, enter};

pub struct Records<const FIELDS: usize> {
    /// The arrays all have one length, which leaves room for a vector after the last record.
    fields: [Vec<u32>; FIELDS],
    len: usize,
}

impl<const FIELDS: usize> Default for Records<FIELDS> {
    fn default() -> Self {
        Self { fields: std::array::from_fn(|_| vec![0; MAX_LANES]), len: 0 }
    }
}

impl<const FIELDS: usize> Records<FIELDS> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Any records that this adds hold stale values, which the caller must overwrite.
    #[inline(always)]
    pub fn resize(&mut self, len: usize) {
        if self.fields[0].len() < len + MAX_LANES {
            self.fields.iter_mut().for_each(|field| field.resize(len + MAX_LANES, 0));
        }
        self.len = len;
    }

    #[inline(always)]
    pub fn fields(&self) -> [&[u32]; FIELDS] {
        self.fields.each_ref().map(|field| &field[..self.len])
    }

    #[inline(always)]
    pub fn fields_mut(&mut self) -> [&mut [u32]; FIELDS] {
        self.fields.each_mut().map(|field| &mut field[..self.len])
    }

    /// The records, a vector at a time. The last vector is made up with whatever lies past them.
    #[inline(always)]
    pub fn vectors<V: Vector>(&self) -> impl Iterator<Item = [V; FIELDS]> {
        let vectors = self.len.div_ceil(V::LANES);
        let fields = self.fields.each_ref().map(|field| &field[..vectors * V::LANES]);
        (0..vectors).map(
            #[inline(always)]
            move |vector| V::load_each(&fields, vector * V::LANES),
        )
    }

    /// The arrays, with room for `most` records and a vector more. The caller resizes them to what it fills.
    #[inline(always)]
    pub fn room(&mut self, most: usize) -> [&mut [u32]; FIELDS] {
        self.resize(most);
        self.fields.each_mut().map(|field| &mut field[..most + MAX_LANES])
    }

    /// Replaces these records with the records of `source` for which `keep` sets the top bit.
    pub fn select<V: Vector>(&mut self, source: &Self, keep: impl Fn(&[V; FIELDS]) -> V) {
        self.len = enter!(V, || {
            let (mut fields, mut len) = (self.room(source.len), 0);
            // This is negative in the lanes that have a record.
            let mut from_the_end = V::lane_numbers().sub(V::splat(source.len as u32));
            for record in source.vectors::<V>() {
                len = (keep(&record) & from_the_end & V::splat(1 << 31)).pack(record, &mut fields, len);
                from_the_end = from_the_end.add(V::splat(V::LANES as u32));
            }
            len
        });
    }

    pub fn extend(&mut self, source: &Self) {
        for (field, more) in self.fields.iter_mut().zip(source.fields()) {
            field.truncate(self.len);
            field.extend_from_slice(more);
            field.extend([0; MAX_LANES]);
        }
        self.len += source.len;
    }

    pub fn with_capacity(records: usize) -> Self {
        let mut empty = Self::default();
        empty.fields.iter_mut().for_each(|field| field.reserve_exact(records));
        empty
    }

    /// Deals each record to the pile that `piles` gives for it.
    pub fn deal(&self, piles: &[u8], count: usize) -> Vec<Self> {
        let mut lengths = [0; 256];
        piles.iter().for_each(|&pile| lengths[usize::from(pile)] += 1);
        let of_length =
            |&len: &usize| Self { fields: std::array::from_fn(|_| vec![0; len + MAX_LANES]), len };
        let mut dealt: Vec<Self> = lengths[..count].iter().map(of_length).collect();
        for (field, values) in self.fields().into_iter().enumerate() {
            let mut places: Vec<_> = dealt.iter_mut().map(|pile| pile.fields[field].iter_mut()).collect();
            for (&pile, &value) in piles.iter().zip(values) {
                places[usize::from(pile)].next().into_iter().for_each(|place| *place = value);
            }
        }
        dealt
    }
}
