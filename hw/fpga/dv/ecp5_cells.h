// Models of the cells to which Yosys maps a design for the ECP5.
#ifndef CAIRN_HW_FPGA_DV_ECP5_CELLS_H_
#define CAIRN_HW_FPGA_DV_ECP5_CELLS_H_

#include <vector>

#include "hw/fpga/dv/blif.h"
#include "hw/fpga/dv/circuit.h"

// Throws on a cell or a mode that has no model, and on any clock but `clk_i`.
void add_ecp5_cells(const std::vector<Cell> &cells, Circuit &circuit);

#endif  // CAIRN_HW_FPGA_DV_ECP5_CELLS_H_
