MEMORY {
  rom (rx) : ORIGIN = 0x10000, LENGTH = 64K
  ram (rw) : ORIGIN = 0x80000000, LENGTH = 16K
}

ENTRY(reset)
image = 0x20000000;
public_key = 0x30000000;
uart = 0x40000000;
firmware_in_ram = ORIGIN(ram);
stack_top = ORIGIN(ram) + LENGTH(ram);

SECTIONS {
  .text : { KEEP(*(.text.reset)) *(.text .text.*) } > rom
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > rom
  .data : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) } > ram
}
ASSERT(SIZEOF(.data) == 0, "start.S sets up no variables")
