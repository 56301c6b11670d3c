//! `cairn-sim sigverify`.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use cairn_base::Result;
use cairn_cli::{Report, Status};
use cairn_formats::{PublicKey, user_files};
use cairn_schemes::Domain;
use cairn_schemes::MAX_SIGNATURE_BYTES;
use cairn_sim::{Job, MAX_JOB_BYTES};
use serde::Serialize;

use crate::chip::ChipArguments;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file that was signed
    message: PathBuf,
    /// An SLH-DSA public key
    #[arg(short, long, value_name = "PUB")]
    key: PathBuf,
    /// The signature, as raw bytes
    #[arg(short, long, value_name = "SIG")]
    signature: PathBuf,
    /// The context string, of at most 255 bytes
    #[arg(long, default_value = "", hide_default_value = true)]
    context: OsString,
    /// Which of the standard's interfaces made the signature
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    domain: Domain,
    #[command(flatten)]
    chip: ChipArguments,
}

#[derive(Serialize)]
struct Json {
    valid: bool,
    cycles: u64,
}

pub fn run(arguments: &Arguments) -> Result<Report> {
    let Arguments { message: message_path, key: key_path, signature: signature_path, .. } =
        arguments;
    let key = PublicKey::load(key_path)?;
    let key = key.slh_dsa().and_then(|key| Job::check_key(key).map(|()| key));
    let key = key.map_err(|error| error.in_file(key_path))?;
    let signature = user_files::read(signature_path, MAX_SIGNATURE_BYTES, "a signature")?;
    let room = MAX_JOB_BYTES.saturating_sub(signature.len());
    let message = user_files::read(message_path, room as u64, "a message in the chip's flash")?;
    let options = arguments.chip.options()?;

    let mut job = Job::new(key, &message, &signature);
    job.context = arguments.context.as_encoded_bytes();
    job.domain = arguments.domain;
    let inputs = [message_path, key_path, signature_path].map(PathBuf::as_path);
    let result = arguments.chip.watch(&inputs, &options.symbols, &mut io::stderr(), |watch| {
        cairn_sim::sigverify_watched(&job, &options, watch)
    })?;

    let (status, verb) =
        if result.valid { (Status::Done, "is") } else { (Status::Rejected, "is not") };
    let (signature, message, cycles) =
        (signature_path.display(), message_path.display(), result.cycles);
    let text = format!("{signature} {verb} a valid signature of {message} ({cycles} cycles)");
    Ok(Report::new(status, Json { valid: result.valid, cycles }, text))
}
