//! Where long work runs, and how it is watched and stopped.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::lanes::{Node, read_nodes};
use crate::{Accelerator, Error, Kernel, ParameterSet};

/// What an operation may use. None of it changes the result.
#[derive(Clone, Copy, Default)]
pub struct Resources<'a> {
    /// One means the calling thread. The default is the caller's rayon pool.
    pub threads: Option<NonZeroUsize>,
    /// The instructions to hash with.
    pub kernel: Kernel,
    /// Takes the bulk of the work, for the sets that it supports.
    pub accelerator: Option<&'a dyn Accelerator>,
    /// Called from any thread, but one call at a time, as each piece of the work ends.
    pub progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    /// Once this is set, no more pieces start, and the operation gives [`Error::Cancelled`].
    pub cancel: Option<&'a AtomicBool>,
}

/// How far an operation is: in hashes, or in signatures for bulk verification.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Only grows, and ends at `total`.
    pub done: u64,
    /// The same in every report.
    pub total: u64,
}

/// One operation under way.
pub(crate) struct Work<'a> {
    resources: Resources<'a>,
    pool: Option<ThreadPool>,
    progress: Mutex<Progress>,
}

impl<'a> Work<'a> {
    pub fn start(resources: &Resources<'a>, total: u64) -> Result<Self, Error> {
        let pool = (resources.threads.filter(|threads| threads.get() > 1))
            .map(|threads| ThreadPoolBuilder::new().num_threads(threads.get()).build())
            .transpose()
            .map_err(|error| Error::Threads(error.to_string()))?;
        Ok(Self { resources: *resources, pool, progress: Mutex::new(Progress { done: 0, total }) })
    }

    pub fn kernel(&self) -> Kernel {
        self.resources.kernel
    }

    pub fn accelerator(&self, set: ParameterSet) -> Option<&'a dyn Accelerator> {
        self.resources.accelerator.filter(|accelerator| accelerator.supports(set))
    }

    /// Runs one piece, worth `amount` of the total, unless the work is cancelled.
    pub fn piece<T>(&self, amount: u64, run: impl FnOnce() -> T) -> Result<T, Error> {
        if self.resources.cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed)) {
            return Err(Error::Cancelled);
        }
        let result = run();
        if let Some(report) = self.resources.progress {
            let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
            progress.done += amount;
            report(*progress);
        }
        Ok(result)
    }

    /// `run` of each number below `count`, on all the threads, in order.
    pub fn map<T: Send>(
        &self,
        count: usize,
        run: &(dyn Fn(usize) -> Result<T, Error> + Sync),
    ) -> Result<Vec<T>, Error> {
        if count == 1 || self.resources.threads == Some(NonZeroUsize::MIN) {
            return (0..count).map(run).collect();
        }
        // Rayon would otherwise hand out long runs, and leave threads idle at the end.
        let spread = || (0..count).into_par_iter().with_max_len(1).map(run).collect();
        self.pool.as_ref().map_or_else(spread, |pool| pool.install(spread))
    }
}

/// An accelerator's answer, which must hold `count` nodes.
pub(crate) fn accelerated_nodes(
    answer: Result<Vec<u8>, String>,
    count: usize,
    set: ParameterSet,
) -> Result<Vec<Node>, Error> {
    let (bytes, expected) = (answer.map_err(Error::Accelerator)?, count * set.node_bytes());
    if bytes.len() != expected {
        return Err(Error::Accelerator(format!("it gave {} bytes, not {expected}", bytes.len())));
    }
    Ok(read_nodes(&bytes, set.node_bytes()).collect())
}
