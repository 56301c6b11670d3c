//! Against images that OpenSSL signed, and a checker that shares no code with Cairn.

use serde_json::{Value, json};

use crate::support::{Folder, path_or_skip};

fn with_shared_files() -> Option<Folder> {
    let (shared, folder) = (path_or_skip("CAIRN_SHARED")?, Folder::new());
    std::os::unix::fs::symlink(shared, folder.path("shared")).unwrap();
    Some(folder)
}

fn check(folder: &Folder, image: &str) -> Value {
    serde_json::from_slice(
        &folder.run("python3", &format!("shared/tools/otimage.py verify {image}")),
    )
    .unwrap()
}

#[test]
fn each_outside_image_gets_its_listed_verdict() {
    let Some(folder) = with_shared_files() else { return };
    let list = String::from_utf8(folder.read("shared/images/README.md")).unwrap().replace('`', "");
    let rows: Vec<_> = list.lines().filter(|line| line.contains(".img |")).collect();
    assert!(rows.len() >= 7);
    for row in rows {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let (image, device, verdict) = (cells[1], cells[2], cells[3]);
        let booted = verdict == "boots";
        let report = folder.json(
            (!booted).into(),
            &format!("verify shared/images/{image} --device shared/images/{device}"),
        );
        let expected =
            if booted { json!([true, "A", null]) } else { json!([false, null, verdict]) };
        assert_eq!(json!([report["booted"], report["slot"], report["fault"]]), expected, "{image}");
    }
}

#[test]
fn hybrid_images_hold_in_their_own_domain_only() {
    let folder = with_shared_files();
    let checker = folder.is_some() && path_or_skip("OPENSSL").is_some();
    let folder = folder.unwrap_or_else(Folder::new);
    // The second round signs the first round's image again, in place.
    for (source, domain, device, other) in
        [("fw.bin", "pure", "prod", "prod-prehash"), ("fw.img", "prehash", "prod-prehash", "prod")]
    {
        let report = folder
            .json(0, &format!("sign {source} -k slh.pem -k ecdsa.pem --domain {domain} -o fw.img"));
        assert_eq!(report["image"]["length"], 1024 + 8 + 7904);
        folder.json(0, &format!("verify fw.img --device {device}.hjson"));
        assert_eq!(
            folder.json(1, &format!("verify fw.img --device {other}.hjson"))["fault"],
            "02535603"
        );
        if checker {
            let theirs = check(&folder, "fw.img");
            assert_eq!(theirs["spx"]["domain"], domain);
            assert_eq!(theirs["digest"], report["image"]["digest"]);
        }
    }
    folder.refuses("sign fw.img -k ecdsa.pem -o stripped.img", "carries an SLH-DSA key");
}

#[test]
fn rsa_and_owner_stage_images_are_well_formed() {
    let (Some(folder), Some(openssl)) = (with_shared_files(), path_or_skip("OPENSSL")) else {
        return;
    };
    folder.json(0, "keygen RSA-3072 -o rsa.pem");
    assert_eq!(folder.run(openssl, "pkey -in rsa.pem -pubout"), folder.read("rsa.pub.pem"));
    folder.json(0, "sign fw.bin -k rsa.pem -o rsa.img");
    assert_eq!(check(&folder, "rsa.img")["classical"]["algorithm"], "rsa-3072");
    folder.write("rsa.hjson", r#"{spx: false, keys: [{file: "rsa.pub.pem"}]}"#);
    folder.json(0, "verify rsa.img --device rsa.hjson");

    folder.json(0, "sign fw.bin -m owner.spec.hjson -k ecdsa.pem -o owner.img");
    assert_eq!(check(&folder, "owner.img")["identifier"], "OTB0");
    assert_eq!(folder.json(0, "inspect owner.img")["extensions"][0]["kind"], "secver_write");
}

#[test]
fn opentitans_raw_public_key_is_the_standard_one() {
    let Some(shared) = path_or_skip("CAIRN_SHARED") else { return };
    let load = |name| cairn::PublicKey::load(&shared.join("images").join(name)).unwrap();
    assert_eq!(load("opentitan-raw-slh.pub.pem"), load("slh.pub.pem"));
}
