* Demo: Text and colour in hi-res
* Watch: One message is clipped at the edges and one wraps round,
*   while masks keep the big letters' colours on odd and even bytes.
* Credit: After David Lubar's "The Graph Paper", part 7.
* Lap: PICTURE
*
* Everything here is whole bytes stored on the hi-res screen, so
* it all moves sideways seven dots at a time. There are five ideas:
*
*   BLOCK      a message that never changes, kept as one picture
*   HR_CHAR    a character set, for text that does change
*   COUNT      a score kept in decimal, two digits to a byte
*   BIG_CHAR   white shapes, coloured by odd and even masks
*   SWATCHES   staggered patterns, for colours that hi-res lacks

          XC                ;Allow 65C02 instructions
          ORG  $6000

          PUT  DEMO.MACROS

KEPT      EQU  $A000        ;A copy of what never moves
CYCLE     EQU  240          ;Pictures before the paths repeat
BLOCK_W   EQU  8            ;A message block's bytes
BLOCK_H   EQU  15           ;and rows
BANNER_Y  EQU  38
SCORE_X   EQU  20
SCORE_Y   EQU  8
SWATCH_Y  EQU  144
POINTS    EQU  $25          ;Twenty-five a picture

          DUM  $F0
FROM      DS   2
WRAPS     DS   1            ;Bit 7: BLOCK wraps instead of clipping
ROWS_LEFT DS   1
BYTES_LEFT DS  1
HALVES    DS   2            ;A row of a big letter
TICK      DS   1
SCORE     DS   3            ;Six digits, the highest first
TRAVEL    DS   1            ;Bytes that the banner has moved
LETTER    DS   1
          DEND

          JSR  HR_INIT
          JSR  SCENERY
          JSR  HR_FLIP
          JSR  SCENERY
          JSR  KEEP
          STZ  TICK
          STZ  TRAVEL
          STZ  SCORE
          STZ  SCORE+1
          STZ  SCORE+2

PICTURE   JSR  RUB_OUT
          JSR  BANNER
          JSR  COUNT
          JSR  SHOW_SCORE
          JSR  MESSAGES
          JSR  HR_FLIP
          INC  TICK
          LDA  TICK
          CMP  #CYCLE
          BCC  PICTURE
          STZ  TICK
          BRA  PICTURE

*-----------------------------------------------------------------
* Message blocks
*-----------------------------------------------------------------

* Draws the block at FROM with its corner at byte HR_X of row HR_Y.
* Row 192 would be looked up past the end of the row table, and
* byte 40 belongs to another row, so each is either left out or
* made 0. A clipped block can also start before the edge: 255 is -1.

BLOCK     LDA  #BLOCK_H
          STA  ROWS_LEFT
          LDX  HR_Y
:ROW      CPX  #192
          BCC  :ON_SCREEN
          BIT  WRAPS
          BPL  :NEXT_ROW
          LDX  #0
:ON_SCREEN
          JSR  HR_ROW
          PHX
          LDX  HR_X
          LDY  #0
:BYTE     CPX  #40
          BCC  :STORE
          BIT  WRAPS
          BPL  :NEXT_BYTE
          LDX  #0
:STORE    LDA  (FROM),Y
          PHY
          PHX
          PLY
          STA  (HR_AT),Y
          PLY
:NEXT_BYTE
          INX
          INY
          CPY  #BLOCK_W
          BNE  :BYTE
          PLX
:NEXT_ROW LDA  FROM
          CLC
          ADC  #BLOCK_W
          STA  FROM
          BCC  :SAME_PAGE
          INC  FROM+1
:SAME_PAGE
          INX
          DEC  ROWS_LEFT
          BNE  :ROW
          RTS

FLY       MAC               ;block;its bytes by TICK;its rows
          SET_WORD FROM;]1
          LDX  TICK
          LDA  ]2,X
          STA  HR_X
          LDA  ]3,X
          STA  HR_Y
          JSR  BLOCK
          <<<

MESSAGES  STZ  WRAPS
          FLY  CLIPPED;CLIP_X;CLIP_Y
          DEC  WRAPS
          FLY  WRAPPED;WRAP_X;WRAP_Y
          RTS

* This page still has the picture before last. Copies back the rows
* that its blocks were on.

RUB_OUT   LDA  TICK
          SEC
          SBC  #2
          BCS  :THEN
          ADC  #CYCLE
:THEN     TAY
          LDX  WRAP_Y,Y
          PHY
          JSR  :ROWS
          PLY
          LDX  CLIP_Y,Y
:ROWS     LDA  #BLOCK_H
          STA  ROWS_LEFT
:ROW      CPX  #192
          BCC  :COPY
          LDX  #0
:COPY     JSR  HR_ROW
          LDA  HR_ROW_LO,X
          STA  FROM
          LDA  HR_ROW_HI,X
          ORA  #>KEPT
          STA  FROM+1
          LDY  #39
:BYTE     LDA  (FROM),Y
          STA  (HR_AT),Y
          DEY
          BPL  :BYTE
          INX
          DEC  ROWS_LEFT
          BNE  :ROW
          RTS

*-----------------------------------------------------------------
* The score
*-----------------------------------------------------------------

* In decimal mode $09 + 1 is $10, so each half of a byte stays a
* digit. Only ADC and SBC know that: INC would make it $0A.

COUNT     SED
          CLC
          LDA  #POINTS
          LDX  #2
:BYTE     ADC  SCORE,X
          STA  SCORE,X
          LDA  #0
          DEX
          BPL  :BYTE
          CLD               ;At once, before any other sum
          RTS

* No dividing by ten: each digit names its own character.

SHOW_SCORE
          LDA  #SCORE_X
          STA  HR_X
          LDA  #SCORE_Y
          STA  HR_Y
          LDX  #0
:BYTE     PHX
          LDA  SCORE,X
          PHA
          LSR
          LSR
          LSR
          LSR
          JSR  :DIGIT
          PLA
          AND  #$0F
          JSR  :DIGIT
          PLX
          INX
          CPX  #3
          BNE  :BYTE
          RTS
:DIGIT    ORA  #'0'
          JMP  HR_CHAR

*-----------------------------------------------------------------
* Big letters in colour
*-----------------------------------------------------------------

* Draws character A two bytes wide and 21 rows tall, at byte HR_X
* of the banner, as far as it is on the screen.

BIG_CHAR  JSR  HR_FIND
          LDX  #0           ;The row of the banner
:FONT_ROW LDA  (HR_GLYPH)
          AND  #%1111       ;Each dot becomes two
          TAY
          LDA  DOUBLED,Y
          ORA  #$80         ;Bit 7 is left to the mask
          STA  HALVES
          LDA  (HR_GLYPH)
          LSR
          LSR
          LSR
          TAY
          LDA  DOUBLED,Y    ;The fourth dot is shared between them
          SEC
          ROR
          STA  HALVES+1

          LUP  3
          LDA  HR_ROW_LO+BANNER_Y,X
          STA  HR_AT
          LDA  HR_ROW_HI+BANNER_Y,X
          ORA  HR_PAGE
          STA  HR_AT+1
          LDY  HR_X
          LDA  HALVES
          JSR  TINT
          INY
          LDA  HALVES+1
          JSR  TINT
          INX
          --^

          LDA  HR_GLYPH
          CLC
          ADC  #8
          STA  HR_GLYPH
          CPX  #21
          BEQ  :DONE
          JMP  :FONT_ROW
:DONE     RTS

* Stores the white dots in A at byte Y, in the colour of banner row
* X. A colour is every other dot, and a byte has seven, so the dots
* that are violet in an even byte are green in an odd one. Hence
* two masks for each colour, and LSR to tell which.

TINT      CPY  #40
          BCS  :OFF
          PHA
          TYA
          LSR
          PLA
          BCS  :ODD
          AND  EVEN_MASKS,X
          STA  (HR_AT),Y
          RTS
:ODD      AND  ODD_MASKS,X
          STA  (HR_AT),Y
:OFF      RTS

STRIPES   MAC               ;the green mask;the violet one
          DS   5,]1
          DS   4,]1+$80     ;Bit 7 makes green orange
          DS   3,$7F        ;White keeps every dot
          DS   4,]2
          DS   5,]2+$80     ;and violet blue
          <<<

EVEN_MASKS STRIPES $2A;$55
ODD_MASKS STRIPES $55;$2A

DOUBLED   HEX  00030C0F30333C3FC0C3CCCFF0F3FCFF

* Moves the banner one byte, so every letter changes from odd bytes
* to even or back.

BANNER    INC  TRAVEL
          LDA  TRAVEL
          LSR
          STA  LETTER
          LDA  #0
          BCC  :WHOLE
          DEC               ;Half of the first letter has gone
:WHOLE    STA  HR_X
:LETTER   LDA  LETTER
          AND  #127
          TAX
          LDA  SLOGAN,X
          JSR  BIG_CHAR
          INC  LETTER
          INC  HR_X
          INC  HR_X
          LDA  HR_X
          CMP  #40
          BCC  :LETTER
          RTS

SLOGAN    ASC  '* THE GRAPH PAPER *   THESE LETTERS ARE WHITE UNTIL A '
          ASC  'MASK TAKES OUT EVERY OTHER DOT: ONE FOR ODD BYTES, ONE '
          ASC  'FOR EVEN.'
          DS   SLOGAN+128-*,' '

*-----------------------------------------------------------------
* Extra colours
*-----------------------------------------------------------------

* A pattern of four dots repeats after four bytes. Each swatch has
* one pattern for its even rows and one for its odd rows, and the
* eye blends them. The first is $11 $22 $44 $08, $44 $08 $11 $22.

SWATCHES  LDX  #SWATCH_Y
:ROW      JSR  HR_ROW
          PHX
          TXA
          SEC
          SBC  #SWATCH_Y
          CMP  #24
          AND  #1
          BCC  :UPPER
          ORA  #2
:UPPER    TAX
          LDA  PATTERN_ROWS,X
          TAX
          LDY  #0
:BYTE     LDA  PATTERNS,X
          STA  (HR_AT),Y
          INX
          INY
          CPY  #40
          BNE  :BYTE
          PLX
          INX
          CPX  #192
          BNE  :ROW
          RTS

PATTERN_ROWS DB 0,40,80,120

* A pattern is two hex digits: 8 for bit 7 or else 0, then its four
* dots with the first in bit 0.

REPEAT    MAC               ;one pattern
]DOTS     =    $]1&15*$1111111
          LUP  4
          DB   $]1&$80+{]DOTS&$7F}
]DOTS     =    ]DOTS/128
          --^
          <<<

FIVE      MAC
          REPEAT ]1
          REPEAT ]2
          REPEAT ]3
          REPEAT ]4
          REPEAT ]5
          <<<

PATTERNS  FIVE 01;05;07;81;85 ;Dark, plain and light violet, blue,
          FIVE 87;02;0A;82;8A ;green and orange: the even rows,
          FIVE 04;05;0D;84;85 ;and the odd rows, two dots along
          FIVE 8D;08;0A;88;8A
          FIVE 05;05;85;0A;0B ;Then two colours by turns
          FIVE 0A;8B;8A;0F;05
          FIVE 85;8A;0A;0F;8E
          FIVE 8A;8E;0F;00;0F

*-----------------------------------------------------------------
* What stays
*-----------------------------------------------------------------

SCENERY   PRINT CAPTIONS
          JMP  SWATCHES

KEEP      SET_WORD HR_AT;$2000
          SET_WORD FROM;KEPT
          LDX  #$20
          LDY  #0
:BYTE     LDA  (HR_AT),Y
          STA  (FROM),Y
          INY
          BNE  :BYTE
          INC  HR_AT+1
          INC  FROM+1
          DEX
          BNE  :BYTE
          RTS

CAPTIONS  DB   SCORE_X-6,SCORE_Y
          ASC  'SCORE',00
          DB   11,80
          ASC  '- A CHARACTER SET -',00
          DB   4,94
          ASC  '@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_',00
          DB   4,104
          ASC  ' !"#$%&',27
          ASC  '()*+,-./0123456789:;<=>?',00
          DB   9,132
          ASC  '- STAGGERED PATTERNS -',00FF

*-----------------------------------------------------------------
* The blocks and their paths
*-----------------------------------------------------------------

* A row of a block, drawn as 56 dots in two halves.

CARVE     MAC
          HALF ]1
          HALF ]2
          <<<

HALF      MAC
]DOTS     =    %]1
          LUP  4
]BYTE     =    0
          LUP  7            ;The first dot goes in bit 0
]BYTE     =    ]DOTS&$8000000/$100000+]BYTE/2
]DOTS     =    ]DOTS*2&$FFFFFFF
          --^
          DB   ]BYTE
          --^
          <<<

CLIPPED   CARVE 0000000000000000000000000000;0000000000000000000000000000
          CARVE 0001111111111111111111111111;1111111111111111111111111000
          CARVE 0111111111111111111111111111;1111111111111111111111111110
          CARVE 0111111111111111111111111111;1111111111111111111111111110
          CARVE 0111111000000111100011111111;1100000000111000000000111110
          CARVE 0111100001100001100011111111;1111000011111000111100011110
          CARVE 0111100011111111100011111111;1111000011111000111100011110
          CARVE 0111100011111111100011111111;1111000011111000000000111110
          CARVE 0111100011111111100011111111;1111000011111000111111111110
          CARVE 0111100001100001100011111111;1111000011111000111111111110
          CARVE 0111111000000111100000000001;1100000000111000111111111110
          CARVE 0111111111111111111111111111;1111111111111111111111111110
          CARVE 0111111111111111111111111111;1111111111111111111111111110
          CARVE 0001111111111111111111111111;1111111111111111111111111000
          CARVE 0000000000000000000000000000;0000000000000000000000000000

WRAPPED   CARVE 0000000000000000000000000000;0000000000000000000000000000
          CARVE 0001111111111111111111111111;1111111111111111111111111000
          CARVE 0111111111111111111111111111;1111111111111111111111111110
          CARVE 0111111111111111111111111111;1111111111111111111111111110
          CARVE 0111100111111001100000000011;1110000001111000000000111110
          CARVE 0111100111111001100011110001;1000111100011000111100011110
          CARVE 0111100110011001100011110001;1000111100011000111100011110
          CARVE 0111100110011001100000000011;1000000000011000000000111110
          CARVE 0111100000000001100011000111;1000111100011000111111111110
          CARVE 0111100001100001100011100011;1000111100011000111111111110
          CARVE 0111100111111001100011110001;1000111100011000111111111110
          CARVE 0111111111111111111111111111;1111111111111111111111111110
          CARVE 0111111111111111111111111111;1111111111111111111111111110
          CARVE 0001111111111111111111111111;1111111111111111111111111000
          CARVE 0000000000000000000000000000;0000000000000000000000000000

SWING     MAC               ;swings in a cycle;start;least;range
]N        =    0
          LUP  CYCLE
          SINE_OF ]N*]1*256/CYCLE+]2
          DB   <]SINE+256*]4/512+]3
]N        =    ]N+1
          --^
          <<<

DRIFT     MAC               ;laps in a cycle;size of the screen
]N        =    0
          LUP  CYCLE
]FAR      =    ]N*]1*]2/CYCLE
          DB   {]FAR-]FAR/]2*]2}
]N        =    ]N+1
          --^
          <<<

CLIP_X    SWING 3;128;-5;42
CLIP_Y    SWING 2;0;-9;195
WRAP_X    DRIFT 6;40
WRAP_Y    DRIFT 5;192

          PUT  DEMO.HIRES
