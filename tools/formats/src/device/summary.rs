//! What a device's OTP holds, by the names of a device file.

use bytemuck::bytes_of;
use cairn_schemes::by_otp_config;
use rom_sys::bindings::{self as rom, otp_classical_slot_t, otp_rsa_key_t, otp_spx_slot_t};
use serde_json::{Value, json};

use super::{Coded, Device, ErrorReporting, KeyState, KeyType, otp};
use crate::Algorithm;
use crate::hjson::name_of;
use crate::summary::{Summary, key_id, word};

impl Device {
    pub fn summary(&self) -> Summary {
        let (block, states) = self.keys();
        let mut sealed = block;
        otp::seal(&mut sealed);
        let classical = block.classical.iter().zip(states.classical).enumerate();
        let classical = classical.filter_map(|(i, (slot, state))| classical_key(i, slot, state));
        let spx = block.spx.iter().zip(states.spx).enumerate();
        let spx = spx.filter_map(|(i, (slot, state))| spx_key(i, slot, state));
        let life_cycle = self.life_cycle().map(|state| name_of(&state).into());
        let mut fields = json!({
            "kind": "otp",
            "chip": name_of(&self.chip()),
            "life_cycle": life_cycle.unwrap_or(word(self.word(rom::kOtpLifeCycle))),
            "spx": self.word(rom::kOtpSpxEnable) != rom::kSpxSuccess,
            "min_security_version": self.word(rom::kOtpMinSecurityVersion),
            "require_binding": self.word(rom::kOtpRequireBinding) != 0,
            "error_reporting": named::<ErrorReporting>(self.word(rom::kOtpErrorReporting)),
            "device_id": self.read::<[u32; rom::kDeviceIdWords as usize]>(rom::kOtpDeviceId).map(word),
            "manuf_state_creator": word(self.word(rom::kOtpManufStateCreator)),
            "manuf_state_owner": word(self.word(rom::kOtpManufStateOwner)),
            "keys": classical.chain(spx).collect::<Vec<_>>(),
            "key_hash_matches": sealed.reversed_hash == block.reversed_hash,
        });
        if self.has_secret() {
            fields["has_secret"] = true.into();
        }
        if self.chip().is_earl_grey() {
            fields["rom_exec_en"] = self.rom_exec_en().map(word).into();
            let section = self.immutable_section().map(|it| {
                json!({ "start": it.start, "length": it.length, "sha256": hex::encode(it.hash()) })
            });
            fields["immutable_section"] = section.into();
        }
        Summary(fields)
    }
}

/// The name of a word, or else the word.
fn named<T: Coded>(stored: u32) -> Value {
    T::from_word(stored).map_or(word(stored), |value| name_of(&value).into())
}

/// `None` for a slot that is blank.
fn key(index: usize, slot: &[u8], state: u32, algorithm: Value) -> Option<Value> {
    let [key_type, id] = bytemuck::pod_read_unaligned::<[u32; 2]>(&slot[..8]);
    (state != 0 || slot.iter().any(|&byte| byte != 0)).then(|| {
        json!({
            "slot": index,
            "algorithm": algorithm,
            "key_id": key_id(id),
            "type": named::<KeyType>(key_type),
            "state": named::<KeyState>(state),
        })
    })
}

fn classical_key(index: usize, slot: &otp_classical_slot_t, state: u32) -> Option<Value> {
    let is_rsa = bytemuck::cast::<_, otp_rsa_key_t>(slot.key).tag == rom_sys::rsa_tag();
    let algorithm = if is_rsa { Algorithm::Rsa3072 } else { Algorithm::EcdsaP256 };
    key(index, bytes_of(slot), state, algorithm.to_string().into())
}

fn spx_key(index: usize, slot: &otp_spx_slot_t, state: u32) -> Option<Value> {
    let Some((scheme, domain)) = by_otp_config(slot.config) else {
        return key(index, bytes_of(slot), state, word(slot.config));
    };
    let algorithm = Algorithm::of_scheme(scheme).to_string();
    let mut fields = key(index, bytes_of(slot), state, algorithm.into())?;
    fields["domain"] = domain.to_string().into();
    if scheme.public_key_bytes() > size_of_val(&slot.key) {
        fields["key_id"] = Value::Null;
        fields["sha256"] = hex::encode(bytes_of(&slot.key)).into();
    }
    Some(fields)
}
