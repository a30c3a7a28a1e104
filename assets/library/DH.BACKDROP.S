* DH.BACKDROP: puts back what sprites have covered, on both pages.
* It needs DH.SPRITE and DH.PAGES. Draw the background and call
* DH_BACKDROP. Then, for each picture, DH_PLACE the sprites and
* DH_PRESENT it.
*
* DH_BACKDROP  Keeps the page drawn on as the backdrop. The other
*              page gets it when that is next erased.
* DH_BACKDROP_RECT  The same for the rectangle from DH_X0,DH_Y0 to
*              DH_X1,DH_Y1. Call it before placing any sprite.
* DH_PLACE     Does DH_SPRITE, and marks the sprite to be erased.
* DH_MARK      Marks a rectangle, for anything else that is drawn.
* DH_ERASE     Puts the backdrop over what is marked on this page.
* DH_PRESENT   Shows the page that was drawn on, in blanking, and
*              DH_PACE frames or more after the last time. Then it
*              draws on the other page, and erases that. While it
*              waits, it calls the routine that DH_IDLE points to.
*   Destroy    A, X, Y
*   Cycles     about 18 a byte to keep, and 10 to erase
*
* DH_WATCH     Counts frames for DH_PACE, as the others do. Call it
*              every 4,000 cycles in long work of your own. It sets
*              the carry once the next picture is due.
*   Destroys   A
*
* The backdrop is in auxiliary memory, 80 bytes to a row: 40 for
* auxiliary memory, then 40 for main. Its upper half goes wherever
* the library is not.

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

          DO   DH_INIT<$2000
DH_UPPER_HALF = $8400
          ELSE
DH_UPPER_HALF = $0200
          FIN
DH_LOWER_HALF = $A200
          ERR  DH_END>DH_LOWER_HALF ;The backdrop needs DH.END by $A200: move code and art after it
          RESERVE AUX,DH_UPPER_HALF,96*80+DH_UPPER_HALF-1 ;The backdrop
          RESERVE AUX,DH_LOWER_HALF,96*80+DH_LOWER_HALF-1 ;The backdrop

DH_MOST_MARKS = 32          ;On a page; more mark the whole screen

          DUM  DH_SPRITE_WORK
DH_BOX                      ;Each end is the one after the last
DH_BOX_LEFT   DS   1        ;In bytes, 0 to 80
DH_BOX_RIGHT  DS   1
DH_BOX_TOP    DS   1
DH_BOX_BOTTOM DS   1
DH_BOX_END    DS   1        ;DH_BOX_RIGHT in one memory's offsets
DH_RESTORE_IN DS   2        ;Where to enter DH_RESTORE, and leave
DH_RESTORE_OUT DS  2
DH_KEPT       DS   2        ;A row of the backdrop
          DEND

DH_PACE        DB  1        ;Yours to set
DH_IDLE        DA  DH_MARKED ;Yours too; at first, just an RTS
DH_FRAMES_LEFT DB  1        ;Until the next picture is due
DH_BEAM_SEEN   DB  0        ;Bit 7: it was drawing

DH_MARK_COUNTS DB  0,0      ;For each page, in bytes of DH_MARKS
DH_MARK_STARTS DB  0,DH_MOST_MARKS*4
DH_MARKS  DS   DH_MOST_MARKS*4*2

DH_PLACE  JSR  DH_SPRITE
          JSR  DH_WATCH
          LDA  (DH_DATA)
          AND  #$7F
          CLC
          ADC  DH_LEFT
          LDX  DH_LEFT
          LDY  DH_BEHIND
          BEQ  :COLUMNS
          LDX  #0
          SBC  #119-1
          BEQ  :UNSEEN
          BCC  :UNSEEN
:COLUMNS  JSR  DH_BOX_COLUMNS

          LDY  #DH_SPRITE_HEIGHT
          LDA  DH_Y0
          CMP  #192
          BCS  :ABOVE
          STA  DH_BOX_TOP
          ADC  (DH_DATA),Y
          BCC  :ROWS
          LDA  #192
          BRA  :ROWS
:ABOVE    STZ  DH_BOX_TOP
          CLC
          ADC  (DH_DATA),Y
          BEQ  :UNSEEN
          BCC  :UNSEEN
:ROWS     JSR  DH_BOX_BOTTOM_AT
          LDA  DH_PAGE
          BRA  DH_MARK_BOX
:UNSEEN   RTS

DH_MARK   JSR  DH_BOX_CORNERS
          BCS  DH_MARKED
          LDA  DH_PAGE

* Adds the box to the marks of page A, $20 or $40.

DH_MARK_BOX
          JSR  DH_FIND_MARKS
          CMP  #DH_MOST_MARKS*4
          BCC  :ROOM
          JSR  DH_BOX_SCREEN
          LDA  #0
          CLC
:ROOM     TAY
          ADC  #4
          STA  DH_MARK_COUNTS,X
          TYA
          ORA  DH_MARK_STARTS,X
          TAY
]N        =    0
          LUP  4
          LDA  DH_BOX+]N
          STA  DH_MARKS+]N,Y
]N        =    ]N+1
          --^
DH_MARKED RTS

* For page A, gives 0 or 1 in X, and its count of marks in A.

DH_FIND_MARKS
          LDX  #0
          CMP  #$20
          BEQ  :FOUND
          INX
:FOUND    LDA  DH_MARK_COUNTS,X
          RTS

DH_BOX_SCREEN
          STZ  DH_BOX_LEFT
          STZ  DH_BOX_TOP
          LDA  #80
          STA  DH_BOX_RIGHT
          LDA  #192
          STA  DH_BOX_BOTTOM
          RTS

* Makes the box from the corners, or sets the carry if they are off
* the screen. As for DH_RECT, they can be in any order.

DH_BOX_CORNERS
          LDX  DH_X0
          LDA  DH_X1
          JSR  :SORT
          CPX  #140
          BCS  :DONE
          JSR  DH_BOX_COLUMNS
          LDX  DH_Y0
          LDA  DH_Y1
          JSR  :SORT
          CPX  #192
          BCS  :DONE
          STX  DH_BOX_TOP
          JSR  DH_BOX_BOTTOM_AT
          CLC
:DONE     RTS

:SORT     STX  DH_BOX_END   ;The less to X, and one past the other to A
          CMP  DH_BOX_END
          BCS  :SORTED
          TAX
          LDA  DH_BOX_END
:SORTED   CMP  #255
          BCS  :DONE
          INC
          RTS

* Sets the box's sides to hold the columns from X up to A.

DH_BOX_COLUMNS
          LDY  DH_BYTE,X
          STY  DH_BOX_LEFT
          CMP  #140
          BCC  :RIGHT
          LDA  #140
:RIGHT    TAX
          LDA  DH_PHASE,X
          CMP  #1           ;Only phase 0 starts a byte
          LDA  DH_BYTE,X
          ADC  #0
          STA  DH_BOX_RIGHT
          RTS

DH_BOX_BOTTOM_AT
          CMP  #192
          BCC  :BOTTOM
          LDA  #192
:BOTTOM   STA  DH_BOX_BOTTOM
          RTS

DH_BACKDROP
          STZ  DH_MARK_COUNTS
          STZ  DH_MARK_COUNTS+1
          JSR  DH_BOX_SCREEN
          BRA  DH_KEEP_BOX

DH_BACKDROP_RECT
          JSR  DH_BOX_CORNERS
          BCC  DH_KEEP_BOX
          RTS

DH_KEEP_BYTES MAC           ;One memory's part of a row
          LDY  DH_BOX_END
DH_KEEP_BYTE LDA (DH_AT),Y
          STA  (DH_KEPT),Y
          DEY
          BPL  DH_KEEP_BYTE
          LDA  #40
          DH_ADVANCE DH_KEPT
          <<<

* This keeps whole offsets, which can be a byte more at each side.

DH_KEEP_BOX
          LDA  DH_BOX_LEFT
          LSR
          STA  DH_INDENT
          LDA  DH_BOX_RIGHT
          DEC
          LSR
          SEC
          SBC  DH_INDENT
          STA  DH_BOX_END
          LDX  DH_BOX_TOP
          STA  DH_WRITE_AUX

:HALF     TXA               ;DH_RESTORE's LDA has the row's address
          JSR  DH_FIND_RESTORE
          STA  DH_RESTORE_IN
          STY  DH_RESTORE_IN+1
          LDY  #1
          LDA  (DH_RESTORE_IN),Y
          ADC  DH_INDENT
          STA  DH_KEPT
          INY
          LDA  (DH_RESTORE_IN),Y
          ADC  #0
          STA  DH_KEPT+1

:ROW      CLC
          DH_POINT_INDENTED
          STA  DH_READ_AUX
          DH_KEEP_BYTES
          STA  DH_READ_MAIN
          DH_KEEP_BYTES
          INX
          CPX  DH_BOX_BOTTOM
          BEQ  :KEPT
          CPX  #96
          BNE  :ROW
          BRA  :HALF

:KEPT     STA  DH_WRITE_MAIN
          LDA  #1           ;Mark all that was kept
          TRB  DH_BOX_LEFT
          AND  DH_BOX_RIGHT
          BEQ  :MARK
          INC  DH_BOX_RIGHT
:MARK     JSR  DH_WATCH
          LDA  DH_PAGE
          EOR  #$20!$40
          JMP  DH_MARK_BOX

* A IIe cannot count frames by itself, so this counts each blanking
* that it sees begin. It must look every 4,500 cycles to miss none.

DH_WATCH  LDA  DH_BEAM
          AND  #$80
          CMP  DH_BEAM_SEEN
          STA  DH_BEAM_SEEN
          BCS  :COUNTED
          DEC  DH_FRAMES_LEFT
          BPL  :COUNTED
          STZ  DH_FRAMES_LEFT
:COUNTED  LDA  #0
          CMP  DH_FRAMES_LEFT
          RTS

DH_WAIT_IDLY
          JMP  (DH_IDLE)

DH_PRESENT JSR DH_WATCH
          BIT  DH_BEAM_SEEN
          BPL  :BLANKING
          JSR  DH_WAIT_IDLY
          BRA  DH_PRESENT
:BLANKING BCC  DH_PRESENT
          JSR  DH_SWAP
          LDA  DH_PACE
          STA  DH_FRAMES_LEFT

DH_ERASE  JSR  DH_WATCH
          LDA  DH_PAGE
          JSR  DH_FIND_MARKS
          BNE  :MARK
          RTS
:MARK     SEC
          SBC  #4
          STA  DH_MARK_COUNTS,X
          ORA  DH_MARK_STARTS,X
          TAX
          LDA  DH_MARKS,X
          STA  DH_BOX_LEFT
          LDA  DH_MARKS+1,X
          STA  DH_BOX_RIGHT
          LDA  DH_MARKS+2,X
          JSR  DH_FIND_RESTORE
          STA  DH_RESTORE_IN
          STY  DH_RESTORE_IN+1
          LDA  DH_MARKS+3,X
          JSR  DH_FIND_RESTORE
          STA  DH_RESTORE_OUT
          STY  DH_RESTORE_OUT+1

          DH_BANK AUX
          LDA  #$60         ;RTS
          STA  (DH_RESTORE_OUT)
          LDA  DH_BOX_RIGHT ;Auxiliary memory has the even bytes
          INC
          LSR
          STA  DH_BOX_END
          LDA  DH_BOX_LEFT
          INC
          LSR
          TAX
          TAY
          JSR  :COLUMNS

          STA  DH_WRITE_MAIN
          LDA  DH_BOX_RIGHT
          LSR
          STA  DH_BOX_END
          LDA  DH_BOX_LEFT
          LSR
          TAX
          CLC
          ADC  #40
          TAY
          JSR  :COLUMNS

          STA  DH_WRITE_AUX
          LDA  #$B9         ;LDA again
          STA  (DH_RESTORE_OUT)
          DH_BANK MAIN
          BRA  DH_ERASE

:COLUMN   JSR  :ENTER
          INX
          INY
:COLUMNS  CPX  DH_BOX_END
          BCC  :COLUMN
          RTS
:ENTER    JMP  (DH_RESTORE_IN)

* Gives in Y,A where DH_RESTORE has row A of the page drawn on.

DH_FIND_RESTORE
          STA  DH_KEPT
          STZ  DH_KEPT+1
          ASL               ;Times 2, 3 and 6
          ROL  DH_KEPT+1
          ADC  DH_KEPT
          BCC  :TRIPLED
          INC  DH_KEPT+1
:TRIPLED  ASL
          ROL  DH_KEPT+1
          LDY  #0
          BIT  DH_PAGE      ;$40 sets V
          BVC  :ADD
          LDY  #2
:ADD      ADC  :STARTS,Y
          PHA
          LDA  DH_KEPT+1
          ADC  :STARTS+1,Y
          TAY
          PLA
          RTS
:STARTS   DA   DH_RESTORE,192*6+DH_RESTORE

* Copies byte Y of each row of the backdrop to offset X, for page 1
* and then page 2. DH_ERASE jumps in at the first row that it
* wants, having put an RTS after the last.

DH_RESTORE
]PAGE     =    $2000
          LUP  2
]N        =    0
          LUP  192
          DH_FIND_ROW
          DO   ]N<96
          LDA  ]N*80+DH_UPPER_HALF,Y
          ELSE
          LDA  ]N-96*80+DH_LOWER_HALF,Y
          FIN
          STA  ]PAGE+]OFFSET,X
]N        =    ]N+1
          --^
]PAGE     =    $4000
          --^
          DS   1            ;Room for the RTS
