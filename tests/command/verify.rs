use crate::common::{Folder, Ran, run};

fn against(table: impl AsRef<[u8]>) -> Ran {
    let folder = Folder::new();
    folder.write("table", table);
    folder.run("verify 8 --against table")
}

#[test]
fn every_engine_and_path_is_verified() {
    let out = run("verify 4..9").ok();
    for way in
        nqueens::Simd::available().flat_map(|simd| [format!("search {simd}"), format!("split  {simd}")])
    {
        assert_eq!(out.lines().filter(|line| line.starts_with("PASS") && line.contains(&way)).count(), 6);
    }
    assert!(out.ends_with("recounts passed\n"));
}

#[test]
fn a_wrong_entry_fails_with_both_numbers() {
    against("8 93").says(1, "counted 92, but line 1 of the file has 93");
    // The published Q(24) that had overflowed.
    let overflowed =
        against(format!("8 92\n24 {}", 227_514_171_973_736u64 - (182 << 32))).says(1, "FAILED at N = 24");
    assert!(overflowed.out.contains("FAIL  N = 24  not recounted"));
}

#[test]
fn large_entries_are_never_called_recounted() {
    let out = Folder::new().pipe("8 92\n27 234907967154122528\n40 1\n", "verify --against -").ok();
    assert!(
        out.contains("PASS  N = 8")
            && out.contains("SAME  N = 27  not recounted")
            && out.contains("UNCHECKED  N = 40")
    );
}

#[test]
fn a_rounded_value_is_named_as_rounded() {
    let ran = against("8,92\n24,2.27514E+14").says(2, "ROUNDED  N = 24");
    assert!(!ran.out.contains("FAIL"));
}

#[test]
fn a_file_without_a_usable_entry_never_passes() {
    against("").refused("no entry");
    against([0x7f, b'E', b'L', b'F', 0, 1, 1, 1, 2, 3, 4, 5]).refused("not text");
    against(vec![b'\n'; (1 << 20) + 1]).refused("the limit is 1 MiB");
    against("40 1").says(2, "no entry of the file could be checked");
    run("verify --against missing").refused("missing");
}
