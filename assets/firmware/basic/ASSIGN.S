* LET, and storing FAC in the variable at FORPNT.

              SECTION
LET           ENTRY $DA46
              JSR   LET_TARGET
              LDA   #T_EQUAL
              JSR   SYNCHR
              LDA   INTFLG
              LSR
              ORA   VALTYP
              PHA                 ; bit 7 for a string, 6 for an integer
              JSR   FRMEVL
              PLA
              ASL
              JSR   CHKVAL
              BCC   :NUMBER
              JMP   PERMST
:NUMBER       TAX

* Stores a number: as an integer if N is set.

LET_NUMBER    ENTRY $DA63
              BMI   :INTEGER
              JMP   SETFOR
:INTEGER      JSR   RNDB
              JSR   AYINT
              LDA   FAC+3
              STA   (FORPNT)
              LDY   #1
              LDA   FAC+4
              STA   (FORPNT),Y
              RTS

* Reads a variable's name, and points FORPNT at its value.

              SECTION
LET_TARGET    JSR   PTRGET
              STY   FORPNT+1
              STA   FORPNT
              RTS

* PERMST stores a string. Text in the program can be shared, and a result
* can be taken over. Another variable's text in the heap is copied,
* because GARBAG expects one owner for each.

              SECTION
PERMST        ENTRY $DA7B
              LDA   FACPTR+1
              BEQ   LET_TAKE      ; a result, in TEMPST
              LDY   #1
              LDA   (FACPTR),Y
              CMP   FRETOP
              INY
              LDA   (FACPTR),Y
              SBC   FRETOP+1
              BCC   LET_TAKE
              LDA   (FACPTR)
              JSR   STRINI
              JSR   STR_APPEND
              LDA   #DSCTMP
              STA   FACPTR
              STZ   FACPTR+1
LET_TAKE      ENTRY $DA9A
              LDY   FACPTR+1
              LDA   FACPTR

* Frees the descriptor at Y,A if it is a result, and stores it.

COPY          ENTRY $DAB7
              STY   DSCPTR+1
              STA   DSCPTR
              JSR   FRETMS
              LDY   #2
:BYTE         LDA   (DSCPTR),Y
              STA   (FORPNT),Y
              DEY
              BPL   :BYTE
              RTS
