// Reads the cells of a flat netlist, as Yosys's `write_blif -param -noalias -impltf` gives them.
#ifndef CAIRN_HW_FPGA_DV_BLIF_H_
#define CAIRN_HW_FPGA_DV_BLIF_H_

#include <map>
#include <string>
#include <vector>

struct Cell {
  // A plain connection has the type "wire", and the pins A and Z.
  std::string type;
  std::map<std::string, std::string> net_of_pin;
  // Text without its quotes, or binary digits with the highest first.
  std::map<std::string, std::string> parameters;
};

std::vector<Cell> read_blif(const std::string &path);

#endif  // CAIRN_HW_FPGA_DV_BLIF_H_
