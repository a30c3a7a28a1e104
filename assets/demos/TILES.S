* Demo: Tiles: X does double duty
* Watch: One value of X picks the row of every animated tile and
*   also names the line, so JMP (table,X) finds the way back to it.
* Credit: After "Pulling Double Duty" (2008), on a blitter for the
*   Apple IIGS; scaled from the 65816 to an 8-bit X.
* Lap: PICTURE
*
* COMPILE turns the map into a blitter: straight-line code for each
* of 64 lines. Most bytes are LDA tile,X and a store, with X picking
* the row of the tile, so changing a tile changes every copy of it.
*
* At a window's edge the tile must be masked over the sky. That code
* is too long to repeat, so the blitter jumps to one copy for each
* column. But that copy has to know which line to go back to.
*
* X knows the line's row within a tile. Put the rest of the line's
* number in the low bits, which are free, and it knows the line:
*
*     X = 32 * (line mod 8) + 4 * (line / 8) + 2 * half
*
* Each line's own code takes 4 * (line / 8) off its tile addresses
* again, so the tiles still come out right. On the IIGS, X has 16
* bits and this is 256 * (line mod 16) + 2 * (line / 16). The half
* is ours: each line runs twice, for auxiliary memory and for main.

          XC                ;Allow 65C02 instructions
          ORG  $9E00

          PUT  DEMO.MACROS

LINES     EQU  64           ;Each is two rows, for square pixels
TOP       EQU  22           ;The screen row of the first
SLOTS     EQU  12           ;Columns of bytes that can be masked
SKY_HALF  EQU  48           ;Bytes in one half of a line of sky
SLOW_FROM EQU  96           ;Of 128 pictures, the rest save X

* What COMPILE makes. All but the code are looked up by X.

RETURNS   EQU  $0800        ;A page for each slot: the way back
STENCILS  EQU  SLOTS*256+RETURNS ;and another: a mask, then ink
CODE      EQU  $4000
ENTRIES   EQU  $9D00        ;The start of each line's code

          DUM  $E0
LINE      DS   1
SKY       DS   2            ;This half line's bytes of sky
RISE      DS   1            ;How far the sky has moved
TICK      DS   1
CURRENT   DS   1            ;For the slow way: which half line,
SAVED     DS   1            ;X meanwhile,
EXIT      DS   2            ;and the way back
OUT       DS   2            ;For COMPILE: the next byte of code,
COLUMN    DS   1            ;the byte of the line, 0-39,
TILE      DS   2            ;its place in the tiles' top rows,
TABLE     DS   2            ;and an entry that it is filling in
          DEND

          JSR  DH_INIT
          JSR  SCENERY
          JSR  COMPILE
          STZ  RISE
          JSR  GO_SLOW
          JSR  BLIT
          LDA  #LINES/2
          STA  LINE
          TIME BLIT_LINE;SLOW_TIME
          JSR  GO_FAST
          TIME BLIT_LINE;FAST_TIME
          JSR  CAPTIONS
          STZ  TICK

PICTURE   JSR  CHOOSE
          JSR  ANIMATE
          INC  RISE
          JSR  BLIT
          INC  TICK
          BRA  PICTURE

*-----------------------------------------------------------------
* Running the blitter
*-----------------------------------------------------------------

BLIT      STZ  LINE
:LINE     JSR  BLIT_LINE
          INC  LINE
          LDA  LINE
          CMP  #LINES
          BNE  :LINE
          RTS

* Only writes are switched, so both halves run the same code.

BLIT_LINE LDA  LINE
          CLC
          ADC  RISE
          AND  #31
          TAY
          LDA  SKY_LO,Y
          STA  SKY
          LDA  SKY_HI,Y
          STA  SKY+1
          LDY  LINE
          LDX  INTERLEAVE,Y
          STA  DH_WRITE_AUX
          JSR  :HALF
          STA  DH_WRITE_MAIN
          LDA  SKY
          CLC
          ADC  #SKY_HALF
          STA  SKY
          BCC  :SAME_PAGE
          INC  SKY+1
:SAME_PAGE
          INX
          INX
:HALF     STX  CURRENT
          JMP  (ENTRIES,X)

INTERLEAVE
]N        =    0
          LUP  LINES
          DB   {{]N&7}*32+]N/8*4}
]N        =    ]N+1
          --^

* Sets ]COLUMN to the column of slot ]SLOT. The edge tiles are in
* columns 2, 5, 8, 11, 14 and 17 of the map, two bytes to each.

COLUMN_OF MAC
]COLUMN   =    {]SLOT/2*6+4+{]SLOT&1}}
          <<<

* Leaves in A the sky, seen through the tile of half line X.

STENCIL   MAC
          COLUMN_OF
          LDY  #]COLUMN
          LDA  (SKY),Y
          AND  ]SLOT*256+STENCILS,X
          ORA  ]SLOT*256+STENCILS+1,X
          <<<

* The out-of-line code, once for each slot. The way back is 6 cycles.

DOUBLE_DUTY
]SLOT     =    0
          LUP  SLOTS
          STENCIL
          JMP  (]SLOT*256+RETURNS,X)
]SLOT     =    ]SLOT+1
          --^
DOUBLE_DUTY_END

* The same, as it must be if X is only trusted with the tiles: 29.

SAVING_X
]SLOT     =    0
          LUP  SLOTS
          STX  SAVED
          LDX  CURRENT
          STENCIL
          LDY  ]SLOT*256+RETURNS,X
          STY  EXIT
          LDY  ]SLOT*256+RETURNS+1,X
          STY  EXIT+1
          LDX  SAVED
          JMP  (EXIT)
]SLOT     =    ]SLOT+1
          --^
SAVING_X_END

* The blitter leaves through HANDLERS, so either way can be put in.

HANDLERS  DS   SLOTS*2

INSTALL   MAC               ;the first slot's code;past the last's
          LDX  #SLOTS*2-1
COPY      LDA  ADDRESSES,X
          STA  HANDLERS,X
          DEX
          BPL  COPY
          RTS
ADDRESSES
]SLOT     =    0
          LUP  SLOTS
          DA   ]2-]1/SLOTS*]SLOT+]1
]SLOT     =    ]SLOT+1
          --^
          <<<

GO_FAST   INSTALL DOUBLE_DUTY;DOUBLE_DUTY_END
GO_SLOW   INSTALL SAVING_X;SAVING_X_END

* Rolls tiles 2 to 6 down a row. That is all the animation there is.

ANIMATE   LDX  #5*4-1
:BYTE     LDY  7*32+8+TILES,X
]ROW      =    7
          LUP  7
          LDA  ]ROW-1*32+8+TILES,X
          STA  ]ROW*32+8+TILES,X
]ROW      =    ]ROW-1
          --^
          TYA
          STA  TILES+8,X
          DEX
          BPL  :BYTE
          RTS

*-----------------------------------------------------------------
* Writing the blitter. Each byte is one of these, then two STAs:
*
*     LDA tile,X       LDY #column         JMP (HANDLERS+2*slot)
*                      LDA (SKY),Y
*-----------------------------------------------------------------

LDA_X     EQU  $BD          ;Opcodes
LDY_VALUE EQU  $A0
LDA_AT_Y  EQU  $B1
JMP_AT    EQU  $6C
STA_TO    EQU  $8D
RETURN    EQU  $60

COMPILE   SET_WORD OUT;CODE
          STZ  LINE
:LINE     LDA  #>ENTRIES
          JSR  NOTE_PLACE
          STZ  COLUMN
:BYTE     JSR  PUT_LOAD
          LDA  LINE
          ASL
          TAX
          JSR  PUT_STORE
          INX
          JSR  PUT_STORE
          INC  COLUMN
          LDA  COLUMN
          CMP  #40
          BNE  :BYTE
          LDA  #RETURN
          JSR  PUT_BYTE
          INC  LINE
          LDA  LINE
          CMP  #LINES
          BNE  :LINE
          RTS

PUT_LOAD  LDA  LINE         ;Find the map's letter
          AND  #%111000
          LSR
          STA  TILE
          ASL
          ASL
          ADC  TILE         ;20 for every eight lines
          STA  TILE
          LDA  COLUMN
          LSR
          CLC
          ADC  TILE
          TAX
          LDA  MAP,X
          CMP  #'.'
          BNE  PUT_TILE
          LDA  #LDY_VALUE
          JSR  PUT_BYTE
          LDA  COLUMN
          JSR  PUT_BYTE
          LDA  #LDA_AT_Y
          JSR  PUT_BYTE
          LDA  #SKY
          BRA  PUT_BYTE

* A store to this column of row X of the playfield.

PUT_STORE LDA  #STA_TO
          JSR  PUT_BYTE
          LDA  DH_ROW_LO+TOP,X
          CLC
          ADC  COLUMN
          JSR  PUT_BYTE
          LDA  DH_ROW_HI+TOP,X
          ORA  #$20

PUT_BYTE  STA  (OUT)
          INC  OUT
          BNE  :DONE
          INC  OUT+1
:DONE     RTS

* For the tile whose letter is in A.

PUT_TILE  LDX  #>TILES
          CMP  #'A'
          BCC  :DIGIT
          INX               ;The edge tiles are on the next page
          DEC               ;and A is their number 0
:DIGIT    STX  TILE+1
          AND  #7
          ASL
          ASL
          STA  TILE
          LDA  COLUMN
          AND  #1
          TSB  TILE
          CPX  #>TILES
          BEQ  :SOLID
          LDA  COLUMN
          LDX  #SLOTS-1
:SLOT     CMP  SLOT_COLUMNS,X
          BEQ  PUT_MASKED
          DEX
          BPL  :SLOT        ;With no slot, it is drawn without sky

:SOLID    LDA  #LDA_X
          JSR  PUT_BYTE
          LDA  LINE
          AND  #%111000
          LSR
          EOR  #$FF         ;Take off the 4 * (line / 8) in X
          SEC
          ADC  TILE
          JSR  PUT_BYTE     ;This keeps the carry
          LDA  TILE+1
          SBC  #0
          BRA  PUT_BYTE

* For an edge tile in slot X: the jump, and its entries in the tables.

PUT_MASKED
          LDA  #JMP_AT
          JSR  PUT_BYTE
          TXA
          ASL
          ADC  #<HANDLERS
          JSR  PUT_BYTE
          LDA  #>HANDLERS
          ADC  #0
          JSR  PUT_BYTE
          TXA
          ADC  #>RETURNS
          JSR  NOTE_PLACE

          TXA
          CLC
          ADC  #>STENCILS
          STA  TABLE+1
          LDA  TABLE
          AND  #%11100000   ;The row within the tile
          ORA  TILE
          TAX
          LDY  #0
:HALF     LDA  MASKS,X
          STA  (TABLE),Y
          INY
          LDA  EDGES,X
          STA  (TABLE),Y
          INY
          INX
          INX
          CPY  #4
          BNE  :HALF
          RTS

* Enters the address of the next byte of code in the table on page
* A, for both halves of this line. Keeps X.

NOTE_PLACE
          STA  TABLE+1
          LDY  LINE
          LDA  INTERLEAVE,Y
          STA  TABLE
          LDY  #3
:HALF     LDA  OUT+1
          STA  (TABLE),Y
          DEY
          LDA  OUT
          STA  (TABLE),Y
          DEY
          BPL  :HALF
          RTS

SLOT_COLUMNS
]SLOT     =    0
          LUP  SLOTS
          COLUMN_OF
          DB   ]COLUMN
]SLOT     =    ]SLOT+1
          --^

*-----------------------------------------------------------------
* Captions
*-----------------------------------------------------------------

* DH_CLEAR is quicker, but memory is short here.

SCENERY   SET_WORD OUT;$2000
          LDA  #0
:BYTE     STA  DH_WRITE_AUX
          STA  (OUT)
          STA  DH_WRITE_MAIN
          JSR  PUT_BYTE
          BIT  OUT+1        ;$40 sets V
          BVC  :BYTE
          SAY  7;35;7;TITLE
          RTS

CAPTIONS  SAY  14;10;160;FAST_NAME
          SAY  15;70;160;FAST_TIME
          SAY  11;10;174;SLOW_NAME
          SAY  15;70;174;SLOW_TIME
          RTS

* Changes the way when its time has come, and marks its caption.

CHOOSE    LDA  TICK
          AND  #127
          BEQ  :FAST
          CMP  #SLOW_FROM
          BEQ  :SLOW
          RTS
:FAST     SAY  0;4;174;MARK
          SAY  15;4;160;MARK
          JMP  GO_FAST
:SLOW     SAY  0;4;160;MARK
          SAY  15;4;174;MARK
          JMP  GO_SLOW

TITLE     ASC  'X DOES DOUBLE DUTY',00
MARK      ASC  '>',00
FAST_NAME ASC  'JMP (table,X)',00
FAST_TIME ASC  '      cycles a line',00
SLOW_NAME ASC  'Save, restore X',00
SLOW_TIME ASC  '      cycles a line',00

*-----------------------------------------------------------------
* The art: a hex digit for each pixel, and A for see-through
*-----------------------------------------------------------------

* Digits are solid tiles, letters are edge tiles, and a dot is sky.
* Sky takes more code than a tile: there is room for 44 dots.

MAP       ASC  '22222222222222222222'
          ASC  '71000011000011000017'
          ASC  '66A..B34A..B34A..B66'
          ASC  '66C..D34G..D34C..H66'
          ASC  '66G..H34C..H34G..D66'
          ASC  '66E..F34E..F34E..F66'
          ASC  '71000011000011000017'
          ASC  '55555555555555555555'

* One byte of a cell of seven pixels, with its first dot in bit 0.

CUT       MAC               ;the cell;divisor that shifts to the byte
]DOTS     =    ]1/]2
]BYTE     =    0
          LUP  7
]BYTE     =    ]BYTE*2+{]DOTS&1}
]DOTS     =    ]DOTS/2
          --^
          DB   ]BYTE
          <<<

AUX_HALF  MAC
          CUT  ]1;$200000
          CUT  ]1;$80
          <<<

MAIN_HALF MAC
          CUT  ]1;$4000
          CUT  ]1;1
          <<<

* A tile's row, as ink or, if ]MASKING, as the dots to let through.

CELL      MAC
]OTHER    =    $]1!$AAAAAAA
]OTHER    =    ]OTHER/4.]OTHER
]SOLID    =    ]OTHER/2.]OTHER&$1111111*15
]CELL     =    $]1&]SOLID
          DO   ]MASKING
]CELL     =    ]SOLID!$FFFFFFF
          FIN
          AUX_HALF ]CELL
          MAIN_HALF ]CELL
          <<<

ROW       MAC               ;A row of eight tiles is 32 bytes
          CELL ]1
          CELL ]2
          CELL ]3
          CELL ]4
          CELL ]5
          CELL ]6
          CELL ]7
          CELL ]8
          <<<

EDGE_ART  MAC
*              A       B       C       D       E       F       G       H
          ROW  3333320;0233333;4AAAAAA;AAAAAA4;4AAAAAA;AAAAAA4;A4AA7AA;AABAA4A
          ROW  22222AA;AA22222;46AAAAA;AAAAA64;46AAAAA;AAAAA64;A4A737A;ABFBA4A
          ROW  2220AAA;AAA0222;466AAAA;AAAA664;466AAAA;AAAA664;44447AA;AAB4444
          ROW  000AAAA;AAAA000;44666AA;AA66644;3246AAA;AAA6423;46AAAAA;AAAAA64
          ROW  32AAAAA;AAAAA23;4A46AAA;AAA64A4;22246AA;AA64222;66AAAAA;AAAAA66
          ROW  22AAAAA;AAAAA22;4AAAAAA;AAAAAA4;2222466;6642222;4AAAAAA;AAAAAA4
          ROW  2AAAAAA;AAAAAA2;A4AAAAA;AAAAA4A;3203333;3333023;466AAAA;AAAA664
          ROW  0AAAAAA;AAAAAA0;A4AAAAA;AAAAA4A;0000000;0000000;4A66AAA;AAA66A4
          <<<

          DS   \
]MASKING  =    0
*              0       1       2       3       4       5       6       7
TILES     ROW  3333320;FFFFFF5;7770000;05FFBB1;1FFFF80;1133311;8C8CC8D;FFFFFF5
          ROW  2222220;F555550;7700007;05F1BB1;FFFF180;1337331;8C8DC8C;F550550
          ROW  2222220;F555550;7000077;0511BBF;FFF1180;3377733;CD8FC8C;F506050
          ROW  0000000;F555550;0000777;0811BFF;FF11180;1337331;CF8CC8C;F06F400
          ROW  3203333;F555550;0007770;0811FFF;F111150;3133313;8C8C8CC;F066400
          ROW  2202222;F555550;0007770;081FFFF;1111F50;7311137;8CCC8D8;F504050
          ROW  2202222;F555550;0077700;08FFFF1;111FF50;3311133;8CDC8F8;F550550
          ROW  0000000;5000000;0777000;05FFFB1;11FFF50;3111113;8CFC8C8;5000000
EDGES     EDGE_ART
]MASKING  =    1
MASKS     EDGE_ART

* A line of sky is four cells, repeated across the screen and more.

SKY_LINE  MAC
          LUP  SKY_HALF/8
          AUX_HALF $]1
          AUX_HALF $]2
          AUX_HALF $]3
          AUX_HALF $]4
          --^
          LUP  SKY_HALF/8
          MAIN_HALF $]1
          MAIN_HALF $]2
          MAIN_HALF $]3
          MAIN_HALF $]4
          --^
          <<<

SKY_ART   SKY_LINE CCCCCCC;CCCCC11;B11CCCC;CCCCCCC
          SKY_LINE CCCCCCC;CCCC11F;BB11CCC;CCCCCCC
          SKY_LINE CCCCCCC;CCC11FB;BB111CC;CCCCCCC
          SKY_LINE CCCCCCC;CCC11BB;B1111CC;CCCCCCC
          SKY_LINE CCCCCCC;CCC7777;77777CC;CCCCCCC
          SKY_LINE CCCCCCC;CCC1111;11119CC;CCCFFFC
          SKY_LINE CCCCCCC;CCCC111;1119CCC;FFFFFFF
          SKY_LINE FCCCCCC;CCCCC11;119CCCF;FFFFFFF
          SKY_LINE CCCCCCC;CCCCCC1;19CCCCC;DDDDDDD
          SKY_LINE CCCCCCC;CCCCCC8;C8CCCCC;CCCCCCC
          SKY_LINE CCCCCCC;CCCCCC2;22CCCCC;CCCCCCC
          SKY_LINE CCCCCCC;CCCCCC2;22CCCCC;CCCCCCC
          SKY_LINE CCCCFFC;CCCCCCC;CCCCCCC;CCCCCCC
          SKY_LINE CCFFFFF;FCCCCCC;CCCCCCC;CCCCCCC
          SKY_LINE CCCDDDD;CCCCCCC;CCCCCCC;CCCCCCC
          SKY_LINE CCCCCCC;CCCCCCC;CCCCCCC;CCCCCCC

* Those 16 lines, then the same again from two cells along.

SKY_LINES MAC               ;1 for low bytes, or 256 for high
]N        =    0
          LUP  32
          DB   <{SKY_ART+{]N&15}*SKY_HALF*2+]N/16*4}/]1
]N        =    ]N+1
          --^
          <<<

SKY_LO    SKY_LINES 1
SKY_HI    SKY_LINES 256

          PUT  DEMO.CLOCK
          PUT  DH.CORE
          PUT  DH.TEXT
          PUT  DH.END
