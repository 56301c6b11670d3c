//! The name of an instruction set, as `-march` has it.

use cairn_base::{Result, bail};
use cairn_iss::target::Extensions;

pub(super) const DEFAULT: &str = "rv32imac";

pub(super) fn parse(text: &str) -> Result<Extensions> {
    let lowercase = text.to_ascii_lowercase();
    let Some(rest) = lowercase.strip_prefix("rv32i").or(lowercase.strip_prefix("rv32e")) else {
        bail!(Format, "`isa` is {text:?}, and should be like {DEFAULT} or rv32imc_zicsr_zbb");
    };
    let (letters, named) = rest.split_at(rest.find(['z', 's', 'x']).unwrap_or(rest.len()));
    // Versions look like `2p0`.
    let letters = letters.matches(|letter: char| !matches!(letter, '0'..='9' | 'p' | '_'));
    let named = named.split('_').map(|it| it.split(char::is_numeric).next().unwrap_or(it));
    let mut extensions = Extensions::default();
    for name in letters.chain(named) {
        match name {
            "m" | "zmmul" => extensions.multiply = true,
            "a" | "zaamo" | "zalrsc" => extensions.atomic = true,
            "c" | "zca" => extensions.compressed = true,
            "b" | "zba" | "zbb" | "zbc" | "zbs" => extensions.bit_manipulation = true,
            "" | "zicsr" | "zifencei" | "zicntr" => {}
            _ => bail!(
                Format,
                "`isa` has the extension {name:?}, which is not simulated\nIf the bootloader does not use it, leave it out."
            ),
        }
    }
    Ok(extensions)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_case_and_underscores_change_nothing() {
        let expected = Extensions { multiply: true, compressed: true, ..Extensions::default() };
        for text in ["rv32imc", "RV32IMCZicsr_Zifencei", "rv32i2p1_m2p0_c2p0_zicsr2p0_zmmul1p0"] {
            assert_eq!(parse(text).unwrap(), expected, "{text}");
        }
        for text in ["rv64imc", "rv32imfc", "rv32gc", "rv32i_xfoo", "rv32ié", ""] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
