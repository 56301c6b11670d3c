/* Firmware that a second stage starts, from either slot. For 88 KiB, define owner_offset. */
INCLUDE memory.ld
REGION_ALIAS("flash", owner_window)
flash_offset = DEFINED(owner_offset) ? owner_offset : 0x10000;
INCLUDE sections.ld
