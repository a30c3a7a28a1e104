* Demo: Sprites
* Watch: Eight sprites cross a map of tiles 30 times a second, and
*   DH_PRESENT puts back what they covered. All of it is converted
*   from PNG files as the source is assembled.
* Credit: The graphics library's sprite and tile modules.
* Lap: PICTURE

          XC                ;Allow 65C02 instructions
          ORG  $6000

COUNT     EQU  8
GULLS     EQU  2            ;The rest are balls
GROUND    EQU  188-BALL_HEIGHT

WHICH     EQU  $F6          ;The sprite being moved

          JSR  DH_INIT
          JSR  DH_HIDE
          DH_SET DH_DATA;BEACH_TILES
          JSR  DH_SET_TILES
          DH_SET DH_DATA;BEACH
          STZ  DH_X0        ;The map's corner at the screen's
          STZ  DH_Y0
          STZ  DH_X1
          STZ  DH_Y1
          JSR  DH_MAP
          JSR  DH_BACKDROP
          LDA  #2           ;Frames for each picture
          STA  DH_PACE
          JSR  DH_PRESENT

PICTURE   LDX  #0
:SPRITE   STX  WHICH
          JSR  DRIFT
          CPX  #GULLS
          BCC  :GULL
          JSR  BOUNCE
          DH_SET DH_DATA;BALL
          BRA  :PLACE
:GULL     DH_SET DH_DATA;GULL_0
          BIT  ACROSS,X
          BPL  :PLACE
          DH_SET DH_DATA;GULL_1 ;Facing left
:PLACE    LDA  COLUMN,X
          STA  DH_X0
          LDA  ROW,X
          STA  DH_Y0
          JSR  DH_PLACE
          LDX  WHICH
          INX
          CPX  #COUNT
          BNE  :SPRITE
          JSR  DH_PRESENT
          BRA  PICTURE

* Moves sprite X a column, and turns it round at the sides.

DRIFT     LDA  COLUMN,X
          CLC
          ADC  ACROSS,X
          CMP  #140-BALL_WIDTH+1
          BCC  :MOVE
          LDA  #0
          SBC  ACROSS,X
          STA  ACROSS,X
          RTS
:MOVE     STA  COLUMN,X
          RTS

* Lets ball X fall, and throws it up again from the ground.

BOUNCE    INC  FALL,X
          LDA  FALL,X
          CMP  #$80         ;Halve it, keeping its sign
          ROR
          CLC
          ADC  ROW,X
          CMP  #GROUND
          BCC  :MOVE
          LDA  THROW,X
          STA  FALL,X
          LDA  #GROUND
:MOVE     STA  ROW,X
          RTS

COLUMN    DB   20,100,5,30,55,80,105,125
ROW       DB   22,50,60,120,30,150,90,130
ACROSS    DB   1,-1,1,-1,1,1,-1,-1
FALL      DS   COUNT        ;Half rows for each picture
THROW     DB   0,0,-24,-17,-22,-14,-20,-25

          PUT  DH.CORE
          PUT  DH.SPRITE
          PUT  DH.TILE
          PUT  DH.PAGES
          PUT  DH.BACKDROP

* A walk has a picture for each of seven columns, so the balls roll
* and the gulls flap just by moving. Compiled code must come before
* DH.END, and data can go anywhere.

BALL      CONVERT sprite,ball.png,frame=11x16,walk,compiled
          PUT  DH.END
GULL      CONVERT sprite,gull.png,frame=11x16,walk,mirror
BEACH     CONVERT map,beach.png
