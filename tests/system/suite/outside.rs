//! The RTL against signatures and images that Cairn did not make.

use std::path::{Path, PathBuf};
use std::process::Command;

use cairn::slh_dsa::{ParameterSet, VerifyingKey};
use cairn::{Device, Domain, Flash, PublicKey};
use cairn_sim::Job;
use cairn_sweep::either;
use rayon::prelude::*;
use serde_json::Value;

use crate::run::quick;

fn path_or_skip(variable: &str) -> Option<PathBuf> {
    let path = std::env::var_os(variable).filter(|path| !path.is_empty());
    if path.is_none() {
        println!("SKIPPED: {variable} is not set");
    }
    path.map(Into::into)
}

#[test]
fn each_outside_image_gets_its_verdict_on_the_host_and_on_the_rtl() {
    let Some(images) = path_or_skip("CAIRN_SHARED").map(|shared| shared.join("images")) else {
        return;
    };
    for (image, device, fault) in [
        ("hybrid-pure", "pure", None),
        ("hybrid-prehash", "prehash", None),
        ("ecdsa-high-s", "classical", None),
        ("rsa", "classical", None),
        ("bad-ecdsa", "pure", Some(0x07535603)),
        ("bad-slh-dsa", "pure", Some(0x02535603)),
        ("reversed-prehash", "prehash", Some(0x02535603)),
    ] {
        let flash = Flash::load(&images.join(image).with_extension("img"), None).unwrap();
        let device = Device::load(&images.join(device).with_extension("hjson")).unwrap();
        let options = either(quick(), Default::default());
        let rtl = cairn_sim::boot(flash.bytes(), device.otp(), &options).unwrap().verdict;
        for verdict in [cairn::verify(&flash, &device), rtl] {
            assert_eq!((verdict.booted, verdict.fault), (fault.is_none(), fault), "{image}");
        }
    }
}

struct OpenSsl {
    program: PathBuf,
    folder: tempfile::TempDir,
}

impl OpenSsl {
    fn with_new_key(set: ParameterSet) -> Option<Self> {
        let openssl =
            Self { program: path_or_skip("OPENSSL")?, folder: tempfile::tempdir().unwrap() };
        openssl.run(&format!("genpkey -algorithm {} -out key.pem", set.name()));
        Some(openssl)
    }

    fn run(&self, arguments: &str) -> Vec<u8> {
        let mut command = Command::new(&self.program);
        let output =
            command.args(arguments.split_whitespace()).current_dir(&self.folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        output.stdout
    }

    fn public_key(&self) -> PublicKey {
        PublicKey::from_bytes(&self.run("pkey -in key.pem -pubout")).unwrap()
    }

    fn sign(&self, message: &[u8], option: &str) -> Vec<u8> {
        std::fs::write(Path::new(self.folder.path()).join("message"), message).unwrap();
        self.run(&format!("pkeyutl -sign -rawin -inkey key.pem -in message {option}"))
    }
}

fn is_valid(job: &Job) -> bool {
    cairn_sim::sigverify(job, &quick()).unwrap().valid
}

#[test]
fn any_change_to_an_openssl_signature_fails_on_the_rtl() {
    let Some(openssl) = OpenSsl::with_new_key(ParameterSet::SHA2_128S) else { return };
    let (key, message) = (openssl.public_key(), b"a message of 21 bytes");
    let (key, signature) = (key.slh_dsa().unwrap(), openssl.sign(message, ""));
    assert!(is_valid(&Job::new(key, message, &signature)));
    assert!(!is_valid(&Job::new(key, b"a message of 21 byteS", &signature)));

    // R, a FORS secret, a FORS path, a chain, a tree path, and the last byte.
    for &offset in either(&[16, 7855][..], &[0, 16, 100, 2928, 3500, 7855]) {
        let mut altered = signature.clone();
        altered[offset] ^= 0x10;
        assert!(!is_valid(&Job::new(key, message, &altered)), "byte {offset}");
    }
    assert!(!is_valid(&Job::new(key, message, &signature[..7855])));
    assert!(!is_valid(&Job::new(key, message, &[&signature[..], &[0xff]].concat())));
}

#[test]
fn openssls_contexts_and_domains_verify_on_the_rtl() {
    let Some(openssl) = OpenSsl::with_new_key(ParameterSet::SHA2_128S) else { return };
    let (key, message, context) = (openssl.public_key(), [7; 1001], [b'c'; 256]);
    let internal = "-pkeyopt message-encoding:0";
    let longest_context = format!("-pkeyopt context-string:{}", "c".repeat(255));
    let prehashed = cairn_test_cases::Domain::Prehash.wrap(&message);
    for (domain, context, signature) in [
        (Domain::Pure, &context[..255], openssl.sign(&message, &longest_context)),
        (Domain::None, &[], openssl.sign(&message, internal)),
        (Domain::Prehash, &[], openssl.sign(&prehashed, internal)),
    ] {
        let mut job = Job::new(key.slh_dsa().unwrap(), &message, &signature);
        assert!(!is_valid(&job), "{domain} as pure, with no context");
        (job.domain, job.context) = (domain, context);
        assert!(is_valid(&job), "{domain}");
    }

    let mut job = Job::new(key.slh_dsa().unwrap(), &message, &[0; 7856]);
    job.context = &context;
    assert!(cairn_sim::sigverify(&job, &quick()).unwrap_err().to_string().contains("255"));
}

#[test]
fn openssls_signatures_of_each_set_verify_on_the_rtl_and_altered_ones_do_not() {
    if path_or_skip("OPENSSL").is_none() {
        return;
    }
    let sets =
        either(&[ParameterSet::SHA2_192S, ParameterSet::SHAKE_128F][..], ParameterSet::STANDARD);
    sets.par_iter().enumerate().for_each(|(index, &set)| {
        let openssl = OpenSsl::with_new_key(set).unwrap();
        let (key, message) = (openssl.public_key(), b"a message of 21 bytes");
        let (key, mut signature) = (key.slh_dsa().unwrap(), openssl.sign(message, ""));
        assert!(is_valid(&Job::new(key, message, &signature)), "{set}");
        // From R for the first set to the last byte for the last.
        let offset = (signature.len() - 1) * index / (sets.len() - 1);
        signature[offset] ^= 0x10;
        assert!(!is_valid(&Job::new(key, message, &signature)), "{set}, byte {offset}");
    });
}

#[test]
fn nists_verification_vectors_pass_on_the_rtl() {
    let Some(shared) = path_or_skip("CAIRN_SHARED") else { return };
    let file = std::fs::read(shared.join("vectors/slh-dsa-sigver.json")).unwrap();
    let json: Value = serde_json::from_slice(&file).unwrap();
    let mut cases: Vec<_> = (json["testGroups"].as_array().unwrap().iter())
        .flat_map(|group| group["tests"].as_array().unwrap().iter().map(move |case| (group, case)))
        .collect();
    assert_eq!(cases.len(), 45);
    if !cairn_sweep::is_on() {
        cases.retain(|(group, _)| group["parameterSet"] == "SLH-DSA-SHAKE-192s");
    }
    assert!(
        [true, false].iter().all(|&valid| cases.iter().any(|(_, it)| it["testPassed"] == valid))
    );
    cases.into_par_iter().for_each(|(group, case)| {
        let set = ParameterSet::from_name(group["parameterSet"].as_str().unwrap()).unwrap();
        let [key, message, signature] = ["pk", "message", "signature"]
            .map(|name| hex::decode(case[name].as_str().unwrap()).unwrap());
        let key = VerifyingKey::from_bytes(set, &key).unwrap();
        let mut job = Job::new(&key, &message, &signature);
        job.domain = Domain::None;
        assert_eq!(case["testPassed"], is_valid(&job), "case {}", case["tcId"]);
    });
}

/// These are whole signatures, which PyCryptodome accepts too.
#[test]
fn the_stored_signatures_of_the_limited_sets_verify_on_the_rtl() {
    for &set in ParameterSet::LIMITED {
        let stored = std::fs::read(format!("../../tools/slh_dsa/tests/stored/{set}.bin")).unwrap();
        let (key, signature) = stored.split_at(set.public_key_bytes());
        let key = VerifyingKey::from_bytes(set, key).unwrap();
        assert!(is_valid(&Job::new(&key, b"cairn", signature)), "{set}");
        assert!(!is_valid(&Job::new(&key, b"Cairn", signature)), "{set}");
    }
}
