//! The shaders, each compiled when it is first needed, and the one buffer that they all use.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::Cursor;

use ash::prelude::VkResult;
use ash::vk;

use crate::batch::{Constants, Shader};

const COMPUTE: vk::ShaderStageFlags = vk::ShaderStageFlags::COMPUTE;
const BIND_POINT: vk::PipelineBindPoint = vk::PipelineBindPoint::COMPUTE;
const STORAGE: vk::DescriptorType = vk::DescriptorType::STORAGE_BUFFER;

/// Its owner calls `create_layout` first and `destroy` last. Every method is `unsafe` for the same
/// reasons: `api` must be the same idle device each time, and `commands` must be being recorded.
#[derive(Default)]
pub struct Pipelines {
    set_layout: vk::DescriptorSetLayout,
    layout: vk::PipelineLayout,
    pool: vk::DescriptorPool,
    set: vk::DescriptorSet,
    /// By the words in a node.
    compiled: HashMap<(Shader, u32), vk::Pipeline>,
}

impl Pipelines {
    pub unsafe fn create_layout(&mut self, api: &ash::Device) -> VkResult<()> {
        let binding = vk::DescriptorSetLayoutBinding::default().descriptor_type(STORAGE);
        let bindings = [binding.descriptor_count(1).stage_flags(COMPUTE)];
        let size = size_of::<Constants>() as u32;
        let ranges = [vk::PushConstantRange { stage_flags: COMPUTE, offset: 0, size }];
        let sizes = [vk::DescriptorPoolSize { ty: STORAGE, descriptor_count: 1 }];
        // SAFETY: each handle is stored as soon as it exists, so `destroy` finds it after a failure.
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            self.set_layout = api.create_descriptor_set_layout(&info, None)?;
            let layouts = [self.set_layout];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts);
            self.layout = api.create_pipeline_layout(&info.push_constant_ranges(&ranges), None)?;
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            self.pool = api.create_descriptor_pool(&info, None)?;
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(self.pool);
            self.set = api.allocate_descriptor_sets(&info.set_layouts(&layouts))?[0];
        }
        Ok(())
    }

    pub unsafe fn bind_buffer(
        &self,
        api: &ash::Device,
        commands: vk::CommandBuffer,
        buffer: vk::Buffer,
    ) {
        let buffers = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
        let write = vk::WriteDescriptorSet::default().dst_set(self.set).descriptor_type(STORAGE);
        // SAFETY: the device is idle, so no pending command uses the set.
        unsafe {
            api.update_descriptor_sets(&[write.buffer_info(&buffers)], &[]);
            api.cmd_bind_descriptor_sets(commands, BIND_POINT, self.layout, 0, &[self.set], &[]);
        }
    }

    pub unsafe fn bind(
        &mut self,
        api: &ash::Device,
        commands: vk::CommandBuffer,
        shader: Shader,
        node_words: u32,
        constants: Constants,
    ) -> VkResult<()> {
        let constants = constants.map(u32::to_ne_bytes);
        // SAFETY: the layout was made for these shaders and for constants of this size.
        unsafe {
            let pipeline = match self.compiled.entry((shader, node_words)) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    *entry.insert(compile(api, self.layout, shader, node_words)?)
                }
            };
            api.cmd_bind_pipeline(commands, BIND_POINT, pipeline);
            api.cmd_push_constants(commands, self.layout, COMPUTE, 0, constants.as_flattened());
        }
        Ok(())
    }

    pub unsafe fn destroy(&mut self, api: &ash::Device) {
        // SAFETY: each is this device's or null, and nothing uses it now.
        unsafe {
            self.compiled.drain().for_each(|(_, pipeline)| api.destroy_pipeline(pipeline, None));
            api.destroy_descriptor_pool(self.pool, None);
            api.destroy_pipeline_layout(self.layout, None);
            api.destroy_descriptor_set_layout(self.set_layout, None);
        }
    }
}

unsafe fn compile(
    api: &ash::Device,
    layout: vk::PipelineLayout,
    shader: Shader,
    node_words: u32,
) -> VkResult<vk::Pipeline> {
    let code = ash::util::read_spv(&mut Cursor::new(shader.spirv())).expect("glslang wrote SPIR-V");
    let entries = [vk::SpecializationMapEntry { constant_id: 0, offset: 0, size: 4 }];
    let value = node_words.to_ne_bytes();
    let constant = vk::SpecializationInfo::default().map_entries(&entries).data(&value);
    let stage = vk::PipelineShaderStageCreateInfo::default().stage(COMPUTE).name(c"main");
    // SAFETY: the code is a compute shader for Vulkan 1.0, and a pipeline may outlive its module.
    unsafe {
        let info = vk::ShaderModuleCreateInfo::default().code(&code);
        let module = api.create_shader_module(&info, None)?;
        let stage = stage.module(module).specialization_info(&constant);
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
        let made = api.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
        api.destroy_shader_module(module, None);
        made.map(|pipelines| pipelines[0]).map_err(|(_, error)| error)
    }
}
