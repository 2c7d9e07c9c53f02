use crate::{all_are_refused, all_give, generated};
use nqueens::table::{Columns, Entry, Sequence, Table};
use proptest::prelude::*;

/// The entries, as `8=92` and `u8=12`.
fn entries(text: impl AsRef<[u8]>, columns: Option<&str>) -> Result<String, String> {
    let columns = columns.map(|columns| columns.parse().unwrap());
    let table = Table::read(text.as_ref(), columns.as_ref(), &[]).map_err(|error| error.to_string())?;
    let kind = |entry: &Entry| if entry.sequence == Sequence::Unique { "u" } else { "" };
    let entries = table.entries.iter().map(|entry| format!("{}{}={}", kind(entry), entry.n, entry.claimed));
    Ok(entries.collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn all_read_as(expected: &str, texts: &[&str]) {
    all_give(texts.iter().map(|&text| (text, expected)), |text| entries(text, None));
}

#[test]
fn a_table_reads_as_people_save_it() {
    all_read_as(
        "8=92 16=14772512",
        &[
            "8 92\n16 14772512\n",
            "# A000170\r\n\r\n8\t92 # eight, was 93\r\n  16   14772512",
            "8 queens and more\nN,solutions\n8,92\n16,\"14,772,512\"\n,\nTotal of all rows: see above",
            "n;count\n\"8\";\"92\"\n16;14.772.512;;\n",
            "sep=;\n8;92,0\n16;14\u{a0}772\u{a0}512,00\n",
            "A000170 2026\ncount,n\n92,8E+00\n14772512,16\n",
            "8, 92\n16, 14,772,512\n",
            "8 92.0\n16 14,772,512\n",
            "8 92\n16 14 772 512\n",
            "8.0,9.2E+01\n16.0,1.4772512e7\n",
            "| N | count |\n|--:|--:|\n| 8 | 92 |\n| 16 | 14,772,512 |\n| Total | 14,772,604 |",
            ",8,'92\r,16,14'772'512\r",
            "n,count,ms\n8,92,104\n16,14,772,512,311\n",
            "N | Solutions | Time (4 threads)\n--- | --- | ---\n8 | `92`[1] | 3\n16 | 14 772 512<sup>2</sup> | 700\n28 | ? | -",
            "{|\n! n !! all\n|-\n| 8 || 92\n|-\n| 16 || 14,772,512\n|}",
            "<tr><th>N</th><th>Solutions</th></tr>\n<tr><td>8</td><td><b>92</b></td></tr>\n<tr><td>16</td><td>14772512</td></tr>",
            "\\toprule\n$n$ & {Solutions} & Time (s) \\\\\n\\midrule\n8 & \\textbf{92} & 0.1 \\\\\n16 & \\num{14772512}$^a$ & 4 \\\\",
            "┌────┬──────────┐\n│ N  │ Count    │\n├────┼──────────┤\n│ 8  │ 92       │\n│ 16 │ 14772512 │\n└────┴──────────┘",
            "solver size found time\nplain 8 92 3ms\nbits 16 14772512 4s",
            "Board size  Number of solutions  Time taken\n8           92                   1 ms\n16          14,772,512           3.2 s",
            "8-queens: 92 solutions\n16-queens: 14772512 solutions",
            "Number of solutions for 8 queens: 92\nNumber of solutions for 16 queens: 14772512",
            "Found 92 solutions for N=8 in 40ms\nFound 14,772,512 solutions for N=16 in 4s",
            "2026-01-02 10:00:01 INFO n=8, solutions=92, threads=4\n2026-01-02 10:00:09 INFO n=16, solutions=14772512, threads=4",
            "Using 4 threads\nN = 8\nSolutions: 92\nTime: 0.01 s\n\nN = 16\nSolutions: 14772512\nTime: 2.5 s",
            "Q(8) = 92\nQ(16) = 14,772,512",
            "| N | Mine |\n| 8 | 92 (0.12 s) |\n| 16 | 14772512 (40ms) |",
            "N=8, 4 threads: 92\nN=16, 4 threads: 14772512",
            "8: 92\n16: 14772512",
            "8:92\n16:14772512",
            "{\"8\": 92, \"16\": 14772512}",
            "[[8, 92], [16, 14772512]]",
            "[{\"n\":8,\"count\":92,\"ms\":4},{\"n\":16,\"count\":14772512,\"ms\":40}]",
            "[\n{\n\"count\": 92,\n\"n\": 8\n},\n{\n\"count\": 14772512,\n\"n\": 16\n}\n]",
            "- n: 8\n  solutions: 92\n- n: 16\n  solutions: 14772512",
            "{| class=\"wikitable\"\n! style=\"padding: 0\" |''n''\n! all\n|-\n!8\n|92\n|-\n!16\n|14,772,512\n|}",
            "<tr>\n<th>N</th>\n<th>Ways</th>\n</tr>\n<tr>\n<td>8</td>\n<td>92</td>\n</tr>\n<tr>\n<td>16</td>\n<td>14772512</td>\n</tr>",
            "<table><tr><td>8</td><td>92</td></tr><tr><td>16</td><td>14772512</td></tr></table>",
            "\\caption{For $8 \\le N \\le 12$}\nN&solutions\\\\\n8&92\\\\\n16&14~772~512\\\\",
            "| N | Solutions |\n| 8 | ~~90~~ 92 |\n| 16 | 14772512 |\n| 20 | timeout |",
            "N,Solution count,Swap count,Total moves\n8,92,15720,876\n16,14772512,7,3200",
            "boardSize,numSolutions,timeMs\n8,92,12\n16,14772512,46",
            "sep=,\n8,92,0.1\n16,14772512,3.1",
            "sizes = [8, 16]\ncounts = [92, 14772512]",
            "KNOWN = {8: 92, 16: 14772512}",
            "cases = [(8, 92), (16, 14772512)]",
            "assert total_n_queens(8) == 92\nassert total_n_queens(16) == 14772512",
            "KNOWN = {\n    8: 92,\n    16: 14_772_512,\n}",
            "   n solutions time\n1  8        92  0.1\n2 16  14772512  4.5",
            "Board size      8        16\nNo. solutions  92  14772512",
            "Board    Solutions  Nodes\n 8 x 8          92     20\n16 x 16   14772512    900",
            "| Test | Result |\n| N=8 | 92 solutions |\n| N=16 | 14772512 solutions |",
            "[{\"options\": {\"n\": 8}, \"count\": 92}, {\"options\": {\"n\": 16}, \"count\": 14772512}]",
            "N=8\nTotal: 92\nN=16\n5000 solutions so far\nTotal: 14772512",
            "The 27×27 board was the last to be counted.[5]\n\nn\tall\n8\t92\n16\t14,772,512",
            "N 8 16\nSolutions 92 14772512",
            "\"n\"\t\"count\"\n\"1\"\t8\t92\n\"2\"\t16\t14772512",
            "shape: (2, 2)\n│ n  ┆ solutions │\n│ 8  ┆ 92 │\n│ 16 ┆ 14772512 │",
            "<li>8 queens: <b>92</b> solutions</li>\n<li>16 queens: <b>14772512</b> solutions</li>",
            "\\begin{longtable}{rr}\nN & Solutions\\tabularnewline\n8 & 92\\tabularnewline\n16 & 14772512\n\\end{longtable}",
            "Built in 2024 with gcc 12.\n\n| N | Solutions |\n|-|-|\n| 8 | 92 |\n| 16 | 14772512 |\n\nIt prints the first 3 solutions for N = 8.",
        ],
    );
}

#[test]
fn a_wrong_count_is_read_as_it_stands() {
    all_read_as("1=1000 2=5000000 3=1234 4=1234", &["1 1,000\n2;5.000.000\n3 1234.000\n4 1,234.000"]);
    all_read_as(
        "8=92 9=352000",
        &["n,count\n8,92\n9,352,000", "8 92\n\n\n9 352000", "N=8: 92 solutions\nN=9: 352000 solutions"],
    );
    all_read_as("24=226732487925864", &["24,226,732,487,925,864", "24 226 732 487 925 864"]);
    all_read_as(
        "7=1 8=2 9=3",
        &["ms,n,solutions\n40,7,1\n5,8,2\n6,9,3", "| n | 7 | 8 | 9 |\n|-|-|-|-|\n| Q(n) | 1 | 2 | 3 |"],
    );
    all_read_as(
        "8=92 9=704",
        &[
            "n,GPU solutions,GPU time\n8,92,1\n9,704,2",
            "There are 92 solutions to the 8-queens problem.\nThere are 704 solutions to the 9-queens problem.",
        ],
    );
    all_read_as("u16=1846955 16=29545024", &["size,fundamental,ms,solutions\n16,1,846,955,129,29,545,024"]);
    // The counts are those of the next size, and do not slide there.
    all_read_as(
        "7=92 8=352 9=724",
        &[
            "// Starting at n = 7\nconst known = [92, 352, 724];",
            "ghci> map queens [7..9]\n[92, 352, 724]",
            "{\"offset\": 7, \"terms\": [92, 352, 724]}",
        ],
    );
    // These are the counts for the index, which the title rules out.
    all_read_as("5=2 6=10 7=4", &[",n,count\n4,5,2\n5,6,10\n6,7,4"]);
    all_read_as("8=92 9=353", &["N=8\nSolutions: 92\nN=9\nTotal solutions: 353"]);
    all_read_as("8=92 9=353", &["N=8: 92 solutions\nN=9: 353 solutions\nTotal solutions: 445"]);
    all_read_as("8=93 8=92", &["N=8: 93 solutions (expected 92)"]);
    all_read_as("2=0 3=0 4=3", &["N=2: no solution\nN=3: no solutions\nN=4: 3 solutions"]);
}

#[test]
fn every_column_of_counts_is_taken() {
    all_read_as(
        "8=92 u8=12 9=352 u9=46",
        &[
            "8 92 12 0.1\n9 352 46 0.2",
            "n\tdistinct\tunique\n8\t92\t12\n9\t352\t46",
            "n\tall\tdistinct\n8\t92\t12\n9\t352\t46",
            "N=8: 92 solutions (12 unique)\nN=9: 352 solutions (46 unique)",
            "size 8 total 92 unique 12\nsize 9 total 352 unique 46",
        ],
    );
    all_read_as(
        "8=92 10=724 9=352 11=2680",
        &["n,count,n,count\n8,92,10,724\n9,352,11,2680", "8 92 10 724\n9 352 11 2680"],
    );
    all_read_as(
        "11=2680 12=14200 13=73712",
        &["n\t11\t12\t13\nD\t2,680\t14,200\t73,712", "%S A000170 2680,14200,73712,\n%N A000170 Queens"],
    );
    all_read_as("7=40 8=92 9=352", &["A000170 ,40,92,352,", "long known[MAX_N + 1] = {\n40L, 92L, 352L\n};"]);
    all_read_as("u9=46 u10=92 u11=341", &["9 46\n10 92\n11 341", "46, 92, 341"]);
    all_read_as(
        "7=40 8=92 9=353 10=724 11=2680",
        &["40, 92, 353,\n724, 2,680, ...", "40\n92\n353\n724\n2680", "40,92,353,724,2680"],
    );
}

#[test]
fn a_table_that_cannot_be_trusted_is_refused() {
    let cases = [
        ("", "no entry"),
        ("# only comments\nN,count\n", "no entry"),
        ("8 92\n9\n", "line 2: N = 9 has no count"),
        ("8 92\n9 35z\n", "line 2: '35z' is not a count"),
        ("8 9z\n9 352\n", "line 1: '9z' is not a count"),
        ("8 many\n9 352\n", "line 1: 'many' is not a count"),
        ("8,92\n9,-352\n", "line 2"),
        ("8,92,104\n16,14,772,512,311\n", "column 3 may or may not be counts"),
        ("n,solutions,published\n8,92,0", "column 3 ('published') may or may not be counts"),
        ("| N | count |\n| 8 | 92 |\n| 16 | 1,47,72,512 |", "line 3: '1,47,72,512' is not a count"),
        ("| N | Solutions |\n| 8 | 92 (12) |", "line 2: '92 (12)' is not a count"),
        ("| N (solutions) | C |\n| **8 (92)** | 0.1 |", "line 2"),
        ("n\t11\t12\t13\nD\t2,680 14,200\t73,712", "line 2: '2,680 14,200' is not a count"),
        ("8,92\n9,352,000", "column 3 may or may not be counts"),
        ("n,solutions,Count (4 threads)\n8,92,90", "column 3 ('Count (4 threads)') may or may not be"),
        (
            "[{\"n\": NaN, \"count\": 92}, {\"n\": 9, \"count\": 352}]",
            "not valid JSON: expected value at line 1",
        ),
        ("n,expected,multi_thread\n8,92,87", "column 3 ('multi_thread') may or may not be"),
        ("| N | Expected | Result |\n| 8 | 92 | ok (93) |", "column 3 ('Result') may or may not be"),
        ("| N | Expected | Mine |\n| 8 | 92 | 93 / 12 |", "column 3 ('Mine') may or may not be"),
        ("N=8\nExpected: 92\nWith 4 threads: 87", "('result') may or may not be"),
        ("7 40\n8 93 (expected 92)\n9 352", "line 2: '93 (expected 92)' is not a count"),
        ("N=8: 93 (expected 92)", "column 2 may or may not be"),
        ("8%92", "no entry"),
        ("8 solutions\u{301}92", "no entry"),
        ("8,92.5\n", "line 1"),
        ("8,92,12\n", "line 1"),
        ("8;92.000\n", "could be 92 or 92000"),
        ("8 92\n-9 352\n", "line 2: '-9' is not a size"),
        ("8.5 92\n9 352\n", "line 1: '8.5' is not a size"),
        ("N=8\nRank 0 found 46 solutions\nTotal: 92", "('share') may or may not be counts"),
        ("n,count\nn/a,93\n9,352", "line 2: 'n/a' is not a size"),
        ("8 92\nnine 352\n", "line 2: 'nine' is not a size"),
        ("7 40\nsize eight gave 500\n9 352\n", "column 4 may or may not be counts"),
        (
            "N=7 gave 40\nN=8 has 500 or 600 nodes\nN=9 gave 352\nN=10 took 3 s\nN=11 ?? -4\nN=12 gave 14200",
            "line 2: column 2 may or may not be counts",
        ),
        ("8 1e99\n", "line 1"),
        ("8 340282366920938463463374607431768211456\n", "line 1"),
        ("8;92\n16;14\u{fffd}772\u{fffd}512", "line 2: this is not text in UTF-8"),
        ("8\0 \x009\x002\0", "line 1: this is not text in UTF-8"),
        ("92", "give one size for each"),
    ];
    all_are_refused(cases, |text| entries(text, None));
}

#[test]
fn each_refusal_shows_an_option_that_works() {
    for (text, expected) in [
        ("a,b,c\n7,80,3\n8,184,5", "7=80 8=184"),
        ("7 80 3\n8 184 5", "7=80 8=184"),
        ("8 12", "u8=12"),
        ("8,92,13", "8=92 8=13"),
        ("8,92,12", "8=92 u8=12"),
        ("n,unique\n8,92\n9,352", "8=92 9=352"),
        ("n,solutions\n9,46\n10,92", "u9=46 u10=92"),
        ("n,oeis,mine\n8,92,184\n9,352,704", "8=92 8=184 9=352 9=704"),
        ("n,CPU,GPU\n9,352,353", "9=352 9=353"),
        ("n,old,new\n9,352,353", "9=352 9=353"),
    ] {
        let refusal = entries(text, None).unwrap_err();
        let option = refusal.split("--columns ").nth(1).and_then(|rest| rest.split(' ').next());
        assert_eq!(entries(text, Some(option.expect(&refusal))).as_deref(), Ok(expected), "{refusal}");
    }
    assert!(entries("a,b\n8,92", Some("a,z")).unwrap_err().contains("no table has those columns"));
    assert!(["", "n", "n,", "n,n"].iter().all(|columns| columns.parse::<Columns>().is_err()));
}

#[test]
fn rounding_is_told_from_error() {
    let rounds = |text: &str, truth| {
        let table = if text.contains('|') { text.to_owned() } else { format!("1;{text}") };
        Table::read(table.as_bytes(), None, &[]).unwrap().entries[0].is_rounding_of(truth)
    };
    let marked_up = ["| 24 | $2.28 \\times 10^{14}$ |", "| 24 | 2.28×10<sup>14</sup> |"];
    for text in ["2.27514E+14", "2,27514E+14", "2.28 × 10^14"].into_iter().chain(marked_up) {
        assert!(rounds(text, 227_514_171_973_736), "{text}");
    }
    assert!(rounds("2207893435808350", 2_207_893_435_808_352));
    assert!(!rounds("2.26732E+14", 227_514_171_973_736) && !rounds("227514171973730", 227_514_171_973_736));
    assert!(!rounds("2207893435808351", 2_207_893_435_808_352) && !rounds("90", 92));
}

#[test]
fn every_encoding_gives_the_same_table() {
    let text = "\u{feff}Zählung ♛\n8 92\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for bytes in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), b"Z\xe4hlung\n8 92".into()] {
        assert_eq!(entries(bytes, None).as_deref(), Ok("8=92"));
    }
}

proptest! {
    #![proptest_config(crate::seeded::config())]

    #[test]
    fn tables_round_trip(rows in prop::collection::vec((0..=32u32, any::<u128>(), 0..100u32), 1..9), between in "[,;\t ]", grouped: bool) {
        let rows: Vec<_> = rows.into_iter().map(|(n, count, shift)| (n, count >> shift)).collect();
        let text: String = rows.iter().map(|&(n, count)| format!("{n}{between}{}\n", generated::grouped(count, if grouped { "," } else { "" }))).collect();
        let expected: Vec<String> = rows.iter().map(|(n, count)| format!("{n}={count}")).collect();
        prop_assert_eq!(entries(format!("n{between}count\n{text}"), None), Ok(expected.join(" ")));
    }

    #[test]
    fn any_bytes_are_a_table_or_an_error(bytes: Vec<u8>, text in "([0-9eE+,.;|&x:=n\\[\\]{}\\\\\"' #é-]{0,12}\n){0,4}") {
        for text in [bytes, text.into_bytes()] {
            prop_assert!(entries(text, None).map_or_else(|error| !error.contains('\n'), |entries| !entries.is_empty()));
        }
    }
}
