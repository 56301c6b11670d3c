//! Images, as `inspect`, `verify` and `sign` read them. Signing one again gives an image that
//! boots, and signing that changes nothing more.

use cairn::{Device, Firmware, Flash, Image, Spec};

use crate::Reply;
use crate::fixtures::code;
use crate::signing::Scheme;

const SPECS: [&str; 3] = [
    "{}",
    r#"{ identifier: "0x3042544f", length: 10000 }"#,
    r#"{
      usage_constraints: { selector_bits: "0x401", life_cycle_state: "0x0b5a75e0" }
      extensions: [null, null, null, { identifier: 7, offset: 1056 }]
      extension_params: [
        { secver_write: { secver_write: true } }
        { raw: { name: 1, identifier: 2, signed: false, value: [1, 2, 3] } }
      ]
    }"#,
];

/// Looking for the reason must not change the verdict.
pub fn check_verdict(flash: &Flash, device: &Device) {
    let verdict = cairn::verify(flash, device);
    assert!(!verdict.reason.is_empty());
    assert_eq!(verdict.fault, cairn_model::boot(flash.bytes(), device.otp()).verdict.err());
}

fn check_summary(image: &Image) {
    let summary = image.summary();
    let printable = |byte: u8| byte == b'\n' || (b' '..=b'~').contains(&byte);
    assert!(summary.to_string().bytes().all(printable), "{summary:?}");
    let json = serde_json::to_value(&summary).expect("a summary is JSON");
    assert_eq!(json["length"], image.manifest().length);
}

pub fn run(input: &[u8]) -> Reply {
    let image = Image::from_bytes(input.to_vec())?;
    check_summary(&image);
    let scheme = match image.manifest().extensions[0].offset {
        0 => Scheme::Classical,
        _ => Scheme::Hybrid,
    };
    check_verdict(&Flash::new(input, &[])?, &scheme.device_for(image.manifest().usage_constraints));

    let spec = Spec::default();
    let once = scheme.sign_and_boot(&Firmware::from_bytes(input)?, &spec)?;
    let twice = Firmware::from_bytes(once.bytes()).and_then(|again| scheme.sign(&again, &spec));
    let twice = twice.expect("the signer reads its own image");
    assert!(twice == once, "{}\nbecame\n{}", once.summary(), twice.summary());
    Ok(())
}

pub fn seeds() -> Vec<Vec<u8>> {
    let image = |(scheme, spec): (Scheme, &str)| {
        let spec = Spec::from_bytes(spec.as_bytes(), "".as_ref())?;
        Ok(scheme.sign(&Firmware::from_bytes(&code())?, &spec)?.bytes().to_vec())
    };
    let recipes =
        SPECS.into_iter().flat_map(|spec| [(Scheme::Classical, spec), (Scheme::Hybrid, spec)]);
    recipes.map(image).collect::<cairn::Result<_>>().expect("the seeds can be signed")
}
