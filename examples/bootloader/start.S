  .section .text.reset, "ax"
  .global reset, refuse, start_firmware

// It comes first, so that no function whose last jump is skipped can fall into it.
  .type start_firmware, @function
start_firmware:
  tail image + 64

  .type reset, @function
reset:
  la sp, stack_top
  call boot

  .type refuse, @function
refuse:
  wfi
  j refuse
