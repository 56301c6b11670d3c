//! `cairn flash`.

use std::path::{Path, PathBuf};

use cairn::cli::{self, Report, Status};
use cairn::{Error, ErrorKind, Flash, Result};
use rom_sys::bindings::kSlotSizeBytes;
use serde_json::json;

use crate::memory_output::{self, Written};

#[derive(clap::Args)]
pub struct WriteFlash {
    /// Up to two images of each stage, slot A's first. A stage's only image goes in the slot that it
    /// is bound to, or else in slot A. An empty file leaves its place erased
    #[arg(required = true, num_args = 1..=4, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// The 1 MiB of flash: Intel HEX if it is named .hex, VMEM if .vmem, and else raw bytes
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Put one or two files at the starts of the slots, whatever they hold
    #[arg(long)]
    unchecked: bool,
}

impl WriteFlash {
    pub fn run(self) -> Result<Report> {
        let flash = self.load()?;
        let inputs: Vec<&Path> = self.images.iter().map(PathBuf::as_path).collect();
        let Written { mut text, mut json, mut warnings } =
            memory_output::write(&self.output, flash.bytes().len(), &inputs, |encoding| {
                flash.encode(encoding)
            })?;
        let images = flash.images();
        let owner_offsets = cairn::owner_offsets(&flash);
        for placed in &images {
            if let Some(wanted) = owner_offsets.first()
                && !placed.is_first_stage()
                && !owner_offsets.contains(&(placed.offset % kSlotSizeBytes))
            {
                warnings.push(format!(
                    "{} will not boot: the second stage looks at {} KiB\nLink both for the same offset.",
                    placed.describe(),
                    wanted >> 10
                ));
            }
            text += &format!("\n  {}", placed.describe());
            match placed.image.own_slot() {
                Some(bound) if bound == placed.slot => text += ", which it is bound to",
                Some(bound) => warnings.push(format!(
                    "the image in slot {} is bound to slot {bound}, and will not boot\nGive slot A's image first, and slot B's second.",
                    placed.slot
                )),
                None => {}
            }
        }
        // An empty file, such as a failed step leaves, gives a blank flash.
        if (!self.unchecked || !images.is_empty())
            && !images.iter().any(|placed| placed.is_first_stage())
        {
            warnings.push("there is no first stage, so the ROM has nothing to boot".into());
        }
        warnings.iter().for_each(|warning| cli::warn(warning));
        json["warnings"] = json!(warnings);
        Ok(Report::new(Status::Done, json, text))
    }

    fn load(&self) -> Result<Flash> {
        match (self.unchecked, &self.images[..]) {
            (false, images) => Flash::assemble(images),
            (true, [a]) => Flash::load(a, None),
            (true, [a, b]) => Flash::load(a, Some(b)),
            (true, _) => {
                Err(Error::of(ErrorKind::Usage, "--unchecked takes one file for each slot"))
            }
        }
    }
}
