#ifndef FREERTOS_CONFIG_H
#define FREERTOS_CONFIG_H

#include <assert.h>

// The timer has the layout that FreeRTOS's RISC-V port expects of mtime and mtimecmp. The
// preprocessor tests these two, so they must be numbers.
#define configMTIME_BASE_ADDRESS 0x40100110
#define configMTIMECMP_BASE_ADDRESS 0x40100118

// A tick in 10,000 clocks keeps a run on the RTL short.
#define configCPU_CLOCK_HZ 10000000
#define configTICK_RATE_HZ 1000
#define configTICK_TYPE_WIDTH_IN_BITS TICK_TYPE_WIDTH_32_BITS

#define configUSE_PREEMPTION 1
#define configMAX_PRIORITIES 3
#define configUSE_IDLE_HOOK 1
#define configUSE_TICK_HOOK 0
#define configMINIMAL_STACK_SIZE 256
#define configISR_STACK_SIZE_WORDS 256
#define configASSERT(condition) assert(condition)

#define INCLUDE_vTaskDelay 1
#define INCLUDE_vTaskDelete 1

#endif  // FREERTOS_CONFIG_H
