// The notation in which the bignum engine's programs are written. op_e says what each one does.
package bignum_code_pkg;
  import bignum_base_pkg::*;

  // An address is an int here so that programs can do arithmetic on it.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic instruction_t encode(op_e op, int d, int a, int b);
    return {op, operand_t'(d), operand_t'(a), operand_t'(b)};
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  function automatic instruction_t routine(routine_t name);
    return encode(OpRoutine, int'(name), 0, 0);
  endfunction

  function automatic instruction_t loop(routine_t name, int turns);
    return encode(OpCall, int'(name), turns - 1, 0);
  endfunction

  function automatic instruction_t call(routine_t name);
    return loop(name, 1);
  endfunction

  function automatic instruction_t finish();
    return encode(OpFinish, 0, Zero, Zero);
  endfunction

  function automatic instruction_t modulo(modulus_e modulus);
    return encode(OpModulus, int'(modulus), 0, 0);
  endfunction

  function automatic instruction_t accept_operands();
    return encode(OpAccept, 0, 0, 0);
  endfunction

  // The two instructions after it must not use Digit: they are fetched before it is known.
  function automatic instruction_t take_digit(int a, int b);
    return encode(OpDigit, 0, a, b);
  endfunction

  function automatic instruction_t add(int d, int a, int b);
    return encode(OpAdd, d, a, b);
  endfunction

  function automatic instruction_t sub(int d, int a, int b);
    return encode(OpSub, d, a, b);
  endfunction

  function automatic instruction_t mul(int d, int a, int b);
    return encode(OpMul, d, a, b);
  endfunction

  function automatic instruction_t complement(int d, int a);
    return encode(OpNot, d, Zero, a);
  endfunction

  function automatic instruction_t copy_if_zero(int d, int tested, int a);
    return encode(OpIfZero, d, tested, a);
  endfunction

  function automatic instruction_t carry_in(int a);
    return encode(OpCarry, 0, a, Zero);
  endfunction

  function automatic instruction_t sum(int d, int a, int b);
    return encode(OpSum, d, a, b);
  endfunction

  function automatic instruction_t carry_out(int d);
    return sum(d, Zero, Zero);
  endfunction

  // Only while the carry is 0.
  function automatic instruction_t copy(int d, int a);
    return sum(d, a, Zero);
  endfunction

  function automatic instruction_t mac(int d, int a, int b);
    return encode(OpMac, d, a, b);
  endfunction

  function automatic instruction_t require_digit(int a, int b);
    return encode(OpRequireDigit, 0, a, b);
  endfunction

  function automatic instruction_t require_equal(int a, int b);
    return encode(OpRequireEqual, 0, a, b);
  endfunction

  function automatic instruction_t require_less(int a, int b);
    return encode(OpRequireLess, 0, a, b);
  endfunction

  // Ends the last routine of a program. Only the first mention of a routine starts it.
  function automatic instruction_t end_of_program();
    return routine(Main);
  endfunction

endpackage
