/* Linked for the virtual window, after the manifest, so that one image runs from either slot. */
ENTRY(_start)

MEMORY {
  window (rx) : ORIGIN = 0x90000400, LENGTH = 512K - 0x400
  sram (rw) : ORIGIN = 0x10000000, LENGTH = 128K
}

SECTIONS {
  .text : {
    *(.text.start)
    *(.text .text.*)
    . = ALIGN(4);
  } > window

  .rodata : {
    *(.rodata .rodata.* .srodata .srodata.*)
    . = ALIGN(4);
  } > window

  .data : {
    data_start = .;
    *(.data .data.* .sdata .sdata.*)
    . = ALIGN(4);
    data_end = .;
  } > sram AT > window
  data_load = LOADADDR(.data);

  /* start.S clears from the end of .data. */
  .bss (NOLOAD) : {
    *(.bss .bss.* .sbss .sbss.* COMMON)
    . = ALIGN(4);
    bss_end = .;
  } > sram

  stack_top = ORIGIN(sram) + LENGTH(sram);
}
