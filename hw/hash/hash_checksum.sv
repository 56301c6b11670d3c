// SEC_CM: HASH.CTRL.CHECKSUM
// Records what the engine really did. The ROM derives the same value from what it meant the engine
// to do. Each input is watched where it takes effect, not where it is decided.
module hash_checksum
  import hash_pkg::*;
(
    input logic clk_i,

    input command_t command_i,
    input logic     retire_i,
    input logic     node_hashed_i,

    input logic        fetch_granted_i,
    input logic [31:2] fetch_address_i,

    output logic [31:0] checksum_o
);

  // Marsaglia's xorshift32. A plain sum would miss a digit that goes up while a checksum digit
  // goes down; this spreads each command over the word before the next one is added.
  function automatic logic [31:0] mix(logic [31:0] value);
    value ^= value << 13;
    value ^= value >> 17;
    value ^= value << 5;
    return value;
  endfunction

  // No reset: the ROM begins with the RESET command.
  logic [31:0] commands_q, addresses_q;
  logic [5:0] node_hashes_q;
  logic restart;

  assign restart = retire_i && command_i.op == OpReset;
  assign checksum_o = commands_q ^ addresses_q;

  always_ff @(posedge clk_i) begin
    if (restart) begin
      commands_q  <= '0;
      addresses_q <= '0;
    end else begin
      if (retire_i) begin
        commands_q <=
            mix(commands_q ^ command_i.argument ^ {command_i.op, 2'b0, node_hashes_q, 20'b0});
      end
      if (fetch_granted_i) addresses_q <= addresses_q + 32'(fetch_address_i);
    end

    if (retire_i) node_hashes_q <= '0;
    else if (node_hashed_i) node_hashes_q <= node_hashes_q + 1'b1;
  end

endmodule
