use super::*;
use proptest::prelude::*;

const CLEAN: &str = ".Q..\n...x\nx...\n....\n";

fn error(text: &str) -> String {
    text.parse::<Board>().unwrap_err().to_string()
}

#[test]
fn a_board_reads_as_people_save_it() {
    for text in [
        ".Q..\r\n...x\r\nx...\r\n....",
        ".Q..\r...x\rx...\r....\r",
        "\u{feff}. q . .\n.\t.\t.\tX\n\n# . . .\n. . . .  \n",
        "My puzzle\n# by a friend\n.♛..\n…#\n#...\n….\nEnd.\n",
        "  a b c d\n4 . Q . . 4\n3 . . . x 3\n2 x . . . 2\n1 . . . . 1\n  A B C D\n",
        "4\n1 2 3 4\n.,Q,.,.\n.;.;.;x\n\"x\",\".\",\".\",\".\"\n.,.,.,.,,\n",
        "+---+---+---+---+\n| . | Q | . | . |\n| . | . | . | x |\n| x | . | . | . |\n| . | . | . | . |\n+---+---+---+---+",
        "##########\n#\n4: .Q..\n3: ...x\n2: x...\n1: ....\n",
    ] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), CLEAN, "{text:?}");
    }
}

#[test]
fn matrices_lists_and_rows_of_hashes_are_boards() {
    let solved = ".Q..\n...Q\nQ...\n..Q.\n";
    for (text, board) in [
        ("Enter the number of queens\n[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]\n", solved),
        ("#\n2 4 1 3\n", solved),
        ("[1]\n", "Q\n"),
        ("#.\n##\n", "x.\nxx\n"),
    ] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), board);
    }
    let labels: Vec<String> = (0..28).map(file_name).collect();
    assert_eq!(
        format!("{}\n{}", labels.join(" "), Board::new(28).unwrap()).parse::<Board>().unwrap().size(),
        28
    );
}

#[test]
fn doubt_gets_the_line_and_the_cause() {
    for (text, cause) in [
        (".Q..\n...\n....\n....", "line 2: the row has 3 squares"),
        (".Q..\n..O.\n....\n....", "line 2: '..O.' has 'O'"),
        (".O..\n....\n....\n....", "line 1: '.O..' has 'O'"),
        (".Q..\nsee below\n....\n....\n....", "line 2: 'see below'"),
        (".Q..\n....\n....", "line 3: there are 3 rows of 4"),
        ("####\n.Q..\n....\n....\n....", "line 1 was read as a row of blocked squares"),
        (".Q..\n#..\n....\n....", "line 2 was read as a comment"),
        ("1 .Q\n2 ..", "line 1: this is rank 2, but it is labelled 1"),
        ("b a\n.Q\n..", "line 1: the files run backwards"),
        ("a b c\n.Q\n..", "line 1: 3 files are labelled"),
        ("3\n.Q\n..", "line 1: the size is given as 3"),
        ("0 1\n0 0\n2 0", "line 3: numbers beside a diagram"),
        ("2 4 1 3\n3 1 4 2", "line 2: this is a second list"),
        ("1 3 0 2", "line 1: column 0 is off the board"),
        ("", "there is no board"),
        (&".".repeat(33), "line 1: the row has 33 squares"),
        (&"\n".repeat(Board::MAX_TEXT_BYTES + 1), "at most 1048576 bytes"),
    ] {
        assert!(error(text).contains(cause), "{cause}: {}", error(text));
    }
    assert_eq!(Board::from_text(CLEAN, Some(5)).unwrap_err().to_string(), "the board has size 4, but N is 5");
}

#[test]
fn squares_are_named_as_in_chess() {
    for (name, file, rank) in [("a1", 0, 0), ("z9", 25, 8), ("aa27", 26, 26), ("af32", 31, 31)] {
        assert_eq!(name.to_uppercase().parse::<Square>().unwrap(), Square::new(file, rank));
        assert_eq!(Square::new(file, rank).to_string(), name);
    }
    for name in ["", "a", "4", "a0", "4a", "a+4", "é4", "a1b", "aaaaaaa1", "a99999999999"] {
        assert!(name.parse::<Square>().is_err(), "{name}");
    }
}

#[test]
fn a_board_knows_what_is_safe() {
    let mut board: Board = CLEAN.parse().unwrap();
    let safe = (0..5)
        .flat_map(|file| (0..5).map(move |rank| Square::new(file, rank)))
        .filter(|&square| board.is_safe(square));
    assert_eq!(safe.map(|square| square.to_string()).collect::<Vec<_>>(), ["a1", "c1", "c2", "d1"]);
    assert!(board.place(Square::new(0, 1)).unwrap_err().to_string().contains("a2 is blocked"));
    assert!(board.block(Square::new(1, 3)).is_err());
    assert!(board.place(Square::new(4, 0)).unwrap_err().to_string().contains("e1 is off the board"));
    assert_eq!(board.to_string(), CLEAN);
}

#[test]
fn symmetries_move_queens_as_they_are_named() {
    let solution = Solution::new(vec![0, 4, 7, 5, 2, 6, 1, 3]);
    let after =
        |steps: &[Symmetry]| steps.iter().fold(solution.clone(), |image, &step| image.transformed(step));
    use Symmetry::*;
    assert_eq!(after(&[QuarterTurn]).columns()[0], 7, "the top left corner turns to the top right");
    assert_eq!(after(&[Mirror]).columns(), [7, 3, 0, 2, 5, 1, 6, 4]);
    assert_eq!(after(&[Flip]).columns(), [3, 1, 6, 2, 5, 7, 4, 0]);
    for (steps, same) in [
        (&[QuarterTurn, QuarterTurn][..], HalfTurn),
        (&[HalfTurn, QuarterTurn], ThreeQuarterTurn),
        (&[QuarterTurn, Mirror], Transpose),
        (&[QuarterTurn, Flip], AntiTranspose),
        (&[], Identity),
    ] {
        assert_eq!(after(steps), after(&[same]));
    }
    assert_eq!(solution.symmetries().collect::<Vec<_>>(), [Identity]);
    assert_eq!(Solution::new(vec![1, 3, 0, 2]).symmetries().count(), 4);
    assert_eq!(solution.queens().take(2).map(|square| square.to_string()).collect::<Vec<_>>(), ["a8", "e7"]);
}

proptest! {
    #![proptest_config(crate::seeded::config())]

    #[test]
    fn diagrams_round_trip(rows in (1..=32usize).prop_flat_map(|n| prop::collection::vec(prop::string::string_regex(&format!("[.Qx]{{{n}}}\n")).unwrap(), n))) {
        let text = rows.concat();
        prop_assert_eq!(text.parse::<Board>().unwrap().to_string(), text.clone());
        prop_assert_eq!(text.replace('x', "#").parse::<Board>().unwrap().to_string(), text);
    }

    #[test]
    fn any_text_is_a_board_or_an_error(text in "([.Qx#01-4a-d …♛,|\\[]{0,6}[\n\r]){0,6}|\\PC*") {
        match text.parse::<Board>() {
            Ok(board) => prop_assert_eq!(board.to_string().parse::<Board>().unwrap(), board),
            Err(error) => prop_assert!(!error.to_string().contains('\n')),
        }
    }

    #[test]
    fn squares_round_trip(file in 0..1_000_000u32, rank in 0..1_000_000u32) {
        prop_assert_eq!(Square::new(file, rank).to_string().parse::<Square>().unwrap(), Square::new(file, rank));
    }
}
