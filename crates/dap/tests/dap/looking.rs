use serde_json::{Value, json};

use crate::editor::{COUNTER, Editor};

fn column(rows: &Value, field: &str) -> Vec<String> {
    let text = |row: &Value| row[field].as_str().unwrap().to_owned();
    rows.as_array().unwrap().iter().map(text).collect()
}

#[test]
fn data_and_registers_are_shown_and_changed() {
    let mut editor = Editor::stopped_at("COUNT.S", COUNTER, &json!({ "line": 5 }));
    let scopes = editor.ask("scopes", &json!({}))["scopes"].clone();
    let data = editor.ask("variables", &scopes[0])["variables"].clone();
    assert_eq!(column(&data, "name"), ["PTR", "TOTAL"]);
    assert_eq!(column(&data, "value"), ["$00 #0", "$01 #1"]);

    for (scope, name, value, is_good) in [
        (0, "TOTAL", "#200", true),
        (1, "X", "$7F #1", true),
        (1, "A", "$100", false),
    ] {
        let reference = &scopes[scope]["variablesReference"];
        let change = json!({ "variablesReference": reference, "name": name, "value": value });
        assert_eq!(editor.send("setVariable", &change)["success"], is_good);
    }
    assert_eq!(editor.value("TOTAL"), "$C8 #200");
    assert_eq!(editor.value("x"), "$7F #127");
}

#[test]
fn data_takes_its_size_from_its_line_or_its_use() {
    let text = "PTR = $06\nSUM = $08\n ORG $6000\n LDA (PTR)\n INC SUM\n INC SUM+1\n LDA LIST,X\n BRK\nWORD DW $1234\nLIST DFB 1,2\n DFB 3\n";
    let mut editor = Editor::stopped_at("DATA.S", text, &json!({ "line": 8 }));
    let scope = editor.ask("scopes", &json!({}))["scopes"][0].clone();
    let change = json!({ "variablesReference": scope["variablesReference"], "name": "PTR", "value": "$ABCD" });
    editor.ask("setVariable", &change);
    let data = editor.ask("variables", &scope)["variables"].clone();
    assert_eq!(
        column(&data, "value"),
        ["$ABCD #43981", "$101 #257", "$1234 #4660", "01 02 03"]
    );

    let change =
        json!({ "variablesReference": data[3]["variablesReference"], "name": "2", "value": "9" });
    editor.ask("setVariable", &change);
    let bytes = editor.ask("variables", &data[3])["variables"].clone();
    assert_eq!(column(&bytes, "value"), ["$01 #1", "$02 #2", "$09 #9"]);
    let hover = json!({ "expression": "DEC", "context": "hover" });
    assert_eq!(editor.send("evaluate", &hover)["success"], false);
}

#[test]
fn memory_is_read_and_written_up_to_its_end() {
    let mut editor = Editor::launched("COUNT.S", COUNTER);
    let write = json!({ "memoryReference": "aux/0x2000", "offset": 1, "data": "AQI=" });
    editor.ask("writeMemory", &write);
    let mut read = |at: &str, count: u32| {
        editor.ask(
            "readMemory",
            &json!({ "memoryReference": at, "count": count }),
        )["data"]
            .clone()
    };
    assert_eq!(read("aux/0x2000", 3), "AAEC");
    assert_eq!(read("0x2000", 3), "AAAA");
    assert_eq!(read("main/0xFFFD", 1_000_000), "AAAA");
}

#[test]
fn disassembly_reaches_back_and_pads_past_memory() {
    let mut editor = Editor::launched("COUNT.S", COUNTER);
    let mut rows = |at: &str, skip: i32| {
        let wanted =
            json!({ "memoryReference": at, "instructionOffset": skip, "instructionCount": 3 });
        editor.ask("disassemble", &wanted)["instructions"].clone()
    };
    let around = rows("0x6008", -2);
    assert_eq!(
        column(&around, "instruction"),
        ["INX", "BRA LOOP", "INC TOTAL"]
    );
    assert_eq!(
        (&around[2]["symbol"], &around[2]["line"]),
        (&json!("ADD"), &json!(8))
    );
    assert_eq!(
        column(&rows("0x0000", -2), "address"),
        ["-1", "-1", "0x0000"]
    );
    assert_eq!(
        column(&rows("0xFFFF", 0), "address"),
        ["0xFFFF", "-1", "-1"]
    );
}

#[test]
fn built_in_source_is_served_and_takes_breakpoints() {
    let text = " ORG $6000\n JSR $FE84\n RTS\n";
    let mut editor = Editor::stopped_at("HOME.S", text, &json!({ "line": 2 }));
    editor.ask("stepIn", &json!({ "granularity": "instruction" }));
    editor.event("stopped");
    let frame = editor.ask("stackTrace", &json!({}))["stackFrames"][0].clone();
    let content = editor.ask("source", &frame["source"])["content"].clone();
    assert!(content.as_str().unwrap().contains("SETNORM"));
    let wanted = json!({ "source": frame["source"], "breakpoints": [{ "line": frame["line"] }] });
    let set = editor.ask("setBreakpoints", &wanted);
    assert_eq!(set["breakpoints"][0]["verified"], true);
    let mut steps = std::iter::repeat_with(|| editor.lines_after("next")).take(900);
    assert_eq!(steps.find(|lines| lines.len() == 1).unwrap(), [3]);
}
