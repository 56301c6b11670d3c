//! Usage constraints.

use crate::run::*;
use cairn_test_cases::*;
use rom_sys::bindings::*;

fn bound(mut image: Image, selector: u32, device: &Device) -> Image {
    let words: &mut [u32; 12] = bytemuck::cast_mut(&mut image.manifest.usage_constraints);
    words[0] = selector;
    for (bit, actual) in device.identity.into_iter().chain([kLifeCycleProd]).enumerate() {
        if selector >> bit & 1 == 1 {
            words[bit + 1] = actual;
        }
    }
    image.signed()
}

fn differing_in(bit: usize, device: &Device) -> Device {
    device.clone().with(|device| match device.identity.get_mut(bit) {
        Some(word) => *word ^= 0x100,
        None => device.raw_life_cycle = kRawProdEnd,
    })
}

#[test]
fn each_selector_bit_binds_its_own_word_and_no_other() {
    let device = Device::classical();
    for selected in 0..11 {
        let image = bound(Image::classical(), 1 << selected, &device).bytes();
        for changed in 0..11 {
            let expected = if changed == selected { Err(0x07535603) } else { Ok(Slot::A) };
            assert_eq!(on_host(&image, &differing_in(changed, &device)), expected);
        }
    }
}

#[test]
fn constraints_bind_both_signatures() {
    let device = Device::hybrid();
    let image = bound(Image::hybrid(), u32::MAX, &device);
    assert_eq!(boot_one(&image, &device), Ok(Slot::A));

    // Whoever holds the ECDSA key cannot move the image to another device.
    let other = differing_in(3, &device);
    let moved = bound(Image { spx: None, ..image }, u32::MAX, &other);
    assert_eq!(boot_one(&moved, &other), Err(0x02535603));
}

#[test]
fn an_unselected_word_must_be_signed_as_filler() {
    let image = Image::classical().with(|m| m.usage_constraints.device_id[2] = 0).signed();
    assert_eq!(boot_one(&image, &Device::classical()), Err(0x07535603));
}
