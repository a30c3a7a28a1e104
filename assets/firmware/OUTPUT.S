* Printing. Characters have their high bit set.
*
* COUT     sends A to the routine in CSW, which is normally COUT1.
* COUT1    shows A in the style of INVFLG; COUTZ shows it as it is.
*          These three keep A, X and Y. While slot 3's firmware shows
*          80 columns, COUT1 does as BASICOUT does.
* VIDOUT   shows A, or obeys Return, line feed, backspace or bell.
* VIDWAIT  does so too, but at a Return first pauses for Control-S.
*          These two destroy A, Y.
* Cycles: about 110 a character.

              SECTION TEXT
PRHEX         ENTRY $FDE3
              AND   #$0F
PRHEXZ        ENTRY $FDE5
              SED                 ; decimal mode carries $0A-$0F past the
              CMP   #10           ; punctuation between 9 and A
              ADC   #'0'
              CLD
              ORA   #$80
COUT          FIXED $FDED
              JMP   (CSW)
COUT1         FIXED $FDF0
              JMP   OUT_STYLED

              SECTION TEXT
COUTZ         ENTRY $FDF6
              PHY
              PHA
              BRA   OUT_SHOW

OUT_WIDE      JSR   TEXT_BOTH
              BCC   OUT_NARROW
              JMP   BASICOUT

OUT_STYLED    BIT   RD80COL
              BMI   OUT_WIDE
OUT_NARROW    PHY
              PHA
              CMP   #K_SPACE
              BCC   OUT_SHOW
              AND   INVFLG
OUT_SHOW      JSR   VIDWAIT
              PLA
              PLY
              RTS

              SECTION TEXT
VIDWAIT       ENTRY $FB78
              CMP   #K_RETURN
              BEQ   :LINE
              JMP   VIDOUT
:LINE         JSR   KEY_PAUSE
              JMP   CR

              SECTION TEXT
VIDOUT        ENTRY $FBFD
              BIT   #$60
              BNE   :SHOW
              TAY
              BPL   :SHOW         ; an inverse letter
              JMP   OUT_CONTROL
:SHOW         JMP   STORADV

              SECTION TEXT
OUT_CONTROL   CMP   #K_LEFT
              BEQ   :LEFT
              CMP   #K_RETURN
              BEQ   :RETURN
              CMP   #K_DOWN
              BEQ   :DOWN
              JMP   BELLIF
:LEFT         JMP   BS
:RETURN       JMP   CR
:DOWN         JMP   LF

* All of these print through COUT, and destroy A.
*
* CROUT    prints Return. CROUT1 first clears the rest of the row,
*          and destroys Y.
* BELL     prints a bell. PRERR prints ERR first.
* PRHEX    prints the low nibble of A in hex, and PRBYTE all of A.
*         PREQUALS prints = before PRBYTE.
* PRNTAX   prints A then X in hex, PRNTYX Y then X, and PRNTX only X.
* PRBLNK   prints 3 spaces, and PRBL2 X of them. X ends as 0.
* PRA1     starts a line with A1 and a dash. Destroys X; Y ends as 0.
*         PRYX2 does the same with Y (high) and X (low).

              SECTION TEXT
CROUT1        ENTRY $FD8B
              JSR   CLEAR_RIGHT
CROUT         ENTRY $FD8E
              LDA   #K_RETURN
              JMP   COUT

              SECTION MONITOR
PRA1          ENTRY $FD92
              LDX   A1
              LDY   A1+1
PRYX2         ENTRY $FD96
              JSR   CROUT
              JSR   PRNTYX
              LDA   #"-"
              LDY   #0
              JMP   COUT

              SECTION TEXT
PREQUALS      ENTRY $FDD3
              PHA
              LDA   #"="
              JSR   COUT
              PLA
PRBYTE        ENTRY $FDDA
              PHA
              LSR
              LSR
              LSR
              LSR
              JSR   PRHEX
              PLA
              JMP   PRHEX

              SECTION MONITOR
PRNTYX        ENTRY $F940
              TYA
PRNTAX        ENTRY $F941
              JSR   PRBYTE
PRNTX         ENTRY $F944
              TXA
              JMP   PRBYTE
PRBLNK        ENTRY $F948
              LDX   #3
PRBL2         ENTRY $F94A
              JSR   OUT_SPACE
              DEX
              BNE   PRBL2
              RTS

              SECTION TEXT
BELL          ENTRY $FF3A
              LDA   #K_BELL
              JMP   COUT

              SECTION TEXT
OUT_SPACE     LDA   #K_SPACE
              JMP   COUT

              SECTION MONITOR
PRERR         ENTRY $FF2D
              PHX
              LDX   #2
:NEXT         LDA   :WORD,X
              JSR   COUT
              DEX
              BPL   :NEXT
              PLX
              JMP   BELL
:WORD         ASC   "RRE"

* SETINV   makes COUT1 print in inverse, SETNORM normally, and
*          SETIFLG with the mask in Y. Destroys Y.
* OUTPORT  sends output to the card in slot A, or to the screen if A
*          is 0. SETVID sends it to the screen. Destroys A.

              SECTION TEXT
SETINV        ENTRY $FE80
              LDY   #$3F
              BRA   SETIFLG
SETNORM       ENTRY $FE84
              LDY   #$FF
SETIFLG       ENTRY $FE86
              STY   INVFLG
              RTS

              SECTION TEXT
SETVID        ENTRY $FE93
              LDA   #0
OUTPORT       ENTRY $FE95
              STZ   CSW
              AND   #7
              BNE   :CARD
              LDA   #<COUT1
              STA   CSW
              LDA   #>COUT1
:CARD         ORA   #$C0          ; which leaves COUT1's page as it is
              STA   CSW+1
              RTS
