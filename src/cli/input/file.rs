//! Reads a text file, however it was encoded.

use crate::Error;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Parses a file of at most `limit` bytes, or standard input for `-`. Errors name the file.
pub(crate) fn parse_file<T, E: Display>(
    path: &Path,
    limit: usize,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, Error> {
    let (name, source): (&Path, Box<dyn Read>) = match path.to_str() {
        Some("-") => ("standard input".as_ref(), Box::new(std::io::stdin())),
        _ => (path, Box::new(File::open(path).map_err(Error::io(path))?)),
    };
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(Error::io(name))?;
    if bytes.len() > limit {
        return Err(Error::in_file(
            name,
            format_args!("this is too large: the limit is {} MiB", limit >> 20),
        ));
    }
    let text = decode(&bytes);
    if text.contains('\0') {
        return Err(Error::in_file(name, "this is not text: save it as plain text, in UTF-8 or UTF-16"));
    }
    parse(&text).map_err(|cause| Error::in_file(name, cause))
}

/// Takes UTF-8, UTF-16 with or without a byte-order mark, and otherwise a Western code page.
pub(super) fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let zeros_at = |parity: usize| bytes.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ if 4 * zeros_at(1) > bytes.len() => utf16(u16::from_le_bytes),
        _ if 4 * zeros_at(0) > bytes.len() => utf16(u16::from_be_bytes),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            // Of the bytes where Windows differs from Latin-1, only the ellipsis can mean anything here.
            Err(_) => bytes
                .strip_prefix(b"\xef\xbb\xbf")
                .unwrap_or(bytes)
                .iter()
                .map(|&byte| if byte == 0x85 { '…' } else { byte.into() })
                .collect(),
        },
    };
    text.trim_start_matches('\u{feff}').to_owned()
}
