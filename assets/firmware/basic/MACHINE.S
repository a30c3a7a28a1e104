* Reaching the machine: PEEK, POKE, CALL, WAIT and PDL. USR and & need no
* code, as their entries in TOKENS lead straight to the user's JMP.

* LINNUM is kept, because a POKE or HPLOT may have its first number there.

              SECTION
FN_PEEK       ENTRY $E764
              LDY   LINNUM
              PHY
              LDY   LINNUM+1
              PHY
              JSR   GETADR
              LDA   (LINNUM)
              PLY
              STY   LINNUM+1
              PLY
              STY   LINNUM
              TAY
              JMP   SNGFLT

* The store is indexed, so it reads its address first. That is why a POKE
* to the speaker clicks twice.

              SECTION
DO_POKE       ENTRY $E77B
              JSR   GTNUM
              LDY   #0
              TXA
              STA   (LINNUM),Y
              RTS

              SECTION
DO_CALL       ENTRY $F1D5
              JSR   INT_ADDRESS
              JMP   (LINNUM)

* WAIT ADDRESS,MASK,FLIP waits until (byte EOR FLIP) AND MASK is not 0.

              SECTION
DO_WAIT       JSR   GTNUM
              STX   FORPNT
              LDX   #0
              JSR   CHRGOT
              BEQ   :POLL
              JSR   COMBYTE
:POLL         TXA
              EOR   (LINNUM)
              AND   FORPNT
              BEQ   :POLL
              RTS

              SECTION
FN_PDL        ENTRY $DFCD
              JSR   CHKNUM
              JSR   CONINT
              JSR   PREAD
              JMP   SNGFLT
