* Moving the cursor within the window.
*
* STORADV  stores the screen code in A at the cursor, then ADVANCE.
* ADVANCE  moves right, or to the start of the next row.
* BS       moves left, or to the end of the row above.
* UP       moves up, unless on the top row.
* CR       moves to the start of the next row.
* LF       moves down, or scrolls if on the last row.
*
* Destroys A, and Y when it stores or scrolls.
* Cycles: about 40 to move along a row.

* The column is in CH, but in 80 columns it is in OURCH and CH is 0.
* A program may set either.

              SECTION TEXT
CUR_COLUMN    LDA   CH
              BNE   :DONE
              BIT   RD80COL
              BPL   :DONE
              LDA   OURCH
:DONE         RTS

* Moves to the top left corner, to the left edge, or to column A.

              SECTION TEXT
CUR_CORNER    LDA   WNDTOP
              JSR   TABV
CUR_MARGIN    LDA   #0
CUR_GOTO      STA   CH
              BIT   RD80COL
              BPL   :DONE
              STA   OURCH
              STZ   CH
:DONE         RTS

STORADV       ENTRY $FBF0
              BIT   RD80COL
              BMI   CUR_WIDE
              LDY   CH
              STA   (BAS),Y
              TYA
CUR_AFTER     INC
              CMP   WNDWDTH
              BCC   CUR_GOTO
              JMP   CR
CUR_WIDE      JSR   TEXT_WIDE
              JMP   WIDE_STORE

              SECTION TEXT
BS            ENTRY $FC10
              JSR   CUR_COLUMN
              DEC
              BPL   :GO
              JSR   UP
              LDA   WNDWDTH
              DEC
:GO           JMP   CUR_GOTO

              SECTION TEXT
UP            ENTRY $FC1A
              LDA   CV
              CMP   WNDTOP
              BEQ   :DONE
              BCC   :DONE
              DEC
              JMP   TABV
:DONE         RTS

              SECTION TEXT
ADVANCE       ENTRY $FBF4
              JSR   CUR_COLUMN
              JMP   CUR_AFTER

              SECTION TEXT
CR            ENTRY $FC62
              JSR   CUR_MARGIN
LF            ENTRY $FC66
              LDA   CV
              INC
              CMP   WNDBTM
              BCS   :SCROLL
              JMP   TABV
:SCROLL       JMP   SCROLL
