// A memory's answer to one initiator: its word in the cycle after the grant, and otherwise zeros.
module cairn_read_answer
  import integrity_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic      granted_i,
    input  word_t     word_i,
    output response_t response_o
);

  // SEC_CM: MEMORY.ANSWER.REDUN
  // A memory keeps its last word, which may be the attacker's. With one flip-flop to say whose it
  // is, a flip would OR that word into another target's answer, such as an instruction of the ROM.
  logic granted_q, refused_q, refused_d;

  cairn_barrier u_barrier (
      .in_i (!granted_i),
      .out_o(refused_d)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {granted_q, refused_q} <= 2'b01;
    else {granted_q, refused_q} <= {granted_i, refused_d};
  end

  assign response_o = granted_q && !refused_q ? stored_response(word_i) : '0;

endmodule
