//! Key files. A key that is read is written back as the same key, and its PEM agrees with its DER.

use cairn::slh_dsa::{ParameterSet, SigningKey};
use cairn::{PrivateKey, PublicKey};
use rsa::pkcs1::{EncodeRsaPrivateKey, EncodeRsaPublicKey};

use crate::Reply;
use crate::fixtures::{ECDSA, RSA};
use crate::text::read_as_saved;

const DER_SEQUENCE: u8 = 0x30;

/// The public half, and the key in the form that the signer writes.
fn read(bytes: &[u8]) -> cairn::Result<(PublicKey, String)> {
    let (key, text) = match PublicKey::from_bytes(bytes) {
        Ok(public) => (public.clone(), public.to_pem()),
        Err(_) => {
            let private = PrivateKey::from_bytes(bytes)?;
            (private.public_key(), private.to_pem().map(|text| text.to_string()))
        }
    };
    Ok((key, text.expect("a key that was read can be written")))
}

fn armoured(label: &str, content: &[u8]) -> Vec<u8> {
    let unix = pem::EncodeConfig::new().set_line_ending(pem::LineEnding::LF);
    pem::encode_config(&pem::Pem::new(label, content), unix).into_bytes()
}

pub fn run(input: &[u8]) -> Reply {
    let key = read_as_saved(input, read)?;
    assert_eq!(read(key.1.as_bytes()).as_ref(), Ok(&key));
    assert!(key.0.stored_bytes().starts_with(&key.0.id().to_le_bytes()));
    if input[0] == DER_SEQUENCE && pem::parse_many(input).is_ok_and(|blocks| blocks.is_empty()) {
        assert_eq!(read(&armoured("ANY KEY", input)), Ok(key));
    }
    Ok(())
}

pub fn seeds() -> Vec<Vec<u8>> {
    try_seeds().expect("the keys can be encoded")
}

fn try_seeds() -> Result<Vec<Vec<u8>>, Box<dyn std::error::Error>> {
    let (PrivateKey::EcdsaP256(ecdsa), PrivateKey::Rsa3072(rsa)) = (&*ECDSA, &*RSA) else {
        return Err("the fixtures have other algorithms".into());
    };
    let sec1 = p256::SecretKey::from(ecdsa).to_sec1_der()?.to_vec();
    let slh: Vec<u8> = (0..128).collect();
    let mut seeds = vec![
        [armoured("EC PARAMETERS", &[5, 0]), armoured("EC PRIVATE KEY", &sec1)].concat(),
        sec1,
        rsa.to_pkcs1_der()?.as_bytes().to_vec(),
        rsa.to_public_key().to_pkcs1_der()?.into_vec(),
        armoured("RAW:SPHINCS+_SHA2_128s_simple PUBLIC KEY", &slh[..32]),
        armoured("RAW:SLH_DSA_SHAKE_192f PRIVATE KEY", &slh[..96]),
        armoured("RAW:SLH_DSA_SHA2_128s PRIVATE KEY", &[&slh[32..64], &slh[..64]].concat()),
    ];
    let slh = PrivateKey::SlhDsa(SigningKey::from_bytes(ParameterSet::SHA2_256F, &slh)?);
    for key in [&*ECDSA, &*RSA, &slh] {
        for text in [key.to_pem()?.to_string(), key.public_key().to_pem()?] {
            seeds.extend([pem::parse(&text)?.into_contents(), text.into_bytes()]);
        }
    }
    Ok(seeds)
}
