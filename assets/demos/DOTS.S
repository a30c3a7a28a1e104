* Demo: Rolling dots
* Watch: COMPILE turns the globe into straight-line code once, and
*   ROLL draws it at any position by planting one RTS in that code.
* Credit: After Gloky's explanation of rolling dots on the Atari
*   ST (2023); moved from the 68000.
* Lap: PICTURE
*
* Plotting a dot is mostly finding it: its row, its byte, its bit.
* In a figure that never changes shape, that can be done once. Sort
* the dots by their bit, or shift, and write code for each group:
*
*     group 0   flip MASK in this byte, and this, and this
*               ASL MASK
*     group 1   flip MASK in this byte, and this
*               ASL MASK ... and so on to group 6, then RTS
*
* Called with MASK = 1, that draws the figure on a byte boundary.
* With MASK = 4 it draws it two dots to the right, until MASK runs
* out of the byte at group 5. So plant an RTS there, and call the
* rest again with MASK = 1, one byte further on. The groups roll
* round, and one copy of the code serves all seven shifts.
*
* The ST has 16 dots to a word and evenly spaced rows. Hi-res has
* seven to a byte, and each row of the figure needs a pointer.

          XC                ;Allow 65C02 instructions
          ORG  $6000

          PUT  DEMO.MACROS

CODE      EQU  $A000        ;Where the compiled figure goes
WIDE      EQU  30           ;The globe's radius across
TALL      EQU  27           ;and down
HEIGHT    EQU  TALL*2+1
STAGE     EQU  168          ;Rows above the captions
GLOBES    EQU  4
SLOW_FROM EQU  208          ;Of 256 pictures, the rest are plotted

ROWS      EQU  $00          ;A pointer for each row of the figure

          DUM  $F0
LEFT      DS   1            ;Where to draw: the first dot
TOP       DS   1            ;and the first row
MASK      DS   1
SHIFT     DS   1            ;The first dot's place in its byte
COLUMN    DS   1            ;That byte's place in its row
OUT       DS   2            ;A place in the compiled code
TICK      DS   1            ;Pictures so far
WHEN      DS   1            ;A globe's place on the path
GLOBE     DS   1
          DEND

          JSR  HR_INIT
          JSR  COMPILE
          JSR  MEASURE
          STZ  TICK
:PAGE     JSR  SCENERY
          LDA  TICK
          JSR  PARADE
          JSR  HR_FLIP
          INC  TICK
          LDA  TICK
          CMP  #2
          BNE  :PAGE

PICTURE   LDA  TICK         ;This page has the picture before last,
          DEC
          DEC
          JSR  PARADE       ;and flipping its dots again rubs it out
          LDA  TICK
          JSR  PARADE
          JSR  POINT
          JSR  HR_FLIP
          INC  TICK
          BRA  PICTURE

*-----------------------------------------------------------------
* The compiled way
*-----------------------------------------------------------------

* The code for one dot, with its byte and row to be filled in, and
* for the end of a group. X is the figure's first byte, and
* COUNTING,X is simply X, so the first line is Y = X + a constant.

ONE_DOT   LDY  COUNTING,X
DOT_READ  LDA  (ROWS),Y
          EOR  MASK
DOT_WRITE STA  (ROWS),Y
GROUP_END ASL  MASK
CODE_END  RTS

* Writes the piece of code between two of those labels at OUT.

EMIT      MAC
          LDX  #]1-ONE_DOT
COPY      LDA  ONE_DOT,X
          STA  (OUT)
          INC  OUT
          BNE  SAME_PAGE
          INC  OUT+1
SAME_PAGE INX
          CPX  #]2-ONE_DOT
          BNE  COPY
          <<<

COMPILE   SET_WORD OUT;CODE
          STZ  SHIFT
:GROUP    LDX  SHIFT        ;Note where each group starts
          LDA  OUT
          STA  GROUP_LO,X
          LDA  OUT+1
          STA  GROUP_HI,X
          CPX  #7
          BEQ  :DONE

          LDY  #DOTS
:DOT      LDX  DOT_X-1,Y
          LDA  SHIFT_OF,X
          CMP  SHIFT
          BNE  :NEXT
          LDA  BYTE_OF,X
          STA  ONE_DOT+1
          LDA  DOT_Y-1,Y
          ASL
          ADC  #ROWS
          STA  DOT_READ+1
          STA  DOT_WRITE+1
          EMIT ONE_DOT;GROUP_END
:NEXT     DEY
          BNE  :DOT
          EMIT GROUP_END;CODE_END
          INC  SHIFT
          BRA  :GROUP

:DONE     LDA  CODE_END     ;Group 7 is only the RTS
          STA  (OUT)
          RTS

GROUP_LO  DS   8
GROUP_HI  DS   8

* Flips the figure's dots, with its corner at LEFT and TOP.

ROLL      JSR  AIM
          LDX  LEFT
          LDA  BIT_OF,X
          STA  MASK
          LDA  SHIFT_OF,X
          EOR  #7           ;Group 7-shift is the first not to fit
          TAY
          LDA  GROUP_LO,Y
          STA  OUT
          LDA  GROUP_HI,Y
          STA  OUT+1
          LDA  BYTE_OF,X
          TAX

          LDA  (OUT)
          PHA
          LDA  CODE_END     ;Plant the exit
          STA  (OUT)
          JSR  CODE         ;The first call: the groups that fit
          PLA
          STA  (OUT)        ;Mend the code

          INX
          LDA  #1
          STA  MASK
          JMP  (OUT)        ;The second: the rest, in the next byte

* Points to each row that the figure covers.

AIM       LDY  TOP
]N        =    0
          LUP  HEIGHT
          LDA  HR_ROW_LO+]N,Y
          STA  ]N*2+ROWS
          LDA  HR_ROW_HI+]N,Y
          ORA  HR_PAGE
          STA  ]N*2+ROWS+1
]N        =    ]N+1
          --^
          RTS

*-----------------------------------------------------------------
* The plain way: the same dots, each found afresh
*-----------------------------------------------------------------

PLOT_EACH LDX  LEFT
          LDA  SHIFT_OF,X
          STA  SHIFT
          LDA  BYTE_OF,X
          STA  COLUMN
          LDX  #DOTS
          CLC               ;No sum below can carry
:DOT      LDA  DOT_Y-1,X
          ADC  TOP
          TAY
          LDA  HR_ROW_LO,Y
          ADC  COLUMN
          STA  HR_AT
          LDA  HR_ROW_HI,Y
          ORA  HR_PAGE
          STA  HR_AT+1
          LDA  DOT_X-1,X
          ADC  SHIFT
          TAY
          LDA  BIT_OF,Y
          STA  MASK
          LDA  BYTE_OF,Y
          TAY
          LDA  (HR_AT),Y
          EOR  MASK
          STA  (HR_AT),Y
          DEX
          BNE  :DOT
          RTS

*-----------------------------------------------------------------
* The show
*-----------------------------------------------------------------

* Flips all the globes, as they are in picture A.

PARADE    STA  WHEN
          LDA  #GLOBES
          STA  GLOBE
:GLOBE    LDX  WHEN
          LDA  GLOBE
          AND  #1           ;Odd columns have the other colour
          ORA  PATH_X,X
          STA  LEFT
          LDA  PATH_Y,X
          STA  TOP
          JSR  :FLIP
          LDA  WHEN
          SEC
          SBC  #17
          STA  WHEN
          DEC  GLOBE
          BNE  :GLOBE
          RTS
:FLIP     LDA  TICK
          CMP  #SLOW_FROM
          BCS  PLOT_EACH
          JMP  ROLL

* Marks the caption of the way in use.

POINT     LDA  TICK
          CMP  #SLOW_FROM
          BCS  :SLOW
          PRINT ROLLING
          RTS
:SLOW     PRINT PLOTTING
          RTS

* Sets bit 7 in the lower half of the stage, which turns violet
* and green to blue and orange there, and draws the captions.

SCENERY   LDX  #STAGE/2
:ROW      JSR  HR_ROW
          LDY  #39
:BYTE     LDA  #$80
          CPX  #STAGE
          BNE  :STORE
          TYA               ;The last row is a blue line
          LSR
          LDA  #$D5
          BCC  :STORE
          LDA  #$AA
:STORE    STA  (HR_AT),Y
          DEY
          BPL  :BYTE
          INX
          CPX  #STAGE+1
          BNE  :ROW
          PRINT CAPTIONS
          RTS

* Times one globe each way. The second rubs out the first.

MEASURE   LDA  #108
          STA  LEFT
          LDA  #54
          STA  TOP
          TIME ROLL;FAST_TIME
          TIME PLOT_EACH;SLOW_TIME
          RTS

CAPTIONS  DB   3,173
          ASC  'COMPILED CODE '
FAST_TIME ASC  '      CYCLES A GLOBE',00
          DB   3,183
          ASC  'PLOT EACH DOT '
SLOW_TIME ASC  '      CYCLES A GLOBE',00FF

ROLLING   DB   1,173,'>',0,1,183,' ',0,$FF
PLOTTING  DB   1,173,' ',0,1,183,'>',0,$FF

*-----------------------------------------------------------------
* Tables
*-----------------------------------------------------------------

* Any figure of up to 255 dots will do. This one is the near side
* of a globe that leans towards us. Its dots are all in even
* columns, so that they are all one colour; where the light falls,
* each has a neighbour, which makes it white.

SPOT      MAC               ;0 for Xs or 1 for Ys;X;Y, within 256
]DX       =    ]2+90
]DY       =    ]3+90
]LIT      =    {]DX*]DX+]DY*]DY}<62000
          LUP  ]LIT+1
          DO   ]1
          DB   ]3*TALL+128/256+TALL
          ELSE
          DB   ]2*WIDE+256/512*2+WIDE+]LIT
          FIN
]LIT      =    0
          --^
          <<<

FIGURE    MAC               ;0 for the Xs, or 1 for the Ys
]AROUND   =    0
          LUP  64           ;The outline
          SINE_OF ]AROUND
]Y        =    ]SINE
          SINE_OF ]AROUND+64
          SPOT ]1;]SINE;]Y
]AROUND   =    ]AROUND+4
          --^

]NORTH    =    -32
          LUP  6            ;The parallels
          SINE_OF ]NORTH
]UP       =    ]SINE
          SINE_OF ]NORTH+64
]RADIUS   =    ]SINE
]COUNT    =    ]RADIUS+8/32*6
]N        =    0
          LUP  ]COUNT
          SINE_OF ]N*256/]COUNT
]X        =    ]SINE*]RADIUS/256
          SINE_OF ]N*256/]COUNT+64
]NEAR     =    ]SINE*]RADIUS/256
]Y        =    {{]NEAR*5-]UP*12}/13} ;Lean by a 5, 12, 13 triangle
          DO   {]NEAR*12+]UP*5}/13>90
          SPOT ]1;]X;]Y
          FIN
]N        =    ]N+1
          --^
]NORTH    =    ]NORTH+16
          --^
          <<<

BY_DOT    MAC               ;what to make of ]N, for each of 256
]N        =    0
          LUP  256
          DB   ]1
]N        =    ]N+1
          --^
          <<<

SWAY      MAC               ;swings in 256 pictures;size;step
]N        =    0
          LUP  256
          SINE_OF ]N*]1
          DB   ]SINE+256*]2/512/]3*]3
]N        =    ]N+1
          --^
          <<<

          DS   \
COUNTING  BY_DOT ]N
BYTE_OF   BY_DOT ]N/7
SHIFT_OF  BY_DOT {]N-]N/7*7}
BIT_OF    LUP  37
          DB   1,2,4,8,16,32,64
          --^
PATH_X    SWAY 2;{278-WIDE*2};2
PATH_Y    SWAY 3;{STAGE-HEIGHT};1

          DS   \
DOT_X     FIGURE 0
DOTS      EQU  *-DOT_X
          DS   \
DOT_Y     FIGURE 1

          PUT  DEMO.HIRES
          PUT  DEMO.CLOCK
