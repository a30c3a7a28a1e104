* DH.LINE: lines in any direction.
*
* DH_LINE    Draws from DH_X0,DH_Y0 to DH_X1,DH_Y1, both ends
*            included, every pixel within half a pixel of the
*            true line. Whatever is off the screen is left out.
*   Destroys A, X, Y
*   Cycles   about 150 to set up, and then 42 a pixel on wide lines
*            and 53 on random ones; up to 900 more to cut a line
*
* This file only prepares: it turns the line to run downwards and
* jumps into a loop, wide or tall, rightwards or leftwards. Each
* is unrolled over the seven phases, so the place in the code says
* which dots are next and nothing is looked up.
*
* In those loops Y is the byte in the row, the carry is clear, and
* X is Bresenham's error: each pixel adds the shorter side to it,
* and when it overflows the line steps sideways and the longer
* side is taken off again.

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

          DUM  DH_WORK
DH_FROM_X     DS   1        ;The upper end's column
DH_TO_Y       DS   1        ;The lower end's row
DH_WIDTH      DS   1
DH_HEIGHT     DS   1
DH_ERROR      DS   1        ;At the first pixel
DH_PIXELS     DS   1        ;Wide: all of them, and then the tail's
DH_START      DS   1        ;Phases passed in the first cell, doubled
DH_TO_GO      DS   1        ;Whole cells, or bands
DH_LIMIT      DS   1        ;Tall: DH_AT+1 leaves a band at this
DH_LAST_LIMIT DS   1        ;or in the last band, this
DH_LINE_WORK
          DEND

* From one piece of a pixel to the other. Only phase 3 has them
* at different offsets.

DH_CROSS  MAC               ;the piece to cross to
          DH_BANK ]1
          DO   DH_MASK_]1-DH_MASK_AUX3
          ELSE
          INY
          FIN
          DO   DH_MASK_]1-DH_MASK_MAIN3
          ELSE
          DEY
          FIN
          <<<

DH_NEGATE MAC
          EOR  #$FF
          INC
          <<<

* Takes the height in A. Gives the upper end in X and Y, the lower
* end's column in A, and the carry set if that end is too low.

DH_ENDS   MAC               ;upper X;upper Y;lower X;lower Y
          STA  DH_HEIGHT
          LDX  ]1
          LDY  ]2
          LDA  ]4
          STA  DH_TO_Y
          CMP  #192
          LDA  ]3
          <<<

* Takes the longer side in A. The error starts half way, so that
* both ends look alike.

DH_HALVE  MAC
          LSR
          EOR  #$FF
          STA  DH_ERROR
          <<<

DH_PASSED MAC               ;RIGHT or LEFT
          LDA  DH_PHASE,X
          IF   L,]1
          EOR  #$FF         ;Leftwards, count from phase 6
          SEC
          ADC  #12
          FIN
          <<<

* These two start a line at column X and row Y.
*
* A wide line is whole cells, the first perhaps entered late, and
* then a tail of pixels that does not reach the end of its cell.

DH_GO_WIDE MAC              ;RIGHT or LEFT
          DH_POINT Y
          DH_PASSED ]1
          STA  DH_START
          LSR
          ADC  DH_PIXELS
          CMP  #7
          BCS  DH_HAS_CELLS
          LDY  DH_OFFSET,X
          LDX  DH_START
          JMP  (DH_TAIL_WAYS_]1,X)
DH_HAS_CELLS
          TAY
          LDA  DH_OFFSET,Y
          LSR
          STA  DH_TO_GO
          LDA  DH_PHASE,Y
          LSR
          STA  DH_PIXELS
          LDY  DH_OFFSET,X
          LDX  DH_START
          JMP  (DH_WIDE_WAYS_]1,X)
          <<<

* A tall line counts bands, and stops short in the last.

DH_GO_TALL MAC              ;RIGHT or LEFT
          DH_POINT Y
          TYA
          AND  #%11111000
          EOR  #$FF
          SEC
          ADC  DH_TO_Y
          LSR
          LSR
          LSR
          STA  DH_TO_GO     ;Bands after the first
          LDY  DH_TO_Y
          LDA  DH_ROW_HI,Y
          ORA  DH_PAGE
          INC
          LDY  DH_TO_GO
          BEQ  DH_ONE_BAND
          STA  DH_LAST_LIMIT
          LDA  DH_PAGE
          CLC
          ADC  #$20
DH_ONE_BAND
          STA  DH_LIMIT
          LDY  DH_OFFSET,X
          DH_PASSED ]1
          TAX
          CLC
          JMP  (DH_TALL_WAYS_]1,X)
          <<<

          DS   \            ;Branches cost the same in any program

DH_UPWARDS
          DH_NEGATE
          DH_ENDS DH_X1;DH_Y1;DH_X0;DH_Y0
          BCC  DH_DOWNWARDS
DH_CUT_LINE
          JMP  DH_CLIP

DH_LINE   LDA  DH_Y1
          SEC
          SBC  DH_Y0
          BCC  DH_UPWARDS
          DH_ENDS DH_X0;DH_Y0;DH_X1;DH_Y1
          BCS  DH_CUT_LINE
DH_DOWNWARDS
          CMP  #140
          BCS  DH_CUT_LINE
          CPX  #140
          BCS  DH_CUT_LINE
          STX  DH_FROM_X
          SEC
          SBC  DH_FROM_X
          BCS  :RIGHT
          JMP  DH_LEFTWARDS

:RIGHT    STA  DH_WIDTH
          CMP  DH_HEIGHT
          BCC  DH_STEEP_RIGHT
          INC
          STA  DH_PIXELS
          DEC
          DH_HALVE
DH_GO_WIDE_RIGHT
          DH_GO_WIDE RIGHT
DH_STEEP_RIGHT
          LDA  DH_HEIGHT
          DH_HALVE
DH_GO_TALL_RIGHT
          DH_GO_TALL RIGHT

DH_LEFTWARDS
          DH_NEGATE
          STA  DH_WIDTH
          CMP  DH_HEIGHT
          BCC  DH_STEEP_LEFT
          INC
          STA  DH_PIXELS
          DEC
          DH_HALVE
DH_GO_WIDE_LEFT
          DH_GO_WIDE LEFT
DH_STEEP_LEFT
          LDA  DH_HEIGHT
          DH_HALVE
DH_GO_TALL_LEFT
          DH_GO_TALL LEFT

* For the tall loops: ends the line after its last band.

DH_COUNT_BAND
          DEC  DH_TO_GO
          BMI  DH_ABANDON
          BNE  DH_NEXT_BAND
          LDA  DH_LAST_LIMIT
          STA  DH_LIMIT

* Moves DH_AT from the bottom of a band to the top of the next,
* giving its high byte in A and the carry clear.

DH_NEXT_BAND
          LDA  DH_AT
          EOR  #$80
          STA  DH_AT
          BPL  :CARRY
          LDA  DH_AT+1
:TOP      AND  #%11100011
          CLC
          RTS
:CARRY    LDA  DH_AT+1
          INC
          BIT  #%00000011
          BNE  :TOP
          LDA  DH_AT        ;On to the next third of the screen
          CLC
          ADC  #$28
          STA  DH_AT
          LDA  DH_PAGE
          RTS

DH_ABANDON
          PLA               ;Return to DH_LINE's caller instead
          PLA
DH_LINE_END
          DH_BANK MAIN
          RTS

          PUT  DH.LINE.WIDE
          PUT  DH.LINE.TAIL
          PUT  DH.LINE.TALL
          PUT  DH.LINE.WAYS
          PUT  DH.LINE.CLIP
