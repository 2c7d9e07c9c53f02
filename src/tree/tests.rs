use super::*;
use crate::Counter;
use crate::Error;

fn nodes(board: Board) -> Vec<u128> {
    Tree::new(board).nodes(&Cancel::new()).unwrap()
}

/// The rows are from OEIS A319284, by Peter Luschny.
#[test]
fn nodes_agree_with_the_oeis() {
    let rows: [&[u128]; 13] = [
        &[1],
        &[1, 1],
        &[1, 2, 0],
        &[1, 3, 2, 0],
        &[1, 4, 6, 4, 2],
        &[1, 5, 12, 14, 12, 10],
        &[1, 6, 20, 36, 46, 40, 4],
        &[1, 7, 30, 76, 140, 164, 94, 40],
        &[1, 8, 42, 140, 344, 568, 550, 312, 92],
        &[1, 9, 56, 234, 732, 1614, 2292, 2038, 1066, 352],
        &[1, 10, 72, 364, 1400, 3916, 7552, 9632, 7828, 4040, 724],
        &[1, 11, 90, 536, 2468, 8492, 21362, 37248, 44148, 34774, 15116, 2680],
        &[1, 12, 110, 756, 4080, 16852, 52856, 120104, 195270, 222720, 160964, 68264, 14200],
    ];
    for (n, row) in (0..).zip(rows) {
        assert_eq!(nodes(Board::new(n).unwrap()), row);
    }
}

#[test]
fn each_branch_has_the_solutions_that_begin_with_it() {
    for (n, prefix, blocked, deepest) in [
        (0, &[][..], "", 0),
        (1, &[], "", 1),
        (7, &[], "", 7),
        (8, &[], "a8 h8 c2 f2", 8),
        (8, &[1], "d3", 8),
        (9, &[4], "", 9),
        (6, &[0, 1], "", 3),
        (13, &[], "", 2),
        (14, &[], "a13 c2 h9 g1", 1),
        (13, &[], "b12", 1),
    ] {
        let mut board = Board::new(n).unwrap();
        board.place_prefix(prefix).unwrap();
        blocked.split_whitespace().for_each(|square| board.block(square.parse().unwrap()).unwrap());
        let (solutions, nodes): (Vec<_>, _) = (board.solutions().collect(), nodes(board.clone()));
        assert_eq!(nodes[n as usize], solutions.len() as u128);
        for rows in 0..=deepest {
            let count = |board| Ok(Counter::new(n).board(board).run()?.solutions);
            let branches = Tree::new(board.clone()).divide(rows, &Cancel::new(), count).unwrap();
            assert_eq!(branches.len() as u128, nodes[rows as usize]);
            assert!(branches.is_sorted_by(|a, b| a.prefix < b.prefix));
            assert_eq!(branches.iter().map(|branch| branch.solutions).sum::<u128>(), nodes[n as usize]);
            for branch in branches {
                let below =
                    solutions.iter().filter(|solution| solution.columns().starts_with(&branch.prefix));
                assert_eq!(branch.solutions, below.count() as u128, "{board}{branch:?}");
            }
        }
    }
}

#[test]
fn a_walk_can_be_cancelled() {
    let (tree, cancel) = (Tree::new(Board::new(32).unwrap()), Cancel::new());
    std::thread::scope(|scope| {
        let walk = scope.spawn(|| crate::machine::thread_pool(1)?.install(|| tree.nodes(&cancel)));
        std::thread::sleep(std::time::Duration::from_millis(200));
        cancel.cancel();
        assert!(matches!(walk.join().unwrap(), Err(Error::Cancelled)));
    });
}
