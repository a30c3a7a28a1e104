* DH.SPRITE.RUNS: draws a sprite that was converted to data.
* DH.SPRITE brings this in.
*
* A copy has runs for auxiliary memory, then runs for main. A run
* is bytes side by side in a row, and the next is a row lower:
*
*   place    256 + its offset - Y, with Y at the first dots
*   [mask]   if the first byte is partly see-through
*   dots ...
*   $80, or a mask and dots if the last byte is partly see-through
*
* A mask has bit 7 set, and a 1 for each dot of the screen to keep.
* Y indexes both the runs and the screen, which is what the place
* allows for. In place of a run, there can be a 0 and then:
*
*   0        The next run is on the same row as the last
*   1-254    Skip one fewer rows than this, and start Y again
*   255      The end for this memory

DH_RUNS_Y  =  40           ;So that a place and indent never carry
DH_RUN_END  =  $80
DH_RUNS_END =  255

          DUM  DH_SPRITE_WORK
DH_RUNS      DS   2         ;Less the Y that they start from
DH_AHEAD     DS   2         ;One more, to reach the dots after a mask
DH_CODE      DS   2
DH_BEFORE_Y  DS   1         ;A byte's offset, less its Y
DH_ABOVE     DS   1         ;The page, less 256 for the places
DH_IN_AUX    DS   1         ;Bit 7: drawing in auxiliary memory
          DEND

* Keeps the dots of the screen that are 1 in A. The runs are in
* main memory, so that is where reads must go otherwise.

DH_MASK   MAC               ;AUX or MAIN
          IF   A,]1
          STA  DH_READ_AUX
          AND  (DH_AT),Y
          STA  DH_READ_MAIN
          ELSE
          AND  (DH_AT),Y
          FIN
          <<<

* Draws one memory's runs, from row X, with the carry clear.

DH_HALF   MAC               ;AUX or MAIN
          BRA  DH_RUN
DH_SAME_ROW DEX
          BRA  DH_NEXT_RUN
DH_COMMAND INY
          LDA  (DH_RUNS),Y
          BEQ  DH_SAME_ROW
          CMP  #DH_RUNS_END
          BEQ  DH_HALF_DONE
          JSR  DH_SKIP_ROWS
          BRA  DH_RUN

DH_LAST_BYTE
          DH_MASK ]1
          ORA  (DH_AHEAD),Y
          STA  (DH_AT),Y
          INY
DH_NEXT_RUN INY
DH_RUN    LDA  (DH_RUNS),Y
          BEQ  DH_COMMAND
DH_PLACED ADC  DH_INDENT
          ADC  DH_ROW_LO,X
          STA  DH_AT
          LDA  DH_ROW_HI,X
          ADC  DH_ABOVE
          STA  DH_AT+1
          INX
          INY
          LDA  (DH_RUNS),Y
          BPL  DH_STORE
          INY
          DH_MASK ]1
          ORA  (DH_RUNS),Y
DH_STORE  STA  (DH_AT),Y
          INY
          LDA  (DH_RUNS),Y
          BPL  DH_STORE
          EOR  #DH_RUN_END
          BNE  DH_LAST_BYTE
          INY
          LDA  (DH_RUNS),Y
          BNE  DH_PLACED
          BRA  DH_COMMAND
DH_HALF_DONE INY
          <<<

DH_LOOK_AHEAD MAC
          LDA  DH_RUNS+1
          STA  DH_AHEAD+1
          LDA  DH_RUNS
          INC
          STA  DH_AHEAD
          BNE  DH_LOOKED
          INC  DH_AHEAD+1
DH_LOOKED
          <<<

* Moves DH_RUNS from the start of a copy to its first run.

DH_FIRST_RUN MAC
          LDA  DH_PAGE
          DEC
          STA  DH_ABOVE
          LDY  #DH_RUNS_Y
          SEC
          LDA  DH_RUNS
          SBC  #DH_RUNS_Y-2
          STA  DH_RUNS
          BCS  DH_AT_FIRST_RUN
          DEC  DH_RUNS+1
DH_AT_FIRST_RUN
          DH_LOOK_AHEAD
          <<<

* For a sprite that is all on the screen.

DH_DRAW_RUNS
          DH_FIRST_RUN
          STA  DH_WRITE_AUX
          LDX  DH_Y0
          CLC
          DH_HALF AUX
          STA  DH_WRITE_MAIN
          LDX  DH_Y0
          CLC
          DH_HALF MAIN
          RTS

* Carries out the command at Y, with the row in X. Clears the carry.

DH_SKIP_ROWS
          TXA
          CLC
          ADC  (DH_RUNS),Y
          TAX
          DEX
          TYA
          SEC
          SBC  #DH_RUNS_Y-1
          DH_ADVANCE DH_RUNS
          DH_LOOK_AHEAD
          LDY  #DH_RUNS_Y
          CLC
          RTS

* For a sprite that an edge cuts. X follows the offset along the
* row, and a byte is drawn only while that is under 40.

DH_DRAW_CUT_RUNS
          DH_FIRST_RUN
          LDA  DH_INDENT
          BPL  :HALVES
          DEC  DH_ABOVE     ;The indent's sign
:HALVES   STA  DH_WRITE_AUX
          LDA  #$80
          JSR  :HALF
          STA  DH_WRITE_MAIN
          LDA  #0
:HALF     STA  DH_IN_AUX
          JSR  DH_FIND_TOP
          BRA  :RUN

:COMMAND  INY
          LDA  (DH_RUNS),Y
          BEQ  :SAME_ROW
          CMP  #DH_RUNS_END
          BEQ  :END
          LDX  DH_SCREEN_ROW
          JSR  DH_SKIP_ROWS
          STX  DH_SCREEN_ROW
          BRA  :RUN
:END      INY
          RTS
:SAME_ROW DEC  DH_SCREEN_ROW

:NEXT     INY
:RUN      LDA  (DH_RUNS),Y
          BEQ  :COMMAND
          INY
          LDX  DH_SCREEN_ROW
          INC  DH_SCREEN_ROW
          CPX  DH_TOP_ROW
          BCC  :HIDDEN
          CPX  #192
          BCC  :SHOWN
:HIDDEN   INY               ;Past a mask or the first dots
          LDA  (DH_RUNS),Y
          BPL  :HIDDEN
          CMP  #DH_RUN_END
          BEQ  :NEXT
          INY
          BRA  :NEXT

:SHOWN    ADC  DH_INDENT
          STA  DH_BEFORE_Y
          LDA  DH_ABOVE
          ADC  DH_ROW_HI,X
          STA  DH_AT+1
          LDA  DH_ROW_LO,X
          ADC  DH_BEFORE_Y
          STA  DH_AT
          BCC  :POINTED
          INC  DH_AT+1
:POINTED  TYA
          CLC
          ADC  DH_BEFORE_Y
          TAX
          LDA  (DH_RUNS),Y
          BPL  :STORE
          INX
          INY
          JSR  :MASK
          ORA  (DH_RUNS),Y
:STORE    CPX  #40
          BCS  :STORED
          STA  (DH_AT),Y
:STORED   INX
          INY
          LDA  (DH_RUNS),Y
          BPL  :STORE

          CMP  #DH_RUN_END
          BEQ  :NEXT
          JSR  :MASK
          CPX  #40
          BCS  :PAST
          ORA  (DH_AHEAD),Y
          STA  (DH_AT),Y
:PAST     INY
          BRA  :NEXT

:MASK     BIT  DH_IN_AUX
          BPL  :CHOSEN
          STA  DH_READ_AUX
:CHOSEN   AND  (DH_AT),Y
          STA  DH_READ_MAIN
          RTS
