// Runs in the ROM's place: calls the signing library on a job in flash.
#include "cairn_sign.h"
#include "rom/base/memory_map.h"
#include "rom/base/phase.h"
#include "rom/boot/main.h"
#include "rom/drivers/control.h"
#include "rom/drivers/regs/control.h"
#include "rom/harness/sign_job.h"

static cairn_sign_result_t run(const sign_job_t *job, uint32_t *output) {
  const cairn_sign_options_t options = {job->deterministic, job->no_recompute, NULL};
  // The engine wipes itself after reset, and that is no part of the job.
  cairn_sign_result_t result =
      job->signs ? cairn_key_write(job->set, job->key, &options) : cairn_key_wipe();
  if (result != kCairnSignOk) {
    return result;
  }
  control_phase(kPhaseSpx);
  if (job->signs) {
    result = cairn_sign(job + 1, job->message_bytes, job->context, job->context_bytes, &options,
                        output, CAIRN_SIGNATURE_BYTES(job->set));
  } else {
    result = cairn_key_generate(job->set, job->key, &options, output);
  }
  control_phase(kPhaseDecision);
  return result;
}

void rom_main(void) {
  const cairn_sign_result_t result = run((const sign_job_t *)kFlashBase, (uint32_t *)kSramBase);
  for (;;) {
    ((volatile control_t *)kControlBase)->EXIT = result;
  }
}
