//! Random flash contents and devices, mostly one or two steps from booting.

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rom_sys::bindings::*;

use cairn_forge::{Classical, Device, Domain, Holder, Image};

#[derive(Debug)]
pub struct Case {
    pub a: Option<Image>,
    pub b: Option<Image>,
    pub device: Device,
}

struct Generator(StdRng);

impl Generator {
    fn one_in(&mut self, count: u32) -> bool {
        self.0.gen_ratio(1, count)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).expect("a choice")
    }

    fn holder(&mut self) -> Holder {
        if self.one_in(16) { Holder::Attacker } else { Holder::Owner }
    }

    /// Sometimes one of `others`, and now and then a bit off.
    fn vary(&mut self, word: &mut u32, others: &[u32]) {
        if self.one_in(10) {
            *word = self.pick(others);
        }
        if self.one_in(80) {
            *word ^= 1 << self.0.gen_range(0..32);
        }
    }

    fn device(&mut self, hybrid: bool, prehashed: bool, classical: Classical) -> Device {
        let mut device = Device::classical();
        let config = if prehashed { kSpxConfigSha2128sPrehash } else { kSpxConfigSha2128sPure };
        device.provision(0, Classical::Ecdsa(self.pick(&[Holder::Owner, Holder::Attacker])));
        device.provision(self.0.gen_range(0..4), classical);
        device.provision_spx(0, self.pick(&[Holder::Owner, Holder::Attacker]), config);
        device.provision_spx(self.0.gen_range(0..4), Holder::Owner, config);

        let types = [kKeyTypeTest, kKeyTypeDev];
        for slot in 0..4 {
            self.vary(&mut device.classical[slot].type_, &types);
            self.vary(&mut device.spx[slot].type_, &types);
            self.vary(&mut device.states.classical[slot], &[kKeyStateRevoked, kKeyStateBlank]);
            self.vary(&mut device.states.spx[slot], &[kKeyStateRevoked, kKeyStateBlank]);
            self.vary(&mut device.spx[slot].config, &[kSpxConfigSha2128sPure, 0x9b28_d8db]);
        }
        let test_unlocked = kRawTestUnlocked0 * self.0.gen_range(1..=15);
        device.raw_life_cycle =
            self.pick(&[kRawProd, kRawProd, kRawProd, kRawProdEnd, kRawDev, kRawDev, kRawRma]);
        self.vary(&mut device.raw_life_cycle, &[test_unlocked]);
        device.spx_enable = if hybrid { 0 } else { kSpxSuccess };
        self.vary(&mut device.spx_enable, &[0, kSpxSuccess, kHardenedTrue]);
        self.vary(&mut device.min_security_version, &[1, 2, u32::MAX]);
        self.vary(&mut device.rsa_disable, &[u32::MAX]);
        self.vary(&mut device.require_binding, &[u32::MAX]);
        device.key_block_is_corrupt = self.one_in(60);
        device
    }

    /// Near a limit, near another field, or anything.
    fn edge(&mut self, m: &manifest_t) -> u32 {
        let [key, signature, ..] = m.extensions.map(|entry| entry.offset);
        let fields = [m.length, m.signed_region_end, m.code_start, m.code_end, key, signature];
        let near = match self.0.gen_range(0..8) {
            0 => self.0.r#gen(),
            1 => self.pick(&[0, 0x8000_0000, 0u32.wrapping_sub(7864), 0x80000, 0x80000 - 7864]),
            _ => self.pick(&fields),
        };
        near.wrapping_add_signed(self.pick(&[-40, -8, -4, -1, 0, 0, 1, 2, 4, 8, 40]))
    }

    fn mutate(&mut self, m: &mut manifest_t) {
        let (edge, slot) = (self.edge(m), self.pick(&[0, 0, 1, 1, 2, 14]));
        match self.0.gen_range(0..12) {
            0 => m.length = edge,
            1 => m.signed_region_end = edge,
            2 => m.code_start = edge,
            3 => m.code_end = edge,
            4 => m.entry_point = edge,
            5 => m.extensions[slot].offset = edge,
            6 => m.extensions.swap(slot, self.0.gen_range(0..15)),
            7 => m.manifest_version = self.pick(&[0x0002_0000, 0x71c3_6c47, 0x6c47_0002, 0]),
            8 => m.identifier = self.pick(&[kIdentifierOwner, 0, kIdentifierRomExt + 1]),
            9 => m.address_translation = self.pick(&[kHardenedTrue, kHardenedTrue, 0, 1]),
            _ => {
                let words: &mut [u32; 256] = bytemuck::cast_mut(m);
                words[self.0.gen_range(96..256)] ^= 1 << self.0.gen_range(0..32);
            }
        }
    }

    fn constrain(&mut self, usage: &mut usage_constraints_t, device: &Device) {
        let words: &mut [u32; 12] = bytemuck::cast_mut(usage);
        let life_cycle = self.pick(&[kLifeCycleProd, kLifeCycleProd, kLifeCycleDev, kLifeCycleRma]);
        words[0] = self.0.r#gen();
        for (bit, actual) in device.identity.into_iter().chain([life_cycle]).enumerate() {
            if (words[0] >> bit & 1 == 1) != self.one_in(40) {
                words[bit + 1] = actual;
            }
        }
    }

    fn image(&mut self, template: Image, device: &Device) -> Image {
        let classical = match template.classical {
            Classical::Ecdsa(_) => Classical::Ecdsa(self.holder()),
            Classical::Rsa => Classical::Rsa,
        };
        let any_domain = self.pick(&[Domain::Pure, Domain::Prehash, Domain::ReversedPrehash]);
        let spx = (template.spx)
            .map(|(_, domain)| (self.holder(), if self.one_in(10) { any_domain } else { domain }));
        let mut image = Image::looping(classical, spx);
        // Seldom for RSA, where it spoils the key.
        if self.one_in(if matches!(classical, Classical::Rsa) { 12 } else { 4 }) {
            let mut address = self.pick(&[kFlashBase, kFlashBase, kFlashBase + kSlotSizeBytes]);
            self.vary(&mut address, &[0, kWindowBase, kFlashBase + kManifestSizeBytes]);
            image = image.based_at(address);
        }

        let m = &mut image.manifest;
        if self.one_in(8) {
            m.address_translation = kHardenedTrue;
        }
        for version in [&mut m.security_version, &mut m.version_major, &mut m.version_minor] {
            *version = self.pick(&[0, 1, 1, 2, 0x8000_0000, u32::MAX]);
        }
        if self.one_in(4) {
            self.constrain(&mut m.usage_constraints, device);
        }
        for _ in 0..self.pick(&[0, 0, 1, 1, 2]) {
            self.mutate(m);
        }

        let mut image = image.signed();
        if self.one_in(10) {
            // Filler to ECDSA, and too large for RSA.
            image.manifest.signature[95] = u32::MAX;
        }
        if !self.one_in(8) {
            return image;
        }
        let (anywhere, bit) = (self.0.gen_range(0..image.bytes().len()), self.0.gen_range(0..8));
        let in_manifest = self.0.gen_range(0..1024);
        image.flipped(self.pick(&[anywhere, in_manifest, 383]), 1 << bit)
    }
}

impl Case {
    pub fn from_seed(seed: u64) -> Self {
        let mut generator = Generator(StdRng::seed_from_u64(seed));
        let (hybrid, prehashed) = (generator.one_in(2), generator.one_in(2));
        let classical =
            if generator.one_in(25) { Classical::Rsa } else { Classical::Ecdsa(Holder::Owner) };
        let domain = if prehashed { Domain::Prehash } else { Domain::Pure };
        let template = Image::looping(classical, hybrid.then_some((Holder::Owner, domain)));

        let device = generator.device(hybrid, prehashed, classical);
        let [a, b] = generator
            .pick(&[[true, false], [true, false], [false, true], [true, true]])
            .map(|filled| filled.then(|| generator.image(template.clone(), &device)));
        Self { a, b, device }
    }
}
