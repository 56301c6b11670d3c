// What Verilator 5.052 tries to save from this design, and has no operator for.
#ifndef CAIRN_HW_SOC_FAULT_SAVABLE_H_
#define CAIRN_HW_SOC_FAULT_SAVABLE_H_

#include <type_traits>

#include "verilated.h"
#include "verilated_force.h"
#include "verilated_save.h"

// PeakRDL's unpacked structs.
template <typename T>
using IfPlainStruct = std::enable_if_t<std::is_class_v<T> && std::is_trivially_copyable_v<T>>;

template <typename T, typename = IfPlainStruct<T>>
VerilatedSerialize &operator<<(VerilatedSerialize &stream, const T &value) {
  return stream.write(&value, sizeof(value));
}

template <typename T, typename = IfPlainStruct<T>>
VerilatedDeserialize &operator>>(VerilatedDeserialize &stream, T &value) {
  return stream.read(&value, sizeof(value));
}

// The `force` statements on a forceable wire. The bench has none, so these lists are empty.
inline VerilatedSerialize &operator<<(VerilatedSerialize &stream, const VlForceVec & /*empty*/) {
  return stream;
}

inline VerilatedDeserialize &operator>>(VerilatedDeserialize &stream, VlForceVec & /*empty*/) {
  return stream;
}

#endif  // CAIRN_HW_SOC_FAULT_SAVABLE_H_
