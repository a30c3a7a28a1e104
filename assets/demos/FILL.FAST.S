* Demo: Fill 4: store whole bytes
* Watch: Each lap paints every pixel afresh, as the other fills
*   do, but DH_RECT never reads a byte and spends five cycles on it.
* Credit: The step beyond Jonathan Graham's three fills.
* Lap: SCREEN

          XC                ;Allow 65C02 instructions
          ORG  $6000

BAR       EQU  14           ;Two cells wide: no edges to merge
HUES      EQU  12           ;Colours in RAINBOW

TRAVEL    EQU  $F6          ;How far the bars have moved, in cells
HUE       EQU  $F7          ;This bar's place in RAINBOW

          JSR  DH_INIT
          JSR  DH_HIDE      ;Nobody sees a picture half painted
          STZ  DH_Y0
          LDA  #191
          STA  DH_Y1
          STZ  TRAVEL
          JSR  DH_VBL       ;So that the first lap is like the rest

SCREEN    STZ  DH_X0
          LDX  #BAR-1
          LDA  TRAVEL
          LSR
          STA  HUE
          BCC  :FIRST
          LDX  #BAR/2-1     ;Half of the first bar has gone by
:FIRST    STX  DH_X1

:BAR      LDX  HUE
          INC  HUE
          LDA  RAINBOW,X
          JSR  DH_COLOUR
          JSR  DH_RECT      ;It cuts the last bar at the edge
          LDA  DH_X1
          INC
          STA  DH_X0
          CLC
          ADC  #BAR-1
          STA  DH_X1
          CMP  #140+BAR-1
          BCC  :BAR

          JSR  DH_FLIP
          INC  TRAVEL
          LDA  TRAVEL
          CMP  #HUES*2
          BCC  SCREEN
          STZ  TRAVEL
          BRA  SCREEN

RAINBOW   LUP  2            ;Twice, so that HUE need not wrap
          DB   1,3,7,6,14,13,12,8,9,11,15,11
          --^

          PUT  DH.CORE
          PUT  DH.RECT
          PUT  DH.PAGES
          PUT  DH.END
