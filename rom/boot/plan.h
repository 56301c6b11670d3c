// A plan is one evaluation of the boot policy for the selected image. The ROM makes two, one from
// each reading of the device, and each of the two passes over the image follows its own.
#ifndef CAIRN_ROM_BOOT_PLAN_H_
#define CAIRN_ROM_BOOT_PLAN_H_

#include "rom/boot/device.h"
#include "rom/drivers/flash.h"
#include "rom/sigverify/sigverify.h"

// Leaves a plan that the comparison refuses, until plan_make has run to its end.
void plan_forget(plan_t *plan);

// Makes every check that comes before the signatures, in OpenTitan's order.
MUST_USE rom_error_t plan_make(const device_t *device, slot_t slot, plan_t *plan);

#endif  // CAIRN_ROM_BOOT_PLAN_H_
