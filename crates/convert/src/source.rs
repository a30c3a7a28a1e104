//! Writes bytes as Merlin source.

const BYTES_A_LINE: usize = 24;

pub fn data(bytes: &[u8]) -> String {
    let lines = bytes.chunks(BYTES_A_LINE).map(|line| {
        let digits: Vec<_> = line.iter().map(|byte| format!("{byte:02X}")).collect();
        format!("          HEX  {}\n", digits.concat())
    });
    lines.collect::<Vec<_>>().concat()
}
