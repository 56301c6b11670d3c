//! Where SLH-DSA's long work runs, and its progress bar.

use std::time::Duration;

use cairn_base::{ErrorKind, OfKind, Result};
use indicatif::{ProgressBar, ProgressStyle};
use slh_dsa::{Accelerator, Progress, Resources};
use slh_dsa_vulkan::Vulkan;

/// More than a worker uses while it holds the secret seed.
const SIGNING_STACK_BYTES: usize = 256 << 10;
/// Work that ends sooner shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(300);

/// None of this changes any result. The default is the caller's rayon pool.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Compute {
    /// How many threads, up to 256; the result does not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Hash a SHA2 set on a Vulkan device: the likely fastest, or the Nth from 0
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "0")]
    pub vulkan: Option<usize>,
}

impl Compute {
    /// Shows a bar if standard error is a terminal, and wipes the workers' stacks afterwards.
    pub fn run<T: Send>(self, job: impl FnOnce(&Resources) -> Result<T> + Send) -> Result<T> {
        let device = self.vulkan.map(Vulkan::open).transpose().of_kind(ErrorKind::Compute)?;
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
        let bar = ProgressBar::no_length().with_style(style.of_kind(ErrorKind::Compute)?);
        let show = |Progress { done, total }| {
            if bar.elapsed() > QUIET_TIME {
                bar.set_length(total);
                bar.set_position(done);
            }
        };
        let accelerator = device.as_ref().map(|device| device as &dyn Accelerator);
        let resources = Resources { accelerator, progress: Some(&show), ..Resources::default() };

        let work = || {
            let result = job(&resources);
            rayon::broadcast(|_| zeroize::zeroize_stack::<SIGNING_STACK_BYTES>());
            result
        };
        let pool = self
            .threads
            .map(|count| rayon::ThreadPoolBuilder::new().num_threads(count.into()).build());
        let result = match pool.transpose().of_kind(ErrorKind::Compute)? {
            Some(pool) => pool.install(work),
            None => work(),
        };
        bar.finish_and_clear();
        result
    }
}
