* Crunching a typed line: keywords become tokens, spaces go, and letters
* become capitals. Strings, DATA and remarks stay as they were typed.
*
* PARSE crunches the text at TXTPTR, which is in INBUF, to the start of
* INBUF. It leaves TXTPTR before that, and gives the size that the line
* would have in a program in Y. X reads the text, and Y writes it.

CR_WORD       =     FAC           ; the letter of a keyword being tried
CR_TOKEN      =     COUNT         ; that keyword's token

              SECTION
PARSE         ENTRY $D559
              LDX   TXTPTR
              DEX
              BIT   AUTORUN
              BPL   CR_LINE
              JMP   RUN

* Crunches the text after index X.

CR_LINE       ENTRY $D56C
              INX
              LDY   #0
              STZ   DATAFLG
:NEXT         JSR   CR_ITEM
              STA   INBUF,Y
              INY
              CMP   #'"'
              BEQ   :PLAIN
              CMP   #T_REM        ; no character equals it, so all is plain
              BEQ   :PLAIN
              CMP   #0
              BEQ   :END
              CMP   #T_DATA
              BNE   :NEXT
              LDA   #':'

* Copies plain text, through the next A.

:PLAIN        STA   ENDCHR
:COPY         LDA   INBUF,X
              BEQ   :NEXT
              STA   INBUF,Y
              INX
              INY
              CMP   ENDCHR
              BEQ   :CLOSED
              CMP   #'"'
              BNE   :COPY
              PHA                 ; a string within DATA hides colons
              LDA   ENDCHR
              STA   DATAFLG
              PLA
              BRA   :PLAIN
:CLOSED       LDA   DATAFLG
              STZ   DATAFLG
              BNE   :PLAIN
              BRA   :NEXT

:END          JMP   CR_FINISH

* Takes A = 0. The size includes a line's four bytes of header.

              SECTION
CR_FINISH     STA   INBUF+1,Y     ; a link of 0 follows, as after a program
              INY
              INY
              INY
              INY
              LDX   #$FF
              STX   TXTPTR
              DEC   TXTPTR+1
              RTS

* Gives the next token or character. The first keyword that fits is
* taken, even in the middle of a name, and may have spaces in it.

              SECTION
CR_ITEM       STX   TXTPTR
              JSR   CR_LETTER
              CMP   #'?'
              BEQ   :PRINT
              CMP   #'<'
              BCS   :SEARCH
              CMP   #'0'          ; no keyword starts with a digit
              BCC   :SEARCH
              RTS
:PRINT        LDA   #T_PRINT
              RTS
:SEARCH       JMP   CR_KEYWORD

              SECTION
CR_KEYWORD    LDA   #<TOK_KEYWORD
              STA   CR_WORD
              LDA   #>TOK_KEYWORD
              STA   CR_WORD+1
              LDA   #$7F
              STA   CR_TOKEN
:WORD         INC   CR_TOKEN
              LDX   TXTPTR
              LDA   (CR_WORD)
              BNE   :MATCH
              JMP   CR_LETTER     ; none fits
:MATCH        JSR   CR_LETTER
              EOR   (CR_WORD)
              BNE   :DIFFERS
              JSR   CR_ADVANCE
              BRA   :MATCH
:DIFFERS      ASL                 ; only by the mark on a last letter?
              BNE   :SKIP
              LDA   CR_TOKEN
              CMP   #T_AT
              BNE   :DONE
              LDA   INBUF,X       ; ATN and A TO are not AT
              AND   #%11011110
              CMP   #'N'          ; or O, in either case
              BEQ   :SKIP
              LDA   #T_AT
:DONE         RTS
:SKIP         JSR   CR_ADVANCE
              BPL   :SKIP
              BRA   :WORD

* Gives the keyword letter at CR_WORD, with its flags, and moves on.

              SECTION
CR_ADVANCE    LDA   (CR_WORD)
              INC   CR_WORD
              BNE   :DONE
              INC   CR_WORD+1
:DONE         ORA   #0
              RTS

* Gives the next character that is not a space, as a capital.

              SECTION
CR_LETTER     LDA   INBUF,X
              INX
              CMP   #' '
              BEQ   CR_LETTER
              CMP   #'a'
              BCC   :DONE
              AND   #%11011111
:DONE         RTS
