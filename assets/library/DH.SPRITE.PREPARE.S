* DH.SPRITE.PREPARE: sprites that are made while the program runs.
* DH.SPRITE brings this in.
*
* Write the art as its width (1-116) and height, then its rows
* with a hex digit for each pixel, padded to an even number:
*
* BALL     DB   4,3
*          HEX  0330
*          HEX  3F73
*          HEX  0330
*
* DH_PREPARE Turns art into a sprite, once. The sprite takes
*            WIDTH+6*2/7*HEIGHT*28+16 bytes, read left to right.
*   Takes    DH_DATA = the art's address, DH_BUFFER = the sprite's,
*            A = the colour that is see-through (16 for none)
*   Destroys A, X, Y
*   Cycles   about 800 a pixel, and then 34 a pixel to draw it
*
* Such a sprite starts with its width, its height, and the seven
* copies' addresses. Each row of a copy is four stripes: the dots
* to keep and the dots to light, auxiliary and then main.

          DUM  DH_SPRITE_WORK
DH_AUX_KEEPS   DS   2       ;The four stripes of this row
DH_AUX_LIGHTS  DS   2
DH_MAIN_KEEPS  DS   2
DH_MAIN_LIGHTS DS   2
DH_STRIPE      DS   1       ;The length of one
DH_STRIDE      DS   1       ;and of all four
DH_ROWS_LEFT   DS   1
DH_STRIPES_END
DH_SKIPPED     DS   1       ;Drawing: offsets left of the screen
DH_LAST        DS   1       ;The last that is on the screen
          DEND

          DUM  DH_STRIPES_END
DH_ART          DS   2      ;Preparing: the row that is read
DH_COPY_AT      DS   1      ;Where this copy's address goes
DH_CLEAR_COLOUR DS   1
DH_ART_X        DS   1      ;The next pixel of the row
DH_PIXEL_DOTS   DS   1      ;The present one's dots, first in bit 7
          DEND

          DUM  DH_WORK
DH_PIXEL_HOLES  DS   1      ;$FF if they are see-through
DH_DOTS_LEFT    DS   1
DH_KEEPS        DS   1      ;The byte being built
DH_LIGHTS       DS   1
          DEND

          DUM  DH_WORK
DH_CARRIED      DS   1      ;Shifting: two dots from the byte before
DH_TOP_BIT      DS   1
          DEND

* Draws the copy whose address is at Y in the sprite.

DH_DRAW_STRIPES
          STZ  DH_SKIPPED
          LDA  DH_INDENT
          BPL  :CUT
          EOR  #$FF
          INC
          STA  DH_SKIPPED
          STZ  DH_INDENT

:CUT      JSR  DH_FIND_STRIPE
          CLC               ;One less, to give the last
          SBC  DH_SKIPPED
          BCS  :VISIBLE
          RTS
:VISIBLE  STA  DH_LAST
          LDA  #39
          SBC  DH_INDENT
          CMP  DH_LAST
          BCS  :FITS
          STA  DH_LAST

:FITS     LDA  (DH_DATA),Y
          CLC
          ADC  DH_SKIPPED
          TAX
          INY
          LDA  (DH_DATA),Y
          ADC  #0
          JSR  DH_FIRST_STRIPES
          JSR  DH_FIND_TOP

:ROW      LDX  DH_SCREEN_ROW
          CPX  DH_TOP_ROW
          BCC  :NEXT
          CPX  #192
          BCS  :NEXT
          DH_POINT_INDENTED

          LDY  DH_LAST
          STA  DH_WRITE_AUX
:AUX      STA  DH_READ_AUX
          LDA  (DH_AT),Y
          STA  DH_READ_MAIN ;The sprite is in main memory
          AND  (DH_AUX_KEEPS),Y
          ORA  (DH_AUX_LIGHTS),Y
          STA  (DH_AT),Y
          DEY
          BPL  :AUX
          STA  DH_WRITE_MAIN

          LDY  DH_LAST
:MAIN     LDA  (DH_AT),Y
          AND  (DH_MAIN_KEEPS),Y
          ORA  (DH_MAIN_LIGHTS),Y
          STA  (DH_AT),Y
          DEY
          BPL  :MAIN

:NEXT     INC  DH_SCREEN_ROW
          JSR  DH_NEXT_STRIPES
          BNE  :ROW
          RTS

* Gives the width of the art or sprite in X, and DH_STRIPE in A.

DH_FIND_STRIPE
          LDA  (DH_DATA)
          TAX
          LDA  DH_OFFSET+6,X ;Wide enough for any phase
          STA  DH_STRIPE
          RTS

* Points to the stripes of a first row, at A,X.

DH_FIRST_STRIPES
          STX  DH_AUX_KEEPS
          STA  DH_AUX_KEEPS+1
          LDX  #0
:STRIPE   LDA  DH_AUX_KEEPS,X
          CLC
          ADC  DH_STRIPE
          STA  DH_AUX_KEEPS+2,X
          LDA  DH_AUX_KEEPS+1,X
          ADC  #0
          STA  DH_AUX_KEEPS+3,X
          INX
          INX
          CPX  #6
          BNE  :STRIPE
          LDA  DH_STRIPE
          ASL
          ASL
          STA  DH_STRIDE
          LDY  #1
          LDA  (DH_DATA),Y  ;Art and sprite both have the height here
          STA  DH_ROWS_LEFT
          RTS

* Moves them on a row, and sets Z if that was the last.

DH_NEXT_STRIPES
]N        =    DH_AUX_KEEPS
          LUP  4
          LDA  DH_STRIDE
          DH_ADVANCE ]N
]N        =    ]N+2
          --^
          DEC  DH_ROWS_LEFT
          RTS

DH_PREPARE
          STA  DH_CLEAR_COLOUR
          JSR  DH_FIND_STRIPE
          TXA
          STA  (DH_BUFFER)
          LDY  #1
          LDA  (DH_DATA),Y
          STA  (DH_BUFFER),Y
          LDA  DH_BUFFER+1
          STA  DH_AUX_KEEPS+1
          LDA  DH_BUFFER
          STA  DH_AUX_KEEPS
          LDA  #16
          DH_ADVANCE DH_AUX_KEEPS

          LDA  #2           ;The copy for phase 0 comes from the art
          JSR  DH_BEGIN_COPY
          LDA  DH_DATA+1
          STA  DH_ART+1
          LDA  DH_DATA
          STA  DH_ART
          LDA  #2
:ROW      DH_ADVANCE DH_ART
          JSR  DH_PREPARE_ROW
          JSR  DH_NEXT_STRIPES
          BEQ  :FIRST_MADE
          LDA  (DH_DATA)
          INC
          LSR               ;Bytes in a row of art
          BRA  :ROW

* Each other copy is the one before it, moved right by two dots.
* That is four phases on: 0, 4, 1, 5, 2, 6 and 3.

:FIRST_MADE
          LDY  #2
          LDA  (DH_BUFFER),Y
          STA  DH_ART
          INY
          LDA  (DH_BUFFER),Y
          STA  DH_ART+1
:COPY     LDA  DH_COPY_AT
          CLC
          ADC  #2*4
          CMP  #16
          BCC  :BEGIN
          SBC  #2*7
          CMP  #2
          BNE  :BEGIN
          RTS
:BEGIN    JSR  DH_BEGIN_COPY
:SHIFT    LDY  #0           ;Dots to keep come in at the left
          LDA  #%10000011
          JSR  DH_SHIFT_STRIPES
          LDA  #0
          JSR  DH_SHIFT_STRIPES
          LDA  DH_STRIDE
          DH_ADVANCE DH_ART
          LDA  DH_STRIDE
          DH_ADVANCE DH_AUX_KEEPS
          DEC  DH_ROWS_LEFT
          BNE  :SHIFT
          BRA  :COPY

* Starts a copy where the last one ended, and puts its address at
* byte A of the sprite.

DH_BEGIN_COPY
          STA  DH_COPY_AT
          TAY
          LDA  DH_AUX_KEEPS
          STA  (DH_BUFFER),Y
          TAX
          INY
          LDA  DH_AUX_KEEPS+1
          STA  (DH_BUFFER),Y
          JMP  DH_FIRST_STRIPES

DH_SHIFT_BYTE MAC
          LDA  (DH_ART),Y
          ASL
          ASL               ;The last dot is in the carry
          ORA  DH_CARRIED
          STZ  DH_CARRIED
          ROL  DH_CARRIED
          CMP  #$80
          ROL  DH_CARRIED
          AND  #$7F
          ORA  DH_TOP_BIT
          STA  (DH_AUX_KEEPS),Y
          <<<

* Shifts the auxiliary stripe at Y and the main one that goes with
* it, and leaves Y on the next stripe. A has the two dots that come
* in, and the bit 7 for each byte.

DH_SHIFT_STRIPES
          TAX
          AND  #$80
          STA  DH_TOP_BIT
          TXA
          AND  #3
          STA  DH_CARRIED
          LDX  DH_STRIPE
:OFFSET   DH_SHIFT_BYTE
          PHY
          TYA
          ADC  DH_STRIPE    ;The last ROL cleared the carry
          ADC  DH_STRIPE
          TAY
          DH_SHIFT_BYTE
          PLY
          INY
          DEX
          BNE  :OFFSET
          RTS

DH_PREPARE_ROW
          STZ  DH_DOTS_LEFT
          STZ  DH_ART_X
          LDY  #0
:OFFSET   JSR  DH_SEVEN_DOTS
          STA  (DH_AUX_KEEPS),Y
          TXA
          STA  (DH_AUX_LIGHTS),Y
          JSR  DH_SEVEN_DOTS
          STA  (DH_MAIN_KEEPS),Y
          TXA
          STA  (DH_MAIN_LIGHTS),Y
          INY
          CPY  DH_STRIPE
          BNE  :OFFSET
          RTS

* Gives the next byte: dots to keep in A, to light in X. Keeps Y.

DH_SEVEN_DOTS
          LDX  #7
:DOT      LDA  DH_DOTS_LEFT
          BNE  :TAKE
          PHY
          JSR  DH_NEXT_PIXEL
          PLY
:TAKE     DEC  DH_DOTS_LEFT
          ASL  DH_PIXEL_DOTS
          ROR  DH_LIGHTS
          LDA  DH_PIXEL_HOLES
          ASL
          ROR  DH_KEEPS
          DEX
          BNE  :DOT
          LDA  DH_LIGHTS
          LSR
          TAX
          LDA  DH_KEEPS
          SEC
          ROR
          RTS

DH_NEXT_PIXEL
          LDA  #4
          STA  DH_DOTS_LEFT
          LDA  DH_ART_X
          CMP  (DH_DATA)
          BCS  DH_NO_PIXEL  ;Past the end of the row
          INC  DH_ART_X
          LSR
          TAY
          LDA  (DH_ART),Y
          BCS  :DIGIT
          LUP  4
          LSR
          --^
:DIGIT    AND  #15
          CMP  DH_CLEAR_COLOUR
          BEQ  DH_NO_PIXEL
          LUP  4
          ASL
          --^
          STA  DH_PIXEL_DOTS
          STZ  DH_PIXEL_HOLES
          RTS

DH_NO_PIXEL
          STZ  DH_PIXEL_DOTS
          LDA  #$FF
          STA  DH_PIXEL_HOLES
          RTS
