use super::*;
use proptest::prelude::*;

proptest! {
    #![proptest_config(crate::seeded::config())]

    #[test]
    fn sizes_round_trip(first in 0..=32u32, last in 0..=32u32, between in "\\.\\.|\\.\\.=|-") {
        let expected = (first <= last).then(|| Sizes::<32>((first..=last).chain([first]).collect()));
        prop_assert_eq!(format!("{first}{between}{last},{first}").parse().ok(), expected);
    }

    #[test]
    fn any_argument_is_in_range_or_an_error(text in "[0-9a-c.,= -]{0,9}|\\PC*") {
        prop_assert!(text.parse::<Sizes>().map_or(true, |sizes| !sizes.0.is_empty() && sizes.0.iter().all(|&n| n <= 32)));
        prop_assert!(squares(&text).map_or(true, |squares| !squares.is_empty()));
    }
}
