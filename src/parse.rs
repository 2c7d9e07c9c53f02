//! Engines and vector paths, from the names that they display as.

use crate::quoted::quoted;
use crate::{Engine, Error, Result, Simd};
use itertools::Itertools;
use std::fmt::Display;
use std::str::FromStr;
use strum::VariantArray;

fn named<T: Copy + Display + VariantArray>(text: &str, kind: &str) -> Result<T> {
    let mut all = T::VARIANTS.iter().copied();
    let found = all.clone().find(|one| one.to_string().eq_ignore_ascii_case(text.trim()));
    found.map_or_else(|| bail!(Invalid, "{} is not {kind}: give one of {}", quoted(text), all.join(", ")), Ok)
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        named(text, "an engine")
    }
}

impl FromStr for Simd {
    type Err = Error;

    /// Takes any path, even one that this CPU lacks.
    fn from_str(text: &str) -> Result<Self> {
        named(text, "a vector path")
    }
}
