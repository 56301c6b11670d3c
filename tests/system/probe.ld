ENTRY(probe)

SECTIONS {
  .text 0x20000400 : { *(.text.start) *(.text .text.*) }
}
