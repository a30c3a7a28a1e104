* Demo: Scrolling
* Watch: The snow falls faster when the unrolled scroll takes over
*   from the indirect one; both move exactly the same bytes.
* Credit: After David Lubar's "The Graph Paper", part 7.
* Lap: PICTURE
*
* Scrolling is copying bytes in the right order. Three parts of
* this hi-res screen do it in three ways:
*
*   SIDEWAYS   the headline moves along its own rows, and what
*              falls off one end comes back at the other
*   DOWN       each row of the sky takes the row above it, and new
*              snow is fed in at the top
*   LANDSCAPE  the hills are copied from a strip that is wider than
*              the screen; only the place to copy from moves
*
* DOWN is written twice. INDIRECT looks up each row and goes through
* pointers. UNROLLED names every address, which is long but quick.

          XC                ;Allow 65C02 instructions
          ORG  $6000

          PUT  DEMO.MACROS

HEAD_H    EQU  14           ;The headline's rows, from 0
SKY       EQU  16           ;The row where snow comes in
BAND      EQU  24           ;The sky is moved in bands of rows,
BANDS     EQU  4            ;each short enough for the stopwatch
LAND      EQU  BAND*BANDS+SKY+1
LAND_H    EQU  55
LAND_W    EQU  128          ;Bytes of landscape: over three screens
STRIP     EQU  $9000        ;Its rows, each with its start repeated
STRIP_W   EQU  LAND_W+40    ;so that a copy never has to wrap
SLOW_FROM EQU  160          ;Of 256 pictures, the rest are indirect

          DUM  $F0
FROM      DS   2
LAST      DS   1            ;The row to stop at
TICK      DS   1
VIEW      DS   1            ;The strip's byte at the screen's left
NOISE     DS   2
COLUMN    DS   1
RIDGE     DS   2
SOLID     DS   1            ;Dots of a column that are below the ridge
          DEND

          JSR  HR_INIT
          JSR  HEADLINE
          JSR  BUILD_LAND
          STZ  VIEW
          JSR  LANDSCAPE
          TIME ONE_UNROLLED;FAST_TIME
          TIME ONE_INDIRECT;SLOW_TIME
          PRINT CAPTIONS
          STZ  TICK
          SET_WORD NOISE;$6502

PICTURE   JSR  SNOW
          JSR  DOWN
          LDA  TICK
          LSR
          BCS  :HILLS
          JSR  SIDEWAYS
          JSR  POINT
          BRA  :NEXT
:HILLS    LDA  VIEW         ;Two bytes, so that colours stay the same
          INC
          INC
          AND  #LAND_W-1
          STA  VIEW
          JSR  LANDSCAPE
:NEXT     INC  TICK
          BRA  PICTURE

*-----------------------------------------------------------------
* Down
*-----------------------------------------------------------------

* Moves the sky down a row. It must start at the bottom: from the
* top, it would copy the first row all the way down.

DOWN      LDX  #BANDS-1*2
:BAND     PHX
          JSR  :MOVE
          PLX
          DEX
          DEX
          BPL  :BAND
          RTS
:MOVE     LDA  TICK
          CMP  #SLOW_FROM
          BCS  INDIRECT
          BRA  UNROLLED

* Both ways take twice the band's number in X. The stopwatch times
* the top band.

ONE_UNROLLED
          LDX  #0
UNROLLED  LDY  #39
          JMP  (LADDERS,X)

ONE_INDIRECT
          LDX  #0
INDIRECT  LDA  BAND_ROWS,X
          STA  LAST
          LDA  BAND_ROWS+2,X
          TAX
:ROW      JSR  HR_ROW
          DEX
          LDA  HR_ROW_LO,X
          STA  FROM
          LDA  HR_ROW_HI,X
          ORA  HR_PAGE
          STA  FROM+1
          LDY  #39
:BYTE     LDA  (FROM),Y     ;5 cycles
          STA  (HR_AT),Y    ;6
          DEY               ;2
          BPL  :BYTE        ;3: 16 a byte, and each row's set-up
          CPX  LAST
          BNE  :ROW
          RTS

BAND_ROWS
]N        =    0
          LUP  BANDS+1
          DA   ]N*BAND+SKY
]N        =    ]N+1
          --^

* The unrolled way moves a column at a time, so the loop goes round
* only once for every 24 bytes.

LADDER    MAC               ;the band's number
]ROW      =    ]1+1*BAND+SKY
RUNGS     LUP  BAND
          FIND_ROW ]ROW-1
          LDA  $2000+]OFFSET,Y ;4 cycles
          FIND_ROW ]ROW
          STA  $2000+]OFFSET,Y ;5: 9 a byte
]ROW      =    ]ROW-1
          --^
          DEY
          BMI  CLIMBED
          JMP  RUNGS
CLIMBED   RTS
          <<<

LADDERS   DA   :BAND0,:BAND1,:BAND2,:BAND3
:BAND0    LADDER 0
:BAND1    LADDER 1
:BAND2    LADDER 2
:BAND3    LADDER 3

* Fills the top row of the sky. Each column is either waiting, or
* part of the way through a flake, which comes in bottom first.

SNOW      LDX  #SKY
          JSR  HR_ROW
          LDY  #39
:COLUMN   LDX  FALLING,Y
          BNE  :FEED
          JSR  DICE
          CMP  #3           ;Three chances in 256 of a new flake
          BCS  :FEED
          JSR  DICE
          AND  #%111000
          TAX
          INX
:FEED     LDA  FLAKES,X
          STA  (HR_AT),Y
          BEQ  :KEEP
          INX
          TXA
:KEEP     STA  FALLING,Y
          DEY
          BPL  :COLUMN
          RTS

FALLING   DS   40

* Eight flakes, each between zeros. Dots in pairs are white, and
* lone dots take their colour from the column and from bit 7.

FLAKES    HEX  000C0C0000000000
          HEX  0030300000000000
          HEX  0006000000000000
          HEX  000C1E1E0C000000
          HEX  0088AA9CAA880000
          HEX  0088889CBE9C8888
          HEX  00181B7E7E1B1800
          HEX  00082A1C2A080000

* Gives a fresh byte in A, from a shift register with feedback.

DICE      PHY
          LDY  #8
          LDA  NOISE
:BIT      ASL
          ROL  NOISE+1
          BCC  :SAME
          EOR  #$39
:SAME     DEY
          BNE  :BIT
          STA  NOISE
          PLY
          RTS

*-----------------------------------------------------------------
* Sideways
*-----------------------------------------------------------------

* Moves the headline one byte left. That swaps odd and even bytes,
* which would swap the colours; the headline is white, and has none.
* Starting as the beam leaves it gives a frame to finish unseen.

SIDEWAYS  BIT  HR_BEAM
          BMI  SIDEWAYS
:BLANKING BIT  HR_BEAM
          BPL  :BLANKING
          LDX  #HEAD_H-1
:ROW      JSR  HR_ROW
          LDA  HR_AT+1      ;FROM is one byte further on
          STA  FROM+1
          LDA  HR_AT
          INC
          STA  FROM
          LDA  (HR_AT)
          PHA               ;The byte that falls off
          LDY  #0
:BYTE     LDA  (FROM),Y
          STA  (HR_AT),Y
          INY
          CPY  #39
          BNE  :BYTE
          PLA
          STA  (HR_AT),Y    ;comes back at the right
          DEX
          BPL  :ROW
          RTS

HEADLINE  PRINT WORDS
          LDX  #HEAD_H-2
          JSR  HR_ROW
          LDY  #39
          LDA  #%0011110    ;A dashed line
:BYTE     STA  (HR_AT),Y
          DEY
          BPL  :BYTE
          RTS

WORDS     DB   0,2
          ASC  '* WHAT GOES OFF THE LEFT COMES ROUND *',00FF

*-----------------------------------------------------------------
* The landscape
*-----------------------------------------------------------------

* Copies 40 bytes from each row of the strip, starting at VIEW.

LANDSCAPE LDA  VIEW
          STA  FROM
          LDA  #>STRIP
          STA  FROM+1
          LDX  #LAND
:ROW      JSR  HR_ROW
          LDY  #39
:BYTES    LUP  8
          LDA  (FROM),Y
          STA  (HR_AT),Y
          DEY
          --^
          BPL  :BYTES
          JSR  NEXT_ROW
          INX
          CPX  #LAND+LAND_H
          BNE  :ROW
          RTS

NEXT_ROW  LDA  FROM
          CLC
          ADC  #STRIP_W
          STA  FROM
          BCC  :DONE
          INC  FROM+1
:DONE     RTS

* Paints the strip a column of bytes at a time. Going down, each
* dot turns solid at its ridge, and is then coloured by its height.

BUILD_LAND
          SET_WORD RIDGE;RIDGES
          STZ  COLUMN
:COLUMN   LDX  #LAND_H-1
:BLANK    STZ  STARTS,X
          DEX
          BPL  :BLANK
          LDA  #1
:DOT      PHA
          LDA  (RIDGE)
          TAX
          PLA
          PHA
          ORA  STARTS,X
          STA  STARTS,X
          INC  RIDGE
          BNE  :SAME_PAGE
          INC  RIDGE+1
:SAME_PAGE
          PLA
          ASL
          BPL  :DOT

          SET_WORD FROM;STRIP
          STZ  SOLID
          LDX  #0
          LDY  COLUMN
:ROW      LDA  STARTS,X
          TSB  SOLID
          TYA
          LSR
          LDA  EVEN_TINTS,X
          BCC  :TINT
          LDA  ODD_TINTS,X
:TINT     ORA  STARTS,X     ;A frosting along the ridge
          PHA
          LDA  SOLID
          ORA  #$80
          STA  (FROM),Y
          PLA
          AND  (FROM),Y
          STA  (FROM),Y
          JSR  NEXT_ROW
          INX
          CPX  #LAND_H
          BNE  :ROW

          INC  COLUMN
          LDA  COLUMN
          CMP  #STRIP_W
          BNE  :COLUMN
          RTS

STARTS    DS   LAND_H       ;By row: the dots whose ridge is there

TINTS     MAC               ;the green mask;the violet one
          DS   13,$FF       ;Snow
          DB   ]2+$80,$FF,]2+$80,$FF,]2+$80
          DS   10,]2+$80    ;Blue rock
          DB   ]2,]2+$80,]2,]2+$80,]2,]2
          DB   ]1,]2,]1,]2
          DS   11,]1        ;Green woods
          DB   ]1+$80,]1,]1+$80,]1,]1+$80,]1+$80
          <<<

EVEN_TINTS TINTS $2A;$55
ODD_TINTS TINTS $55;$2A

* The ridge's row for each dot of the strip: zigzags of three
* sizes, which all repeat within LAND_W bytes.

ZIGZAG    MAC               ;peaks;height;start
]T        =    ]N*]1*4/7+]3&511-256
          DO   ]T<0
]T        =    0-]T
          FIN
]DEPTH    =    ]T*]2+]DEPTH
          <<<

RIDGES
]N        =    0
          LUP  STRIP_W*7
]DEPTH    =    0
          ZIGZAG 3;16;100
          ZIGZAG 8;26;0
          ZIGZAG 21;8;60
          DB   ]DEPTH/256
]N        =    ]N+1
          --^

*-----------------------------------------------------------------
* Captions
*-----------------------------------------------------------------

* Marks the caption of the way in use.

POINT     LDA  TICK
          CMP  #SLOW_FROM
          BCS  :SLOW
          PRINT FAST_MARK
          RTS
:SLOW     PRINT SLOW_MARK
          RTS

CAPTIONS  DB   4,173
          ASC  'UNROLLED '
FAST_TIME ASC  '      CYCLES FOR 24 ROWS',00
          DB   4,183
          ASC  'INDIRECT '
SLOW_TIME ASC  '      CYCLES FOR 24 ROWS',00FF

FAST_MARK DB   2,173,'>',0,2,183,' ',0,$FF
SLOW_MARK DB   2,173,' ',0,2,183,'>',0,$FF

          PUT  DEMO.HIRES
          PUT  DEMO.CLOCK
          ERR  *>STRIP
