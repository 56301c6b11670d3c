/* Firmware that the ROM starts, from either slot. */
INCLUDE memory.ld
REGION_ALIAS("flash", window)
flash_offset = 0;
INCLUDE sections.ld
