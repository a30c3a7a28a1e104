//! The protocol's framing: header lines, an empty line, and `Content-Length` bytes of JSON.

use std::io::{self, BufRead, Read, Write};

const LONGEST_HEADER: u64 = 1024;
const LONGEST_MESSAGE: u64 = 4 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Incoming {
    Message(Vec<u8>),
    /// What is wrong with a message that was passed over.
    Malformed(String),
    /// The editor has closed the stream.
    End,
}

pub fn read(input: &mut impl BufRead) -> Incoming {
    try_read(input).unwrap_or(Incoming::End)
}

fn try_read(input: &mut impl BufRead) -> io::Result<Incoming> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(LONGEST_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(Incoming::End);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if line.trim().is_empty() {
            break;
        }
        // The body of a message that had no length runs into the next header, so the name can be anywhere.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        }
    }
    let Some(length) = length else {
        return Ok(Incoming::Malformed(
            "a message has no valid Content-Length".into(),
        ));
    };
    let mut body = input.take(length);
    if length > LONGEST_MESSAGE {
        io::copy(&mut body, &mut io::sink())?;
        return Ok(Incoming::Malformed(format!(
            "a message of {length} bytes is past the limit of {LONGEST_MESSAGE}"
        )));
    }
    let mut message = vec![0; length as usize];
    body.read_exact(&mut message)?;
    Ok(Incoming::Message(message))
}

pub fn write(output: &mut dyn Write, message: &str) -> io::Result<()> {
    write!(output, "Content-Length: {}\r\n\r\n{message}", message.len())?;
    output.flush()
}
