//! One SLH-DSA verification by the ROM's own verifier, under the harness of rom/harness.

use bytemuck::{Zeroable, bytes_of, cast_slice_mut};
use cairn_base::{Error, ErrorKind, Result, bail};
use cairn_schemes::Domain;
use rom_sys::bindings::{self as rom, sigverify_job_t};
use slh_dsa::VerifyingKey;

use crate::Memories;
use crate::simulation::simulate;
use crate::{End, Options, Rom, Run, Watch};

const HEADER_BYTES: usize = size_of::<sigverify_job_t>();

/// The message and the signature share the flash, less the job's header and padding.
pub const MAX_JOB_BYTES: usize = rom::kFlashSizeBytes as usize - 1024;
const _: () = assert!(HEADER_BYTES + 3 <= 1024);

#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Job<'a> {
    pub key: &'a VerifyingKey,
    pub message: &'a [u8],
    pub signature: &'a [u8],
    pub context: &'a [u8],
    pub domain: Domain,
}

impl<'a> Job<'a> {
    /// In the pure domain, with an empty context.
    pub fn new(key: &'a VerifyingKey, message: &'a [u8], signature: &'a [u8]) -> Self {
        Self { key, message, signature, context: &[], domain: Domain::Pure }
    }

    /// Fails if the ROM does not verify this key's parameter set.
    pub fn check_key(key: &VerifyingKey) -> Result<()> {
        Job::new(key, &[], &[]).config().map(drop)
    }

    fn config(&self) -> Result<u32> {
        // The job's own prefix is all that sets the internal interface apart from the pure one.
        let domain = match self.domain {
            Domain::None => Domain::Pure,
            Domain::PrehashReversed => bail!(
                Usage,
                "Cairn's ROM does not verify the domain `prehash-reversed`\n`cairn blob verify` does."
            ),
            other => other,
        };
        cairn_schemes::slh::spx_config(self.key.set(), domain)
    }

    /// The header, the message, then the signature.
    fn flash(&self) -> Result<Vec<u8>> {
        let size = self.message.len() + self.signature.len();
        if size > MAX_JOB_BYTES {
            return Err(Error::of(
                ErrorKind::Usage,
                format!(
                    "the message and signature come to {size} bytes, and the flash has room for {MAX_JOB_BYTES}"
                ),
            ));
        }
        let key = self.key.as_bytes();
        let prefix = self.domain.prefix(self.key.set(), self.context)?;
        let signature_offset = (HEADER_BYTES + self.message.len()).next_multiple_of(4);

        let mut header = sigverify_job_t {
            config: self.config()?,
            prefix_bytes: prefix.len() as u32,
            message_offset: HEADER_BYTES as u32,
            message_bytes: self.message.len() as u32,
            signature_offset: signature_offset as u32,
            signature_bytes: self.signature.len() as u32,
            ..Zeroable::zeroed()
        };
        cast_slice_mut(&mut header.public_key)[..key.len()].copy_from_slice(key);
        cast_slice_mut(&mut header.prefix)[..prefix.len()].copy_from_slice(&prefix);

        let mut flash = [bytes_of(&header), self.message].concat();
        flash.resize(signature_offset, 0xff);
        flash.extend(self.signature);
        Ok(flash)
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verification {
    pub valid: bool,
    /// From the call of the hardened verifier to its result.
    pub cycles: u64,
    pub run: Run,
}

/// A signature of the wrong length is invalid. A run that ends without a result is an error.
pub fn sigverify(job: &Job, options: &Options) -> Result<Verification> {
    sigverify_watched(job, options, Watch::default())
}

pub fn sigverify_watched(job: &Job, options: &Options, watch: Watch) -> Result<Verification> {
    let harness = options.rom.clone().unwrap_or_else(harness);
    let (run, _) = simulate(&Memories::new(&harness, &job.flash()?, &[])?, options, watch)?;
    let valid = match run.end {
        End::Halted { fault: rom::kErrorOk, .. } => true,
        End::Halted { fault: rom::kErrorBadSpxSignature, .. } => false,
        end => return Err(Error::new(format!("there is no result: the harness {end}"))),
    };
    let verifying = run.phases.iter().filter(|phase| phase.code == rom::kPhaseSpx);
    Ok(Verification { valid, cycles: verifying.map(|phase| phase.cycles).sum(), run })
}

fn harness() -> Rom {
    Rom::from_elf(include_bytes!(env!("CAIRN_SIGVERIFY_ELF"))).expect("the build made this ROM")
}
