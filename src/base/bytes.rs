//! Short strings as numbers, which compare and hash in a few instructions.

/// The first 16 bytes, filled up with zeros.
#[inline(always)]
pub fn first_16_bytes(bytes: &[u8]) -> [u8; 16] {
    if let Some(&first) = bytes.first_chunk() {
        return first;
    }
    let mut padded = [0; 16];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}
