* PRINT, and printing characters and strings.

PR_FIELD      =     16            ; columns between the stops for commas

              SECTION
DO_PRINT      ENTRY $DAD5
              BNE   :ITEM
              JMP   CRDO
:ITEM         CMP   #';'
              BEQ   :NEXT
              CMP   #','
              BEQ   :COMMA
              CMP   #T_TAB
              BEQ   :MOVE
              CMP   #T_SPC
              BEQ   :MOVE
              JSR   PR_FORMULA
              JSR   CHRGOT
              BRA   DO_PRINT
:MOVE         JSR   PR_MOVE
              BRA   :NEXT
:COMMA        JSR   PR_COMMA
:NEXT         JSR   CHRGET        ; after these, the line is left open
              BNE   :ITEM
              RTS

              SECTION
PR_FORMULA    JSR   FRMEVL
              BIT   VALTYP
              BMI   :STRING
              JSR   FOUT
              JSR   STRLIT
:STRING       JMP   STRPRT

* Goes to the next stop, or to the next row if that leaves too little room.

              SECTION
PR_COMMA      JSR   SCR_ROOM
              CMP   #PR_FIELD+1
              BCS   :STOP
              JMP   CRDO
:STOP         JSR   SCR_COLUMN
              ORA   #-PR_FIELD
              EOR   #$FF
              INC
              BRA   PR_SPACES

* TAB( or SPC(, whichever token is in A.

PR_MOVE       PHA
              JSR   GTBYTC
              CMP   #')'
              BNE   :BAD
              PLA
              CMP   #T_SPC
              TXA
              BCS   PR_SPACES
              JSR   SCR_COLUMN
              STA   CHARAC
              DEX
              TXA
              SEC
              SBC   CHARAC
              BCS   PR_SPACES
              RTS
:BAD          JMP   SYNERR

* Prints A spaces.

PR_SPACES     TAX
              BEQ   :DONE
:SPACE        JSR   OUTSPC
              DEX
              BNE   :SPACE
:DONE         RTS

* STROUT prints the text at Y,A up to a zero or a quote, and STRPRT prints
* FAC's string. STRPRT2 prints A characters from INDEX.

              SECTION
STROUT        ENTRY $DB3A
              JSR   STRLIT
STRPRT        ENTRY $DB3D
              JSR   FREFAC
STRPRT2       ENTRY $DB40
              LDY   #0
              TAX
              BEQ   :DONE
:NEXT         LDA   (INDEX),Y
              JSR   OUTDO
              INY
              DEX
              BNE   :NEXT
:DONE         RTS

              SECTION
CRDO          ENTRY $DAFB
              LDA   #K_RETURN
              JMP   OUTDO

* OUTDO prints A, as FLASH and SPEED= ask. OUTSPC prints a space, and
* OUTQST a question mark. They keep X and Y, and give A with bit 7 clear.

              SECTION
OUTSPC        ENTRY $DB57
              LDA   #' '
              HEX   2C            ; a BIT, which skips the next LDA
OUTQST        ENTRY $DB5A
              LDA   #'?'
OUTDO         ENTRY $DB5C
              ORA   #$80
              BIT   #%01100000
              BEQ   :CONTROL
              ORA   ORMASK
:CONTROL      JSR   COUT
              PHA
              LDA   SPDBYT
              JSR   WAIT
              PLA
              AND   #$7F
              RTS
