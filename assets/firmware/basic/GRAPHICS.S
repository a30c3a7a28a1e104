* The graphics statements. They read and check their numbers, and leave
* the drawing to the lo-res, hi-res and shape routines.

GR_COLUMNS    =     40
GR_ROWS       =     48
GR_HIRES_X    =     280
GR_HIRES_Y    =     192

              SECTION
BASICGR       ENTRY $F390
              BIT   SETLORES
              JMP   SETGR

              SECTION
BASICTEXT     ENTRY $F399
              BIT   TXTPAGE1
              JMP   SETTXT

              SECTION
DO_COLOR      ENTRY $F24F
              JSR   GETBYT
              TXA
              JMP   SETCOL

* Reads two numbers below 48: the first into FIRST, and the second into X,
* H2 and V2.

              SECTION
PLOTFNS       ENTRY $F1EC
              JSR   GR_NUMBER
              STX   FIRST
              JSR   CHKCOM
              JSR   GR_NUMBER
GR_LAST       STX   V2
              STX   H2
              RTS

              SECTION
GR_NUMBER     JSR   GETBYT
              CPX   #GR_ROWS
              BCS   GR_RANGE
              RTS

* Fails unless Y is a lo-res column.

GR_COLUMN     CPY   #GR_COLUMNS
              BCS   GR_RANGE
              RTS
GR_RANGE      JMP   IQERR

              SECTION
DO_PLOT       ENTRY $F225
              JSR   PLOTFNS
              LDY   FIRST
              JSR   GR_COLUMN
              TXA
              JMP   PLOT

              SECTION
FN_SCRN       JSR   PLOTFNS
              LDY   FIRST
              TXA
              JSR   SCRN
              TAY
              JSR   SNGFLT
              JMP   CHKCLS

              SECTION
DO_HLIN       ENTRY $F232
              JSR   GR_LINE
              LDY   H2
              JSR   GR_COLUMN
              LDY   FIRST
              TXA
              JMP   HLINE

              SECTION
DO_VLIN       ENTRY $F241
              JSR   GR_LINE
              TXA
              TAY
              JSR   GR_COLUMN
              LDA   FIRST
              JMP   VLINE

* Reads A,B AT C. The lower end goes in FIRST, the higher in H2 and V2, and
* C in X.

              SECTION
GR_LINE       ENTRY $F209
              JSR   PLOTFNS
              CPX   FIRST
              BCS   :AT
              LDA   FIRST
              STX   FIRST
              TAX
              JSR   GR_LAST
:AT           LDA   #T_AT
              JSR   SYNCHR
              JMP   GR_NUMBER

              SECTION
DO_HCOLOR     ENTRY $F6E9
              JSR   GETBYT
              JMP   HCOLOR

              SECTION
DO_ROT        ENTRY $F721
              JSR   GETBYT
              STX   ROTATION
              RTS

              SECTION
DO_SCALE      ENTRY $F727
              JSR   GETBYT
              STX   SCALE
              RTS

* Reads a hi-res point as HPOSN takes it: column Y (high) and X, and row A.

              SECTION
HFNS          ENTRY $F6B9
              JSR   INT_ADDRESS
              CPY   #<GR_HIRES_X
              SBC   #>GR_HIRES_X
              BCS   :BAD
              JSR   COMBYTE
              TXA
              CMP   #GR_HIRES_Y
              BCS   :BAD
              LDY   LINNUM+1
              LDX   LINNUM
              RTS
:BAD          JMP   IQERR

              SECTION
DO_HPLOT      ENTRY $F6FE
              CMP   #T_TO
              BEQ   :LINE
              JSR   HFNS
              JSR   HPLOT
:NEXT         JSR   CHRGOT
              CMP   #T_TO
              BEQ   :LINE
              RTS
:LINE         JSR   CHRGET
              JSR   HFNS
              TAY
              TXA
              LDX   LINNUM+1
              JSR   HLIN
              BRA   :NEXT

              SECTION
DO_DRAW       ENTRY $F769
              JSR   GR_SHAPE
              JMP   DRAW1

              SECTION
DO_XDRAW      ENTRY $F76F
              JSR   GR_SHAPE
              JMP   XDRAW1

* Reads N, and AT X,Y if that follows. Points SHAPE at shape N, and gives
* the rotation. A shape table starts with its count of shapes, a spare
* byte, and each shape's offset in the table.

              SECTION
GR_SHAPE      ENTRY $F72D
              JSR   GETBYT
              JSR   GR_FIND
              JSR   CHRGOT
              CMP   #T_AT
              BNE   :DONE
              JSR   CHRGET
              JSR   HFNS
              JSR   HPOSN
:DONE         LDA   ROTATION
              RTS

              SECTION
GR_FIND       ENTRY $F730
              TXA
              CMP   (SHAPETAB)
              BEQ   :EXISTS
              BCS   :BAD
:EXISTS       ASL
              TAY
              LDA   SHAPETAB+1
              ADC   #0
              STA   SHAPE+1
              LDA   SHAPETAB
              STA   SHAPE
              ADC   (SHAPE),Y
              TAX
              INY
              LDA   SHAPETAB+1
              ADC   (SHAPE),Y
              STA   SHAPE+1
              STX   SHAPE
              RTS
:BAD          JMP   IQERR
