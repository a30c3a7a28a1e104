* DH.CORE: starts the library, and holds what all of it shares.
* PUT it first, then any other modules, then DH.END.
*
* DH_INIT    Shows page 1 in double hi-res and draws there in
*            white. It does not clear the screen.
*   Destroys A, X, Y, and auxiliary memory behind the library
*   Cycles   about 16 for each byte of the library
*
* DH_COLOUR  Chooses the colour for all that is drawn next.
*   Takes    A = colour, 0-15; the high four bits are ignored
*   Destroys A and X
*   Cycles   106
*
* The picture's bytes come from auxiliary and main memory by
* turns, seven dots from each, and a pixel is four dots:
*
*   byte   |  aux  | main  |  aux  | main  |
*   pixel  |0000111|1222233|3344445|5556666|
*
* Those seven pixels are a cell, a pixel's place in its cell is
* its phase, and the part of a pixel in one byte is a piece.
*
* 80STORE reaches only page 1, so the library leaves it off and
* uses RAMRD and RAMWRT, which reach both pages. They also move
* the program from under the CPU, which carries on in the copy
* that DH_INIT made. Call with main memory selected and decimal
* mode off; every routine returns that way.

]DH_OUTSIDE =    1          ;As a module above this one sees it
]DH_OUTSIDE =    0

* A module that needs room in main memory alone takes it from here
* on, after DH_END, and adds to this.

]DH_ROOM  =    0

DH_READ_MAIN  =    $C002    ;RAMRD
DH_READ_AUX   =    $C003
DH_WRITE_MAIN =    $C004    ;RAMWRT
DH_WRITE_AUX  =    $C005
DH_SHOW_PAGE  =    $C054    ;Page 1; the next address is page 2

          RESERVE MAIN,$2000,$3FFF,SHARED ;Page 1
          RESERVE AUX,$2000,$3FFF,SHARED ;Page 1

* The dots of each piece. Bit 0 is the leftmost.

DH_MASK_AUX0  =    %0001111
DH_MASK_AUX1  =    %1110000
DH_MASK_MAIN1 =    %0000001
DH_MASK_MAIN2 =    %0011110
DH_MASK_MAIN3 =    %1100000
DH_MASK_AUX3  =    %0000011
DH_MASK_AUX4  =    %0111100
DH_MASK_AUX5  =    %1000000
DH_MASK_MAIN5 =    %0000111
DH_MASK_MAIN6 =    %1111000

* Zero page is the same whichever memory is selected.

          RESERVE MAIN,$80,$AF ;The library's variables
          DUM  $80
DH_X0        DS   1         ;Yours to set; only text moves them
DH_Y0        DS   1
DH_X1        DS   1
DH_Y1        DS   1
DH_DATA      DS   2         ;Yours: a string or a sprite
DH_BUFFER    DS   2         ;Yours: room for a prepared sprite
DH_PAGE      DS   1         ;The page drawn on: $20 or $40
DH_AT        DS   2         ;The row drawn on
DH_INK       DS   4         ;The colour, as the bytes of a cell
DH_INK_AUX0  DS   1         ;and as each piece
DH_INK_AUX1  DS   1
DH_INK_MAIN1 DS   1
DH_INK_MAIN2 DS   1
DH_INK_MAIN3 DS   1
DH_INK_AUX3  DS   1
DH_INK_AUX4  DS   1
DH_INK_AUX5  DS   1
DH_INK_MAIN5 DS   1
DH_INK_MAIN6 DS   1
DH_WORK      DS   $B0-*     ;Each module names these for itself
          DEND

* Stores a number or an address in two bytes. Destroys A.

DH_SET    MAC               ;where;what
          LDA  #<]2
          STA  ]1
          LDA  #>]2
          STA  ]1+1
          <<<

* Selects the memory that a piece is in; or say AUX or MAIN.

DH_BANK   MAC
          IF   A,]1
          STA  DH_READ_AUX
          STA  DH_WRITE_AUX
          ELSE
          STA  DH_READ_MAIN
          STA  DH_WRITE_MAIN
          FIN
          <<<

* Points DH_AT to the row in the register named, X or Y.

DH_POINT  MAC
          LDA  DH_ROW_LO,]1
          STA  DH_AT
          LDA  DH_ROW_HI,]1
          ORA  DH_PAGE
          STA  DH_AT+1
          <<<

* Draws a piece in byte Y of the row.

DH_PAINT  MAC
          LDA  (DH_AT),Y
          AND  #DH_MASK_]1!$FF
          ORA  DH_INK_]1
          STA  (DH_AT),Y
          <<<

DH_INIT   CLD
          STA  $C000        ;80STORE off
          DH_BANK MAIN
          STA  DH_SHOW_PAGE
          STA  $C00D        ;80COL
          STA  $C05E        ;DHIRES
          STA  $C057        ;HIRES
          STA  $C052        ;No text at the bottom
          STA  $C050        ;Graphics
          LDA  #$20
          STA  DH_PAGE

          LDA  #<DH_INIT
          STA  DH_AT
          LDA  #>DH_INIT
          STA  DH_AT+1
          LDX  #>DH_END-DH_INIT
          LDY  #0
          STA  DH_WRITE_AUX ;Read main, write auxiliary
:PAGES    LDA  (DH_AT),Y
          STA  (DH_AT),Y
          INY
          BNE  :PAGES
          INC  DH_AT+1
          DEX
          BNE  :PAGES
:REST     CPY  #<DH_END-DH_INIT
          BEQ  :COPIED
          LDA  (DH_AT),Y
          STA  (DH_AT),Y
          INY
          BRA  :REST
:COPIED   STA  DH_WRITE_MAIN
          LDA  #15          ;On into DH_COLOUR

DH_CUT    MAC               ;byte of the cell;piece
          LDA  DH_INK+]1
          AND  #DH_MASK_]2
          STA  DH_INK_]2
          <<<

DH_MIX    MAC               ;byte of the cell;its first piece
          LDA  ]1*16+DH_PATTERNS,X
          STA  DH_INK+]1
          AND  #DH_MASK_]2
          STA  DH_INK_]2
          <<<

DH_COLOUR AND  #15
          TAX
          DH_MIX 0;AUX0
          DH_CUT 0;AUX1
          DH_MIX 1;MAIN1
          DH_CUT 1;MAIN2
          DH_CUT 1;MAIN3
          DH_MIX 2;AUX3
          DH_CUT 2;AUX4
          DH_CUT 2;AUX5
          DH_MIX 3;MAIN5
          DH_CUT 3;MAIN6
          RTS

          PUT  DH.CORE.PIXEL
          PUT  DH.CORE.DATA
