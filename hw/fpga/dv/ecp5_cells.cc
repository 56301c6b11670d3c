#include "hw/fpga/dv/ecp5_cells.h"

#include <algorithm>

#include "hw/fpga/dv/block_ram.h"
#include "hw/fpga/dv/cell_view.h"

namespace {

bool bit(unsigned value, unsigned index) { return value >> index & 1; }

void add_mux(Circuit &circuit, Net select, Net if_low, Net if_high, Net output) {
  circuit.add_gate({if_low, if_high, select}, output,
                   [](unsigned in) { return bit(in, bit(in, 2)); });
}

void add_lut(const CellView &cell) {
  const uint32_t table = cell.number("INIT");
  cell.circuit->add_gate({cell.pin("A"), cell.pin("B"), cell.pin("C"), cell.pin("D")},
                         cell.pin("Z"), [&](unsigned in) { return bit(table, in); });
}

void add_half_of_carry_cell(const CellView &cell, const std::string &half, Net carry_in,
                            Net carry_out) {
  const uint32_t table = cell.number("INIT" + half);
  const bool injects = cell.text("INJECT1_" + half, "YES") == "YES";
  const Bus inputs = {cell.pin("A" + half), cell.pin("B" + half), cell.pin("C" + half),
                      cell.pin("D" + half), carry_in};
  cell.circuit->add_gate(inputs, cell.pin("S" + half), [&](unsigned in) {
    return bit(table, in % 16) != (!injects && bit(in, 4));
  });
  cell.circuit->add_gate(inputs, carry_out, [&](unsigned in) {
    return bit(table, in % 16) ? bit(in, 4) : !injects && bit(table, in % 4);
  });
}

void add_carry_cell(const CellView &cell) {
  const Net middle = cell.circuit->new_net();
  add_half_of_carry_cell(cell, "0", cell.pin("CIN"), middle);
  add_half_of_carry_cell(cell, "1", middle, cell.pin("COUT"));
}

void add_flip_flop(const CellView &cell) {
  cell.require_clock("CLK");
  cell.require_default("CLKMUX", "CLK");
  cell.require_default("LSRMUX", "LSR");
  cell.require_default("LSRMODE", "LSR");
  const std::string enable = cell.text("CEMUX", "1");
  cell.require(enable == "1" || enable == "CE" || enable == "INV", "CEMUX");
  const bool reset_value = cell.text("REGSET", "RESET") == "SET";
  const bool is_asynchronous = cell.text("SRMODE", "LSR_OVER_CE") == "ASYNC";

  Circuit &circuit = *cell.circuit;
  const Net next = circuit.new_net();
  const Net state = is_asynchronous ? circuit.new_net() : cell.pin("Q");
  circuit.add_gate({state, cell.pin("DI"), cell.pin("CE"), cell.pin("LSR")}, next,
                   [&](unsigned in) {
                     const bool enabled = enable == "1" || bit(in, 2) == (enable == "CE");
                     return bit(in, 3) ? reset_value : bit(in, enabled);
                   });
  circuit.add_register(next, state, reset_value);
  if (is_asynchronous) {
    circuit.add_gate({state, cell.pin("LSR")}, cell.pin("Q"),
                     [&](unsigned in) { return bit(in, 1) ? reset_value : bit(in, 0); });
  }
}

void add_distributed_ram(const CellView &cell) {
  constexpr size_t kWords = 16;
  constexpr size_t kWidth = 4;
  cell.require_clock("WCK");
  cell.require_default("WCKMUX", "WCK");
  cell.require_default("WREMUX", "WRE");

  Circuit &circuit = *cell.circuit;
  Bus write = cell.bus("WAD[", 4, "]");
  write.push_back(cell.pin("WRE"));
  const Bus data = cell.bus("DI[", kWidth, "]");
  Bus stored;
  for (size_t word = 0; word < kWords; ++word) {
    const Net chosen = circuit.new_net();
    circuit.add_gate(write, chosen, [&](unsigned in) { return in == kWords + word; });
    for (const Net data_bit : data) {
      const Net next = circuit.new_net();
      const Net state = circuit.new_net();
      add_mux(circuit, chosen, state, data_bit, next);
      circuit.add_register(next, state, cell.number("INITVAL", stored.size(), 1));
      stored.push_back(state);
    }
  }
  const Bus address = cell.bus("RAD[", 4, "]");
  Bus inputs = stored;
  inputs.insert(inputs.end(), address.begin(), address.end());
  circuit.add_logic_block(inputs, cell.bus("DO[", kWidth, "]"), [&circuit, stored, address] {
    return circuit.read(stored) >> kWidth * circuit.read(address);
  });
}

// With no parameter, it has no registers.
void add_multiplier(const CellView &cell) {
  constexpr size_t kWidth = 18;
  cell.require(cell.cell->parameters.empty(), "parameter");
  const Net low = cell.circuit->named("$false");
  cell.require(cell.pin("SOURCEA") == low && cell.pin("SOURCEB") == low, "source");

  Bus a = cell.bus("A", kWidth);
  Bus b = cell.bus("B", kWidth);
  a.push_back(cell.pin("SIGNEDA"));
  b.push_back(cell.pin("SIGNEDB"));
  Bus inputs = a;
  inputs.insert(inputs.end(), b.begin(), b.end());
  const auto factor = [circuit = cell.circuit](const Bus &bus) {
    const uint64_t value = circuit->read(bus);
    const bool is_negative = value >> (kWidth - 1) == 0b11;
    return value % (1U << kWidth) - (static_cast<uint64_t>(is_negative) << kWidth);
  };
  cell.circuit->add_logic_block(inputs, cell.bus("P", 2 * kWidth),
                                [factor, a, b] { return factor(a) * factor(b); });
}

void add_cell(const CellView &cell) {
  const std::string &type = cell.cell->type;
  if (type == "wire") {
    cell.circuit->add_gate({cell.pin("A")}, cell.pin("Z"), [](unsigned in) { return in == 1; });
  } else if (type == "LUT4") {
    add_lut(cell);
  } else if (type == "PFUMX") {
    add_mux(*cell.circuit, cell.pin("C0"), cell.pin("BLUT"), cell.pin("ALUT"), cell.pin("Z"));
  } else if (type == "L6MUX21") {
    add_mux(*cell.circuit, cell.pin("SD"), cell.pin("D0"), cell.pin("D1"), cell.pin("Z"));
  } else if (type == "CCU2C") {
    add_carry_cell(cell);
  } else if (type == "TRELLIS_FF") {
    add_flip_flop(cell);
  } else if (type == "TRELLIS_DPR16X4") {
    add_distributed_ram(cell);
  } else if (type == "MULT18X18D") {
    add_multiplier(cell);
  } else if (type == "DP16KD") {
    add_block_ram(cell);
  } else {
    throw std::runtime_error("no model for a " + type);
  }
}

bool is_on_the_boards_clock(const Cell &cell) {
  return cell.type == "TRELLIS_FF" && cell.net_of_pin.at("CLK") == "clk_i";
}

}  // namespace

void add_ecp5_cells(const std::vector<Cell> &cells, Circuit &circuit) {
  circuit.add_gate({}, circuit.named("$true"), [](unsigned) { return true; });
  // A flip-flop with the board's clock to itself divides it. A tick is then a cycle of its output.
  const bool is_divided = std::count_if(cells.begin(), cells.end(), is_on_the_boards_clock) == 1;
  const Cell *divider =
      is_divided ? &*std::find_if(cells.begin(), cells.end(), is_on_the_boards_clock) : nullptr;
  const Net clock = circuit.named(is_divided ? divider->net_of_pin.at("Q") : "clk_i");
  for (const Cell &cell : cells) {
    if (&cell != divider) {
      add_cell({&cell, &circuit, clock});
    }
  }
}
