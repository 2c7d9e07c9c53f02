use super::*;
use crate::engine::Problem;
use crate::{Board, Shard};

#[test]
fn a_record_is_written_at_once_and_synced_when_it_has_waited() {
    let (folder, controls) = (tempfile::tempdir().unwrap(), Controls::default());
    let path = folder.path().join("c");
    let header = Header::new(Problem::split(Board::new(9).unwrap()), Shard::WHOLE).unwrap();
    Checkpoint::create(&path, &header, || Ok(())).unwrap();
    let checkpoint = Checkpoint::open(&path, &header, &controls).unwrap();
    let is_synced = || !checkpoint.writer.lock().unsynced;
    checkpoint.record(0, &Outcome::default()).and_then(|()| checkpoint.write(Duration::MAX)).unwrap();
    assert!(!is_synced() && std::fs::read_to_string(&path).unwrap().lines().count() == 2);
    checkpoint.writer.lock().secured -= SYNC_INTERVAL;
    checkpoint.save(false).unwrap();
    assert!(is_synced());
}
