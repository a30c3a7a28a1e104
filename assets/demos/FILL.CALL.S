* Demo: Fill 1: call a subroutine
* Watch: The lap time of one screen, with a JSR and an RTS spent
*   on each of its 26,880 pixels.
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
          JSR  PLOT         ;6 cycles there and 6 back
          INX
          CPX  #140
          BNE  PIXEL
          INC  ROW
          LDA  ROW
          CMP  #192
          BNE  ACROSS
          BRA  SCREEN

PLOT      PUT  DH.PLOT
          RTS

NEXT_COLOUR
          LDA  COLOUR
          INC
          AND  #15
          STA  COLOUR
          TAY
          PUT  DH.COLOUR
          RTS

          PUT  DH.TABLES
