//! A key with a cap: its counter and its cache. One q20 key serves them all, for it is slow to use.

use std::process::{Child, Stdio};

use crate::support::Folder;

const CAP: u64 = 1 << 20;
const SIGN: &str = "blob sign fw.bin -k q20.pem --deterministic --no-recompute";

struct Key {
    folder: Folder,
    counter: String,
    cache: String,
}

impl Key {
    fn new() -> Self {
        let folder = Folder::new();
        let output = folder.cairn("keygen SLH-DSA-SHA2-128s-q20 -o q20.pem").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("not a final standard"));
        assert!(
            folder
                .read("q20.pub.pem")
                .starts_with(b"-----BEGIN RAW:SLH_DSA_SHA2_128s_q20 PUBLIC KEY-----\n")
        );
        let named = |end| folder.names().into_iter().find(|name| name.ends_with(end)).unwrap();
        Self { counter: named(".count"), cache: named(".tree"), folder }
    }

    fn count(&self) -> u64 {
        let file = std::fs::File::open(self.folder.path(&self.counter)).unwrap();
        file.lock_shared().unwrap();
        serde_json::from_reader::<_, serde_json::Value>(file).unwrap()["signatures"]
            .as_u64()
            .unwrap()
    }

    /// As an editor on Windows would.
    fn set_count(&self, count: u64) {
        let mut record: serde_json::Value =
            serde_json::from_slice(&self.folder.read(&self.counter)).unwrap();
        record["signatures"] = count.into();
        self.folder.write(&self.counter, format!("\u{feff}{record:#}\n").replace('\n', "\r\n"));
    }

    fn start(&self, output: &str) -> Child {
        self.folder
            .cairn(&format!("{SIGN} -o {output}"))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// Under a limit on a file's size, which kills it in the middle of a longer write.
    fn sign_until_it_writes(&self, bytes: usize) {
        let output = self
            .folder
            .script(&format!("prlimit --core=0 --fsize={bytes} cairn {SIGN} -o killed.sig"));
        assert!(!output.status.success() && !self.folder.path("killed.sig").exists());
    }

    fn kills_lose_no_count(&self) {
        for bytes in [0, 60] {
            self.sign_until_it_writes(bytes);
            assert_eq!(self.count(), 0);
        }
        // Sixteen at once, each killed once all have been counted.
        let signers: Vec<Child> = (0..16).map(|_| self.start("killed.sig")).collect();
        let mut waits = 0..6000;
        while self.count() < 16 && waits.next().is_some() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        for mut signer in signers {
            signer.kill().and_then(|()| signer.wait()).unwrap();
        }
        assert_eq!(self.count(), 16);
    }

    fn a_kill_or_damage_never_leaves_a_cache_that_is_believed(&self) {
        let good = self.folder.read(&self.cache);
        let mut damaged = good.clone();
        damaged[40_000] ^= 1;
        self.folder.write(&self.cache, &damaged);
        self.sign_until_it_writes(1000);
        assert!(self.folder.read(&self.cache) == damaged);

        let message = self.start("rebuilt.sig").wait_with_output().unwrap().stderr;
        assert!(String::from_utf8_lossy(&message).contains("do not lead to the key's root"));
        assert!(self.folder.read(&self.cache) == good);
        self.folder.json(0, "blob verify fw.bin -k q20.pub.pem -s rebuilt.sig");
        assert_eq!(self.count(), 18);
    }

    fn only_one_of_two_signers_gets_the_last_signature(&self) {
        self.set_count(CAP - 1);
        let mut outputs = ["a.sig", "b.sig"]
            .map(|name| self.start(name))
            .map(|signer| signer.wait_with_output().unwrap());
        outputs.sort_by_key(|output| output.status.code());
        let [(won, warning), (lost, refusal)] =
            outputs.map(|output| (output.status.code(), String::from_utf8(output.stderr).unwrap()));
        assert!(
            won == Some(0) && warning.contains("0 of its 1048576 signatures left"),
            "{warning}"
        );
        assert!(lost == Some(2) && refusal.contains("has made all 1048576"), "{refusal}");
        assert_eq!(self.count(), CAP);
        self.folder.shell("cat ?.sig | cmp - rebuilt.sig");
    }

    fn the_counter_cannot_be_dodged_by_accident(&self) {
        let Self { folder, counter, .. } = self;
        folder.shell("cp q20.pem copy.pem; mkdir links; ln -s ../q20.pem links/q20.pem");
        for key in ["copy.pem", "links/q20.pem"] {
            folder.refuses(&format!("blob sign fw.bin -k {key} -o new.sig"), "has made all");
        }
        folder.shell(
            "cairn blob sign fw.bin -k <(cat q20.pem) -o new.sig 2>&1 | grep 'must be a file'",
        );
        folder.refuses(&format!("blob sign fw.bin -k slh.pem -o {counter}"), "a key's counter");
        folder.write(counter, "");
        folder.refuses(&format!("{SIGN} -o new.sig"), "the counter is damaged");
    }
}

#[test]
fn a_q20_key_survives_kills_damage_and_rivals() {
    let key = Key::new();
    key.kills_lose_no_count();
    key.a_kill_or_damage_never_leaves_a_cache_that_is_believed();
    key.only_one_of_two_signers_gets_the_last_signature();
    key.the_counter_cannot_be_dodged_by_accident();
}
