// RSAVP1 (RFC 8017, section 5.2.2) for a 3072-bit modulus n and e = 65537.
//
// Numbers are RsaWords long, and are multiplied in Montgomery's way with R = 2^3072.
//
// SEC_CM: RSA.RESIDUE.CONSISTENCY. The residue of a number v is v * W / R modulo P-256's prime.
// Each step below is an identity between integers, such as Sum * R = X * Factor + quotient * n, so
// it holds between residues too. Expected follows X in that way from the first step to the last
// without ever reading it, and the result must have that residue.
package bignum_rsa_pkg;
  import bignum_base_pkg::*;
  import bignum_code_pkg::*;

  localparam int X = Result;  // the running value, always below n
  localparam int Factor = X + RsaWords;
  localparam int Sum = Factor + RsaWords + 1;  // the word below takes what a row shifts out
  localparam int SumTop = Sum + RsaWords, SumOverflow = SumTop + 1;
  localparam int Temp = SumOverflow + 1, Unused = Temp + 1;
  localparam int NegInverse = Temp + 2;  // -1/n mod W
  localparam int Quotient = Temp + 3;
  localparam int Residue = Temp + 4, Expected = Temp + 5;
  localparam int KeyResidue = Temp + 6, SignatureResidue = Temp + 7;
  localparam int IsBelow = Temp + 8;  // 1 - Quotient, while Reduce runs

  // R/2 doubled 25 times is the Montgomery form of 2^24, and 24 * 2^7 = 3072.
  localparam int SetupDoublings = 25, SetupSquarings = 7;

  typedef enum routine_t {
    CheckOperands = Main + 1,
    NewtonStep,
    Double,
    Square,
    TimesSignature,
    Multiply,
    MultiplyRow,
    Reduce,
    Compare,
    ClearX,
    ClearSum,
    SumFromX,
    SumFromSignature,
    SumFromTwiceX,
    FactorFromX,
    FactorFromSignature,
    AddProduct,
    AddMultiple,
    CompareWord,
    SubtractWord,
    FoldKey,
    FoldSum
  } routine_e;

  localparam int Length = 130;

  // verilog_format: off
  localparam instruction_t Code[Length] = '{
    routine(Main),
      modulo(ModP),
      copy(NegInverse, One),
      loop(NewtonStep, $clog2(WordBits)),
      call(CheckOperands),
      accept_operands(),
      copy(KeyResidue, Residue),
      copy(SignatureResidue, Temp),

      loop(ClearX, RsaWords),
      copy(X + RsaWords - 1, TopBit),
      copy(Expected, TopBit),
      loop(Double, SetupDoublings),
      loop(Square, SetupSquarings),  // R^2

      call(TimesSignature),  // signature * R
      loop(Square, 16),
      call(TimesSignature),

      loop(SumFromX, RsaWords),
      copy(SumTop, Zero),
      call(Compare),
      require_equal(Quotient, Zero),
      copy(Residue, Zero), loop(FoldSum, RsaWords), add(Residue, Residue, Zero),
      require_equal(Residue, Expected),

      // SEC_CM: OPERAND.CONSISTENCY
      call(CheckOperands),
      require_equal(KeyResidue, Residue),
      require_equal(SignatureResidue, Temp),
      finish(),

    // Leaves the residues of n and the signature in Residue and Temp.
    routine(CheckOperands),
      // Only an odd n has an inverse.
      carry_in(One), mac(Temp, Key, NegInverse), carry_out(Unused),
      require_equal(Temp, Zero),
      // n has 3072 bits.
      complement(Temp, Key + RsaWords - 1),
      require_less(Temp, TopBit),
      // The signature is below n.
      loop(SumFromSignature, RsaWords),
      copy(SumTop, Zero),
      call(Compare),
      require_equal(Quotient, Zero),
      copy(Residue, Zero), loop(FoldSum, RsaWords), add(Temp, Residue, Zero),
      copy(Residue, Zero), loop(FoldKey, RsaWords), add(Residue, Residue, Zero),

    // y = y (n y + 2) doubles the number of low bits in which n y = -1.
    routine(NewtonStep),
      carry_in(One), carry_in(One), mac(Temp, Key, NegInverse), carry_out(Unused),
      mac(NegInverse, NegInverse, Temp), carry_out(Unused),

    routine(Double),
      loop(SumFromTwiceX, RsaWords),
      carry_out(SumTop),
      add(Expected, Expected, Expected),
      call(Reduce),

    routine(Square),
      loop(FactorFromX, RsaWords),
      mul(Expected, Expected, Expected),
      call(Multiply),
      call(Reduce),

    routine(TimesSignature),
      loop(FactorFromSignature, RsaWords),
      mul(Expected, Expected, SignatureResidue),
      call(Multiply),
      call(Reduce),

    // Sum = X * Factor / R mod n, or that plus n.
    routine(Multiply),
      loop(ClearSum, RsaWords + 1),
      copy(Residue, Zero),
      loop(MultiplyRow, RsaWords),
      mul(Temp, Residue, KeyResidue),
      add(Expected, Expected, Temp),

    // Sum = (Sum + X * a word of Factor + n * Quotient) / W, where Quotient makes that exact.
    routine(MultiplyRow),
      loop(AddProduct, RsaWords),
      sum(SumTop, SumTop, Zero), carry_out(SumOverflow),
      mac(Quotient, Sum, NegInverse), carry_out(Unused),
      loop(AddMultiple, RsaWords),
      sum(SumTop - 1, SumTop, Zero), sum(SumTop, SumOverflow, Zero),
      mul(Residue, Residue, One), add(Residue, Residue, Quotient),

    // X = Sum mod n, for a Sum below 2n.
    routine(Reduce),
      call(Compare),
      sub(IsBelow, One, Quotient),
      carry_in(Quotient), loop(SubtractWord, RsaWords), carry_out(Unused),
      mac(Temp, Quotient, KeyResidue),
      sub(Expected, Expected, Temp),

    // Quotient = 1 if Sum is n or more, else 0.
    routine(Compare),
      carry_in(One), loop(CompareWord, RsaWords), sum(Quotient, SumTop, Zero),

    // The rest are loop bodies over one word.
    routine(ClearX),              copy(X + Index, Zero),
    routine(ClearSum),            copy(Sum + Index, Zero),
    routine(SumFromX),            copy(Sum + Index, X + Index),
    routine(SumFromSignature),    copy(Sum + Index, Signature + Index),
    routine(SumFromTwiceX),       sum(Sum + Index, X + Index, X + Index),
    routine(FactorFromX),         copy(Factor + Index, X + Index),
    routine(FactorFromSignature), copy(Factor + Index, Signature + Index),

    routine(AddProduct),
      carry_in(Sum + Index), mac(Sum + Index, X + Index, Factor + OuterIndex),

    routine(AddMultiple),
      carry_in(Sum + Index), mac(Sum - 1 + Index, Key + Index, Quotient),

    routine(CompareWord),
      complement(Temp, Key + Index), sum(Unused, Sum + Index, Temp),

    routine(SubtractWord),
      complement(Temp, Key + Index), copy_if_zero(Temp, IsBelow, Temp),
      sum(X + Index, Sum + Index, Temp),

    // Horner's rule in 1/W. Residue may end at p or above, so callers reduce it.
    routine(FoldKey),
      mul(Residue, Residue, One), add(Residue, Residue, Key + Index),

    routine(FoldSum),
      mul(Residue, Residue, One), add(Residue, Residue, Sum + Index),

    end_of_program()
  };
  // verilog_format: on

endpackage
