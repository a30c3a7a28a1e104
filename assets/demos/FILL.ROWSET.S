* Demo: Fill 3: look up each row once
* Watch: DH.ROWSET finds a row once instead of 140 times, which
*   takes another 17 cycles a pixel off the lap.
* Credit: After the three optimisation steps in Jonathan Graham's
*   article on drawing lines in double hi-res.
* Lap: SCREEN

          XC                ;Allow 65C02 instructions
          ORG  $6000

COLOUR    EQU  $F6
ROW       EQU  $F7

          PUT  DH.INIT
          LDA  #11          ;The first lap is in the next: medium blue
          STA  COLOUR

SCREEN    JSR  NEXT_COLOUR
          STZ  ROW
ACROSS    LDY  ROW
          PUT  DH.ROWSET    ;Once for the whole row
          LDX  #0
PIXEL     PUT  DH.PLOT      ;Now without its look-up
          INX
          CPX  #140
          BNE  PIXEL
          INC  ROW
          LDA  ROW
          CMP  #192
          BNE  ACROSS
          BRA  SCREEN

NEXT_COLOUR
          LDA  COLOUR
          INC
          AND  #15
          STA  COLOUR
          TAY
          PUT  DH.COLOUR
          RTS

          PUT  DH.TABLES
