use crate::folder::{Folder, replies, text};

#[test]
fn with_no_line_a_program_gets_ten_seconds_or_less() {
    let folder = Folder::new();
    folder.write("spin.txt", "300:80 FE\n300G");
    folder.write("end.txt", "300:60\n300G");
    assert_eq!(folder.console(&["spin.txt"], &[])[0]["cycles"], 10_204_842);
    assert_eq!(folder.console(&["end.txt"], &[])[0]["stop"], "returned");
    assert_eq!(
        folder
            .dhr(&["run", "spin.txt", "--max-cycles", "100"])
            .status
            .code(),
        Some(1)
    );
}

#[test]
fn each_line_of_a_script_gets_one_reply_whatever_its_line_ends() {
    let folder = Folder::new();
    for end in ["\n", "\r\n", "\r"] {
        folder.write(
            "script",
            [
                "\u{FEFF}300:2A",
                "",
                "; a comment",
                "# another",
                "PEEK 300",
                "",
            ]
            .join(end),
        );
        let replies = replies(&folder.dhr(&["run", "--json", "--script", "script"]));
        assert_eq!(
            (replies.len(), &replies[4]["bytes"]),
            (5, &"2A".into()),
            "{end:?}"
        );
    }
}

#[test]
fn failures_exit_with_1_and_name_their_line() {
    let folder = Folder::new();
    let cases = [
        ("regs\nstpe", "script:2: 'stpe'"),
        (
            "300:80 FE\n300G\nrun",
            "script:3: Still running after 1000 cycles",
        ),
        ("D35FG\nrun", "script:2: The program jumped to $D35F"),
        ("expect a == 1", "script:1: expected a == 1"),
        ("screenshot nowhere/a.png", "script:1: nowhere/a.png: "),
    ];
    for (script, cause) in cases {
        folder.write("script", script);
        let output = folder.dhr(&["run", "--max-cycles", "1000", "--script", "script"]);
        assert_eq!(output.status.code(), Some(1), "{script}");
        assert!(
            text(&output.stderr).starts_with(cause),
            "{}",
            text(&output.stderr)
        );
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    for arguments in [&["run", "--nonsense"][..], &["asm", "a.s"], &[]] {
        assert_eq!(
            Folder::new().dhr(arguments).status.code(),
            Some(2),
            "{arguments:?}"
        );
    }
}

#[test]
fn the_interactive_console_goes_on_after_a_mistake() {
    let output =
        Folder::new().shell("printf 'stpe\\n300:2A\\npeek 300\\nquit\\nregs\\n' | dhr run -i");
    assert_eq!(
        (output.status.code(), text(&output.stdout).trim()),
        (Some(0), "0300: 2A")
    );
}

#[test]
fn the_assembler_writes_nothing_unless_it_can_write_everything_and_never_a_source() {
    let folder = Folder::new();
    folder.write(
        "a.s",
        " ORG $6000\n PUT data.txt\n SAV stolen\n DSK stolen\n",
    );
    folder.write("data.txt", " RTS\n");
    assert_eq!(
        folder
            .dhr(&["asm", "a.s", "-o", "a.bin", "-o", "data.txt"])
            .status
            .code(),
        Some(1)
    );
    assert_eq!(
        (folder.path("a.bin").exists(), folder.read("data.txt")),
        (false, b" RTS\n".into())
    );
    assert!(folder.dhr(&["asm", "a.s", "-o", "a.bin"]).status.success());
    assert_eq!(
        (folder.read("a.bin"), folder.path("stolen").exists()),
        (vec![0x60], false)
    );
}

#[test]
fn a_wav_lasts_as_long_as_the_run() {
    let folder = Folder::new();
    folder.console(
        &["--wav", "a.wav"],
        &["300:2C 30 C0 80 FB", "300G", "run 510242"],
    );
    assert_eq!(
        hound::WavReader::open(folder.path("a.wav"))
            .unwrap()
            .duration(),
        22_050
    );
}

#[test]
fn every_demo_is_listed_and_finishes_a_lap() {
    let folder = Folder::new();
    let listed = text(&folder.dhr(&["demos"]).stdout);
    assert!(listed.starts_with("lines "));
    for name in listed.lines().filter_map(|line| line.split(' ').next()) {
        let replies = folder.console(&["--demo", name], &["run 900 frames", "lap"]);
        assert!(
            replies[0]["stop"] == "done" && replies[1]["laps"][0].is_u64(),
            "{name}"
        );
    }
}

#[test]
fn completions_know_the_options() {
    assert!(text(&Folder::new().dhr(&["completions", "bash"]).stdout).contains("--max-cycles"));
}

#[test]
fn a_script_can_be_piped_in_and_its_output_cut_short() {
    let output =
        Folder::new().shell("yes 'peek 0.FFF' | head -n 500 | dhr run --script - | head -n 1");
    assert_eq!(
        (text(&output.stdout).lines().count(), text(&output.stderr)),
        (1, String::new())
    );
}

#[test]
fn an_assembler_error_is_printed_once() {
    let folder = Folder::new();
    folder.write("e.s", " LDA NOWHERE\n");
    for arguments in [&["asm", "e.s", "-o", "e.bin"][..], &["run", "e.s"]] {
        assert_eq!(
            text(&folder.dhr(arguments).stderr).matches("e.s:1").count(),
            1,
            "{arguments:?}"
        );
    }
}
