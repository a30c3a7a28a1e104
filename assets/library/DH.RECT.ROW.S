* DH.RECT.ROW: fills part of one row. DH.RECT brings this in.
*
* Both memories have the same work: a ragged byte at the first
* offset, whole bytes after it, and a ragged byte at the last.

          DUM  DH_FIRST
DH_LEFT_DOTS  DS   2        ;To leave at the first offset: aux, main
DH_RIGHT_DOTS DS   2        ;To fill at the last
          DEND

* By doubled phase: the dots before the pixel's first at its
* offset, in auxiliary and then main memory.

DH_DOTS_BEFORE
          HEX  0000,0F00,FF01,FF1F,0300,3F00,FF07

* Fills one memory's bytes. X says how many of them are whole.

DH_HALF_ROW MAC             ;0 for auxiliary or 1 for main
          LDA  DH_INK+]1
          EOR  DH_INK+]1+2
          STA  DH_CHANGE
          LDA  DH_STOP
          TAY
          LSR
          LDA  DH_INK+]1
          BCC  DH_EVEN_OFFSET
          EOR  DH_CHANGE
DH_EVEN_OFFSET
          STA  DH_DOTS
          EOR  (DH_AT),Y
          AND  DH_LEFT_DOTS+]1
          EOR  DH_DOTS
          STA  (DH_AT),Y
          LDA  DH_DOTS
          JSR  DH_WHOLE_BYTES
          EOR  (DH_AT),Y
          AND  DH_RIGHT_DOTS+]1
          BEQ  DH_NO_EDGE   ;The last offset may be past the row
          EOR  (DH_AT),Y
          STA  (DH_AT),Y
DH_NO_EDGE
          <<<

DH_ONE_OFFSET
          LDA  DH_RIGHT_DOTS
          EOR  #$FF
          TSB  DH_LEFT_DOTS
          LDA  DH_RIGHT_DOTS+1
          EOR  #$FF
          TSB  DH_LEFT_DOTS+1
          STZ  DH_RIGHT_DOTS
          STZ  DH_RIGHT_DOTS+1
          LDA  #0
          BRA  DH_BOTH_HALVES

* Fills the row at DH_AT from column X to before column Y.

DH_FILL_ROW
          LDA  DH_OFFSET,X
          STA  DH_STOP      ;Here it is the first offset
          LDA  DH_PHASE,X
          TAX
          LDA  DH_DOTS_BEFORE,X
          STA  DH_LEFT_DOTS
          LDA  DH_DOTS_BEFORE+1,X
          STA  DH_LEFT_DOTS+1
          LDX  DH_PHASE,Y
          LDA  DH_DOTS_BEFORE,X
          STA  DH_RIGHT_DOTS
          LDA  DH_DOTS_BEFORE+1,X
          STA  DH_RIGHT_DOTS+1
          LDA  DH_OFFSET,Y
          CLC               ;Less one, to count those between
          SBC  DH_STOP
          BCC  DH_ONE_OFFSET
          ASL
DH_BOTH_HALVES
          TAX
          DH_BANK AUX
          DH_HALF_ROW 0
          DH_BANK MAIN
          DH_HALF_ROW 1
          RTS

* Jumps into a run of stores, as far from its end as there are
* bytes to fill. Gives the next offset in Y, and its ink in A.

DH_WHOLE_BYTES
          JMP  (:WAYS,X)
          LUP  39
          EOR  DH_CHANGE
          INY
          STA  (DH_AT),Y
          --^
:END      EOR  DH_CHANGE
          INY
          RTS

:WAYS
]N        =    0
          LUP  40
          DA   :END-]N
]N        =    ]N+5         ;The size of a store
          --^
