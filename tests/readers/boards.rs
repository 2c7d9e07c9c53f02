use crate::{all_are_refused, all_give};
use nqueens::Board;
use nqueens::internal::file_name;
use proptest::prelude::*;

const CLEAN: &str = ".Q..\n...x\nx...\n....\n";

fn read(text: &str) -> Result<String, String> {
    text.parse::<Board>().map(|board| board.to_string()).map_err(|error| error.to_string())
}

#[test]
fn a_board_reads_as_people_save_it() {
    let cases = [
        ".Q..\r\n...x\r\nx...\r\n....",
        ".Q..\r...x\rx...\r....\r",
        "\u{feff}. q . .\n.\t.\t.\tX\n\n# . . .\n. . . .  \n",
        "My puzzle\n# by a friend\n.♛..\n…#\n#...\n….\nEnd.\n",
        "  a b c d\n4 . Q . . 4\n3 . . . x 3\n2 x . . . 2\n1 . . . . 1\n  A B C D\n",
        "4\n1 2 3 4\n.,Q,.,.\n.;.;.;x\n\"x\",\".\",\".\",\".\"\n.,.,.,.,,\n",
        "+---+---+---+---+\n| . | Q | . | . |\n| . | . | . | x |\n| x | . | . | . |\n| . | . | . | . |\n+---+---+---+---+",
        "_ Q _ _\n_ _ _ x\nx _ _ _\n_ _ _ _",
        "-------\n- Q - -\n- - - x\nx - - -\n- - - -\n-------",
        "----\n.Q..\n...x\nx...\n....\n----",
        "Puzzle,,,\n,Q,,\n,,,x\nx,,,\n,,,\n",
        "\tQ\t\t\n\t\t\tx\nx\t\t\t\n\t\t\t\n",
        ",a,b,c,d\n4,,Q,,\n3,,,,x\n2,x,,,\n1,,,,\n",
        "| | | | |\n|-|-|-|-|\n| |Q| | |\n| | | |x|\n|x| | | |\n| | | | |",
        "| a | b | c | d |\n|---|---|---|---|\n|   | Q |   |   |\n|   |   |   | x |\n| x |   |   |   |\n|   |   |   |   |",
        "\"\",\"Q\",\"\",\"\"\n\"\",\"\",\"\",\"x\"\n\"x\",\"\",\"\",\"\"\n\"\",\"\",\"\",\"\"",
        ".Q../...x/x.../....",
        "FEN: 1Q2/3x/x3/4 w - - 0 1",
        "[\".Q..\", \"...x\", \"x...\", \"....\"]",
        "[\n  '.Q..',\n  '...x',\n  'x...',\n  '....'\n]",
        "[ ][Q][ ][ ]\n[ ][ ][ ][x]\n[x][ ][ ][ ]\n[ ][ ][ ][ ]",
        " [.] [Q] [.] [.]\n [.] [.] [.] [x]\n [x] [.] [.] [.]\n [.] [.] [.] [.]",
        "0 Q 0 0\n0 0 0 x\nx 0 0 0\n0 0 0 0",
        "##########\n#\n4: .Q..\n3: ...x\n2: x...\n1: ....\n",
    ];
    all_give(cases.map(|text| (text, CLEAN)), read);
}

#[test]
fn matrices_lists_and_rows_of_hashes_are_boards() {
    let solved = ".Q..\n...Q\nQ...\n..Q.\n";
    let cases = [
        ("Enter the number of queens\n[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]\n", solved),
        ("#\n2 4 1 3\n", solved),
        ("[1, 3, 0, 2]", solved),
        ("[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]", solved),
        ("0100\n0001\n1000\n0010", solved),
        ("[(0, 1), (1, 3), (2, 0), (3, 2)]", solved),
        ("row,column\n1,2\n2,4\n3,1\n4,3", solved),
        ("0 1\n1 3\n2 0\n3 2", solved),
        ("0,1 1,3 2,0 3,2", solved),
        ("[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]", solved),
        ("[True, False]\n[False, False]", "Q.\n..\n"),
        ("b4 d3 a2 c1", solved),
        ("[Q],\n", "Q\n"),
        ("Q,\n,", "Q.\n..\n"),
        ("[1]\n", "Q\n"),
        ("#.\n##\n", "x.\nxx\n"),
    ];
    all_give(cases, read);
    let labels: Vec<String> = (0..28).map(file_name).collect();
    assert_eq!(
        format!("{}\n{}", labels.join(" "), Board::new(28).unwrap()).parse::<Board>().unwrap().size(),
        28
    );
}

#[test]
fn doubt_gets_the_line_and_the_cause() {
    let cases = [
        (".Q..\n...\n....\n....", "line 2: the row has 3 squares"),
        (".Q..\n..O.\n....\n....", "line 2: '..O.' has 'O'"),
        (".O..\n....\n....\n....", "line 1: '.O..' has 'O'"),
        (".Q..\nsee below\n....\n....\n....", "line 2: 'see below'"),
        (".Q..\n....\n....", "line 1: this diagram is 4 squares wide and 3 high"),
        ("####\n.Q..\n....\n....\n....", "line 1: this diagram is 4 squares wide and 5 high"),
        (".Q..\n#..\n....\n....", "line 1: this diagram is 4 squares wide and 3 high"),
        ("1 .Q\n2 ..", "line 1: this is rank 2, but it is labelled 1"),
        ("b a\n.Q\n..", "line 1: the labels must name 2 files, from a on the left"),
        ("a b c\n.Q\n..", "line 1: the labels must name 2 files"),
        ("3\n.Q\n..", "line 1: the size is given as 3"),
        ("0 1 0\n0 0 0\n2 0 0", "line 1: this diagram is 3 squares wide and 2 high"),
        ("0 1\n0 0\n2 0", "line 1: these queens do not fill a board: give N"),
        ("2 4 1 3\n3 1 4 2", "line 2: this is a second list"),
        ("1 4 0 2", "line 1: queen 2 is off the board"),
        ("0 2 0 4", "line 1: 0 could be a column, or a row without a queen"),
        ("0 2 0 0", "line 1: this diagram is 4 squares wide and 1 high"),
        ("(1, 2), (2, 1), (2, 2)", "could count from 0 or from 1"),
        ("b4 d5", "give N"),
        ("queens: a2\nblocked: a4", "line 2: 'blocked: a4' is neither"),
        ("Queen on a4\nb4", "line 1: give squares without other words"),
        ("Q,,,\n,,,\n,,,", "line 1: this diagram is 4 squares wide and 3 high"),
        (".,Q,,\n.,.,,\n,,,\n,,,", "could be squares or padding: give N"),
        ("8/8/3Q4/8", "8 squares wide and 4 high"),
        ("\u{fffd} Q\n\u{fffd} \u{fffd}", "line 1: this is not text in UTF-8"),
        (". Q . .\n. . . .\n. . \u{fffd} .\n. . . .", "line 3: this is not text in UTF-8"),
        (".\0Q\0", "line 1: this is not text in UTF-8"),
        (&format!("{}\n", ".".repeat(33)).repeat(33), "32"),
        ("", "there is no board"),
        (&*".".repeat(33), "line 1: this diagram is 33 squares wide"),
        (&"\n".repeat((1 << 20) + 1), "the limit is 1 MiB"),
    ];
    all_are_refused(cases, read);
    assert_eq!(
        Board::read(CLEAN.as_bytes(), Some(5)).unwrap_err().to_string(),
        "the board has size 4, but N is 5"
    );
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
}
