mod device;
mod elf;
mod firmware;
mod image;
mod intel_hex;
mod key;
mod otp_json;
mod rom;
mod rom_raw;
mod slh_dsa;
mod spec;

use crate::Target;

pub const TARGETS: &[Target] = &[
    Target { name: "rom", seeds: rom::seeds, run: rom::run },
    Target { name: "rom_raw", seeds: rom_raw::seeds, run: rom_raw::run },
    Target { name: "key", seeds: key::seeds, run: key::run },
    Target { name: "spec", seeds: spec::seeds, run: spec::run },
    Target { name: "device", seeds: device::hjson_seeds, run: device::run },
    Target { name: "device_binary", seeds: device::binary_seeds, run: device::run_binary },
    Target { name: "otp_json", seeds: otp_json::seeds, run: otp_json::run },
    Target { name: "elf", seeds: elf::seeds, run: elf::run },
    Target { name: "intel_hex", seeds: intel_hex::seeds, run: intel_hex::run },
    Target { name: "firmware", seeds: firmware::seeds, run: firmware::run },
    Target { name: "image", seeds: image::seeds, run: image::run },
    Target { name: "slh_dsa", seeds: slh_dsa::seeds, run: slh_dsa::run },
];

impl Target {
    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }
}
