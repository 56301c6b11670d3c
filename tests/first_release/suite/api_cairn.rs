use std::fmt::{Debug, Display};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::LazyLock;

use cairn::*;
use clap::{Args, FromArgMatches, ValueEnum};
use serde::Serialize;
use zeroize::Zeroizing;

use crate::checks::{Plain, any};

fn _items() {
    is!(Algorithm: Plain, Clone, Copy, Debug, PartialEq, Eq, Display, FromStr);
    takes!(Algorithm::SlhDsa, (slh_dsa::ParameterSet) -> Algorithm);
    let _ = [Algorithm::EcdsaP256, Algorithm::Rsa3072];

    is!(Attached: Plain, Clone, Debug);
    takes!(Attached::Signed, (Image) -> Attached);
    takes!(Attached::Refused, (String) -> Attached);

    is!(Built: Plain, Clone, Debug);
    fields!(Built { image: Image, only_slot: Option<Slot>, warnings: Vec<String> });

    is!(Chip: Plain, Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum);
    let _ = [Chip::Cairn, Chip::CairnSha256, Chip::EarlGrey100];

    is!(Compute: Plain, Clone, Copy, Debug, Default, FromArgMatches, Args);
    fields!(Compute { threads: Option<u16>, vulkan: Option<usize> });

    is!(Credentials: Plain, Clone, Debug, Default, FromArgMatches, Args);
    fields!(Credentials { passphrase_files: Vec<PathBuf>, pin_file: Option<PathBuf>, pkcs11_module: Option<PathBuf> });
    takes!(Credentials::new_passphrase, (&Credentials) -> Result<Zeroizing<Vec<u8>>>);

    is!(Device: Plain, Clone, Debug, PartialEq, Eq);
    takes!(Device::new, (&DeviceConfig) -> Result<Device>);
    takes!(Device::from_otp, (Chip, [u8; 2048]) -> Device);
    takes!(Device::load, (&Path) -> Result<Device>);
    takes!(Device::chip, (&Device) -> Chip);
    takes!(Device::otp, (&Device) -> &[u8; 2048]);
    takes!(Device::to_bytes, (&Device) -> Vec<u8>);

    is!(DeviceConfig: Plain, Clone, Debug, Default);
    fields!(DeviceConfig { chip: Chip, life_cycle: LifeCycle, spx: bool, min_security_version: u32, error_reporting: ErrorReporting, device_id: [u32; 8], manuf_state_creator: u32, manuf_state_owner: u32, keys: Vec<DeviceKey> });

    is!(DeviceKey: Plain, Clone, Debug);
    fields!(DeviceKey { key: PublicKey, key_type: KeyType, state: KeyState, domain: Domain });
    takes!(DeviceKey::new, (PublicKey) -> DeviceKey);

    is!(Domain: Plain, Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Display);
    let _ = [Domain::Pure, Domain::Prehash, Domain::None];
    takes!(Domain::message, (Domain, slh_dsa::ParameterSet, &[u8], &[u8]) -> Result<slh_dsa::Message>);
    takes!(Domain::prefix, (Domain, slh_dsa::ParameterSet, &[u8]) -> Result<Vec<u8>>);

    is!(Error: Plain, Clone, Debug, PartialEq, Eq, Display, std::error::Error, From<slh_dsa::Error>, From<cryptoki::error::Error>);
    takes!(Error::in_file, (Error, &Path) -> Error);

    is!(ErrorReporting: Plain, Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum);
    let _ = [
        ErrorReporting::Full,
        ErrorReporting::Module,
        ErrorReporting::Status,
        ErrorReporting::Nothing,
    ];

    is!(Firmware: Plain, Clone, Debug);
    takes!(Firmware::load, (&Path) -> Result<Firmware>);
    takes!(Firmware::from_bytes, (&[u8]) -> Result<Firmware>);
    takes!(Firmware::is_image, (&Firmware) -> bool);

    is!(Flash: Plain, Clone);
    takes!(Flash::new, (&[u8], &[u8]) -> Result<Flash>);
    takes!(Flash::load, (&Path, Option<&Path>) -> Result<Flash>);
    takes!(Flash::bytes, (&Flash) -> &[u8]);

    is!(Image: Plain, Clone, Debug, PartialEq, Eq);
    takes!(Image::build, (&Firmware, &Spec, &PublicKey, Option<&PublicKey>) -> Result<Built>);
    takes!(Image::summary, (&Image) -> Summary);
    takes!(Image::from_bytes, (Vec<u8>) -> Result<Image>);
    takes!(Image::load, (&Path) -> Result<Image>);
    takes!(Image::bytes, (&Image) -> &[u8]);
    takes!(Image::bytes_mut, (&mut Image) -> &mut [u8]);
    takes!(Image::manifest, (&Image) -> rom_sys::bindings::manifest_t);
    takes!(Image::message, (&Image) -> Result<Vec<u8>>);
    takes!(Image::digest, (&Image) -> Result<[u8; 32]>);
    takes!(Image::sign, (&mut Image, &KeySet, Domain) -> Result<()>);
    takes!(Image::sign_classical, (&mut Image, &PrivateKey) -> Result<()>);
    takes!(Image::sign_slh_dsa, (&mut Image, &PrivateKey, Domain) -> Result<()>);

    is!(KeySet: Plain, Clone);
    takes!(KeySet::with_options, (KeySet, blob::SignOptions) -> KeySet);
    takes!(KeySet::classical, (&KeySet) -> &Signer);
    takes!(KeySet::slh_dsa, (&KeySet) -> Option<&Signer>);

    is!(KeyState: Plain, Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum);
    let _ = [KeyState::Blank, KeyState::Provisioned, KeyState::Revoked];

    is!(KeyType: Plain, Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum);
    let _ = [KeyType::Test, KeyType::Dev, KeyType::Prod];

    is!(LifeCycle: Plain, Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum);
    let _ = [
        LifeCycle::TestUnlocked,
        LifeCycle::Dev,
        LifeCycle::Prod,
        LifeCycle::ProdEnd,
        LifeCycle::Rma,
    ];

    is!(PrivateKey: Plain, Clone);
    takes!(PrivateKey::EcdsaP256, (p256::ecdsa::SigningKey) -> PrivateKey);
    takes!(PrivateKey::Rsa3072, (Box<rsa::PrivateKey>) -> PrivateKey);
    takes!(PrivateKey::SlhDsa, (slh_dsa::SigningKey) -> PrivateKey);
    takes!(PrivateKey::to_pem, (&PrivateKey) -> Result<Zeroizing<String>>);
    takes!(PrivateKey::to_encrypted_pem, (&PrivateKey, &[u8]) -> Result<Zeroizing<String>>);
    takes!(PrivateKey::generate, (Algorithm) -> Result<PrivateKey>);
    takes!(PrivateKey::load, (&Path) -> Result<PrivateKey>);
    takes!(PrivateKey::load_with, (&Path, &Credentials) -> Result<PrivateKey>);
    takes!(PrivateKey::from_bytes, (&[u8]) -> Result<PrivateKey>);
    takes!(PrivateKey::public_key, (&PrivateKey) -> PublicKey);
    takes!(PrivateKey::slh_dsa, (&PrivateKey) -> Result<&slh_dsa::SigningKey>);

    is!(PublicKey: Plain, Clone, Debug, PartialEq, Eq, Display);
    takes!(PublicKey::EcdsaP256, (p256::ecdsa::VerifyingKey) -> PublicKey);
    takes!(PublicKey::Rsa3072, (rsa::PublicKey) -> PublicKey);
    takes!(PublicKey::SlhDsa, (slh_dsa::VerifyingKey) -> PublicKey);
    takes!(PublicKey::to_pem, (&PublicKey) -> Result<String>);
    takes!(PublicKey::load, (&Path) -> Result<PublicKey>);
    takes!(PublicKey::open, (&Path, &Credentials) -> Result<PublicKey>);
    takes!(PublicKey::extract, (&Path, &Credentials) -> Result<PublicKey>);
    takes!(PublicKey::from_bytes, (&[u8]) -> Result<PublicKey>);
    takes!(PublicKey::algorithm, (&PublicKey) -> Algorithm);
    takes!(PublicKey::id, (&PublicKey) -> u32);
    takes!(PublicKey::stored_bytes, (&PublicKey) -> Vec<u8>);
    takes!(PublicKey::slh_dsa, (&PublicKey) -> Result<&slh_dsa::VerifyingKey>);

    is!(Request: Plain, Clone, Debug);
    takes!(Request::save, (&Request, &Path, &str, &[&Path]) -> Result<()>);
    takes!(Request::load, (&Path) -> Result<Request>);
    takes!(Request::files, (&Path) -> [PathBuf; 6]);
    takes!(Request::is_same, (&Request, &Request) -> bool);
    takes!(Request::describe, (&Request) -> String);
    takes!(Request::new, (&Firmware, &Spec, Vec<(String, PublicKey)>, Domain) -> Result<(Request, Built)>);
    takes!(Request::domain, (&Request) -> Option<Domain>);

    is!(Signer: Plain, Clone, From<PrivateKey>);
    takes!(Signer::open, (&Path, &Credentials) -> Result<Signer>);
    takes!(Signer::name, (&Signer) -> &str);
    takes!(Signer::public_key, (&Signer) -> &PublicKey);
    takes!(Signer::file, (&Signer) -> Option<&Path>);
    takes!(Signer::sign_slh_dsa, (&Signer, Domain, &[u8], &[u8], blob::SignOptions) -> Result<Vec<u8>>);

    is!(Slot: Plain, Clone, Copy, Debug, PartialEq, Eq, Serialize, Display, From<rom_sys::Slot>);
    let _ = [Slot::A, Slot::B];

    is!(Spec: Plain, Clone, Debug, Default);
    takes!(Spec::load, (&Path) -> Result<Spec>);
    takes!(Spec::from_bytes, (&[u8], &Path) -> Result<Spec>);
    takes!(Spec::default_timestamp, (&mut Spec, u64) -> ());

    is!(Summary: Plain, Clone, Debug, Serialize, Display);

    is!(Verdict: Plain, Clone, Debug, PartialEq, Eq, Serialize);
    fields!(Verdict { booted: bool, slot: Option<Slot>, fault: Option<u32>, reason: String });
    takes!(Verdict::refused, (u32) -> Verdict);

    let _: u64 = blob::MAX_MESSAGE_BYTES;

    let _: u64 = blob::MAX_SIGNATURE_BYTES;

    is!(blob::SignOptions: Plain, Clone, Copy, Debug, Default);
    fields!(blob::SignOptions { deterministic: bool, no_recompute: bool, compute: Compute });

    takes!(blob::sign, (&slh_dsa::SigningKey, &slh_dsa::Message, blob::SignOptions) -> Result<Vec<u8>>);

    is!(cli::Report: Plain, Debug, From<Error>);

    is!(cli::Status: Plain, Clone, Copy, Debug, PartialEq, Eq);
    let _ = [
        cli::Status::Done,
        cli::Status::Rejected,
        cli::Status::BadInput,
        cli::Status::FirmwareFailed,
    ];

    takes!(cli::warn, (&str) -> ());

    is!(files::Output: Plain, Write);
    takes!(files::Output::new, (&Path, &[&Path]) -> Result<files::Output>);
    takes!(files::Output::target, (&files::Output) -> &Path);
    takes!(files::Output::staging_path, (&files::Output) -> &Path);
    takes!(files::Output::keep, (files::Output) -> Result<()>);

    takes!(files::folder_of, (&Path) -> &Path);

    takes!(files::read, (&Path, u64, &str) -> Result<Vec<u8>>);

    takes!(files::write, (&Path, &[u8], &[&Path]) -> Result<()>);

    takes!(files::write_key_pair, (&PrivateKey, &Path, &Path) -> Result<()>);

    takes!(generate_files, (Algorithm, &Path, &Path, Option<&[u8]>, Compute) -> Result<PublicKey>);

    takes!(pkcs11::display, (&Path) -> String);

    takes!(pkcs11::generate, (Algorithm, &Path, &Credentials) -> Result<PublicKey>);

    takes!(pkcs11::is_uri, (&Path) -> bool);

    takes!(sign, (&Firmware, &Spec, &KeySet, Domain) -> Result<Built>);

    takes!(spx_config, (slh_dsa::ParameterSet, Domain) -> Result<u32>);

    takes!(verify, (&Flash, &Device) -> Verdict);
}

fn _generic_items(path: &Path, keys: &KeySet, request: &Request, image: &mut Image) {
    #[derive(clap::Parser)]
    struct Command;

    let _: std::process::ExitCode = cli::run(|_: Command, _: bool| any::<Result<cli::Report>>());
    let _: cli::Report = cli::Report::new(cli::Status::Done, 1, "text");
    let _: Result<u8> = Compute::default().run(|_: &cairn::slh_dsa::Resources| Ok(1));
    let _: Vec<&Path> = Credentials::default().files().chain(Spec::default().files()).collect();
    let _: Error = Error::new(1).within(1);
    let _: Result<()> = files::write_folder(path, &[("name", Vec::new())], &[path]);
    let _: Result<u8> = hjson::parse(b"");
    image.edit_manifest(|_: &mut rom_sys::bindings::manifest_t| {});
    let _: [Result<KeySet>; 3] =
        [KeySet::new([any()]), KeySet::load(&["name"]), KeySet::open(&["name"], any())];
    let _: Vec<&Signer> = keys.iter().collect();
    let _: Result<Attached> = request.attach(&["name"]);
    let _: Vec<String> = request.commands(path, |_: &PublicKey| None::<PathBuf>);
    let _: Vec<&PublicKey> = request.keys().collect();
    let _: [Verdict; 2] = [Verdict::booted(Slot::A), Verdict::booted(rom_sys::Slot::A)];
}

/// These took `&Credentials`, so a caller could leave its type to inference and coercion.
fn _inferred_credentials(path: &Path, shared: &LazyLock<Credentials>) {
    let _ = (PublicKey::open(path, &Default::default()), PublicKey::open(path, shared));
    let _ = (PublicKey::extract(path, &Default::default()), PublicKey::extract(path, shared));
    let _ = (PrivateKey::load_with(path, &Default::default()), PrivateKey::load_with(path, shared));
}
