use sha2::{Digest, Sha256};

/// Returns the SHA-256 of `bytes` in hexadecimal, by which a vault knows a source.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Seven letters and digits: short enough to type, and unlikely to repeat within a page.
pub(crate) fn short(text: &str) -> String {
    let mut number = Sha256::digest(text).iter().take(8).fold(0, |number: u64, &byte| number << 8 | u64::from(byte));
    (0..7)
        .filter_map(|_| {
            let digit = number % 36;
            number /= 36;
            char::from_digit(digit as u32, 36)
        })
        .collect()
}
