* INPUT, GET, READ and RESTORE. All take items from a text and store them
* in a list of variables. INPTR is the comma, colon or zero before the next
* item, and INPUTFLG says where to get more when the text runs out.

IN_INPUT      =     0
IN_GET        =     $40
IN_READ       =     $98

              SECTION
DO_INPUT      ENTRY $DBB2
              CMP   #'"'
              BNE   :ASK
              JSR   STRTXT
              LDA   #';'
              JSR   SYNCHR
              JSR   STRPRT
              BRA   :LINE
:ASK          JSR   OUTQST
:LINE         JSR   ERRDIR
              JSR   INLIN
              LDA   INBUF
              CMP   #K_BREAK&$7F
              BEQ   :BREAK
              LDA   #','
              STA   INBUF-1
              LDA   #IN_INPUT
              JMP   IN_LIST
:BREAK        JMP   EX_BREAK

              SECTION
DO_GET        ENTRY $DBA0
              JSR   ERRDIR
              STZ   INBUF+1
              LDX   #<INBUF+1
              LDY   #>INBUF+1
              LDA   #IN_GET
              JMP   IN_LIST

              SECTION
RESTOR        ENTRY $D849
              LDY   TXTTAB+1
              LDX   TXTTAB
              BNE   :BEFORE
              DEY
:BEFORE       DEX
IN_REACHED    STX   DATPTR
              STY   DATPTR+1
              RTS

              SECTION
DO_READ       ENTRY $DBE2
              LDY   DATPTR+1
              LDX   DATPTR
              LDA   #IN_READ

* Fills the variables named at TXTPTR from the text after Y,X.

IN_LIST       STX   INPTR
              STY   INPTR+1
              STA   INPUTFLG
:VARIABLE     JSR   LET_TARGET
              JSR   IN_SWAP
              BNE   :ITEM
              JSR   IN_MORE
:ITEM         JSR   IN_ITEM
              JSR   CHRGOT
              BEQ   :GOOD
              CMP   #','
              BNE   :BAD
:GOOD         JSR   IN_SWAP
              BEQ   :END
              JSR   CHKCOM
              BRA   :VARIABLE
:END          JMP   IN_FINISH
:BAD          JMP   IN_BAD

* Exchanges TXTPTR and INPTR, and does CHRGOT.

              SECTION
IN_SWAP       LDX   #1
:BYTE         LDA   TXTPTR,X
              LDY   INPTR,X
              STA   INPTR,X
              STY   TXTPTR,X
              DEX
              BPL   :BYTE
              JMP   CHRGOT

              SECTION
IN_FINISH     BIT   INPUTFLG
              BMI   :READ
              LDA   (INPTR)
              BEQ   :DONE
              LDA   #<IN_EXTRA
              LDY   #>IN_EXTRA
              JMP   STROUT
:READ         LDX   INPTR
              LDY   INPTR+1
              JMP   IN_REACHED
:DONE         RTS

              SECTION
IN_EXTRA      ASC   '?EXTRA IGNORED',0D00

              SECTION
IN_REENTER    ASC   '?REENTER',0D00

* Gets more text, and puts TXTPTR before it.

              SECTION
IN_MORE       BIT   INPUTFLG
              BMI   :DATA
              BVS   :KEY
              JSR   OUTQST
              JSR   OUTQST
              JSR   INLIN
              BRA   :BUFFER
:KEY          JSR   INCHR
              STA   INBUF
:BUFFER       LDA   #<INBUF-1
              LDY   #>INBUF-1
              JMP   MEM_AT
:DATA         JMP   IN_DATA

* From the end of a statement, moves TXTPTR to the next DATA token.

              SECTION
IN_SKIP       JSR   DATA
IN_DATA       LDA   (TXTPTR)
              BNE   :STATEMENT
              LDX   #DATLIN
              JSR   EX_NEXT_LINE
              BEQ   :NONE
:STATEMENT    JSR   CHRGET
              CMP   #T_DATA
              BNE   IN_SKIP
              RTS
:NONE         LDX   #E_DATA
              JMP   ERROR

* Stores the item after TXTPTR in the variable at FORPNT.

              SECTION
IN_ITEM       BIT   VALTYP
              BMI   :STRING
              LDA   INPUTFLG
              ORA   INBUF
              BEQ   :EMPTY        ; an empty line is not a number
              JSR   CHRGET
              JSR   FIN
              LDA   INTFLG
              JMP   LET_NUMBER
:EMPTY        PLA
              PLA
              JMP   IN_BAD
:STRING       JSR   IN_STRING
              JMP   PERMST

* GET takes any character. Other strings are in quotes, or else go up to a
* comma or colon.

              SECTION
IN_STRING     BIT   INPUTFLG
              BVS   :KEY
              JSR   CHRGET
              CMP   #'"'
              BNE   :BARE
              JMP   STRTXT
:BARE         LDX   #':'
              LDA   #','
              BRA   :TAKE
:KEY          LDY   #1
              JSR   ADDON
              LDA   #0
              TAX
:TAKE         STX   CHARAC
              STA   ENDCHR
              LDA   TXTPTR
              LDY   TXTPTR+1
              JSR   STRLT2
              JMP   EV_PASSED

* An item does not suit its variable. INPUT starts again. READ blames the
* DATA's line, and GET no line.

              SECTION
IN_BAD        LDA   INPUTFLG
              BEQ   :INPUT
              LDY   #$FF
              BIT   INPUTFLG
              BPL   :BLAME
              LDA   DATLIN
              LDY   DATLIN+1
:BLAME        STY   CURLIN+1
              STA   CURLIN
              JMP   SYNERR
:INPUT        LDX   #E_INPUT
              BIT   ERRFLG
              BPL   :AGAIN
              JMP   ERROR
:AGAIN        LDY   #>IN_REENTER
              LDA   #<IN_REENTER
              JSR   STROUT
              JMP   EX_AGAIN
