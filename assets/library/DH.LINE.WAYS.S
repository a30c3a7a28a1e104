* DH.LINE.WAYS: the ways into the loops. DH.LINE brings this in.
* They are listed by phases passed: R3 is rightwards at phase 3.
* A tail never has a seventh.

* A way takes the offset of the pixel's first dot in Y, and goes to
* the piece that the loop draws first.

DH_WAY    MAC               ;place in the loop;its first piece
          LDX  DH_ERROR
          DO   DH_MASK_]2-DH_MASK_AUX3
          ELSE
          INY
          FIN
          IF   A,]2
          DH_BANK AUX
          FIN
          JMP  ]1
          <<<

DH_WIDE_WAYS_RIGHT
          DA   :R0,:R1,:R2,:R3,:R4,:R5,:R6
:R0       LDX  DH_ERROR     ;This loop starts in main memory
          JMP  DH_RIGHT_CELL
:R1       DH_WAY DH_WIDE_R1;AUX1
:R2       DH_WAY DH_WIDE_R2;MAIN2
:R3       DH_WAY DH_WIDE_R3;MAIN3
:R4       DH_WAY DH_WIDE_R4;AUX4
:R5       DH_WAY DH_WIDE_R5;AUX5
:R6       DH_WAY DH_WIDE_R6;MAIN6

DH_WIDE_WAYS_LEFT
          DA   :L6,:L5,:L4,:L3,:L2,:L1,:L0
:L6       DH_WAY DH_WIDE_L6;MAIN6
:L5       DH_WAY DH_WIDE_L5;MAIN5
:L4       DH_WAY DH_WIDE_L4;AUX4
:L3       DH_WAY DH_WIDE_L3;AUX3
:L2       DH_WAY DH_WIDE_L2;MAIN2
:L1       DH_WAY DH_WIDE_L1;MAIN1
:L0       DH_WAY DH_WIDE_L0;AUX0

DH_TAIL_WAYS_RIGHT
          DA   :R0,:R1,:R2,:R3,:R4,:R5
:R0       DH_WAY DH_TAIL_R0;AUX0
:R1       DH_WAY DH_TAIL_R1;AUX1
:R2       DH_WAY DH_TAIL_R2;MAIN2
:R3       DH_WAY DH_TAIL_R3;MAIN3
:R4       DH_WAY DH_TAIL_R4;AUX4
:R5       DH_WAY DH_TAIL_R5;AUX5

DH_TAIL_WAYS_LEFT
          DA   :L6,:L5,:L4,:L3,:L2,:L1
:L6       DH_WAY DH_TAIL_L6;MAIN6
:L5       DH_WAY DH_TAIL_L5;MAIN5
:L4       DH_WAY DH_TAIL_L4;AUX4
:L3       DH_WAY DH_TAIL_L3;AUX3
:L2       DH_WAY DH_TAIL_L2;MAIN2
:L1       DH_WAY DH_TAIL_L1;MAIN1

DH_TALL_WAYS_RIGHT
          DA   :R0,:R1,:R2,:R3,:R4,:R5,:R6
:R0       DH_WAY DH_TALL_R0;AUX0
:R1       DH_WAY DH_TALL_R1;AUX1
:R2       DH_WAY DH_TALL_R2;MAIN2
:R3       DH_WAY DH_TALL_R3;MAIN3
:R4       DH_WAY DH_TALL_R4;AUX4
:R5       DH_WAY DH_TALL_R5;AUX5
:R6       DH_WAY DH_TALL_R6;MAIN6

DH_TALL_WAYS_LEFT
          DA   :L6,:L5,:L4,:L3,:L2,:L1,:L0
:L6       DH_WAY DH_TALL_L6;MAIN6
:L5       DH_WAY DH_TALL_L5;MAIN5
:L4       DH_WAY DH_TALL_L4;AUX4
:L3       DH_WAY DH_TALL_L3;AUX3
:L2       DH_WAY DH_TALL_L2;MAIN2
:L1       DH_WAY DH_TALL_L1;MAIN1
:L0       DH_WAY DH_TALL_L0;AUX0
