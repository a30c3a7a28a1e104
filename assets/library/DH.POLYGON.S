* DH.POLYGON: filled shapes. Needs DH.LINE and DH.RECT before it.
*
* DH_POLYGON   Fills the shape whose corners are listed at DH_DATA,
*              a column and then a row for each. Where the shape
*              crosses itself, what is covered twice is a hole.
*   Takes      A = how many corners, 1 to 32. With any other number
*              it draws nothing and sets the carry.
*   Destroys   A, X, Y
*
* DH_TRIANGLE  The same for DH_X0,DH_Y0, DH_X1,DH_Y1 and
*              DH_X2,DH_Y2.
*
* Both draw every pixel whose centre is inside, and the outline
* that DH_LINE gives. Whatever is off the screen is left out.
*
* For each row, it sorts the columns at which the sides cross, and
* fills from the first to the second, the third to the fourth, and
* so on. A side has its top row but not its bottom one.

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

DH_MOST_SIDES = 32

          DUM  DH_AREA_END  ;DH_FILL_ROW will need what is before
DH_SCAN_ROW    DS  1
DH_SCAN_END    DS  1        ;The row after the last to be filled
DH_SIDES       DS  1        ;Not counting those that are level
DH_CROSSED     DS  1        ;How many cross this row
DH_CROSSING    DS  1        ;The column where one does
          DEND

DH_X2     DS   1            ;Yours to set
DH_Y2     DS   1

          DUM  DH_END+]DH_ROOM
DH_CORNERS     DS  DH_MOST_SIDES+1*2 ;The first comes again at the end
DH_CORNER      DS  1        ;The one whose side is next, doubled
DH_CALLERS_XY  DS  4
DH_CROSSINGS   DS  DH_MOST_SIDES

* By side.

DH_SIDE_TOP    DS  DH_MOST_SIDES
DH_SIDE_HEIGHT DS  DH_MOST_SIDES
DH_SIDE_WIDTH  DS  DH_MOST_SIDES
DH_SIDE_WAY    DS  DH_MOST_SIDES ;1 for rightwards, -1 for leftwards
DH_SIDE_X      DS  DH_MOST_SIDES ;On this row, rounded up
DH_SIDE_ERROR  DS  DH_MOST_SIDES
]DH_ROOM       =   *-DH_END
          DEND

DH_TRIANGLE
          LDX  #3
:COPY     LDA  DH_X0,X
          STA  DH_CORNERS,X
          DEX
          BPL  :COPY
          LDA  DH_X2
          STA  DH_CORNERS+4
          LDA  DH_Y2
          STA  DH_CORNERS+5
          LDY  #6
          BRA  DH_SHAPE

DH_POLYGON
          DEC
          CMP  #DH_MOST_SIDES
          BCC  :FITS
          RTS
:FITS     INC
          ASL
          TAX
          LDY  #0
:COPY     LDA  (DH_DATA),Y
          STA  DH_CORNERS,Y
          INY
          DEX
          BNE  :COPY

* Takes the size of the list in DH_CORNERS in Y.

DH_SHAPE  LDA  DH_CORNERS
          STA  DH_CORNERS,Y
          LDA  DH_CORNERS+1
          STA  DH_CORNERS+1,Y
          STY  DH_CORNER
          JSR  DH_LIST_SIDES
          JSR  DH_INTERIOR

          LDX  #3
:SAVE     LDA  DH_X0,X
          STA  DH_CALLERS_XY,X
          DEX
          BPL  :SAVE
:LINE     LDY  DH_CORNER
]N        =    0
          LUP  4
          LDA  ]N+DH_CORNERS-2,Y
          STA  DH_X0+]N
]N        =    ]N+1
          --^
          JSR  DH_LINE
          DEC  DH_CORNER
          DEC  DH_CORNER
          BNE  :LINE
          LDX  #3
:RESTORE  LDA  DH_CALLERS_XY,X
          STA  DH_X0,X
          DEX
          BPL  :RESTORE
          CLC
          RTS

* Notes the side between two corners, which is A rows tall.

DH_NOTE_SIDE MAC            ;upper corner;lower corner
          STA  DH_SIDE_HEIGHT,X
          LDA  ]1+1,Y
          STA  DH_SIDE_TOP,X
          LDA  ]1,Y
          STA  DH_SIDE_X,X
          LDA  ]2,Y
          <<<

DH_LIST_SIDES
          LDA  #192
          STA  DH_SCAN_ROW
          STZ  DH_SCAN_END
          LDX  #0
:SIDE     LDA  DH_CORNERS+1,Y
          SEC
          SBC  DH_CORNERS-1,Y
          BEQ  :NEXT
          BCS  :DOWN
          DH_NEGATE
          DH_NOTE_SIDE DH_CORNERS;DH_CORNERS-2
          BRA  :NOTED
:DOWN     DH_NOTE_SIDE DH_CORNERS-2;DH_CORNERS
:NOTED    JSR  DH_SLOPE
          INX
:NEXT     DEY
          DEY
          BNE  :SIDE
          STX  DH_SIDES
          RTS

* Finishes side X, given its lower end's column in A.

DH_SLOPE  SEC
          SBC  DH_SIDE_X,X
          BCC  :LEFT
          STA  DH_SIDE_WIDTH,X
          STZ  DH_SIDE_ERROR,X
          LDA  #1
          BRA  :WAY
:LEFT     DH_NEGATE
          STA  DH_SIDE_WIDTH,X
          LDA  DH_SIDE_HEIGHT,X
          DEC
          STA  DH_SIDE_ERROR,X
          LDA  #-1
:WAY      STA  DH_SIDE_WAY,X

          LDA  DH_SIDE_TOP,X
          CMP  DH_SCAN_ROW
          BCS  :BOTTOM
          STA  DH_SCAN_ROW
:BOTTOM   CLC
          ADC  DH_SIDE_HEIGHT,X
          CMP  #192
          BCC  :ON
          LDA  #192
:ON       CMP  DH_SCAN_END
          BCC  :DONE
          STA  DH_SCAN_END
:DONE     RTS

DH_INTERIOR
          LDX  DH_SCAN_ROW
          CPX  DH_SCAN_END
          BCC  :ROW
          RTS
:ROW      DH_POINT X
          STZ  DH_CROSSED
          LDX  DH_SIDES
          DEX
:SIDE     LDA  DH_SCAN_ROW
          SEC
          SBC  DH_SIDE_TOP,X
          BCC  :NEXT
          CMP  DH_SIDE_HEIGHT,X
          BCS  :NEXT

          LDA  DH_SIDE_X,X  ;Sort this crossing into the list
          CMP  #140
          BCC  :INSIDE
          LDA  #140
:INSIDE   STA  DH_CROSSING
          LDY  DH_CROSSED
          BEQ  :INSERT
:SORT     LDA  DH_CROSSINGS-1,Y
          CMP  DH_CROSSING
          BCC  :INSERT
          STA  DH_CROSSINGS,Y
          DEY
          BNE  :SORT
:INSERT   LDA  DH_CROSSING
          STA  DH_CROSSINGS,Y
          INC  DH_CROSSED

          LDA  DH_SIDE_ERROR,X ;Move the side on to the next row
          SEC
          SBC  DH_SIDE_WIDTH,X
          BCS  :MOVED
          BIT  DH_SIDE_WAY,X
          BMI  :LEFT
:RIGHT    INC  DH_SIDE_X,X
          ADC  DH_SIDE_HEIGHT,X
          BCC  :RIGHT
          BRA  :MOVED
:LEFT     DEC  DH_SIDE_X,X
          ADC  DH_SIDE_HEIGHT,X
          BCC  :LEFT
:MOVED    STA  DH_SIDE_ERROR,X
:NEXT     DEX
          BPL  :SIDE

:PAIR     LDY  DH_CROSSED
          BEQ  :FILLED
          DEY
          DEY
          STY  DH_CROSSED
          LDX  DH_CROSSINGS,Y
          TXA
          CMP  DH_CROSSINGS+1,Y
          BEQ  :PAIR
          LDA  DH_CROSSINGS+1,Y
          TAY
          JSR  DH_FILL_ROW
          BRA  :PAIR
:FILLED   INC  DH_SCAN_ROW
          JMP  DH_INTERIOR
