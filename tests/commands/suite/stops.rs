//! What is left after Ctrl-C, a kill or a full disk. `strace` makes each strike at a chosen call.

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{ExitStatus, Stdio};

use crate::desk::{BOOT, CAMPAIGN, Desk, printed};

const SIGINT: i32 = 2;
/// A test runner may ignore the signal, and its children then do too.
const HEEDING_CTRL_C: &str = "env --default-signal=INT";
/// A write past the limit then fails, as on a full disk, and does not kill the program.
const FAILING_PAST: &str = "env --ignore-signal=XFSZ prlimit";
const KEYGEN: &str = "cairn keygen ecdsa-p256 -o new.pem";
const CALLS_THAT_CHANGE_FILES: [&str; 6] =
    ["write", "fsync", "linkat", "/^rename", "/^unlink", "/chmod"];

/// `None` if the command makes fewer than `number` such calls.
fn strike(desk: &Desk, line: &str, call: &str, number: u32, effect: &str) -> Option<ExitStatus> {
    let strace = format!("strace -e trace={call} -e inject={call}:{effect}:when={number}");
    let output = desk.command(&format!("{HEEDING_CTRL_C} {strace} {line}")).output().unwrap();
    let was_struck = output.status.signal().is_some() || printed(&output).contains("(INJECTED)");
    assert!(
        was_struck || printed(&output).contains("+++ exited with"),
        "{line}: {}",
        printed(&output)
    );
    was_struck.then_some(output.status)
}

/// Runs the command again and again, and strikes each such call of its main thread in turn.
fn at_every_call(desk: &Desk, line: &str, effect: &str, mut check: impl FnMut(ExitStatus)) {
    let mut strikes = 0;
    for call in CALLS_THAT_CHANGE_FILES {
        for number in 1.. {
            let status = strike(desk, line, call, number, effect);
            check(status.unwrap_or_default());
            if status.is_none() {
                break;
            }
            strikes += 1;
        }
    }
    assert!(strikes >= 3, "{line}");
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.contains("/.")
}

fn remove_pair(desk: &Desk) -> [bool; 2] {
    ["new.pem", "new.pub.pem"].map(|name| fs::remove_file(desk.path(name)).is_ok())
}

#[test]
fn ctrl_c_or_a_full_disk_leaves_no_hidden_file_and_no_half_of_a_pair() {
    let desk = Desk::full();
    for effect in ["signal=INT", "error=ENOSPC"] {
        for line in [
            KEYGEN,
            "cairn sign fw.bin -k ec.pem -o fw.img",
            "cairn prepare fw.bin -k ec.pub.pem -o request",
            &format!("{BOOT} --max-cycles 20 --trace trace --waveform wave"),
            "cairn-fault merge campaign -o merged",
        ] {
            at_every_call(&desk, line, effect, |status| {
                let is_orderly = matches!(status.code(), Some(0..=2));
                assert!(is_orderly || status.signal() == Some(SIGINT), "{line}: {status}");
                assert!(
                    !desk.names().iter().any(|name| is_hidden(name)),
                    "{line}: {:?}",
                    desk.names()
                );
                let [private, public] = remove_pair(&desk);
                assert_eq!(private, public, "{effect}");
            });
        }
    }
}

#[test]
fn a_killed_keygen_leaves_a_whole_pair_or_nothing_that_blocks_a_retry() {
    let desk = Desk::new();
    let (before, mut lone_halves) = (desk.names(), 0);
    at_every_call(&desk, KEYGEN, "signal=KILL", |_| {
        if !desk.path("new.pem").exists() {
            lone_halves += u32::from(desk.path("new.pub.pem").exists());
            desk.run(KEYGEN);
        }
        assert!(desk.run("cairn pubkey new.pem").ends_with(&desk.text("new.pub.pem")));
        desk.refuses(KEYGEN, "already exists");
        remove_pair(&desk);
        assert_eq!(desk.names(), before);
    });
    assert_ne!(lone_halves, 0, "a kill between the two halves is among those tried");
}

#[test]
fn a_killed_prepare_leaves_no_record_of_a_mixed_request() {
    let desk = Desk::new();
    desk.write("other.bin", [0x13, 0, 0, 0, 0x6f, 0, 0, 0]);
    let prepare = |firmware| format!("cairn prepare {firmware} -k ec.pub.pem -o request");
    desk.run(&prepare("other.bin"));
    at_every_call(&desk, &prepare("fw.bin"), "signal=KILL", |_| {
        let has_record = desk.path("request/request.json").exists();
        // Only a whole request gets as far as the signature.
        let cause = if has_record { "absent.sig" } else { "request.json" };
        desk.refuses("cairn attach request -s absent.sig -o out", cause);
        desk.run(&prepare("other.bin"));
    });
}

#[test]
fn a_key_whose_counter_does_not_fit_is_not_left() {
    let desk = Desk::new();
    // The halves are written first, and then the counter.
    let line = "cairn keygen slh-dsa-sha2-128s-q20 -o new.pem";
    let strace = "strace -e trace=fsync -e inject=fsync:error=ENOSPC:when=5";
    desk.refuses(&format!("{strace} {line}"), ".count: cannot write it");
}

#[test]
fn files_are_written_on_a_file_system_with_no_links_or_no_unnamed_files() {
    // Only the request for an unnamed file is an `open`, and not an `openat`.
    for (call, error) in [("linkat", "EPERM"), ("open", "EOPNOTSUPP")] {
        let desk = Desk::new();
        let strace = format!("strace -e trace={call} -e inject={call}:error={error}");
        for line in [KEYGEN, "cairn sign fw.bin -k new.pem -o fw.img"] {
            assert!(desk.run(&format!("{strace} {line}")).contains("(INJECTED)"));
        }
        assert_eq!(desk.path("new.pem").metadata().unwrap().permissions().mode() & 0o7777, 0o600);
        desk.write("dev.hjson", desk.text("dev.hjson").replace("ec.pub", "new.pub"));
        desk.run("cairn verify fw.img --device dev.hjson");
        assert!(!desk.names().iter().any(|name| is_hidden(name)));
    }
}

fn replay(desk: &Desk) -> String {
    let results: serde_json::Value =
        serde_json::from_str(&desk.text("campaign/results.json")).unwrap();
    let id = results["parts"][0]["details"][0]["example"].as_str().unwrap();
    format!("cairn-fault replay campaign {id}")
}

#[test]
fn a_recording_that_does_not_fit_is_an_error_and_leaves_nothing() {
    let desk = Desk::new();
    desk.run(&format!("{CAMPAIGN} -o campaign"));
    for command in [format!("{BOOT} --max-cycles 3000"), replay(&desk)] {
        for (flag, bytes) in [("--trace", 100), ("--waveform", 100), ("--waveform", 9000)] {
            desk.refuses(
                &format!("{FAILING_PAST} --fsize={bytes} {command} {flag} out"),
                "out: cannot write",
            );
        }
    }
}

/// From the header, which is written last.
fn last_time_in(desk: &Desk, waveform: &str) -> u64 {
    let bytes = fs::read(desk.path(waveform)).unwrap();
    assert_eq!(bytes[..9], [0, 0, 0, 0, 0, 0, 0, 1, 0x49]);
    u64::from_be_bytes(bytes[17..25].try_into().unwrap())
}

#[test]
fn ctrl_c_keeps_what_a_boot_has_recorded() {
    let desk = Desk::new();
    let line = format!("{BOOT} --max-cycles {} --trace trace --waveform wave", u64::MAX);
    let mut command = desk.command(&format!("{HEEDING_CTRL_C} {line}"));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    // The ROM's first character shows that the chip runs.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let kill = format!("kill -INT {}", child.id());
    assert!(desk.command_of(&["sh", "-c", &kill]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));

    let trace = desk.text("trace");
    let last = trace.lines().last().and_then(|line| line.split_whitespace().next());
    let last_cycle: u64 = last.unwrap().parse().unwrap();
    assert!(trace.ends_with('\n') && last_time_in(&desk, "wave") >= 10 * last_cycle);
    assert!(!desk.names().iter().any(|name| is_hidden(name)));
}

#[test]
fn ctrl_c_keeps_what_a_replay_has_recorded() {
    let desk = Desk::new();
    desk.run(&format!("{CAMPAIGN} -o campaign"));
    desk.run(&format!("{} --waveform whole", replay(&desk)));
    // Its first seek is Verilator's, which has just opened the waveform.
    let line = format!("{} --waveform cut --trace trace", replay(&desk));
    assert_eq!(strike(&desk, &line, "lseek", 1, "signal=INT").unwrap().signal(), Some(SIGINT));
    assert!(last_time_in(&desk, "cut") < last_time_in(&desk, "whole"));
    assert!(desk.text("trace").contains("rom_shutdown"));
}

#[test]
fn a_signal_that_the_caller_ignores_stays_ignored() {
    let desk = Desk::new();
    let strace = "strace -e trace=fsync -e inject=fsync:signal=HUP";
    assert!(desk.run(&format!("env --ignore-signal=HUP {strace} {KEYGEN}")).contains("SIGHUP"));
    assert_eq!(remove_pair(&desk), [true, true]);
}
