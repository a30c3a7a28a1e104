* The 80-column screen. Even columns are in auxiliary memory and odd
* ones in main memory, at the same addresses; with 80STORE on, PAGE2
* chooses between them. Every routine leaves main memory chosen.

* Stores A in column Y of the row at BAS, or loads it. Keeps X and Y.

              SECTION EXPANSION
WIDE_PUT      PHY
              PHA
              JSR   WIDE_CELL
              PLA
              STA   (BAS),Y
              BRA   WIDE_LEAVE

WIDE_GET      PHY
              JSR   WIDE_CELL
              LDA   (BAS),Y
WIDE_LEAVE    STA   TXTPAGE1
              PLY
              RTS

* STORADV, in 80 columns.

              SECTION EXPANSION
WIDE_STORE    LDY   CH
              BNE   :PUT
              LDY   OURCH
:PUT          JSR   WIDE_PUT
              TYA
              JMP   CUR_AFTER

* Chooses the memory that holds column Y, and gives its offset in Y.

              SECTION EXPANSION
WIDE_CELL     STA   SET80STORE
              LDA   WNDLFT        ; BAS includes half of this, rounded down
              LSR
              TYA
              ADC   #0
              LSR
              TAY
              STA   TXTPAGE1
              BCS   :DONE
              STA   TXTPAGE2
:DONE         RTS

* Chooses main memory if X is 0, or auxiliary if it is 1. Its share of
* the row from column Y on then runs from offset Y up to SCRATCH.

              SECTION EXPANSION
WIDE_SHARE    STA   SET80STORE
              STA   TXTPAGE1,X
              TYA
              JSR   :OFFSET
              TAY
              LDA   WNDWDTH
              JSR   :OFFSET
              STA   SCRATCH
              RTS
:OFFSET       STA   SCRATCH
              LDA   WNDLFT
              LSR
              TXA
              ADC   SCRATCH
              LSR
              RTS

* Fills the row at BAS with A, from column Y.

              SECTION EXPANSION
WIDE_CLEAR    PHX
              LDX   #1
:SHARE        PHY
              PHA
              JSR   WIDE_SHARE
              PLA
              BRA   :TEST
:BLANK        STA   (BAS),Y
              INY
:TEST         CPY   SCRATCH
              BCC   :BLANK
              PLY
              DEX
              BPL   :SHARE
              PLX
              RTS

* Copies the row at BAS to the row at BAS2.

              SECTION EXPANSION
WIDE_COPY     PHX
              LDX   #1
:SHARE        LDY   #0
              JSR   WIDE_SHARE
              PHY                 ; the first offset: 0 or 1
              LDY   SCRATCH
              BEQ   :FIRST
              BRA   :NEXT
:COPY         LDA   (BAS),Y
              STA   (BAS2),Y
:NEXT         DEY
              BNE   :COPY
:FIRST        PLY
              CPY   SCRATCH
              BCS   :DONE
              LDA   (BAS),Y
              STA   (BAS2),Y
:DONE         DEX
              BPL   :SHARE
              PLX
              RTS

* Changing width keeps the left 40 columns and the cursor, and makes
* the window the whole screen. Destroys A, X, Y.

              SECTION EXPANSION
WIDE_TO80     JSR   TEXT_WIDE
              BCS   WIDE_SAME
              STA   SET80COL
              JSR   TERM_WINDOW
              LDX   WNDTOP
:ROW          TXA
              JSR   BASCALC
              LDY   #0
:COLUMN       LDA   (BAS),Y
              JSR   WIDE_PUT
              INY
              CPY   #40
              BNE   :COLUMN
              JSR   CLEOLZ
              INX
              CPX   #24
              BNE   :ROW
              LDA   CH
              JSR   CUR_GOTO
WIDE_SAME     JSR   TERM_WINDOW
              JMP   VTAB

WIDE_TO40     JSR   TEXT_WIDE
              BCC   WIDE_SAME
              JSR   CUR_COLUMN
              CMP   #40
              BCC   :FITS
              LDA   #39
:FITS         STA   CH
              STA   CLR80COL
              JSR   TERM_WINDOW
              LDX   WNDTOP
:ROW          TXA
              JSR   BASCALC
              LDY   #39
:COLUMN       JSR   WIDE_GET
              STA   (BAS),Y
              DEY
              BPL   :COLUMN
              INX
              CPX   #24
              BNE   :ROW
              STA   CLR80STORE
              BRA   WIDE_SAME
