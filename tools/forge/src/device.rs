//! A device's OTP, with any value in any field.

use bytemuck::{Pod, Zeroable, bytes_of};
use rom_sys::Otp;
use rom_sys::bindings::*;
use sha2::{Digest, Sha256};

use crate::keys::{Classical, Holder, row_of, slh, slh_of};
use crate::{Domain, ParameterSet};

#[derive(Clone, Debug)]
pub struct Device {
    pub raw_life_cycle: u32,
    pub spx_enable: u32,
    pub rsa_disable: u32,
    pub require_binding: u32,
    pub min_security_version: u32,
    pub error_reporting: u32,
    /// Eight words of device id, then the creator's and the owner's manufacturing state.
    pub identity: [u32; 10],
    pub classical: [otp_classical_slot_t; 4],
    pub spx: [otp_spx_slot_t; 4],
    pub states: otp_key_states_t,
    pub key_block_is_corrupt: bool,
}

impl Device {
    /// In production, with the owner's ECDSA key and pure SLH-DSA key in the first slots.
    pub fn hybrid() -> Self {
        let mut device = Self {
            raw_life_cycle: kRawProd,
            spx_enable: 0,
            rsa_disable: 0,
            require_binding: 0,
            min_security_version: 0,
            error_reporting: kReportFull,
            identity: std::array::from_fn(|index| 0x1d00 + index as u32),
            classical: Zeroable::zeroed(),
            spx: Zeroable::zeroed(),
            states: Zeroable::zeroed(),
            key_block_is_corrupt: false,
        };
        device.provision(0, Classical::Ecdsa(Holder::Owner));
        device.provision_spx(0, Holder::Owner, kSpxConfigSha2128sPure);
        device
    }

    pub fn prehashed() -> Self {
        Self::hybrid().with(|device| device.spx[0].config = kSpxConfigSha2128sPrehash)
    }

    /// With the owner's key of this set in place of the SHA2-128s one.
    pub fn of_set(set: ParameterSet, domain: Domain) -> Self {
        let row = rom_sys::slh_sets()[row_of(set)];
        let config = if domain == Domain::Pure { row.config_pure } else { row.config_prehash };
        let key = slh_of(set, Holder::Owner).public_key();
        Self::hybrid().with(|device| device.provision_spx_key(0, &key, config))
    }

    pub fn classical() -> Self {
        Self { spx_enable: kSpxSuccess, ..Self::hybrid() }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub fn provision(&mut self, slot: usize, key: Classical) {
        self.classical[slot] = otp_classical_slot_t { type_: kKeyTypeProd, key: key.slot_words() };
        self.states.classical[slot] = kKeyStateProvisioned;
    }

    pub fn provision_spx(&mut self, slot: usize, holder: Holder, config: u32) {
        self.provision_spx_key(slot, &slh(holder).public_key(), config);
    }

    /// A slot holds the SHA-256 of a key that is too long for it.
    pub fn provision_spx_key(&mut self, slot: usize, key: &[u8], config: u32) {
        let hash = Sha256::digest(key);
        let key = bytemuck::pod_read_unaligned(if key.len() == 32 { key } else { &hash });
        self.spx[slot] = otp_spx_slot_t { type_: kKeyTypeProd, key, config };
        self.states.spx[slot] = kKeyStateProvisioned;
    }

    /// The addresses are written out, so that the ROM's header is checked too.
    pub fn otp(&self) -> Otp {
        fn put(otp: &mut Otp, address: usize, value: impl Pod) {
            otp[address..][..size_of_val(&value)].copy_from_slice(bytes_of(&value));
        }
        let mut otp = [0; _];
        put(&mut otp, 0x0e4, self.spx_enable);
        put(&mut otp, 0x100, self.identity[8]);
        put(&mut otp, 0x10c, self.min_security_version);
        put(&mut otp, 0x1b0, self.error_reporting);
        put(&mut otp, 0x3b8, self.identity[9]);
        put(&mut otp, 0x478, self.classical);
        put(&mut otp, 0x588, self.spx);
        let mut hash: [u8; 32] = Sha256::digest(&otp[0x478..0x628]).into();
        hash.reverse();
        hash[17] ^= u8::from(self.key_block_is_corrupt);
        put(&mut otp, 0x628, hash);
        put(&mut otp, 0x650, self.states);
        put(&mut otp, 0x678, *self.identity.first_chunk::<8>().expect("ten words"));
        put(&mut otp, 0x7a8, self.raw_life_cycle);
        put(&mut otp, 0x7ac, self.rsa_disable);
        put(&mut otp, 0x7b4, self.require_binding);
        otp
    }
}
