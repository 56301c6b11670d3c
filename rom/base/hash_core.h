#ifndef CAIRN_ROM_BASE_HASH_CORE_H_
#define CAIRN_ROM_BASE_HASH_CORE_H_

// As the hash engine numbers them. A set that needs SHA-512 needs SHA-256 too.
enum hash_core {
  kCoreSha256 = 0,
  kCoreSha512 = 1,
  kCoreKeccak = 2,
};

#endif  // CAIRN_ROM_BASE_HASH_CORE_H_
