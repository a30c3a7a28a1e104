* Errors: their messages, and ONERR and RESUME.

* An error's code is its message's offset in this table.

              SECTION
ERR_MESSAGE   FIXED $D260
              DCI   'NEXT WITHOUT FOR'
              DCI   'SYNTAX'
              DCI   'RETURN WITHOUT GOSUB'
              DCI   'OUT OF DATA'
              DCI   'ILLEGAL QUANTITY'
              DCI   'OVERFLOW'
              DCI   'OUT OF MEMORY'
              DCI   /UNDEF'D STATEMENT/
              DCI   'BAD SUBSCRIPT'
              DCI   /REDIM'D ARRAY/
              DCI   'DIVISION BY ZERO'
              DCI   'ILLEGAL DIRECT'
              DCI   'TYPE MISMATCH'
              DCI   'STRING TOO LONG'
              DCI   'FORMULA TOO COMPLEX'
              DCI   /CAN'T CONTINUE/
              DCI   /UNDEF'D FUNCTION/
ERR_ERROR     ASC   ' ERROR',0700
ERR_IN        ASC   ' IN ',00
ERR_BREAK     HEX   0D
              ASC   'BREAK',0700

* Reports error X and goes to the prompt, unless ONERR is in force.

              SECTION
MEMERR        ENTRY $D410
              LDX   #E_MEMORY
ERROR         ENTRY $D412
              LDA   ERRFLG
              BMI   :CAUGHT
              JSR   CRDO
              JSR   OUTQST
:LETTER       LDA   ERR_MESSAGE,X
              JSR   OUTDO
              INX
              BIT   ERR_MESSAGE-1,X
              BPL   :LETTER
              JSR   STKINI
              LDA   #<ERR_ERROR
              JMP   ERR_FINISH
:CAUGHT       JMP   HANDLERR

* Prints the message at A in ERR_ERROR's page, and the line if a program
* was running. Then goes to the prompt.

              SECTION
ERR_FINISH    LDY   #>ERR_ERROR
              JSR   STROUT
              LDA   CURLIN+1
              INC
              BEQ   :PROMPT
              JSR   INPRT
:PROMPT       JMP   RESTART

* Prints " IN " and the current line's number.

              SECTION
INPRT         ENTRY $ED19
              LDY   #>ERR_IN
              LDA   #<ERR_IN
              JSR   STROUT
ERR_LINE      LDX   CURLIN
              LDA   CURLIN+1
              JMP   LINPRT

              SECTION
IQERR         ENTRY $E199
              LDX   #E_QUANTITY
              JMP   ERROR

* Fails if the statement was typed, and is not part of a program.

              SECTION
ERRDIR        ENTRY $E306
              LDX   CURLIN+1
              INX
              BEQ   :TYPED
              RTS
:TYPED        LDX   #E_DIRECT
              JMP   ERROR

* ONERR notes where its line number is, and skips the rest of its line.

              SECTION
DO_ONERR      ENTRY $F2CB
              LDA   #T_GOTO
              JSR   SYNCHR
              LDX   #1
:BYTE         LDA   TXTPTR,X
              STA   ONERRPTR,X
              LDA   CURLIN,X
              STA   ONERRLIN,X
              DEX
              BPL   :BYTE
              SEC
              ROR   ERRFLG
              JMP   DO_REM

* Notes error X and carries out ONERR's GOTO. As the manual warns, the
* stack keeps whatever the failed statement had put there.

              SECTION
HANDLERR      ENTRY $F2E9
              STX   ERRNUM
              LDA   REMSTK
              STA   ERRSTK
              LDX   #1
:BYTE         LDA   CURLIN,X
              STA   ERRLIN,X
              LDA   OLDTEXT,X
              STA   ERRPOS,X
              LDA   ONERRPTR,X
              STA   TXTPTR,X
              LDA   ONERRLIN,X
              STA   CURLIN,X
              DEX
              BPL   :BYTE
              JMP   BR_JUMP

* RESUME runs the failed statement again. Programs CALL -3288, which is
* ERRFIX, to repair the stack and go on.

              SECTION
RESUME        ENTRY $F318
              LDX   #1
:BYTE         LDA   ERRLIN,X
              STA   CURLIN,X
              LDA   ERRPOS,X
              STA   TXTPTR,X
              DEX
              BPL   :BYTE
ERRFIX        ENTRY $F328
              LDX   ERRSTK
              TXS
              JMP   NEWSTT
