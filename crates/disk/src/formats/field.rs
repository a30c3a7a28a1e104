//! The numbers in an image's header.

use std::ops::Range;

/// The little-endian number in a field, if the image reaches that far.
pub fn number(image: &[u8], field: Range<usize>) -> Option<usize> {
    Some(
        image
            .get(field)?
            .iter()
            .rev()
            .fold(0, |number, &byte| number << 8 | usize::from(byte)),
    )
}

pub fn set_number(image: &mut [u8], field: Range<usize>, number: usize) {
    let len = field.len();
    image[field].copy_from_slice(&number.to_le_bytes()[..len]);
}
