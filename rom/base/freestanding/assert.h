// All that the generated register headers need from <assert.h>.
#ifndef CAIRN_ROM_BASE_FREESTANDING_ASSERT_H_
#define CAIRN_ROM_BASE_FREESTANDING_ASSERT_H_

#define static_assert _Static_assert

#endif  // CAIRN_ROM_BASE_FREESTANDING_ASSERT_H_
