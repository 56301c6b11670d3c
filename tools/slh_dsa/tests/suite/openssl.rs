use std::path::PathBuf;
use std::process::Command;

use slh_dsa::{Message, ParameterSet, PreHash, SigningKey};
use tempfile::TempDir;

const TEXT: &[u8] = b"A stone on a stone on a stone.";

/// OpenSSL, holding the key that it derives from the same seeds as `key`.
struct Peer {
    program: PathBuf,
    folder: TempDir,
    key: SigningKey,
}

impl Peer {
    fn new(set: ParameterSet) -> Option<Self> {
        let program = crate::path_or_skip("OPENSSL")?;
        let peer = Self { program, folder: TempDir::new().unwrap(), key: crate::fixed_key(set) };
        let seeds = hex::encode(&peer.key.to_bytes()[..3 * set.node_bytes()]);
        peer.run(&format!("genpkey -algorithm {set} -pkeyopt hexseed:{seeds} -out key"));
        Some(peer)
    }

    fn run(&self, arguments: &str) -> Vec<u8> {
        let mut command = Command::new(&self.program);
        let output =
            command.args(arguments.split_whitespace()).current_dir(&self.folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    fn assert_agrees(&self, message: &Message, input: &[u8], options: &str) {
        std::fs::write(self.folder.path().join("input"), input).unwrap();
        let theirs = self.run(&format!(
            "pkeyutl -sign -rawin -inkey key -in input -pkeyopt deterministic:1 {options}"
        ));
        assert!(self.key.sign_deterministic(message) == theirs, "{} {options}", self.key.set());
        assert_eq!(self.key.verifying_key().verify(message, &theirs), Ok(()));
    }
}

#[test]
fn every_set_gives_the_same_pure_signature() {
    // OpenSSL takes seconds over each of the other small sets.
    let is_quick = |set: ParameterSet| set.name().ends_with('f') || set == ParameterSet::SHA2_128S;
    for &set in ParameterSet::STANDARD.iter().filter(|&&set| cairn_sweep::is_on() || is_quick(set))
    {
        let Some(peer) = Peer::new(set) else { return };
        peer.assert_agrees(&Message::pure(TEXT, b"").unwrap(), TEXT, "");
    }
}

#[test]
fn contexts_and_the_internal_interface_agree() {
    for set in [ParameterSet::SHA2_128F, ParameterSet::SHAKE_128F] {
        let Some(peer) = Peer::new(set) else { return };
        peer.assert_agrees(&Message::internal(TEXT), TEXT, "-pkeyopt message-encoding:0");
        for context in [&[0][..], &[0xc7; 255]] {
            let option = format!("-pkeyopt hexcontext-string:{}", hex::encode(context));
            peer.assert_agrees(&Message::pure(TEXT, context).unwrap(), TEXT, &option);
        }
    }
}

/// OpenSSL leaves HashSLH-DSA's M' to its caller, so it is built from OpenSSL's own parts.
#[test]
fn prehashed_signatures_agree() {
    for (set, hash, name, length) in [
        (ParameterSet::SHA2_128F, PreHash::Sha256, "sha256", ""),
        (ParameterSet::SHA2_192F, PreHash::Sha512, "sha512", ""),
        (ParameterSet::SHAKE_128F, PreHash::Shake128, "shake128", "-xoflen 32"),
        (ParameterSet::SHAKE_192F, PreHash::Shake256, "shake256", "-xoflen 64"),
    ] {
        let Some(peer) = Peer::new(set) else { return };
        std::fs::write(peer.folder.path().join("text"), TEXT).unwrap();
        let digest = peer.run(&format!("dgst -{name} {length} -binary text"));
        peer.run(&format!("asn1parse -genstr OID:{name} -noout -out oid"));
        let oid = std::fs::read(peer.folder.path().join("oid")).unwrap();
        let encoded = [&b"\x01\x03ctx"[..], &oid, &digest].concat();
        let message = Message::prehash(hash, TEXT, b"ctx").unwrap();
        peer.assert_agrees(&message, &encoded, "-pkeyopt message-encoding:0");
    }
}
