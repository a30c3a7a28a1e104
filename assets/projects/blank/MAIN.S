* A double hi-res program to build on.
*
*   dhr-workbench MAIN.S          runs it, again whenever you save
*   dhr asm MAIN.S -o main.dsk    makes a disk that boots
*
* The manual's pages on the graphics library list the routines.

          ORG  $6000

          JMP  START

* The library's modules. Take the * off a line to use that one too.

          PUT  DH.CORE      ;DH_INIT DH_COLOUR DH_PLOT DH_READ
          PUT  DH.LINE
          PUT  DH.RECT      ;and DH_CLEAR
          PUT  DH.CIRCLE
          PUT  DH.TEXT
          PUT  DH.PAGES     ;DH_HIDE DH_FLIP DH_VBL
*         PUT  DH.NUMBER
*         PUT  DH.POLYGON   ;and DH_TRIANGLE
*         PUT  DH.FLOOD
*         PUT  DH.SCROLL
*         PUT  DH.SPRITE
*         PUT  DH.COLLIDE
*         PUT  DH.BACKDROP  ;DH_PLACE DH_PRESENT
*         PUT  DH.TILE      ;and DH_MAP
*         PUT  DH.UNPACK    ;and DH_PICTURE
          PUT  DH.END
*         PUT  DH.RANDOM
*         PUT  DH.INPUT     ;DH_KEY DH_CONTROLS DH_JOYSTICK
*         PUT  DH.MOUSE
*         PUT  DH.SOUND
*         PUT  DH.MUSIC
*         PUT  DH.DISK      ;DH_LOAD DH_SAVE

          DUM  $B0          ;Your variables can have $B0 to $FF
          DEND

START     JSR  DH_INIT
          LDA  #8           ;Dark blue
          JSR  DH_COLOUR
          JSR  DH_CLEAR

          LDA  #7           ;Yellow
          JSR  DH_COLOUR
          LDA  #70
          STA  DH_X0
          LDA  #96
          STA  DH_Y0
          LDA  #60          ;The radius
          JSR  DH_CIRCLE

          LDA  #15          ;White
          JSR  DH_COLOUR
          LDA  #58
          STA  DH_X0
          LDA  #92
          STA  DH_Y0
          DH_SET DH_DATA;GREETING
          JSR  DH_TEXT

FOREVER   BRA  FOREVER

GREETING  ASC  'HELLO!',00
