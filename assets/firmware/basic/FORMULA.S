* Evaluating a formula, by precedence climbing.
*
* FRMEVL evaluates the formula at TXTPTR into FAC, and leaves TXTPTR after
* it. VALTYP says whether it is a string. FRMNUM insists on a number.

              SECTION
FRMNUM        ENTRY $DD67
              JSR   FRMEVL

* CHKNUM fails unless FAC is a number, and CHKSTR unless it is a string.
* CHKVAL wants a string if the carry is set. They keep A, X, Y and carry.

CHKNUM        ENTRY $DD6A
              CLC
              HEX   24            ; a BIT, which skips the SEC
CHKSTR        ENTRY $DD6C
              SEC
CHKVAL        ENTRY $DD6D
              BIT   VALTYP
              BCS   :STRING
              BMI   TYPERR
:DONE         RTS
:STRING       BMI   :DONE
TYPERR        ENTRY $DD76
              LDX   #E_TYPE
              JMP   ERROR

* EV_ABOVE evaluates as far as the first operator whose rank is A or less.

              SECTION
FRMEVL        ENTRY $DD7B
              LDA   #0
EV_ABOVE      TSX
              CPX   #STACK_FLOOR
              BCC   :DEEP
              PHA
              JSR   EV_OPERAND
:OPERATOR     JSR   CHRGOT
              SEC
              SBC   #T_PLUS
              TAX
              BNE   :RANK
              BIT   VALTYP
              BPL   :RANK
              JSR   CAT
              BRA   :OPERATOR
:RANK         PLA
              CPX   #T_SGN-T_PLUS
              BCS   :DONE
              CMP   EV_RANKS,X
              BCS   :DONE
              PHA
              JSR   EV_BINARY
              BRA   :OPERATOR
:DONE         LDA   FAC
              RTS
:DEEP         JMP   MEMERR

              SECTION
EV_RANKS      DFB   4,4,5,5,6,2,1,3,3,3 ; + - * / ^ AND OR > = <

              SECTION
EV_ROUTINES   DA    FADDT,FSUBT,FMULTT,FDIVT,FPWRT,LOGIC_AND,LOGIC_OR

* Applies operator X to FAC and to what follows. The left side waits on
* the stack, over a byte that says what to do with it: an index into
* EV_ROUTINES, or EV_COMPARES plus the CPRMASK bits; and bit 7 if it is a
* string.

EV_COMPARES   =     8

              SECTION
EV_BINARY     LDY   EV_RANKS,X
              JSR   EV_OPERATOR
              PHA
              BMI   :SAVE
              PHY
              JSR   RNDB
              PLY
:SAVE         LDX   #5
:PUSH         LDA   FAC,X
              PHA
              DEX
              BPL   :PUSH
              TYA
              JSR   EV_ABOVE
              LDX   #-6
:PULL         PLA
              STA   ARG+6,X
              INX
              BNE   :PULL
              EOR   FACSIGN
              STA   SGNCPR
              PLA
              ASL
              JSR   CHKVAL
              TAX
              AND   #EV_COMPARES*2
              BNE   :COMPARE
              LDA   FAC
              JMP   (EV_ROUTINES,X)
:COMPARE      JMP   LOGIC_COMPARE

* Reads operator X, and gives its byte for the stack with its flags. Any
* of > = < may come together, in any order. Keeps Y.

              SECTION
EV_OPERATOR   CPX   #T_GREATER-T_PLUS
              BCS   :COMPARE
              JSR   CHKVAL
              JSR   CHRGET
              TXA
              RTS
:COMPARE      LDA   VALTYP
              AND   #$80
              ORA   #EV_COMPARES
              STA   CPRMASK
              LDA   (TXTPTR)
:SIGN         SEC
              SBC   #T_GREATER
              CMP   #3
              BCS   :DONE
              TAX
              LDA   LOGIC_BITS,X
              TSB   CPRMASK
              BNE   :TWICE
              JSR   CHRGET
              BRA   :SIGN
:DONE         LDA   CPRMASK
              RTS
:TWICE        JMP   SYNERR
