//! `cairn-sim keygen` and `cairn-sim sign`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use cairn_base::{ErrorKind, OfKind, Result, bail};
use cairn_cli::{Report, Status};
use cairn_formats::{PublicKey, user_files};
use cairn_keys::PrivateKey;
use cairn_sim::{MAX_SIGNED_BYTES, Made, Options, Recordings, SignJob, Symbols, Watch};
use serde_json::json;
use slh_dsa::{ParameterSet, VerifyingKey};

use crate::progress;
use crate::set::parse_set;

#[derive(clap::Args)]
struct Chip {
    /// Use the engine whose Keccak is masked
    #[arg(long)]
    masked: bool,
    /// Compute each tree once, not twice, so that a fault can go unnoticed
    #[arg(long)]
    no_recompute: bool,
    /// Clock the whole chip while the core waits for the engine: the same cycles, later
    #[arg(long)]
    no_fast_forward: bool,
    /// End the run after this many cycles [default: more than the slowest set takes]
    #[arg(long, value_name = "N")]
    max_cycles: Option<u64>,
    /// Write a waveform, in FST format; it implies --no-fast-forward, and shows the key
    #[arg(long, value_name = "FILE")]
    waveform: Option<PathBuf>,
}

impl Chip {
    fn run(
        &self,
        inputs: &[&Path],
        simulate: impl FnOnce(SignJob, &Options, Watch) -> Result<Made>,
    ) -> Result<Made> {
        let (mut job, mut options) = (SignJob::default(), Options::default());
        (job.masked, job.no_recompute) = (self.masked, self.no_recompute);
        options.fast_forward = !self.no_fast_forward && self.waveform.is_none();
        options.max_cycles = self.max_cycles;
        Recordings::new(None, self.waveform.as_deref(), inputs)?.record(|_, waveform| {
            let symbols = Symbols::default();
            let mut report_progress = progress::reporter(&symbols);
            let mut watch = Watch::default();
            watch.progress = Some(&mut report_progress);
            watch.waveform = waveform;
            simulate(job, &options, watch)
        })
    }
}

#[derive(clap::Args)]
pub struct Keygen {
    /// One of FIPS 205's sets, such as slh-dsa-shake-128f
    #[arg(value_name = "ALG", value_parser = parse_set)]
    set: ParameterSet,
    /// SK.seed, SK.prf and PK.seed, as OpenSSL's hexseed. Others can read a command line, so this is
    /// for test keys
    #[arg(long, value_name = "HEX")]
    seed: String,
    /// The public key
    #[arg(short, long, value_name = "NAME.pub.pem")]
    output: PathBuf,
    #[command(flatten)]
    chip: Chip,
}

impl Keygen {
    /// With or without `0x`, and with colons or spaces between its bytes, as OpenSSL prints them.
    fn seeds(&self) -> Result<Vec<u8>> {
        let text =
            self.seed.to_ascii_lowercase().replace(|it: char| it == ':' || it.is_whitespace(), "");
        let Ok(seeds) = hex::decode(text.strip_prefix("0x").unwrap_or(&text)) else {
            let digits = 6 * self.set.node_bytes();
            bail!(Usage, "the seed is not whole bytes in hex; {} needs {digits} digits", self.set);
        };
        Ok(seeds)
    }

    pub fn run(&self) -> Result<Report> {
        let seeds = self.seeds()?;
        // A second run finds its own work, which is no loss to keep. A pipe is not read.
        let earlier = self.output.is_file().then(|| PublicKey::load(&self.output).ok()).flatten();
        if earlier.is_none() {
            user_files::Output::new(&self.output, &[])?;
        }
        let Made { bytes, cycles, .. } = self.chip.run(&[], |job, options, watch| {
            cairn_sim::keygen(self.set, &seeds, &job, options, watch)
        })?;
        let key = VerifyingKey::from_bytes(self.set, &bytes).of_kind(ErrorKind::Key)?;
        let key = PublicKey::SlhDsa(key);
        if earlier.as_ref() != Some(&key) {
            user_files::write(&self.output, key.to_pem()?.as_bytes(), &[])?;
        }

        let output = self.output.to_string_lossy();
        let json = json!({
            "algorithm": key.algorithm().to_string(),
            "key_id": format!("{:08x}", key.id()),
            "public_key": output,
            "cycles": cycles,
        });
        Ok(Report::new(Status::Done, json, format!("Wrote {output}: {key} ({cycles} cycles)")))
    }
}

#[derive(clap::Args)]
pub struct Sign {
    /// Any file, of up to 1023 KiB
    message: PathBuf,
    /// An SLH-DSA private key. An encrypted one takes $CAIRN_PASSPHRASE, or a prompt
    #[arg(short, long)]
    key: PathBuf,
    /// The signature, as raw bytes
    #[arg(short, long, value_name = "SIG")]
    output: PathBuf,
    /// The context string, of at most 255 bytes
    #[arg(long, default_value = "", hide_default_value = true)]
    context: OsString,
    /// Use no randomness, so that a message always has the same signature
    #[arg(long)]
    deterministic: bool,
    #[command(flatten)]
    chip: Chip,
}

impl Sign {
    pub fn run(&self) -> Result<Report> {
        let key = PrivateKey::load(&self.key)?;
        let key = key.slh_dsa().map_err(|error| error.in_file(&self.key))?;
        let limit = MAX_SIGNED_BYTES as u64;
        let message = user_files::read(&self.message, limit, "a message in the chip's flash")?;

        let inputs = [&*self.key, &self.message];
        // An output that cannot be written should not cost the whole run.
        user_files::Output::new(&self.output, &inputs)?;
        let Made { bytes, cycles, .. } = self.chip.run(&inputs, |job, options, watch| {
            let mut job: SignJob = job;
            (job.deterministic, job.context) =
                (self.deterministic, self.context.as_encoded_bytes());
            cairn_sim::sign(key, &message, &job, options, watch)
        })?;
        user_files::write(&self.output, &bytes, &inputs)?;

        let (output, size) = (self.output.to_string_lossy(), bytes.len());
        let json = json!({ "output": output, "size": size, "cycles": cycles });
        Ok(Report::new(
            Status::Done,
            json,
            format!("Wrote {output}: {size} bytes ({cycles} cycles)"),
        ))
    }
}
