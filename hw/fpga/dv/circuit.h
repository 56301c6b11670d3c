// Simulates logic with two values, one clock and no delays. Only what has a changed input is
// evaluated, so the millions of cycles in which a chip waits for its serial port cost little.
#ifndef CAIRN_HW_FPGA_DV_CIRCUIT_H_
#define CAIRN_HW_FPGA_DV_CIRCUIT_H_

#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

using Net = uint32_t;
// The lowest bit is first.
using Bus = std::vector<Net>;

class Circuit {
 public:
  // Gives the value of a block's outputs. It may read the block's inputs and no other net.
  using Behaviour = std::function<uint64_t()>;

  // A net starts at zero.
  Net new_net();
  Net named(const std::string &name);

  // `function` takes the value of the inputs, of which there are up to five.
  void add_gate(const Bus &inputs, Net output, const std::function<bool(unsigned)> &function);
  void add_register(Net input, Net output, bool initial);
  void add_logic_block(const Bus &inputs, const Bus &outputs, Behaviour behaviour);
  // It runs at the first rising edge after an input has changed.
  void add_clocked_block(const Bus &inputs, const Bus &outputs, Behaviour behaviour);

  // Comes after the last addition, and before the first `drive`.
  void start();
  void drive(Net net, bool value);
  void tick();
  [[nodiscard]] bool read(Net net) const { return values_[net]; }
  [[nodiscard]] uint64_t read(const Bus &bus) const;

 private:
  struct Node {
    Bus inputs;
    Bus outputs;
    bool clocked;
    uint32_t truth_table;
    Behaviour behaviour;  // none for a gate or a register
  };

  // The speed is that of the caches, so the rest is small and lies in the order of the nodes.
  struct Reader {
    uint32_t node : 24;
    uint32_t input_mask : 8;
  };

  // A net, and its part of `readers_`.
  struct Wire {
    Net net;
    uint32_t first_reader;
    uint32_t end_reader;
  };

  struct Gate {
    uint32_t truth_table;
    Wire output;
  };

  void sort_nodes();
  void list_readers();
  void drive(const Wire &wire, bool value);
  template <typename Sink>
  void evaluate_stale(size_t first, size_t end, const Sink &sink);
  void settle();

  std::unordered_map<std::string, Net> names_;
  std::vector<uint8_t> values_;
  // After `start`, logic comes after what drives it, and the clocked nodes from `first_clocked_`.
  std::vector<Node> nodes_;
  size_t first_clocked_ = 0;
  std::vector<Gate> gates_;
  std::vector<uint8_t> inputs_;  // of each node; kIsBlock for a block
  std::vector<Wire> wires_;
  std::vector<Reader> readers_;
  std::vector<uint64_t> stale_;  // a bit for each node
  std::vector<std::pair<Wire, bool>> after_edge_;
};

#endif  // CAIRN_HW_FPGA_DV_CIRCUIT_H_
