//! Whether a device boots what is in its flash. The ROM's own code decides.

use cairn_formats::{Device, Flash, Slot};

use crate::{Verdict, diagnosis};

/// Runs the ROM over a model of the chip, and finds out why it refuses what it does.
pub fn verify(flash: &Flash, device: &Device) -> Verdict {
    let mut verdict = match cairn_model::boot(flash.bytes(), device.otp()).verdict {
        Ok(entry) => Verdict::booted(entry.slot),
        Err(fault) => Verdict::refused(fault),
    };
    let others = [Slot::A, Slot::B].into_iter().filter(|&slot| verdict.slot != Some(slot));
    let refusals: Vec<_> =
        others.filter_map(|slot| Some((slot, diagnosis::refusal(flash, slot, device)?))).collect();

    let describe = |(slot, (fault, cause)): &(Slot, (u32, String))| {
        format!("Slot {slot} is refused (fault {fault:08x}). {cause}")
    };
    let mut lines: Vec<String> = refusals.iter().map(describe).collect();
    match &refusals[..] {
        [] => return verdict,
        [(Slot::A, (fault, cause))] if verdict.fault == Some(*fault) => lines = vec![cause.clone()],
        _ if verdict.booted => lines.insert(0, verdict.reason),
        _ => {}
    }
    verdict.reason = lines.join("\n");
    verdict
}
