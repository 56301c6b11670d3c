//! Outputs that are not plain files, and folders that two commands write.

use std::fs::{self, File};
use std::process::Stdio;

use crate::desk::{BOOT, CAMPAIGN, Desk};

const PREPARE: &str = "cairn prepare -k ec.pub.pem -k slh.pub.pem -o request";

#[test]
fn an_output_that_cannot_be_a_file_is_refused() {
    let desk = Desk::new();
    for command in [
        "cairn pubkey ec.pem -o",
        "cairn sign fw.bin -k ec.pem -o",
        "cairn flash fw.img -o",
        &format!("{BOOT} --trace"),
    ] {
        desk.refuses(&format!("{command} /dev/stdout"), "not a folder, a pipe or a device");
        desk.refuses(&format!("{command} -"), "cannot go to standard output");
        desk.refuses(&format!("{command} new/"), "names a folder");
    }
    desk.refuses("cairn keygen ecdsa-p256 -o new/", "names a folder");
    for command in ["cairn keygen ecdsa-p256", "cairn prepare fw.bin -k ec.pub.pem", CAMPAIGN] {
        desk.refuses(&format!("{command} -o -"), "cannot go to standard output");
    }
    desk.run("cairn flash fw.img -o ./-");
}

#[test]
fn standard_output_is_written_if_it_is_an_empty_file_and_kept_if_it_is_a_log() {
    let desk = Desk::new();
    for (before, status, after) in [("", 0, &*desk.text("ec.pub.pem")), ("log\n", 2, "log\n")] {
        desk.write("stream", before);
        let stream = File::options().append(true).open(desk.path("stream")).unwrap();
        let output = desk.command("cairn pubkey ec.pem -o /dev/stdout").stdout(stream).output();
        assert_eq!((output.unwrap().status.code(), &*desk.text("stream")), (Some(status), after));
    }
}

#[test]
fn no_counted_signature_is_spent_on_such_an_output() {
    let desk = Desk::new();
    desk.run("cairn keygen slh-dsa-sha2-128s-q20 -o q20.pem");
    let counter = desk.names().into_iter().find(|name| name.ends_with(".count")).unwrap();
    for output in ["new/", "new/.", "new/..", "fw.img/", "fw.img/out", "-", &"n".repeat(300)] {
        for command in ["blob sign fw.bin", "sign fw.bin -k ec.pem"] {
            desk.refuses(&format!("cairn {command} -k q20.pem -o {output}"), output);
        }
    }
    assert!(desk.text(&counter).contains("\"signatures\": 0}"));
}

#[test]
fn a_second_request_leaves_no_file_of_the_first() {
    let desk = Desk::new();
    desk.run("cairn keygen slh-dsa-sha2-128s -o slh.pem");
    for second in [PREPARE, "cairn prepare -k ec.pub.pem -o request"] {
        desk.run(&format!("{PREPARE} fw.bin --domain prehash"));
        assert!(desk.path("request/prehash.bin").exists());
        desk.run(&format!("{second} fw.bin"));
        assert!(!desk.path("request/prehash.bin").exists());
    }
}

#[test]
fn rivals_for_one_folder_leave_one_whole_request() {
    let desk = Desk::new();
    desk.run("cairn keygen slh-dsa-sha2-128s -o slh.pem");
    desk.write("other.bin", [0x13, 0, 0, 0, 0x6f, 0, 0, 0]);
    let request = || -> Vec<_> {
        let names = desk.names().into_iter().filter(|name| name.starts_with("request/"));
        names.map(|name| (fs::read(desk.path(&name)).unwrap(), name)).collect()
    };
    let lines = ["fw.bin --domain prehash", "other.bin"].map(|it| format!("{PREPARE} {it}"));
    let start = |line: &String| {
        let mut command = desk.command(line);
        command.env("SOURCE_DATE_EPOCH", "1").stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().unwrap()
    };
    let whole = lines.each_ref().map(|line| {
        assert!(start(line).wait().unwrap().success());
        request()
    });
    for _ in 0..20 {
        let rivals: Vec<_> = lines.iter().cycle().take(6).map(start).collect();
        assert!(rivals.into_iter().all(|mut rival| rival.wait().unwrap().success()));
        assert!(whole.contains(&request()));
    }
}
