* Lo-res graphics on page 1: 40 columns by 48 rows, two rows to a byte.
*
* SETCOL   sets the colour to A, 0-15. NXTCOL adds 3 to it.
* PLOT     draws the block at row A, column Y. Keeps A.
* PLOT1    draws at column Y of the row last drawn on.
* HLINE    draws on row A from column Y through H2, where Y ends.
* VLINE    draws in column Y from row A through V2, where A ends.
* SCRN     gives the colour at row A, column Y in A.
* SCRN2    gives A's high nibble if the carry is set, or its low one.
* CLRSCR   blacks out all 48 rows, CLRTOP the top 40, and CLRSC2 rows
*          0 through Y. The colour ends black. Destroys Y.
* GBASCALC points GBAS at the bytes of text row A.
*
* Destroys A.
* Cycles: about 110 for PLOT, 45 a block for HLINE, 80,000 for CLRSCR.

              SECTION MONITOR
PLOT          ENTRY $F800
              PHA
              JSR   LO_AIM
              JSR   LO_BLOCK
              PLA
              CLC
              RTS

              SECTION MONITOR
PLOT1         ENTRY $F80E
              JMP   LO_BLOCK

              SECTION MONITOR
HLINE         ENTRY $F819
              JSR   LO_AIM
              DEY
:NEXT         INY
              JSR   LO_BLOCK
              CPY   H2
              BCC   :NEXT
              RTS

              SECTION MONITOR
VLINE         ENTRY $F828
              DEC
:NEXT         INC
              JSR   PLOT
              CMP   V2
              BCC   :NEXT
              RTS

              SECTION MONITOR
CLRSCR        ENTRY $F832
              LDY   #47
              BRA   CLRSC2
CLRTOP        ENTRY $F836
              LDY   #39
CLRSC2        ENTRY $F838
              JMP   LO_CLEAR

              SECTION MONITOR
GBASCALC      ENTRY $F847
              PHX
              AND   #$1F
              TAX
              LDA   ROW_HIGH,X
              STA   GBAS+1
              LDA   ROW_LOW,X
              STA   GBAS
              PLX
              RTS

              SECTION MONITOR
NXTCOL        ENTRY $F85F
              LDA   COLOR
              INC
              INC
              INC
SETCOL        ENTRY $F864
              PHX
              AND   #$0F
              TAX
              LDA   LO_COLOURS,X
              STA   COLOR
              PLX
              RTS

              SECTION MONITOR
SCRN          ENTRY $F871
              LSR                 ; the carry outlasts GBASCALC
              JSR   GBASCALC
              LDA   (GBAS),Y
              BRA   SCRN2

SCRN2         ENTRY $F879
              BCS   :HIGH
              AND   #$0F
              RTS
:HIGH         LSR
              LSR
              LSR
              LSR
              RTS

              SECTION MONITOR
LO_COLOURS    HEX   00112233445566778899AABBCCDDEEFF

* Sets GBAS and MASK for row A.

LO_AIM        LSR
              JSR   GBASCALC
              LDA   #$F0
              BCS   :SET
              LDA   #$0F
:SET          STA   MASK
              RTS

              SECTION MONITOR
LO_BLOCK      LDA   (GBAS),Y
              EOR   COLOR
              ORA   MASK          ; forget how the block differs from COLOR
              EOR   MASK
              EOR   COLOR
              STA   (GBAS),Y
              RTS

              SECTION MONITOR
LO_CLEAR      STZ   COLOR
              STY   V2
              TYA
:ROW          PHA
              JSR   LO_AIM
              LDY   #39
:BLOCK        JSR   LO_BLOCK
              DEY
              BPL   :BLOCK
              PLA
              DEC
              BPL   :ROW
              RTS
