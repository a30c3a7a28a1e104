//! The real program, on a real X server.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

const PROGRAM: &str = env!("CARGO_BIN_EXE_dhr-workbench");

/// Fills the lo-res screen with stripes of orange and medium blue.
const STRIPES: &str = "CALL -151
300: 8D 0C C0 8D 5F C0 8D 00 C0 8D 54 C0 8D 56 C0 8D
310: 52 C0 8D 50 C0 A2 00 A9 69 9D 00 04 9D 00 05 9D
320: 00 06 9D 00 07 E8 D0 F1 80 FE
300G
";

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(
            start.elapsed() < Duration::from_mins(2),
            "gave up waiting until {what}"
        );
        thread::sleep(Duration::from_millis(200));
    }
}

/// How many of the server's pixels have a colour. Its frame buffer is a file that ends with them, blue first.
fn count(folder: &Path, [red, green, blue]: [u8; 3]) -> usize {
    let screen = fs::read(folder.join("Xvfb_screen0")).unwrap();
    let is_near = |pixel: &&[u8; 4]| {
        pixel
            .iter()
            .zip([blue, green, red])
            .all(|(seen, wanted)| seen.abs_diff(wanted) <= 2)
    };
    screen.as_rchunks().1.iter().filter(is_near).count()
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and a Vulkan driver"]
fn a_pasted_dump_shows_its_colours() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Command::new("Xvfb");
    server
        .args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            "1280x800x24",
            "-fbdir",
        ])
        .arg(folder.path());
    let mut server = Process(
        server
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb is installed"),
    );
    let number = BufReader::new(server.0.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let client = |program: &str, arguments: &[&str]| {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .env("DISPLAY", format!(":{number}"))
            .env_remove("WAYLAND_DISPLAY");
        command.env("XDG_CONFIG_HOME", folder.path());
        command
    };
    let xdotool = |arguments: &[&str]| {
        client("xdotool", arguments)
            .status()
            .expect("xdotool is installed")
            .success()
    };

    let mut clipboard = client("xclip", &["-quiet", "-selection", "clipboard"]);
    let mut clipboard = Process(
        clipboard
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("xclip is installed"),
    );
    clipboard
        .0
        .stdin
        .take()
        .unwrap()
        .write_all(STRIPES.as_bytes())
        .unwrap();

    let mut window = Process(client(PROGRAM, &[]).spawn().unwrap());
    wait_until("the demo runs", || {
        xdotool(&[
            "search",
            "--name",
            "lines.*DHR Workbench",
            "windowfocus",
            "--sync",
        ])
    });
    assert!(xdotool(&["key", "ctrl+v"]));

    // Lo-res 9 and 6 are double hi-res 3 and 12. Each should cover nearly half of a picture of over 500 x 375.
    let palette = dhr_session::Screen::default().palette();
    wait_until("both colours fill the screen", || {
        [3, 12]
            .iter()
            .all(|&colour| count(folder.path(), palette[colour]) > 70_000)
    });

    assert!(xdotool(&["key", "ctrl+q"]));
    wait_until("the window closes", || {
        window.0.try_wait().unwrap().is_some()
    });
    assert!(window.0.wait().unwrap().success());
    assert!(folder.path().join("dhr-workbench/settings.ron").exists());
}

#[test]
fn without_a_display_it_says_what_to_do() {
    let output = Command::new(PROGRAM).env_clear().output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains("`dhr run` is the same machine without a window")
    );
}
