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
