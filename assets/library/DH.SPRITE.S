* DH.SPRITE: many-coloured shapes with see-through parts.
*
* HERO     CONVERT sprite,hero.png,frame=11x16
*
* DH_SPRITE  Draws a sprite with its top left at DH_X0,DH_Y0.
*            Whatever is off the screen is left out. Coordinates
*            count round from 255 to 0, so 255 is -1.
*   Takes    DH_DATA = the sprite's address
*   Destroys A, X, Y
*   Cycles   about 20 a pixel, or 9 if the sprite is compiled
*
* DH_FRAME   Moves DH_DATA on by A frames of a converted sprite.
*            The first frame follows the last.
*   Destroys A, X, Y
*   Cycles   about 37 a frame
*
* Shifting dots is slow, so a sprite holds a copy for each phase.
* A converted sprite counts its addresses from its own first byte,
* so that it can be loaded anywhere. It starts with these:

DH_SPRITE_HEIGHT = 1        ;After the width, which has bit 7 set
DH_SPRITE_COPIES = 2        ;By phase; 0 if the copy was left out
DH_SPRITE_NEXT   = 16       ;The next frame
DH_SPRITE_EDGES  = 18       ;For DH.COLLIDE

* A copy starts with the address of its compiled code, or 0. Then
* come its runs, which DH.SPRITE.RUNS describes.

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

          DUM  DH_WORK
DH_LEFT       DS   1        ;The column, plus 119 if it is negative
DH_BEHIND     DS   1        ;-34 if it is negative, or else 0
DH_INDENT     DS   1        ;Its offset in the row, with a sign
DH_SCREEN_ROW DS   1
DH_TOP_ROW    DS   1        ;The first row that is on the screen
DH_SPRITE_WORK
          DEND

* Compiled sprites are also made as binary files, so they use
* only these two fixed addresses. They call DH_BAND_BELOW to move
* DH_AT down from the last row of a band of eight.

DH_BAND_BELOW = $AD          ;Holds a JMP
          ERR  DH_AT-$89    ;Compiled sprites expect DH_AT at $89

* With the carry clear, points DH_AT to row X at DH_INDENT.

DH_POINT_INDENTED MAC
          LDA  DH_ROW_LO,X
          ADC  DH_INDENT
          STA  DH_AT
          LDA  DH_ROW_HI,X
          ORA  DH_PAGE
          STA  DH_AT+1
          <<<

* Makes an address from the one at Y in a list, and leaves Y on
* its second byte.

DH_ADDRESS MAC              ;pointer to the list;pointer to set
          CLC
          LDA  (]1),Y
          ADC  DH_DATA
          STA  ]2
          INY
          LDA  (]1),Y
          ADC  DH_DATA+1
          STA  ]2+1
          <<<

DH_ADVANCE MAC              ;pointer, by A
          CLC
          ADC  ]1
          STA  ]1
          BCC  DH_SAME_PAGE
          INC  ]1+1
DH_SAME_PAGE
          <<<

          PUT  DH.SPRITE.RUNS

DH_SPRITE LDX  DH_X0
          STZ  DH_BEHIND
          CPX  #140
          BCC  :COLUMN
          TXA               ;Negative: look it up 17 cells on
          SBC  #0-119&$FF
          TAX
          LDA  #-34
          STA  DH_BEHIND
:COLUMN   STX  DH_LEFT
          CLC
          LDA  DH_OFFSET,X
          ADC  DH_BEHIND
          STA  DH_INDENT
          LDY  DH_PHASE,X
          INY               ;Past the width and height
          INY
          LDA  (DH_DATA)
          BMI  :CONVERTED
          JMP  DH_DRAW_STRIPES

:CONVERTED
          LDA  (DH_DATA),Y
          INY
          ORA  (DH_DATA),Y
          BNE  :FOUND
          DEX               ;No such copy: try a column to the left
          BRA  :COLUMN
:FOUND    DEY
          DH_ADDRESS DH_DATA;DH_RUNS

          LDA  DH_BEHIND
          BNE  :CUT
          TXA
          CLC
          ADC  (DH_DATA)    ;The width and $80
          EOR  #$80
          CMP  #141
          BCS  :CUT
          LDY  #DH_SPRITE_HEIGHT
          LDA  (DH_DATA),Y
          ADC  DH_Y0
          BCS  :CUT
          CMP  #193
          BCS  :CUT
          LDA  (DH_RUNS),Y
          ORA  (DH_RUNS)
          BNE  :COMPILED
          JMP  DH_DRAW_RUNS
:CUT      JMP  DH_DRAW_CUT_RUNS

:COMPILED DEY
          DH_ADDRESS DH_RUNS;DH_CODE
          LDA  #$4C         ;JMP
          STA  DH_BAND_BELOW
          LDA  #<:BAND
          STA  DH_BAND_BELOW+1
          LDA  #>:BAND
          STA  DH_BAND_BELOW+2
          LDX  DH_Y0
          CLC
          DH_POINT_INDENTED
          JMP  (DH_CODE)    ;It keeps X, and the carry clear

:BAND     TXA
          ORA  #7
          TAX
          INX
          DH_POINT_INDENTED
          RTS

* A tall sprite's rows can count round past 255. Those are below
* the screen, and are known by being less than DH_TOP_ROW.

DH_FIND_TOP
          LDA  DH_Y0
          STA  DH_SCREEN_ROW
          CMP  #192
          BCC  :BELOW
          LDA  #0
:BELOW    STA  DH_TOP_ROW
          RTS

DH_FRAME  TAX
          BEQ  :DONE
:NEXT     LDY  #DH_SPRITE_NEXT
          CLC
          LDA  (DH_DATA),Y
          ADC  DH_DATA
          PHA
          INY
          LDA  (DH_DATA),Y
          ADC  DH_DATA+1
          STA  DH_DATA+1
          PLA
          STA  DH_DATA
          DEX
          BNE  :NEXT
:DONE     RTS

          PUT  DH.SPRITE.PREPARE
