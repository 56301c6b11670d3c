// Writes this stage's boot record. Nothing in it decides a boot, so most is worked out only once.
#ifndef CAIRN_ROM_BOOT_RECORD_H_
#define CAIRN_ROM_BOOT_RECORD_H_

#include "rom/base/boot_record.h"
#include "rom/base/error.h"
#include "rom/sigverify/sigverify.h"

// SRAM may hold the last boot's records. This withdraws them, but for an earlier stage's.
void record_begin(boot_record_t records[kBootStages]);

void record_other_slot(boot_record_t records[kBootStages], rom_error_t fault);

// For the image that the gate has just accepted.
void record_finish(boot_record_t records[kBootStages], const plan_t plan[kCopies]);

#endif  // CAIRN_ROM_BOOT_RECORD_H_
