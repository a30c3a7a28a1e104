* DH.LIB: the whole double hi-res library, as subroutines.
*
*          XC
*          ORG  $6000
*          JSR  DH_INIT
*          LDA  #6
*          JSR  DH_COLOUR
*          JMP  DH_CLEAR
*          PUT  DH.LIB
*
* For a smaller program, PUT only the modules you need from this
* list, between DH.CORE and DH.END. DH.CORE has the rules that
* they all follow.

          PUT  DH.CORE      ;DH_INIT DH_COLOUR DH_PLOT DH_READ
          PUT  DH.LINE      ;DH_LINE
          PUT  DH.RECT      ;DH_RECT DH_CLEAR
          PUT  DH.CIRCLE    ;DH_CIRCLE
          PUT  DH.TEXT      ;DH_TEXT DH_CHAR DH_SET_FONT
          PUT  DH.SPRITE    ;DH_SPRITE DH_FRAME DH_PREPARE
          PUT  DH.SCROLL    ;DH_SCROLL_UP _DOWN _LEFT _RIGHT
          PUT  DH.PAGES     ;DH_HIDE DH_FLIP DH_SHOW DH_VBL
          PUT  DH.END
