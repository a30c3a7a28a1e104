* FOR and NEXT. Each loop in progress has a frame on the stack. With S in
* X, its parts are at these addresses plus X.

LOOP_TOKEN    =     STACK+1       ; T_FOR
LOOP_VARIABLE =     STACK+2       ; the address of its value
LOOP_STEP     =     STACK+4       ; exponent and mantissa, as in FAC
LOOP_SIGN     =     STACK+9       ; the step's sign: 1, 0 or $FF
LOOP_LIMIT    =     STACK+10      ; a packed number
LOOP_LINE     =     STACK+15      ; the FOR's line,
LOOP_TEXT     =     STACK+17      ; and its end, with the high byte first
LOOP_SIZE     =     18

              SECTION
DO_FOR        ENTRY $D766
              LDA   #$80
              STA   SUBFLG
              JSR   LET
              JSR   LOOP_FIND
              BEQ   :REPLACE      ; this variable has a loop already
              PLA
              PLA
              BRA   :PUSH
:REPLACE      JSR   LOOP_AFTER
              TXS
:PUSH         LDA   #LOOP_SIZE/2
              JSR   CHKMEM
              JSR   DATAN
              TYA
              CLC
              ADC   TXTPTR
              PHA
              LDA   #0
              ADC   TXTPTR+1
              PHA
              LDX   CURLIN+1
              PHX
              LDX   CURLIN
              PHX
              JMP   LOOP_RANGE

* Reads TO and STEP, and finishes the frame.

              SECTION
LOOP_RANGE    LDA   #T_TO
              JSR   SYNCHR
              JSR   CHKNUM
              JSR   FRMNUM
              JSR   MOV1F
              LDX   #4
:LIMIT        LDA   TEMP1,X
              PHA
              DEX
              BPL   :LIMIT
              JSR   LOOP_BY
              JSR   RNDB
              JSR   SIGN
              PHA
              LDX   #4
:STEP         LDA   FAC,X
              PHA
              DEX
              BPL   :STEP
              LDX   FORPNT+1
              PHX
              LDX   FORPNT
              PHX
              LDX   #T_FOR
              PHX
              JMP   NEWSTT

* Puts the step in FAC.

              SECTION
LOOP_BY       LDA   (TXTPTR)
              CMP   #T_STEP
              BEQ   :GIVEN
              LDY   #>FP_ONE
              LDA   #<FP_ONE
              JMP   MOVFM
:GIVEN        JSR   CHRGET
              JMP   FRMNUM

              SECTION
DO_NEXT       ENTRY $DCF9
              STZ   FORPNT+1
              BEQ   LOOP_CLOSE
LOOP_NAMED    JSR   LET_TARGET
LOOP_CLOSE    JSR   LOOP_FIND
              BNE   :NONE
              TXS                 ; forget any loops inside this one
              JSR   LOOP_ADVANCE
              TSX
              CMP   LOOP_SIGN,X   ; past the limit, the way that it steps?
              BEQ   :FINISHED
              JMP   LOOP_REPEAT
:FINISHED     JSR   LOOP_AFTER
              TXS
              JSR   CHRGOT
              CMP   #','
              BEQ   :ANOTHER
              JMP   NEWSTT
:ANOTHER      JSR   CHRGET
              JSR   LOOP_NAMED    ; LOOP_FIND expects a return address
:NONE         LDX   #E_NEXT
              JMP   ERROR

              SECTION
LOOP_REPEAT   LDA   LOOP_TEXT,X
              STA   TXTPTR+1
              LDA   LOOP_TEXT+1,X
              STA   TXTPTR
              LDA   LOOP_LINE+1,X
              STA   CURLIN+1
              LDA   LOOP_LINE,X
              STA   CURLIN
              JMP   NEWSTT

* Adds the step of frame X to its variable, and compares that with the
* limit as FCOMP does.

              SECTION
LOOP_ADVANCE  TXA
              CLC
              ADC   #<LOOP_LIMIT
              PHA
              SBC   #LOOP_LIMIT-LOOP_STEP-1
              PHX
              LDY   #>STACK
              JSR   MOVFM
              PLX
              LDA   LOOP_SIGN,X
              STA   FACSIGN
              LDY   LOOP_VARIABLE+1,X
              STY   FORPNT+1
              LDA   LOOP_VARIABLE,X
              STA   FORPNT
              JSR   FADD
              JSR   SETFOR
              PLA
              LDY   #>STACK
              JMP   FCOMP

* Looks for the loop on the variable at FORPNT, or for the innermost if
* FORPNT+1 is 0. A statement must call this directly. Sets Z if it finds
* one. X is the frame where it stopped, and A a failed search's token.

              SECTION
LOOP_FIND     TSX
              TXA
              CLC
              ADC   #4            ; two return addresses
              TAX
:FRAME        LDA   LOOP_TOKEN,X
              CMP   #T_FOR
              BNE   :DONE
              LDA   FORPNT+1
              BEQ   :DONE
              CMP   LOOP_VARIABLE+1,X
              BNE   :OUTER
              LDA   FORPNT
              CMP   LOOP_VARIABLE,X
              BEQ   :DONE
:OUTER        JSR   LOOP_AFTER
              BRA   :FRAME
:DONE         RTS

* Moves X to the next frame out.

              SECTION
LOOP_AFTER    TXA
              CLC
              ADC   #LOOP_SIZE
              TAX
              RTS
