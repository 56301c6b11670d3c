//! The boot policy, stated plainly and apart from the ROM's code. A signature holds if a test
//! really made it, with that key and over that message.

use bytemuck::{cast_slice, pod_read_unaligned};
use rom_sys::Slot;
use rom_sys::bindings::*;

use cairn_forge::{Device, Domain, Image, SLOT_BYTES, Signed, rsa_slot_words, words};

pub type Verdict = Result<Slot, u32>;

fn require(condition: bool, fault: u32) -> Result<(), u32> {
    if condition { Ok(()) } else { Err(fault) }
}

/// The constraint word, and the key types that the state accepts.
#[allow(non_upper_case_globals)] // the C names, as patterns
fn life_cycle(device: &Device) -> Result<(u32, &'static [u32]), u32> {
    const ALL: &[u32] = &[kKeyTypeProd, kKeyTypeDev, kKeyTypeTest];
    match device.raw_life_cycle {
        raw if (0..8).any(|n| raw == 0x0210_8421 * (2 * n + 1)) => Ok((kLifeCycleTest, ALL)),
        kRawRma => Ok((kLifeCycleRma, ALL)),
        kRawDev => Ok((kLifeCycleDev, &ALL[..2])),
        kRawProd => Ok((kLifeCycleProd, &ALL[..1])),
        kRawProdEnd => Ok((kLifeCycleProdEnd, &ALL[..1])),
        _ => Err(kErrorIllegalInstruction),
    }
}

struct Candidate<'a> {
    device: &'a Device,
    manifest: manifest_t,
    bytes: Vec<u8>,
    signatures_made: &'a [Signed],
}

impl Candidate<'_> {
    fn read(&self, start: u32, count: u32) -> Vec<u8> {
        (start..start + count).map(|at| *self.bytes.get(at as usize).unwrap_or(&0xff)).collect()
    }

    fn check_manifest(&self) -> Result<(), u32> {
        let m = &self.manifest;
        let aligned = |offset: u32| offset.is_multiple_of(4);
        require(m.identifier.to_le_bytes() == *b"OTRE", 0x0142_500d)?;
        require((1024..=0x80000).contains(&m.length), 0x0242_500d)?;
        let majors = if self.device.rsa_disable == 0 { &[0x0002, 0x71c3][..] } else { &[0x0002] };
        require(majors.contains(&(m.manifest_version >> 16)), 0x054d_410d)?;
        require(m.signed_region_end <= m.length, 0x034d_410d)?;
        let code = m.code_start..m.code_end;
        let inside = 1024 <= code.start && !code.is_empty() && code.end <= m.signed_region_end;
        require(inside && aligned(code.start) && aligned(code.end), 0x024d_410d)?;
        require(code.contains(&m.entry_point) && aligned(m.entry_point), 0x014d_410d)?;
        require(m.extensions.iter().all(|entry| aligned(entry.offset)), 0x044d_410d)?;
        require(m.security_version >= self.device.min_security_version, 0x0342_500d)
    }

    fn check_binding(&self, slot: Slot) -> Result<(), u32> {
        let is_translated = self.manifest.address_translation == 0x739;
        let is_ecdsa = self.manifest.manifest_version >> 16 == 0x0002;
        let allowed = match words(&self.read(812, 4))[0] {
            _ if is_translated => true,
            0x2000_0000 if is_ecdsa => slot == Slot::A,
            0x2008_0000 if is_ecdsa => slot == Slot::B,
            _ => self.device.require_binding == 0,
        };
        require(allowed, 0x064d_410d)
    }

    /// The last usable slot that holds `key`.
    fn find<'k>(
        &self,
        slots: impl Iterator<Item = (u32, &'k [u32])>,
        states: [u32; 4],
        key: &[u32],
    ) -> Result<Option<usize>, u32> {
        let mut found = None;
        for (index, (kind, stored)) in slots.enumerate() {
            if states[index] == kKeyStateProvisioned && stored[0] == key[0] {
                require([kKeyTypeProd, kKeyTypeDev, kKeyTypeTest].contains(&kind), 0x0249_5202)?;
                if life_cycle(self.device)?.1.contains(&kind) && stored == key {
                    found = Some(index);
                }
            }
        }
        Ok(found)
    }

    fn extension(&self, slot: usize, identifier: u32, size: u32, end: u32) -> Result<Vec<u8>, u32> {
        let entry = self.manifest.extensions[slot];
        let stop = u64::from(entry.offset) + 8 + u64::from(size);
        let inside = entry.offset >= 1024 && stop <= end.into() && stop < SLOT_BYTES as u64;
        require(entry.identifier == identifier && inside, 0x044d_410d)?;
        require(self.read(entry.offset, 4) == identifier.to_le_bytes(), 0x044d_410d)?;
        Ok(self.read(entry.offset + 8, size))
    }

    fn message(&self) -> Result<Vec<u8>, u32> {
        let selector = self.manifest.usage_constraints.selector_bits;
        let actual = self.device.identity.into_iter().chain([life_cycle(self.device)?.0]);
        let bound =
            |(bit, word): (u32, u32)| if selector >> bit & 1 == 1 { word } else { 0xa5a5_a5a5 };
        let usage: Vec<u32> = [selector].into_iter().chain((0..).zip(actual).map(bound)).collect();
        Ok([cast_slice(&usage), &self.read(432, self.manifest.signed_region_end - 432)[..]]
            .concat())
    }

    fn holds(&self, key: &[u8], message: Vec<u8>, signature: &[u8]) -> bool {
        let (key, signature) = (key.to_vec(), signature.to_vec());
        self.signatures_made.contains(&Signed { key, message, signature })
    }

    /// Faults before the signatures are the outer error, and this signature's is the inner one.
    fn check_classical(&self) -> Result<Result<(), u32>, u32> {
        let (m, device) = (&self.manifest, self.device);
        let is_rsa = m.manifest_version >> 16 == 0x71c3;
        let size = if is_rsa { 96 } else { 16 };
        let (key, signature) = (&m.public_key[..size], &m.signature[..size]);
        let slot_words = if is_rsa { rsa_slot_words(key) } else { key.to_vec() };
        let slots = device.classical.iter().map(|slot| (slot.type_, &slot.key[..]));
        let found = self.find(slots, device.states.classical, &slot_words)?;
        require(found.is_some(), if is_rsa { 0x0453_5603 } else { 0x0953_5603 })?;

        let fault = match (is_rsa, signature.iter().rev().lt(key.iter().rev())) {
            (false, _) => 0x0753_5603,
            (true, true) => 0x0153_5603,
            (true, false) => 0x0653_5603,
        };
        Ok(require(self.holds(cast_slice(key), self.message()?, cast_slice(signature)), fault))
    }

    fn check_spx(&self) -> Result<Result<(), u32>, u32> {
        let (m, device) = (&self.manifest, self.device);
        if device.spx_enable == 0x8d6c_8c17 || life_cycle(device)?.0 == kLifeCycleTest {
            return Ok(Ok(()));
        }
        let key = self.extension(0, 0x94ac_01ec, 32, m.signed_region_end)?;
        let slots = device.spx.iter().map(|slot| (slot.type_, &slot.key[..]));
        let slot = self.find(slots, device.states.spx, &words(&key))?.ok_or(0x0553_5603u32)?;
        let domain = match device.spx[slot].config {
            0x0142_410e => Some(Domain::Pure),
            0x4694_e9cb => Some(Domain::Prehash),
            _ => None,
        };
        let signature = self.extension(1, 0xad77_f84a, domain.map_or(0, |_| 7856), m.length)?;
        let Some(domain) = domain else { return Ok(Err(0x0a53_5603)) };
        Ok(require(self.holds(&key, domain.wrap(&self.message()?), &signature), 0x0253_5603))
    }

    fn verify(&self, slot: Slot) -> Result<(), u32> {
        self.check_manifest()?;
        self.check_binding(slot)?;
        require(!self.device.key_block_is_corrupt, 0x0853_5603)?;
        let (classical, spx) = (self.check_classical()?, self.check_spx()?);
        classical.and(spx)
    }
}

/// What a device must do with these two slots.
pub fn verdict(a: Option<&Image>, b: Option<&Image>, device: &Device) -> Verdict {
    life_cycle(device)?;
    let mut slots = [(Slot::A, a), (Slot::B, b)].map(|(slot, image)| {
        let bytes = image.map_or(vec![0xff; 1024], Image::bytes);
        let signatures_made = image.map_or(&[][..], |image| &image.signatures_made);
        let manifest = pod_read_unaligned(&bytes[..1024]);
        (slot, Candidate { device, manifest, bytes, signatures_made })
    });
    slots.sort_by_key(|(_, Candidate { manifest: m, .. })| {
        std::cmp::Reverse((m.security_version, m.version_major, m.version_minor))
    });

    let [first, second] = &slots;
    let (slot, chosen) = match first.1.verify(first.0) {
        Ok(()) => first,
        Err(0x0249_5202) => return Err(0x0249_5202),
        Err(_) => second.1.verify(second.0).map(|()| second)?,
    };
    require([0x739, 0x1d4].contains(&chosen.manifest.address_translation), 0x0249_5202)?;
    Ok(*slot)
}
