//! `cairn inspect`.

use std::path::PathBuf;

use cairn::cli::{Report, Status};
use cairn::{Result, Summary};

#[derive(clap::Args)]
pub struct Inspect {
    /// An image of either boot stage, signed or not; a whole flash; or OTP, in any form
    file: PathBuf,
}

impl Inspect {
    pub fn run(self) -> Result<Report> {
        let summary = Summary::of_file(&self.file)?;
        let mut text = summary.to_string();
        if summary.has_images() {
            text += "\nNo signature was checked: `cairn verify` does that.";
        }
        Ok(Report::new(Status::Done, summary, text))
    }
}
