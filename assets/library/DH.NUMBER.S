* DH.NUMBER: decimal numbers. It needs DH.TEXT.
*
* DH_NUMBER  Draws a number from 0 to 65,535 as DH_TEXT would.
*   Takes    A = its low byte, X = its high byte,
*            Y = the fewest digits, 0 to 5; zeros go in front
*   Destroys A, X, Y
*   Cycles   about 1,000 a digit

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

          DUM  DH_ROW_AT_END+3 ;DH_CHAR leaves these alone
DH_UNDRAWN  DS   2            ;What is still to be drawn
DH_DIGITS DS   1            ;Zeros are drawn in this many places
DH_POWER  DS   1            ;Of ten, for this digit
          DEND

DH_NUMBER STA  DH_UNDRAWN
          STX  DH_UNDRAWN+1
          STY  DH_DIGITS
          LDX  #4
:DIGIT    LDY  #'0'
:COUNT    LDA  DH_UNDRAWN
          CMP  :TENS_LO,X
          LDA  DH_UNDRAWN+1
          SBC  :TENS_HI,X
          BCC  :COUNTED
          STA  DH_UNDRAWN+1
          LDA  DH_UNDRAWN
          SBC  :TENS_LO,X
          STA  DH_UNDRAWN
          INY
          BRA  :COUNT

:COUNTED  CPY  #'0'
          BNE  :DRAW
          CPX  DH_DIGITS
          BCS  :NEXT
:DRAW     STX  DH_POWER
          STX  DH_DIGITS    ;From here on, zeros count
          TYA
          JSR  DH_CHAR
          LDX  DH_POWER
:NEXT     DEX
          BNE  :DIGIT
          LDA  DH_UNDRAWN
          ORA  #'0'
          JMP  DH_CHAR

:TENS_LO  DB   <1,<10,<100,<1000,<10000
:TENS_HI  DB   >1,>10,>100,>1000,>10000
