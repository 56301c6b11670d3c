MEMORY { /* From the ROM's headers, by `./dev run //:regenerate`. */
  rom (rx) : ORIGIN = 0x00008000, LENGTH = 0x8000
  sram (rw) : ORIGIN = 0x10000000, LENGTH = 0x20000
  /* These start after the manifest. */
  slot_a (rx) : ORIGIN = 0x20000400, LENGTH = 0x7fc00
  slot_b (rx) : ORIGIN = 0x20080400, LENGTH = 0x7fc00
  window (rx) : ORIGIN = 0x90000400, LENGTH = 0x7fc00
  owner_window (rx) : ORIGIN = 0xa0000400, LENGTH = 0x7fc00
}

ENTRY(reset)
stack_top = ORIGIN(sram) + LENGTH(sram);

SECTIONS {
  .text : {
    KEEP(*(.vectors))
    *(.text .text.*)
    . = ALIGN(4);
  } > rom

  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > rom

  /* rom_checksum sums whole blocks of 64 bytes. The build sets the last word to make the sum zero. */
  .checksum ALIGN(. + 4, 64) - 4 : {
    KEEP(*(.checksum))
    rom_end = .;
  } > rom

  .globals (NOLOAD) : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.* COMMON) } > sram

  /DISCARD/ : { *(.eh_frame) }
}

ASSERT(reset == ORIGIN(rom) + 0x80, "Ibex starts 0x80 bytes into the ROM")
ASSERT(stack_top % 4096 == 0, "start.S sets sp with one instruction, as the monitor needs")
ASSERT(SIZEOF(.globals) == 0, "nothing initialises globals, so the ROM may have none")
