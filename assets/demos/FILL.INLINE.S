* Demo: Fill 2: put the plot inline
* Watch: With DH.PLOT inside the loop there is no JSR or RTS, and
*   the lap is 12 cycles a pixel shorter.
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
ACROSS    LDX  #0
PIXEL     LDY  ROW
          PUT  DH.PLOT      ;Still looks up the row every time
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
