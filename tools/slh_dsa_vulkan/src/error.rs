//! The crate's one error type.

use ash::vk;

/// Why a device cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system has no `libvulkan`.
    #[error("Vulkan is not installed: {0}")]
    NoLoader(#[from] ash::LoadingError),
    /// It has no driver, or no driver found a device that can compute.
    #[error("Vulkan found no device")]
    NoDevice,
    /// The number given to [`crate::Vulkan::open`] is too high. This holds the devices' names.
    #[error("there is no such Vulkan device; the devices are {}", numbered(.0))]
    NoSuchDevice(Vec<String>),
    /// A call to the driver failed.
    #[error("the Vulkan driver failed with {0:?}")]
    Driver(#[from] vk::Result),
    /// The shaders cannot do this job.
    #[error("the Vulkan back end cannot take {0}")]
    Unsupported(&'static str),
}

fn numbered(names: &[String]) -> String {
    let entries = names.iter().enumerate().map(|(number, name)| format!("{number}: {name}"));
    entries.collect::<Vec<_>>().join("; ")
}
