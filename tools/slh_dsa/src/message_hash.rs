//! The two hash functions of section 4.1 that read the message, as section 11 builds them.

use alloc::vec::Vec;

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256, Sha512};
use shake::{ExtendableOutput, Shake256};

use crate::{HashFamily, Message, ParameterSet};

/// PRF_msg: the randomizer R.
pub(crate) fn prf_msg(
    set: ParameterSet,
    sk_prf: &[u8],
    opt_rand: &[u8],
    message: &Message,
) -> Vec<u8> {
    let n = set.node_bytes();
    let input = [opt_rand, message.prefix(), message.body()];
    match set.family() {
        HashFamily::Shake => {
            absorb(absorb(Shake256::default(), &[sk_prf]), &input).finalize_boxed(n).into()
        }
        HashFamily::Sha2 if set.uses_sha512() => mac::<Hmac<Sha512>>(sk_prf, &input, n),
        HashFamily::Sha2 => mac::<Hmac<Sha256>>(sk_prf, &input, n),
    }
}

/// H_msg: the m bytes that choose what a signature reveals.
pub(crate) fn h_msg(set: ParameterSet, r: &[u8], public_key: &[u8], message: &Message) -> Vec<u8> {
    let input = [r, public_key, message.prefix(), message.body()];
    let pk_seed = &public_key[..set.node_bytes()];
    let m = set.digest_bytes();
    match set.family() {
        HashFamily::Shake => absorb(Shake256::default(), &input).finalize_boxed(m).into(),
        HashFamily::Sha2 if set.uses_sha512() => {
            mgf1::<Sha512>(&[r, pk_seed, &absorb(Sha512::new(), &input).finalize()].concat(), m)
        }
        HashFamily::Sha2 => {
            mgf1::<Sha256>(&[r, pk_seed, &absorb(Sha256::new(), &input).finalize()].concat(), m)
        }
    }
}

fn absorb<H: shake::Update>(mut hash: H, parts: &[&[u8]]) -> H {
    for part in parts {
        hash.update(part);
    }
    hash
}

fn mac<M: Mac + KeyInit + shake::Update>(key: &[u8], input: &[&[u8]], len: usize) -> Vec<u8> {
    let mac = M::new_from_slice(key).expect("HMAC takes a key of any size");
    absorb(mac, input).finalize().as_bytes()[..len].to_vec()
}

/// RFC 8017, appendix B.2.1.
fn mgf1<H: Digest>(seed: &[u8], len: usize) -> Vec<u8> {
    let block = |i: u32| H::new_with_prefix(seed).chain_update(i.to_be_bytes()).finalize();
    (0..).flat_map(block).take(len).collect()
}
