//! Serde for a byte array behind a pointer, for use as `#[serde(with = "crate::byte_array")]`.

use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serializer, de::Error};
use serde_bytes::ByteBuf;

pub fn serialize<S: Serializer, const N: usize>(
    bytes: &impl Deref<Target = [u8; N]>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(&**bytes)
}

pub fn deserialize<'de, D, P, const N: usize>(deserializer: D) -> Result<P, D::Error>
where
    D: Deserializer<'de>,
    P: Deref<Target = [u8; N]> + From<Box<[u8; N]>>,
{
    let bytes = ByteBuf::deserialize(deserializer)?.into_vec();
    match Box::<[u8; N]>::try_from(bytes) {
        Ok(array) => Ok(array.into()),
        Err(bytes) => Err(Error::invalid_length(bytes.len(), &"a whole ROM or RAM")),
    }
}
