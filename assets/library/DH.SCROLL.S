* DH.SCROLL: moves a strip of the screen. Needs DH.RECT before it.
*
* DH_SCROLL_UP, DH_SCROLL_DOWN     by A rows
* DH_SCROLL_LEFT, DH_SCROLL_RIGHT  by A cells of seven pixels
*   Takes    DH_Y0 and DH_Y1, the strip's first and last rows, in
*            either order. It is as wide as the screen. What is
*            uncovered is filled with the colour.
*   Destroys A, X, Y
*   Cycles   under 12 a byte: 180,000 for the screen
*
* A cell is the least that a picture can move sideways by copying
* whole bytes and still keep its colours.

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

          DUM  DH_AREA_END  ;DH_FILL will need what is before
DH_READ_ROW    DS   1
DH_WRITE_ROW   DS   1
DH_ROW_STEP    DS   1
DH_ROWS        DS   1       ;How many are still to be copied
DH_READ_FROM   DS   1       ;The first offset of each row
DH_WRITE_FROM  DS   1
DH_AMOUNT      DS   1
DH_LOOP_END    DS   1       ;Where its loop's end is in DH_LOOP_ENDS
DH_ROWS_TO_DO  DS   1       ;In the memory being scrolled
DH_ROW_READ    DS   1
DH_ROW_WRITTEN DS   1
DH_COPIER      DS   2       ;The way in to DH_COPIES
          DEND

DH_SCROLL_UP
          JSR  DH_STRIP
          JSR  DH_OVERLAP
          LDA  DH_TOP
          CLC
          ADC  DH_AMOUNT
          STA  DH_READ_ROW
          LDA  DH_BELOW
          SEC
          SBC  DH_AMOUNT
          STA  DH_TOP       ;Of what is uncovered
          BRA  DH_MOVE

DH_SCROLL_DOWN
          JSR  DH_STRIP
          JSR  DH_OVERLAP
          LDA  #-1          ;From the bottom, to read before writing
          STA  DH_ROW_STEP
          LDA  DH_BELOW
          DEC
          STA  DH_WRITE_ROW
          SEC
          SBC  DH_AMOUNT
          STA  DH_READ_ROW
          LDA  DH_TOP
          CLC
          ADC  DH_AMOUNT
          STA  DH_BELOW
          BRA  DH_MOVE

DH_SCROLL_LEFT
          JSR  DH_STRIP
          JSR  DH_OFFSETS
          STA  DH_READ_FROM
          ASL
          EOR  #$FF
          ADC  #80+1
          STA  DH_FIRST
          BRA  DH_MOVE

DH_SCROLL_RIGHT
          JSR  DH_STRIP
          JSR  DH_OFFSETS
          ASL
          STA  DH_PAST
          LSR
          EOR  #$FF
          ADC  #39+1
          STA  DH_READ_FROM ;From the right, to read before writing
          LDA  #39
          STA  DH_WRITE_FROM
          LDA  #4
          STA  DH_LOOP_END

* Copies the rows in each memory, and then fills the gap.

DH_MOVE   LDA  DH_READ_FROM
          CMP  #40
          BCS  :FILL        ;It all goes off the side
          DH_BANK AUX
          JSR  DH_COPY_ROWS
          DH_BANK MAIN
          JSR  DH_COPY_ROWS
:FILL     JMP  DH_FILL

* The quickest copy is LDA address,X and STA address,Y. This puts
* the addresses of up to DH_GROUP rows into a loop of those, runs
* it across the screen, and goes on to the next group.

DH_GROUP  =    20

DH_AIM    MAC               ;row;which byte of the copy
          LDX  ]1
          LDA  DH_ROW_LO,X
          STA  DH_COPIES+]2,Y
          LDA  DH_ROW_HI,X
          ORA  DH_PAGE
          STA  DH_COPIES+]2+1,Y
          TXA
          CLC
          ADC  DH_ROW_STEP
          STA  ]1
          <<<

DH_COPY_ROWS
          LDX  DH_LOOP_END
]N        =    0
          LUP  4
          LDA  DH_LOOP_ENDS+]N,X
          STA  DH_NEXT_COLUMN+]N
]N        =    ]N+1
          --^
          LDA  DH_READ_ROW
          STA  DH_ROW_READ
          LDA  DH_WRITE_ROW
          STA  DH_ROW_WRITTEN
          LDA  DH_ROWS
          STA  DH_ROWS_TO_DO

DH_NEXT_GROUP
          LDA  DH_ROWS_TO_DO
          BNE  :SOME
          RTS
:SOME     SEC
          SBC  #DH_GROUP
          STA  DH_ROWS_TO_DO
          LDY  #0           ;How much of the loop is not needed
          BCS  :SIZED
          STZ  DH_ROWS_TO_DO
          EOR  #$FF
          INC
          STA  DH_COPIER
          ASL
          ADC  DH_COPIER
          ASL               ;Six bytes for each row that is missing
          TAY
:SIZED    TYA
          CLC
          ADC  #DH_COPIES-DH_COPIED
          STA  DH_COPIED-1  ;The loop's branch
          TYA
          CLC
          ADC  #<DH_COPIES
          STA  DH_COPIER
          LDA  #0
          ADC  #>DH_COPIES
          STA  DH_COPIER+1

:ROW      DH_AIM DH_ROW_READ;1
          DH_AIM DH_ROW_WRITTEN;4
          TYA
          CLC
          ADC  #6
          TAY
          CPY  #DH_GROUP*6
          BNE  :ROW
          LDX  DH_READ_FROM
          LDY  DH_WRITE_FROM
          JMP  (DH_COPIER)

DH_COPIES LUP  DH_GROUP
          LDA  $2000,X
          STA  $2000,Y
          --^
DH_NEXT_COLUMN
          DS   4            ;One of DH_LOOP_ENDS
          BNE  DH_COPIES
DH_COPIED JMP  DH_NEXT_GROUP

DH_LOOP_ENDS
          INX               ;Rightwards
          INY
          CPX  #40
          DEX               ;Leftwards
          DEY
          CPX  #-1

* Sets up a scroll of the strip by nothing, for the caller to
* adjust. A strip that is off the screen has no rows.

DH_STRIP  STA  DH_AMOUNT
          STZ  DH_READ_FROM
          STZ  DH_WRITE_FROM
          STZ  DH_LOOP_END
          STZ  DH_FIRST
          LDA  #80
          STA  DH_PAST
          LDA  #1
          STA  DH_ROW_STEP
          STZ  DH_TOP
          STZ  DH_BELOW
          STZ  DH_ROWS
          DH_SPAN DH_Y0;DH_Y1;192
          STX  DH_TOP
          STX  DH_READ_ROW
          STX  DH_WRITE_ROW
          STY  DH_BELOW
          TYA
          SEC
          SBC  DH_TOP
          STA  DH_ROWS
          RTS

* Cuts DH_AMOUNT to the strip's height, and takes it off DH_ROWS.

DH_OVERLAP
          LDA  DH_ROWS
          CMP  DH_AMOUNT
          BCS  :FITS
          STA  DH_AMOUNT
:FITS     SEC
          SBC  DH_AMOUNT
          STA  DH_ROWS
          RTS

* Gives DH_AMOUNT cells as offsets in a row, 40 at most.

DH_OFFSETS
          LDA  DH_AMOUNT
          CMP  #20
          BCC  :FITS
          LDA  #20
:FITS     ASL
          RTS
