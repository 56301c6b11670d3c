//! An [`Accelerator`] for the SHA2 sets of SLH-DSA, on any Vulkan 1.0 device.
//!
//! The Vulkan loader is opened by [`Vulkan::open`] and not by the linker, so a program that uses
//! this crate starts on a machine with no Vulkan. `trees` and `signatures` plan the work as a
//! `batch` of shader passes; the other modules run it, and hold all the `unsafe`.

#![warn(missing_docs)]

mod batch;
mod buffer;
mod device;
mod error;
mod instance;
mod pipelines;
mod signatures;
#[cfg(test)]
mod tests;
mod trees;

use std::sync::Mutex;

use ash::vk;
use slh_dsa::{Accelerator, HashFamily, ParameterSet, Recovery, Subtrees};

use batch::Batch;
use device::Device;
pub use error::Error;
use instance::Instance;

/// One open device.
pub struct Vulkan {
    device: Mutex<Device>,
    name: String,
    is_cpu: bool,
}

impl Vulkan {
    /// Opens a device. They are numbered from 0, the likely fastest: discrete GPUs come first, then
    /// integrated ones, and drivers that run on the CPU last.
    pub fn open(number: usize) -> Result<Self, Error> {
        let instance = Instance::new()?;
        let adapters = instance.adapters()?;
        let Some(adapter) = adapters.get(number) else {
            return Err(Error::NoSuchDevice(adapters.into_iter().map(|it| it.name).collect()));
        };
        Ok(Self {
            device: Mutex::new(Device::new(instance, adapter)?),
            name: adapter.name.clone(),
            is_cpu: adapter.kind == vk::PhysicalDeviceType::CPU,
        })
    }

    /// What the driver calls the device.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the driver only imitates a GPU.
    pub fn is_cpu(&self) -> bool {
        self.is_cpu
    }

    /// Runs `items` in batches of at most `per_batch`, and joins the results.
    fn run<T>(
        &self,
        set: ParameterSet,
        items: &[T],
        per_batch: usize,
        plan: impl Fn(&[T]) -> Batch,
    ) -> Result<Vec<u8>, Error> {
        if !self.supports(set) {
            return Err(Error::Unsupported("the SHAKE sets"));
        }
        if per_batch == 0 {
            return Err(Error::Unsupported("so tall a subtree in one piece"));
        }
        let mut device = self.device.lock().map_err(|_| vk::Result::ERROR_DEVICE_LOST)?;
        let mut bytes = Vec::with_capacity(items.len() * set.node_bytes());
        for part in items.chunks(per_batch) {
            bytes.extend(device.run(&plan(part))?.into_iter().flat_map(u32::to_be_bytes));
        }
        Ok(bytes)
    }
}

impl Accelerator for Vulkan {
    fn supports(&self, set: ParameterSet) -> bool {
        set.family() == HashFamily::Sha2
    }

    fn subtree_roots(&self, job: &Subtrees) -> Result<Vec<u8>, String> {
        self.run(job.set, job.roots, trees::per_batch(job), |roots| trees::plan(job, roots))
            .map_err(|error| error.to_string())
    }

    fn recover_roots(&self, set: ParameterSet, batch: &[Recovery]) -> Result<Vec<u8>, String> {
        self.run(set, batch, signatures::per_batch(set), |part| signatures::plan(set, part))
            .map_err(|error| error.to_string())
    }
}
