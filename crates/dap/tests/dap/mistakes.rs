use dhr_dap::Incoming;
use serde_json::{Value, json};

use crate::editor::{COUNTER, Editor};

#[test]
fn a_failed_launch_names_the_line() {
    let mut editor = Editor::new("BAD.S", " ORG $6000\n LDA GONE\n");
    let response = editor.send("launch", &json!({ "program": editor.program }));
    assert!(response["message"].as_str().unwrap().contains("BAD.S:2"));
    let response = editor.send("continue", &Value::Null);
    assert_eq!(response["message"], "no program has been launched");
}

#[test]
fn each_malformed_message_gets_an_error_and_the_next_is_served() {
    let frame = |body: &str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    for (bad, cause) in [
        (frame("{"), "not JSON"),
        (frame("[]"), "not a request"),
        (frame(r#"{"seq":1,"command":"fly"}"#), "not supported"),
        (frame(r#"{"seq":1,"command":"variables"}"#), "missing field"),
        (frame(&" ".repeat(5 << 20)), "past the limit"),
        ("Content-Length: two\r\n\r\n{}".into(), "Content-Length"),
    ] {
        let mut editor = Editor::launched("COUNT.S", COUNTER);
        editor.unread.clear();
        let stream = bad + &frame(r#"{"seq":2,"command":"threads"}"#);
        let mut stream = stream.as_bytes();
        while !editor.adapter.has_ended() {
            editor.deliver(dhr_dap::read(&mut stream));
        }
        let [error, next] = &editor.unread[..] else {
            panic!("{:?}", editor.unread);
        };
        assert!(
            error["message"].as_str().unwrap().contains(cause),
            "{error}"
        );
        assert_eq!(
            (&next["request_seq"], &next["success"]),
            (&json!(2), &json!(true))
        );
    }
}

#[test]
fn extreme_arguments_get_exactly_one_response() {
    const COMMANDS: &str = "stackTrace source variables setVariable evaluate readMemory writeMemory \
        disassemble dataBreakpointInfo setBreakpoints setInstructionBreakpoints";
    const NUMBERS: &str = "startFrame levels sourceReference variablesReference start count offset instructionOffset line";
    const TEXTS: &str = "name value expression memoryReference data";
    let numbers: [i64; 9] = [
        0,
        1,
        2,
        6,
        65_535,
        65_536,
        -1,
        i32::MAX.into(),
        i32::MIN.into(),
    ];
    let texts = [
        "", "0xFFFF", "aux/0x0", "TOTAL", "PC", "A(", "é", "AAAA", "$",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut editor = Editor::launched("COUNT.S", COUNTER);
    for _ in 0..600 {
        let mut arguments = json!({ "instructionCount": rng.u8(..4) });
        for field in NUMBERS.split(' ') {
            arguments[field] = json!(rng.choice(numbers));
        }
        for field in TEXTS.split(' ') {
            arguments[field] = json!(rng.choice(texts));
        }
        arguments["breakpoints"] = json!([arguments]);
        arguments["source"] = json!({ "path": editor.program });
        let commands: Vec<_> = COMMANDS.split_whitespace().collect();
        let request = json!({ "seq": 1, "command": rng.choice(commands), "arguments": arguments });
        editor.unread.clear();
        editor.deliver(Incoming::Message(request.to_string().into()));
        editor
            .unread
            .retain(|message| message["type"] == "response");
        assert_eq!(editor.unread.len(), 1, "{request}");
    }
}
