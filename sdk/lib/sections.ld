/* The names that start with two underscores are those that picolibc uses. */
ENTRY(_start)

SECTIONS {
  .text ORIGIN(flash) + flash_offset : {
    KEEP(*(.text.vectors))
    *(.text.start)
    *(.text .text.*)
    . = ALIGN(4);
  } > flash

  .rodata (READONLY) : {
    *(.rodata .rodata.* .srodata .srodata.* .data.rel.ro .data.rel.ro.*)
    . = ALIGN(4);
    __preinit_array_start = .;
    KEEP(*(.preinit_array))
    __preinit_array_end = .;
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    __init_array_end = .;
    __fini_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array))
    __fini_array_end = .;
    . = ALIGN(8);
  } > flash

  /* Two boot_record_t, which the stages before have written. */
  .boot_records (NOLOAD) : { . += 128; } > sram

  .data : ALIGN_WITH_INPUT {
    *(.data .data.*)
    . = ALIGN(8);
    __global_pointer$ = . + 0x800;
    *(.sdata .sdata.*)
    . = ALIGN(8);
  } > sram AT > flash
  __data_start = ADDR(.data);
  __data_source = LOADADDR(.data);

  /* There is one thread's worth, in line with the other variables. errno is here. */
  .tdata : ALIGN_WITH_INPUT {
    *(.tdata .tdata.*)
    . = ALIGN(4);
    __data_end = .;
  } > sram AT > flash
  .tbss (NOLOAD) : { *(.tbss .tbss.* .tcommon) } > sram
  __tls_base = SIZEOF(.tdata) != 0 ? ADDR(.tdata) : ADDR(.tbss);

  /* The linker gives .tbss no room of its own. start.S clears from the end of .tdata. */
  .bss ADDR(.tbss) + SIZEOF(.tbss) (NOLOAD) : {
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(8);
    __bss_end = .;
  } > sram

  __stack = ORIGIN(sram) + LENGTH(sram);
  __heap_start = __bss_end;
  __heap_end = __stack - (DEFINED(__stack_size) ? __stack_size : 0x2000);

  /DISCARD/ : { *(.eh_frame) }
}

ASSERT(__heap_start <= __heap_end, "the variables leave no room for the stack")
