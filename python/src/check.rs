//! Checks a solver's solutions, and reports on them.

use crate::arguments::{Object, integer, iterate, sequence};
use crate::claim::Claim;
use crate::library::exception;
use crate::solve::{LARGEST_DRAWN, Solution};
use nqueens::{Checker, Drawing, Listing};
use pyo3::exceptions::PyAssertionError;
use pyo3::prelude::*;
use pyo3::types::PyList;

/// Check that a solver's solutions are legal, that none repeats, and that none is missing.
///
/// Each solution is a list of columns, of `(row, column)` pairs, of rows of 0 and 1, or of strings such
/// as ".Q..". With `unique`, a solution stands for its rotations and reflections too. A wrong solution
/// is a fault in the `Report`. What cannot be read as a solution raises TypeError or ValueError.
///
/// >>> report = nqueens.check([[1, 3, 0, 2], [2, 0, 3, None]], n=4)
/// >>> report.valid, report.faults, report.first_missing
/// (False, ['solution 1: row 3 has no queen'], Solution([2, 0, 3, 1]))
#[pyfunction]
#[pyo3(signature = (solutions, n, *, unique=false))]
pub fn check(solutions: &Object, n: &Object, unique: bool) -> PyResult<Report> {
    let n = integer("n", n)?;
    let mut checker = Checker::new(n, sequence(unique)).map_err(exception)?;
    for (number, solution) in iterate("solutions", "a list of solutions", solutions)?.enumerate() {
        let claim = Claim::read(&format!("solution {number}"), &solution?, n as usize)?;
        match claim.misfit {
            Some(why) => checker.add_illegal(&claim.queens, why),
            None => checker.add(&claim.queens).map_err(exception)?,
        }
    }
    Ok(Report { listing: solutions.py().detach(|| checker.finish()), lacks_copies: lacks_copies(solutions) })
}

/// The commonest bug is to store the one list that the solver goes on changing. A shallow copy of a matrix
/// still shares all of its rows.
fn lacks_copies(solutions: &Object) -> bool {
    let lists_of = |solution: &Object| -> Vec<_> {
        let rows = solution.cast::<PyList>().into_iter().flatten();
        match Vec::from_iter(rows.filter(|row| row.is_instance_of::<PyList>()).map(|row| row.as_ptr())) {
            rows if rows.is_empty() => vec![solution.as_ptr()],
            rows => rows,
        }
    };
    solutions.cast::<PyList>().is_ok_and(|list| {
        let mut all = list.iter().map(|solution| lists_of(&solution));
        list.len() > 1 && all.next().is_some_and(|first| all.all(|other| other == first))
    })
}

/// Raise AssertionError, with the first faults, unless these are all the solutions, each given once.
///
/// The arguments are those of `check`.
///
/// >>> nqueens.assert_complete([[1, 3, 0, 2], [2, 0, 3, 1]], n=4)
/// >>> nqueens.assert_complete([[1, 3, 0, 2]], n=4)
/// Traceback (most recent call last):
/// AssertionError: N = 4: 1 given, 0 illegal, 0 repeated, some missing
/// the first that is missing is [2, 0, 3, 1]
#[pyfunction]
#[pyo3(signature = (solutions, n, *, unique=false))]
pub fn assert_complete(solutions: &Object, n: &Object, unique: bool) -> PyResult<()> {
    let report = check(solutions, n, unique)?;
    if report.__bool__() { Ok(()) } else { Err(PyAssertionError::new_err(report.__repr__())) }
}

/// What `check` found. It is true only if it is both valid and complete.
///
/// A notebook draws its first illegal solution, with the queens that attack each other marked.
///
/// >>> nqueens.check([[1, 3, 0, 2], [1, 3, 0, 2]], n=4)
/// N = 4: 2 given, 0 illegal, 1 repeated, some missing
/// solution 1: repeats solution 0
/// the first that is missing is [2, 0, 3, 1]
#[pyclass(module = "nqueens", frozen)]
pub struct Report {
    listing: Listing,
    lacks_copies: bool,
}

#[pymethods]
impl Report {
    /// Whether every solution is legal, and none repeats.
    #[getter]
    fn valid(&self) -> bool {
        self.listing.is_valid()
    }

    /// Whether no solution is missing.
    #[getter]
    fn complete(&self) -> bool {
        self.listing.complete
    }

    /// What is wrong with each of the first 100 illegal or repeated solutions, which count from 0.
    #[getter]
    fn faults(&self) -> Vec<String> {
        self.listing.faults.iter().map(|fault| format!("solution {}: {}", fault.line, fault.why)).collect()
    }

    /// The first missing solution in sorted order. It is None if none is missing, or `n` is above 32.
    #[getter]
    fn first_missing(&self, py: Python<'_>) -> PyResult<Option<Solution>> {
        self.listing.first_missing.clone().map(|solution| Solution::of(py, solution)).transpose()
    }

    fn __bool__(&self) -> bool {
        self.valid() && self.complete()
    }

    fn __repr__(&self) -> String {
        const FAULTS_SHOWN: usize = 3;
        let Listing { n, solutions, illegal, distinct, .. } = self.listing;
        let (repeated, missing) =
            (solutions - illegal - distinct, if self.complete() { "none" } else { "some" });
        let mut lines = vec![format!(
            "N = {n}: {solutions} given, {illegal} illegal, {repeated} repeated, {missing} missing"
        )];
        lines.extend(self.faults().into_iter().take(FAULTS_SHOWN));
        if let Some(missing) = &self.listing.first_missing {
            lines.push(format!("the first that is missing is {:?}", missing.columns()));
        }
        if self.lacks_copies {
            let advice = "store a copy of the board each time, and of each row if it is a matrix";
            lines.push(format!("the solutions all share one board: {advice}"));
        }
        lines.join("\n")
    }

    fn _repr_svg_(&self) -> Option<String> {
        let illegal = self.listing.first_illegal.as_ref().filter(|illegal| illegal.n <= LARGEST_DRAWN)?;
        Some(Drawing::of_illegal(illegal).svg())
    }

    /// A notebook shows only one form of a value, so this one has both the words and the picture.
    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        let mut html = format!("<pre>{}</pre>", self.__repr__());
        if let (Some(svg), Some(illegal)) = (self._repr_svg_(), &self.listing.first_illegal) {
            // Inline drawings would share their ids, and notebooks strip them from files that are not trusted.
            let (data, number) = (py.import("urllib.parse")?.call_method1("quote", (svg,))?, illegal.line);
            html +=
                &format!(r#"<p>Solution {number}:</p><img alt="a board" src="data:image/svg+xml,{data}">"#);
        }
        Ok(html)
    }
}
