* A double hi-res program to build on.
*
*   dhr-workbench MAIN.S          runs it, again whenever you save
*   dhr asm MAIN.S -o main.dsk    makes a disk that boots
*
* The manual's pages on the graphics library list the routines.

          ORG  $6000

          JSR  DH_INIT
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

          PUT  DH.LIB
