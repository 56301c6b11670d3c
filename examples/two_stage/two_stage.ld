/* Linked for the virtual window. Neither stage has variables, and both use the ROM's stack. */
ENTRY(first_stage)

MEMORY { /* From the ROM's headers, by `./dev run //:regenerate`. */
  rom (rx) : ORIGIN = 0x00008000, LENGTH = 0x8000
  sram (rw) : ORIGIN = 0x10000000, LENGTH = 0x20000
  /* These start after the manifest. */
  slot_a (rx) : ORIGIN = 0x20000400, LENGTH = 0x7fc00
  slot_b (rx) : ORIGIN = 0x20080400, LENGTH = 0x7fc00
  window (rx) : ORIGIN = 0x90000400, LENGTH = 0x7fc00
  owner_window (rx) : ORIGIN = 0xa0000400, LENGTH = 0x7fc00
}

SECTIONS {
  .first : {
    *(.text.first_stage)
    EXCLUDE_FILE(*second_stage.c.o) *(.text .text.* .rodata .rodata.*)
  } > window

  /* spec.hjson ends the code here. */
  .second ALIGN(ORIGIN(window), 0x1000) : {
    second_stage_start = .;
    *second_stage.c.o(.text .text.* .rodata .rodata.*)
    . = ALIGN(4);
    second_stage_end = .;
  } > window
}
