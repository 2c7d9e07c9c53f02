//! What the engines' tests share.

use super::Plan;
use crate::cancel::Stop;

/// The plain backtracker of the integration tests.
#[path = "../../tests/common/oracle.rs"]
pub(crate) mod oracle;

/// Every piece's subtotal, by piece, counted on this thread.
pub(crate) fn subtotals(plan: &dyn Plan) -> Vec<u128> {
    let mut subtotals = vec![None; plan.pieces() as usize];
    for (group, pieces) in plan.groups().into_iter().enumerate() {
        let group = plan.open(group);
        for piece in pieces {
            let earlier = subtotals[piece as usize].replace(group.count(piece, &Stop::default()).unwrap());
            assert_eq!(earlier, None, "piece {piece} is in two groups");
        }
    }
    subtotals.into_iter().map(|subtotal| subtotal.expect("every piece is in a group")).collect()
}
