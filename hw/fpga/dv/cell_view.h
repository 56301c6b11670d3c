// A cell's pins as nets of a circuit, and its parameters.
#ifndef CAIRN_HW_FPGA_DV_CELL_VIEW_H_
#define CAIRN_HW_FPGA_DV_CELL_VIEW_H_

#include <stdexcept>
#include <string>

#include "hw/fpga/dv/blif.h"
#include "hw/fpga/dv/circuit.h"

struct CellView {
  const Cell *cell;
  Circuit *circuit;
  Net clock;

  // An open pin gets a net of its own.
  [[nodiscard]] Net pin(const std::string &name) const {
    const auto found = cell->net_of_pin.find(name);
    return found == cell->net_of_pin.end() ? circuit->new_net() : circuit->named(found->second);
  }

  [[nodiscard]] Bus bus(const std::string &prefix, size_t width,
                        const std::string &suffix = "") const {
    Bus nets;
    for (size_t bit = 0; bit < width; ++bit) {
      nets.push_back(pin(std::string(prefix).append(std::to_string(bit)).append(suffix)));
    }
    return nets;
  }

  [[nodiscard]] std::string text(const std::string &name, const std::string &absent) const {
    const auto found = cell->parameters.find(name);
    return found == cell->parameters.end() ? absent : found->second;
  }

  // Up to 32 bits of a parameter. An undefined bit is zero, as it is in the bitstream.
  [[nodiscard]] uint32_t number(const std::string &name, size_t lowest = 0,
                                size_t width = 32) const {
    const std::string digits = text(name, "");
    uint32_t value = 0;
    for (size_t bit = 0; bit < width && lowest + bit < digits.size(); ++bit) {
      value |= static_cast<uint32_t>(digits[digits.size() - 1 - lowest - bit] == '1') << bit;
    }
    return value;
  }

  // A mode with no model must stop the simulation, and not pass for another.
  void require(bool is_modelled, const std::string &what) const {
    if (!is_modelled) {
      throw std::runtime_error("no model for this " + what + " in a " + cell->type);
    }
  }

  void require_default(const std::string &name, const std::string &value) const {
    require(text(name, value) == value, name);
  }

  void require_clock(const std::string &name) const { require(pin(name) == clock, name); }
};

#endif  // CAIRN_HW_FPGA_DV_CELL_VIEW_H_
