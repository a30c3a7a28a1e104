* LIST, alone or with FIRST, FIRST-LAST, FIRST- or -LAST. A comma may
* stand for the dash.

LS_INDENT     =     5             ; where a line goes on after wrapping
LS_MARGIN     =     7             ; columns left free at the right

              SECTION
DO_LIST       ENTRY $D6A5
              JSR   LINGET
              JSR   FNDLIN
              JSR   CHRGOT
              BEQ   :RANGE
              CMP   #T_MINUS
              BEQ   :LAST
              CMP   #','
              BNE   :BAD
:LAST         JSR   CHRGET
              JSR   LINGET
:RANGE        LDA   LINNUM
              ORA   LINNUM+1
              BNE   :LIST
              DEC   LINNUM        ; no last line: list them all
              DEC   LINNUM+1
:LIST         JMP   LS_LINES
:BAD          JMP   SYNERR

* Lists from the line at LOWTR through line LINNUM.

              SECTION
LS_LINES      PLA                 ; Control-C leaves no return address
              PLA
:LINE         LDY   #1
              LDA   (LOWTR),Y
              BEQ   :END
              JSR   ISCNTC
              JSR   CRDO
              INY
              LDA   LINNUM
              CMP   (LOWTR),Y
              INY
              LDA   LINNUM+1
              SBC   (LOWTR),Y
              BCC   :END
              JSR   LS_LINE
              LDY   #1
              LDA   (LOWTR),Y
              TAX
              LDA   (LOWTR)
              STA   LOWTR
              STX   LOWTR+1
              BRA   :LINE
:END          JSR   CRDO
              JMP   NEWSTT

* Lists the line at LOWTR. Takes Y = 3.

              SECTION
LS_LINE       JSR   OUTSPC
              LDA   (LOWTR),Y
              PHA
              DEY
              LDA   (LOWTR),Y
              TAX
              PLA
              JSR   LS_NUMBER
              LDY   #3
:SPACE        LDA   #' '
:PRINT        JSR   OUTDO
              JSR   SCR_ROOM
              CMP   #LS_MARGIN+1
              BCS   :NEXT
              JSR   CRDO
              LDA   #LS_INDENT
              STA   CH
:NEXT         INY
              LDA   (LOWTR),Y
              BEQ   :DONE
              BPL   :PRINT
              JSR   LS_KEYWORD
              BRA   :SPACE
:DONE         RTS

* LINPRT, keeping LOWTR.

              SECTION
LS_NUMBER     LDY   LOWTR
              PHY
              LDY   LOWTR+1
              PHY
              JSR   LINPRT
              PLA
              STA   LOWTR+1
              PLA
              STA   LOWTR
              RTS

* Prints a space and the keyword for token A. Keeps Y.

              SECTION
LS_KEYWORD    TAX
              JSR   OUTSPC
              LDA   #<TOK_KEYWORD
              STA   CR_WORD
              LDA   #>TOK_KEYWORD
              STA   CR_WORD+1
:WORD         DEX
              BPL   :LETTER
:SKIP         JSR   CR_ADVANCE
              BPL   :SKIP
              BRA   :WORD
:LETTER       JSR   CR_ADVANCE
              PHP
              JSR   OUTDO
              PLP
              BPL   :LETTER
              RTS
