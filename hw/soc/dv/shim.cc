// A C interface to the Verilated gate, for src/lib.rs.
#include <cstdint>
#include <string_view>
#include <vector>

#include "Vgate.h"
#include "verilated.h"
#include "verilated_syms.h"

struct FlipFlop {
  uint8_t *byte;
  uint8_t mask;
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the context must be made first.
struct GateRtl {
  VerilatedContext context;
  Vgate gate{&context};
  std::vector<FlipFlop> flip_flops;
};

namespace {

// Ours end in _q. The other two are PeakRDL's.
bool IsRegister(std::string_view name) {
  return (name.size() > 2 && name.substr(name.size() - 2) == "_q") || name == "external_pending" ||
         name == "pending_rd_addr";
}

}  // namespace

extern "C" {

GateRtl *gate_rtl_new() {
  auto *rtl = new GateRtl;
  for (const auto &[scope_name, scope] : *rtl->context.scopeNameMap()) {
    if (scope->varsp() == nullptr) {
      continue;
    }
    for (const auto &[name, variable] : *scope->varsp()) {
      for (uint32_t bit = 0; IsRegister(name) && bit < variable.entBits(); bit++) {
        auto *bytes = static_cast<uint8_t *>(variable.datap());
        rtl->flip_flops.push_back({bytes + bit / 8, static_cast<uint8_t>(1U << (bit % 8))});
      }
    }
  }
  return rtl;
}

void gate_rtl_free(GateRtl *rtl) { delete rtl; }

void gate_rtl_reset(GateRtl *rtl, uint32_t spx_enable, bool layer2) {
  rtl->gate.layer2_i = layer2;
  rtl->gate.spx_enable_i = spx_enable;
  // With a clock edge, for only then do the assertions see the reset.
  rtl->gate.rst_ni = 0;
  for (const uint8_t level : {0, 1}) {
    rtl->gate.clk_i = level;
    rtl->gate.eval();
  }
  rtl->gate.rst_ni = 1;
}

// Holds these inputs until the next call.
void gate_rtl_drive(GateRtl *rtl, uint32_t hashed_data, uint32_t verdicts, bool handed_off,
                    bool in_rom) {
  rtl->gate.hashed_data_i = hashed_data;
  rtl->gate.verdicts_i = verdicts;
  rtl->gate.handed_off_i = handed_off;
  rtl->gate.in_rom_i = in_rom;
}

// The bytes that the core may load, as {start, limit}.
uint64_t gate_rtl_readable(const GateRtl *rtl) {
  return rtl->gate.verifying_o != 0 ? rtl->gate.signed_o : UINT32_MAX;
}

// Returns {refused, passed on} for a fetch in the present cycle, and leaves the clock alone.
uint8_t gate_rtl_ask(GateRtl *rtl, uint32_t address) {
  rtl->gate.fetch_req_i = 1;
  rtl->gate.fetch_addr_i = address / 4;
  rtl->gate.eval();
  return rtl->gate.fetch_refuse_o * 2 + rtl->gate.flash_req_o;
}

// Runs one cycle. `reg` and `hashed` are the packed structures of cairn_bus_pkg, as is the result.
uint64_t gate_rtl_cycle(GateRtl *rtl, uint64_t reg, uint64_t hashed, bool shut, bool fetch) {
  Vgate &gate = rtl->gate;
  gate.reg_i = reg;
  gate.hashed_i = hashed;
  gate.shut_i = shut;
  gate.fetch_req_i = fetch;
  gate.flash_gnt_i = fetch;
  gate.clk_i = 0;
  gate.eval();
  const uint64_t response = gate.reg_o;
  gate.clk_i = 1;
  gate.eval();
  return response;
}

size_t gate_rtl_flip_flops(const GateRtl *rtl) { return rtl->flip_flops.size(); }

// The assertions describe a gate that nothing disturbs, so they end here.
void gate_rtl_flip(GateRtl *rtl, size_t index) {
  rtl->context.assertOn(false);
  const FlipFlop &flip_flop = rtl->flip_flops.at(index);
  *flip_flop.byte ^= flip_flop.mask;
}
}
