* Ranges of memory. Each routine works from A1 through A2, and leaves
* A1, and A4 if it uses it, just past the end.
*
* MOVE     copies to A4 onwards, lowest byte first. Y must be 0.
* VERIFY   compares with A4 onwards and prints what differs.
*          Destroys X, Y.
* XAM      prints in hex, eight bytes to a line. Destroys X, Y.
* NXTA1    adds 1 to A1, and sets the carry if it had reached A2.
* NXTA4    adds 1 to A4 as well.
*
* Destroys A.
* Cycles: 55 a byte for MOVE.

              SECTION MONITOR
XAM           ENTRY $FDB3
              JSR   PRA1
:BYTE         JSR   MEM_SHOW
              JSR   NXTA1
              BCS   :DONE
              LDA   #7
              BIT   A1
              BNE   :BYTE
              BRA   XAM
:DONE         RTS

              SECTION MONITOR
MEM_SHOW      JSR   OUT_SPACE
              LDA   (A1)
              JMP   PRBYTE

              SECTION MONITOR
MOVE          ENTRY $FE2C
              LDA   (A1),Y
              STA   (A4),Y
              JSR   NXTA4
              BCC   MOVE
              RTS

              SECTION MONITOR
VERIFY        ENTRY $FE36
              LDA   (A4)
              CMP   (A1)
              BEQ   :SAME
              PHA
              JSR   PRA1
              LDA   (A1)
              JSR   PRBYTE
              PLA
              JSR   MEM_OTHER
:SAME         JSR   NXTA4
              BCC   VERIFY
              RTS

              SECTION MONITOR
NXTA4         ENTRY $FCB4
              INC   A4
              BNE   NXTA1
              INC   A4+1
NXTA1         ENTRY $FCBA
              LDA   A1+1
              CMP   A2+1
              BNE   :STEP
              LDA   A1
              CMP   A2
:STEP         INC   A1
              BEQ   :PAGE
              RTS
:PAGE         INC   A1+1
              RTS

* Prints A in brackets.

              SECTION MONITOR
MEM_OTHER     TAX
              JSR   OUT_SPACE
              LDA   #"("
              JSR   COUT
              JSR   PRNTX
              LDA   #")"
              JMP   COUT
