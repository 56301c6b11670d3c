#include "hw/fpga/dv/block_ram.h"

#include <array>
#include <bitset>

namespace {

constexpr size_t kByteBits = 9;
constexpr size_t kPortBits = 18;
constexpr size_t kWideBits = 36;
constexpr size_t kRows = 64;
constexpr size_t kWordsPerRow = 16;

struct Port {
  size_t width;
  std::string write_mode;
  Net enable;
  Net write;
  Net reset;
  Bus address;
  Bus data;
  uint64_t output = 0;

  // Narrow ports do not reach the ninth bit of a byte.
  [[nodiscard]] size_t first_bit(size_t at) const {
    const size_t data_bits = width < kByteBits ? width : width / kByteBits * 8;
    const size_t aligned = at - at % data_bits;
    return aligned / 8 * kByteBits + aligned % 8;
  }
};

Port port_of(const CellView &cell, const std::string &side) {
  cell.require_default("REGMODE_" + side, "NOREG");
  cell.require_default("CSDECODE_" + side, "0b000");
  cell.require_default("CLK" + side + "MUX", "CLK" + side);
  const Net low = cell.circuit->named("$false");
  cell.require(cell.bus("CS" + side, 3) == Bus(3, low), "chip select");
  Port port{cell.number("DATA_WIDTH_" + side),
            cell.text("WRITEMODE_" + side, "NORMAL"),
            cell.pin("CE" + side),
            cell.pin("WE" + side),
            cell.pin("RST" + side),
            cell.bus("AD" + side, 14),
            cell.bus("DI" + side, kPortBits)};
  cell.require(port.reset == low || cell.text("RESETMODE", "SYNC") == "SYNC", "RESETMODE");
  // A port that is not used has no clock.
  if (port.enable != low) {
    cell.require_clock("CLK" + side);
  }
  return port;
}

class BlockRam {
 public:
  explicit BlockRam(const CellView &cell)
      : circuit_(cell.circuit), ports_{port_of(cell, "A"), port_of(cell, "B")} {
    if (ports_[0].width == kWideBits) {
      ports_[0].data.insert(ports_[0].data.end(), ports_[1].data.begin(), ports_[1].data.end());
    }
    const std::string hex = "0123456789ABCDEF";
    for (size_t word = 0; word < kRows * kWordsPerRow; ++word) {
      const size_t row = word / kWordsPerRow;
      const std::string name = std::string("INITVAL_") + hex[row / 16] + hex[row % 16];
      const uint32_t value = cell.number(name, word % kWordsPerRow * 20, kPortBits);
      for (size_t bit = 0; bit < kPortBits; ++bit) {
        bits_[word * kPortBits + bit] = value >> bit & 1;
      }
    }
  }

  [[nodiscard]] Bus inputs() const {
    Bus nets;
    for (const Port &port : ports_) {
      nets.insert(nets.end(), {port.enable, port.write, port.reset});
      nets.insert(nets.end(), port.address.begin(), port.address.end());
      nets.insert(nets.end(), port.data.begin(), port.data.end());
    }
    return nets;
  }

  // A rising edge. It gives DOA, DOB, and a bit that toggles when the contents change.
  uint64_t operator()() {
    for (Port &port : ports_) {
      read(port);
    }
    const bool changed_by_a = write(ports_[0]);
    const bool changed_by_b = write(ports_[1]);
    toggle_ ^= changed_by_a || changed_by_b;
    const uint64_t data = ports_[1].width == kWideBits ? ports_[1].output
                                                       : ports_[0].output % (1U << kPortBits) |
                                                             ports_[1].output << kPortBits;
    return data | static_cast<uint64_t>(toggle_) << kWideBits;
  }

 private:
  [[nodiscard]] uint64_t word(const Port &port) const {
    const size_t first = port.first_bit(circuit_->read(port.address));
    uint64_t value = 0;
    for (size_t bit = 0; bit < port.width; ++bit) {
      value |= static_cast<uint64_t>(bits_[first + bit]) << bit;
    }
    return value;
  }

  void read(Port &port) const {
    if (circuit_->read(port.reset)) {
      port.output = 0;
    } else if (circuit_->read(port.enable) &&
               (!circuit_->read(port.write) || port.write_mode == "READBEFOREWRITE")) {
      port.output = word(port);
    }
  }

  bool write(Port &port) {
    if (!circuit_->read(port.enable) || !circuit_->read(port.write)) {
      return false;
    }
    const uint64_t before = word(port);
    const uint64_t address = circuit_->read(port.address);
    const size_t first = port.first_bit(address);
    for (size_t bit = 0; bit < port.width; ++bit) {
      // A wide port's lowest address pins enable its bytes.
      if (port.width < kPortBits || (address >> bit / kByteBits & 1)) {
        bits_[first + bit] = circuit_->read(port.data[bit]);
      }
    }
    if (port.write_mode == "WRITETHROUGH" && !circuit_->read(port.reset)) {
      port.output = word(port);
    }
    return word(port) != before;
  }

  const Circuit *circuit_;
  std::array<Port, 2> ports_;
  std::bitset<kRows * kWordsPerRow * kPortBits> bits_;
  bool toggle_ = false;
};

}  // namespace

void add_block_ram(const CellView &cell) {
  const BlockRam ram(cell);
  Bus inputs = ram.inputs();
  Bus outputs = cell.bus("DOA", kPortBits);
  const Bus outputs_of_b = cell.bus("DOB", kPortBits);
  outputs.insert(outputs.end(), outputs_of_b.begin(), outputs_of_b.end());
  // New contents must be read at the next edge even if no pin changes, so the toggle is an input
  // too.
  outputs.push_back(cell.circuit->new_net());
  inputs.push_back(outputs.back());
  cell.circuit->add_clocked_block(inputs, outputs, ram);
}
