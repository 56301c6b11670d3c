//! A second signature that is not SLH-DSA needs nothing but its `Scheme`. ECDSA stands in for one.

use cairn::{Algorithm, Attached, Domain, Firmware, KeySet, PrivateKey, Request, Result, Spec};
use cairn_base::{ErrorKind, ExposeSecret, OfKind, Secret, secret};
use cairn_schemes::{NewKey, Resources, Scheme, Signing, Subject};
use p256::ecdsa::signature::{Signer, Verifier};
use p256::ecdsa::{Signature, SigningKey, VerifyingKey};

use crate::support::{CODE, ECDSA, Folder};

const CONFIG: u32 = 0x1234_5678;

struct StandIn;

fn signing_key(private: &Secret) -> Result<SigningKey> {
    SigningKey::from_slice(private.expose_secret()).of_kind(ErrorKind::Key)
}

impl Scheme for StandIn {
    fn name(&self) -> &'static str {
        "Stand-In"
    }

    fn public_key_bytes(&self) -> usize {
        33
    }

    /// Four bytes of padding tell it from the classical signature.
    fn signature_bytes(&self) -> usize {
        68
    }

    fn object_identifiers(&self) -> Vec<p256::pkcs8::ObjectIdentifier> {
        Vec::new()
    }

    fn otp_config(&self, _: Domain) -> Result<u32> {
        Ok(CONFIG)
    }

    fn check_context(&self, _: Domain, _: &[u8]) -> Result<()> {
        Ok(())
    }

    fn encode(&self, subject: Subject) -> Result<Vec<u8>> {
        Ok(subject.bytes.into())
    }

    fn verify(&self, public: &[u8], subject: Subject, signature: &[u8]) -> Result<()> {
        let key = VerifyingKey::from_sec1_bytes(public).of_kind(ErrorKind::Key)?;
        let signature = Signature::from_slice(&signature[..64]);
        signature.and_then(|it| key.verify(subject.bytes, &it)).of_kind(ErrorKind::Signature)
    }

    fn generate(&self, _: &Resources) -> Result<NewKey> {
        Ok(NewKey { key: secret(vec![7; 32]), cache: None })
    }

    fn public_half(&self, private: &Secret) -> Result<Vec<u8>> {
        Ok(signing_key(private)?.verifying_key().to_sec1_point(true).as_bytes().into())
    }

    fn sign(&self, private: &Secret, subject: Subject, _: Signing) -> Result<Vec<u8>> {
        let signature: Signature = signing_key(private)?.sign(subject.bytes);
        Ok([&signature.to_vec()[..], &[0; 4]].concat())
    }
}

#[test]
fn it_signs_an_image_answers_a_request_and_is_provisioned() {
    let key = PrivateKey::generate(Algorithm::of_scheme(&StandIn)).unwrap();
    let (public, firmware) = (key.public_key(), Firmware::from_bytes(CODE).unwrap());
    assert!(public.to_pem().unwrap().starts_with("-----BEGIN RAW:Stand_In PUBLIC KEY"));

    let keys = KeySet::new([key, ECDSA.clone()]).unwrap();
    let image = cairn::sign(&firmware, &Spec::default(), &keys, Domain::Pure).unwrap().image;
    let signature = &image.bytes()[image.bytes().len() - 68..];
    let message = image.message().unwrap();
    assert_eq!(
        public.second().unwrap().verify(Subject::new(Domain::Pure, &message), signature),
        Ok(())
    );

    let folder = Folder::new();
    folder.write("classical.sig", &image.bytes()[..64]);
    folder.write("second.sig", signature);
    let named = keys.iter().map(|key| (key.name().into(), key.public_key().clone())).collect();
    let (request, _) = Request::new(&firmware, &Spec::default(), named, Domain::Pure).unwrap();
    let attached = request.attach(&["second.sig", "classical.sig"].map(|name| folder.path(name)));
    assert!(matches!(attached, Ok(Attached::Signed(same)) if same == image));

    let mut config = cairn::DeviceConfig::default();
    config.keys = vec![cairn::DeviceKey::new(public)];
    assert_eq!(cairn::Device::new(&config).unwrap().keys().0.spx[0].config, CONFIG);
}
