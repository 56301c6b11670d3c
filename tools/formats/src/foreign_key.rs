//! Other tools' containers for keys. Cairn does not read them, but names them and how to convert them.

use cairn_base::{ExposeSecret, files};
use pkcs8::SubjectPublicKeyInfoRef;
use pkcs8::der::{AnyRef, Decode, Encode, Tag, Tagged};

use crate::armour;

pub(crate) struct Container {
    pub name: &'static str,
    pub advice: &'static str,
    pub may_be_private: bool,
    holds: fn(&Content) -> bool,
}

struct Content<'a> {
    bytes: &'a [u8],
    /// Empty for binary data.
    text: &'a str,
}

impl Content<'_> {
    fn has_block(&self, label: &str) -> bool {
        armour::blocks(self.text).any(|block| block.label.eq_ignore_ascii_case(label))
    }
}

/// Those that may be private come first, for one file can hold a key and its certificate.
const CONTAINERS: &[Container] = &[
    Container {
        name: "an OpenSSH private key",
        advice: "Convert a copy of it with `cp FILE NEW && ssh-keygen -p -m PKCS8 -f NEW`.",
        may_be_private: true,
        holds: |file| file.has_block("OPENSSH PRIVATE KEY"),
    },
    Container {
        name: "a PuTTY private key",
        advice: "Convert it with `puttygen FILE -O private-openssh-new -o NEW && ssh-keygen -p -m PKCS8 -f NEW`.",
        may_be_private: true,
        holds: |file| file.text.starts_with("PuTTY-User-Key-File-"),
    },
    Container {
        name: "a PKCS #12 file",
        advice: "Take out its key with `openssl pkcs12 -in FILE -nocerts -out NEW`. An old file needs -legacy too.",
        may_be_private: true,
        holds: |file| matches!(sequence_start(file.bytes), [2, 1, 3, 0x30, ..]),
    },
    Container {
        name: "a Java key store",
        advice: "Take out its key with `keytool -importkeystore -srckeystore FILE -destkeystore NEW.p12 && openssl pkcs12 -in NEW.p12 -nocerts -out NEW`.",
        may_be_private: true,
        holds: |file| {
            let magics: [&[u8]; 2] = [b"\xfe\xed\xfe\xed\0\0\0", b"\xce\xce\xce\xce\0\0\0"];
            magics.iter().any(|magic| file.bytes.starts_with(magic))
        },
    },
    Container {
        name: "a Microsoft PVK file",
        advice: "Convert it with `openssl rsa -inform PVK -in FILE -out NEW`.",
        may_be_private: true,
        holds: |file| file.bytes.starts_with(b"\x1e\xf1\xb5\xb0\0\0\0\0"),
    },
    Container {
        name: "a private JSON Web Key",
        advice: "Convert it with `node -p 'crypto.createPrivateKey({key: JSON.parse(fs.readFileSync(0)), format: \"jwk\"}).export({type: \"pkcs8\", format: \"pem\"})' <FILE >NEW`.",
        may_be_private: true,
        holds: |file| {
            is_jwk(file.text) && ["\"d\"", "\"priv\""].iter().any(|it| file.text.contains(it))
        },
    },
    Container {
        name: "PEM with \\n written for each line end",
        advice: "Convert it with `printf %b \"$(cat FILE)\" >NEW`.",
        may_be_private: true,
        holds: |file| ["KEY-----\\n", "KEY-----\\r"].iter().any(|end| file.text.contains(end)),
    },
    Container {
        name: "PEM that is itself in Base64",
        advice: "Convert it with `base64 -d FILE >NEW`.",
        may_be_private: true,
        holds: |file| {
            let pem = armour::any_base64(file.text);
            let pem = pem.and_then(|pem| files::secret_text(pem.expose_secret()));
            pem.is_some_and(|pem| armour::blocks(&pem).any(|block| block.holds_key()))
        },
    },
    Container {
        name: "a public JSON Web Key",
        advice: "Convert it with `node -p 'crypto.createPublicKey({key: JSON.parse(fs.readFileSync(0)), format: \"jwk\"}).export({type: \"spki\", format: \"pem\"})' <FILE >NEW`.",
        may_be_private: false,
        holds: |file| is_jwk(file.text),
    },
    Container {
        name: "an OpenSSH public key",
        advice: "Convert it with `ssh-keygen -e -m PKCS8 -f FILE >NEW`.",
        may_be_private: false,
        holds: |file| {
            ["ssh-", "ecdsa-sha2-", "sk-"].iter().any(|kind| file.text.starts_with(kind))
                && file.text.contains(" AAAA")
        },
    },
    Container {
        name: "an SSH public key in the form of RFC 4716",
        advice: "Convert it with `ssh-keygen -i -f FILE >NEW.ssh && ssh-keygen -e -m PKCS8 -f NEW.ssh >NEW`.",
        may_be_private: false,
        holds: |file| file.text.starts_with("---- BEGIN SSH2 PUBLIC KEY"),
    },
    Container {
        name: "a certificate request",
        advice: "Take out its public key with `openssl req -in FILE -pubkey -noout -out NEW`.",
        may_be_private: false,
        holds: |file| {
            file.has_block("CERTIFICATE REQUEST")
                || file.has_block("NEW CERTIFICATE REQUEST")
                || signed_key(file.bytes, REQUEST_KEY_FIELD).is_some()
        },
    },
    Container {
        name: "an X.509 certificate",
        advice: "Take out its public key with `openssl x509 -in FILE -pubkey -noout -out NEW`.",
        may_be_private: false,
        holds: |file| file.has_block("CERTIFICATE") || key_of_certificate(file.bytes).is_some(),
    },
];

pub(crate) fn identify(bytes: &[u8]) -> Option<&'static Container> {
    let text = files::secret_text(bytes);
    let content = Content { bytes, text: text.as_deref().map_or("", |text| text.trim_start()) };
    CONTAINERS.iter().find(|container| (container.holds)(&content))
}

fn is_jwk(text: &str) -> bool {
    text.starts_with('{') && text.contains("\"kty\"")
}

/// What follows a SEQUENCE's header. Java and NSS write BER with no length, which `der` refuses.
fn sequence_start(ber: &[u8]) -> &[u8] {
    match ber {
        [0x30, 0..=0x80, rest @ ..] => rest,
        [0x30, long, rest @ ..] => rest.get(usize::from(long & 0x7f)..).unwrap_or_default(),
        _ => &[],
    }
}

// The place of the SubjectPublicKeyInfo in what is signed, not counting a certificate's version.
const REQUEST_KEY_FIELD: usize = 2;
const CERTIFICATE_KEY_FIELD: usize = 5;

fn signed_key(der: &[u8], field: usize) -> Option<Vec<u8>> {
    let signed: Vec<AnyRef> = Vec::<AnyRef>::from_der(der).ok()?.first()?.decode_as().ok()?;
    let is_version = |field: &AnyRef| matches!(field.tag(), Tag::ContextSpecific { .. });
    let key = signed.into_iter().skip_while(is_version).nth(field)?;
    key.decode_as::<SubjectPublicKeyInfoRef>().ok()?.to_der().ok()
}

/// The SubjectPublicKeyInfo of a certificate in DER. Nothing else in the certificate is checked.
pub fn key_of_certificate(der: &[u8]) -> Option<Vec<u8>> {
    signed_key(der, CERTIFICATE_KEY_FIELD)
}
