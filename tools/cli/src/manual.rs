//! The `completions` and `man` commands, which every program gets from its own arguments.

use std::path::PathBuf;

use cairn_base::{ErrorKind, OfKind, Result};
use cairn_formats::user_files;
use clap::Command;
use serde_json::json;

use crate::{Report, Status};

#[derive(clap::Subcommand)]
#[command(about = None, long_about = None)]
pub(crate) enum Manual {
    /// Print the script that makes a shell complete these commands
    Completions {
        /// Which shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Write a manual page for each command
    Man {
        /// The folder for them, such as ~/.local/share/man/man1
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
}

impl Manual {
    pub fn run(self, mut program: Command) -> Result<Report> {
        match self {
            Self::Completions { shell } => {
                let (name, mut script) = (program.get_name().to_owned(), Vec::new());
                clap_complete::generate(shell, &mut program, name, &mut script);
                let script = String::from_utf8_lossy(&script);
                Ok(Report::new(Status::Done, json!({ "script": script }), script))
            }
            Self::Man { output } => {
                let mut program = program.disable_help_subcommand(true);
                program.build();
                let mut pages = Vec::new();
                render(&program, &mut pages)?;
                user_files::write_folder(&output, &pages, &[])?;
                let names: Vec<_> = pages.iter().map(|(name, _)| name).collect();
                let text = format!("Wrote {} pages in {}", names.len(), output.display());
                Ok(Report::new(Status::Done, json!({ "pages": names }), text))
            }
        }
    }
}

fn render(command: &Command, pages: &mut Vec<(String, Vec<u8>)>) -> Result<()> {
    let (page, mut roff) = (clap_mangen::Man::new(command.clone()), Vec::new());
    page.render(&mut roff).of_kind(ErrorKind::Io)?;
    pages.push((page.get_filename(), roff));
    command.get_subcommands().try_for_each(|command| render(command, pages))
}
