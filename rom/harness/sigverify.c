// Stands in for boot/main.c: runs the shipped SLH-DSA verifier on a job in flash.
#include "rom/base/layout.h"
#include "rom/boot/main.h"
#include "rom/drivers/control.h"
#include "rom/harness/sigverify_job.h"
#include "rom/sigverify/spx.h"

typedef struct workspace {
  sigverify_job_t request;
  spx_job_t job[kCopies];
  uint32_t root[kSpxMaxNodeWords];
  comparison_t comparison;
} workspace_t;

static void prepare(const sigverify_job_t *request, spx_job_t *job) {
  spx_job_configure(job, request->config);
  job->key_address = sram_address(request->public_key);
  if (job->params != NULL) {
    hash_sha256(request->public_key, 8 * job->params->node_words, job->key.digest);
  }
  job->signature_address = kFlashBase + request->signature_offset;
  job->prefix = (span_t){sram_address(request->prefix), request->prefix_bytes};
}

static void hash_message(const message_t *message) {
  hash_checksum_t unused;
  hash_reset(&unused);
  hash_begin(&unused, kHashPlain);
  message_absorb(&unused, message);
  hash_finish(&unused);
}

// The same calls as a boot makes.
static uint32_t verify(workspace_t *work, const message_t *message) {
  spx_derivation_t derivation[kCopies];
  for (uint32_t copy = 0; copy < kCopies; ++copy) {
    if (spx_signs_sha256(&work->job[copy])) {
      hash_message(message);
    }
    spx_digest_message(&work->job[copy], message, &derivation[copy]);
  }
  spx_recover_root(derivation, work->root, &work->comparison);
  spx_compare_root(derivation, work->root, &work->comparison);
  return comparison_word(&work->comparison, kSealSpx);
}

static rom_error_t run(workspace_t *work) {
  const sigverify_job_t *request = &work->request;
  flash_read(kSlotA, 0, (uint32_t *)&work->request, WORDS_IN(work->request));
  prepare(request, &work->job[0]);
  prepare(request, &work->job[1]);
  const spx_params_t *params = work->job[0].params;
  if (params == NULL) {
    return kErrorBadSpxConfig;
  }
  const message_t message = {NULL, {kFlashBase + request->message_offset, request->message_bytes}};

  control_phase(kPhaseSpx);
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
