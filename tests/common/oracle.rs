//! A plain backtracker that shares nothing with the engines: no bitboards, symmetry or vectors.
#![allow(dead_code)]

/// Calls `visit` with each solution in lexicographic order, as the column of each row's queen,
/// until it returns false. A queen may stand where `allowed(row, column)`.
pub fn search(n: usize, allowed: &dyn Fn(usize, usize) -> bool, visit: &mut dyn FnMut(&[usize]) -> bool) {
    let mut taken = [vec![false; n], vec![false; 2 * n], vec![false; 2 * n]];
    extend(n, &mut Vec::new(), &mut taken, allowed, visit);
}

fn extend(
    n: usize,
    queens: &mut Vec<usize>,
    taken: &mut [Vec<bool>; 3],
    allowed: &dyn Fn(usize, usize) -> bool,
    visit: &mut dyn FnMut(&[usize]) -> bool,
) -> bool {
    let row = queens.len();
    if row == n {
        return visit(queens);
    }
    for column in 0..n {
        let lines = [column, row + column, row + n - column];
        if (0..3).any(|kind| taken[kind][lines[kind]]) || !allowed(row, column) {
            continue;
        }
        (0..3).for_each(|kind| taken[kind][lines[kind]] = true);
        queens.push(column);
        let go_on = extend(n, queens, taken, allowed, visit);
        queens.pop();
        (0..3).for_each(|kind| taken[kind][lines[kind]] = false);
        if !go_on {
            return false;
        }
    }
    true
}

pub fn solutions_where(n: usize, allowed: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    search(n, allowed, &mut |queens| {
        all.push(queens.to_vec());
        true
    });
    all
}

pub fn solutions(n: usize) -> Vec<Vec<usize>> {
    solutions_where(n, &|_, _| true)
}

pub fn first(n: usize) -> Option<Vec<usize>> {
    let mut first = None;
    search(n, &|_, _| true, &mut |queens| first.replace(queens.to_vec()).is_some());
    first
}

pub fn is_solution(queens: &[usize]) -> bool {
    let n = queens.len();
    let mut taken = [vec![false; n], vec![false; 2 * n], vec![false; 2 * n]];
    queens.iter().enumerate().all(|(row, &column)| {
        column < n
            && [column, row + column, row + n - column]
                .iter()
                .zip(&mut taken)
                .all(|(&line, taken)| !std::mem::replace(&mut taken[line], true))
    })
}
