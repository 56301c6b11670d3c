//! The property that every parser on the way to an image shares: what the signer makes, boots.

use cairn::{
    Device, DeviceConfig, DeviceKey, Domain, Firmware, Flash, Image, KeySet, LifeCycle, Result,
    Spec,
};
use cases::Holder;
use rom_sys::bindings::*;

use crate::fixtures::{ECDSA, SLH_DSA};

const LIFE_CYCLE_SELECTOR: u32 = 1 << 10;
const LIFE_CYCLES: [(u32, LifeCycle); 5] = [
    (kLifeCycleTest, LifeCycle::TestUnlocked),
    (kLifeCycleDev, LifeCycle::Dev),
    (kLifeCycleProd, LifeCycle::Prod),
    (kLifeCycleProdEnd, LifeCycle::ProdEnd),
    (kLifeCycleRma, LifeCycle::Rma),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scheme {
    Classical,
    Hybrid,
}

impl Scheme {
    pub fn sign(self, firmware: &Firmware, spec: &Spec) -> Result<Image> {
        if self == Self::Classical {
            let keys = KeySet::new([ECDSA.clone()])?;
            return Ok(cairn::sign(firmware, spec, &keys, Domain::Pure)?.image);
        }
        let mut image = Image::build(firmware, spec, &ECDSA.public_key(), Some(&SLH_DSA))?.image;
        self.sign_as_it_stands(&mut image);
        Ok(image)
    }

    /// The real SLH-DSA signer is too slow to run for each input.
    fn sign_as_it_stands(self, image: &mut Image) {
        image.sign_classical(&ECDSA).expect("a built image can be signed");
        if self == Self::Hybrid {
            let message = cases::Domain::Pure.wrap(&image.message().expect("it was just signed"));
            let header = [kSpxSignatureIdentifier, kSpxSignatureName].map(u32::to_le_bytes);
            let signature = cases::slh(Holder::Owner).sign(&message);
            let extension = [header.as_flattened(), &signature].concat();
            let offset = image.manifest().extensions[kSpxSignatureSlot as usize].offset;
            image.bytes_mut()[offset as usize..][..extension.len()].copy_from_slice(&extension);
        }
    }

    /// Signs, and boots the result from its own slot, on a device that meets its constraints.
    pub fn sign_and_boot(self, firmware: &Firmware, spec: &Spec) -> Result<Image> {
        let image = self.sign(firmware, spec)?;
        let mut first_stage = image.clone();
        if image.manifest().identifier == kIdentifierOwner {
            first_stage.edit_manifest(|manifest| manifest.identifier = kIdentifierRomExt);
            self.sign_as_it_stands(&mut first_stage);
        }
        let manifest = image.manifest();
        let device = self.device_for(manifest.usage_constraints);
        let address = first_stage.manifest().public_key[kManifestBaseAddressWord as usize];
        let flash = match address == kFlashBase + kSlotSizeBytes {
            true => Flash::new(&[], first_stage.bytes())?,
            false => Flash::new(first_stage.bytes(), &[])?,
        };
        let verdict = cairn_model::boot(flash.bytes(), device.otp()).verdict;
        let usage = manifest.usage_constraints;
        let expected =
            match usage.selector_bits & LIFE_CYCLE_SELECTOR == 0 || life_cycle(usage).is_some() {
                true => Ok(manifest.entry_point),
                false => Err(kErrorBadEcdsaSignature),
            };
        assert_eq!(verdict.map(|entry| entry.entry_point), expected, "{}", image.summary());
        Ok(image)
    }

    pub fn device_for(self, usage: usage_constraints_t) -> Device {
        let mut config = DeviceConfig::default();
        config.spx = self == Self::Hybrid;
        config.keys = [ECDSA.public_key(), SLH_DSA.clone()].map(DeviceKey::new).into();
        config.device_id = usage.device_id;
        config.manuf_state_creator = usage.manuf_state_creator;
        config.manuf_state_owner = usage.manuf_state_owner;
        config.life_cycle = life_cycle(usage).unwrap_or_default();
        Device::new(&config).expect("two keys fit")
    }
}

fn life_cycle(usage: usage_constraints_t) -> Option<LifeCycle> {
    LIFE_CYCLES.iter().find(|(word, _)| *word == usage.life_cycle_state).map(|&(_, state)| state)
}
