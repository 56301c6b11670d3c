// The last unbroken run of addresses that the hash engine fetched in one pass.
module gate_witness
  import cairn_bus_pkg::*;
  import gate_pkg::*;
#(
    parameter pass_e Pass = PassFirst
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic       clear_i,
    input  fetch_req_t hashed_i,
    output range_t     run_o,
    output logic       fault_o
);

  logic [31:0] addr;
  assign addr = {hashed_i.addr, 2'b00};

  // A fetch of the next word extends the run. Any other starts it again.
  range_t run_d;
  assign run_d = '{start: addr == run_o.limit ? run_o.start : addr, limit: addr + 32'd4};

  gate_range_reg u_run (
      .clk_i,
      .rst_ni,
      .clear_i,
      .write_i(hashed_i.valid && hashed_i.pass == Pass),
      .range_i(run_d),
      .range_o(run_o),
      .fault_o
  );

endmodule
