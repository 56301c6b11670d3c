// The SHA-256 compression function, at one round a cycle.
//
// Step 0 takes the first word and loads the state. Step t runs round t - 1, and takes word t while
// t is below 16. One more cycle adds the result into its context. A block that goes on from that
// context shares the cycle, so a long message costs 65 cycles a block and a lone block 66.
module sha256_core
  import sha256_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        word_valid_i,
    input  block_word_t word_i,
    output logic        word_ready_o,
    output logic        last_word_o,

    output logic         idle_o,
    output logic         digest_written_o,
    output logic [255:0] digest_o
);

  logic [6:0] step_q;
  logic adding_q, advance;
  context_e from_q, to_q;

  state_t working_q, seed_q, stream_q, node_q, base;
  logic [15:0][31:0] schedule_q;  // Index 0 is the newest word.

  assign word_ready_o = adding_q ? word_i.from == to_q : step_q < 16;
  assign last_word_o = step_q == 15;
  assign advance = step_q >= 16 || (word_valid_i && word_ready_o);
  assign idle_o = step_q == '0 && !adding_q;
  assign digest_written_o = adding_q && to_q == ContextDigest;

  always_comb begin
    unique case (adding_q ? from_q : word_i.from)
      ContextSeed: base = seed_q;
      ContextStream: base = stream_q;
      ContextNode: base = node_q;
      default: base = InitialState;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      step_q   <= '0;
      adding_q <= 1'b0;
    end else begin
      adding_q <= step_q[6];
      if (advance) step_q <= step_q[6] ? '0 : step_q + 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (advance) begin
      if (step_q == '0) from_q <= word_i.from;
      if (last_word_o) to_q <= word_i.to;
      schedule_q <= {
        schedule_q[14:0],
        step_q < 16 ? word_i.data : expand(
            schedule_q[15], schedule_q[14], schedule_q[6], schedule_q[1]
        )
      };
    end

    if (adding_q) begin
      automatic state_t sum = add_states(base, working_q);
      working_q <= sum;
      unique case (to_q)
        ContextSeed: seed_q <= sum;
        ContextStream: stream_q <= sum;
        ContextNode: node_q <= sum;
        default: digest_o <= sum;
      endcase
    end else if (advance) begin
      if (step_q == '0) working_q <= base;
      else working_q <= run_round(working_q, step_q[5:0] - 1'b1, schedule_q[0]);
    end
  end

endmodule
