//! Programs built by the real cc65, ca65 and ACME.

use serde_json::json;

use crate::editor::Editor;

const SUM: &str = "unsigned total = 300;
void add(unsigned char n) {
    total += n;
}
int main(void) {
    unsigned char n;
    for (n = 1; n <= 4; ++n)
        add(n);
    return 0;
}
";

#[test]
fn c_steps_by_lines_and_shows_its_globals_whole() {
    let mut editor = Editor::new("sum.c", SUM);
    editor.build_and_launch(
        "cl65 -g -t apple2enh -Wl --dbgfile,sum.dbg -o sum sum.c",
        "sum",
    );
    editor.set_breakpoints(&json!([{ "line": 3 }]));
    assert_eq!(editor.lines_after("configurationDone")[0], 7);
    assert_eq!(editor.lines_after("continue")[..2], [3, 8]);
    let frames = editor.ask("stackTrace", &json!({}))["stackFrames"].clone();
    assert_eq!([&frames[0]["name"], &frames[1]["name"]], ["add", "main"]);
    assert_eq!(editor.lines_after("next")[0], 4);
    assert_eq!(editor.value("total"), "$12D #301");
    assert_eq!(editor.lines_after("stepBack")[0], 3);
    assert_eq!(editor.value("total"), "$12C #300");
    let local = editor.send("evaluate", &json!({ "expression": "n" }));
    assert_eq!(local["message"], "there is no global variable called n");
}

#[test]
fn ca65_and_acme_step_both_ways() {
    for (file, text, command) in [
        (
            "half.s",
            " .code\n lda #8\n jsr half\n rts\nhalf: lsr\n sta result\n rts\nresult: .word $100\n",
            "ca65 -g half.s && ld65 -t none -S 0x6000 --dbgfile half.dbg -o half half.o",
        ),
        (
            "half.a",
            " * = $6000\n lda #8\n jsr half\n rts\nhalf lsr\n sta result\n rts\nresult !word $100\n",
            "acme -f plain -r half.report -o half half.a",
        ),
    ] {
        let mut editor = Editor::new(file, text);
        editor.build_and_launch(command, "half@6000");
        editor.set_breakpoints(&json!([{ "line": 7 }]));
        assert_eq!(editor.lines_after("configurationDone"), [2], "{file}");
        assert_eq!(editor.lines_after("continue"), [7, 3], "{file}");
        assert_eq!(editor.value("result"), "$104 #260", "{file}");
        assert_eq!(editor.lines_after("stepBack"), [6, 3], "{file}");
        assert_eq!(editor.value("result"), "$100 #256", "{file}");
        let wanted = json!({ "memoryReference": "0x6002", "instructionCount": 1 });
        let row = editor.ask("disassemble", &wanted)["instructions"][0].clone();
        assert_eq!(
            (&row["instruction"], &row["line"]),
            (&json!("JSR half"), &json!(3))
        );
    }
}
