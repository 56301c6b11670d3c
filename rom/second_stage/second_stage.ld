MEMORY { /* From the ROM's headers, by `./dev run //:regenerate`. */
  rom (rx) : ORIGIN = 0x00008000, LENGTH = 0x8000
  sram (rw) : ORIGIN = 0x10000000, LENGTH = 0x20000
  /* These start after the manifest. */
  slot_a (rx) : ORIGIN = 0x20000400, LENGTH = 0x7fc00
  slot_b (rx) : ORIGIN = 0x20080400, LENGTH = 0x7fc00
  window (rx) : ORIGIN = 0x90000400, LENGTH = 0x7fc00
  owner_window (rx) : ORIGIN = 0xa0000400, LENGTH = 0x7fc00
}

ENTRY(second_stage)
EXTERN(second_stage)

/* Sorted, so that every build has the code that the fault campaigns ran, address for address. */
SECTIONS {
  .settings : { KEEP(*(.settings)) } > window

  .text : {
    stage_start = .;
    *(.text.start)
    *(SORT(.text*))
    . = ALIGN(4);
  } > window

  .rodata : {
    *(SORT(.rodata*))
    *(SORT(.srodata*))
    . = ALIGN(4);
    stage_end = .;
  } > window

  .globals (NOLOAD) : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.* COMMON) } > sram

  /DISCARD/ : { *(.eh_frame) }
}

ASSERT(SIZEOF(.settings) != 0, "link settings.S too: it holds the owner's keys")
ASSERT(SIZEOF(.globals) == 0, "nothing initialises globals, so this stage may have none")
