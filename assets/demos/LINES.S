* Demo: Lines
* Watch: Every curve here is made of straight lines, and every
*   line of single pixels: stop in DH.PLOT to see one drawn.
* Credit: After Jonathan Graham's article on drawing lines in
*   double hi-res; the method is Jack Bresenham's.
* Lap: PICTURE

          XC                ;Allow 65C02 instructions
          ORG  $6000

RIGHT     EQU  139          ;The last column
BOTTOM    EQU  191          ;The last row
HUES      EQU  9            ;Colours in RAINBOW

X0        EQU  $F0          ;A line runs from X0,Y0
Y0        EQU  $F1
X1        EQU  $F2          ;to X1,Y1
Y1        EQU  $F3
WIDTH     EQU  $F4          ;How far it goes across
HEIGHT    EQU  $F5          ;and up or down
STEP_X    EQU  $F6          ;Which way: 1 or -1
STEP_Y    EQU  $F7
ROW       EQU  $F8          ;The row it has reached
TO_GO     EQU  $F9          ;Pixels still to draw
SLACK     EQU  $FA          ;Until its next sideways step
STRING    EQU  $FB          ;Which string of the picture
HUE       EQU  $FC          ;Its place in RAINBOW

          PUT  DH.INIT
          JSR  BLANK
          STZ  HUE

* Stretch each string across all four corners. The hues do not
* divide the strings evenly, so they move on with each picture.

PICTURE   STZ  STRING
:NEXT     JSR  NEXT_HUE
          LDX  STRING
          LDA  STRINGS,X
          STA  X0
          LDA  STRINGS+1,X
          STA  Y0
          LDA  STRINGS+2,X
          STA  X1
          LDA  STRINGS+3,X
          STA  Y1

          JSR  LINE         ;Top left
          JSR  MIRROR_X
          JSR  LINE         ;Top right
          JSR  MIRROR_Y
          JSR  LINE         ;Bottom right
          JSR  MIRROR_X
          JSR  LINE         ;Bottom left

          LDA  STRING
          CLC
          ADC  #4
          STA  STRING
          CMP  #STRINGS_END-STRINGS
          BNE  :NEXT
          BRA  PICTURE

* Draws from X0,Y0 to X1,Y1. A line takes one step along its
* longer side for each pixel. Each step uses up some SLACK, and
* when that runs out the line steps along its shorter side too.

LINE      LDA  X1
          SEC
          SBC  X0
          JSR  SPLIT
          STA  WIDTH
          STX  STEP_X
          LDA  Y1
          SEC
          SBC  Y0
          JSR  SPLIT
          STA  HEIGHT
          STX  STEP_Y
          LDX  X0           ;X is the column from here on
          LDY  Y0
          STY  ROW
          CMP  WIDTH
          BCS  STEEP

SHALLOW   LDA  WIDTH
          STA  TO_GO
          LSR               ;Half, so that both ends look alike
          STA  SLACK
:PIXEL    JSR  PLOT
          LDA  TO_GO
          BEQ  :DONE
          DEC  TO_GO
          JSR  NEXT_COLUMN
          LDA  SLACK
          SEC
          SBC  HEIGHT
          STA  SLACK
          BCS  :PIXEL
          ADC  WIDTH        ;It ran out: top it up
          STA  SLACK
          JSR  NEXT_ROW
          BRA  :PIXEL
:DONE     RTS

STEEP     LDA  HEIGHT
          STA  TO_GO
          LSR
          STA  SLACK
:PIXEL    JSR  PLOT
          LDA  TO_GO
          BEQ  :DONE
          DEC  TO_GO
          JSR  NEXT_ROW
          LDA  SLACK
          SEC
          SBC  WIDTH
          STA  SLACK
          BCS  :PIXEL
          ADC  HEIGHT
          STA  SLACK
          JSR  NEXT_COLUMN
          BRA  :PIXEL
:DONE     RTS

* Draws the pixel in column X of ROW.

PLOT      LDY  ROW
          PUT  DH.PLOT
          RTS

NEXT_COLUMN
          TXA
          CLC
          ADC  STEP_X
          TAX
          RTS

NEXT_ROW  LDA  ROW
          CLC
          ADC  STEP_Y
          STA  ROW
          RTS

* Splits the result of an SBC into its size, in A, and its
* direction, in X.

SPLIT     LDX  #1
          BCS  :DONE
          LDX  #-1
          EOR  #$FF
          INC
:DONE     RTS

NEXT_HUE  LDX  HUE
          LDY  RAINBOW,X
          PUT  DH.COLOUR
          INX
          CPX  #HUES
          BCC  :KEEP
          LDX  #0
:KEEP     STX  HUE
          RTS

REFLECT   MAC               ;coordinate;its greatest value
          LDA  #]2
          SEC
          SBC  ]1
          STA  ]1
          <<<

MIRROR_X  REFLECT X0;RIGHT
          REFLECT X1;RIGHT
          RTS

MIRROR_Y  REFLECT Y0;BOTTOM
          REFLECT Y1;BOTTOM
          RTS

* Blacks out both halves of the screen.

BLANK     STA  PAGE2
          JSR  :HALF
          STA  PAGE1
:HALF     LDX  #0
:BYTE
]PAGE     =    $2000
          LUP  32
          STZ  ]PAGE,X
]PAGE     =    ]PAGE+$100
          --^
          INX
          BNE  :BYTE
          RTS

RAINBOW   DB   1,3,7,6,14,12,13,9,11

* The strings of the top left quarter, as X0,Y0,X1,Y1. One end
* slides along one side as the other slides back along the next.

STRINGS
]N        =    0
          LUP  7            ;The star in the middle
          DB   0-]N*7+62,95,69,]N*10+25
]N        =    ]N+1
          --^
]N        =    0
          LUP  10           ;The frame around it
          DB   0,10-]N*9+5,]N*7+6,0
]N        =    ]N+1
          --^
STRINGS_END

          PUT  DH.TABLES
