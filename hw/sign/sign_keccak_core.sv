// Keccak-f[1600] at one round a cycle, on a state of one share or of three.
//
// SEC_CM: SIGN.KECCAK.MASKED
// No gate sees all three shares, so a glitch cannot join them: each share's next value comes from
// the other two alone. That is why a state that waits passes its shares round instead of holding.
module sign_keccak_core
  import keccak_pkg::*;
  import sign_chi_pkg::*;
  import sign_pkg::entropy_t;
#(
    parameter int unsigned Shares = 3
) (
    input logic clk_i,
    input logic rst_ni,

    input entropy_t entropy_i,

    // While the core is not running, the state becomes itself or zero, XOR the block.
    input logic   clear_i,
    input state_t block_i[Shares],
    input logic   start_i,

    output logic         running_o,
    output logic         last_round_o,
    output logic         error_o,
    output logic [511:0] digest_o    [Shares]
);

  logic [4:0] round_q, round_inverse_d, round_inverse_q;
  state_t state_q[Shares];

  assign running_o = round_q != '0;
  assign last_round_o = round_q >= 5'(Rounds);
  always_comb for (int i = 0; i < Shares; i++) digest_o[i] = state_q[i][7:0];

  // A permutation that is cut short can be inverted, and its input is a key.
  assign error_o = round_q != ~round_inverse_q;

  cairn_barrier #(
      .Width(5)
  ) u_inverse_barrier (
      .in_i (last_round_o ? '1 : round_inverse_q - 1'b1),
      .out_o(round_inverse_d)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      round_q <= '0;
      round_inverse_q <= '1;
    end else if (running_o || start_i) begin
      round_q <= last_round_o ? '0 : round_q + 1'b1;
      round_inverse_q <= round_inverse_d;
    end
  end

  if (Shares == 1) begin : gen_plain
    logic unused_entropy;
    assign unused_entropy = ^entropy_i;

    always_ff @(posedge clk_i) begin
      if (running_o) state_q[0] <= run_round(state_q[0], round_q);
      else state_q[0] <= (clear_i ? '0 : state_q[0]) ^ block_i[0];
    end
  end else begin : gen_masked
    // Two of the old shares are uniform, so they can mask the whole of a new state. They move by a
    // word: in place, the change in the third share would be the old state itself. After reset, 50
    // cycles of this make every mask fresh.
    function automatic state_t reused(state_t share, logic [31:0] fresh);
      logic [1599:0] bits = share;
      return {bits[1567:0], bits[1599:1568] ^ fresh};
    endfunction

    always_ff @(posedge clk_i) begin
      if (running_o) begin
        // verilog_lint: waive-start always-ff-non-blocking
        // These are all locals. As a function of whole states, a round simulates far slower.
        automatic lanes_t mixed[3];
        for (int share = 0; share < 3; share++) mixed[share] = run_linear_steps(state_q[share]);
        for (int i = 0; i < 25; i++) begin
          // The rows form one chain, through the planes and then along the lanes. Its first
          // guards are fresh.
          automatic lane_t b = mixed[1][(i+20)%25], c = mixed[2][(i+20)%25];
          if (i < 5) b = {b[62:0], entropy_i.guards[i%2]};
          if (i < 5) c = {c[62:0], entropy_i.guards[2+i%2]};
          for (int share = 0; share < 3; share++) begin
            automatic lane_t p0 = mixed[(share+1)%3][i], lane;
            automatic lane_t p1 = mixed[(share+1)%3][i/5*5+(i+1)%5];
            automatic lane_t p2 = mixed[(share+1)%3][i/5*5+(i+2)%5];
            automatic lane_t q1 = mixed[(share+2)%3][i/5*5+(i+1)%5];
            automatic lane_t q2 = mixed[(share+2)%3][i/5*5+(i+2)%5];
            lane = chi_share(p0, p1, p2, q1, q2) ^ guard(share, i % 5, b, c);
            if (share == 0 && i == 0) lane ^= round_constant(round_q);
            state_q[share][i] <= lane;
          end
        end
        // verilog_lint: waive-stop always-ff-non-blocking
      end else if (clear_i) begin
        automatic state_t b = reused(state_q[1], entropy_i.masks[0]);
        automatic state_t c = reused(state_q[2], entropy_i.masks[1]);
        state_q <= '{b ^ c ^ block_i[1], c ^ block_i[2], b ^ block_i[0]};
      end else begin
        for (int i = 0; i < 3; i++) state_q[i] <= state_q[(i+1)%3] ^ block_i[(i+1)%3];
      end
    end
  end

endmodule
