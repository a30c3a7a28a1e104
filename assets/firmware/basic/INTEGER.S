* Turning numbers into bytes, addresses and integers, and back.

* GETBYT evaluates a formula from 0 to 255 into X, and gives the byte
* after it as CHRGOT does. GTBYTC first skips a byte, and COMBYTE a comma.
* CONINT takes the number from FAC.

              SECTION
GTBYTC        ENTRY $E6F5
              JSR   CHRGET
GETBYT        ENTRY $E6F8
              JSR   FRMNUM
CONINT        ENTRY $E6FB
              JSR   MKINT
              LDX   FAC+4
              LDA   FAC+3
              BNE   :BIG
              JMP   CHRGOT
:BIG          JMP   IQERR

* Reads ADDRESS,BYTE into LINNUM and X.

              SECTION
GTNUM         ENTRY $E746
              JSR   FRMNUM
              JSR   GETADR
COMBYTE       ENTRY $E74C
              JSR   CHKCOM
              JMP   GETBYT

* GETADR turns FAC, from -65535 to 65535, into LINNUM, and into A (high)
* and Y. INT_ADDRESS first evaluates a formula.

              SECTION
INT_ADDRESS   JSR   FRMNUM
GETADR        ENTRY $E752
              LDX   FAC
              CPX   #$80+17
              BCS   :BIG
              JSR   QINT
              LDY   FAC+4
              STY   LINNUM
              LDA   FAC+3
              STA   LINNUM+1
              RTS
:BIG          JMP   IQERR

* AYINT turns FAC, from -32767 to 32767, into FAC+3 (high) and FAC+4.
* MKINT refuses a negative number. MAKINT first skips a byte and
* evaluates a formula, as for a subscript.

              SECTION
MAKINT        ENTRY $E102
              JSR   CHRGET
INT_POSITIVE  ENTRY $E105
              JSR   FRMNUM
MKINT         ENTRY $E108
              BIT   FACSIGN
              BMI   INT_RANGE
AYINT         ENTRY $E10C
              LDX   FAC
              CPX   #$80+16
              BCS   INT_RANGE
              JSR   QINT
              LDY   #0            ; users' routines count on this
              RTS
INT_RANGE     JMP   IQERR

* GIVAYF puts the signed integer in A (high) and Y into FAC, and SNGFLT
* the byte in Y.

              SECTION
SNGFLT        ENTRY $E301
              LDA   #0
GIVAYF        ENTRY $E2F2
              STY   FAC+2
              STA   FAC+1
              STZ   VALTYP
              LDX   #$80+16
              JMP   FLOAT1
