use cairn::slh_dsa::{ParameterSet, SigningKey};
use cairn::{Domain, PrivateKey};

use crate::support::{Folder, path_or_skip};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.json(0, "keygen slh-dsa-sha2-128f -o fast.pem");
    folder
}

#[test]
fn a_signature_holds_only_as_it_was_made() {
    let folder = folder();
    let forms = ["", "--context c", "--domain prehash", "--domain none"];
    for made in forms {
        folder.json(0, &format!("blob sign fw.bin -k fast.pem -o sig {made}"));
        for claimed in forms {
            let report = folder.json(
                (made != claimed).into(),
                &format!("blob verify fw.bin -k fast.pub.pem -s sig {claimed}"),
            );
            assert_eq!(report["valid"], made == claimed);
        }
    }
    folder.json(1, "blob verify fw.bin -k fast.pub.pem -s fw.bin");
    folder.refuses(
        &format!("blob sign fw.bin -k fast.pem -o new --context {}", "c".repeat(256)),
        "255",
    );
    folder.refuses("blob sign fw.bin -k fast.pem -o new --domain none --context c", "no context");
    folder.refuses("blob sign fw.bin -k ecdsa.pem -o new", "ecdsa.pem: this is an ecdsa-p256 key");
    folder.refuses("blob sign fw.bin -k fast.pem -o new --threads 0", "--threads");
}

#[test]
fn only_deterministic_signatures_repeat_and_they_are_openssls() {
    let folder = folder();
    let sign = |options| {
        folder.json(0, &format!("blob sign fw.bin -k fast.pem -o sig --context c {options}"));
        folder.read("sig")
    };
    assert!(sign("") != sign(""));
    let ours = sign("--deterministic --threads 1");
    assert!(ours == sign("--deterministic --threads 3 --no-recompute"));
    let Some(openssl) = path_or_skip("OPENSSL") else { return };
    let options = "-pkeyopt deterministic:1 -pkeyopt context-string:c";
    assert!(
        ours == folder
            .run(openssl, &format!("pkeyutl -sign -rawin -inkey fast.pem -in fw.bin {options}"))
    );
}

#[test]
fn a_key_whose_root_is_wrong_signs_nothing() {
    let folder = Folder::new();
    let key =
        PrivateKey::SlhDsa(SigningKey::from_bytes(ParameterSet::SHA2_128F, &[1; 64]).unwrap());
    folder.write("bad.pem", key.to_pem().unwrap().as_bytes());
    folder.refuses("blob sign fw.bin -k bad.pem -o sig", "it is damaged");
}

#[test]
fn each_set_has_its_own_prehash_function() {
    for (set, arc) in [
        (ParameterSet::SHAKE_128S, "01"),
        (ParameterSet::SHA2_192S, "03"),
        (ParameterSet::SHAKE_256F, "0c"),
    ] {
        let prefix = Domain::Prehash.prefix(set, b"c").unwrap();
        assert_eq!(hex::encode(prefix), format!("01016306096086480165030402{arc}"));
    }
}

/// Each function, the last arc of its identifier, and OpenSSL's options for it.
const HASHES: [(&str, &str, &str); 4] = [
    ("sha256", "01", "-sha256"),
    ("sha512", "03", "-sha512"),
    ("shake128", "0b", "-shake128 -xoflen 32"),
    ("shake256", "0c", "-shake256 -xoflen 64"),
];

/// Has OpenSSL sign fw.bin as HashSLH-DSA with key.pem, into NAME.sig.
fn sign_with_openssl(folder: &Folder, (name, arc, digest): (&str, &str, &str)) {
    folder.write("encoded", hex::decode(format!("010006096086480165030402{arc}")).unwrap());
    folder.shell(&format!(
        "openssl dgst {digest} -binary fw.bin >>encoded
         openssl pkeyutl -sign -rawin -inkey key.pem -in encoded -out {name}.sig \
           -pkeyopt message-encoding:0 -pkeyopt deterministic:1"
    ));
}

#[test]
fn each_hash_gives_openssls_signature_and_a_wrong_one_is_named() {
    let (folder, Some(_)) = (Folder::new(), path_or_skip("OPENSSL")) else { return };
    folder.json(0, "keygen slh-dsa-shake-128f -o key.pem");
    for hash @ (name, ..) in HASHES {
        sign_with_openssl(&folder, hash);
        folder.json(
            0,
            &format!("blob sign fw.bin -k key.pem --hash {name} --deterministic -o fw.bin.sig"),
        );
        assert!(folder.read("fw.bin.sig") == folder.read(&format!("{name}.sig")), "{name}");
        folder.json(0, &format!("blob verify-many fw.bin -k key.pub.pem --hash {name}"));
        for (claimed, ..) in HASHES {
            let line = format!(
                "blob verify fw.bin -k key.pub.pem -s {name}.sig --domain prehash --hash {claimed}"
            );
            let reason = folder.json((name != claimed).into(), &line)["reason"].to_string();
            assert_eq!(
                reason.contains(&format!("give --hash {name}")),
                name != claimed,
                "{reason}"
            );
        }
    }
    // A key whose identifier names no function has that of an image.
    folder.json(0, "blob verify fw.bin -k key.pub.pem -s sha256.sig --domain prehash");
    folder.refuses("blob sign fw.bin -k key.pem --domain pure --hash sha512 -o new", "no pre-hash");
}

/// Writes both halves of key.pem under an identifier of RFC 9909, as named.der and named.pub.der.
fn rename_key(folder: &Folder, arc: u8) {
    const SIG_ALGS: &[u8] = b"\x06\x09\x60\x86\x48\x01\x65\x03\x04\x03";
    for (from, to) in [("key.pem", "named.der"), ("key.pub.pem", "named.pub.der")] {
        let mut der = pem::parse(folder.read(from)).unwrap().into_contents();
        let start = der.windows(SIG_ALGS.len()).position(|bytes| bytes == SIG_ALGS).unwrap();
        der[start + SIG_ALGS.len()] = arc;
        folder.write(to, der);
    }
}

#[test]
fn a_blob_follows_the_function_that_the_keys_identifier_names() {
    let (folder, Some(_)) = (Folder::new(), path_or_skip("OPENSSL")) else { return };
    let sets = [("sha2-128f", 36), ("sha2-192f", 38), ("shake-128f", 42), ("shake-192f", 44)];
    for ((set, arc), hash @ (name, ..)) in sets.into_iter().zip(HASHES) {
        folder.shell(&format!("rm -f key.*; cairn keygen slh-dsa-{set} -o key.pem"));
        rename_key(&folder, arc);
        sign_with_openssl(&folder, hash);
        folder.json(
            0,
            "blob sign fw.bin -k named.der --domain prehash --deterministic -o fw.bin.sig",
        );
        assert!(folder.read("fw.bin.sig") == folder.read(&format!("{name}.sig")), "{set}");
        folder.json(0, "blob verify-many fw.bin -k named.pub.der --domain prehash");
        let verify = "blob verify fw.bin -k named.pub.der -s fw.bin.sig";
        folder.json(0, &format!("{verify} --domain prehash"));
        assert!(folder.json(1, verify)["reason"].to_string().contains("give --domain prehash"));
    }
}

#[test]
fn an_image_keeps_its_function_whatever_the_keys_identifier_names() {
    let folder = Folder::new();
    folder.json(0, "keygen slh-dsa-shake-128f -o key.pem");
    rename_key(&folder, 42);
    for key in ["key.pem", "named.der"] {
        let options = "--domain prehash --deterministic";
        folder.json(0, &format!("sign fw.bin -k ecdsa.pem -k {key} {options} -o {key}.img"));
    }
    assert!(folder.read("key.pem.img") == folder.read("named.der.img"));
}

#[test]
fn a_blobs_signature_may_be_text() {
    let folder = folder();
    folder.json(0, "blob sign fw.bin -k fast.pem -o sig");
    for encoding in ["base16", "base64", "base64url"] {
        folder.shell(&format!("basenc --{encoding} sig >fw.bin.sig"));
        folder.json(0, "blob verify fw.bin -k fast.pub.pem -s fw.bin.sig");
        folder.json(0, "blob verify-many fw.bin -k fast.pub.pem");
    }
}
