//! Byte strings as numbers (section 4.4).

/// Algorithm 4, base_2b: the first `count` digits of `width` bits each, most significant first.
pub(crate) fn digits(bytes: &[u8], width: u32, count: u32) -> impl Iterator<Item = u32> {
    let (mut next, mut total, mut bits) = (0, 0_u64, 0);
    (0..count).map(move |_| {
        while bits < width {
            (total, bits, next) = (total << 8 | u64::from(bytes[next]), bits + 8, next + 1);
        }
        bits -= width;
        (total >> bits) as u32 & ((1 << width) - 1)
    })
}

/// Algorithm 2, toInt, modulo 2^`width`. The width may be anything from 0 to 64.
pub(crate) fn low_bits(bytes: &[u8], width: u32) -> u64 {
    let value = bytes.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
    value & u64::MAX.unbounded_shr(u64::BITS - width)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_cross_byte_boundaries() {
        assert!(digits(&[0b0010_1001, 0b1100_1011], 3, 5).eq([1, 2, 3, 4, 5]));
        assert!(digits(&[0xff, 0xff, 0xff, 0x80, 0, 0, 0x40], 25, 2).eq([0x1ff_ffff, 1]));
    }

    #[test]
    fn indices_have_from_no_bits_to_64() {
        assert_eq!(low_bits(&[], 0), 0);
        assert_eq!(low_bits(&[0xfe, 0x12, 0x34], 22), 0x3e_1234);
        assert_eq!(low_bits(&[0xff; 8], 64), u64::MAX);
    }
}
