//! The explorer in a pseudo-terminal: however it ends, the terminal is as it was.

#[path = "../support/terminal.rs"]
mod driver;

use std::process::Command;

use driver::Terminal;
use portable_pty::CommandBuilder;

use super::{BINARY, Sandbox};

/// Runs a script in which `$0` is the binary. It ends by saying whether the terminal's modes are as before.
fn shell(script: &str) -> Terminal {
    let mut command = CommandBuilder::new("bash");
    let script = format!(
        r#"before=$(stty -g); {script}; echo "status $? modes $([ "$(stty -g)" = "$before" ] && echo kept).""#
    );
    command.args(["-c", &script, BINARY]);
    command.env_remove("NO_COLOR");
    Terminal::start(command, (80, 24)).unwrap()
}

/// Starts the explorer, which first leaves its process id in a file.
fn explorer(sandbox: &Sandbox) -> (Terminal, String) {
    let mut terminal = shell(&format!(
        r#"sh -c 'echo $$ >{}/pid; exec "$0"' "$0""#,
        sandbox.path().display()
    ));
    terminal.wait_for("dough").unwrap();
    (terminal, sandbox.read("pid").trim().to_owned())
}

fn signal(name: &str, pid: &str) -> bool {
    Command::new("sh")
        .args(["-c", &format!("kill -{name} {pid} 2>/dev/null")])
        .status()
        .unwrap()
        .success()
}

#[track_caller]
fn assert_restored(terminal: &mut Terminal, status: i32) {
    terminal
        .wait_for(&format!("status {status} modes kept."))
        .unwrap();
    let screen = terminal.parser.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[test]
fn quitting_and_signals_restore_the_terminal() {
    let sandbox = Sandbox::texts(&[]);
    for keys in ["q", "\x03", "f\x03"] {
        let (mut terminal, _) = explorer(&sandbox);
        terminal.press(keys).unwrap();
        assert_restored(&mut terminal, 0);
    }
    for (name, status) in [("TERM", 143), ("HUP", 129)] {
        let (mut terminal, pid) = explorer(&sandbox);
        assert!(signal(name, &pid));
        assert_restored(&mut terminal, status);
    }
}

#[test]
fn a_hang_up_ends_the_process() {
    let sandbox = Sandbox::texts(&[]);
    let (terminal, pid) = explorer(&sandbox);
    drop(terminal);
    let is_running = || {
        Command::new("ps")
            .args(["-o", "stat=", "-p", &pid])
            .output()
            .unwrap()
            .stdout
            .first()
            .is_some_and(|&state| state != b'Z')
    };
    let ended = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        !is_running()
    });
    assert!(ended);
}

#[test]
fn an_error_is_left_on_the_normal_screen() {
    let mut terminal = shell(r#""$0" /no/such/folder"#);
    assert_restored(&mut terminal, 1);
    assert!(
        terminal
            .parser
            .screen()
            .contents()
            .contains("tfidf: cannot open /no/such/folder")
    );
}

#[test]
fn control_z_suspends_and_the_shell_resumes() {
    let mut terminal = shell(
        r#"set -m; "$0"; [ "$(stty -g)" = "$before" ] && echo suspended cleanly; read -r; fg"#,
    );
    terminal.wait_for("dough").unwrap();
    terminal.press("\x1a").unwrap();
    terminal.wait_for("suspended cleanly").unwrap();
    terminal.press("\n").unwrap();
    terminal.wait_for("dough").unwrap();
    terminal.press("q").unwrap();
    assert_restored(&mut terminal, 0);
}

#[test]
fn q_works_while_the_corpus_is_still_coming() {
    let mut terminal = shell(r#"exec 3< <(sleep 30); "$0" - <&3"#);
    terminal.wait_for("Loading").unwrap();
    terminal.press("q").unwrap();
    assert_restored(&mut terminal, 0);
}

#[test]
fn a_piped_corpus_leaves_the_keys_working_and_no_color_leaves_no_colour() {
    let mut terminal = shell(r#"printf 'red fox\nred hen\n' | NO_COLOR=1 "$0" - --no-mouse"#);
    terminal.wait_for("2 documents").unwrap();
    terminal.press("3").unwrap();
    terminal.wait_for("1 shared term").unwrap();
    let screen = terminal.parser.screen();
    let cells =
        || (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
    assert!(
        cells().all(|cell| cell.fgcolor() == vt100::Color::Default)
            && cells().any(vt100::Cell::inverse)
    );
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[test]
fn the_theme_comes_from_the_flag_or_the_variable_or_is_dark() {
    // The first letter of the current tab's label, in the accent of the light theme or of the dark one.
    let is_light = |terminal: &mut Terminal| {
        terminal.wait_for("q quit").unwrap();
        terminal.parser.screen().cell(0, 18).unwrap().fgcolor() == vt100::Color::Idx(25)
    };
    assert!(is_light(&mut shell(r#"TFIDF_THEME=light "$0""#)));
    assert!(!is_light(&mut shell(
        r#"TFIDF_THEME=light "$0" --theme dark"#
    )));
    // Nothing answers here.
    assert!(!is_light(&mut shell(r#"TERM=xterm TFIDF_THEME= "$0""#)));
    shell(r#"TFIDF_THEME=pink "$0""#)
        .wait_for("which is no theme")
        .unwrap();
}
