* LOADER.WRITE: writing a sector. LOADER brings this in.
*
* The whole data field is made in memory first, so that the loop
* that writes it has nothing to do but keep time.

PROLOGUE =     LOWBITS-3
UPPER    =     LOWBITS+86   ;the page's high six bits, by byte
EPILOGUE =     UPPER+256    ;after the checksum

*-------------------------------------------------------------
* ENCODE: makes the data field for the page. Past the end of the
* part, the page is zeros.
*-------------------------------------------------------------

ENCODE   JSR   INPAGE
         STA   KEEP+1
         LDY   #0
FETCH    LDA   $FFFF,Y
         STA   UPPER,Y
         INY
KEEP     CPY   #0
         BNE   FETCH
         TYA
         BEQ   :SPLIT
         LDA   #0
:PAD     STA   UPPER,Y
         INY
         BNE   :PAD

* From the last byte to the first, two bits move to LOWBITS.

:SPLIT   LDX   #86
:EMPTY   STZ   LOWBITS-1,X
         DEX
         BNE   :EMPTY
         LDX   #255-86-86
:BYTE    DEY
         LDA   UPPER,Y
         LSR
         ROL   LOWBITS,X
         LSR
         ROL   LOWBITS,X
         STA   UPPER,Y
         DEX
         BPL   :SAME
         LDX   #85
:SAME    TYA
         BNE   :BYTE

* Each value is written as its difference from the one before.

         STZ   PREVIOUS
:LOW     LDA   LOWBITS,Y
         JSR   CHAIN
         STA   LOWBITS,Y
         INY
         CPY   #86
         BNE   :LOW
         LDY   #0
:HIGH    LDA   UPPER,Y
         JSR   CHAIN
         STA   UPPER,Y
         INY
         BNE   :HIGH
         TYA
         JSR   CHAIN
         STA   EPILOGUE

         LDX   #2
:BEFORE  LDA   :OPENING,X
         STA   PROLOGUE,X
         DEX
         BPL   :BEFORE
         LDX   #4
:AFTER   LDA   :CLOSING,X
         STA   EPILOGUE+1,X
         DEX
         BPL   :AFTER
         RTS

:OPENING HEX   D5AAAD
:CLOSING HEX   DEAAEBFF00   ;the zero stops WRITE

CHAIN    PHA
         EOR   PREVIOUS
         TAX
         PLA
         STA   PREVIOUS
         LDA   NIBBLES,X
         RTS

PREVIOUS DS    1

*-------------------------------------------------------------
* WRITE: writes the data field after the address that FIND has
* just found, or sets the carry if the disk is protected. The
* controller must be given a nibble every 32 cycles, or 40 for
* those that a reader gets in step on.
*-------------------------------------------------------------

         DO    *&$FF>160
         DS    \            ;a branch across a page would be slower
         FIN

WRITE    LDA   #<PROLOGUE
         STA   :NEXT+1
         LDA   #>PROLOGUE
         STA   :NEXT+2
         JSR   TWELVE       ;let the end of the address go by
         JSR   TWELVE
         LDA   GIVE,X
         LDA   READING,X
         SEC
         BMI   :STOP

         LDY   #5
         LDA   #$FF
         STA   WRITING,X    ;5
         CMP   LATCH,X      ;4
         NOP                ;2
         BRA   :SYNC        ;3
:SYNC    JSR   TWELVE       ;12
         JSR   TWELVE       ;12
         NOP                ;2
         STA   GIVE,X       ;5
         CMP   LATCH,X      ;4
         DEY                ;2
         BNE   :SYNC        ;3, or 2 at the end
         JSR   TWELVE       ;12
         PHA                ;3
         PLA                ;4
         NOP                ;2

:NEXT    LDA   PROLOGUE     ;4
         BPL   :ENDED       ;2
         STA   GIVE,X       ;5
         CMP   LATCH,X      ;4
         INC   :NEXT+1      ;6
         BNE   :WAIT        ;3, or 2 at the end of a page
         INC   :NEXT+2      ;6
         BRA   :NEXT        ;3
:WAIT    NOP                ;2
         BIT   0            ;3
         BRA   :NEXT        ;3

:ENDED   CLC
         LDA   READING,X
:STOP    LDA   LATCH,X
TWELVE   RTS
