use std::time::Instant;

use dhr_debugger::Goal;
use dhr_session::{Command, RequestId};
use serde_json::json;

use crate::editor::{COUNTER, Editor};

#[test]
fn steps_go_both_ways() {
    let breakpoint = json!({ "line": 8, "condition": "x >= 3" });
    let mut editor = Editor::stopped_at("COUNT.S", COUNTER, &breakpoint);
    assert_eq!(editor.lines(), [8, 4]);
    assert_eq!(editor.lines_after("next"), [9, 4]);
    assert_eq!(editor.value("[TOTAL]"), "$04 #4");
    assert_eq!(editor.lines_after("stepBack"), [8, 4]);
    assert_eq!(editor.lines_after("stepOut"), [5]);
    assert_eq!(editor.lines_after("continue"), [8, 4]);
    assert_eq!(editor.value("x"), "$04 #4");
    assert_eq!(editor.lines_after("reverseContinue"), [8, 4]);
    assert_eq!(editor.value("x"), "$03 #3");
}

#[test]
fn a_files_breakpoints_are_replaced_together_and_move_to_code() {
    let mut editor = Editor::stopped_at("COUNT.S", COUNTER, &json!({ "line": 5 }));
    let wanted = json!([{ "line": 7 }, { "line": 99 }, { "line": 9, "condition": "((" }]);
    let set = editor.set_breakpoints(&wanted);
    assert_eq!(
        (&set[0]["verified"], &set[0]["line"]),
        (&json!(true), &json!(8))
    );
    assert!(set[1]["message"].as_str().unwrap().contains("no code"));
    assert_eq!(set[2]["verified"], false);
    assert_eq!(editor.lines_after("continue"), [8, 4]);
    assert_eq!(editor.lines_after("continue"), [8, 4]);
}

#[test]
fn labels_addresses_and_data_take_breakpoints() {
    for (command, breakpoint, line) in [
        ("setFunctionBreakpoints", json!({ "name": "ADD" }), 8),
        (
            "setInstructionBreakpoints",
            json!({ "instructionReference": "0x6000", "offset": 5 }),
            5,
        ),
        ("setDataBreakpoints", json!({ "dataId": "PTR" }), 10),
    ] {
        let mut editor = Editor::launched("COUNT.S", COUNTER);
        editor.ask(command, &json!({ "breakpoints": [breakpoint] }));
        assert_eq!(
            editor.lines_after("configurationDone")[0],
            line,
            "{command}"
        );
    }
}

#[test]
fn restarting_builds_the_source_again() {
    let mut editor = Editor::stopped_at("COUNT.S", COUNTER, &json!({ "line": 5 }));
    std::fs::write(&editor.program, COUNTER.replace("DFB 0", "DFB 8")).unwrap();
    assert_eq!(editor.lines_after("restart"), [5]);
    assert_eq!(editor.value("[TOTAL]"), "$09 #9");
}

#[test]
fn a_program_can_stop_on_entry_and_lines_can_count_from_zero() {
    let mut editor = Editor::new("COUNT.S", COUNTER);
    editor.ask("initialize", &json!({ "linesStartAt1": false }));
    editor.ask(
        "launch",
        &json!({ "program": editor.program, "stopOnEntry": true }),
    );
    editor.set_breakpoints(&json!([{ "line": 4 }]));
    assert_eq!(editor.lines_after("configurationDone"), [2]);
    assert_eq!(editor.lines_after("continue"), [4]);
}

#[test]
fn the_editor_follows_the_console_and_the_window() {
    let mut editor = Editor::stopped_at("COUNT.S", COUNTER, &json!({ "line": 3 }));
    editor.ask(
        "evaluate",
        &json!({ "expression": "step 2", "context": "repl" }),
    );
    editor.event("stopped");
    assert_eq!(editor.lines(), [8, 4]);

    editor.unread.clear();
    (editor.runner).submit(RequestId(1), Command::run(Goal::Forever), Instant::now());
    editor.event("continued");
    editor.ask("pause", &json!({}));
    assert_eq!(editor.event("stopped")["reason"], "pause");
}

#[test]
fn basic_steps_by_statement_and_shows_its_variables() {
    let text = "10 DIM A(1,2):N$=\"HI\"\n20 GOSUB 40\n30 END\n40 A(1,1)=2.5\n50 RETURN\n";
    let mut editor = Editor::stopped_at("sub.bas", text, &json!({ "line": 4 }));
    assert_eq!(editor.lines(), [4, 2]);
    assert_eq!(editor.lines_after("next"), [5, 2]);
    assert_eq!(editor.value("a(1, 1)"), "2.5");
    let scope = editor.ask("scopes", &json!({}))["scopes"][0].clone();
    let variables = editor.ask("variables", &scope)["variables"].clone();
    assert_eq!(variables[0]["value"], "\"HI\"");
    let array = &variables[1]["variablesReference"];
    let page = json!({ "variablesReference": array, "start": 3, "count": 1 });
    let expected = json!([{ "name": "A(1,1)", "value": "2.5", "variablesReference": 0 }]);
    assert_eq!(editor.ask("variables", &page)["variables"], expected);
    assert_eq!(editor.lines_after("stepBack"), [4, 2]);
    assert_eq!(editor.value("A(1,1)"), "0");
}

#[test]
fn hit_counts_and_log_messages_are_passed_on() {
    let mut editor = Editor::launched("COUNT.S", COUNTER);
    editor.set_breakpoints(&json!([
        { "line": 8, "hitCondition": ">= 3" },
        { "line": 9, "hitCondition": "2", "logMessage": "total {TOTAL}" },
    ]));
    assert_eq!(editor.lines_after("configurationDone"), [8, 4]);
    assert_eq!(editor.value("x"), "$02 #2");
    while editor.event("output")["output"] != "total $02\n" {}
}

#[test]
fn an_exception_filter_stops_at_an_undefined_opcode() {
    let mut editor = Editor::launched("BAD.S", " NOP\n HEX 03\n RTS\n");
    editor.ask(
        "setExceptionBreakpoints",
        &json!({ "filters": ["undefined"] }),
    );
    editor.ask("configurationDone", &json!({}));
    assert_eq!(editor.event("stopped")["reason"], "exception");
    assert_eq!(editor.value("pc"), "$8001 #32769");
}

#[test]
fn basic_stops_at_a_breakpoint_on_its_first_line_and_at_its_end() {
    let mut editor = Editor::stopped_at("two.bas", "10 A=1\n20 A=2\n", &json!({ "line": 1 }));
    assert_eq!(editor.lines(), [1]);
    editor.ask("continue", &json!({}));
    assert_eq!(editor.event("stopped")["description"], "Returned");
    assert_eq!(editor.lines_after("stepBack"), [2]);
    assert_eq!(editor.value("A"), "1");
}

#[test]
fn a_step_back_from_the_end_is_in_the_program() {
    let mut editor = Editor::launched("END.S", " ORG $6000\n NOP\n RTS\n");
    editor.ask("configurationDone", &json!({}));
    assert_eq!(editor.event("stopped")["description"], "Returned");
    assert_eq!(editor.lines_after("stepBack"), [3]);
}
