// Two tasks that only the timer's interrupt can switch between, and one that echoes a typed line.
#include <stdio.h>

#include "FreeRTOS.h"
#include "cairn.h"
#include "queue.h"
#include "task.h"

enum { kTurns = 3, kLineBytes = 80, kStackWords = 512 };

static QueueHandle_t typed;
static void *volatile last_to_run;

// It never yields, and so sees that the other has run only if it was preempted.
static void take_turns(void *name) {
  for (int turn = 1; turn <= kTurns; ++turn) {
    last_to_run = name;
    taskENTER_CRITICAL();
    printf("%s: turn %d\n", (const char *)name, turn);
    taskEXIT_CRITICAL();
    while (turn < kTurns && last_to_run == name) {
    }
  }
  vTaskDelete(NULL);
}

static void echo(void *unused) {
  (void)unused;
  char line[kLineBytes] = {0};
  for (size_t length = 0; length < kLineBytes - 1; ++length) {
    xQueueReceive(typed, &line[length], portMAX_DELAY);
    if (line[length] == '\n' || line[length] == '\r') {
      line[length] = '\0';
      break;
    }
  }
  printf("echo: %s\n", line);
  cairn_exit(0);
}

// FreeRTOS calls this, with the task's registers saved, for every interrupt but the timer's.
void freertos_risc_v_application_interrupt_handler(void);
void freertos_risc_v_application_interrupt_handler(void) {
  BaseType_t woken = pdFALSE;
  const uint32_t source = CAIRN_PLIC->CC0;
  for (int byte = cairn_poll(); byte >= 0; byte = cairn_poll()) {
    const char character = (char)byte;
    xQueueSendFromISR(typed, &character, &woken);
  }
  CAIRN_PLIC->CC0 = source;
  portYIELD_FROM_ISR(woken);
}

void vApplicationIdleHook(void) { __asm__ volatile("wfi"); }

int main(void) {
  typed = xQueueCreate(kLineBytes, 1);
  xTaskCreate(take_turns, "A", kStackWords, "A", 2, NULL);
  xTaskCreate(take_turns, "B", kStackWords, "B", 2, NULL);
  xTaskCreate(echo, "echo", kStackWords, NULL, 1, NULL);

  cairn_console_open(CAIRN_FASTEST_NCO);
  CAIRN_UART->INTR_ENABLE = OT_UART__INTR_ENABLE__RX_WATERMARK_bm;
  cairn_plic_enable(CAIRN_UART_SOURCE(RX_WATERMARK), 1);
  cairn_timer_start();
  vTaskStartScheduler();
  return 1;
}
