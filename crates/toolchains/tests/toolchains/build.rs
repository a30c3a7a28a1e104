//! Build commands, and their messages.

use dhr_toolchains::{Build, build_folder};

use crate::Project;

/// Each message as `file:line`, and `w` after a warning.
fn places(project: &Project, command: &str) -> Vec<String> {
    let root = project.path("").canonicalize().unwrap();
    let build = Build::run(command, &root).unwrap();
    assert!(!build.has_succeeded, "{}", build.output);
    let place = |message: dhr_toolchains::BuildMessage| {
        let file = message.path.strip_prefix(&root).unwrap().display();
        format!(
            "{file}:{}{}",
            message.line,
            if message.is_warning { "w" } else { "" }
        )
    };
    build.messages.into_iter().map(place).collect()
}

#[test]
fn the_errors_of_real_tools_are_found_at_their_lines() {
    let project = Project::new(&[
        ("Makefile", "all:\n\tmake -k -C src\n"),
        (
            "src/Makefile",
            "all: c s a\nc:\n\tcc65 a.c\ns:\n\tca65 b.s\na:\n\tacme -o x c.a\n",
        ),
        (
            "src/a.c",
            "int main(void) {\n  int unused;\n  return gone;\n}\n",
        ),
        ("src/b.s", " nop\n lda (1,y\n"),
        ("src/c.a", "* = $300\n nop\n lda gone\n"),
    ]);
    let found = places(&project, "make");
    for place in ["src/a.c:3", "src/b.s:2", "src/c.a:3"] {
        assert!(found.contains(&place.into()), "{place} in {found:?}");
    }
    assert!(!found.iter().any(|place| place.contains("Makefile")));
    assert_eq!(
        build_folder(&project.path("out/game.bin")),
        project.path("")
    );
}

#[test]
fn other_forms_of_message() {
    let said = "a b.s:3:7: warning: unused\n\
        ld65: Error: a b.s(4): Range error\n\
        => [Error] Unknown line 'X' in source file 'a b.s' (line 5)\n\
        gone.s:6: Error: no such file\n\
        at 12:30: done\n";
    let project = Project::new(&[("a b.s", ""), ("said", said)]);
    assert_eq!(
        places(&project, "cat said; exit 1"),
        ["a b.s:3w", "a b.s:4", "a b.s:5"]
    );
}
