* Lo-res graphics on page 1: 40 columns by 48 rows, two rows to a byte.
*
* SETCOL   sets the colour to A, 0-15. NXTCOL adds 3 to it.
* PLOT     draws the block at row A, column Y. Keeps A.
* PLOT1    draws at column Y of the row last drawn on. PLOT0 draws in
*          GBAS's text row: in its lower half if the carry is set.
* HLINE    draws on row A from column Y through H2, where Y ends.
*          HLINE1 goes on from a block that is already drawn.
* VLINE    draws in column Y from row A through V2, where A ends.
* SCRN     gives the colour at row A, column Y in A.
* SCRN2    gives A's high nibble if the carry is set, or its low one.
*          SCRN3 always gives the high one.
* CLRSCR   blacks out all 48 rows, CLRTOP the top 40, and CLRSC2 rows
*          0 through Y. CLRSC3 blacks out columns 0 through Y, down to
*          row V2. The colour ends black. Destroys Y.
* GBASCALC points GBAS at the bytes of text row A.
*
* Destroys A.
* Cycles: about 110 for PLOT, 45 a block for HLINE, 220,000 for CLRSCR.

              SECTION MONITOR
PLOT          ENTRY $F800
              PHA
              JSR   LO_ROW
              JSR   PLOT0
              PLA
              RTS

              SECTION MONITOR
PLOT0         ENTRY $F806
              LDA   #$F0
              BCS   :HALF
              LDA   #$0F
:HALF         STA   MASK
              CLC
PLOT1         ENTRY $F80E
              LDA   (GBAS),Y
              EOR   COLOR
              ORA   MASK          ; these two clear the block's bits
              EOR   MASK
              EOR   COLOR
              STA   (GBAS),Y
              RTS

              SECTION MONITOR
HLINE         ENTRY $F819
              JSR   PLOT
              BRA   HLINE1
LO_RIGHT      INY
              JSR   PLOT1
HLINE1        ENTRY $F81C
              CPY   H2
              BCC   LO_RIGHT
              LDA   (GBAS),Y
              RTS

              SECTION MONITOR
LO_DOWN       INC
VLINE         ENTRY $F828
              JSR   PLOT
              CMP   V2
              BCC   LO_DOWN
              RTS

              SECTION MONITOR
CLRSCR        ENTRY $F832
              LDY   #47
              BRA   CLRSC2
CLRTOP        ENTRY $F836
              LDY   #39
CLRSC2        ENTRY $F838
              STY   V2
              LDY   #39
CLRSC3        ENTRY $F83C
              STZ   COLOR
:COLUMN       LDA   #0
              JSR   VLINE
              DEY
              BPL   :COLUMN
              RTS

* LO_ROW points GBAS at row A of blocks, and sets the carry if it is the
* lower one of its text row.

              SECTION MONITOR
LO_ROW        LSR
              BRA   LO_TEXTROW
GBASCALC      ENTRY $F847
              CLC
LO_TEXTROW    PHX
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
              CLC
              RTS

              SECTION MONITOR
SCRN          ENTRY $F871
              JSR   LO_ROW
              LDA   (GBAS),Y
SCRN2         ENTRY $F879
              BCC   LO_NIBBLE
SCRN3         ENTRY $F87B
              LSR
              LSR
              LSR
              LSR
LO_NIBBLE     AND   #$0F
              RTS

              SECTION MONITOR
LO_COLOURS    HEX   00112233445566778899AABBCCDDEEFF
