use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use slh_dsa::*;
use zeroize::Zeroizing;

use crate::checks::{Plain, any};

fn _items() {
    is!(Error: Plain, Clone, Debug, PartialEq, Eq, std::error::Error, Display);
    let _ =
        |what: &'static str, found: usize, expected: usize| Error::Length { what, found, expected };
    takes!(Error::ContextTooLong, (usize) -> Error);
    takes!(Error::Randomness, (String) -> Error);
    takes!(Error::BadCache, (&'static str) -> Error);
    takes!(Error::Accelerator, (String) -> Error);
    takes!(Error::Threads, (String) -> Error);
    let _ = [Error::BadSignature, Error::Cancelled, Error::Fault, Error::DamagedKey];

    is!(HashFamily: Plain, Clone, Copy, Debug, PartialEq, Eq, Hash);
    let _ = [HashFamily::Sha2, HashFamily::Shake];

    is!(Kernel: Plain, Clone, Copy, Default, Debug);
    let _: Kernel = Kernel::PORTABLE;
    takes!(Kernel::available, () -> Vec<Kernel>);
    takes!(Kernel::name, (Kernel) -> &'static str);
    takes!(Kernel::spin, (Kernel, ParameterSet, u64) -> u64);

    let _: usize = MAX_CONTEXT_BYTES;

    is!(Message: Plain, Clone, Debug, PartialEq, Eq);
    takes!(Message::internal, (&[u8]) -> Message);
    takes!(Message::pure, (&[u8], &[u8]) -> Result<Message, Error>);
    takes!(Message::prehash, (PreHash, &[u8], &[u8]) -> Result<Message, Error>);
    takes!(Message::from_digest, (PreHash, &[u8], &[u8]) -> Result<Message, Error>);
    takes!(Message::prefix, (&Message) -> &[u8]);
    takes!(Message::body, (&Message) -> &[u8]);

    is!(ParameterSet: Plain, Clone, Copy, Debug, PartialEq, Eq, Hash, Display);
    let _: ParameterSet = ParameterSet::SHA2_128S;
    let _: ParameterSet = ParameterSet::SHA2_128F;
    let _: ParameterSet = ParameterSet::SHA2_192S;
    let _: ParameterSet = ParameterSet::SHA2_192F;
    let _: ParameterSet = ParameterSet::SHA2_256S;
    let _: ParameterSet = ParameterSet::SHA2_256F;
    let _: ParameterSet = ParameterSet::SHAKE_128S;
    let _: ParameterSet = ParameterSet::SHAKE_128F;
    let _: ParameterSet = ParameterSet::SHAKE_192S;
    let _: ParameterSet = ParameterSet::SHAKE_192F;
    let _: ParameterSet = ParameterSet::SHAKE_256S;
    let _: ParameterSet = ParameterSet::SHAKE_256F;
    let _: ParameterSet = ParameterSet::SHA2_128S_Q20;
    let _: ParameterSet = ParameterSet::SHA2_128_24;
    let _: ParameterSet = ParameterSet::SHA2_192_24;
    let _: ParameterSet = ParameterSet::SHA2_256_24;
    let _: ParameterSet = ParameterSet::SHAKE_128S_Q20;
    let _: ParameterSet = ParameterSet::SHAKE_128_24;
    let _: ParameterSet = ParameterSet::SHAKE_192_24;
    let _: ParameterSet = ParameterSet::SHAKE_256_24;
    let _: &[ParameterSet] = ParameterSet::ALL;
    let _: &[ParameterSet] = ParameterSet::STANDARD;
    let _: &[ParameterSet] = ParameterSet::LIMITED;
    takes!(ParameterSet::from_name, (&str) -> Option<ParameterSet>);
    takes!(ParameterSet::name, (ParameterSet) -> &'static str);
    takes!(ParameterSet::family, (ParameterSet) -> HashFamily);
    takes!(ParameterSet::signature_cap, (ParameterSet) -> Option<u64>);
    takes!(ParameterSet::is_standard, (ParameterSet) -> bool);
    takes!(ParameterSet::node_bytes, (ParameterSet) -> usize);
    takes!(ParameterSet::layers, (ParameterSet) -> u32);
    takes!(ParameterSet::tree_height, (ParameterSet) -> u32);
    takes!(ParameterSet::fors_height, (ParameterSet) -> u32);
    takes!(ParameterSet::fors_trees, (ParameterSet) -> u32);
    takes!(ParameterSet::lg_w, (ParameterSet) -> u32);
    takes!(ParameterSet::message_chains, (ParameterSet) -> u32);
    takes!(ParameterSet::checksum_chains, (ParameterSet) -> u32);
    takes!(ParameterSet::digest_bytes, (ParameterSet) -> usize);
    takes!(ParameterSet::public_key_bytes, (ParameterSet) -> usize);
    takes!(ParameterSet::private_key_bytes, (ParameterSet) -> usize);
    takes!(ParameterSet::signature_bytes, (ParameterSet) -> usize);
    takes!(ParameterSet::chain_steps, (ParameterSet) -> u32);
    takes!(ParameterSet::chains, (ParameterSet) -> u32);
    takes!(ParameterSet::tree_index_bits, (ParameterSet) -> u32);
    takes!(ParameterSet::fors_digest_bytes, (ParameterSet) -> usize);

    is!(PreHash: Plain, Clone, Copy, Debug, PartialEq, Eq);
    let _ = [PreHash::Sha256, PreHash::Sha512, PreHash::Shake128, PreHash::Shake256];
    takes!(PreHash::digest, (PreHash, &[u8]) -> Vec<u8>);

    is!(Progress: Plain, Clone, Copy, Debug, PartialEq, Eq);
    fields!(Progress { done: u64, total: u64 });

    is!(Randomness: Plain, Clone, Copy, Debug, Default);
    takes!(Randomness::Given, (&[u8]) -> Randomness);
    let _ = [Randomness::Fresh, Randomness::Deterministic];

    is!(Recovery: Plain, Clone, Copy, Debug);
    fields!(Recovery {
        pk_seed: &[u8],
        fors_digest: &[u8],
        tree: u64,
        leaf: u32,
        signature: &[u8]
    });

    is!(Resources: Send, Sync, Unpin, Clone, Copy, Default);
    fields!(Resources { threads: Option<NonZeroUsize>, kernel: Kernel, accelerator: Option<&dyn Accelerator>, progress: Option<&(dyn Fn(Progress) + Sync)>, cancel: Option<&AtomicBool> });

    is!(SignOptions: Send, Sync, Unpin, Clone, Copy, Default);
    fields!(SignOptions { randomness: Randomness, recompute: bool, cache: Option<&TopTree>, resources: Resources });

    is!(Signed: Plain, Clone, Copy, Debug);
    fields!(Signed { key: &VerifyingKey, message: &Message, signature: &[u8] });

    is!(SigningKey: Plain, Clone, Debug);
    takes!(SigningKey::generate, (ParameterSet) -> Result<SigningKey, Error>);
    takes!(SigningKey::generate_with, (ParameterSet, &Resources) -> Result<(SigningKey, TopTree), Error>);
    takes!(SigningKey::from_seeds, (ParameterSet, &[u8], &[u8], &[u8]) -> Result<SigningKey, Error>);
    takes!(SigningKey::from_seeds_with, (ParameterSet, &[u8], &[u8], &[u8], &Resources) -> Result<(SigningKey, TopTree), Error>);
    takes!(SigningKey::top_tree, (&SigningKey, &Resources) -> Result<TopTree, Error>);
    takes!(SigningKey::from_bytes, (ParameterSet, &[u8]) -> Result<SigningKey, Error>);
    takes!(SigningKey::to_bytes, (&SigningKey) -> Zeroizing<Vec<u8>>);
    takes!(SigningKey::set, (&SigningKey) -> ParameterSet);
    takes!(SigningKey::verifying_key, (&SigningKey) -> &VerifyingKey);
    takes!(SigningKey::sign, (&SigningKey, &Message, &SignOptions) -> Result<Vec<u8>, Error>);
    takes!(SigningKey::sign_hedged, (&SigningKey, &Message) -> Result<Vec<u8>, Error>);
    takes!(SigningKey::sign_deterministic, (&SigningKey, &Message) -> Vec<u8>);
    takes!(SigningKey::sign_with_randomness, (&SigningKey, &Message, &[u8]) -> Result<Vec<u8>, Error>);

    is!(Subtree: Plain, Clone, Copy, Debug, PartialEq, Eq);
    fields!(Subtree { layer: u32, tree: u64, key_pair: u32, index: u32 });

    is!(Subtrees: Plain, Clone, Copy);
    fields!(Subtrees {
        set: ParameterSet,
        sk_seed: &[u8],
        pk_seed: &[u8],
        kind: TreeKind,
        height: u32,
        roots: &[Subtree]
    });

    is!(TopTree: Plain, Clone, Debug, PartialEq, Eq);
    let _: usize = TopTree::MAX_BYTES;
    takes!(TopTree::from_bytes, (&VerifyingKey, &[u8]) -> Result<TopTree, Error>);
    takes!(TopTree::to_bytes, (&TopTree) -> Vec<u8>);
    takes!(TopTree::verifying_key, (&TopTree) -> &VerifyingKey);

    is!(TreeKind: Plain, Clone, Copy, Debug, PartialEq, Eq);
    let _ = [TreeKind::Xmss, TreeKind::Fors];

    is!(VerifyingKey: Plain, Clone, Debug, PartialEq, Eq);
    takes!(VerifyingKey::from_bytes, (ParameterSet, &[u8]) -> Result<VerifyingKey, Error>);
    takes!(VerifyingKey::as_bytes, (&VerifyingKey) -> &[u8]);
    takes!(VerifyingKey::set, (&VerifyingKey) -> ParameterSet);
    takes!(VerifyingKey::verify, (&VerifyingKey, &Message, &[u8]) -> Result<(), Error>);

    takes!(verify_bulk, (&[Signed], &Resources) -> Result<Vec<Result<(), Error>>, Error>);
}

struct _Device;

impl Accelerator for _Device {
    fn supports(&self, _: ParameterSet) -> bool {
        any()
    }

    fn subtree_roots(&self, _: &Subtrees) -> Result<Vec<u8>, String> {
        any()
    }

    fn recover_roots(&self, _: ParameterSet, _: &[Recovery]) -> Result<Vec<u8>, String> {
        any()
    }
}
