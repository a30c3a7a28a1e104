* Demo: Star
* Watch: DH_LINE draws in every direction on the hidden page, and
*   DH_FLIP shows each picture only when it is complete.
* Credit: Jonathan Graham's lines, in all eight of Jack Bresenham's
*   octants.
* Lap: PICTURE

          XC                ;Allow 65C02 instructions
          ORG  $6000

TURN      EQU  240          ;Steps in a circle
POINTS    EQU  12
SKIP      EQU  TURN/POINTS*5 ;Each line goes on five points
WIDE      EQU  48           ;The radius in columns
TALL      EQU  93           ;and in rows

ANGLE     EQU  $F6          ;Of the point that the pen is at
SIDE      EQU  $F7          ;Which line

          JSR  DH_INIT
          JSR  BACKDROP
          JSR  DH_HIDE
          JSR  BACKDROP
          STZ  ANGLE

PICTURE   LDA  #0           ;Rub out the star before last
          JSR  DH_COLOUR
          LDX  #3
:CORNER   LDA  BOX,X
          STA  DH_X0,X
          DEX
          BPL  :CORNER
          JSR  DH_RECT

          LDA  #1
          JSR  GO_ROUND
          LDA  #POINTS-1
          STA  SIDE
:SIDE     LDX  SIDE
          LDA  HUES,X
          JSR  DH_COLOUR
          LDA  #SKIP
          JSR  GO_ROUND
          JSR  BOLD_LINE
          DEC  SIDE
          BPL  :SIDE

          JSR  DH_FLIP
          BRA  PICTURE

* A row is half as thick as a column, so a line that is more than
* 70 columns wide is drawn twice.

BOLD_LINE JSR  DH_LINE
          LDA  DH_X1
          SEC
          SBC  DH_X0
          CMP  #70
          BCC  :DONE
          CMP  #-70
          BCS  :DONE
          INC  DH_Y0
          INC  DH_Y1
          JSR  DH_LINE
          DEC  DH_Y1
:DONE     RTS

* Moves the pen A steps round the circle: the end of the last line
* becomes the start of the next.

GO_ROUND  CLC
          ADC  ANGLE
          BCS  :WRAP
          CMP  #TURN
          BCC  :KEEP
:WRAP     SBC  #TURN
:KEEP     STA  ANGLE
          TAX
          LDA  DH_X1
          STA  DH_X0
          LDA  DH_Y1
          STA  DH_Y0
          LDA  COLUMNS,X
          STA  DH_X1
          LDA  ROWS,X
          STA  DH_Y1
          RTS

* Wedges from the middle to both sides. Only their ends will show.

BACKDROP  LDA  #8           ;Dark blue
          JSR  DH_COLOUR
          JSR  DH_CLEAR
          LDA  #12          ;Medium blue
          JSR  DH_COLOUR
          LDA  #70
          STA  DH_X2
          LDA  #96
          STA  DH_Y2
          LDA  #6
:WEDGE    STA  DH_Y0
          CLC
          ADC  #11
          STA  DH_Y1
          LDA  #0
          JSR  :SIDE
          LDA  #139
          JSR  :SIDE
          LDA  DH_Y0
          CLC
          ADC  #24
          CMP  #192
          BCC  :WEDGE
          RTS

:SIDE     STA  DH_X0
          STA  DH_X1
          JMP  DH_TRIANGLE

BOX       DB   21,0,118,191 ;Whole cells, which are quickest

* Lines five points apart get neighbouring colours, all bright.

HUES      DB   11,13,15,6,13,3,14,11,14,7,7,15

* A sine wave, by Bhaskara's rule: over half a turn H, the sine of
* T is close to 16*P/(5*H*H-4*P), where P is T*(H-T).

WAVE      MAC               ;middle;radius;the angle to start at
]ANGLE    =    ]3
          LUP  TURN
]HALF     =    ]ANGLE*2/TURN ;Odd in the negative half
]T        =    0-]HALF*TURN/2+]ANGLE
]P        =    TURN/2-]T*]T
]UNDER    =    TURN*TURN*5/16-]P
]SIZE     =    ]P*8*]2/]UNDER+1/2
          DB   ]HALF&1*-2+1*]SIZE+]1
]ANGLE    =    ]ANGLE+1
          --^
          <<<

COLUMNS   WAVE 70;WIDE;TURN/4
ROWS      WAVE 96;TALL;0

          PUT  DH.CORE
          PUT  DH.LINE
          PUT  DH.RECT
          PUT  DH.POLYGON
          PUT  DH.PAGES
          PUT  DH.END
