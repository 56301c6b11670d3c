//! Keys as OpenSSL and editors leave them.

use cairn::{PrivateKey, PublicKey};

use crate::support::{ECDSA, Folder, assert_error, path_or_skip};

#[track_caller]
pub fn assert_same_key(folder: &Folder, arguments: &str, original: &str) {
    let pem = |arguments: &str| folder.json(0, &format!("pubkey {arguments}"))["pem"].clone();
    assert_eq!(pem(arguments), pem(original), "{arguments}");
}

#[test]
fn each_structure_is_read_in_pem_der_and_bare_base64() {
    let (folder, Some(_)) = (Folder::new(), path_or_skip("OPENSSL")) else { return };
    folder.shell("openssl genrsa -out rsa.pem 3072");
    for (key, conversion) in [
        ("ecdsa.pem", "ec"),
        ("ecdsa.pem", "ec -no_public"),
        ("ecdsa.pem", "ec -pubout -conv_form compressed"),
        ("ecdsa.pem", "ec -conv_form compressed"),
        ("ecdsa.pem", "ec -conv_form hybrid"),
        ("ecdsa.pem", "ec -pubout -conv_form hybrid"),
        ("ecdsa.pem", "pkcs8 -topk8 -nocrypt"),
        ("rsa.pem", "rsa -traditional"),
        ("rsa.pem", "rsa -RSAPublicKey_out"),
        ("rsa.pem", "pkey -pubout"),
        ("slh.pem", "pkey"),
    ] {
        for form in ["PEM", "DER"] {
            folder.shell(&format!("openssl {conversion} -in {key} -outform {form} -out converted"));
            assert_same_key(&folder, "converted", key);
        }
        folder.shell("base64 converted >bare");
        assert_same_key(&folder, "bare", key);
    }
}

#[test]
fn a_scalar_with_a_zero_in_front_is_the_same_key() {
    let PrivateKey::EcdsaP256(key) = &*ECDSA else { unreachable!() };
    let sec1 = [b"\x30\x26\x02\x01\x01\x04\x21\x00", &key.to_bytes()[..]].concat();
    assert_eq!(PrivateKey::from_bytes(&sec1).unwrap().public_key(), ECDSA.public_key());
}

#[test]
fn encrypted_keys_open_with_a_passphrase_from_a_file_or_the_environment() {
    let (mut folder, Some(_)) = (Folder::new(), path_or_skip("OPENSSL")) else { return };
    folder.write("right", "\u{feff}pass phrasé\r\n");
    folder.write("wrong", "guess\n");
    for options in ["", "-outform DER", "-v2 aes128 -v2prf hmacWithSHA1", "-v2 des3", "-scrypt"] {
        folder.shell(&format!(
            "openssl pkcs8 -topk8 {options} -in slh.pem -passout 'pass:pass phrasé' -out locked"
        ));
        assert_same_key(
            &folder,
            "locked --passphrase-file wrong --passphrase-file right",
            "slh.pem",
        );
    }
    folder.refuses("pubkey locked --passphrase-file wrong", "locked: the passphrase is wrong");
    folder.refuses("pubkey locked", "--passphrase-file");
    folder.set("CAIRN_PASSPHRASE", "pass phrasé");
    folder.json(0, "sign fw.bin -k ecdsa.pem -k locked -o fw.img");

    folder.json(0, "keygen ecdsa-p256 --encrypt -o new.pem");
    folder.shell("grep ENCRYPTED new.pem; openssl pkey -in new.pem -passin env:CAIRN_PASSPHRASE -pubout | cmp - new.pub.pem");
    folder.shell("openssl ec -in ecdsa.pem -aes256 -passout env:CAIRN_PASSPHRASE -out old.pem");
    folder.refuses("pubkey old.pem", "openssl pkcs8 -topk8");
}

#[test]
fn a_prompt_takes_the_passphrase_without_showing_it() {
    let folder = Folder::new();
    folder.write("secret", "typed words\n");
    folder.json(0, "keygen ecdsa-p256 --passphrase-file secret -o locked.pem");
    // `script` gives it a terminal. The answer waits for the question, by when echo is off.
    folder.shell(
        "(until grep -qs Passphrase screen; do sleep 0.1; done; sleep 1; cat secret) |
           script --quiet --return --flush --command 'cairn pubkey locked.pem -o typed.pem' screen
         cmp typed.pem locked.pub.pem",
    );
    assert!(!String::from_utf8_lossy(&folder.read("screen")).contains("typed words"));
}

#[test]
fn a_key_that_the_rom_cannot_use_is_named_for_what_it_is() {
    let (folder, Some(openssl)) = (Folder::new(), path_or_skip("OPENSSL")) else { return };
    for (command, part) in [
        ("ecparam -genkey -name secp256k1", "curve is secp256k1"),
        ("ecparam -genkey -name secp384r1", "curve is P-384"),
        ("genpkey -algorithm ED25519", "Ed25519"),
        ("genpkey -algorithm ML-DSA-65", "ML-DSA-65"),
        ("genrsa -traditional 1024", "1024 bits"),
        ("genrsa -primes 3 3072", "more than two primes"),
        ("genrsa -3 3072", "exponent is not 65537"),
        ("genpkey -algorithm RSA-PSS", "RSA-PSS"),
        ("pkey -in ecdsa.pem -pubout", "this is a public key"),
    ] {
        assert_error(PrivateKey::from_bytes(&folder.run(&openssl, command)).map(drop), part);
    }
    assert_error(
        PublicKey::from_bytes(ECDSA.to_pem().unwrap().as_bytes()),
        "this is a private key",
    );
}
