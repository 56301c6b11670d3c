//! OTP as a file: Cairn's own, which names the chip, or the bare bytes in any encoding.

use cairn_base::{Result, bail};
use rom_sys::bindings as rom;

use super::otp::{self, OTP_BYTES};
use super::{Chip, Coded, Device};
use crate::Encoding;
use crate::memory_file::Contents;

/// The file that `cairn otp` writes is this, a version word, a chip word and then the OTP.
pub(super) const MAGIC: &[u8; 8] = b"CAIRNOTP";
/// A blank `ROM_EXEC_EN` means that it was not given.
const VERSION_1: u32 = 1;
/// A blank `ROM_EXEC_EN` is the chip's own. Only such a device needs this version.
const VERSION_2: u32 = 2;

impl Device {
    /// The file that `cairn otp` writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let version = if self.is_rom_disabled { VERSION_2 } else { VERSION_1 };
        [&MAGIC[..], &version.to_le_bytes(), &self.chip().word().to_le_bytes(), self.otp()].concat()
    }

    /// [`Device::to_bytes`], or else OTP alone, for a programmer or a simulator.
    pub fn encode(&self, encoding: Encoding) -> Result<Vec<u8>> {
        match encoding {
            Encoding::Binary => Ok(self.to_bytes()),
            _ => encoding.encode(rom::kOtpBase, 0, self.otp()),
        }
    }

    pub(super) fn from_binary(after_magic: &[u8]) -> Result<Self> {
        let Some((header, otp)) = after_magic.split_first_chunk::<8>() else {
            bail!(Format, "the OTP file is cut short")
        };
        let [version, chip]: [u32; 2] = bytemuck::cast(*header);
        if ![VERSION_1, VERSION_2].contains(&version) {
            bail!(
                Format,
                "the OTP file has version {version}, and this tool reads versions {VERSION_1} and {VERSION_2}"
            );
        }
        let Some(chip) = Chip::from_word(chip) else {
            bail!(Format, "the OTP file is for chip number {chip}, which this tool does not know");
        };
        let Ok(mut otp) = otp.try_into() else {
            bail!(
                Format,
                "the OTP file holds {} bytes of OTP, and should hold {OTP_BYTES}",
                otp.len()
            );
        };
        // The chip word decides, so a file need not know of every set that the ROM has.
        otp::disable_sets(chip, &mut otp);
        let mut device = Self::from_otp(chip, otp);
        device.is_rom_disabled =
            version == VERSION_2 && chip.is_earl_grey() && device.rom_exec_en().is_none();
        Ok(device)
    }

    /// The whole of an OTP, as raw bytes, Intel HEX or VMEM. `None` if the file is none of those.
    pub(super) fn from_dump(file: &[u8]) -> Result<Option<Self>> {
        let Contents { address, bytes } = Contents::decode(file, 0)?;
        let otp = <[u8; OTP_BYTES]>::try_from(&*bytes).ok();
        let device = otp.map(|otp| Self::from_otp(chip_of(&otp), otp));
        match address {
            // Nothing else sets raw OTP apart from any other file of its size.
            None => {
                Ok(device.filter(|it| it.life_cycle().is_some() || *it.otp() == [0; OTP_BYTES]))
            }
            Some(0 | rom::kOtpBase) if device.is_some() => Ok(device),
            Some(address) => bail!(
                Format,
                "it holds {} bytes at {address:#x}, and OTP is {OTP_BYTES} bytes at {:#x} or 0",
                bytes.len(),
                rom::kOtpBase
            ),
        }
    }
}

/// The chip that has these SLH-DSA sets turned off. The two Earl Greys look alike.
fn chip_of(otp: &[u8; OTP_BYTES]) -> Chip {
    let fits = |&chip: &Chip| {
        let mut disabled = *otp;
        otp::disable_sets(chip, &mut disabled);
        disabled == *otp
    };
    [Chip::EarlGrey100, Chip::CairnSha256].into_iter().find(fits).unwrap_or(Chip::Cairn)
}
