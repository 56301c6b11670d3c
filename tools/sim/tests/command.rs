//! `cairn-sim`, as a user runs it.

mod common;

use std::fs;
use std::process::Command;

use cairn::slh_dsa::{ParameterSet, SigningKey};
use cairn::{
    Algorithm, Device, DeviceConfig, DeviceKey, Domain, Firmware, KeySet, PrivateKey, Spec,
};
use serde_json::{Value, json};
use tempfile::TempDir;

const ENTRY: u32 = 0x9000_0400;

/// A folder that holds `fw.img`, and `device.bin`, which needs its ECDSA signature alone.
struct Desk(TempDir);

impl Desk {
    fn with_elf(elf: &[u8]) -> Self {
        let key = PrivateKey::generate(Algorithm::EcdsaP256).unwrap();
        let mut config = DeviceConfig::default();
        config.spx = false;
        config.keys = vec![DeviceKey::new(key.public_key())];
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("ecdsa.pub.pem", key.public_key().to_pem().unwrap());
        let (firmware, keys) = (Firmware::from_bytes(elf).unwrap(), KeySet::new([key]).unwrap());
        let built = cairn::sign(&firmware, &Spec::default(), &keys, Domain::Pure).unwrap();
        desk.write("fw.img", built.image.bytes());
        desk.write("device.bin", Device::new(&config).unwrap().to_bytes());
        desk.write("empty", []);
        desk
    }

    fn with_firmware(source: &str) -> Self {
        Self::with_elf(&common::assemble(ENTRY, source))
    }

    fn with_hello() -> Self {
        Self::with_elf(&fs::read(std::env::var_os("CAIRN_HELLO_ELF").unwrap()).unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The exit status, standard output and standard error.
    fn run(&self, line: &str) -> (i32, String, String) {
        let mut command = Command::new(std::env::var_os("CAIRN_SIM").unwrap());
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn json(&self, line: &str) -> (i32, Value) {
        let (status, stdout, _) = self.run(&format!("{line} --json"));
        (status, serde_json::from_str(&stdout).unwrap())
    }
}

/// The exit status, and the `firmware` object of a boot that reached the entry point.
fn outcome(source: &str, flags: &str) -> (i32, Value) {
    let line = format!("boot fw.img --device device.bin --no-lockstep{flags}");
    let (status, json) = Desk::with_firmware(source).json(&line);
    assert_eq!(
        [&json["booted"], &json["slot"], &json["fault"]],
        [&json!(true), &json!("A"), &Value::Null]
    );
    (status, json["firmware"].clone())
}

#[test]
fn hello_shows_its_console_then_the_phases() {
    let (status, stdout, stderr) = Desk::with_hello().run("boot fw.img --device device.bin");
    assert_eq!((status, stderr.as_str()), (0, ""));
    let order = [
        "Hello from",
        "\nphase",
        "\nhash image",
        "\ntotal",
        "slot A.\nThe firmware reported success.",
    ];
    assert!(order.map(|text| stdout.find(text).expect(text)).is_sorted(), "{stdout}");
}

#[test]
fn hello_runs_from_slot_b_with_wait_states() {
    let line = "boot empty fw.img --device device.bin --flash-wait 2 --no-lockstep --json";
    let (status, stdout, stderr) = Desk::with_hello().run(line);
    let json: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!((status, &json["slot"], &json["firmware"]["status"]), (0, &json!("B"), &json!(0)));
    assert!(stderr.ends_with("Hello from signed firmware!\r\n"), "{stderr}");
    assert_eq!(json["console"], stderr);
    let phases = json["phases"].as_array().unwrap().iter();
    assert_eq!(json["cycles"], phases.map(|phase| phase["cycles"].as_u64().unwrap()).sum::<u64>());
}

#[test]
fn a_refused_image_exits_1() {
    let desk = Desk::with_hello();
    let (status, json) = desk.json("boot empty --device device.bin");
    assert_eq!((status, &json["booted"], &json["fault"]), (1, &json!(false), &json!("0142500d")));
    let (status, stdout, stderr) = desk.run("boot empty --device device.bin");
    assert!(status == 1 && stdout.contains("BFV:0142500d\r\n"), "{stdout}");
    assert!(stderr.contains("empty did not boot on device.bin (fault 0142500d)"), "{stderr}");
}

#[test]
fn firmware_that_fails_exits_3_unless_stopped_at_entry() {
    let (status, firmware) = outcome("li a0, 256; exit", "");
    assert_eq!(
        (status, &firmware["outcome"], &firmware["status"]),
        (3, &json!("exited"), &json!(256))
    );
    let (status, firmware) = outcome("li a0, 256; exit", " --stop-at-entry");
    assert_eq!(
        (status, &firmware["outcome"], &firmware["cycles"]),
        (0, &json!("not_run"), &json!(0))
    );
}

#[test]
fn firmware_that_hangs_or_traps_is_reported_at_once_and_exits_0() {
    for (source, expected, words) in [
        ("j .; nop", "hung", "0x90000400, which jumps to itself"),
        ("wfi", "hung", "0x90000400, waiting for an interrupt"),
        ("nop; unimp", "trapped", "0x90000402: illegal instruction"),
        ("nop; nop", "trapped", "0x90000404: instruction access fault"),
    ] {
        let (status, firmware) = outcome(source, "");
        assert_eq!((status, &firmware["outcome"]), (0, &json!(expected)), "{source}");
        assert!(firmware["reason"].as_str().unwrap().contains(words), "{firmware}");
        assert!(firmware["cycles"].as_u64().unwrap() < 2000, "{firmware}");
    }
}

#[test]
fn the_cycle_limit_ends_firmware_and_rom_alike() {
    let (status, firmware) = outcome("1: nop; j 1b", " --max-cycles 160000");
    assert_eq!((status, &firmware["outcome"]), (0, &json!("cycle_limit")));
    let (status, json) =
        Desk::with_hello().json("boot fw.img --device device.bin --max-cycles 500");
    assert_eq!((status, &json["booted"], &json["fault"]), (1, &json!(false), &Value::Null));
    assert_eq!(json["cycles"], 500);
}

#[test]
fn another_rom_leaves_a_trace_and_a_waveform() {
    let desk = Desk::with_hello();
    desk.write("rom.elf", common::rom_elf("li a0, 1; next: lui a1, 0x12345"));
    assert_eq!(
        desk.run("boot empty --device device.bin --rom rom.elf --trace t --waveform w").0,
        1
    );

    let trace = String::from_utf8(desk.read("t")).unwrap();
    let lines: Vec<Vec<_>> =
        trace.lines().map(|line| line.split_whitespace().skip(1).collect()).collect();
    assert_eq!(
        lines[..2],
        [["00008080", "4505", "reset+0x0"], ["00008082", "123455b7", "next+0x0"]]
    );

    // An FST header: type 0, its length, the start and end times; later, the count of signals.
    let waveform = desk.read("w");
    let field = |at: usize| u64::from_be_bytes(waveform[at..at + 8].try_into().unwrap());
    assert_eq!((waveform[0], field(1)), (0, 329));
    assert!(field(17) > 100 && field(49) > 500, "{} ns, {} signals", field(17), field(49));
}

#[test]
fn bad_files_are_named_and_nothing_is_written() {
    let desk = Desk::with_hello();
    desk.write("huge", vec![0; 0x10_0001]);
    desk.write("firmware.elf", common::assemble(ENTRY, "nop"));
    desk.write("short.elf", common::assemble(0x8000, "nop"));
    desk.write("cut.elf", &common::rom_elf("nop")[..200]);
    desk.write("old", "kept");
    let files = || fs::read_dir(&desk.0).unwrap().count();
    let before = files();
    for (line, name) in [
        ("boot missing --device device.bin", "missing"),
        ("boot fw.img huge --device device.bin", "huge"),
        ("boot fw.img --device fw.img", "fw.img"),
        ("boot fw.img --device device.bin --rom empty", "empty"),
        ("boot fw.img --device device.bin --rom firmware.elf", "firmware.elf"),
        ("boot fw.img --device device.bin --rom short.elf", "short.elf"),
        ("boot fw.img --device device.bin --rom cut.elf", "cut.elf"),
        ("boot fw.img --device device.bin --trace nowhere/t", "nowhere/t"),
        ("boot fw.img --device device.bin --trace ./fw.img", "./fw.img"),
        ("boot fw.img --device device.bin --trace ecdsa.pub.pem", "ecdsa.pub.pem"),
        ("boot fw.img --device device.bin --trace old", "old"),
        ("boot fw.img --device device.bin --flash-wait 256", "--flash-wait"),
        ("sigverify fw.img -k ecdsa.pub.pem -s empty", "ecdsa.pub.pem"),
        ("sigverify fw.img -k missing -s empty", "missing"),
    ] {
        let (status, stdout, stderr) = desk.run(&format!("{line} --waveform old"));
        assert_eq!((status, stdout.as_str()), (2, ""), "{line}");
        assert!(stderr.starts_with("error: ") && stderr.contains(name), "{line}: {stderr}");
        assert_eq!((files(), desk.read("old")), (before, b"kept".to_vec()), "{line}");
    }
}

#[test]
fn sigverify_takes_each_domain_and_its_context() {
    let desk = Desk::with_hello();
    let set = ParameterSet::SHA2_128S;
    let key = PrivateKey::generate(Algorithm::SlhDsa(set)).unwrap();
    let signer: &SigningKey = key.slh_dsa().unwrap();
    desk.write("key", key.public_key().to_pem().unwrap());
    desk.write("message", "seven b");
    desk.write("huge", vec![0; 0x10_0000]);
    let check = |flags: &str| desk.json(&format!("sigverify message -k key --no-lockstep {flags}"));

    for (domain, context, flags) in [
        (Domain::None, "", "--domain none"),
        (Domain::Pure, "abc", "--context abc"),
        (Domain::Prehash, "abc", "--domain prehash --context abc"),
    ] {
        let message = domain.message(set, context.as_bytes(), b"seven b").unwrap();
        desk.write("sig", signer.sign_deterministic(&message));
        let (status, json) = check(&format!("-s sig {flags}"));
        assert_eq!((status, &json["valid"]), (0, &json!(true)), "{flags}");
        assert!(json["cycles"].as_u64().unwrap() > 50_000, "{json}");
    }
    for flags in ["-s sig --domain prehash", "-s empty"] {
        let (status, json) = check(flags);
        assert_eq!((status, &json["valid"]), (1, &json!(false)), "{flags}");
    }
    assert_eq!(check("-s sig --max-cycles 100").0, 2);
    assert_eq!(check(&format!("-s sig --context {}", "x".repeat(256))).0, 2);
    assert!(desk.run("sigverify huge -k key -s sig").2.contains("huge: too large"));
}

#[test]
fn bench_gives_tables_json_and_plots() {
    let desk = Desk::with_hello();
    let set = "--set SLH-DSA-SHAKE-128s-q20 --signatures 2 --no-lockstep";
    let (status, json) =
        desk.json(&format!("bench {set} --part boot --size 2,1 --flash-wait 9 -o plots"));
    assert_eq!((status, &json["movement"]), (0, &json!([])));
    let figure = |name: &str| json["sets"][0][name].as_u64().unwrap();
    assert_eq!(figure("mean_cycles"), (figure("min_cycles") + figure("max_cycles")) / 2);
    assert!((4_000..figure("mean_cycles")).contains(&figure("mean_hash_busy")), "{json}");
    assert!((100..4096).contains(&figure("stack_bytes")), "{json}");
    assert_eq!(figure("signature_bytes"), 3264);

    let boots = json["boot"].as_array().unwrap().iter();
    let boots: Vec<_> = boots.map(|boot| json!([boot["domain"], boot["firmware_kib"]])).collect();
    assert_eq!(json!(boots), json!([["prehash", 1], ["prehash", 2], ["pure", 1], ["pure", 2]]));
    for (name, label) in [("plots/sets.svg", "SHAKE-128s-q20"), ("plots/boot.svg", "pure, wait 9")]
    {
        let svg = String::from_utf8(desk.read(name)).unwrap();
        assert!(svg.starts_with("<svg") && svg.contains(label), "{name}");
    }

    let (status, table, _) = desk.run(&format!("bench {set}"));
    assert_eq!(status, 0);
    assert!(table.replace(',', "").contains(&format!(" {} |", figure("mean_cycles"))), "{table}");
    for flags in ["--set ecdsa-p256", "--set 128s", "--signatures 0", "--size 501", "-o fw.img"] {
        assert_eq!(desk.run(&format!("bench {flags}")).0, 2, "{flags}");
    }
}

/// The build that hashes in software takes half a minute, so only `bench` itself runs that.
#[test]
fn the_benchmark_builds_tell_a_signature_from_an_altered_one() {
    let desk = Desk::with_hello();
    let key = PrivateKey::generate(Algorithm::SlhDsa(ParameterSet::SHA2_128S)).unwrap();
    let message = Domain::Pure.message(ParameterSet::SHA2_128S, &[], b"seven b").unwrap();
    desk.write("key", key.public_key().to_pem().unwrap());
    desk.write("sig", key.slh_dsa().unwrap().sign_deterministic(&message));
    for elf in [
        &include_bytes!(env!("CAIRN_BENCH_BLOCKS_ELF"))[..],
        include_bytes!(env!("CAIRN_BENCH_CHAINS_ELF")),
    ] {
        desk.write("rom", elf);
        for (message, status) in [("seven b", 0), ("seven B", 1)] {
            desk.write("message", message);
            assert_eq!(
                desk.run("sigverify message -k key -s sig --no-lockstep --rom rom").0,
                status
            );
        }
    }
}
