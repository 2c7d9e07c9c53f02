use super::*;
use proptest::prelude::*;

fn values(text: &str) -> Result<Vec<(u32, u128)>, String> {
    Ok(parse_table(text)?.iter().map(|entry| (entry.n, entry.claim.value())).collect())
}

#[test]
fn a_table_reads_as_people_save_it() {
    for text in [
        "8 92\n16 14772512\n",
        "# A000170\r\n\r\n8\t92 # eight\r\n  16   14772512",
        "8 queens and more\nN,solutions\n8,92\n16,\"14,772,512\"\n,\nTotal of all rows: see above",
        "n;count\n\"8\";\"92\"\n16;14.772.512;;\n",
        "sep=;\n8;92,0\n16;14\u{a0}772\u{a0}512,00\n",
        "A000170 2026\ncount,n\n92,8E+00\n14772512,16\n",
        "8, 92\n16, 14,772,512\n",
        "8 92.0\n16 14,772,512\n",
        "8.0,9.2E+01\n16.0,1.4772512e7\n",
        "| N | count |\n|--:|--:|\n| 8 | 92 |\n| 16 | 1,47,72,512 |\n",
        "n,solutions,published,source\n8,92,0,oeis\n16,14772512,,\n",
        ",8,'92\r,16,14'772'512\r",
    ] {
        assert_eq!(values(text), Ok(vec![(8, 92), (16, 14_772_512)]), "{text:?}");
    }
    assert_eq!(
        values("1 1,000\n2;5.000.000\n3 1234.000\n4 1,234.000"),
        Ok(vec![(1, 1000), (2, 5_000_000), (3, 1234), (4, 1234)])
    );
}

#[test]
fn a_table_that_cannot_be_trusted_is_refused() {
    for (text, cause) in [
        ("", "no entry"),
        ("# only comments\nN,count\n", "no entry"),
        ("8 92\n9\n", "line 2: N = 9 has no count"),
        ("8 92\n9 35z\n", "line 2: '35z' is not a count"),
        ("8 9z\n9 352\n", "line 1: '9z' is not a count"),
        ("8 many\n9 352\n", "line 1: 'many' is not a count"),
        ("8,92\n9,-352\n", "line 2"),
        ("8,92.5\n", "line 1"),
        ("8,92,12\n", "line 1"),
        ("8;92.000\n", "could be 92 or 92000"),
        ("8 92\n-9 352\n", "line 2: '-9' is not a size"),
        ("8.5 92\n9 352\n", "line 1: '8.5' is not a size"),
        ("8 92\nnine 352\n", "line 2: 'nine' is not a size"),
        ("8 1e99\n", "line 1"),
        ("8 340282366920938463463374607431768211456\n", "line 1"),
    ] {
        let error = values(text).unwrap_err();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn rounding_is_told_from_error() {
    let rounds =
        |text: &str, truth| parse_table(&format!("1;{text}")).unwrap()[0].claim.is_rounding_of(truth);
    assert!(rounds("2.27514E+14", 227_514_171_973_736) && rounds("2,27514E+14", 227_514_171_973_736));
    assert!(rounds("2207893435808350", 2_207_893_435_808_352));
    assert!(!rounds("2.26732E+14", 227_514_171_973_736) && !rounds("227514171973730", 227_514_171_973_736));
    assert!(!rounds("2207893435808351", 2_207_893_435_808_352) && !rounds("90", 92));
}

#[test]
fn every_encoding_gives_the_same_text() {
    let text = "8 92 … ♛\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for marked in [text.to_owned(), format!("\u{feff}{text}")] {
        for bytes in
            [marked.clone().into_bytes(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]
        {
            assert_eq!(file::decode(&bytes), text);
        }
    }
    assert_eq!(file::decode(b"Z\xe4hlung\x85"), "Zählung…");
}

#[test]
fn arguments_have_a_limit() {
    assert!("1,".repeat(40_000).parse::<Sizes>().unwrap_err().contains("limit"));
    assert!("a1,".repeat(40_000).parse::<Squares>().unwrap_err().contains("limit"));
}

proptest! {
    #![proptest_config(crate::seeded::config())]

    #[test]
    fn tables_round_trip(entries in prop::collection::vec((0..100u32, any::<u128>(), 0..128u32), 1..9), between in "[,;\t ]", grouped: bool) {
        let entries: Vec<_> = entries.into_iter().map(|(n, count, shift)| (n, count >> shift)).collect();
        let show = |count: u128| if grouped { crate::cli::output::units::grouped(count) } else { count.to_string() };
        let text: String = entries.iter().map(|&(n, count)| format!("{n}{between}{}\n", show(count))).collect();
        prop_assert_eq!(values(&text), Ok(entries));
    }

    #[test]
    fn any_bytes_are_a_table_or_an_error(bytes: Vec<u8>, text in "([0-9eE+,.;\"' #é-]{0,12}\n){0,4}") {
        for text in [file::decode(&bytes), text] {
            prop_assert!(values(&text).map_or_else(|error| !error.contains('\n'), |entries| !entries.is_empty()));
        }
    }

    #[test]
    fn sizes_round_trip(first in 0..=32u32, last in 0..=32u32, between in "\\.\\.|\\.\\.=|-") {
        let expected = (first <= last).then(|| Sizes((first..=last).chain([first]).collect()));
        prop_assert_eq!(format!("{first}{between}{last},{first}").parse().ok(), expected);
    }

    #[test]
    fn any_argument_is_in_range_or_an_error(text in "[0-9a-c.,= -]{0,9}|\\PC*") {
        prop_assert!(text.parse::<Sizes>().map_or(true, |sizes| !sizes.0.is_empty() && sizes.0.iter().all(|&n| n <= 32)));
        prop_assert!(text.parse::<Squares>().map_or(true, |squares| !squares.0.is_empty()));
    }
}
