* DH.TILE: backgrounds made of tiles, and maps of them.
*
* TILES    CONVERT tiles,tiles.png,tile=7x16
* LEVEL    CONVERT map,level.tmx,tiles=tiles.png
*
* DH_SET_TILES Chooses the tiles that the others draw.
*   Takes    DH_DATA = their address
*   Cycles   about 1,500
*
* DH_TILE    Draws tile A with its top left at DH_X0,DH_Y0. A tile
*            covers whole cells, so the column is rounded down to
*            a multiple of 7. As for sprites, 255 is -1.
*   Cycles   about 700 for 7 by 8
*
* DH_MAP     Draws a map from DH_X0,DH_Y0 in the same way, as far
*            as the map or the screen goes.
*   Takes    DH_DATA = the map's address,
*            DH_X1,DH_Y1 = the column and row of it to start from
*   Cycles   about 190,000 for the screen
*
* Those three destroy A, X and Y.
*
* DH_MAP_READ  Gives in A the tile at column X and row Y of the map
*              at DH_DATA; outside it, 0 with the carry set.
* DH_MAP_WRITE Puts tile A there, unless it is outside.
*   Destroy  A
*   Cycles   about 200
*
* A map is its width, its height, and its rows of tile numbers.
*
* A tile is drawn in blocks of 7 by 8 pixels. The tiles start with
* their width and height in blocks, their number, and the number of
* blocks; 0 is 256. Each tile's first block is numbered as the tile
* is, and all the second blocks follow those. Then come 32 lists of
* a byte for each block, in the order that DH_BLOCK stores them.

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

          PUT  DH.ROWS

          DUM  DH_ROW_AT_END
DH_BLOCK_BASE   DS 1        ;Turns a tile's number into its block's
DH_TILE_AT      DS 2        ;This tile, in the map
DH_TILE_STEP    DS 1        ;A tile's width in offsets, less one
DH_MAP_END      DS 1        ;The offset at which the map stops
DH_MAP_ROWS     DS 1        ;Still to be drawn
DH_BAND_ROW     DS 1        ;On the screen, plus 64
          DEND

DH_TILE_WIDTH   DB 1        ;A copy of the tiles' first four bytes
DH_TILE_HEIGHT  DB 1
DH_TILE_COUNT   DB 0
DH_BLOCK_COUNT  DB 0

DH_MAP_WIDTH    DB 0
DH_MAP_COLUMNS  DB 0
DH_MAP_INDENT   DB 0        ;With a sign
DH_STRIP_INDENT DB 0
DH_STRIPS_LEFT  DB 0
DH_BANDS_LEFT   DB 0
DH_ONE_TILE     DB 0        ;DH_TILE's map

DH_TILE   STA  DH_ONE_TILE
          LDA  #<DH_ONE_TILE
          STA  DH_AT
          LDA  #>DH_ONE_TILE
          STA  DH_AT+1
          LDA  #1
          STA  DH_MAP_COLUMNS
          BRA  DH_DRAW_TILES

DH_MAP    LDX  DH_X1
          LDY  DH_Y1
          JSR  DH_MAP_FIND
          BCC  :INSIDE
          RTS
:INSIDE   LDA  (DH_DATA)
          STA  DH_MAP_WIDTH
          SEC
          SBC  DH_X1
          STA  DH_MAP_COLUMNS
          LDY  #1
          LDA  (DH_DATA),Y
          SBC  DH_Y1

* Draws A rows of DH_MAP_COLUMNS tiles, the first of them at DH_AT.
* A band is eight rows, and a strip is the same block of each tile
* along it.

DH_DRAW_TILES
          STA  DH_MAP_ROWS
          LDA  DH_TILE_WIDTH
          ASL
          DEC
          STA  DH_TILE_STEP
          LDX  DH_X0
          LDA  #0
          CPX  #140
          BCC  :COLUMN
          TXA               ;Negative: look it up 17 cells on
          SBC  #0-119&$FF
          TAX
          LDA  #-34
:COLUMN   CLC
          ADC  DH_OFFSET,X
          AND  #%11111110
          STA  DH_MAP_INDENT
          LDX  DH_MAP_COLUMNS
:ACROSS   SEC
          ADC  DH_TILE_STEP
          BMI  :MORE
          CMP  #40
          BCC  :MORE
          LDA  #40
          BRA  :END
:MORE     DEX
          BNE  :ACROSS
          TAX
          BPL  :END
          RTS               ;It is all left of the screen
:END      STA  DH_MAP_END
          LDA  DH_Y0
          CLC
          ADC  #64
          STA  DH_BAND_ROW

:MAP_ROW  STZ  DH_BLOCK_BASE
          LDA  DH_TILE_HEIGHT
          STA  DH_BANDS_LEFT
:BAND     LDA  DH_BAND_ROW
          SEC
          SBC  #64
          TAX
          LDA  #0
          JSR  DH_POINT_ROWS
          LDA  DH_TILE_WIDTH
          STA  DH_STRIPS_LEFT
          LDA  DH_MAP_INDENT
:STRIP    STA  DH_STRIP_INDENT
          JSR  DH_DRAW_STRIP
          LDA  DH_BLOCK_BASE
          CLC
          ADC  DH_TILE_COUNT
          STA  DH_BLOCK_BASE
          LDA  DH_STRIP_INDENT
          INC
          INC
          DEC  DH_STRIPS_LEFT
          BNE  :STRIP

          LDA  DH_BAND_ROW
          CLC
          ADC  #8
          BCS  :DONE        ;Below the screen
          STA  DH_BAND_ROW
          DEC  DH_BANDS_LEFT
          BNE  :BAND
          LDA  DH_AT
          ADC  DH_MAP_WIDTH
          STA  DH_AT
          BCC  :SAME_PAGE
          INC  DH_AT+1
:SAME_PAGE DEC DH_MAP_ROWS
          BNE  :MAP_ROW
:DONE     RTS

* Stores byte Y of each row from block X.

DH_EIGHT_BYTES MAC
]N        =    DH_ROW_AT
          LUP  8
          LDA  $FF00,X      ;DH_SET_TILES patches this
          STA  (]N),Y
]N        =    ]N+2
          --^
          <<<

* Draws a strip from offset A.

DH_DRAW_STRIP
          LDX  DH_AT
          STX  DH_TILE_AT
          LDX  DH_AT+1
          STX  DH_TILE_AT+1
:FIRST    TAY
          BPL  :SHOWN
          INC  DH_TILE_AT   ;Left of the screen
          BNE  :SKIP
          INC  DH_TILE_AT+1
:SKIP     SEC
          ADC  DH_TILE_STEP
          BRA  :FIRST
:SHOWN    CPY  DH_MAP_END
          BCC  :BEGIN
          RTS
:BEGIN    STA  DH_WRITE_AUX

DH_BLOCK  LDA  (DH_TILE_AT)
          ADC  DH_BLOCK_BASE
          TAX
DH_AUX_LEFT   DH_EIGHT_BYTES
          STA  DH_WRITE_MAIN
DH_MAIN_LEFT  DH_EIGHT_BYTES
          INY
DH_MAIN_RIGHT DH_EIGHT_BYTES
          STA  DH_WRITE_AUX
DH_AUX_RIGHT  DH_EIGHT_BYTES
          INC  DH_TILE_AT
          BNE  :SAME_PAGE
          INC  DH_TILE_AT+1
:SAME_PAGE TYA
          ADC  DH_TILE_STEP
          TAY
          CPY  DH_MAP_END
          BCS  :DONE
          JMP  DH_BLOCK
:DONE     STA  DH_WRITE_MAIN
          RTS

DH_SET_TILES
          LDY  #3
:COPY     LDA  (DH_DATA),Y
          STA  DH_TILE_WIDTH,Y
          DEY
          BPL  :COPY
          CLC
          LDA  DH_DATA
          ADC  #4
          STA  DH_AT
          LDA  DH_DATA+1
          ADC  #0
          STA  DH_AT+1
          LDX  #0
          JSR  :EIGHT
          LDX  #DH_MAIN_LEFT-DH_AUX_LEFT
          JSR  :EIGHT
          LDX  #DH_MAIN_RIGHT-DH_AUX_LEFT
          JSR  :EIGHT
          LDX  #DH_AUX_RIGHT-DH_AUX_LEFT

:EIGHT    LDY  #8
:LIST     LDA  DH_AT
          STA  DH_AUX_LEFT+1,X
          LDA  DH_AT+1
          STA  DH_AUX_LEFT+2,X
          LDA  DH_BLOCK_COUNT
          DEC               ;The carry adds it back, so 0 is 256
          SEC
          ADC  DH_AT
          STA  DH_AT
          BCC  :SAME_PAGE
          INC  DH_AT+1
:SAME_PAGE TXA
          CLC
          ADC  #5           ;An LDA and an STA
          TAX
          DEY
          BNE  :LIST
          RTS

DH_MAP_READ
          JSR  DH_MAP_FIND
          LDA  #0
          BCS  :OUTSIDE
          LDA  (DH_AT)
:OUTSIDE  RTS

DH_MAP_WRITE
          PHA
          JSR  DH_MAP_FIND
          PLA
          BCS  :OUTSIDE
          STA  (DH_AT)
:OUTSIDE  RTS

* Points DH_AT to column X and row Y, or sets the carry. Keeps them.

DH_MAP_FIND
          TXA
          CMP  (DH_DATA)
          BCS  :OUTSIDE
          STY  DH_WORK+2
          TYA
          LDY  #1
          CMP  (DH_DATA),Y
          TAY
          BCS  :OUTSIDE

          LDA  (DH_DATA)    ;The width, doubled for each bit of Y
          STA  DH_WORK
          STZ  DH_WORK+1
          TXA
          INC               ;With the carry, skips the size
          SEC
          ADC  DH_DATA
          STA  DH_AT
          LDA  DH_DATA+1
          ADC  #0
          STA  DH_AT+1
:BIT      LSR  DH_WORK+2
          BCC  :DOUBLE
          CLC
          LDA  DH_AT
          ADC  DH_WORK
          STA  DH_AT
          LDA  DH_AT+1
          ADC  DH_WORK+1
          STA  DH_AT+1
:DOUBLE   ASL  DH_WORK
          ROL  DH_WORK+1
          LDA  DH_WORK+2
          BNE  :BIT
          CLC
:OUTSIDE  RTS
