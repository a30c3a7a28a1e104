* DH.RECT: filled rectangles, and clearing the screen.
*
* DH_RECT    Fills from DH_X0,DH_Y0 to DH_X1,DH_Y1, corners
*            included and in any order, as far as the screen goes.
*   Destroys A, X, Y
*   Cycles   5 a byte, 23 a column of bytes, 37 a row for each
*            ragged edge, and about 400 to set up
*
* DH_CLEAR   Fills the screen with the colour.
*   Destroys A, X, Y
*   Cycles   79,000
*
* The quickest store that can move is STA address,X, at 5 cycles.
* A ladder of 192 of them, one for each row, fills a column of
* bytes; a rectangle calls it at its top row, and plants an RTS
* below its bottom row. Only the two edges need to be read.
* A rectangle of one or two rows is quicker a row at a time.

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

          DUM  DH_WORK
DH_TOP        DS   1        ;The first row
DH_BELOW      DS   1        ;The row after the last
DH_FIRST      DS   1        ;The first whole byte, of a row's 80
DH_PAST       DS   1        ;The byte after the last whole one
DH_RIGHT_KEEP DS   1        ;Dots to leave in the right edge
DH_KEEP       DS   1        ;Dots to leave in the edge being drawn
DH_DOTS       DS   1        ;The ink for that edge
DH_CHANGE     DS   1        ;How one offset's ink differs from the next
DH_STOP       DS   1        ;The offset after the last
DH_AREA_END
          DEND

* Gives the lesser of two coordinates in X, and one more than the
* greater in Y, cut to the screen; or returns from the routine if
* nothing is left.

DH_SPAN   MAC               ;coordinate;coordinate;size of screen
          LDX  ]1
          LDY  ]2
          CPX  ]2
          BCC  DH_ORDERED
          LDX  ]2
          LDY  ]1
DH_ORDERED
          CPX  #]3
          BCC  DH_VISIBLE
          RTS
DH_VISIBLE
          CPY  #]3
          BCC  DH_INSIDE
          LDY  #]3-1
DH_INSIDE INY
          <<<

* For one memory's share of the whole bytes: gives the first
* offset in X and its ink in A, and sets DH_STOP and DH_CHANGE.
* Auxiliary memory has the even bytes of a row.

DH_SHARE  MAC               ;0 for auxiliary or 1 for main
          LDA  DH_INK+]1
          EOR  DH_INK+]1+2
          STA  DH_CHANGE
          LDA  DH_PAST
          DO   1-]1
          INC
          FIN
          LSR
          STA  DH_STOP
          LDA  DH_FIRST
          DO   1-]1
          INC
          FIN
          LSR
          TAX
          LSR
          LDA  DH_INK+]1
          BCC  DH_EVEN_OFFSET
          EOR  DH_CHANGE
DH_EVEN_OFFSET
          <<<

DH_CLEAR  STZ  DH_TOP
          LDA  #192
          STA  DH_BELOW
          STZ  DH_FIRST
          LDA  #80
          STA  DH_PAST
          JMP  DH_FILL

DH_RECT   DH_SPAN DH_Y0;DH_Y1;192
          STX  DH_TOP
          STY  DH_BELOW
          INX
          INX
          CPX  DH_BELOW
          BCC  DH_TALLER
DH_BY_ROWS
          LDX  DH_TOP
          DH_POINT X
          DH_SPAN DH_X0;DH_X1;140
          JSR  DH_FILL_ROW
          INC  DH_TOP
          LDA  DH_TOP
          CMP  DH_BELOW
          BNE  DH_BY_ROWS
          RTS

* Draws the ragged edges, and finds the whole bytes between them.

DH_TALLER DH_SPAN DH_X0;DH_X1;140
          LDA  DH_BYTE,Y
          STA  DH_PAST
          LDA  DH_PHASE,Y
          TAY
          LDA  DH_BEFORE,Y
          EOR  #$FF
          STA  DH_RIGHT_KEEP
          LDY  DH_PHASE,X
          LDA  DH_BYTE,X
          TAX
          LDA  DH_BEFORE,Y
          CPX  DH_PAST
          BNE  :TWO
          ORA  DH_RIGHT_KEEP ;Both edges are in one byte
          JMP  DH_EDGE
:TWO      STX  DH_FIRST
          TAY
          BEQ  :RIGHT       ;No dots to leave: it is a whole byte
          JSR  DH_EDGE
          INC  DH_FIRST
:RIGHT    LDA  DH_RIGHT_KEEP
          CMP  #$FF
          BEQ  DH_FILL
          LDX  DH_PAST
          JSR  DH_EDGE

* Fills bytes DH_FIRST to before DH_PAST of rows DH_TOP to before
* DH_BELOW.

DH_FILL   LDA  DH_FIRST
          CMP  DH_PAST
          BCC  :DOWN
          RTS

:DOWN     JSR  :MEND        ;In case a reset cut the last fill short
          LDA  DH_TOP
          JSR  DH_RUNG
          STA  :CLIMB+1
          STY  :CLIMB+2
          LDA  DH_BELOW
          JSR  DH_RUNG
          STA  DH_AT
          STY  DH_AT+1
          STA  :BROKEN+1
          STY  :BROKEN+2
          LDA  #$60         ;RTS
          STA  (DH_AT)

          DH_SHARE 0
          STA  DH_WRITE_AUX
          JSR  :TEST
          STA  DH_WRITE_MAIN
          DH_SHARE 1
          JSR  :TEST
:MEND     LDA  #$9D         ;STA address,X again
:BROKEN   STA  DH_LADDER_1
          RTS

:CLIMB    JSR  DH_LADDER_1
          EOR  DH_CHANGE
          INX
:TEST     CPX  DH_STOP
          BCC  :CLIMB
          RTS

* Gives the address of row A's rung, low in A and high in Y. A
* rung is three bytes, and page 2's ladder follows page 1's.

DH_RUNG   LDY  #>DH_LADDER_1
          STA  DH_STOP
          ASL
          BCC  :DOUBLED
          INY
          CLC
:DOUBLED  ADC  DH_STOP
          BCC  :TREBLED
          INY
          CLC
:TREBLED  BIT  DH_PAGE      ;$40 sets V
          BVS  :SECOND
          ADC  #<DH_LADDER_1
          BCC  :DONE
          INY
:DONE     RTS
:SECOND   ADC  #<DH_LADDER_2
          TAX
          TYA
          ADC  #{DH_LADDER_2/256}-{DH_LADDER_1/256}
          TAY
          TXA
          RTS

* Fills byte X of each row, except for the dots set in A.

DH_EDGE   STA  DH_KEEP
          TXA
          AND  #3
          TAY
          LDA  DH_KEEP
          EOR  #$FF
          AND  DH_INK,Y
          STA  DH_DOTS
          TXA
          LSR
          TAY
          BCS  :CHOSEN
          DH_BANK AUX
:CHOSEN   LDX  DH_TOP
          CLC
:BAND     LDA  DH_ROW_LO,X
          STA  DH_AT
          LDA  DH_ROW_HI,X
          ORA  DH_PAGE
:ROW      STA  DH_AT+1
          LDA  (DH_AT),Y
          AND  DH_KEEP
          ORA  DH_DOTS
          STA  (DH_AT),Y
          INX
          CPX  DH_BELOW
          BCS  :DONE
          LDA  DH_AT+1      ;Within a band, the next row is $400 on
          ADC  #4
          BIT  #%00011100
          BNE  :ROW
          BRA  :BAND
:DONE     DH_BANK MAIN
          RTS

          PUT  DH.RECT.ROW

DH_LADDER MAC               ;the page's address
]N        =    0
          LUP  192
          DH_FIND_ROW
          STA  ]1+]OFFSET,X
]N        =    ]N+1
          --^
          DS   1            ;Room for the RTS below the last row
          <<<

DH_LADDER_1
          DH_LADDER $2000
DH_LADDER_2
          DH_LADDER $4000
