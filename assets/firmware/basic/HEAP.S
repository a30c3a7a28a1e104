* Room for strings. New text goes at the bottom of a heap that grows down
* from MEMSIZ to FRETOP. A formula's results have no variable to describe
* them, so their descriptors are on a stack of three at TEMPST.

* STRSPA gets room for A characters and describes it in DSCTMP. That
* overwrites FAC, so STRINI first moves FAC's string to DSCPTR.

              SECTION
STRINI        ENTRY $E3D5
              LDY   FACPTR
              STY   DSCPTR
              LDY   FACPTR+1
              STY   DSCPTR+1
STRSPA        ENTRY $E3DD
              JSR   GETSPA
              STA   DSCTMP
              STX   DSCTMP+1
              STY   DSCTMP+2
              RTS

* Gets room for A characters, at FRESPC and Y,X. Keeps A.

              SECTION
GETSPA        ENTRY $E452
              JSR   :TRY
              BCS   :TAKE
              PHA
              JSR   GARBAG
              PLA
              JSR   :TRY
              BCS   :TAKE
              JMP   MEMERR
:TAKE         STX   FRETOP
              STY   FRETOP+1
              STX   FRESPC
              STY   FRESPC+1
              RTS

* Gives FRETOP - A in Y,X, and sets the carry if that is above the arrays.

:TRY          PHA
              LDY   FRETOP+1
              EOR   #$FF
              SEC
              ADC   FRETOP
              TAX
              BCS   :COMPARE
              DEY
:COMPARE      CPX   STREND
              TYA
              SBC   STREND+1
              PLA
              RTS

* STRLIT makes a result of the text at Y,A, up to a quote or a zero.
* STRLT2 stops at CHARAC, ENDCHR or a zero. STRNG2 is left after the text
* and any closing quote.

              SECTION
STRLIT        ENTRY $E3E7
              LDX   #'"'
STRLT1        ENTRY $E3E9
              STX   ENDCHR
              STX   CHARAC
STRLT2        ENTRY $E3ED
              STY   DSCTMP+2
              STA   DSCTMP+1
              LDY   #$FF
:NEXT         INY
              LDA   (DSCTMP+1),Y
              BEQ   :END
              CMP   ENDCHR
              BEQ   :END
              CMP   CHARAC
              BNE   :NEXT
:END          STY   DSCTMP
              EOR   #'"'
              BNE   :AFTER
              INY
:AFTER        TYA
              LDY   DSCTMP+2
              CLC
              ADC   DSCTMP+1
              STA   STRNG2
              TYA
              ADC   #0
              STA   STRNG2+1
              JMP   HEAP_KEEP

* Makes a result of DSCTMP, whose text is in page Y. Text in the zero page
* or INBUF will soon be overwritten, so it is copied to the heap.

              SECTION
HEAP_KEEP     TYA
              AND   #%11111101    ; 0 for pages 0 and 2
              BNE   :KEEP
              LDX   DSCTMP+1
              PHX
              PHY
              LDA   DSCTMP
              JSR   STRSPA
              PLY
              PLX
              JSR   MOVSTR
:KEEP         JMP   PUTNEW

* Pushes DSCTMP on TEMPST, and makes it FAC's string. Programs call STROUT
* without starting BASIC, so TEMPPT may hold any value.

              SECTION
PUTNEW        ENTRY $E42A
              LDX   TEMPPT
              CPX   #TEMPST+9
              BEQ   :FULL
              STX   LASTPT
              STX   FACPTR
              STZ   FACPTR+1
              LDY   #0
:BYTE         LDA   DSCTMP,Y
              STA   0,X
              INX
              INY
              CPY   #3
              BNE   :BYTE
              STX   TEMPPT
              LDY   #$FF
              STY   VALTYP
              RTS
:FULL         LDX   #E_COMPLEX
              JMP   ERROR

* These append a string to the one being written at FRESPC. STR_APPEND's
* descriptor is at DSCPTR, and MOVINS's at STRNG1. MOVSTR takes A
* characters from Y,X, and MOVSTR2 from INDEX.

              SECTION
STR_APPEND    LDY   DSCPTR+1
              LDA   DSCPTR
              BRA   HEAP_COPY
MOVINS        ENTRY $E5D4
              LDY   STRNG1+1
              LDA   STRNG1
HEAP_COPY     JSR   HEAP_OPEN
MOVSTR        ENTRY $E5E2
              STY   INDEX+1
              STX   INDEX
MOVSTR2       ENTRY $E5E6
              PHA
              TAY
              BEQ   :COPIED
:BYTE         DEY
              LDA   (INDEX),Y
              STA   (FRESPC),Y
              TYA
              BNE   :BYTE
:COPIED       CLC
              PLA
              ADC   FRESPC
              STA   FRESPC
              BCC   :DONE
              INC   FRESPC+1
:DONE         RTS

* Reads the descriptor at Y,A: its length into A, and its text's address
* into Y,X and INDEX. Keeps the carry.

              SECTION
HEAP_OPEN     STA   INDEX
              STY   INDEX+1
              LDA   (INDEX)
              PHA
              LDY   #1
              LDA   (INDEX),Y
              TAX
              INY
              LDA   (INDEX),Y
              TAY
              STX   INDEX
              STY   INDEX+1
              PLA
              RTS

* FRETMP is HEAP_OPEN for a string that is being used up. If it is the
* last result, its descriptor is freed, and so is its text if that is at
* the bottom of the heap. FREFAC takes FAC's string, and FRESTR first
* checks that there is one.

              SECTION
FRESTR        ENTRY $E5FD
              JSR   CHKSTR
FREFAC        ENTRY $E600
              LDA   FACPTR
              LDY   FACPTR+1
FRETMP        ENTRY $E604
              PHA
              JSR   FRETMS
              PLA
              JSR   HEAP_OPEN
              PHA
              BCC   :DONE
              CPX   FRETOP
              BNE   :DONE
              CPY   FRETOP+1
              BNE   :DONE
              CLC
              ADC   FRETOP
              STA   FRETOP
              BCC   :DONE
              INC   FRETOP+1
:DONE         PLA
              RTS

* If the descriptor at Y,A is the last result, frees it and sets Z and the
* carry. Keeps Y.

              SECTION
FRETMS        ENTRY $E635
              CPY   #0
              BNE   :KEEP
              CMP   LASTPT
              BNE   :KEEP
              STA   TEMPPT
              SBC   #3
              STA   LASTPT
              TYA
              RTS
:KEEP         CLC
              RTS
