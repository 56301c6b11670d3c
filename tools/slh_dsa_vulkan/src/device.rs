//! Running a batch on a logical device, one at a time.

use ash::prelude::VkResult;
use ash::vk::{self, AccessFlags as Access, PipelineStageFlags as Stage};
use zeroize::Zeroize;

use crate::batch::{Batch, SECRET_WORDS};
use crate::buffer::{Buffer, Place, bytes};
use crate::instance::{Adapter, Instance};
use crate::pipelines::Pipelines;

/// `local_size_x` of every shader.
const WORKGROUP_SIZE: u32 = 64;

/// Between calls the device is idle, or else `lost` is set and it is given no more work. Every
/// handle is this device's own, or null until it is made.
pub struct Device {
    api: ash::Device,
    queue: vk::Queue,
    memory_types: Vec<vk::MemoryType>,
    pipelines: Pipelines,
    command_pool: vk::CommandPool,
    commands: vk::CommandBuffer,
    /// A batch's input, then its output.
    staging: Buffer,
    working: Buffer,
    lost: bool,
    _instance: Instance,
}

impl Device {
    pub fn new(instance: Instance, adapter: &Adapter) -> VkResult<Self> {
        let family = adapter.queue_family;
        let queue = vk::DeviceQueueCreateInfo::default().queue_family_index(family);
        let queues = [queue.queue_priorities(&[0.5])];
        // Every device has this. With it, no offset can take a shader outside its buffer.
        let features = vk::PhysicalDeviceFeatures::default().robust_buffer_access(true);
        let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues);
        // SAFETY: `adapter` is this instance's, and has the queue family. From here on, `drop`
        // destroys whatever has been made.
        unsafe {
            let api = instance.api.create_device(
                adapter.handle,
                &info.enabled_features(&features),
                None,
            )?;
            let mut device = Self {
                queue: api.get_device_queue(family, 0),
                api,
                memory_types: adapter.memory.memory_types_as_slice().to_vec(),
                pipelines: Pipelines::default(),
                command_pool: vk::CommandPool::null(),
                commands: vk::CommandBuffer::null(),
                staging: Buffer::default(),
                working: Buffer::default(),
                lost: false,
                _instance: instance,
            };
            device.pipelines.create_layout(&device.api)?;
            let info = vk::CommandPoolCreateInfo::default().queue_family_index(family);
            device.command_pool = device.api.create_command_pool(&info, None)?;
            let info = vk::CommandBufferAllocateInfo::default().command_pool(device.command_pool);
            device.commands =
                device.api.allocate_command_buffers(&info.command_buffer_count(1))?[0];
            Ok(device)
        }
    }

    /// Returns the results of the last pass. SK.seed is in the two buffers only during this call.
    pub fn run(&mut self, batch: &Batch) -> VkResult<Vec<u32>> {
        if self.lost {
            return Err(vk::Result::ERROR_DEVICE_LOST);
        }
        let (input_words, output_words) = (batch.input_words(), batch.output_words());
        let output = input_words as usize..(input_words + output_words) as usize;
        // SAFETY: the device is idle, except within `submit_and_wait`. If that fails, the device is
        // lost, which leaves its mappings valid.
        unsafe {
            let (api, types) = (&self.api, &self.memory_types);
            self.staging.reserve(api, types, Place::Host, input_words + output_words)?;
            self.working.reserve(api, types, Place::Device, batch.total_words())?;
            self.record(batch)?;

            let [secret, public] = batch.input();
            let staging = self.staging.mapped();
            staging[..SECRET_WORDS].copy_from_slice(secret);
            staging[SECRET_WORDS..output.start].copy_from_slice(public);
            staging[output.clone()].fill(0);
            let outcome = self.submit_and_wait();
            self.lost = outcome.is_err();

            let staging = self.staging.mapped();
            staging[..SECRET_WORDS].zeroize();
            outcome.map(|()| staging[output].to_vec())
        }
    }

    /// # Safety
    /// The device is idle, and both buffers are large enough for the batch.
    unsafe fn record(&mut self, batch: &Batch) -> VkResult<()> {
        let (api, commands) = (&self.api, self.commands);
        let (staging, working) = (self.staging.handle, self.working.handle);
        let [input, output, total] =
            [batch.input_words(), batch.output_words(), batch.total_words()].map(bytes);
        let upload = vk::BufferCopy { src_offset: 0, dst_offset: 0, size: input };
        let download =
            vk::BufferCopy { src_offset: total - output, dst_offset: input, size: output };

        // SAFETY: every range lies in its buffer, and a barrier parts each write from its uses.
        // `MAX_CHAINS` keeps a dispatch and the buffer within the least limits that Vulkan allows.
        unsafe {
            api.reset_command_pool(self.command_pool, Default::default())?;
            api.begin_command_buffer(commands, &Default::default())?;
            barrier(api, commands);
            api.cmd_copy_buffer(commands, staging, working, &[upload]);
            api.cmd_fill_buffer(commands, working, input, total - input, 0);
            self.pipelines.bind_buffer(api, commands, working);
            for (pass, constants) in batch.passes() {
                barrier(api, commands);
                self.pipelines.bind(api, commands, pass.shader, batch.node_words(), constants)?;
                api.cmd_dispatch(commands, pass.invocations().div_ceil(WORKGROUP_SIZE), 1, 1);
            }
            barrier(api, commands);
            api.cmd_copy_buffer(commands, working, staging, &[download]);
            // In the same submission, so the device wipes its copy even if this process is killed.
            api.cmd_fill_buffer(commands, working, 0, bytes(SECRET_WORDS as u32), 0);
            barrier(api, commands);
            api.end_command_buffer(commands)
        }
    }

    /// # Safety
    /// The commands are recorded, and no slice of the staging buffer is in use.
    unsafe fn submit_and_wait(&self) -> VkResult<()> {
        let commands = [self.commands];
        let submission = vk::SubmitInfo::default().command_buffers(&commands);
        // SAFETY: only `run` uses the queue, and it has the device to itself.
        unsafe {
            self.api.queue_submit(self.queue, &[submission], vk::Fence::null())?;
            self.api.queue_wait_idle(self.queue)
        }
    }
}

/// Orders all earlier writes before all later copies, shaders and reads by the host.
///
/// # Safety
/// `commands` is being recorded.
unsafe fn barrier(api: &ash::Device, commands: vk::CommandBuffer) {
    let writes = Access::TRANSFER_WRITE | Access::SHADER_WRITE;
    let reads = Access::TRANSFER_READ | Access::SHADER_READ | Access::HOST_READ;
    let memory =
        vk::MemoryBarrier::default().src_access_mask(writes).dst_access_mask(reads | writes);
    let before = Stage::TRANSFER | Stage::COMPUTE_SHADER;
    let (after, flags) = (before | Stage::HOST, vk::DependencyFlags::empty());
    // SAFETY: each access belongs to one of the stages.
    unsafe { api.cmd_pipeline_barrier(commands, before, after, flags, &[memory], &[], &[]) }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the device is idle or lost, and it is destroyed after all that it made.
        unsafe {
            let _ = self.api.device_wait_idle();
            self.api.destroy_command_pool(self.command_pool, None);
            self.pipelines.destroy(&self.api);
            self.staging.free(&self.api);
            self.working.free(&self.api);
            self.api.destroy_device(None);
        }
    }
}

#[cfg(test)]
mod tests {
    use slh_dsa::{ParameterSet, Subtree, Subtrees, TreeKind};

    use super::*;
    use crate::tests::device_or_skip;

    impl Device {
        /// The whole staging buffer, and then as much of the working one.
        fn dump(&mut self, words: u32) -> Vec<u32> {
            let (api, commands) = (&self.api, self.commands);
            let all = vk::BufferCopy { src_offset: 0, dst_offset: 0, size: bytes(words) };
            // SAFETY: as in `run`, which the caller has used to make both buffers this large.
            unsafe {
                let mut dump = self.staging.mapped().to_vec();
                api.reset_command_pool(self.command_pool, Default::default()).unwrap();
                api.begin_command_buffer(commands, &Default::default()).unwrap();
                api.cmd_copy_buffer(commands, self.working.handle, self.staging.handle, &[all]);
                barrier(api, commands);
                api.end_command_buffer(commands).unwrap();
                self.submit_and_wait().unwrap();
                dump.extend(&*self.staging.mapped());
                dump
            }
        }
    }

    #[test]
    fn the_secret_seed_is_left_in_neither_buffer() {
        let roots = [Subtree { layer: 0, tree: 0x0b0b_0b0b, key_pair: 0, index: 0 }];
        let (set, kind) = (ParameterSet::SHA2_128F, TreeKind::Fors);
        let (sk_seed, pk_seed) = (&[0x5e; 16], &[1; 16]);
        let job = Subtrees { set, sk_seed, pk_seed, kind, height: 0, roots: &roots };
        let batch = crate::trees::plan(&job, &roots);

        let Some(vulkan) = device_or_skip() else { return };
        let mut device = vulkan.device.lock().unwrap();
        device.run(&batch).unwrap();
        let dump = device.dump(batch.total_words());
        let count = |wanted| dump.iter().filter(|&&word| word == wanted).count();
        assert_eq!((count(0x5e5e_5e5e), count(0x0b0b_0b0b)), (0, 2), "the seed, and the address");
    }
}
