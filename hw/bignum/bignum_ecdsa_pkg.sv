// ECDSA P-256 verification (FIPS 186-5, section 6.4.2), up to but not including the comparison.
//
// Points are projective: (X : Y : Z) is (X/Z, Y/Z), and (0 : 1 : 0) is infinity. A factor common to
// all three coordinates changes nothing, so points need no conversion to Montgomery form.
//
// An instruction waits for a word that one of the last four beats writes. So the point formulas are
// interleaved, with a multiplication between most words and their first use.
package bignum_ecdsa_pkg;
  import bignum_base_pkg::*;
  import bignum_code_pkg::*;

  localparam int KeyX = Key, KeyY = Key + 1;
  localparam int R = Signature, S = Signature + 1;

  localparam int U1 = Result + 1, U2 = Result + 2;
  localparam int X = Result + 3, Y = Result + 4, Z = Result + 5;  // the running point
  localparam int X2 = Result + 6, Y2 = Result + 7, Z2 = Result + 8;  // the point to add to it
  localparam int T0 = Result + 9, T1 = T0 + 1, T2 = T0 + 2, T3 = T0 + 3, T4 = T0 + 4;

  // Three routines have their own names for the words from here to the table.
  localparam int Own = T4 + 1;
  // AddPoints
  localparam int XX = Own, YY = Own + 1, ZZ = Own + 2, XY = Own + 3, YZ = Own + 4, XZ = Own + 5;
  localparam int E = Own + 6, F = Own + 7, G = Own + 8;
  // DoublePoint
  localparam int Rise = Own, Run = Own + 1, YRun = Own + 2, B = Own + 3, H = Own + 4;
  localparam int RunCubed = Own + 5;
  // Invert
  localparam int Inverse = Own, Exponent = Own + 1, Powers = Own + 2;  // four of them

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

  localparam int Length = 179;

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

      require_less(Zero, Z),  // neither infinity, nor the (0 : 0 : 0) that a fault may leave
      accept_operands(),

      copy(Inverse, Z),
      call(Invert),
      mul(X, X, Inverse),
      mul(Y, Y, Inverse),
      modulo(ModN),
      add(Result, X, Zero),

      // SEC_CM: POINT.CONSISTENCY. A Z of 0 would have made the point (0, 0), which fails here too.
      modulo(ModP),
      call(CheckOnCurve),
      // Result was made before that check and is compared after it, so it is the x that passed.
      modulo(ModN),
      add(T0, X, Zero),
      require_equal(T0, Result),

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
      take_digit(U1, U2),
      // Both sequencers took it from one read, in which a flip would leave no trace in U1 or U2.
      require_digit(U1, U2),
      loop(DoublePoint, 2),
      copy(X2, TableX + Digit), copy(Y2, TableY + Digit), copy(Z2, TableZ + Digit),
      call(AddPoints),

    // The tangent's slope is Rise / Run = 3 (X - Z) (X + Z) / 2 Y Z. With B = 2 X Y Run and
    // H = Rise^2 - 2 B, the double is (H Run : Rise (B - H) - 2 (Y Run)^2 : Run^3).
    //
    // No point of the curve has Y = 0, so the one exception is infinity, which gives (0 : 0 : 0).
    // Where Run^3 is 0 the old coordinates are added to the new, which mends that. It also keeps a
    // fault that zeroes Y, Z or Run from making infinity, and so dropping the scalars' top digits.
    // The formula does not use b: it takes a point that is off the curve to another that is.
    routine(DoublePoint),
      sub(T0, X, Z), add(T1, X, Z), add(Run, Y, Y), add(B, X, X),
      mul(Run, Run, Z),
      mul(Rise, T0, T1),
      mul(YRun, Y, Run),            add(T0, Rise, Rise),
      mul(RunCubed, Run, Run),      add(Rise, Rise, T0),
      mul(B, B, YRun),              add(T1, YRun, YRun),
      mul(H, Rise, Rise),           add(T0, B, B),
      mul(RunCubed, RunCubed, Run), sub(H, H, T0),
      mul(T1, T1, YRun),            sub(B, B, H),
      copy_if_zero(X, RunCubed, X), copy_if_zero(Y, RunCubed, Y), copy_if_zero(Z, RunCubed, Z),
      mul(T2, H, Run),              sub(Y, Y, T1), add(Z, Z, RunCubed),
      mul(T3, Rise, B),             add(X, X, T2), add(Y, Y, T3),

    // The complete addition law of Renes, Costello and Batina, for a = -3. It holds for equal and
    // opposite points and for infinity, so there is no special case for a fault to steer into.
    //
    // XX = X X2 and XY = X Y2 + X2 Y, and so on. With E = 3 (XX - ZZ), F = 3 (b XZ - XX - 3 ZZ) and
    // G = 3 (XZ - b ZZ), the sum is
    //   (XY (YY + G) - YZ F : (YY + G) (YY - G) + E F : YZ (YY - G) + XY E).
    routine(AddPoints),
      mul(XX, X, X2),         add(XZ, X, Z), add(T0, X2, Z2),
      mul(ZZ, Z, Z2),         add(XY, X, Y), add(T1, X2, Y2), add(YZ, Y, Z), add(T2, Y2, Z2),
      mul(XZ, XZ, T0),        add(T0, XX, ZZ), add(T3, ZZ, ZZ), sub(E, XX, ZZ),
      mul(YY, Y, Y2),         sub(XZ, XZ, T0), add(T3, T3, ZZ), add(T4, E, E),
      mul(G, CurveB, ZZ),     add(E, E, T4), add(T3, T3, XX), add(XX, XX, YY), add(ZZ, ZZ, YY),
      mul(F, CurveB, XZ),     sub(G, XZ, G),
      mul(XY, XY, T1),        sub(F, F, T3), add(T0, G, G),
      mul(YZ, YZ, T2),        sub(XY, XY, XX), add(G, G, T0), add(T1, F, F),
      mul(Z, XY, E),          add(F, F, T1), sub(YZ, YZ, ZZ), add(T0, YY, G), sub(T1, YY, G),
      mul(Y, E, F),
      mul(X, XY, T0),
      mul(T2, YZ, F),
      mul(T3, YZ, T1),        sub(X, X, T2),
      mul(T4, T0, T1),        add(Z, Z, T3), add(Y, Y, T4),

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
      take_digit(Zero, Exponent),
      mul(Inverse, Inverse, Inverse),
      mul(Inverse, Inverse, Inverse),
      mul(Inverse, Inverse, Powers + Digit),

    end_of_program()
  };
  // verilog_format: on

endpackage
