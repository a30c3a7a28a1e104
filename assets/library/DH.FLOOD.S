* DH.FLOOD: flood fill. Needs DH.RECT before it.
*
* DH_FLOOD   Gives the colour to the pixel at DH_X0,DH_Y0, and to
*            all of the same colour that can be reached from it by
*            steps up, down, left and right.
*   Gives    The carry set if the shape was so intricate that some
*            of it may have been missed.
*   Destroys A, X, Y
*
* This is Paul Heckbert's seed fill (Graphics Gems, 1990). A job is
* a stretch of a row that lies next to a run that has been filled.
* Each run of the old colour that touches it is filled, and makes
* jobs of its own. The jobs wait in a queue, which stays far
* shorter than a stack would. Pixels are compared a cell at a time.

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

          DUM  DH_AREA_END  ;DH_FILL_ROW will need what is before
DH_OLD_INK   DS  4          ;The old colour, as the bytes of a cell
DH_ODD_DOTS  DS  4          ;Where each byte of a cell differs from it
DH_SOUGHT    DS  1          ;0 for another colour, $7F for the old one
DH_SEEK_END  DS  1          ;The column to stop at
DH_FILL_FROM DS  1          ;The run: its first column
DH_FILL_TO   DS  1          ;and the one after its last
DH_JOB       DS  1          ;The one being done
DH_NEW_JOB   DS  1          ;Where the next goes
          DEND

DH_JOB_ROW   =   DH_END+]DH_ROOM
DH_JOB_FROM  =   DH_JOB_ROW+256
DH_JOB_TO    =   DH_JOB_FROM+256 ;The column after its last
DH_JOB_WAY   =   DH_JOB_TO+256 ;1 if the filled run is above, or -1
]DH_ROOM     =   ]DH_ROOM+1024

DH_MISSED    DS  1          ;Bit 0: the queue has been full

* A run's ends are looked at more than once, so the last cell that
* was compared pixel by pixel is kept until the next run.

DH_KNOWN_CELL DS 1          ;Its first column, or -1
DH_KNOWN_BITS DS 1

DH_FLOOD  STZ  DH_MISSED
          LDX  DH_X0
          LDY  DH_Y0
          JSR  DH_READ
          BCS  :NOTHING
          TAX
]N        =    0
          LUP  4
          LDA  ]N*16+DH_PATTERNS,X
          STA  DH_OLD_INK+]N
]N        =    ]N+1
          --^
          CMP  DH_INK+3
          BNE  :START
:NOTHING  CLC
          RTS

* The first job is the pixel itself, as if it were below a filled
* run; the second is the pixel above it.

:START    STZ  DH_JOB
          LDA  #1
          STA  DH_NEW_JOB
          STA  DH_JOB_WAY
          LDA  DH_Y0
          STA  DH_JOB_ROW
          LDX  DH_X0
          STX  DH_JOB_FROM
          TXA
          INC
          STA  DH_JOB_TO
          TAY
          LDA  #-1
          JSR  DH_ADD_JOB

:JOB      JSR  DH_DO_JOB
          INC  DH_JOB
          LDA  DH_JOB
          CMP  DH_NEW_JOB
          BNE  :JOB
          LSR  DH_MISSED
          RTS

DH_DO_JOB LDY  DH_JOB
          LDX  DH_JOB_ROW,Y
          DH_POINT X
          LDX  DH_JOB_FROM,Y

:RUN      LDA  #-1
          STA  DH_KNOWN_CELL
          LDY  DH_JOB       ;Find the next run that touches the job
          LDA  DH_JOB_TO,Y
          STA  DH_SEEK_END
          LDA  #$7F
          JSR  DH_SEEK_RIGHT
          BCC  :FOUND
          RTS
:FOUND    STX  DH_FILL_FROM
          LDA  #140
          STA  DH_SEEK_END
          LDA  #0
          JSR  DH_SEEK_RIGHT
          STX  DH_FILL_TO
          LDA  DH_FILL_FROM
          LDY  DH_JOB
          CMP  DH_JOB_FROM,Y
          BNE  :FILL
          JSR  DH_SEEK_LEFT ;It may start before the job does

:FILL     LDX  DH_FILL_FROM
          LDY  DH_FILL_TO
          JSR  DH_FILL_ROW
          LDY  DH_JOB
          LDA  DH_JOB_WAY,Y
          LDX  DH_FILL_FROM
          LDY  DH_FILL_TO
          JSR  DH_ADD_JOB

* Where the run is longer than the job, the colour can leak back
* into the row that the job came from.

          LDX  DH_JOB
          LDA  DH_FILL_FROM
          CMP  DH_JOB_FROM,X
          BCS  :RIGHT
          LDY  DH_JOB_FROM,X
          JSR  :BACK
:RIGHT    LDX  DH_JOB
          LDA  DH_JOB_TO,X
          CMP  DH_FILL_TO
          BCS  :NEXT
          LDY  DH_FILL_TO
          JSR  :BACK
:NEXT     LDX  DH_FILL_TO
          BRA  :RUN

:BACK     PHA
          LDA  DH_JOB_WAY,X
          EOR  #1!$FF       ;1 and -1 change places
          PLX

* Adds a job from column X to before Y, A rows below this job's.

DH_ADD_JOB
          PHY
          LDY  DH_NEW_JOB
          CPY  DH_JOB
          BEQ  :FULL
          STA  DH_JOB_WAY,Y
          PHX
          LDX  DH_JOB
          CLC
          ADC  DH_JOB_ROW,X
          STA  DH_JOB_ROW,Y
          CMP  #192
          PLA
          STA  DH_JOB_FROM,Y
          PLA
          STA  DH_JOB_TO,Y
          BCS  :DONE        ;Off the screen
          INC  DH_NEW_JOB
:DONE     RTS
:FULL     PLY
          LDA  #1
          STA  DH_MISSED
          RTS

DH_MATCH  MAC               ;byte of the cell
          LDA  (DH_AT),Y
          CMP  DH_OLD_INK+]1
          <<<

* Moves X right to the first pixel of the kind that A asks for, as
* DH_SOUGHT does; or to DH_SEEK_END, and then sets the carry.

DH_SEEK_RIGHT
          STA  DH_SOUGHT
          CPX  DH_SEEK_END
          BCS  :END
          JSR  DH_FIRST_CELL
          EOR  DH_SOUGHT
          AND  DH_FROM_PHASE,Y
          BNE  :PIXEL
:CELL     TXA
          CLC
          ADC  #7
          TAX
          CPX  DH_SEEK_END
          BCS  :END
          LDA  DH_SOUGHT
          BNE  :MIXED

          LDY  DH_OFFSET,X  ;Pass quickly over cells of the old colour
:OLD      DH_MATCH 1
          BNE  :MIXED
          STA  DH_READ_AUX
          DH_MATCH 0
          BNE  :MIXED
          INY
          DH_MATCH 2
          BNE  :MIXED
          STA  DH_READ_MAIN
          DH_MATCH 3
          BNE  :MIXED
          INY
          TXA
          ADC  #7-1         ;The match set the carry
          TAX
          CPX  DH_SEEK_END
          BCC  :OLD
          BRA  :END

:MIXED    STA  DH_READ_MAIN
          JSR  DH_COMPARE_CELL
          EOR  DH_SOUGHT
          BEQ  :CELL
:PIXEL    LSR
          BCS  :FOUND
          INX
          BRA  :PIXEL
:FOUND    CPX  DH_SEEK_END
          BCC  :DONE
:END      LDX  DH_SEEK_END
:DONE     RTS

* Moves DH_FILL_FROM left to the start of its run.

DH_SEEK_LEFT
          LDX  DH_FILL_FROM
          JSR  DH_FIRST_CELL
          ORA  DH_FROM_PHASE,Y
          EOR  DH_FROM_PHASE,Y
          BNE  :PIXEL
:CELL     TXA
          BEQ  :DONE
          SEC
          SBC  #7
          TAX
          JSR  DH_COMPARE_CELL
          BEQ  :CELL
:PIXEL    INX
          LSR
          BNE  :PIXEL
:DONE     STX  DH_FILL_FROM
          RTS

* By phase: a bit for that pixel of a cell, and for those after it.

DH_FROM_PHASE
          HEX  7F7E7C78706040

* Moves X back to the start of its cell, and compares that. Gives
* in Y the phase that X had.

DH_FIRST_CELL
          LDA  DH_PHASE,X
          LSR
          PHA
          STA  DH_ODD_DOTS
          TXA
          SEC
          SBC  DH_ODD_DOTS
          TAX
          JSR  DH_COMPARE_CELL
          PLY
          RTS

DH_DIFFER MAC               ;byte of the cell
          LDA  (DH_AT),Y
          EOR  DH_OLD_INK+]1
          STA  DH_ODD_DOTS+]1
          <<<

* Shifts a 1 into Y if the pixel has a dot that differs.

DH_JUDGE  MAC               ;byte of the cell;piece;the same again
          LDA  DH_ODD_DOTS+]1
          AND  #DH_MASK_]2
          DO   ]0>2
          BNE  DH_JUDGED
          LDA  DH_ODD_DOTS+]3
          AND  #DH_MASK_]4
          FIN
DH_JUDGED CMP  #1
          TYA
          ROL
          TAY
          <<<

* Gives a bit in A for each pixel that is not the old colour, in
* the cell that starts at column X. Sets the Z flag from it.

DH_COMPARE_CELL
          CPX  DH_KNOWN_CELL
          BNE  :LOOK
          LDA  DH_KNOWN_BITS
          RTS
:LOOK     LDY  DH_OFFSET,X
          STA  DH_READ_AUX
          DH_DIFFER 0
          INY
          DH_DIFFER 2
          STA  DH_READ_MAIN
          DH_DIFFER 3
          DEY
          DH_DIFFER 1
          ORA  DH_ODD_DOTS
          ORA  DH_ODD_DOTS+2
          ORA  DH_ODD_DOTS+3
          ASL               ;Bit 7 is not a dot
          BNE  :PIXELS
          RTS
:PIXELS   LDY  #0
          DH_JUDGE 3;MAIN6
          DH_JUDGE 2;AUX5;3;MAIN5
          DH_JUDGE 2;AUX4
          DH_JUDGE 1;MAIN3;2;AUX3
          DH_JUDGE 1;MAIN2
          DH_JUDGE 0;AUX1;1;MAIN1
          DH_JUDGE 0;AUX0
          STX  DH_KNOWN_CELL
          STA  DH_KNOWN_BITS
          RTS
