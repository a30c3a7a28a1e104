* Running one statement after another, and stopping: RUN, END, STOP,
* CONT, TRACE and Control-C.
*
* A statement is a subroutine. It takes the byte after its token, with
* the flags from CHRGET, and leaves TXTPTR at the colon or zero that ends
* it. If it leaves TXTPTR anywhere else, that is a syntax error.

* NEWSTT runs the program from the colon or zero at TXTPTR.

              SECTION
EX_STRAY      JMP   SYNERR
EX_FINISHED   JMP   EX_END

NEWSTT        ENTRY $D7D2
              TSX
              STX   REMSTK
              JSR   ISCNTC
              LDX   CURLIN+1
              INX
              BEQ   :SEPARATOR
              LDX   TXTPTR        ; for CONT, RESUME and ?REENTER
              STX   OLDTEXT
              LDX   TXTPTR+1
              STX   OLDTEXT+1
:SEPARATOR    LDA   (TXTPTR)
              BEQ   :LINE
              CMP   #':'
              BNE   EX_STRAY
              BRA   EX_BEGIN
:LINE         LDX   #CURLIN
              JSR   EX_NEXT_LINE
              BEQ   EX_FINISHED
EX_BEGIN      ENTRY $D805
              LDA   TRCFLG
              BPL   EX_FIRST
              LDA   CURLIN+1
              INC
              BEQ   EX_FIRST
              LDA   #'#'

* BASIC.SYSTEM keeps TRACE on so as to see each statement. It knows this
* call by its return address, and comes back at STATEMENT.

EX_TRACE      FIXED $D810
              JSR   OUTDO
              JSR   ERR_LINE
              JSR   OUTSPC
              BRA   EX_FIRST
              DS    2
EX_FIRST      JSR   CHRGET

* Every statement starts here, with CURLIN set, TXTPTR at its first byte
* and that byte in A. Debuggers rely on it.

STATEMENT     FIXED $D820
              JSR   EXECUTE
EX_NEXT       FIXED $D823
              JMP   NEWSTT
              DS    2

* Carries out the statement that starts with A, as CHRGET gave it.

EXECUTE       ENTRY $D828
              BEQ   :EMPTY
              ASL
              BCC   :ASSIGN
              BMI   :BAD          ; a token from T_TAB on
              TAY
              LDX   TOK_STATEMENT+1,Y
              PHX
              LDX   TOK_STATEMENT,Y
              PHX
              JMP   CHRGET
:ASSIGN       JMP   LET
:BAD          JMP   SYNERR
:EMPTY        RTS

* From the zero that ends a line, moves TXTPTR over the next line's header
* and stores its number at zero-page address X. Sets Z if there is none.

              SECTION
EX_NEXT_LINE  LDY   #2
              LDA   (TXTPTR),Y
              BEQ   :DONE
              INY
              LDA   (TXTPTR),Y
              STA   0,X
              INY
              LDA   (TXTPTR),Y
              STA   1,X
              JSR   ADDON
              TYA
:DONE         RTS

              SECTION
DO_RUN        ENTRY $D912
              PHP
              DEC   CURLIN+1      ; no longer a typed line
              PLP
              BEQ   :START
              JSR   CLEARC
              JMP   BR_JUMP
:START        JMP   RUN

              SECTION
RUN           ENTRY $D566
              JSR   SETPTRS
              JMP   NEWSTT

* Stops the program if Control-C has been pressed. Keeps Y.

              SECTION
ISCNTC        ENTRY $D858
              LDA   KBD
              EOR   #K_BREAK
              BEQ   :PRESSED
              RTS
:PRESSED      JSR   INCHR
EX_BREAK      LDX   #E_BREAK

* DOS comes here with its own error code in X, and Control-C in A.

DOSERR        ENTRY $D865
              BIT   ERRFLG
              BMI   :CAUGHT
              CMP   #K_BREAK&$7F
              JMP   DO_STOP
:CAUGHT       JMP   HANDLERR

* END's address is fixed because programs look for the byte $6F at $D000,
* in TOK_STATEMENT, to tell the ROM from the language card.

              SECTION
DO_STOP       BRA   EX_HALT       ; with the carry set
DO_END        FIXED $D870
              CLC
EX_HALT       BNE   EX_DONE
              PLA
              PLA
              LDX   CURLIN+1
              INX
              BEQ   :REPORT
              LDX   #1
:BYTE         LDA   TXTPTR,X
              STA   OLDTEXT,X
              LDA   CURLIN,X
              STA   OLDLIN,X
              DEX
              BPL   :BYTE
:REPORT       BCC   EX_END
              LDA   #<ERR_BREAK
              JMP   ERR_FINISH
EX_END        JMP   RESTART
EX_DONE       RTS

              SECTION
DO_CONT       ENTRY $D896
              BNE   EX_STAY
CONT          ENTRY $D898
              LDX   #E_CONTINUE
              LDA   OLDTEXT+1
              BEQ   :NEVER
              LDA   OLDLIN
              STA   CURLIN
              LDA   OLDLIN+1
              STA   CURLIN+1
              JMP   EX_AGAIN
:NEVER        JMP   ERROR
EX_STAY       RTS

* Goes back to just before the statement that was last begun.

              SECTION
EX_AGAIN      LDA   OLDTEXT
              LDY   OLDTEXT+1
              JMP   MEM_AT

              SECTION
DO_TRACE      ENTRY $F26D
              SEC
              HEX   24            ; a BIT, which skips the CLC
DO_NOTRACE    ENTRY $F26F
              CLC
              ROR   TRCFLG
              RTS
