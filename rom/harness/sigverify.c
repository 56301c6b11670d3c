// Stands in for boot/main.c: runs the shipped SLH-DSA verifier on a job in flash.
#include "rom/base/layout.h"
#include "rom/boot/main.h"
#include "rom/drivers/control.h"
#include "rom/harness/sigverify_job.h"
#include "rom/sigverify/slh_dsa.h"

typedef struct workspace {
  sigverify_job_t request;
  slh_job_t job[kCopies];
  comparison_t comparison;
} workspace_t;

static void prepare(const sigverify_job_t *request, slh_job_t *job) {
  slh_job_configure(job, request->config);
  job->public_key = request->public_key;
  job->signature_address = kFlashBase + request->signature_offset;
  job->prefix = (span_t){sram_address(request->prefix), request->prefix_bytes};
}

// The same calls as a boot makes.
static uint32_t verify(workspace_t *work, const message_t *message) {
  hash_audit_t audit;
  slh_derivation_t derivation[kCopies];
  hash_reset(&audit);
  for (uint32_t copy = 0; copy < kCopies; ++copy) {
    if (slh_signs_sha256(&work->job[copy])) {
      message_hash(&audit, message, kHashPassNone);
    }
    slh_digest_message(&audit, &work->job[copy], message, &derivation[copy]);
  }
  slh_verify(&audit, derivation, &work->comparison);
  return comparison_word(&work->comparison, kSealSpx);
}

static rom_error_t run(workspace_t *work) {
  const sigverify_job_t *request = &work->request;
  flash_read(kSlotA, 0, (uint32_t *)&work->request, WORDS_IN(work->request));
  prepare(request, &work->job[0]);
  prepare(request, &work->job[1]);
  const slh_params_t *params = work->job[0].params;
  if (params == NULL) {
    return kErrorBadSpxConfig;
  }
  const message_t message = {
      .head = {{kSramBase, 0}, {kSramBase, 0}},
      .body = {kFlashBase + request->message_offset, request->message_bytes},
  };

  control_phase(kPhaseSlhDsa);
  const uint32_t word =
      request->signature_bytes == params->signature_bytes ? verify(work, &message) : 0;
  control_phase(kPhaseDecision);
  return word == kSpxSuccess ? kErrorOk : kErrorBadSpxSignature;
}

void rom_main(void) {
  const rom_error_t result = run(sram_pointer(kSramBase));
  for (;;) {
    control_halt(result);
  }
}
