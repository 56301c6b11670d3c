// The SDK's vector table leads to FreeRTOS's handlers.

  .macro forward from, to
  .global \from
\from:
  j \to
  .endm

  .text
  forward cairn_on_exception, freertos_risc_v_exception_handler
  forward cairn_on_timer_interrupt, freertos_risc_v_mtimer_interrupt_handler
  forward cairn_on_external_interrupt, freertos_risc_v_interrupt_handler
