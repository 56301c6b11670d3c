//! A buffer with memory of its own.

use ash::prelude::VkResult;
use ash::vk::{self, BufferUsageFlags as Usage, MemoryPropertyFlags as Property};

/// Where a buffer's memory is.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Mapped, for the host to write the input and read the output.
    Host,
    /// Where shaders reach it fastest.
    Device,
}

/// The default is empty. Its owner must call `free`.
#[derive(Default)]
pub struct Buffer {
    pub handle: vk::Buffer,
    memory: vk::DeviceMemory,
    words: u32,
    mapping: Option<std::ptr::NonNull<u32>>,
}

// SAFETY: a mapping belongs to no thread, and is reached only through `&mut self`.
unsafe impl Send for Buffer {}

impl Buffer {
    /// Makes it hold at least `words`. The content is lost.
    ///
    /// # Safety
    /// `device` is the same in every call, and is not using the buffer.
    pub unsafe fn reserve(
        &mut self,
        device: &ash::Device,
        types: &[vk::MemoryType],
        place: Place,
        words: u32,
    ) -> VkResult<()> {
        if words <= self.words {
            return Ok(());
        }
        let usage = Usage::TRANSFER_SRC | Usage::TRANSFER_DST | Usage::STORAGE_BUFFER;
        let info = vk::BufferCreateInfo::default().size(bytes(words)).usage(usage);
        // Vulkan promises a type with each of these for every buffer, and lists the best first.
        let wanted = match place {
            Place::Host => Property::HOST_VISIBLE | Property::HOST_COHERENT,
            Place::Device => Property::DEVICE_LOCAL,
        };
        // SAFETY: each handle is stored as soon as it exists, so `free` finds it after any failure.
        // The memory has the size and one of the types that the buffer needs.
        unsafe {
            self.free(device);
            self.handle = device.create_buffer(&info, None)?;
            let needs = device.get_buffer_memory_requirements(self.handle);
            let suits = |(index, kind): &(u32, &vk::MemoryType)| {
                needs.memory_type_bits >> index & 1 == 1 && kind.property_flags.contains(wanted)
            };
            let (index, _) =
                (0..).zip(types).find(suits).ok_or(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)?;
            let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size);
            self.memory = device.allocate_memory(&info.memory_type_index(index), None)?;
            device.bind_buffer_memory(self.handle, self.memory, 0)?;
            if place == Place::Host {
                let start =
                    device.map_memory(self.memory, 0, vk::WHOLE_SIZE, Default::default())?;
                start.cast::<u32>().write_bytes(0, words as usize);
                self.mapping = std::ptr::NonNull::new(start.cast());
            }
        }
        self.words = words;
        Ok(())
    }

    /// The content of a buffer in `Place::Host`; empty for any other.
    ///
    /// # Safety
    /// The device must not use the buffer while the slice lives.
    pub unsafe fn mapped(&mut self) -> &mut [u32] {
        let Some(start) = self.mapping else { return &mut [] };
        // SAFETY: `reserve` mapped and initialised this many words, and Vulkan aligns a mapping.
        unsafe { std::slice::from_raw_parts_mut(start.as_ptr(), self.words as usize) }
    }

    /// # Safety
    /// As for `reserve`.
    pub unsafe fn free(&mut self, device: &ash::Device) {
        let Self { handle, memory, .. } = std::mem::take(self);
        // SAFETY: each is this device's or null, and nothing refers to it now.
        unsafe {
            device.destroy_buffer(handle, None);
            device.free_memory(memory, None);
        }
    }
}

pub fn bytes(words: u32) -> vk::DeviceSize {
    4 * vk::DeviceSize::from(words)
}
