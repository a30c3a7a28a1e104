//! The way back to the editor: numbered responses and events.

use std::io::Write;

use serde_json::{Value, json};

use crate::{Result, framing, request::Header};

pub struct Client {
    output: Box<dyn Write + Send>,
    sent: u64,
    /// It has disconnected, or can no longer be written to.
    pub is_gone: bool,
}

impl Client {
    pub fn new(output: Box<dyn Write + Send>) -> Self {
        Self {
            output,
            sent: 0,
            is_gone: false,
        }
    }

    pub fn respond(&mut self, request: &Header, result: Result<Value>) {
        let mut response = json!({
            "type": "response",
            "request_seq": request.seq,
            "command": request.command,
            "success": result.is_ok(),
        });
        match result {
            Ok(body) => response["body"] = body,
            Err(error) => {
                (response["message"], response["body"]) = (error.to_string().into(), json!({}));
            }
        }
        self.send(response);
    }

    pub fn event(&mut self, name: &str, body: Value) {
        let mut event = json!({ "type": "event", "event": name });
        event["body"] = body;
        self.send(event);
    }

    /// Shows text in the editor's debug console.
    pub fn print(&mut self, text: &str) {
        self.event("output", json!({ "output": format!("{text}\n") }));
    }

    fn send(&mut self, mut message: Value) {
        self.sent += 1;
        message["seq"] = self.sent.into();
        remove_nulls(&mut message);
        self.is_gone |= framing::write(&mut self.output, &message.to_string()).is_err();
    }
}

/// The protocol leaves an optional field out, and some editors take `null` for a value.
fn remove_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(remove_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_nulls),
        _ => {}
    }
}
