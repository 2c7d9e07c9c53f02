use super::*;

#[test]
fn spread_is_measured_from_the_centre() {
    // Lines 0 and 4 of 8, and lines 1 and 3 of 7.
    assert_eq!(of(8, Parity::Even, LineSet(0b101)), 7 * 7 + 1);
    assert_eq!(of(7, Parity::Odd, LineSet(0b11)), 4 * 4);
}
