//! `prepare` and `attach`, with OpenSSL as the only signer.

use crate::support::{Folder, path_or_skip};

const HYBRID: &str = "-k slh.pub.pem -k ecdsa.pub.pem";

/// Runs the OpenSSL commands that `prepare` prints, and returns its `attach` command.
fn sign_request(folder: &Folder, options: &str) -> String {
    let report = folder.json(0, &format!("prepare fw.bin {options}"));
    let commands = report["commands"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    let (signing, attach): (Vec<_>, Vec<_>) =
        commands.partition(|line| line.starts_with("openssl"));
    folder.shell(&signing.join("\n"));
    attach.concat()
}

fn with_openssl() -> Option<Folder> {
    path_or_skip("OPENSSL").map(|_| Folder::new())
}

#[test]
fn an_image_signed_only_by_openssl_boots_in_each_domain() {
    let Some(folder) = with_openssl() else { return };
    for (domain, device) in [("pure", "prod.hjson"), ("prehash", "prod-prehash.hjson")] {
        folder.shell(&sign_request(&folder, &format!("{HYBRID} --domain {domain} -o {domain}")));
        folder.assert_boots(&format!("{domain}/signed.img"), device);
    }
    let summary = String::from_utf8(folder.read("prehash/summary.txt")).unwrap();
    assert!(summary.contains(&hex::encode(folder.read("prehash/digest.bin"))), "{summary}");
    folder.shell("openssl dgst -sha256 -binary pure/message.bin | cmp - pure/digest.bin");
}

#[test]
fn the_printed_commands_survive_any_folder_name() {
    let Some(folder) = with_openssl() else { return };
    let name = "-$(touch${IFS}run);'x'";
    folder.shell(&sign_request(&folder, &format!("-k ecdsa.pub.pem --output={name}")));
    assert!(folder.path(name).join("signed.img").exists() && !folder.path("run").exists());
}

#[test]
fn every_form_of_an_ecdsa_signature_gives_the_same_image() {
    let Some(folder) = with_openssl() else { return };
    folder.shell(&sign_request(&folder, "-k ecdsa.pub.pem -o request"));
    let der = folder.read("request/ecdsa.sig");
    let raw = p256::ecdsa::Signature::from_der(&der).unwrap().to_vec();
    let little: Vec<u8> =
        raw.chunks(32).flat_map(|integer| integer.iter().rev()).copied().collect();
    let text = format!("\u{feff}{}\r\n", hex::encode_upper(&der));
    for form in [raw, little, text.into(), pem::encode(&pem::Pem::new("SIGNATURE", der)).into()] {
        folder.write("form.sig", form);
        folder.json(0, "attach request -s form.sig -o form.img");
        assert_eq!(folder.read("form.img"), folder.read("request/signed.img"));
    }
}

#[test]
fn a_wrong_signature_is_refused_with_its_cause() {
    let Some(folder) = with_openssl() else { return };
    sign_request(&folder, &format!("{HYBRID} -o pure"));
    sign_request(&folder, &format!("{HYBRID} --domain prehash -o prehash"));
    sign_request(&folder, &format!("{HYBRID} -m release.spec.hjson -o newer"));
    folder.shell(
        "cairn keygen ecdsa-p256 -o other.pem
         cairn keygen slh-dsa-sha2-128s -o other-slh.pem
         openssl pkeyutl -sign -inkey other.pem -in pure/digest.bin -out other.sig
         openssl pkeyutl -sign -rawin -inkey other-slh.pem -in pure/message.bin -out other-slh.sig
         openssl dgst -sha256 -sign ecdsa.pem -out twice.sig pure/digest.bin",
    );
    for (request, ecdsa, slh_dsa, cause) in [
        ("pure", "other.sig", "pure/slh.sig", "by another key, ecdsa-p256 key"),
        ("pure", "pure/ecdsa.sig", "other-slh.sig", "by another key, slh-dsa-sha2-128s key"),
        ("pure", "newer/ecdsa.sig", "pure/slh.sig", "over another request, the one in newer"),
        ("pure", "pure/ecdsa.sig", "newer/slh.sig", "over another request, the one in newer"),
        ("pure", "pure/ecdsa.sig", "prehash/slh.sig", "other domain: it is valid as `prehash`"),
        ("prehash", "pure/ecdsa.sig", "pure/slh.sig", "other domain: it is valid as `pure`"),
        ("pure", "twice.sig", "pure/slh.sig", "the digest already"),
    ] {
        folder.fails(1, &format!("attach {request} -s {ecdsa} -s {slh_dsa} -o fw.img"), cause);
    }
    // With the other key out of sight, the signature itself still names it.
    let id = folder.json(0, "pubkey other.pem")["key_id"].as_str().unwrap().to_string();
    folder.shell("rm other.pub.pem");
    folder.fails(1, "attach pure -s other.sig -s pure/slh.sig -o fw.img", &id);

    for (signatures, cause) in [
        ("pure/ecdsa.sig", "needs a signature by slh-dsa"),
        ("pure/ecdsa.sig -s other.sig", "both ecdsa-p256 signatures"),
        ("fw.bin", "not a signature that this request takes"),
        ("ecdsa.pem", "this is a key"),
    ] {
        folder.refuses(&format!("attach pure -s {signatures} -o fw.img"), cause);
    }
}

#[test]
fn rsa_signatures_attach_and_explain_themselves() {
    let Some(folder) = with_openssl() else { return };
    folder.shell(
        "openssl genrsa -traditional -out rsa.pem 3072; cairn pubkey rsa.pem -o rsa.pub.pem",
    );
    folder.shell(&sign_request(&folder, "-k rsa.pub.pem -o request"));
    folder.write("rsa.hjson", r#"{ spx: false, keys: [{ file: "rsa.pub.pem" }] }"#);
    folder.assert_boots("request/signed.img", "rsa.hjson");

    folder
        .write("little.sig", folder.read("request/rsa.sig").into_iter().rev().collect::<Vec<_>>());
    folder.json(0, "attach request -s little.sig -o little.img");
    folder.shell(
        "openssl pkeyutl -sign -inkey rsa.pem -in request/digest.bin -out bare.sig
         openssl dgst -sha256 -sign rsa.pem -out other.sig fw.bin",
    );
    folder.fails(1, "attach request -s bare.sig -o fw.img", "without the DigestInfo");
    folder.fails(1, "attach request -s other.sig -o fw.img", "over another request");
}

#[test]
fn an_altered_request_attaches_nothing() {
    let Some(folder) = with_openssl() else { return };
    sign_request(&folder, "-k ecdsa.pub.pem -o request");
    let attach = "attach request -s request/ecdsa.sig -o fw.img";
    for name in ["message.bin", "digest.bin", "unsigned.img"].map(|name| format!("request/{name}"))
    {
        let bytes = folder.read(&name);
        folder.write(&name, [&bytes[..], b"\r\n"].concat());
        folder.refuses(attach, &format!("{name}: it has been altered"));
        folder.write(&name, bytes);
    }
    folder.write("request/request.json", r#"{"version": 2}"#);
    folder.refuses(attach, "version 2");
    folder.refuses("prepare fw.bin -k ecdsa.pem -o new", "this is a private key");
}

#[test]
fn a_signature_is_read_in_each_spelling_of_hex_and_base64() {
    let Some(folder) = with_openssl() else { return };
    sign_request(&folder, "-k ecdsa.pub.pem -o request");
    // Signs until the two alphabets differ.
    folder.shell(
        "until base64 -w0 der | tee padded | grep -q '[+/].*=$'; do
           openssl pkeyutl -sign -inkey ecdsa.pem -in request/digest.bin -out der
         done
         cairn attach request -s der -o der.img",
    );
    let padded = String::from_utf8(folder.read("padded")).unwrap();
    let url = padded.replace('+', "-").replace('/', "_");
    let bytes: Vec<_> = folder.read("der").iter().map(|byte| format!("{byte:02X}")).collect();
    for text in [
        &padded,
        padded.trim_end_matches('='),
        &url,
        url.trim_end_matches('='),
        &format!("\"{url}\"\n"),
        &format!("0X{}", bytes.concat()),
        &bytes.join(":"),
        &bytes.join(":\r\n    ").to_lowercase(),
        &format!("0x{}", bytes.join(", 0x")),
    ] {
        folder.write("text", text);
        folder.json(0, "attach request -s text -o text.img");
        assert!(folder.read("text.img") == folder.read("der.img"), "{text}");
    }
    for (text, cause) in [
        (&bytes.concat()[1..], "hex digits, which is an odd number"),
        (&bytes[..20].join(":"), "its 20 bytes in hex"),
        (&url[..40], "its 30 bytes in Base64"),
        (&format!(r#"{{"value": "{url}"}}"#), "text, but not a signature in hex, Base64 or PEM"),
        (&format!("-----BEGIN SIGNATURE-----\n{padded}\n"), "no END line"),
    ] {
        folder.write("text", text);
        folder.refuses("attach request -s text -o text.img", cause);
    }
}
