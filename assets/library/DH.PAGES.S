* DH.PAGES: drawing out of sight, then showing it all at once.
* Page 1 is $2000-$3FFF and page 2 $4000-$5FFF, in both memories.
*
* DH_HIDE    From now on, draws on the page that is not shown.
* DH_FLIP    Waits for blanking, shows the page that was being
*            drawn on, and draws on the other.
* DH_SWAP    The same at once, for when you have waited already.
* DH_SHOW    From now on, draws on the page that is shown.
* DH_VBL     Waits for the next vertical blanking to begin.
*   Destroy  A
*   Cycles   under 20, and the wait: up to a frame of 17,030

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

]BEGUN    =    DH_INIT<$6000
          ERR  DH_END>$4000&]BEGUN ;The library is on page 2: ORG $6000

          RESERVE MAIN,$4000,$5FFF,SHARED ;Page 2
          RESERVE AUX,$4000,$5FFF,SHARED ;Page 2

DH_SHOWN  =    $C01C        ;Bit 7: page 2 is on the screen
DH_BEAM   =    $C019        ;Bit 7: the beam is drawing

DH_FLIP   JSR  DH_VBL
DH_SWAP   BIT  DH_PAGE      ;$40 sets V
          BVS  :SECOND
          STA  DH_SHOW_PAGE
          BRA  DH_HIDE
:SECOND   STA  DH_SHOW_PAGE+1

DH_HIDE   LDA  #$40
          BRA  DH_CHOOSE

DH_SHOW   LDA  #$20
DH_CHOOSE BIT  DH_SHOWN
          BPL  :CHOSEN
          EOR  #$20!$40
:CHOSEN   STA  DH_PAGE
          RTS

* A blanking that has already begun may be about to end, so this
* lets it pass.

DH_VBL    BIT  DH_BEAM
          BPL  DH_VBL
:DRAWING  BIT  DH_BEAM
          BMI  :DRAWING
          RTS
