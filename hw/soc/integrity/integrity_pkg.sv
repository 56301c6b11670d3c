// The system bus, on which every address and every word travels with seven check bits.
//
// A request is held until its grant, and is answered in the cycle after it. The core's two buses may
// answer later, and withhold their grant until they do. Addresses are physical.
package integrity_pkg;

  // A word under Ibex's own code, so that the core can check it too.
  typedef struct packed {
    logic [6:0]  check;
    logic [31:0] data;
  } word_t;

  // The words in both are bound to the address.
  typedef struct packed {
    logic        valid;
    logic        write;
    logic [3:0]  be;
    logic [6:0]  addr_check;
    logic [31:2] addr;
    word_t       word;
  } request_t;

  // All zeros unless it is valid, so that the targets' answers can be ORed together.
  typedef struct packed {
    logic  valid;
    logic  error;
    word_t word;
  } response_t;

  function automatic word_t encode(logic [31:0] data);
    return prim_secded_pkg::prim_secded_inv_39_32_enc(data);
  endfunction

  function automatic logic [6:0] check_bits(logic [31:0] data);
    return 7'(encode(data) >> 32);
  endfunction

  function automatic logic is_codeword(word_t word);
    return word.check == check_bits(word.data);
  endfunction

  // SEC_CM: BUS.ADDRESS.BINDING
  // A word that is bound to one address is no codeword when it is unbound from another. Binding
  // twice unbinds.
  function automatic word_t bind_to(logic [31:2] addr, logic error, word_t word);
    return '{check: word.check ^ check_bits({addr, 1'b0, error}), data: word.data};
  endfunction

  function automatic logic [6:0] addr_check(logic [31:2] addr, logic write, logic [3:0] be);
    return check_bits({addr, write, ^be});
  endfunction

  // SEC_CM: BUS.REQUEST.INTEGRITY
  function automatic logic is_damaged(request_t request);
    if (!request.valid) return 1'b0;
    if (request.addr_check != addr_check(request.addr, request.write, request.be)) return 1'b1;
    return request.write && !is_codeword(bind_to(request.addr, 1'b0, request.word));
  endfunction

  // From a memory that stores its check bits.
  function automatic response_t stored_response(word_t word);
    return '{valid: 1'b1, error: 1'b0, word: word};
  endfunction

  // From any other target.
  function automatic response_t response(logic [31:2] addr, logic error, logic [31:0] data);
    return '{valid: 1'b1, error: error, word: bind_to(addr, error, encode(data))};
  endfunction

endpackage
