#include "rom/boot/record.h"

#include "rom/base/stage.h"
#include "rom/base/words.h"
#include "rom/drivers/bignum.h"

static boot_record_t *own_record(boot_record_t records[kBootStages]) {
  return &records[stage_is_second() ? kBootStageSecond : kBootStageRom];
}

void record_begin(boot_record_t records[kBootStages]) {
  records[kBootStageSecond].magic = 0;
  words_clear((uint32_t *)own_record(records), WORDS_IN(boot_record_t));
  record_other_slot(records, kErrorOk);
}

void record_other_slot(boot_record_t records[kBootStages], rom_error_t fault) {
  own_record(records)->other_slot_fault = fault;
}

void record_finish(boot_record_t records[kBootStages], const plan_t plan[kCopies]) {
  boot_record_t *record = own_record(records);
  record->slot = (plan[0].accepted - kFlashBase) / kSlotSizeBytes;
  record->manifest = plan[0].accepted;
  record->manifest_inverse = ~plan[1].accepted;
  // From the trusted copy of each key, whose first word is its id.
  record->classical_key_id = bus_read(plan[0].classical.key.address);
  if (plan[0].spx_required) {
    record->spx_key_id = bus_read(plan[0].spx.key.address);
    record->spx_config = bus_read(plan[0].spx.key.address + (4 * kOtpSpxKeyWords));
  }
  bus_read_words(kBignumBase + kBignumDigest, record->digest, kSha256Words);
  record->magic = kBootRecordMagic;
}
