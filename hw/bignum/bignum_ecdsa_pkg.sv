// ECDSA P-256 verification (FIPS 186-5, section 6.4.2), up to but not including the comparison.
//
// Points are projective: (X : Y : Z) is (X/Z, Y/Z), and (0 : 1 : 0) is infinity. A factor common to
// all three coordinates changes nothing, so points need no conversion to Montgomery form.
package bignum_ecdsa_pkg;
  import bignum_base_pkg::*;
  import bignum_code_pkg::*;

  localparam int KeyX = Key, KeyY = Key + 1;
  localparam int R = Signature, S = Signature + 1;

  localparam int U1 = Result + 1, U2 = Result + 2;
  localparam int X = Result + 3, Y = Result + 4, Z = Result + 5;  // the running point
  localparam int X2 = Result + 6, Y2 = Result + 7, Z2 = Result + 8;  // the point to add to it
  localparam int T0 = Result + 9, T1 = T0 + 1, T2 = T0 + 2, T3 = T0 + 3, T4 = T0 + 4, T5 = T0 + 5;
  localparam int Inverse = T5 + 1, Exponent = T5 + 2;
  localparam int Powers = T0;  // four words, while Invert runs

  // Entry 4i + j is iG + jQ.
  localparam int TableX = StoreWords - 48, TableY = TableX + 16, TableZ = TableY + 16;

  localparam int Digits = WordBits / 2;

  typedef enum routine_t {
    CheckOperands = Main + 1,
    CheckOnCurve,
    CheckScalars,
    LoadInfinity,
    TabulateKey,
    TabulateBase,
    LadderStep,
    DoublePoint,
    AddPoints,
    Invert,
    InvertStep
  } routine_e;

  localparam int Length = 149;

  // verilog_format: off
  localparam instruction_t Code[Length] = '{
    routine(Main),
      call(CheckOperands),

      modulo(ModN),
      copy(Inverse, S),
      call(Invert),
      mul(U1, Digest, Inverse),  // also reduces a digest of n or more
      mul(U2, R, Inverse),

      modulo(ModP),
      call(LoadInfinity),
      loop(TabulateKey, 4),
      loop(TabulateBase, 12),
      call(LoadInfinity),
      loop(LadderStep, Digits),

      copy(Inverse, Z),
      call(Invert),
      mul(X, X, Inverse),
      mul(Y, Y, Inverse),
      // SEC_CM: POINT.CONSISTENCY. Infinity has become (0, 0), which fails here too.
      call(CheckOnCurve),
      modulo(ModN),
      add(Result, X, Zero),

      // SEC_CM: OPERAND.CONSISTENCY
      call(CheckScalars),
      call(CheckOperands),
      finish(),

    routine(CheckOperands),
      require_less(Zero, R),
      require_less(R, Order),
      require_less(Zero, S),
      require_less(S, Order),
      require_less(KeyX, Prime),
      require_less(KeyY, Prime),
      modulo(ModP),
      copy(X, KeyX),
      copy(Y, KeyY),
      call(CheckOnCurve),

    // Y^2 = X^3 - 3X + b, with every term divided by W^2.
    routine(CheckOnCurve),
      mul(T0, One, One),
      mul(T1, X, X),
      sub(T1, T1, T0),
      sub(T1, T1, T0),
      sub(T1, T1, T0),
      mul(T1, T1, X),
      mul(T0, T0, One),
      mul(T0, T0, CurveB),
      add(T1, T1, T0),
      mul(T0, Y, Y),
      mul(T0, T0, One),
      require_equal(T0, T1),

    // u1 * s = digest and u2 * s = r. The ladder read its digits from these very words.
    routine(CheckScalars),
      mul(T0, U1, S),
      mul(T1, Digest, One),
      require_equal(T0, T1),
      mul(T0, U2, S),
      mul(T1, R, One),
      require_equal(T0, T1),

    routine(LoadInfinity),
      copy(X, Zero), copy(Y, One), copy(Z, Zero),

    routine(TabulateKey),
      copy(TableX + Index, X), copy(TableY + Index, Y), copy(TableZ + Index, Z),
      copy(X2, KeyX), copy(Y2, KeyY), copy(Z2, One),
      call(AddPoints),

    routine(TabulateBase),
      copy(X, TableX + Index), copy(Y, TableY + Index), copy(Z, TableZ + Index),
      copy(X2, BaseX), copy(Y2, BaseY), copy(Z2, One),
      call(AddPoints),
      copy(TableX + 4 + Index, X), copy(TableY + 4 + Index, Y), copy(TableZ + 4 + Index, Z),

    // Two bits of each scalar at once.
    routine(LadderStep),
      loop(DoublePoint, 2),
      take_digit(U1, U2),
      copy(X2, TableX + Digit), copy(Y2, TableY + Digit), copy(Z2, TableZ + Digit),
      call(AddPoints),

    routine(DoublePoint),
      copy(X2, X), copy(Y2, Y), copy(Z2, Z),
      call(AddPoints),

    // The complete addition law of Renes, Costello and Batina, for a = -3. It holds for equal and
    // opposite points and for infinity, so there is no special case for a fault to steer into.
    routine(AddPoints),
      mul(T0, X, X2), mul(T1, Y, Y2), mul(T2, Z, Z2),
      // T3 = X Y2 + X2 Y,  T4 = Y Z2 + Y2 Z,  Y = X Z2 + X2 Z
      add(T3, X, Y), add(T5, X2, Y2), mul(T3, T3, T5), sub(T3, T3, T0), sub(T3, T3, T1),
      add(T4, Y, Z), add(T5, Y2, Z2), mul(T4, T4, T5), sub(T4, T4, T1), sub(T4, T4, T2),
      add(Y, X, Z), add(T5, X2, Z2), mul(Y, Y, T5), sub(Y, Y, T0), sub(Y, Y, T2),
      // Z, X = T1 -, + 3 (Y - b T2)
      mul(Z, CurveB, T2), sub(X, Y, Z), add(Z, X, X), add(X, X, Z), sub(Z, T1, X), add(X, T1, X),
      // T2 = 3 T2
      add(T1, T2, T2), add(T2, T1, T2),
      // Y = 3 (b Y - T2 - T0)
      mul(Y, CurveB, Y), sub(Y, Y, T2), sub(Y, Y, T0), add(T1, Y, Y), add(Y, T1, Y),
      // T0 = 3 T0 - T2
      add(T1, T0, T0), add(T0, T1, T0), sub(T0, T0, T2),
      // X, Y, Z = T3 X - T4 Y,  X Z + T0 Y,  T4 Z + T3 T0
      mul(T1, T4, Y), mul(T2, T0, Y),
      mul(Y, X, Z), add(Y, Y, T2),
      mul(X, T3, X), sub(X, X, T1),
      mul(Z, T4, Z), mul(T1, T3, T0), add(Z, Z, T1),

    // Inverse = W / Inverse mod m, as the power m - 2. Multiplying by it then divides exactly.
    routine(Invert),
      sub(Exponent, Zero, One),
      complement(Powers, Exponent),  // W - m, the Montgomery form of 1
      sub(Exponent, Exponent, One),
      copy(Powers + 1, Inverse),
      mul(Powers + 2, Powers + 1, Inverse),
      mul(Powers + 3, Powers + 2, Inverse),
      copy(Inverse, Powers),
      loop(InvertStep, Digits),
      mul(Inverse, Inverse, One),

    routine(InvertStep),
      mul(Inverse, Inverse, Inverse),
      mul(Inverse, Inverse, Inverse),
      take_digit(Zero, Exponent),
      mul(Inverse, Inverse, Powers + Digit),

    end_of_program()
  };
  // verilog_format: on

endpackage
