* DH.LINE.CLIP: lines with an end off the screen. DH.LINE brings
* this in.
*
* It works out which steps along the longer side are on the screen,
* and what the place and the error are at the first of them. The
* usual loops then draw exactly the pixels that they would have.
*
* With sides L and S, N steps along the longer side bring
* (N*S + L-1-L/2) / L steps along the shorter.

          DUM  DH_LINE_WORK
DH_FROM_Y    DS  1
DH_TO_X      DS  1
DH_LONGER    DS  1
DH_SHORTER   DS  1
DH_IS_TALL   DS  1          ;Bit 7
DH_IS_LEFT   DS  1          ;Bit 7: it runs leftwards
DH_FROM_STEP DS  1          ;The first step that is on the screen
DH_TO_STEP   DS  1          ;and the last
DH_FACTOR    DS  1
DH_PRODUCT   DS  1          ;Its low byte, and later the quotient
DH_DIVISOR   DS  1
          DEND

* Takes the upper end in X and Y, and the lower end's column in A.

DH_CLIP   CPY  #192
          BCS  :NOTHING
          CMP  #140
          BCC  :SOME
          CPX  #140
          BCC  :SOME
:NOTHING  RTS

:SOME     STX  DH_FROM_X
          STY  DH_FROM_Y
          STA  DH_TO_X
          STZ  DH_IS_LEFT
          SEC
          SBC  DH_FROM_X
          BCS  :WIDTH
          DH_NEGATE
          DEC  DH_IS_LEFT
:WIDTH    STA  DH_WIDTH
          LDX  DH_HEIGHT
          STZ  DH_IS_TALL
          CMP  DH_HEIGHT
          BCS  :SIDES
          TAX
          LDA  DH_HEIGHT
          DEC  DH_IS_TALL
:SIDES    STA  DH_LONGER
          STX  DH_SHORTER
          STA  DH_TO_STEP
          STZ  DH_FROM_STEP
          DH_HALVE

          LDA  DH_TO_Y      ;Does it leave at the bottom?
          CMP  #192
          BCC  :RIGHT
          LDA  #192
          SBC  DH_FROM_Y
          JSR  DH_STEPS_DOWN
          DEC
          STA  DH_TO_STEP

:RIGHT    LDA  DH_TO_X      ;At the right?
          CMP  #140
          BCC  :ENTERS
          LDA  #140
          SBC  DH_FROM_X
          JSR  DH_STEPS_ACROSS
          DEC
          CMP  DH_TO_STEP
          BCS  DH_GO_CUT
          STA  DH_TO_STEP

:ENTERS   LDA  DH_FROM_X    ;Does it come in from the right?
          CMP  #140
          BCC  DH_GO_CUT
          SBC  #139
          JSR  DH_STEPS_ACROSS
          STA  DH_FROM_STEP
          CMP  DH_TO_STEP
          BCC  :SKIP
          BNE  :NOTHING

:SKIP     LDA  DH_LONGER
          STA  DH_DIVISOR
          LSR
          EOR  #$FF
          CLC
          ADC  DH_LONGER
          LDX  DH_SHORTER
          LDY  DH_FROM_STEP
          JSR  DH_SCALE
          SEC
          SBC  DH_LONGER
          STA  DH_ERROR
          LDA  DH_PRODUCT   ;Rows passed, if it is wide
          BIT  DH_IS_TALL
          BPL  :PASSED
          LDA  DH_FROM_STEP
:PASSED   CLC
          ADC  DH_FROM_Y
          STA  DH_FROM_Y
          LDA  #139
          STA  DH_FROM_X

DH_GO_CUT LDX  DH_FROM_X
          LDY  DH_FROM_Y
          LDA  DH_TO_STEP
          SEC
          SBC  DH_FROM_STEP
          BIT  DH_IS_TALL
          BMI  :TALL
          INC
          STA  DH_PIXELS
          BIT  DH_IS_LEFT
          BMI  :WIDE_LEFT
          JMP  DH_GO_WIDE_RIGHT
:WIDE_LEFT
          JMP  DH_GO_WIDE_LEFT
:TALL     CLC
          ADC  DH_FROM_Y
          STA  DH_TO_Y
          BIT  DH_IS_LEFT
          BMI  :TALL_LEFT
          JMP  DH_GO_TALL_RIGHT
:TALL_LEFT
          JMP  DH_GO_TALL_LEFT

* These give the first step that is A columns, or A rows, from the
* upper end. Along the shorter side, that is ((A-1)*L + L/2)/S + 1.

DH_STEPS_ACROSS
          BIT  DH_IS_TALL
          BMI  DH_STEPS_ASIDE
          RTS
DH_STEPS_DOWN
          BIT  DH_IS_TALL
          BPL  DH_STEPS_ASIDE
          RTS
DH_STEPS_ASIDE
          TAY
          DEY
          LDA  DH_SHORTER
          STA  DH_DIVISOR
          LDA  DH_LONGER
          TAX
          LSR
          JSR  DH_SCALE
          LDA  DH_PRODUCT
          INC
          RTS

* Divides X*Y+A by DH_DIVISOR. Gives the quotient, which must fit
* in a byte, in DH_PRODUCT and the remainder in A.

DH_SCALE  STX  DH_FACTOR
          STY  DH_PRODUCT
          LDX  #8
          LSR  DH_PRODUCT
:MULTIPLY BCC  :SHIFT
          CLC
          ADC  DH_FACTOR
:SHIFT    ROR
          ROR  DH_PRODUCT
          DEX
          BNE  :MULTIPLY

          LDX  #8
          ASL  DH_PRODUCT
:DIVIDE   ROL
          BCS  :TAKE
          CMP  DH_DIVISOR
          BCC  :NEXT
:TAKE     SBC  DH_DIVISOR
          SEC
:NEXT     ROL  DH_PRODUCT
          DEX
          BNE  :DIVIDE
          RTS
