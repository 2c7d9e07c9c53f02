use super::*;

#[test]
fn a_sync_that_is_unsupported_is_no_failure_but_any_other_is() {
    let device = File::open("/dev/null").unwrap();
    assert!(device.sync_data().is_err() && sync(&device).is_ok());
    let [input_output, no_space] = [5, 28].map(io::Error::from_raw_os_error);
    assert!(!means_unsupported(&input_output) && !means_unsupported(&no_space));
}
