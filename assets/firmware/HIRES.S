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
* Cycles: 270,000 to clear, about as in Applesoft; 170 to 450 for HPLOT.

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
              JMP   HI_FILL

              SECTION
HI_FILL       LDA   HPAG
              STA   HFILLPTR+1
              STZ   HFILLPTR
              LDY   #0
:BYTE         LDA   HBITS
              STA   (HFILLPTR),Y
              JSR   HI_TURN
              INY
              BNE   :BYTE
              INC   HFILLPTR+1
              LDA   #$1F
              AND   HFILLPTR+1
              BNE   :BYTE
              RTS

              SECTION
HPOSN         ENTRY $F411
              STX   HX
              STY   HX+1
              STA   HY
              JSR   HI_ROW
              TXA
              LDY   #-1
              LDX   HX+1
              BEQ   :DIVIDE
              LDY   #36-1         ; 256 is 36 bytes and 4 dots
              CLC
              ADC   #4
:DIVIDE       SEC
:SEVEN        INY
              SBC   #7
              BCS   :SEVEN
              TAX                 ; the remainder, less 7
              LDA   HI_DOTS+7-256,X
              STA   HMASK
              STY   HBYTE
              TYA
              LSR
              LDA   HCOLOUR
              STA   HBITS
              BCS   :ODD
              RTS
:ODD          JMP   HI_TURN

              SECTION
HI_DOTS       FIXED $F5B2
              HEX   8182848890A0C0

* Points GBAS at row A. Each text row is eight rows, $400 apart.

              SECTION
HI_ROW        LSR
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

* A byte has seven dots, so the pattern of a colour other than black
* or white is the opposite in the next byte. Takes HBITS in A.

              SECTION
HI_TURN       ENTRY $F47E
              ASL
              CMP   #%11000000    ; programs rely on V staying as it is
              BPL   :DONE         ; bits 5 and 6 were the same
              LDA   #$7F
              EOR   HBITS
              STA   HBITS
:DONE         RTS

              SECTION
HPLOT         ENTRY $F457
              JSR   HPOSN
HPLOT1        ENTRY $F45A
              LDA   (GBAS),Y
              EOR   HBITS
              ORA   HMASK         ; these two clear the dot's bit
              EOR   HMASK
              EOR   HBITS
              STA   (GBAS),Y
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
              CPX   #8
              BCS   HI_NOCOLOUR
HCOLOR1       ENTRY $F6F0
              LDA   HI_COLOURS,X
              STA   HCOLOUR
              RTS
HI_NOCOLOUR   JMP   IQERR

* Black, green, violet, white, black, orange, blue, white

              SECTION
HI_COLOURS    FIXED $F6F6
              HEX   002A557F80AAD5FF
