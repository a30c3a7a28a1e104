* DH.CIRCLE: circles that look round.
*
* DH_CIRCLE  Draws a circle about DH_X0,DH_Y0. Whatever is off
*            the screen is left out.
*   Takes    A = radius in rows. A pixel is about twice as wide as
*            it is tall, so the radius in columns is half that.
*   Destroys A, X, Y
*   Cycles   about 470 for each row of the radius
*
* It walks a quarter of 4*X*X + Y*Y = R*R from the top, and
* mirrors each pixel. The miss is how far the left side exceeds
* the right one diagonal step ahead; squares grow by odd numbers,
* so keeping it up to date takes only sums.

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

          DUM  DH_WORK
DH_ACROSS DS   1            ;X and Y above
DH_UP     DS   1
DH_MISS   DS   2            ;Twice the miss
DH_X_GAIN DS   2            ;What a step in X adds: 8*X+4
DH_Y_LOSS DS   2            ;What a step in Y takes off: 2*Y-1
DH_Y_TEST DS   1            ;Not negative if Y should step
DH_LOWER  DS   2            ;The lower row; DH_AT is the upper
DH_NO_ROW DS   1            ;Bit 7: both are off the screen
          DEND

DH_SUM    MAC               ;result;word;word
          CLC
          LDA  ]2
          ADC  ]3
          STA  ]1
          LDA  ]2+1
          ADC  ]3+1
          STA  ]1+1
          <<<

DH_LESS   MAC               ;result;word;word to take off
          SEC
          LDA  ]2
          SBC  ]3
          STA  ]1
          LDA  ]2+1
          SBC  ]3+1
          STA  ]1+1
          <<<

DH_CIRCLE STZ  DH_ACROSS
          STA  DH_UP
          STZ  DH_Y_LOSS+1
          ASL
          STA  DH_Y_LOSS
          ROL  DH_Y_LOSS+1
          DH_LESS DH_Y_LOSS;DH_Y_LOSS;DH_WORD_1
          LDA  #4
          STA  DH_X_GAIN
          STZ  DH_X_GAIN+1
          DH_LESS DH_MISS;DH_X_GAIN;DH_Y_LOSS
          ASL  DH_MISS
          ROL  DH_MISS+1

* A carry or a borrow means that a row or a column is far off the
* screen. If only one row is on it, both pointers get that one.

DH_NEW_ROWS
          STZ  DH_NO_ROW
          LDA  DH_Y0
          SEC
          SBC  DH_UP
          BCS  :UPPER
          LDA  #192
:UPPER    TAX
          LDA  DH_Y0
          CLC
          ADC  DH_UP
          TAY
          BCS  :NO_LOWER
          CPY  #192
          BCC  :LOWER
:NO_LOWER TXA
          TAY
:LOWER    CPX  #192
          BCC  :POINT
          TYA
          TAX
          CPX  #192
          ROR  DH_NO_ROW
:POINT    DH_POINT X
          LDA  DH_ROW_LO,Y
          STA  DH_LOWER
          LDA  DH_ROW_HI,Y
          ORA  DH_PAGE
          STA  DH_LOWER+1

DH_ROUND  BIT  DH_NO_ROW
          BMI  :STEP
          LDA  DH_X0
          SEC
          SBC  DH_ACROSS
          BCC  :RIGHT
          JSR  DH_TWO_DOTS
:RIGHT    LDA  DH_X0
          CLC
          ADC  DH_ACROSS
          BCS  :STEP
          JSR  DH_TWO_DOTS

:STEP     CLC
          LDA  DH_MISS
          ADC  DH_Y_LOSS
          LDA  DH_MISS+1
          ADC  DH_Y_LOSS+1
          STA  DH_Y_TEST
          LDA  DH_X_GAIN    ;X should step if this is not negative
          CMP  DH_MISS
          LDA  DH_X_GAIN+1
          SBC  DH_MISS+1
          BMI  :ROW
          INC  DH_ACROSS
          DH_SUM DH_X_GAIN;DH_X_GAIN;DH_WORD_8
          DH_SUM DH_MISS;DH_MISS;DH_X_GAIN
          DH_SUM DH_MISS;DH_MISS;DH_X_GAIN
:ROW      BIT  DH_Y_TEST
          BMI  DH_ROUND
          LDA  DH_UP
          BEQ  :DONE
          DEC  DH_UP
          DH_LESS DH_Y_LOSS;DH_Y_LOSS;DH_WORD_2
          DH_LESS DH_MISS;DH_MISS;DH_Y_LOSS
          DH_LESS DH_MISS;DH_MISS;DH_Y_LOSS
          JMP  DH_NEW_ROWS
:DONE     RTS

DH_WORD_1 DA   1
DH_WORD_2 DA   2
DH_WORD_8 DA   8

DH_PAINT_2 MAC              ;piece
          DH_PAINT ]1
          LDA  (DH_LOWER),Y
          AND  #DH_MASK_]1!$FF
          ORA  DH_INK_]1
          STA  (DH_LOWER),Y
          <<<

* Draws column A on both rows.

DH_TWO_DOTS
          CMP  #140
          BCC  :ON
          RTS
:ON       TAX
          LDY  DH_OFFSET,X
          LDA  DH_PHASE,X
          TAX
          JMP  (:PHASES,X)
:PHASES   DA   :P0,:P1,:P2,:P3,:P4,:P5,:P6

:P0       DH_BANK AUX
          DH_PAINT_2 AUX0
          DH_BANK MAIN
          RTS

:P1       DH_BANK AUX
          DH_PAINT_2 AUX1
          DH_BANK MAIN
          DH_PAINT_2 MAIN1
          RTS

:P2       DH_PAINT_2 MAIN2
          RTS

:P3       DH_PAINT_2 MAIN3
          INY
          DH_BANK AUX
          DH_PAINT_2 AUX3
          DH_BANK MAIN
          RTS

:P4       DH_BANK AUX
          DH_PAINT_2 AUX4
          DH_BANK MAIN
          RTS

:P5       DH_BANK AUX
          DH_PAINT_2 AUX5
          DH_BANK MAIN
          DH_PAINT_2 MAIN5
          RTS

:P6       DH_PAINT_2 MAIN6
          RTS
