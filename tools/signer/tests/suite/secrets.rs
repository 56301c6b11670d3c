//! What is left in the process's memory once it has signed.

use std::io::Write;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use cairn::PrivateKey;

use crate::support::{ECDSA, Folder, SLH};

/// Holds `cairn` at its last line of output, by a full pipe, and reads all that it can write to.
/// Its input is a pipe with the passphrase.
fn memory_after(folder: &Folder, arguments: &str) -> Vec<u8> {
    let (_reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(&[0; 64 << 10]).unwrap();
    let (input, mut typist) = std::io::pipe().unwrap();
    typist.write_all(&folder.read("passphrase")).unwrap();
    drop(typist);
    let mut child = folder.cairn(arguments).stdin(input).stdout(writer).spawn().unwrap();
    let process = std::path::PathBuf::from(format!("/proc/{}", child.id()));
    while !folder.path("out").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    let is_asleep = || std::fs::read_to_string(process.join("stat")).unwrap().contains(") S ");
    while !is_asleep() {
        std::thread::sleep(Duration::from_millis(10));
    }

    let file = std::fs::File::open(process.join("mem")).unwrap();
    let mut memory = Vec::new();
    for line in std::fs::read_to_string(process.join("maps"))
        .unwrap()
        .lines()
        .filter(|line| line.contains(" rw"))
    {
        let [start, end] = [0, 1]
            .map(|n| u64::from_str_radix(line.split([' ', '-']).nth(n).unwrap(), 16).unwrap());
        let mut region = vec![0; (end - start) as usize];
        file.read_exact_at(&mut region, start).unwrap();
        memory.extend(region);
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    std::fs::remove_file(folder.path("out")).unwrap();
    memory
}

#[test]
fn no_key_or_passphrase_outlives_the_signature() {
    let folder = Folder::new();
    folder.write("passphrase", "a phrase of some length");
    folder.write("locked.pem", SLH.to_encrypted_pem(b"a phrase of some length").unwrap());
    let PrivateKey::EcdsaP256(ecdsa) = &*ECDSA else { unreachable!() };
    let (scalar, seeds) = (ecdsa.to_bytes().to_vec(), SLH.slh_dsa().unwrap().to_bytes());
    let reversed: Vec<u8> = scalar.iter().rev().copied().collect();
    let pem = folder.read("ecdsa.pem");
    let secrets = [
        &scalar[16..],
        &reversed[16..],
        &seeds[..16],
        &seeds[16..32],
        &pem[94..120],
        b"of some length",
    ];

    for (command, file) in [
        ("sign fw.bin -k ecdsa.pem -k locked.pem", "passphrase"),
        ("sign fw.bin -k ecdsa.pem -k locked.pem", "/dev/stdin"),
        ("blob sign fw.bin -k locked.pem", "passphrase"),
        ("blob sign fw.bin -k locked.pem", "/dev/stdin"),
    ] {
        let memory = memory_after(&folder, &format!("{command} --passphrase-file {file} -o out"));
        let holds = |text: &[u8]| memory.windows(text.len()).any(|window| window == text);
        assert!(holds(b"--passphrase-file"), "the search can find something");
        assert_eq!(secrets.map(holds), [false; 6], "{command}, {file}");
    }
}
