* Reading a statement's punctuation, and skipping text.

* SYNCHR fails unless the byte at TXTPTR is A, and then does CHRGET. The
* others do so for a bracket or a comma, and PARCHK for a whole formula
* in brackets.

              SECTION
PARCHK        ENTRY $DEB2
              JSR   CHKOPN
              JSR   FRMEVL
CHKCLS        ENTRY $DEB8
              LDA   #')'
              HEX   2C            ; a BIT, which skips the next LDA
CHKOPN        ENTRY $DEBB
              LDA   #'('
              HEX   2C
CHKCOM        ENTRY $DEBE
              LDA   #','
SYNCHR        ENTRY $DEC0
              LDY   #0            ; users' routines count on this
              EOR   (TXTPTR)
              BNE   SYNERR
              JMP   CHRGET
SYNERR        ENTRY $DEC9
              LDX   #E_SYNTAX
              JMP   ERROR

* Sets the carry if A is a capital letter. Keeps A.

              SECTION
ISLETC        ENTRY $E07D
              CMP   #'Z'+1
              BCS   :OTHER
              CMP   #'A'
              RTS
:OTHER        CLC
              RTS

* DATA moves TXTPTR to the end of the statement, DO_REM to the end of the
* line, and ADDON by Y bytes.

              SECTION
DO_REM        ENTRY $D9DC
              JSR   REMN
              BRA   ADDON
DATA          ENTRY $D995
              JSR   DATAN
ADDON         ENTRY $D998
              CLC
              TYA
              ADC   TXTPTR
              STA   TXTPTR
              BCS   :CARRY
              RTS
:CARRY        INC   TXTPTR+1
              RTS

* DATAN counts in Y the bytes to the end of the statement, and REMN to
* the end of the line. A is the colon or zero that is there.

              SECTION
DATAN         ENTRY $D9A3
              LDX   #':'
              HEX   2C            ; a BIT, which skips the LDX
REMN          ENTRY $D9A6
              LDX   #0
              LDY   #$FF
              STX   CHARAC
:STOP         STX   ENDCHR
:NEXT         INY
              LDA   (TXTPTR),Y
              BEQ   :DONE
              CMP   #'"'
              BEQ   :QUOTE
              CMP   ENDCHR
              BNE   :NEXT
:DONE         RTS
:QUOTE        TXA                 ; a colon does not count inside quotes
              EOR   CHARAC
              TAX
              BRA   :STOP
