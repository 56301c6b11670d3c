use std::os::unix::fs::PermissionsExt;

use cairn::slh_dsa::ParameterSet;
use cairn::{Algorithm, PrivateKey, PublicKey};

use crate::support::{ECDSA, Folder, SLH, assert_error, path_or_skip};

#[test]
fn keygen_keeps_keys_private_and_replaces_nothing() {
    let folder = Folder::new();
    folder.json(0, "keygen ECDSA-P256 -o a.b.pem");
    assert_eq!(folder.path("a.b.pem").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let first = folder.read("a.b.pem");
    folder.refuses("keygen ecdsa-p256 -o a.b.pem", "a.b.pem: already exists");
    assert_eq!(folder.read("a.b.pem"), first);
    std::fs::remove_file(folder.path("a.b.pem")).unwrap();
    folder.refuses("keygen ecdsa-p256 -o a.b.pem", "a.b.pub.pem: already exists");
    folder.refuses("keygen ed25519 -o new.pem", "slh-dsa-shake-256f");
}

#[test]
fn keys_are_read_and_written_as_openssl_does() {
    let (folder, Some(openssl)) = (Folder::new(), path_or_skip("OPENSSL")) else { return };
    let sets = ParameterSet::STANDARD.iter().map(|&set| (Algorithm::SlhDsa(set), set.name()));
    for (algorithm, name) in sets.chain([(Algorithm::EcdsaP256, "EC -pkeyopt group:P-256")]) {
        folder.run(&openssl, &format!("genpkey -algorithm {name} -out key"));
        let export = |options| folder.run(&openssl, &format!("pkey -in key {options}"));
        let key = PrivateKey::from_bytes(&export("-outform DER")).unwrap();
        assert_eq!(key.public_key().algorithm(), algorithm);
        assert_eq!(key.to_pem().unwrap().as_bytes(), folder.read("key"), "{name}");
        assert_eq!(key.public_key().to_pem().unwrap().as_bytes(), export("-pubout"), "{name}");
        assert_eq!(PublicKey::from_bytes(&export("-pubout -outform DER")), Ok(key.public_key()));
        assert_eq!(
            PrivateKey::from_bytes(&export("-text")).unwrap().public_key(),
            key.public_key()
        );
    }
    assert!(
        PrivateKey::from_bytes(&folder.run(&openssl, "ecparam -name prime256v1 -genkey")).is_ok()
    );
    for (options, part) in [
        ("EC -pkeyopt group:P-384", "1.3.132.0.34"),
        ("RSA -pkeyopt bits:2048", "2048 bits"),
        ("EC -pkeyopt group:P-256 -aes128 -pass pass:example", "encrypted"),
    ] {
        let text = folder.run(&openssl, &format!("genpkey -algorithm {options}"));
        assert_error(PrivateKey::from_bytes(&text).map(drop), part);
    }
}

#[test]
fn opentitans_raw_private_keys_are_read_in_both_sizes() {
    let key = SLH.slh_dsa().unwrap();
    let long = [key.verifying_key().as_bytes(), &key.to_bytes()].concat();
    for name in ["SLH_DSA_SHA2_128s", "SPHINCS+_SHA2_128s_simple", "SHA2_128s_simple"] {
        let read = |bytes: &[u8]| {
            let block = pem::Pem::new(format!("RAW:{name} PRIVATE KEY"), bytes);
            PrivateKey::from_bytes(pem::encode(&block).as_bytes())
                .map(|key| key.slh_dsa().unwrap().to_bytes())
        };
        assert_eq!(read(&long), Ok(key.to_bytes()));
        assert_eq!(read(&long[32..]), Ok(key.to_bytes()));
        assert_error(read(&long[1..]), "95 bytes");
    }
}

#[test]
fn a_missing_corrupt_or_doubled_key_signs_nothing() {
    let folder = Folder::new();
    folder.write("cut.pem", &folder.read("slh.pem")[..90]);
    folder.write("empty.pem", "");
    folder
        .write("both.pem", [ECDSA.to_pem().unwrap().as_bytes(), &folder.read("slh.pem")].concat());
    for (keys, part) in [
        ("-k ecdsa.pem -k absent.pem", "absent.pem"),
        ("-k ecdsa.pem -k cut.pem", "cut.pem"),
        ("-k ecdsa.pem -k empty.pem", "empty.pem: this is not a key: it is empty"),
        ("-k ecdsa.pem -k fw.bin", "fw.bin: this is not a key"),
        ("-k ecdsa.pem -k slh.pub.pem", "slh.pub.pem: this is a public key"),
        ("-k ecdsa.pem -k ecdsa.pem", "both classical"),
        ("-k ecdsa.pem -k slh.pem -k slh.pem", "both SLH-DSA"),
        ("-k both.pem", "2 keys"),
        ("-k slh.pem", "ECDSA or RSA"),
        ("-k ecdsa.pem --domain prehash", "no SLH-DSA key"),
        ("-k ecdsa.pem -k slh.pem --domain none", "pure or prehash"),
        ("", "--key"),
    ] {
        folder.refuses(&format!("sign fw.bin {keys} -o fw.img"), part);
    }
}
