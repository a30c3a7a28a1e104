* Demo: The wave turns
* Watch: SPIN_POINT turns each point with one sine table, PROJECT
*   gives it perspective, and only finished pictures are shown.
* Credit: After "Test 3a: the wave turns", of the series Assembly
*   and Fortran; moved from the 8086.
* Lap: WAVE_FRAME
*
* A sine wave lies across a turntable. The point at ANGLE is
* D = 128-ANGLE from the middle, and after a TURN it is at
*
*     X = D * sin(TURN)    Z = D * cos(TURN)    Y = sin(ANGLE)
*
* with 256 steps to a circle. The ring is the path of the wave's
* two ends, and the line on the floor is its footprint.
*
* What never moves is drawn once and kept. Each picture starts as
* a copy of that on the hidden page. The 8086 could afford all 256
* points; here every eighth is worked out, and lines join them.

          XC                ;Allow 65C02 instructions
          ORG  $6000

          PUT  DEMO.MACROS

KEPT      EQU  $A000        ;The background, in both memories
STRIDE    EQU  8            ;Angles from one point to the next

* The eye is DISTANCE in front of the middle and EYE above it, and
* looks level. A point that is DROP below the eye is seen at
*
*     column = MIDDLE + X * ZOOM_X / (Z+DISTANCE)
*     row = HORIZON + DROP * ZOOM_Y / (Z+DISTANCE)

DISTANCE  EQU  384
EYE       EQU  96
SWING     EQU  48           ;The height of the wave's crest
FLOOR     EQU  EYE+SWING    ;The floor's drop
ZOOM_X    EQU  144
ZOOM_Y    EQU  240
MIDDLE    EQU  70
HORIZON   EQU  42

TOP       EQU  HORIZON+22   ;The rows that moving things reach,
BOTTOM    EQU  HORIZON+136
LEFT      EQU  5            ;and the bytes of each memory
RIGHT     EQU  34

          DUM  $E0
SPIN_X    DS   2
SPIN_Z    DS   2
PLACE     DS   1            ;The low byte of D
BEHIND    DS   1            ;Bit 7: D is negative
ANGLE     DS   1
TURN      DS   1
DOT       DS   1            ;The travelling dot's angle
DROP      DS   1
HALF      DS   1            ;$FF if DROP is half a unit short
LOW       DS   1            ;The low byte of a product
          DEND

          JSR  DH_INIT
          JSR  SCENERY
          JSR  KEEP
          JSR  DH_HIDE
          STZ  DOT
          LDA  #40
          STA  TURN

WAVE_FRAME
          JSR  RESTORE
          JSR  FOOTPRINT
          JSR  WAVE
          JSR  TRAVELLER
          JSR  DH_FLIP
          LDA  DOT
          CLC
          ADC  #4
          STA  DOT
          INC  TURN         ;One step for every two of the dot's
          INC  TURN
          BRA  WAVE_FRAME

*-----------------------------------------------------------------
* The arithmetic
*-----------------------------------------------------------------

* Makes A the number that TIMES multiplies by.

FACTOR    STA  SUM_LO+1
          STA  SUM_HI+1
          EOR  #$FF
          STA  GAP_LO+1
          STA  GAP_HI+1
          RTS

* Gives Y times the factor: the high byte in A, the low in LOW.
* F*Y is (F+Y)^2/4 - (F-Y)^2/4, so two lookups do it. F is the low
* byte of each address, and indexing does the adding.

TIMES     SEC
SUM_LO    LDA  SUMS_LO,Y
GAP_LO    SBC  GAPS_LO,Y
          STA  LOW
SUM_HI    LDA  SUMS_HI,Y
GAP_HI    SBC  GAPS_HI,Y
          RTS

* Leaves the middle two bytes of D times sine number X. The 8086
* has IMUL. We multiply the low bytes, then allow for the high
* bytes, which can only be 0, 1 or -1.

SPIN      MAC               ;where to leave them
          LDY  SINE_LO,X
          JSR  TIMES
          STZ  ]1+1
          LDY  SINE_HI,X
          BEQ  SIGN
          BMI  MINUS
          LDA  PLACE        ;The sine is exactly 256
          BRA  SIGN
MINUS     SEC
          SBC  PLACE
          BCS  SIGN
          DEC  ]1+1
SIGN      STA  ]1
          BIT  BEHIND
          BPL  SPUN
          SEC
          SBC  SINE_LO,X
          STA  ]1
          LDA  ]1+1
          SBC  SINE_HI,X
          STA  ]1+1
SPUN
          <<<

* Takes the angle in A and the turn in X, and leaves the point in
* SPIN_X and SPIN_Z.

SPIN_POINT
          CMP  #129
          ROR  BEHIND
          EOR  #$FF
          SEC
          ADC  #128         ;128-angle
          STA  PLACE
          JSR  FACTOR
          SPIN SPIN_X
          TXA
          CLC
          ADC  #64          ;A cosine is the sine a quarter turn on
          TAX
          SPIN SPIN_Z
          RTS

* Gives A,LOW plus half of X, to the nearest 256. So after TIMES,
* it rounds the product and can add half a unit to the factor.

ROUND     MAC
          TAY
          TXA
          SEC
          ROR               ;Half of X, and 128
          CLC
          ADC  LOW
          TYA
          ADC  #0
          <<<

* Takes the spun point, DROP and HALF, and leaves its place on the
* screen in DH_X1 and DH_Y1. Tables by Z do the dividing.
* SPIN_POINT rounds down, so X and Z stand for half a unit more.

PROJECT   LDA  DROP
          JSR  FACTOR
          LDA  SPIN_Z
          EOR  #$80         ;Z+128
          BNE  :DEPTH
          BIT  SPIN_Z+1
          BMI  :DEPTH
          DEC               ;The tables stop one short of Z = 128
:DEPTH    TAX
          PHX
          LDA  SCALE_Y,X
          TAY
          AND  HALF
          TAX
          JSR  TIMES
          ROUND
          ADC  #HORIZON
          STA  DH_Y1

          LDA  SPIN_X
          EOR  SPIN_X+1     ;How far from the middle, either way
          JSR  FACTOR
          PLY
          LDX  SCALE_X,Y
          TXA
          TAY
          JSR  TIMES
          ROUND
          EOR  SPIN_X+1     ;Put the sign back
          BIT  SPIN_X+1
          BPL  :RIGHT
          INC
:RIGHT    CLC
          ADC  #MIDDLE
          STA  DH_X1
          RTS

*-----------------------------------------------------------------
* What moves
*-----------------------------------------------------------------

* These move the pen to the point at angle A and TURN.

ON_FLOOR  LDX  #FLOOR
          STX  DROP
          STZ  HALF
          BRA  MOVE

ON_WAVE   TAX
          LDY  DROPS,X
          STY  DROP
          LDY  HALVES,X
          STY  HALF

MOVE      STA  ANGLE
          LDX  DH_X1        ;Where it was becomes the start of a line
          STX  DH_X0
          LDX  DH_Y1
          STX  DH_Y0
          LDX  TURN
          JSR  SPIN_POINT
          JMP  PROJECT

* Perspective keeps straight lines straight, so two points do.

FOOTPRINT LDA  #14          ;Aqua
          JSR  DH_COLOUR
          LDA  #0
          JSR  ON_FLOOR
          LDA  #255
          JSR  ON_FLOOR
          JMP  DH_LINE

WAVE      LDA  #15          ;White
          JSR  DH_COLOUR
          LDA  #0
          JSR  ON_WAVE
:POINT    LDA  ANGLE
          CLC
          ADC  #STRIDE
          BCS  :LAST
          JSR  ON_WAVE
          JSR  DH_LINE
          BRA  :POINT
:LAST     LDA  #255
          JSR  ON_WAVE
          JMP  DH_LINE

* The dot, on a stalk that stands on the footprint.

TRAVELLER LDA  #3           ;Orange
          JSR  DH_COLOUR
          LDA  DOT
          JSR  ON_FLOOR
          LDA  DOT
          JSR  ON_WAVE
          JSR  DH_LINE
          LDA  #7           ;Yellow
          JSR  DH_COLOUR
          LDA  DH_Y1
          SEC
          SBC  #2
          TAY
          LDX  DH_X1
          JSR  DH_PLOT
          LUP  3
          INY
          JSR  :ACROSS
          --^
          INY
          JMP  DH_PLOT
:ACROSS   DEX
          JSR  DH_PLOT
          INX
          INX
          JSR  DH_PLOT
          DEX
          JMP  DH_PLOT

*-----------------------------------------------------------------
* What stays
*-----------------------------------------------------------------

SCENERY   LDA  #0
          JSR  DH_COLOUR
          JSR  DH_CLEAR
          LDX  #STARS_END-STARS
:STAR     PHX
          LDA  STARS-1,X
          JSR  DH_COLOUR
          PLX
          PHX
          LDY  STARS-2,X
          LDA  STARS-3,X
          TAX
          JSR  DH_PLOT
          PLX
          DEX
          DEX
          DEX
          BNE  :STAR

          SAY  13;41;10;TITLE

          LDX  #RINGS_END-RINGS
:RING     PHX
          LDA  RINGS-3,X
          STA  ANGLE
          LDA  RINGS-2,X
          STA  DROP
          LDA  RINGS-1,X
          JSR  DH_COLOUR
          JSR  RING
          PLX
          DEX
          DEX
          DEX
          BNE  :RING
          RTS

* Follows the point at ANGLE and DROP through a whole turn.

RING      STZ  HALF
          STZ  TURN
          LDA  ANGLE
          JSR  MOVE
:ARC      LDA  TURN
          CLC
          ADC  #STRIDE/2
          STA  TURN
          LDA  ANGLE
          JSR  MOVE
          JSR  DH_LINE
          LDA  TURN
          BNE  :ARC
          RTS

TITLE     ASC  'THE WAVE TURNS',00

RINGS     DB   0,EYE,1      ;Angle, drop and colour: the ring,
          DB   0,FLOOR,12   ;the turntable's rim,
          DB   0,FLOOR+3,8
          DB   0,FLOOR+6,8
          DB   20,FLOOR,8   ;its grooves
          DB   40,FLOOR,8
          DB   60,FLOOR,8
          DB   80,FLOOR,8
          DB   104,FLOOR,9  ;and its label
          DB   116,FLOOR,9
RINGS_END

STARS                       ;Column, row and colour
          LUP  48
          RANDOM 140
          DB   ]RANDOM
          RANDOM 64
          DB   ]RANDOM+26
          RANDOM 3
          DB   ]RANDOM=0*5+8 ;One in three is light blue
          --^
STARS_END

*-----------------------------------------------------------------
* Tables
*-----------------------------------------------------------------

SQUARES   MAC               ;first number;1 for low bytes or 256
]N        =    ]1
          LUP  512
          DB   <]N*]N/4/]2
]N        =    ]N+1
          --^
          <<<

SINES     MAC               ;1 for low bytes or 256
]N        =    0
          LUP  256
          SINE_OF ]N
          DB   <]SINE/]1
]N        =    ]N+1
          --^
          <<<

SCALES    MAC               ;zoom. 256*zoom/(Z+1/2+DISTANCE), rounded
]Z        =    -128
          LUP  256
]DEPTH    =    ]Z+DISTANCE*2+1
          DB   ]1*1024/]DEPTH+1/2
]Z        =    ]Z+1
          --^
          <<<

          DS   \            ;FACTOR needs these to start a page
SUMS_LO   SQUARES 0;1
SUMS_HI   SQUARES 0;256
GAPS_LO   SQUARES -255;1
GAPS_HI   SQUARES -255;256
SINE_LO   SINES 1
SINE_HI   SINES 256
SCALE_X   SCALES ZOOM_X
SCALE_Y   SCALES ZOOM_Y

HEIGHTS   MAC               ;what to make of ]DROP, in half units
]N        =    0
          LUP  256
          SINE_OF ]N
]DROP     =    {EYE*256-]SINE*SWING+64}/128
          DB   ]1
]N        =    ]N+1
          --^
          <<<

DROPS     HEIGHTS ]DROP/2   ;The wave, by angle
HALVES    HEIGHTS ]DROP&1*$FF

          PUT  DH.CORE
          PUT  DH.LINE
          PUT  DH.RECT
          PUT  DH.TEXT
          PUT  DH.PAGES

*-----------------------------------------------------------------
* Copying the background. This runs in auxiliary memory too, so it
* goes before DH.END.
*-----------------------------------------------------------------

* Copies page 1 to page 2 and to KEPT.

KEEP      DH_BANK AUX
          JSR  :HALF
          DH_BANK MAIN
:HALF     LDX  #0
:BYTE
]N        =    0
          LUP  32
          LDA  $2000+]N,X
          STA  $4000+]N,X
          STA  KEPT+]N,X
]N        =    ]N+256
          --^
          INX
          BEQ  :DONE
          JMP  :BYTE
:DONE     RTS

* Copies back only what can have changed, a column of bytes at a
* time: 9 cycles a byte.

RESTORE   DH_BANK AUX
          JSR  :HALF
          DH_BANK MAIN
:HALF     LDX  #RIGHT
:COLUMN   JSR  :COPY
          DEX
          CPX  #LEFT
          BCS  :COLUMN
          RTS
:COPY     BIT  DH_PAGE      ;$40 sets V
          BVC  TO_PAGE_1
          JMP  TO_PAGE_2

LADDER    MAC               ;the page's address
]N        =    TOP
          LUP  BOTTOM+1-TOP
          DH_FIND_ROW
          LDA  KEPT+]OFFSET,X
          STA  ]1+]OFFSET,X
]N        =    ]N+1
          --^
          RTS
          <<<

TO_PAGE_1 LADDER $2000
TO_PAGE_2 LADDER $4000

          PUT  DH.END
          ERR  DH_END>KEPT
