//! Device files. One that is read survives `cairn otp`, and `verify` gives the ROM's verdict on it.

use std::sync::LazyLock;

use bytemuck::Zeroable;
use cairn::{Device, Firmware, Flash, Image, Spec};
use rom_sys::bindings::{kErrorBadKeyBlock, kErrorBadSpxConfig, kErrorIllegalInstruction};

use crate::Reply;
use crate::fixtures::code;
use crate::signing::Scheme;
use crate::text::{FOLDER, confined, read_as_saved};

const MAGIC: &[u8] = b"CAIRNOTP";

const BARE: &str = r#"# With no outer braces, and few quotes.
chip: cairn-sha256
life_cycle: TEST_UNLOCKED
spx: "false"
require_binding: true
keys: [
  { file: "rsa.pub.pem", type: "test", state: "revoked" }
  { file: "ecdsa.pub.pem", state: "blank" }
]
"#;

static IMAGE: LazyLock<Image> = LazyLock::new(|| {
    let firmware = Firmware::from_bytes(&code()).expect("raw firmware");
    Scheme::Hybrid.sign(&firmware, &Spec::default()).expect("an image")
});

pub fn load(bytes: &[u8]) -> cairn::Result<Device> {
    Device::load(&FOLDER.with(|folder| folder.write("device", bytes)))
}

pub fn run(input: &[u8]) -> Reply {
    let input = confined(input);
    if input.starts_with(MAGIC) {
        return Err("not Hjson".into());
    }
    let device = read_as_saved(&input, load)?;
    assert_eq!(load(&device.to_bytes()).as_ref(), Ok(&device));

    let malformed = [kErrorBadKeyBlock, kErrorBadSpxConfig, kErrorIllegalInstruction];
    let fault = cairn_model::boot(IMAGE.bytes(), device.otp()).verdict.err();
    assert!(fault.is_none_or(|fault| !malformed.contains(&fault)), "the ROM refuses this OTP");
    Ok(())
}

/// An input is what follows the magic.
pub fn run_binary(input: &[u8]) -> Reply {
    let file = [MAGIC, input].concat();
    let device = load(&file)?;
    assert!(device.to_bytes() == file, "the file changed on its way through");
    super::image::check_verdict(&Flash::new(IMAGE.bytes(), &[])?, &device);
    Ok(())
}

pub fn hjson_seeds() -> Vec<Vec<u8>> {
    let examples = [
        include_str!("../../../../manifests/dev.hjson"),
        include_str!("../../../../manifests/prod-prehash.hjson"),
        include_str!("../../../../manifests/unit.hjson"),
    ];
    examples.into_iter().chain([BARE]).map(Vec::from).collect()
}

pub fn binary_seeds() -> Vec<Vec<u8>> {
    let file = |scheme: Scheme| scheme.device_for(Zeroable::zeroed()).to_bytes();
    [Scheme::Classical, Scheme::Hybrid].map(|scheme| file(scheme).split_off(MAGIC.len())).into()
}
