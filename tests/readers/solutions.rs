use crate::{all_are_refused, all_give};
use nqueens::table::Sequence;
use nqueens::{Listing, Solution};
use proptest::prelude::*;

fn read(text: &str) -> Result<Listing, String> {
    Listing::read(text.as_bytes(), None, Sequence::All).map_err(|error| error.to_string())
}

fn faults(listing: &Listing) -> Vec<String> {
    listing.faults.iter().map(|fault| format!("{}: {}", fault.line, fault.why)).collect()
}

/// The faults, if there are any.
fn summary(text: &str) -> Result<String, String> {
    let listing @ Listing { n, solutions, complete, .. } = read(text)?;
    let extent = format!("{} {solutions} for N = {n}", if complete { "all" } else { "only" });
    Ok(if listing.is_valid() { extent } else { faults(&listing).join("\n") })
}

#[test]
fn a_list_of_unknown_things_is_reported() {
    assert_eq!(read("[1, 3, 0, 2]\n[Piece('2'), Piece('0')]").unwrap().left_out[0].line, 2);
}

#[test]
fn labels_may_stand_above_numbered_lists() {
    let read = |text: &str| Listing::read(text.as_bytes(), Some(4), Sequence::All).unwrap();
    assert!(read("   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1").is_valid());
    assert_eq!(read("0 1 2 3 4\n1 2 4 1 3").illegal, 1);
    assert_eq!(read("[1, 2, 4, 1, 3]\n[None, 3, 1, 4, 2]").illegal, 1);
}

/// Both solutions for N = 4.
const FORMS: &[&str] = &[
    "2 4 1 3\n3 1 4 2",
    "\u{feff}4\r\n2,4,1,3,\r\n\r\n3;1;4;2\r\n2\r\n",
    "[[1, 3, 0, 2], [2, 0, 3, 1]]",
    "2.0e+00 4.0e+00 1.0e+00 3.0e+00\n3.0,1.0,4.0,2.0",
    "[[1 3 0 2]\n [2 0 3 1]]",
    "```txt\n2 4 1 3\n3 1 4 2\n```",
    "[1, 3, 0, 2]\n[np.int64(2), np.int64(0), np.int64(3), np.int64(1)]",
    "[[Some(1), Some(3), Some(0), Some(2)], [Some(2), Some(0), Some(3), Some(1)]]",
    "[\n  [\n    1,\n    3,\n    0,\n    2\n  ],\n  [\n    2,\n    0,\n    3,\n    1\n  ]\n]",
    "{\"n\": 4, \"solutions\": [\n  [2, 4, 1, 3],\n  [3, 1, 4, 2]\n]}",
    "{\"id\": 1, \"queens\": [2, 4, 1, 3]}\n{\"id\": 2, \"queens\": [3, 1, 4, 2]}",
    "Solution 1: (2, 4, 1, 3)\nSolution 2: (3, 1, 4, 2)\nFound 2 solutions in 0.1 s (4 threads)",
    "2026-01-02 10:00:01 Solution #1: 2 4 1 3\n2026-01-02 10:00:01 Solution #2: 3 1 4 2",
    "{\"solutions\": [[1, 3, 0, 2], [2, 0, 3, 1]], \"seconds\": 0.01}",
    "Solution: 1\n2 4 1 3\nSolution: 2\n3 1 4 2\nSolutions found: 2",
    "1. 2 4 1 3\n2) 3 1 4 2",
    "2,4,1,3;3,1,4,2",
    "#1 2 4 1 3\n# 1 1 2 2\nfound 3 1 4 2",
    "q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];\n----------\n==========",
    "2 [[1, 3, 0, 2], [2, 0, 3, 1]]",
    "List(1, 3, 0, 2)\nList(2, 0, 3, 1)",
    "[]int{1, 3, 0, 2}\n[]int{2, 0, 3, 1}",
    "2024-03-05 10:15:42,118 - INFO - Found: [1, 3, 0, 2]\n2024/03/05 10:15:42 solution 2: [2 0 3 1]",
    "{\n\"solutions\": [\n[2, 4, 1, 3],\n[3, 1, 4, 2]\n],\n\"more\": {\n\"times\": {},\n\"stats\": {}\n}\n}",
    "2 4 1 3\n3 1 4 2\nTime : 0.012s (Solving: 0.01s 1st Model: 0.00s Unsat: 0.00s)",
    "1-\n.Q..\n...Q\nQ...\n..Q.\n2-\n..Q.\nQ...\n...Q\n.Q..\nbranches: 1871",
    "[Queen[row=0, col=1], Queen[row=1, col=3], Queen[row=2, col=0], Queen[row=3, col=2]]\n\
     [{\"row\": 0, \"col\": 2}, {\"row\": 1, \"col\": 0}, {\"row\": 2, \"col\": 3}, {\"row\": 3, \"col\": 1}]",
    "2413\n3142\n2",
    "[\"2413\", \"3142\"]",
    "q1,q2,q3,q4\n2,4,1,3\n3,1,4,2",
    "{0: 1, 1: 3, 2: 0, 3: 2}\n[0/2,1/0,2/3,3/1]",
    "Answer: 1\nq(1,2) q(2,4) q(3,1) q(4,3)\nAnswer: 2\nq(1,3) q(2,1) q(3,4) q(4,2)\nSATISFIABLE",
    "['a2', 'b4', 'c1', 'd3']\nQa3 Qb1 Qc4 Qd2",
    "Solution 1: 1302\nSolution 2: 2031\nNodes: 17",
    "2\n4\n1\n3\n\n3\n1\n4\n2",
    "1\n3\n0\n2\n2\n0\n3\n1",
    "(0, 1) (1, 3) (2, 0) (3, 2)\n(0, 2) (1, 0) (2, 3) (3, 1)",
    "[[[0,1],[1,3],[2,0],[3,2]],[[3,1],[2,3],[1,0],[0,2]]]",
    "1,2 2,4 3,1 4,3\n1,3 2,1 3,4 4,2",
    "row,column\n0,1\n1,3\n2,0\n3,2\n0,2\n1,0\n2,3\n3,1",
    "Queen 1: (1, 2)\nQueen 2: (2, 4)\nQueen 3: (3, 1)\nQueen 4: (4, 3)\n\n(1, 3)\n(2, 1)\n(3, 4)\n(4, 2)",
    "Row 1, Column 2\nRow 2, Column 4\nRow 3, Column 1\nRow 4, Column 3\nNext\nrow=1 col=3\nrow=2 col=1\nrow=3 col=4\nrow=4 col=2",
    "b4 d3 a2 c1\nSolution 2: c4, a3, d2, b1",
    "1Q2/3Q/Q3/2Q1 w - - 0 1\n2Q1/Q3/3Q/1Q2",
    ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..",
    "4\n0100\n0001\n1000\n0010\n\n0010\n1000\n0001\n0100",
    "0\t1\t0\t0\t\n\n0\t0\t0\t1\t\n\n1\t0\t0\t0\t\n\n0\t0\t1\t0\t\n\n\n0, 0, 1, 0,\n1, 0, 0, 0,\n0, 0, 0, 1,\n0, 1, 0, 0,",
    "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]\n[[0. 0. 1. 0.]\n [1. 0. 0. 0.]\n [0. 0. 0. 1.]\n [0. 1. 0. 0.]]",
    "[\n [\".Q..\",  // Solution 1\n  \"...Q\",\n  \"Q...\",\n  \"..Q.\"],\n\n ['..Q.', 'Q...', '...Q', '.Q..']\n]",
    "*** 1 ***\n----\n-*--\n---*\n*---\n--*-\n----\n********\nx x o x\no x x x\nx x x o\nx o x x",
    "  1 2 3 4\n1 . Q . .\n2 . . . Q\n3 Q . . .\n4 . . Q .\n  1 2 3 4\n\n4 # . ♛ .\n3 ♛ # . #\n2 # . # ♛\n1 . ♛ . #\n  a b c d",
    " _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|\n+-+-+-+-+\n| | |Q| |\n+-+-+-+-+\n|Q| | | |\n| | | |Q|\n| |Q| | |",
    "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]\n,,,\n,,X,\nX,,,\n,,,X\n,X,,",
    ". \u{1b}[31mQ\u{1b}[0m . .\n. . . Q\nQ . . .\n. . Q .\n\n..Q.\nQ...\n...Q\n.Q..",
    "[1, 3, 0, 2]\n.Q..\n...Q\nQ...\n..Q.\n[2, 0, 3, 1]\n..Q.\nQ...\n...Q\n.Q..",
    ".Q..\n...Q\nQ...\n..Q.\n1Q2/3Q/Q3/2Q1\n..Q.\nQ...\n...Q\n.Q..\n2Q1/Q3/3Q/1Q2",
    "There are 2 solutions for N = 4:\n[2, 4, 1, 3]\n[3, 1, 4, 2]\nTotal time: 1 s",
    "Board size: 10x10\n1 => [2, 4, 1, 3]\n2 => [3, 1, 4, 2]\nElapsed: 00:00:00.0041237",
    "| ?- queens(4,L).\nL = [2,4,1,3] ? ;\nL = [3,1,4,2] ? ;\n(4 ms) no",
    "| # | Columns |\n|---|---|\n| 1 | 2, 4, 1, 3 |\n| 2 | 3, 1, 4, 2 |",
    "Thread 1: (0,1) (1,3) (2,0) (3,2)\nCount 2: (0,2) (1,0) (2,3) (3,1)",
    "[1] [1, 3, 0, 2]\n[2] [2, 0, 3, 1]\nshape: (2, 4)",
    "2413\n3142\nElapsed: 1234\nAttempts: 1,234",
    "'Q' marks a queen\n.Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..",
];

#[test]
fn solutions_read_as_programs_print_them() {
    all_give(FORMS.iter().map(|&text| (text, "all 2 for N = 4")), summary);
    for text in ["1", "[[0]]", "Q", "Solution 1:\n[1]\n"] {
        assert!(read(text).is_ok_and(|listing| listing.n == 1 && listing.complete), "{text}");
    }
}

#[test]
fn no_lost_or_changed_character_gives_a_wrong_pass() {
    for text in
        FORMS.iter().filter(|text| !text.contains(|c: char| c.is_alphabetic() && c != 'Q' || c == '*'))
    {
        for (at, symbol) in text.match_indices(['Q', '3']).filter(|_| !text.contains("1 2 3 4")) {
            for other in ["", "2", "?"] {
                let changed = format!("{}{other}{}", &text[..at], &text[at + symbol.len()..]);
                assert!(
                    !read(&changed).is_ok_and(|listing| listing.is_valid() && listing.complete),
                    "{changed:?}"
                );
            }
        }
    }
}

#[test]
fn a_fault_has_its_line_and_its_queens() {
    let cases = [
        (
            "2 4 1 3\n\n1 2 3 4",
            "3: the queens on a4 (row 1, column 1) and b3 (row 2, column 2) attack each other along a diagonal",
        ),
        (
            "1 3 0 2\n1 3 1 2",
            "2: the queens on b4 (row 0, column 1) and b2 (row 2, column 1) attack each other along a column",
        ),
        (
            "1 1 1 1",
            "1: the queens on a4 (row 1, column 1) and a3 (row 2, column 1) attack each other along a column",
        ),
        (
            "1 2",
            "1: the queens on a2 (row 1, column 1) and b1 (row 2, column 2) attack each other along a diagonal",
        ),
        (
            "Title\n.Q.Q\n....\nQ...\n..Q.",
            "2: the queens on b4 (row 1, column 2) and d4 (row 1, column 4) attack each other along a row",
        ),
        ("....\n...Q\nQ...\n..Q.", "1: row 1 has no queen"),
        ("-X--\n---X\n----\n--X-", "1: row 3 has no queen"),
        ("1 3 0 2\n3 1 4 2", "2: row 2, column 4 is off the board, which runs from 0 to 3"),
        ("2 4 1 3\n3 1", "2: its size is 2, but N is 4"),
        ("2 4 1 3\n4 2 17", "2: its size is 3, but N is 4"),
        ("2 4 1 3\n4 2000", "2: its size is 2, but N is 4"),
        ("2 4 6 8", "1: row 3, column 6 is off the board, which runs from 1 to 4"),
        (
            "2 4 1 3\n3 1 4 99999999999",
            "2: row 4, column 99999999999 is off the board, which runs from 1 to 4",
        ),
        ("1 3 0 2\n2 0 -1 1", "2: row 2 has no queen: its column is -1"),
        ("b4 d3 a2 c1\nc4 a3 d2 e1", "2: e1 is off the board, which has size 4"),
        ("4 . Q . .\n3 . . . .\n2 Q . . .\n1 . . Q .", "1: rank 3 has no queen"),
        ("0 . Q . .\n1 . . . .\n2 Q . . .\n3 . . Q .", "1: row 1 has no queen"),
        ("Found: 2 4 1 3\nFound: 3 1 4", "2: its size is 3, but N is 4"),
        ("Found: [1, 3, 0, 2]\nFound: []", "2: it has no queens"),
        ("#(1 3 0 2)\n#()", "2: it has no queens"),
        ("[[1,3,0,2],None,[2,0,3,1]]", "1: in solution 2, it has no queens"),
        ("First: b4 d3 a2 c1\nSecond: c4 a3 d2", "2: its size is 3, but N is 4"),
        (
            "First solution: 2413\nSecond solution: 3152",
            "2: row 3, column 5 is off the board, which runs from 1 to 4",
        ),
        ("['1302', '']", "1: in solution 2, it has no queens"),
        ("[[1, 3, 0, 2], [nan, nan, nan, nan]]", "1: in solution 2, it has no queens"),
        ("2 4 6 1 3 5\nNaN,6,2,5,1,4", "2: row 1 has no queen"),
        ("[(1, 3, 0, 2), ()]", "1: in solution 2, it has no queens"),
        ("[[1, 3, 0, 2], [1]]", "1: in solution 2, its size is 1, but N is 4"),
        ("2413\n3152", "2: row 3, column 5 is off the board, which runs from 1 to 4"),
        ("[[2,4,1,3],[3,1,4,2],[2,4,1,3]]", "1: solution 3 repeats solution 1"),
        ("[[2,4,1,3],[3,1,4]]", "1: in solution 2, its size is 3, but N is 4"),
        ("[3, 1, 4, 2]\n[2, 4, 1,\n[2, 4, 1, 3]", "2: its size is 3, but N is 4"),
    ];
    all_give(cases, summary);
}

#[test]
fn doubt_gets_the_line_and_the_cause() {
    let cases = [
        ("", "there is no solution to check"),
        ("No luck\n92", "(line 1 is 'No luck')"),
        ("1,2,4,1,3\n2,3,1,4,2", "line 1: this is no solution for N = 5, but may be meant for N = 4"),
        (" Q\n   Q\nQ\n  Q", "there is no solution to check"),
        ("   0  1  2  3\n0  1  3  0  2", "line 2: this is no solution for N = 5"),
        ("2 4 1 3 3 1 4 2", "line 1: this is no solution for N = 8, but may be meant for N = 4"),
        ("2 4 1 3\n1 3 5 2 4", "line 2: this is no solution for N = 4, but may be meant for N = 5"),
        ("2 4 1 3\n..Q.\nQ...\n...Q\n.Q..", "line 2: this is neither in the form of the other solutions"),
        ("2 4 1 3\n3 l 4 2", "line 2: '3 l 4 2' is neither"),
        ("2 4 6 1 3 5\nten,6,2,5,1,4", "line 2: 'ten,6,2,5,1,4' is neither"),
        ("[1] 2 4 1 3\n[1] 3 1 4 2", "line 1: '[1] 2 4 1 3' is neither"),
        ("Solution 1: 2 4 1 3\nSolution 2: C A D B", "line 2: no solution that can be read follows"),
        ("1: 2 4 1 3\n2:", "line 2: no solution that can be read follows"),
        ("1. 2 4 1 3\n2. \n3. 3 1 4 2", "line 2: no solution that can be read follows"),
        ("[\"2413\", \"3142\", \"241\"]", "line 1: this is neither in the form of the other solutions"),
        ("Solution: 2 4 1 3\nSolution:", "line 2: no solution that can be read follows"),
        ("solution,row,col\n1,1,2\n1,2,4\n1,3,1\n1,4,3", "line 2: this may or may not be meant for N = 3"),
        ("[[1, 3, 0, 2], [inf, inf, inf, inf]]", "inf, inf]]' is neither"),
        ("a2 b4 c1 d3\na0 b4 c1 d3", "line 2: 'a0 b4 c1 d3' is neither"),
        ("List(1, 3, 0, 2)\nList()", "line 2: 'List()' is neither"),
        ("1Q2/3Q/Q3/2Q1\nFEN 2Q/Q2/3Q-1", "line 2: 'FEN 2Q/Q2/3Q-1' is neither"),
        ("[[], []]", "give N with --size"),
        ("[0, 0]", "line 1: these two numbers could be"),
        ("2 4 1 3\n3 1 4 18446744073709551618", "line 2"),
        ("2413\n3l42", "line 2: '3l42' is neither"),
        (".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..", "line 1: this diagram is 4 squares wide and 3 high"),
        (".Q..\n..Q\nQ...\n..Q.", "line 2: the row has 3 squares"),
        (".Q..\n...\u{fffd}\nQ...\n..Q.", "line 2: this is not text in UTF-8"),
        ("2\0 \x004\0", "line 1: this is not text in UTF-8"),
        (&"Q.".repeat(2049), "the limit is 4096"),
    ];
    all_are_refused(cases, summary);
    let numbered = Listing::read("1,2,4,1,3\n2,3,1,4,2".as_bytes(), Some(4), Sequence::All).unwrap();
    assert!(numbered.is_valid() && numbered.complete);
}

#[test]
fn other_lines_are_reported() {
    let listing = read("14200\nFirst: [2, 4, 1, 3] (ok)\n\n-----+\nDone in 3 ms").unwrap();
    let lines: Vec<_> = listing.left_out.iter().map(|remark| (remark.line, &*remark.why)).collect();
    assert_eq!((lines, listing.lines_left_out), (vec![(1, "'14200'"), (5, "'Done in 3 ms'")], 2));
}

#[test]
fn one_line_may_hold_any_number_of_solutions() {
    let row =
        |&column: &u32| format!("'{}♛{}'", "·".repeat(column as usize), "·".repeat(9 - column as usize));
    let board = |solution: Solution| {
        format!("[{}]", solution.columns().iter().map(row).collect::<Vec<_>>().join(", "))
    };
    let text = format!("[{}]", nqueens::solutions(10).unwrap().map(board).collect::<Vec<_>>().join(", "));
    assert!(text.len() > 2 << 16 && read(&text).is_ok_and(|listing| listing.is_valid() && listing.complete));
}

#[test]
fn a_solution_is_parsed_only_if_it_is_one() {
    for n in [1, 4, 20, 33, 70_000] {
        let solution = nqueens::solution(n).unwrap().unwrap();
        assert_eq!(solution.to_string().parse::<Solution>().unwrap(), solution);
        assert_eq!(solution.to_string().replace(' ', "\n").parse::<Solution>().unwrap(), solution);
    }
    for (text, cause) in
        [("2 4 3 1", "attack each other"), ("2413\n3142", "there are 2 solutions"), ("", "no solution")]
    {
        assert!(text.parse::<Solution>().unwrap_err().to_string().contains(cause), "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded::config())]

    /// From N = 17, a solution takes more than one word.
    #[test]
    fn repeats_and_gaps_are_those_of_a_plain_set(n in prop::sample::select(&[5, 6, 8, 17][..]), picks in prop::collection::vec(0..12usize, 1..150), unique: bool) {
        let all: Vec<Solution> = nqueens::solutions(n).unwrap().take(20).collect();
        let picked: Vec<&Solution> = picks.iter().map(|pick| &all[pick % all.len()]).collect();
        let text: String = picked.iter().map(|solution| format!("{solution}\n")).collect();
        let listing = Listing::read(text.as_bytes(), None, if unique { Sequence::Unique } else { Sequence::All }).unwrap();

        let same = |a: &Solution, b: &Solution| a == b || unique && nqueens::Symmetry::ALL.iter().any(|&turn| a.transformed(turn) == *b);
        let original = |at: usize| picked[..at].iter().position(|earlier| same(earlier, picked[at]));
        let repeat = |at| Some(format!("{}: repeats line {}{}", at + 1, original(at)? + 1, if unique { ", up to symmetry" } else { "" }));
        let repeats: Vec<String> = (0..picked.len()).filter_map(repeat).collect();
        prop_assert_eq!(faults(&listing), &repeats[..repeats.len().min(100)]);
        prop_assert_eq!(listing.distinct as usize, picked.len() - repeats.len());
        let missing = nqueens::solutions(n).unwrap().find(|solution| !picked.iter().any(|other| same(solution, other)));
        prop_assert_eq!((listing.complete, listing.first_missing), (missing.is_none(), missing));
    }

    #[test]
    fn a_list_is_legal_if_no_two_queens_attack(columns in (4..7u32).prop_flat_map(|n| prop::collection::vec(0..n, n as usize))) {
        let attack = |a: usize, b: usize| [0, a - b].contains(&(columns[a].abs_diff(columns[b]) as usize));
        let is_legal = (0..columns.len()).all(|a| (0..a).all(|b| !attack(a, b)));
        prop_assert_eq!(Solution::from_columns(columns).is_ok(), is_legal);
    }
}

/// Each of these would take minutes if every part of it began a new attempt at the whole.
#[test]
fn a_long_line_that_goes_wrong_at_its_end_does_not_pass() {
    for part in ["1;Q", "1,x", ",1,", "\".\",", "1/", "."] {
        assert!(!read(&format!("[{}z]", part.repeat(20_000))).is_ok_and(|it| it.is_valid()), "{part}");
    }
}
