// Where everything is. Memories and slots are those of Earl Grey 1.0.0.
#ifndef CAIRN_ROM_BASE_MEMORY_MAP_H_
#define CAIRN_ROM_BASE_MEMORY_MAP_H_

enum memory_map {
  kRomBase = 0x00008000,
  kRomSizeBytes = 0x8000,
  kSramBase = 0x10000000,
  kSramSizeBytes = 0x20000,
  kFlashBase = 0x20000000,
  kFlashSizeBytes = 0x100000,
  kSlotSizeBytes = 0x80000,
  // One slot appears here when its manifest asks for address translation.
  kWindowBase = 0x90000000,
  // The same for an owner stage. It too shows the whole slot.
  kOwnerWindowBase = 0xa0000000,

  // For the hash engine alone: the SLH-DSA key and signature of the image that is selected.
  kKeyStoreBase = 0x30000000,
  kSignatureViewBase = 0x30010000,

  // Devices, 4 KiB each.
  kUartBase = 0x40000000,
  kTimerBase = 0x40100000,
  kOtpBase = 0x40130000,
  kControlBase = 0x40400000,
  kGateBase = 0x41000000,
  kHashBase = 0x41110000,
  kImageBase = 0x41120000,
  kBignumBase = 0x41130000,

  kPlicBase = 0x48000000,
  kPlicSizeBytes = 0x08000000,
};

#endif  // CAIRN_ROM_BASE_MEMORY_MAP_H_
