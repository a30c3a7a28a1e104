* DEF FN, and calling the function. It is kept as a simple variable, whose
* five bytes are the formula's address, the address of its parameter's
* value, and the formula's first byte.

              SECTION
DO_DEF        JSR   DEF_NAME
              JSR   ERRDIR
              JSR   CHKOPN
              JSR   DEF_REAL
              JSR   VAR_MAKE
              JSR   CHKNUM
              JSR   CHKCLS
              LDA   #T_EQUAL
              JSR   SYNCHR
              LDY   #4
              STA   (FNCNAM),Y
              LDX   #1
:BYTE         DEY
              LDA   VARPNT,X
              STA   (FNCNAM),Y
              DEX
              BPL   :BYTE
              DEY
              LDA   TXTPTR+1
              STA   (FNCNAM),Y
              LDA   TXTPTR
              STA   (FNCNAM)
              JMP   DATA

* Reads FN and a name, and points FNCNAM at that function's bytes.

              SECTION
DEF_NAME      LDA   #T_FN
              JSR   SYNCHR
              JSR   DEF_REAL
              LDA   #$80
              TSB   VARNAM
              JSR   VAR_MAKE
              STA   FNCNAM
              STY   FNCNAM+1
              JMP   CHKNUM

              SECTION
DEF_REAL      LDA   #$80
              STA   SUBFLG
              JMP   VAR_NAME

              SECTION
DEF_CALL      JSR   DEF_NAME
              PHA
              PHY
              JSR   PARCHK
              PLY
              STY   FNCNAM+1
              PLY
              STY   FNCNAM
              JSR   CHKNUM
              LDY   #2
              LDA   (FNCNAM),Y
              TAX
              INY
              LDA   (FNCNAM),Y
              BEQ   :UNDEFINED
              JMP   DEF_APPLY
:UNDEFINED    LDX   #E_FUNCTION
              JMP   ERROR

* Evaluates the function at FNCNAM for FAC. Its parameter is the ordinary
* variable at A (high) and X, whose own value waits on the stack.

              SECTION
DEF_APPLY     STX   VARPNT
              STA   VARPNT+1
              LDY   #4
:SAVE         LDA   (VARPNT),Y
              PHA
              DEY
              BPL   :SAVE
              LDY   VARPNT+1
              PHY
              PHX
              JSR   MOVMF
              JSR   DEF_FORMULA
              PLA
              STA   FNCNAM
              PLA
              STA   FNCNAM+1
              LDY   #0
:RESTORE      PLA
              STA   (FNCNAM),Y
              INY
              CPY   #5
              BNE   :RESTORE
              RTS

              SECTION
DEF_FORMULA   LDA   TXTPTR+1
              PHA
              LDA   TXTPTR
              PHA
              LDY   #1
              LDA   (FNCNAM),Y
              TAY
              LDA   (FNCNAM)
              JSR   MEM_AT
              JSR   FRMNUM
              JSR   CHRGOT
              BNE   :BAD
              PLA
              PLY
              JMP   MEM_AT
:BAD          JMP   SYNERR
