// The signing engine on the simulator's bench, with a generator for its randomness.
module cairn_sim_signer
  import cairn_bus_pkg::*;
#(
    parameter bit Masked = 1'b1
) (
    input logic clk_i,
    input logic rst_ni,

    input  reg_req_t      reg_i,
    output reg_rsp_t      reg_o,
    output identity_req_t identity_o,
    input  identity_rsp_t identity_i,

    // The core waits for the engine, and will for at least another cycle.
    output logic awaited_o
);

  import "DPI-C" function longint unsigned cairn_sim_seed();

  // SplitMix64. It is no cryptographic generator, and no part of the chip.
  function automatic logic [63:0] mixed(logic [63:0] count);
    count = (count ^ count >> 30) * 64'hbf58_476d_1ce4_e5b9;
    count = (count ^ count >> 27) * 64'h94d0_49bb_1331_11eb;
    return count ^ count >> 31;
  endfunction

  logic [63:0] count_q;
  sign_pkg::entropy_t entropy_q;
  initial count_q = cairn_sim_seed();

  always @(posedge clk_i) begin
    count_q   <= count_q + 64'h9e37_79b9_7f4a_7c15;
    entropy_q <= {4'(mixed(~count_q)), mixed(count_q)};
  end

  logic busy, unused_alert;
  assign awaited_o = busy && reg_i.valid && !reg_i.write && !reg_o.ready;

  sign_engine #(
      .Masked(Masked)
  ) u_engine (
      .entropy_i(entropy_q),
      .busy_o   (busy),
      .alert_o  (unused_alert),
      .*
  );

endmodule
