//! The image controller's commands. They make the same accesses as `image_program.sv`, in its order.

use std::mem::offset_of;
use std::ops::Range;

use rom_sys::bindings::*;

use crate::Guard;
use crate::hash::field;
use crate::image::*;

const HASH_RESULT: u32 = kHashBase + offset!(hash_t, RESULT);
const HASH_STATUS: u32 = kHashBase + offset!(hash_t, STATUS);
const KEY: u32 = kBignumBase + kBignumKey;
const SIGNATURE: u32 = kBignumBase + kBignumSignature;
const RESULT: u32 = kBignumBase + kBignumResult;

/// The fields of the manifest that SELECT keeps.
const VERSION: u32 = offset!(manifest_t, manifest_version);
const SIGNED_END: u32 = offset!(manifest_t, signed_region_end);
const KEY_OFFSET: u32 = offset!(manifest_t, extensions) + 8 * kSpxKeySlot + 4;
const SIGNATURE_OFFSET: u32 = offset!(manifest_t, extensions) + 8 * kSpxSignatureSlot + 4;

/// SHA-256's DigestInfo and the zero byte before it, as a little-endian integer.
const DIGEST_INFO: [u32; 5] = [0x0500_0420, 0x0304_0201, 0x8648_0165, 0x0d06_0960, 0x0030_3130];

/// The data bus, as the controller has it. `None` is a bus error.
pub(crate) trait Port {
    fn image(&mut self) -> &mut Image;
    fn read(&mut self, address: u32) -> Option<u32>;
    fn write(&mut self, address: u32, value: u32) -> Option<()>;
    /// The gate takes the hash engine's fetches for this pass, and for no other.
    fn begin_hashing(&mut self, pass: u32);
    fn has(&self, guard: Guard) -> bool;
    /// The signed bytes of the stage that armed the gate again.
    fn signed(&self) -> Range<u32>;
}

/// Consecutive words.
#[derive(Clone, Copy)]
enum Place {
    Bus(u32),
    Key(u32),
    Digest,
    /// EMSA-PKCS1-v1_5 of the stored digest.
    Encoding,
}

struct Command<'a, P> {
    port: &'a mut P,
    failed: bool,
}

/// A write to one of the controller's registers.
pub(crate) fn write(port: &mut impl Port, offset: u32, value: u32) -> Option<()> {
    let mut command = Command { port, failed: false };
    match offset {
        SELECT => command.select(value & IMAGE__SELECT__ADDRESS_bm),
        USAGE => port.image().usage = value & IMAGE__USAGE__ADDRESS_bm,
        TRUSTED_KEY => port.image().trusted_key = value & IMAGE__TRUSTED_KEY__ADDRESS_bm,
        COMMAND => command.run(value),
        FIELD_SELECT => {
            let address = command.port.image().field_address(value);
            let word = command.read(address);
            port.image().field.set(Some((word, address)));
        }
        _ => return None,
    }
    Some(())
}

impl<P: Port> Command<'_, P> {
    fn read(&mut self, address: u32) -> u32 {
        let word = self.port.read(address);
        self.failed |= word.is_none();
        word.unwrap_or(0)
    }

    fn write(&mut self, address: u32, value: u32) {
        self.failed |= self.port.write(address, value).is_none();
    }

    fn hash(&mut self, register: u32, argument: u32) {
        self.write(kHashBase + register, argument);
    }

    fn word(&mut self, place: Place, index: u32) -> u32 {
        let image = self.port.image();
        match (place, index as usize) {
            (Place::Bus(address), _) => self.read(address.wrapping_add(4 * index)),
            (Place::Key(first), at) => image.key.get(first as usize + at).copied().unwrap_or(0),
            (Place::Digest, at) => image.digest[at],
            (Place::Encoding, at @ ..8) => image.digest[7 - at].swap_bytes(),
            (Place::Encoding, at @ 8..13) => DIGEST_INFO[at - 8],
            (Place::Encoding, 95) => 0x0001_ffff,
            (Place::Encoding, _) => u32::MAX,
        }
    }

    fn compare(&mut self, left: Place, right: Place, words: u32) {
        for index in 0..words {
            self.failed |= self.word(left, index) != self.word(right, index);
        }
    }

    /// In words: the key's, and the result's.
    fn sizes(&mut self) -> (u32, u32) {
        if self.port.image().is_rsa() {
            (kRsaWords, kRsaWords)
        } else {
            (2 * kP256Words, kP256Words)
        }
    }

    fn select(&mut self, manifest: u32) {
        let image = self.port.image();
        image.manifest = manifest;
        image.forget();
        let base = image.address(0);
        let [version, signed_end, key_offset, signature_offset] =
            [VERSION, SIGNED_END, KEY_OFFSET, SIGNATURE_OFFSET]
                .map(|offset| self.read(base + offset));
        let image = self.port.image();
        (image.version, image.signed_end) = (version, signed_end);
        (image.key_offset, image.signature_offset) = (key_offset, signature_offset);
        let spx_key = Place::Bus(image.payload(key_offset));

        for (from, to) in [(offset!(manifest_t, public_key), KEY), (0, SIGNATURE)] {
            for index in 0..self.sizes().0 {
                let word = self.word(Place::Bus(base + from), index);
                self.write(to + 4 * index, word);
            }
        }
        self.port.image().key = std::array::from_fn(|index| self.word(spx_key, index as u32));
    }

    #[allow(non_upper_case_globals)] // the C names, as patterns
    fn run(&mut self, command: u32) {
        let operation = command & IMAGE__COMMAND__OPERATION_bm;
        if !(kImageFirstPass..=kImageCheckSpx).contains(&operation) {
            return;
        }
        let is_pass = matches!(operation, kImageFirstPass | kImageSecondPass);
        self.port.begin_hashing(if is_pass { operation } else { kHashPassNone });
        let (key_words, result_words) = self.sizes();
        match operation {
            kImageAbsorbMessage => self.absorb_message(kHashPassNone),
            kImageHashKey => self.sha256(Place::Bus(KEY), key_words),
            kImageHashResult => self.sha256(Place::Bus(RESULT), result_words),
            kImageHashR => self.sha256(Place::Bus(SIGNATURE), kP256Words),
            kImageCheckClassical => self.check_classical(),
            kImageCheckSpx => self.check_spx(field(command, IMAGE__COMMAND__NODE_WORDS_bm)),
            pass => self.pass(pass),
        }
    }

    fn absorb_message(&mut self, pass: u32) {
        let image = self.port.image();
        let rest = offset!(manifest_t, public_key);
        let spans = [
            (image.address(offset!(manifest_t, usage_constraints)), 4, kHashPassNone),
            (kSramBase + image.usage, size_of::<usage_constraints_t>() as u32 - 4, kHashPassNone),
            (image.address(rest), image.signed_end.wrapping_sub(rest) % kFlashSizeBytes, pass),
        ];
        for (address, bytes, pass) in spans {
            self.hash(offset!(hash_t, SOURCE), address);
            self.hash(offset!(hash_t, FETCH), bytes.div_ceil(4) | pass << HASH__FETCH__PASS_bp);
            self.hash(offset!(hash_t, ABSORB), bytes % 4);
        }
    }

    fn begin(&mut self) {
        self.hash(offset!(hash_t, RESET), 0);
        self.hash(offset!(hash_t, BEGIN), 0);
    }

    fn pass(&mut self, pass: u32) {
        self.begin();
        self.absorb_message(pass);
        self.hash(offset!(hash_t, FINISH), 0);
        self.failed |= self.read(HASH_STATUS) != kHashStatusValid;
        if pass == kHashPassFirst {
            let operation =
                if self.port.image().is_rsa() { kBignumRsa3072 } else { kBignumEcdsaP256 };
            self.write(kBignumBase + offset!(bignum_t, COMMAND), operation);
            self.port.image().passes = [!self.failed, false];
        } else {
            let digest = std::array::from_fn(|at| self.word(Place::Bus(HASH_RESULT), at as u32));
            let image = self.port.image();
            (image.digest, image.passes[1]) = (digest, !self.failed);
        }
        let image = self.port.image();
        image.verdicts = Verdicts::default();
        image.digits.clear();
    }

    fn sha256(&mut self, place: Place, words: u32) {
        self.begin();
        for index in 0..words {
            let word = self.word(place, index);
            self.hash(offset!(hash_t, ABSORB_WORD), word.swap_bytes());
        }
        self.hash(offset!(hash_t, FINISH), 0);
    }

    /// A long key's slot has its SHA-256, `hash_offset` bytes in.
    fn compare_key(&mut self, key: Place, words: u32, hash_offset: Option<u32>) {
        let trusted = self.port.image().trusted_key;
        let Some(offset) = hash_offset else {
            return self.compare(key, Place::Bus(trusted), words);
        };
        self.sha256(key, words);
        self.compare(
            Place::Bus(HASH_RESULT),
            Place::Bus(trusted.wrapping_add(offset)),
            kSha256Words,
        );
    }

    /// `slots` is where they start in the key block, and each has its type before its key.
    fn holds(&mut self, slots: usize, slot_bytes: usize, key_words: u32) -> bool {
        let signed = self.port.signed();
        let image = self.port.image();
        let in_slot = |slot| kOtpBase + kOtpKeyBlock + slots as u32 + slot * slot_bytes as u32 + 4;
        let key = image.trusted_key;
        let is_trusted = (0..kOtpKeySlots).any(|slot| in_slot(slot) == key)
            || signed.start <= key && key.saturating_add(4 * key_words) <= signed.end;
        !self.failed && image.passes == [true; 2] && is_trusted
    }

    fn check_classical(&mut self) {
        let (is_rsa, (key_words, result_words)) = (self.port.image().is_rsa(), self.sizes());
        self.compare(Place::Bus(kBignumBase + kBignumDigest), Place::Digest, kSha256Words);
        let expected = if is_rsa { Place::Encoding } else { Place::Bus(SIGNATURE) };
        self.compare(Place::Bus(RESULT), expected, result_words);
        let image = self.port.image();
        let (base, version, signed_end) = (image.address(0), image.version, image.signed_end);
        self.failed |= self.read(base + VERSION) != version;
        self.failed |= self.read(base + SIGNED_END) != signed_end;
        self.compare(
            Place::Bus(base + offset!(manifest_t, public_key)),
            Place::Bus(KEY),
            key_words,
        );
        let hash_offset = is_rsa.then_some(offset!(otp_rsa_key_t, modulus_hash));
        self.compare_key(Place::Bus(KEY), key_words, hash_offset);
        let slots = offset_of!(otp_key_block_t, classical);
        self.port.image().verdicts.classical =
            self.holds(slots, size_of::<otp_classical_slot_t>(), 2 * kP256Words);
    }

    fn check_spx(&mut self, node_words: u32) {
        self.failed |= self.read(HASH_STATUS) != kHashStatusValid;
        self.compare(Place::Bus(HASH_RESULT), Place::Key(node_words), node_words);
        let image = self.port.image();
        let base = image.address(0);
        let (key_offset, signature_offset) = (image.key_offset, image.signature_offset);
        let carried = Place::Bus(image.payload(key_offset));
        if self.port.has(Guard::StoreReadback) {
            self.failed |= self.read(base + KEY_OFFSET) != key_offset;
            self.failed |= self.read(base + SIGNATURE_OFFSET) != signature_offset;
            self.compare(carried, Place::Key(0), 2 * node_words);
        }
        self.compare_key(Place::Key(0), 2 * node_words, (node_words != 4).then_some(0));
        let slots = offset_of!(otp_key_block_t, spx);
        self.port.image().verdicts.spx =
            self.holds(slots, size_of::<otp_spx_slot_t>(), kOtpSpxKeyWords)
                && (self.port.image().digits.are_right() || !self.port.has(Guard::WotsDigits))
                && matches!(node_words, 4 | 6 | 8);
    }
}
