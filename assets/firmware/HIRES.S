* Applesoft's hi-res routines: 280 dots by 192 rows. See also HLIN and
* SHAPES.
*
* HGR      shows page 1 above four rows of text, and clears it.
* HGR2     shows all of page 2, and clears it. Both set HPAG.
* HCLR     clears the page in HPAG to black, HFILL to the colour byte
*          in A, and BKGND to the colour last plotted.
* HCOLOR   sets the colour to X, 0-7. HCOLOR1 does not check X.
* HPOSN    moves the pen to row A, column Y (high) and X (low), and
*          gives the dot's byte at (GBAS),Y.
* HPLOT    moves the pen likewise, and draws a dot.
* HFIND    works out HX and HY from where the pen is in memory.
*
* Destroys A, X, Y, but clearing and HCOLOR keep X.
* Cycles: 125,000 to clear; 170 to 450 for HPLOT, more to the right.

HFILLPTR      =     $1A
HBITS         =     $1C           ; the colour, as the pen's byte needs it
HMASK         =     $30           ; the pen's dot, and bit 7
HX            =     $E0           ; the pen's column
HY            =     $E2           ; the pen's row
HCOLOUR       =     $E4           ; the colour, as an even byte needs it
HBYTE         =     $E5           ; the pen's byte in its row
HPAG          =     $E6           ; $20 for page 1, $40 for page 2

              SECTION
HGR2          ENTRY $F3D8
              LDA   #$40
              STA   MIXCLR
              STA   TXTPAGE2
              BRA   HSHOW

HGR           ENTRY $F3E2
              LDA   #$20
              STA   MIXSET
              STA   TXTPAGE1
HSHOW         ENTRY $F3EA
              STA   SETHIRES
              STA   TXTCLR
              STA   HPAG
HCLR          ENTRY $F3F2
              LDA   #0
HFILL         ENTRY $F3F4
              STA   HBITS
BKGND         ENTRY $F3F6
              LDY   #0
              STY   HFILLPTR
              LDA   HPAG
              STA   HFILLPTR+1
              JMP   HI_FILL

              SECTION
HPOSN         ENTRY $F411
              STX   HX
              STY   HX+1
              JSR   HI_ROW
              LDA   HX+1          ; 256 is 36 bytes and 4 dots
              BEQ   :LOW
              LDY   #36-1
              TXA
              CLC
              ADC   #4
              BRA   :DIVIDE
:LOW          LDY   #-1
              TXA
:DIVIDE       SEC
:SEVEN        INY
              SBC   #7
              BCS   :SEVEN
              ADC   #7
              TAX
              LDA   HI_DOTS,X
              STA   HMASK
              STY   HBYTE
              LDA   HCOLOUR
              STA   HBITS
              TYA
              LSR
              BCS   HI_TURN
              RTS

* A byte has seven dots, so the pattern of a colour other than black
* or white is the opposite in the next byte.

HI_TURN       LDA   HBITS
              ASL
              EOR   HBITS
              AND   #$40
              BEQ   :DONE
              LDA   #$7F
              EOR   HBITS
              STA   HBITS
:DONE         RTS

              SECTION
HPLOT         ENTRY $F457
              JSR   HPOSN
HPLOT1        ENTRY $F45A
              JMP   HI_DOT

              SECTION
HI_DOT        LDA   (GBAS),Y
              EOR   HBITS
              ORA   HMASK         ; forget how the dot differs from HBITS
              EOR   HMASK
              EOR   HBITS
              STA   (GBAS),Y
              RTS

* Moves the pen to row A. Each text row is eight rows, $400 apart.

              SECTION
HI_ROW        STA   HY
              LSR
              LSR
              LSR
              JSR   GBASCALC
              LDA   HY
              AND   #7
              DEC                 ; the text page already adds $400
              ASL
              ASL
              CLC
              ADC   GBAS+1
              ORA   HPAG
              STA   GBAS+1
              RTS

              SECTION
HI_FILL       PHX
              LDX   #$20
:PAGE         JSR   :HALF         ; the even bytes, then the odd ones
              INY
              JSR   :HALF
              DEY
              INC   HFILLPTR+1
              DEX
              BNE   :PAGE
              PLX
              RTS
:HALF         LDA   HBITS
:BYTE         STA   (HFILLPTR),Y
              INY
              INY
              CPY   #2
              BCS   :BYTE
              JMP   HI_TURN

              SECTION
HI_DOTS       FIXED $F5B2
              HEX   8182848890A0C0

HI_CHOOSE     CPX   #8
              BCC   HI_COLOUR
              JMP   IQERR
HI_COLOUR     LDA   HI_COLOURS,X
              STA   HCOLOUR
              RTS

              SECTION
HFIND         ENTRY $F5CB
              JSR   HI_COLUMN
              LDX   #23           ; which text row starts where GBAS does?
:SEARCH       LDA   ROW_HIGH,X
              EOR   GBAS+1
              AND   #3
              BNE   :NEXT
              LDA   ROW_LOW,X
              CMP   GBAS
              BEQ   :FOUND
:NEXT         DEX
              BNE   :SEARCH
:FOUND        TXA
              ASL
              ASL
              ASL
              STA   HY
              LDA   #%00011100
              AND   GBAS+1
              LSR
              LSR
              TSB   HY
              RTS

* HX is the dot's place in HMASK, and 7 for each byte before it.

              SECTION
HI_COLUMN     STZ   HX+1
              LDX   #-1
              LDA   HMASK
              ORA   #$80
:DOT          INX
              LSR
              BCC   :DOT
              TXA
              LDX   #7
:ADD          CLC
              ADC   HBYTE
              BCC   :NEXT
              INC   HX+1
:NEXT         DEX
              BNE   :ADD
              STA   HX
              RTS

              SECTION
HCOLOR        ENTRY $F6EC
              JMP   HI_CHOOSE

              SECTION
HCOLOR1       ENTRY $F6F0
              JMP   HI_COLOUR

* Black, green, violet, white, black, orange, blue, white

              SECTION
HI_COLOURS    FIXED $F6F6
              HEX   002A557F80AAD5FF
