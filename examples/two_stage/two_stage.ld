/* Linked for the virtual window. Neither stage has variables, and both use the ROM's stack. */
ENTRY(first_stage)

SECTIONS {
  .first 0x90000400 : {
    *(.text.first_stage)
    EXCLUDE_FILE(*second_stage.c.o) *(.text .text.* .rodata .rodata.*)
  }

  .second 0x90001000 : {
    second_stage_start = .;
    *second_stage.c.o(.text .text.* .rodata .rodata.*)
    . = ALIGN(4);
    second_stage_end = .;
  }
}
