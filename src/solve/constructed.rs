//! A solution for any N from 4, written down without a search.
//!
//! Two staircases of knight's moves, over the even and then the odd columns, are a solution unless
//! N is 2 or 3 more than a multiple of 6. Those two cases move a few queens to the other end.

use crate::Solution;

pub(super) fn staircases(n: u32) -> Solution {
    // The rule is simplest with columns counted from 1.
    let from = |first: u32| (first..=n).step_by(2);
    let columns: Vec<u32> = match n % 6 {
        2 => from(2).chain([3, 1]).chain(from(7)).chain([5]).map(|column| column - 1).collect(),
        3 => from(4).chain([2]).chain(from(5)).chain([1, 3]).map(|column| column - 1).collect(),
        _ => from(2).chain(from(1)).map(|column| column - 1).collect(),
    };
    Solution::new(columns)
}
