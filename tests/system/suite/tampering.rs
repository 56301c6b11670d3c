//! Images that were changed after signing, or signed in the wrong way.

use crate::run::*;
use cairn_test_cases::*;
use rom_sys::bindings::*;

/// Offsets that may change without stopping the boot.
fn changes_that_boot(image: &Image, device: &Device) -> Vec<usize> {
    let mut bytes = image.bytes();
    let boots_when_flipped = |&offset: &usize| {
        bytes[offset] ^= 1 << (offset % 8);
        let verdict = on_host(&bytes, device);
        bytes[offset] ^= 1 << (offset % 8);
        verdict.is_ok()
    };
    (0..image.bytes().len()).filter(boots_when_flipped).collect()
}

#[test]
fn every_byte_counts_but_the_filler_the_stored_constraints_and_one_name() {
    let image = Image::prehashed().signed();
    let name = image.manifest.extensions[1].offset as usize + 4;
    let free: Vec<usize> = (64..384).chain(388..432).chain(name..name + 4).collect();
    assert_eq!(changes_that_boot(&image, &Device::prehashed()), free);
}

#[test]
fn every_byte_of_an_rsa_image_counts_but_the_stored_constraints() {
    let device = Device::classical().with(|device| device.provision(0, Classical::Rsa));
    let image = Image::looping(Classical::Rsa, None).signed();
    assert_eq!(changes_that_boot(&image, &device), Vec::from_iter(388..432));
}

#[test]
fn a_splice_of_two_valid_images_is_refused() {
    let first = Image::hybrid().signed();
    let mut second = Image::hybrid();
    second.body[100] ^= 1;
    let mut second = second.signed();
    let device = Device::hybrid();

    let body_swapped = Image { body: second.body.clone(), ..first.clone() };
    assert_eq!(boot_one(&body_swapped, &device), Err(0x07535603));
    let mut signature_swapped = first;
    signature_swapped.spx_signature().copy_from_slice(second.spx_signature());
    assert_eq!(boot_one(&signature_swapped, &device), Err(0x02535603));
}

#[test]
fn a_stripped_slh_dsa_signature_is_refused() {
    let mut image = Image::hybrid().signed();
    image.spx_signature().fill(0xff);
    assert_eq!(boot_one(&image, &Device::hybrid()), Err(0x02535603));
    image.body.truncate((image.manifest.signed_region_end - kManifestSizeBytes) as usize);
    assert_eq!(boot_one(&image, &Device::hybrid()), Err(0x044d410d));
}

#[test]
fn only_the_provisioned_domain_boots() {
    for (provisioned, device) in
        [(Domain::Pure, Device::hybrid()), (Domain::Prehash, Device::prehashed())]
    {
        for domain in [Domain::Pure, Domain::Prehash, Domain::ReversedPrehash] {
            let image = Image { spx: Some((Holder::Owner, domain)), ..Image::hybrid() }.signed();
            let expected = if domain == provisioned { Ok(Slot::A) } else { Err(0x02535603) };
            assert_eq!(boot_one(&image, &device), expected, "{domain:?} on {provisioned:?}");
        }
    }
}
