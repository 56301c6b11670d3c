//! Finding Vulkan and its devices.

use ash::vk;

use crate::Error;

pub struct Instance {
    pub api: ash::Instance,
    /// Keeps the library loaded.
    _loader: ash::Entry,
}

/// A physical device that can run compute shaders.
pub struct Adapter {
    pub handle: vk::PhysicalDevice,
    pub name: String,
    pub kind: vk::PhysicalDeviceType,
    pub queue_family: u32,
    pub memory: vk::PhysicalDeviceMemoryProperties,
}

impl Instance {
    pub fn new() -> Result<Self, Error> {
        // SAFETY: this loads the system's own Vulkan library, which outlives all that comes from it.
        let loader = unsafe { ash::Entry::load() }?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_0);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        // SAFETY: `info` asks for no layer or extension.
        match unsafe { loader.create_instance(&info, None) } {
            Ok(api) => Ok(Self { api, _loader: loader }),
            Err(vk::Result::ERROR_INCOMPATIBLE_DRIVER) => Err(Error::NoDevice),
            Err(error) => Err(error.into()),
        }
    }

    /// At least one, and the likely fastest first.
    pub fn adapters(&self) -> Result<Vec<Adapter>, Error> {
        use vk::PhysicalDeviceType as Type;
        // SAFETY: the instance is alive.
        let handles = match unsafe { self.api.enumerate_physical_devices() } {
            // The loader's answer when there are drivers, and none finds its hardware.
            Err(vk::Result::ERROR_INITIALIZATION_FAILED) => Vec::new(),
            handles => handles?,
        };
        let mut adapters: Vec<_> = handles.into_iter().flat_map(|it| self.describe(it)).collect();
        let order = [Type::DISCRETE_GPU, Type::INTEGRATED_GPU, Type::VIRTUAL_GPU, Type::OTHER];
        adapters.sort_by_key(|it| order.iter().take_while(|&&kind| kind != it.kind).count());
        if adapters.is_empty() { Err(Error::NoDevice) } else { Ok(adapters) }
    }

    fn describe(&self, handle: vk::PhysicalDevice) -> Option<Adapter> {
        // SAFETY: `handle` came from this instance.
        let (properties, families, memory) = unsafe {
            (
                self.api.get_physical_device_properties(handle),
                self.api.get_physical_device_queue_family_properties(handle),
                self.api.get_physical_device_memory_properties(handle),
            )
        };
        let family =
            families.iter().position(|it| it.queue_flags.contains(vk::QueueFlags::COMPUTE));
        Some(Adapter {
            handle,
            name: properties.device_name_as_c_str().ok()?.to_string_lossy().into(),
            kind: properties.device_type,
            queue_family: family? as u32,
            memory,
        })
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: a `Device` owns its instance, and destroys itself first.
        unsafe { self.api.destroy_instance(None) }
    }
}
