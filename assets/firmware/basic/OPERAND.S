* One operand of a formula: a number, string, variable, function or
* formula in brackets. A sign or NOT belongs to the operand, so -2^2 is 4.
*
* EV_OPERAND starts at TXTPTR, and EVAL at the byte after it.

              SECTION
EV_OPERAND    JSR   CHRGOT
              BRA   EV_FIRST
EVAL          ENTRY $DE60
              JSR   CHRGET
EV_FIRST      STZ   VALTYP
              BCC   :NUMBER
              JSR   ISLETC
              BCS   :VARIABLE
              CMP   #'.'
              BEQ   :NUMBER
              CMP   #T_PLUS
              BEQ   EVAL
              CMP   #'"'
              BEQ   :STRING
              JMP   EV_TOKEN
:NUMBER       JMP   FIN
:VARIABLE     JMP   EV_VARIABLE
:STRING       JMP   STRTXT

* STRTXT makes a string of the text after the quote at TXTPTR, and moves
* TXTPTR past its end.

              SECTION
STRTXT        ENTRY $DE81
              LDY   TXTPTR+1
              LDA   TXTPTR
              INC
              BNE   :TEXT
              INY
:TEXT         JSR   STRLIT

* Moves TXTPTR past the text that STRLIT took.

EV_PASSED     ENTRY $E73D
              LDA   STRNG2
              LDY   STRNG2+1
              JMP   MEM_AT

              SECTION
EV_TOKEN      CMP   #T_SGN
              BCS   :FUNCTION
              CMP   #T_MINUS
              BEQ   :MINUS
              CMP   #T_NOT
              BEQ   :NOT
              CMP   #T_FN
              BEQ   :FN
              JMP   PARCHK
:FUNCTION     JMP   EV_FUNCTION
:FN           JMP   DEF_CALL
:MINUS        JSR   :UNARY
              JMP   NEGOP
:NOT          JSR   :UNARY
              JMP   LOGIC_NOT
:UNARY        JSR   CHRGET
              LDA   #$FF          ; above every operator
              JSR   EV_ABOVE
              JMP   CHKNUM

* A simple variable that has never been set reads as 0 or "", and is not
* created.

              SECTION
EV_VARIABLE   ENTRY $DED5
              JSR   VAR_NAME
              BCC   :SIMPLE
              JSR   ARY_ELEMENT
              BRA   :LOAD
:SIMPLE       JSR   VAR_FIND
              BCS   :LOAD
              LDA   #<EV_NOTHING
              LDY   #>EV_NOTHING
:LOAD         STA   FACPTR
              STY   FACPTR+1
              BIT   INTFLG
              BMI   :INTEGER
              BIT   VALTYP
              BMI   :STRING
              JMP   MOVFM
:INTEGER      LDY   #1
              LDA   (FACPTR),Y
              TAY
              LDA   (FACPTR)
              JMP   GIVAYF
:STRING       RTS

              SECTION
EV_NOTHING    DS    5

* Calls the function whose token is A. Most find their argument in FAC,
* but SCRN(, LEFT$, RIGHT$ and MID$ read their own.

              SECTION
EV_FUNCTION   CMP   #T_UNUSED
              BCS   :BAD
              TAX
              JSR   CHRGET
              TXA
              CMP   #T_LEFT
              BCS   :CALL
              CMP   #T_SCRN
              BEQ   :CALL
              PHA
              JSR   PARCHK
              PLA
              CMP   #T_LEN
              BCS   :CALL
              CMP   #T_SQR        ; USR, FRE and POS may take strings
              BCC   :NUMERIC
              JSR   CHKNUM
:NUMERIC      JSR   :CALL
              JMP   CHKNUM
:CALL         SEC
              SBC   #T_SGN
              ASL
              TAX
              JMP   (TOK_FUNCTION,X)
:BAD          JMP   SYNERR
