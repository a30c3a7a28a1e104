* The text screen: the cursor, the style and speed of printing, and which
* slots print and read.

* SCR_COLUMN gives the cursor's column. SCR_ROOM gives how many there are
* from there to the screen's right edge, whatever the window. They keep X
* and Y.

              SECTION
SCR_COLUMN    LDA   CH
              BIT   RD80COL
              BPL   :DONE
              LDA   OURCH
:DONE         RTS

              SECTION
SCR_ROOM      JSR   SCR_COLUMN
              STA   CHARAC
              JSR   SCR_WIDTH
              SEC
              SBC   CHARAC
              BCS   :DONE
              LDA   #0            ; a printer's column can be past the edge
:DONE         RTS

              SECTION
SCR_WIDTH     LDA   #40
              BIT   RD80COL
              BPL   :DONE
              ASL
:DONE         RTS

* A column past the screen's edge goes on into the following rows.

              SECTION
DO_HTAB       ENTRY $F7E7
              JSR   GETBYT
              JSR   SCR_WIDTH
              STA   CHARAC
              DEX
:ROW          CPX   CHARAC
              BCC   :COLUMN
              TXA
              SBC   CHARAC
              TAX
              JSR   CRDO
              BRA   :ROW
:COLUMN       STX   CH
              RTS

              SECTION
DO_VTAB       ENTRY $F256
              JSR   GETBYT
              TXA
              DEC
              CMP   #24
              BCS   :BAD
              JMP   TABV
:BAD          JMP   IQERR

              SECTION
FN_POS        LDY   CH
              JMP   SNGFLT

              SECTION
DO_NORMAL     ENTRY $F273
              LDA   #$FF
              BRA   SCR_STEADY
DO_INVERSE    ENTRY $F277
              LDA   #$3F
SCR_STEADY    STZ   ORMASK
              STA   INVFLG
              RTS

              SECTION
DO_FLASH      ENTRY $F280
              LDA   #$40
              STA   ORMASK
              LDA   #$7F
              STA   INVFLG
              RTS

              SECTION
DO_SPEED      ENTRY $F262
              JSR   GETBYT
              DEX
              TXA
              EOR   #$FF
              STA   SPDBYT
              RTS

              SECTION
DO_PR         ENTRY $F1E5
              JSR   GETBYT
              TXA
              JMP   OUTPORT

              SECTION
DO_IN         ENTRY $F1DE
              JSR   GETBYT
              TXA
              JMP   INPORT
