* The ] prompt. A line that starts with a number changes the program,
* and any other runs at once.

ED_LONGEST    =     239           ; characters kept of a typed line
ED_HEADER     =     INBUF-4       ; a link and a number, before the text

              SECTION
RESTART       ENTRY $D43C
              JSR   CRDO
CMDLOOP       ENTRY $D43F
              LDX   #"]"
              JSR   INLIN2

* Takes the line that starts after Y,X as if it had been typed.

CMDLINE       ENTRY $D444
              STY   TXTPTR+1
              STX   TXTPTR
              LSR   ERRFLG
              JSR   CHRGET
              TAY
              BEQ   RESTART
              LDY   #$FF
              STY   CURLIN+1
              BCC   :NUMBERED
              JSR   PARSE
              JMP   EX_BEGIN
:NUMBERED     JMP   ED_ENTER

* Replaces the line whose number is at TXTPTR. With no text after the
* number, it only deletes.

              SECTION
ED_ENTER      JSR   LINGET
              JSR   PARSE
              STY   COUNT
              LDA   PRGEND
              LDY   PRGEND+1
              JSR   LINE_END
              JSR   FNDLIN
              BCC   :INSERT
              LDY   #1
              LDA   (LOWTR),Y
              TAX
              LDA   (LOWTR)
              JSR   LINE_CUT
:INSERT       LDA   INBUF
              BEQ   :DONE
              JSR   ED_INSERT
:DONE         JMP   LINKSET

* Puts the crunched line, COUNT bytes with its header, in at LOWTR.

              SECTION
ED_INSERT     LDX   #1
:BYTE         LDA   MEMSIZ,X      ; the strings are about to be lost
              STA   FRETOP,X
              LDA   LINNUM,X
              STA   ED_HEADER+2,X
              LDA   PRGEND,X
              STA   HIGHTR,X
              DEX
              BPL   :BYTE
              STX   ED_HEADER+1   ; any link but 0, until LINKSET
              LDY   PRGEND+1
              CLC
              ADC   COUNT
              BCC   :MOVE
              INY
:MOVE         STA   HIGHDS
              STY   HIGHDS+1
              JSR   BLTU
              LDA   STREND
              LDY   STREND+1
              JSR   LINE_END
              LDY   COUNT
:COPY         LDA   ED_HEADER-1,Y
              DEY
              STA   (LOWTR),Y
              BNE   :COPY
              RTS

* INLIN reads a line into INBUF with no prompt, and INLIN2 with prompt X.
* INLIN3 and GDBUFS take the X characters that are there already.
*
* Each clears bit 7 of the characters, ends them with a zero, and gives
* the address before INBUF in Y,X.

              SECTION
INLIN         ENTRY $D52C
              LDX   #$80
INLIN2        ENTRY $D52E
              STX   PROMPT
              JSR   GETLN
INLIN3        ENTRY $D533
              STZ   INBUF+ED_LONGEST
              JMP   GDBUFS

              SECTION
GDBUFS        ENTRY $D539
              STZ   INBUF,X
              INX
:STRIP        DEX
              ASL   INBUF,X
              LSR   INBUF,X
              TXA
              BNE   :STRIP
              DEX
              LDY   #>INBUF-1
              RTS

* Reads a key, with bit 7 clear.

              SECTION
INCHR         ENTRY $D553
              JSR   RDKEY
              AND   #$7F
              RTS
