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
* Cycles: about 80 to move along a row.

* The column is in CH, but in 80 columns it is in OURCH and CH is 0.
* A program may set either.

              SECTION MONITOR
CUR_COLUMN    JSR   TEXT_WIDE
              LDA   CH
              BCC   :DONE
              BNE   :DONE
              LDA   OURCH
:DONE         RTS

* Moves to the top left corner, to the left edge, or to column A.

              SECTION MONITOR
CUR_CORNER    LDA   WNDTOP
              JSR   TABV
CUR_MARGIN    LDA   #0
CUR_GOTO      STA   CH
              JSR   TEXT_WIDE
              BCC   :DONE
              STA   OURCH
              STZ   CH
:DONE         RTS

CUR_STORE     PHA
              JSR   CUR_COLUMN
              TAY
              PLA
              JSR   TEXT_PUT
              TYA
CUR_AFTER     INC
              CMP   WNDWDTH
              BCC   CUR_GOTO
              JMP   CR

CUR_LEFT      JSR   CUR_COLUMN
              DEC
              BPL   CUR_GOTO
              JSR   CUR_UP
              LDA   WNDWDTH
              DEC
              BRA   CUR_GOTO

              SECTION MONITOR
CUR_UP        LDA   CV
              CMP   WNDTOP
              BEQ   :DONE
              BCC   :DONE
              DEC
              JMP   TABV
:DONE         RTS

              SECTION MONITOR
STORADV       ENTRY $FBF0
              JMP   CUR_STORE

              SECTION MONITOR
ADVANCE       ENTRY $FBF4
              JSR   CUR_COLUMN
              JMP   CUR_AFTER

              SECTION MONITOR
BS            ENTRY $FC10
              JMP   CUR_LEFT

              SECTION MONITOR
UP            ENTRY $FC1A
              JMP   CUR_UP

              SECTION MONITOR
CR            ENTRY $FC62
              JSR   CUR_MARGIN
              NOP
LF            ENTRY $FC66
              LDA   CV
              INC
              CMP   WNDBTM
              BCS   :SCROLL
              JMP   TABV
:SCROLL       JMP   SCROLL
