//! The image controller's check of each chain's digit (`hw/soc/image/image_wots.sv`).

use rom_sys::bindings::*;

use crate::hash::field;

const CONFIGURE: u32 = offset!(hash_t, CONFIGURE);
const CHAIN: u32 = offset!(hash_t, CHAIN);
const FINISH: u32 = offset!(hash_t, FINISH);

const SUM_MASK: u32 = 0xfff;
const BIT_COUNT_MASK: u32 = 0x1ff;

/// The chains of one signature, so far.
#[derive(Clone, PartialEq)]
struct Signature {
    /// What is left of the node, at the top.
    node: [u128; 2],
    bits_left: u32,
    steps: u32,
    checksum: u32,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Digits {
    node_words: u32,
    lg_w: u32,
    open: Option<Signature>,
    signed: bool,
    wrong: bool,
}

impl Digits {
    pub fn clear(&mut self) {
        (self.open, self.signed, self.wrong) = (None, false, false);
    }

    pub fn are_right(&self) -> bool {
        self.signed && !self.wrong && self.open.is_none()
    }

    /// A write to the hash engine, while that holds `digest`.
    pub fn watch(&mut self, offset: u32, value: u32, digest: &[u8; 32]) {
        match offset {
            CONFIGURE => {
                self.node_words = field(value, HASH__CONFIGURE__NODE_WORDS_bm);
                self.lg_w = field(value, HASH__CONFIGURE__LG_W_bm);
                self.wrong |= self.open.is_some();
            }
            CHAIN if self.open.is_none() && self.node_words == 0 => self.wrong = true,
            CHAIN => self.chain(field(value, HASH__CHAIN__START_bm), digest),
            FINISH if let Some(signature) = self.open.take() => {
                self.signed = true;
                self.wrong |= signature.bits_left != 0 || signature.checksum != signature.steps;
            }
            _ => {}
        }
    }

    fn chain(&mut self, start: u32, digest: &[u8; 32]) {
        let lg_w = self.lg_w;
        let Signature { node: [high, low], bits_left, steps, checksum } =
            self.open.get_or_insert_with(|| {
                let node = bytemuck::cast::<_, [u128; 2]>(*digest).map(u128::from_be);
                Signature { node, bits_left: 32 * self.node_words, steps: 0, checksum: 0 }
            });
        if *bits_left == 0 {
            *checksum = (*checksum << lg_w | start) & SUM_MASK;
            return;
        }
        let digit = (*high >> 124) as u32 >> (4u32.wrapping_sub(lg_w) % 8);
        (*high, *low) = (*high << lg_w | low.unbounded_shr(128 - lg_w), *low << lg_w);
        *bits_left = bits_left.wrapping_sub(lg_w) & BIT_COUNT_MASK;
        *steps = (*steps + (!(0xf << lg_w) & 0xf ^ digit)) & SUM_MASK;
        self.wrong |= start != digit;
    }
}
