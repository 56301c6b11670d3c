// The kinds of port that a device has.
package cairn_bus_pkg;

  // Register port. The requester holds a request unchanged until the cycle in which `ready` is
  // high; `error` and `rdata` count in that same cycle. Holding `ready` low is how a device
  // stalls the CPU. Every access is a whole, aligned word.
  typedef struct packed {
    logic        valid;
    logic        write;
    logic [11:0] offset;
    logic [31:0] wdata;
  } reg_req_t;

  typedef struct packed {
    logic        ready;
    logic        error;
    logic [31:0] rdata;
  } reg_rsp_t;

  // Which of the two hashes of an image a fetch belongs to. The gate listens for these.
  typedef enum logic [1:0] {
    PassNone   = 2'b00,
    PassFirst  = 2'b01,
    PassSecond = 2'b10
  } pass_e;

  // Fetch port, for reading SRAM and flash. A request is held until `grant`. Each granted request
  // gets one response, in order, in some later cycle; the requester always has room for it.
  typedef struct packed {
    logic        valid;
    pass_e       pass;
    logic [31:2] addr;
  } fetch_req_t;

  typedef struct packed {
    logic        grant;
    logic        rvalid;
    logic        error;
    logic [31:0] rdata;
  } fetch_rsp_t;

  // Identity port, by which the signing engine reads what it derives a key from. A request is held
  // until its answer, and the words are asked for in order.
  typedef struct packed {
    logic       valid;
    logic [4:0] index;
  } identity_req_t;

  typedef struct packed {
    logic        valid;
    logic [31:0] word;
    logic        usable;  // It counts once every word has been read.
  } identity_rsp_t;

endpackage
