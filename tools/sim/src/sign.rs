//! A key or a signature from the signing build, by the SDK's library under the harness of sdk/harness.

use bytemuck::{Zeroable, bytes_of};
use cairn_base::{Error, ErrorKind, Result, bail};
use rom_sys::bindings::{self as rom, sign_job_t};
use slh_dsa::{HashFamily, MAX_CONTEXT_BYTES, ParameterSet, SigningKey};

use crate::simulation::simulate;
use crate::{End, Memories, Options, Rom, Run, Signing, Watch};

/// The message shares the flash with the job's header.
pub const MAX_SIGNED_BYTES: usize = rom::kFlashSizeBytes as usize - 1024;
const _: () = assert!(size_of::<sign_job_t>() <= 1024);

/// The library's `kCairnSignFault`.
const FAULT: u32 = 2;

/// The default is unmasked, hedged, and computed twice, with an empty context.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct SignJob<'a> {
    pub masked: bool,
    pub no_recompute: bool,
    pub deterministic: bool,
    pub context: &'a [u8],
}

/// A public key or a signature.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    pub bytes: Vec<u8>,
    /// From the call of the library to its return. For a signature, the key is already written.
    pub cycles: u64,
    pub run: Run,
}

/// `seeds` is SK.seed, SK.prf and PK.seed.
pub fn keygen(
    set: ParameterSet,
    seeds: &[u8],
    job: &SignJob,
    options: &Options,
    watch: Watch,
) -> Result<Made> {
    let mut header = job.header(set)?;
    let (given, needed) = (seeds.len(), 3 * set.node_bytes());
    if given != needed {
        bail!(
            Usage,
            "the seed has {given} bytes, and {set} needs {needed}: SK.seed, SK.prf and PK.seed"
        );
    }
    header.key[..needed].copy_from_slice(seeds);
    job.run(bytes_of(&header), set.public_key_bytes(), options, watch)
}

/// Signs in the pure domain.
pub fn sign(
    key: &SigningKey,
    message: &[u8],
    job: &SignJob,
    options: &Options,
    watch: Watch,
) -> Result<Made> {
    let mut header = job.header(key.set())?;
    if message.len() > MAX_SIGNED_BYTES {
        bail!(
            TooLarge,
            "the message has {} bytes, and the flash has room for {MAX_SIGNED_BYTES}",
            message.len()
        );
    }
    (header.signs, header.message_bytes) = (1, message.len() as u32);
    header.key[..key.set().private_key_bytes()].copy_from_slice(&key.to_bytes());
    job.run(&[bytes_of(&header), message].concat(), key.set().signature_bytes(), options, watch)
}

impl SignJob<'_> {
    fn header(&self, set: ParameterSet) -> Result<sign_job_t> {
        let Some(number) = cairn_sign_bench::set_number(set) else {
            bail!(
                Usage,
                "the signing engine has FIPS 205's twelve sets, and {set} is none of them"
            );
        };
        if self.masked && set.family() != HashFamily::Shake {
            bail!(
                Usage,
                "only Keccak is masked, and {set} does not use it\nChoose a SHAKE set, or leave out --masked."
            );
        }
        let context_bytes = self.context.len();
        if context_bytes > MAX_CONTEXT_BYTES {
            bail!(
                Usage,
                "the context has {context_bytes} bytes, and the limit is {MAX_CONTEXT_BYTES}"
            );
        }
        let mut header = sign_job_t {
            set: number,
            deterministic: self.deterministic.into(),
            no_recompute: self.no_recompute.into(),
            context_bytes: context_bytes as u32,
            ..Zeroable::zeroed()
        };
        header.context[..context_bytes].copy_from_slice(self.context);
        Ok(header)
    }

    fn run(&self, flash: &[u8], size: usize, options: &Options, watch: Watch) -> Result<Made> {
        let harness = Rom::from_elf(include_bytes!(env!("CAIRN_SIGN_ELF")))?;
        let mut options = options.clone();
        options.signing = Some(if self.masked { Signing::Masked } else { Signing::Unmasked });
        options.record_accesses = true;
        let (run, _) = simulate(&Memories::new(&harness, flash, &[])?, &options, watch)?;
        match run.end {
            End::Exited { status: 0 } => {}
            End::Exited { status: FAULT } => {
                let message =
                    "the engine's check failed: the key's PK.root is not that of its seeds";
                return Err(Error::of(ErrorKind::Key, message));
            }
            end => return Err(Error::new(format!("there is no result: the harness {end}"))),
        }

        // The library stores whole words.
        let mut bytes = vec![0; size];
        for store in run.accesses.iter().filter(|access| access.write) {
            let offset = store.address.wrapping_sub(rom::kSramBase) as usize;
            if let Some(place) = bytes.get_mut(offset..offset + 4) {
                place.copy_from_slice(&store.data.to_le_bytes());
            }
        }
        let working = run.phases.iter().filter(|phase| phase.code == rom::kPhaseSpx);
        Ok(Made { bytes, cycles: working.map(|phase| phase.cycles).sum(), run })
    }
}
