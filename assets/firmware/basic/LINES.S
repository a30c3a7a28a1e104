* The stored program. Each line is a link to the next line, its number,
* its crunched text and a zero. A link whose high byte is 0 ends it.

* Reads a line number into LINNUM; no digits give 0. Takes A and the
* carry from CHRGET, and gives them for the byte after the number.

              SECTION
LINGET        ENTRY $DA0C
              STZ   LINNUM
              STZ   LINNUM+1
              BCS   :DONE
:DIGIT        AND   #$0F
              STA   CHARAC
              LDX   LINNUM+1
              CPX   #>6400        ; the highest is 63999
              BCS   :BAD
              LDA   LINNUM        ; 4n
              ASL
              ROL   LINNUM+1
              ASL
              ROL   LINNUM+1
              ADC   LINNUM        ; 5n
              TAY
              TXA
              ADC   LINNUM+1
              STA   LINNUM+1
              TYA
              ASL                 ; 10n
              ROL   LINNUM+1
              ADC   CHARAC
              STA   LINNUM
              BCC   :NEXT
              INC   LINNUM+1
:NEXT         JSR   CHRGET
              BCC   :DIGIT
:DONE         RTS
:BAD          JMP   SYNERR

* Points LOWTR at line LINNUM and sets the carry. If there is none, it
* points at the next line or the program's end, and clears the carry.
* FNDLIN2 starts from the line at X (high) and A.

              SECTION
FNDLIN        ENTRY $D61A
              LDA   TXTTAB
              LDX   TXTTAB+1
FNDLIN2       ENTRY $D61E
              STX   LOWTR+1
              STA   LOWTR
              LDY   #1
              LDA   (LOWTR),Y
              BEQ   :NONE
              TAX
              INY
              LDA   (LOWTR),Y
              SEC
              SBC   LINNUM
              STA   CHARAC
              INY
              LDA   (LOWTR),Y
              SBC   LINNUM+1
              BCS   :REACHED
              LDA   (LOWTR)
              BRA   FNDLIN2
:REACHED      ORA   CHARAC
              BEQ   :DONE
:NONE         CLC
:DONE         RTS

* Removes the program's bytes from LOWTR up to X (high) and A.

              SECTION
LINE_CUT      STA   INDEX
              STX   INDEX+1
              LDA   LOWTR
              LDY   LOWTR+1
:BYTE         STA   DEST
              STY   DEST+1
              LDX   INDEX
              CPX   PRGEND
              LDA   INDEX+1
              SBC   PRGEND+1
              LDA   DEST
              BCS   LINE_END
              LDA   (INDEX)
              STA   (DEST)
              INC   INDEX
              BNE   :NEXT
              INC   INDEX+1
:NEXT         LDA   DEST
              INC
              BNE   :BYTE
              INY
              BRA   :BYTE

* Makes Y,A the program's end. This undoes LOMEM:.

LINE_END      STA   PRGEND
              STY   PRGEND+1
              STA   VARTAB
              STY   VARTAB+1
              RTS

* Takes VARTAB as the program's end, erases the variables, works out every
* link, and goes to the prompt. DOS comes here after loading a program.

              SECTION
LINKSET       ENTRY $D4F2
              LDA   VARTAB
              LDY   VARTAB+1
              JSR   LINE_END
              JSR   SETPTRS
              LDA   TXTTAB
              LDX   TXTTAB+1
:LINE         STA   INDEX
              STX   INDEX+1
              LDY   #1
              LDA   (INDEX),Y
              BEQ   :END
              LDY   #4
:SCAN         INY
              LDA   (INDEX),Y
              BNE   :SCAN
              TYA
              SEC
              ADC   INDEX
              STA   (INDEX)
              BCC   :LINK
              INX
:LINK         TXA
              LDY   #1
              STA   (INDEX),Y
              LDA   (INDEX)
              BRA   :LINE
:END          JMP   RESTART

* DEL FIRST,LAST

              SECTION
DO_DEL        ENTRY $F331
              BCS   :BAD
              JSR   LINGET
              JSR   FNDLIN
              JSR   CHKCOM
              LDY   LOWTR
              PHY
              LDY   LOWTR+1
              PHY
              JSR   LINGET
              INC   LINNUM
              BNE   :AFTER
              INC   LINNUM+1
:AFTER        JSR   FNDLIN
              LDY   LOWTR
              LDX   LOWTR+1
              PLA
              STA   LOWTR+1
              PLA
              STA   LOWTR
              CPY   LOWTR
              TXA
              SBC   LOWTR+1
              BCS   :CUT
              RTS                 ; the numbers are the wrong way round
:CUT          TYA
              JSR   LINE_CUT
              JMP   LINKSET
:BAD          JMP   SYNERR
