* LOADER.READ: finding a sector and reading it. LOADER brings this
* in. A nibble comes every 32 cycles.

*-------------------------------------------------------------
* READ: reads PAGE of TRACK into LOWBITS and HIGHBITS, or sets the
* carry. It tries twice, since the head or the motor may be slow.
*-------------------------------------------------------------

READ     JSR   :TRY
         BCC   :DONE
:TRY     STZ   PATIENCE
:AGAIN   JSR   FIND
         BCS   :DONE
         LDA   #<LOWBITS
         STA   :PUTLOW+1
         JSR   FIELD
         EOR   #$AD         ;and start the chain at zero
         BNE   :AGAIN
:LOW     LDY   LATCH,X
         BPL   :LOW
         EOR   VALUES,Y
:PUTLOW  STA   LOWBITS
         INC   :PUTLOW+1
         BNE   :LOW
:HIGH    LDY   LATCH,X
         BPL   :HIGH
         EOR   VALUES,Y
:PUTHIGH STA   HIGHBITS
         INC   :PUTHIGH+1
         BNE   :HIGH
:CHECK   LDY   LATCH,X
         BPL   :CHECK
         CMP   VALUES,Y
         BNE   :AGAIN
         CLC
:DONE    RTS

*-------------------------------------------------------------
* FIND: returns as the address of PAGE of TRACK has gone by, with
* the slot in X; or sets the carry when PATIENCE runs out. From 0,
* that takes about five turns of the disk.
*-------------------------------------------------------------

FIND     LDA   PAGE
         CMP   #8           ;the second half goes between the first
         ROL
         STA   WANTED
         LDA   TRACK
         ASL
         ASL
         CLC
         ADC   WANTED
         AND   #15
         STA   WANTED

:AGAIN   JSR   SEEK
:ADDRESS DEC   PATIENCE
         BEQ   :LOST
         JSR   FIELD
         CMP   #$96
         BNE   :ADDRESS
         LDY   #3
:ODD     LDA   LATCH,X
         BPL   :ODD
         SEC
         ROL
         STA   HEADER,Y
:EVEN    LDA   LATCH,X
         BPL   :EVEN
         AND   HEADER,Y
         STA   HEADER,Y
         DEY
         BPL   :ODD
         EOR   HEADER+1
         EOR   HEADER+2
         EOR   HEADER+3
         BNE   :ADDRESS
         LDA   HEADER+2     ;the head is where the disk says it is
         ASL
         STA   HALF
         LSR
         CMP   TRACK
         BNE   :AGAIN
         LDA   HEADER+1
         CMP   WANTED
         BNE   :ADDRESS
         CLC
         RTS

:LOST    LDA   #80          ;so the next seek starts from the stop
         STA   HALF
         SEC
         RTS

* Waits for D5 AA, and gives the nibble after: the kind of field.
* It gives up after 256 nibbles, and then the kind is nonsense.

FIELD    LDY   #0
:WAIT    LDA   LATCH,X
         BPL   :WAIT
:START   CMP   #$D5
         BEQ   :SECOND
         DEY
         BNE   :WAIT
         TYA
         RTS
:SECOND  JSR   NIBBLE
         CMP   #$AA
         BNE   :START
NIBBLE   LDA   LATCH,X
         BPL   NIBBLE
         RTS

*-------------------------------------------------------------
* DECODE: stores the page just read; of the last page, only what
* belongs to the part. Each of the 86 values in LOWBITS serves
* three bytes, so what is left of it is passed 86 places on.
*-------------------------------------------------------------

DECODE   JSR   INPAGE
         STA   LIMIT+1
         LDY   #0
BYTE     LDA   LOWBITS,Y
         LSR
         LSR
         STA   LOWBITS+86,Y
         AND   #3
         TAX
         LDA   SWAPPED,X
         ORA   HIGHBITS,Y
STORE    STA   $FFFF,Y
         INY
LIMIT    CPY   #0
         BNE   BYTE
         RTS

SWAPPED  DFB   %00,%10,%01,%11

*-------------------------------------------------------------
* SEEK: moves the head to TRACK, 11 ms to the half track, and
* leaves every magnet off and the slot in X.
*-------------------------------------------------------------

SEEK     JSR   PHASE
         LDA   MAGNET,X
         LDX   SLOT
         LDA   TRACK
         ASL
         CMP   HALF
         BEQ   :THERE
         INC   HALF
         BCS   :PULL
         DEC   HALF
         DEC   HALF
:PULL    JSR   PHASE
         LDA   MAGNET+1,X
         LDY   #9
:WAIT    DEX
         BNE   :WAIT
         DEY
         BNE   :WAIT
         BEQ   SEEK
:THERE   RTS

* Points X at the magnet under the head

PHASE    LDA   HALF
         AND   #3
         ASL
         ORA   SLOT
         TAX
         RTS
