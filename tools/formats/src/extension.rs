//! Manifest extensions. The ROM defines the two that it reads; the others are for later stages.

use rom_sys::bindings as rom;

/// What is fixed about one kind of extension.
#[derive(Clone, Copy)]
pub struct Kind {
    /// As a spec's `extensions` list spells it.
    pub name: &'static str,
    pub identifier: u32,
    name_word: u32,
    /// Where in the table its reader looks.
    pub slot: Option<usize>,
    pub signed: bool,
    alignment: u32,
}

/// Of any extension that asks for no more.
pub(crate) const WORD_ALIGNMENT: u32 = 4;
const FLASH_PAGE_BYTES: u32 = 2048;

const fn word(text: &[u8; 4]) -> u32 {
    u32::from_le_bytes(*text)
}

impl Kind {
    pub const SPX_KEY: Self =
        Self::new("spx_key", rom::kSpxKeyIdentifier, rom::kSpxKeyName).at(rom::kSpxKeySlot);
    pub const SPX_SIGNATURE: Self =
        Self::new("spx_signature", rom::kSpxSignatureIdentifier, rom::kSpxSignatureName)
            .at(rom::kSpxSignatureSlot)
            .unsigned();
    pub const SECVER_WRITE: Self = Self::new("secver_write", 0x3f08_6a41, word(b"SECV")).at(2);
    pub const ISFB: Self = Self::new("isfb", word(b"ISFB"), word(b"ISFB")).at(3);
    pub const ISFB_ERASE: Self = Self::new("isfb_erase", word(b"ISFE"), word(b"ISFE")).at(4);
    pub const OWNER_TRANSFER: Self = Self {
        alignment: FLASH_PAGE_BYTES,
        ..Self::new("owner_transfer", word(b"OWTB"), word(b"OWTB")).at(5).unsigned()
    };
    pub const IMAGE_TYPE: Self = Self::new("image_type", word(b"TGMI"), word(b"TGMI"));

    pub const ALL: [Self; 7] = [
        Self::SPX_KEY,
        Self::SPX_SIGNATURE,
        Self::SECVER_WRITE,
        Self::ISFB,
        Self::ISFB_ERASE,
        Self::OWNER_TRANSFER,
        Self::IMAGE_TYPE,
    ];

    pub const fn new(name: &'static str, identifier: u32, name_word: u32) -> Self {
        Self { name, identifier, name_word, slot: None, signed: true, alignment: WORD_ALIGNMENT }
    }

    const fn at(self, slot: u32) -> Self {
        Self { slot: Some(slot as usize), ..self }
    }

    const fn unsigned(self) -> Self {
        Self { signed: false, ..self }
    }

    pub fn find(identifier: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.identifier == identifier)
    }

    pub fn named(name: &str) -> Option<Self> {
        // OpenTitan's name for it.
        let blob = name.eq_ignore_ascii_case("owner_transfer_blob").then_some(Self::OWNER_TRANSFER);
        Self::ALL.into_iter().find(|kind| kind.name.eq_ignore_ascii_case(name)).or(blob)
    }

    pub fn with_payload(self, payload: &[u8]) -> Extension {
        let header = rom::extension_header_t { identifier: self.identifier, name: self.name_word };
        let bytes = [bytemuck::bytes_of(&header), payload].concat();
        let Self { identifier, signed, alignment, .. } = self;
        Extension { identifier, signed, alignment, bytes }
    }
}

#[derive(Clone, Debug)]
pub struct Extension {
    pub identifier: u32,
    pub signed: bool,
    /// Of the payload, counted from the start of the manifest.
    pub alignment: u32,
    /// The header and the payload.
    pub bytes: Vec<u8>,
}

/// An image does not record it, so it is known only for the kinds here.
pub(crate) fn alignment_of(identifier: u32) -> u32 {
    Kind::find(identifier).map_or(WORD_ALIGNMENT, |kind| kind.alignment)
}

/// For messages: a kind's name, or else the number.
pub fn describe(identifier: u32) -> String {
    Kind::find(identifier).map_or_else(|| format!("{identifier:#010x}"), |kind| kind.name.into())
}
