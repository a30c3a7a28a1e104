//! The real program, on a real X server.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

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

/// An X server of our own, with a folder for its frame buffer and the window's settings.
struct Desktop {
    folder: TempDir,
    display: String,
    _server: Process,
}

impl Desktop {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x800x24 -fbdir".split(' '))
            .arg(folder.path());
        let mut server = Process(
            server
                .stdout(Stdio::piped())
                .spawn()
                .expect("Xvfb is installed"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next();
        Self {
            folder,
            display: format!(":{}", number.unwrap().unwrap()),
            _server: server,
        }
    }

    fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.folder.path());
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_CONFIG_HOME", self.folder.path());
        command
    }

    fn xdotool(&self, arguments: &[&str]) -> bool {
        self.command("xdotool", arguments)
            .status()
            .expect("xdotool is installed")
            .success()
    }

    /// Starts the window and pastes text into it. The clipboard lasts as long as the second process.
    fn paste_into_new_window(&self, text: &str) -> [Process; 2] {
        let mut clipboard = self.command("xclip", &["-quiet", "-selection", "clipboard"]);
        clipboard.stdin(Stdio::piped()).stderr(Stdio::null());
        let mut clipboard = Process(clipboard.spawn().expect("xclip is installed"));
        clipboard
            .0
            .stdin
            .take()
            .unwrap()
            .write_all(text.as_bytes())
            .unwrap();

        let window = Process(self.command(PROGRAM, &[]).spawn().unwrap());
        wait_until("the demo runs", || {
            self.xdotool(&[
                "search",
                "--name",
                "lines.*DHR Workbench",
                "windowfocus",
                "--sync",
            ])
        });
        assert!(self.xdotool(&["key", "ctrl+v"]));
        [window, clipboard]
    }

    fn has_draft(&self) -> bool {
        let folders = fs::read_dir(self.folder.path().join("dhr-workbench/drafts")).unwrap();
        folders
            .flatten()
            .any(|folder| folder.path().join("drafts.ron").exists())
    }
}

fn wait_for_success(window: &mut Process) {
    wait_until("the window closes", || {
        window.0.try_wait().unwrap().is_some()
    });
    assert!(window.0.wait().unwrap().success());
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and a Vulkan driver"]
fn a_pasted_dump_shows_its_colours() {
    let desktop = Desktop::new();
    let [mut window, _clipboard] = desktop.paste_into_new_window(STRIPES);

    // Lo-res 9 and 6 are double hi-res 3 and 12. Each should cover nearly half of a picture of over 500 x 375.
    let palette = dhr_session::Screen::default().palette();
    wait_until("both colours fill the screen", || {
        [3, 12]
            .iter()
            .all(|&colour| count(desktop.folder.path(), palette[colour]) > 70_000)
    });

    assert!(desktop.xdotool(&["key", "ctrl+q"]));
    wait_for_success(&mut window);
    assert!(
        desktop
            .folder
            .path()
            .join("dhr-workbench/settings.ron")
            .exists()
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and a Vulkan driver"]
fn a_signal_closes_the_window_in_good_order_and_keeps_unsaved_source() {
    let desktop = Desktop::new();
    let [mut window, _clipboard] = desktop.paste_into_new_window(" ORG $300\n RTS\n");
    wait_until(
        "the source is copied, as it would be before a crash",
        || desktop.has_draft(),
    );

    let hang_up = format!("kill -HUP {}", window.0.id());
    assert!(
        desktop
            .command("sh", &["-c", &hang_up])
            .status()
            .unwrap()
            .success()
    );
    wait_for_success(&mut window);
    assert!(desktop.has_draft());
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
