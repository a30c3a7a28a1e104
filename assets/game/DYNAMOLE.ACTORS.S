* DYNAMOLE.ACTORS: what the mole and the monsters share. Each walks
* from cell to cell, and can choose its way only on arriving.
* Routines take the actor's number in X and keep it. The mole is 0.

ACTORS    EQU  6
STRIDE    EQU  7*16         ;Steps in a cell, whichever way
LEFT      EQU  0            ;Bit 0 turns a direction round
UP        EQU  2
DOWN      EQU  3

          DUM  $C0
KIND      DS   ACTORS       ;Of a monster; 0 for none
CELL      DS   ACTORS       ;The one that it is in, or is leaving
FACING    DS   ACTORS
PROGRESS  DS   ACTORS       ;Steps towards the next cell
SPEED     DS   ACTORS       ;Steps in each picture
          DEND

NO_ACTORS LDX  #ACTORS-1
:ACTOR    STZ  KIND,X
          DEX
          BPL  :ACTOR
          RTS

* Gives in Y the cell next to the actor's, in direction Y.

NEIGHBOUR LDA  CELL,X
          CLC
          ADC  STEP,Y
          TAY
          RTS

* Gives in Y the cell that most of the actor is in.

HERE      LDY  FACING,X
          LDA  PROGRESS,X
          CMP  #STRIDE/2
          BCS  NEIGHBOUR
          LDY  CELL,X
          RTS

* Stands the actor in the middle of cell Y.

STAND     STY  CELL,X
          STZ  PROGRESS,X
          RTS

* Moves the actor on. Sets the carry if it has reached a cell, with
* at least one step left over.

ADVANCE   LDA  PROGRESS,X
          CLC
          ADC  SPEED,X
          STA  PROGRESS,X
          CMP  #STRIDE
          BCC  :DONE
          SBC  #STRIDE
          ORA  #1
          STA  PROGRESS,X
          LDY  FACING,X
          JSR  NEIGHBOUR
          STY  CELL,X
          SEC
:DONE     RTS

* Sets DH_X0 and DH_Y0 to the actor's top left.

LOCATE    LDY  CELL,X
          LDA  CELL_COLUMN,Y
          STA  DH_X0
          LDA  CELL_ROW,Y
          STA  DH_Y0
          PHX
          LDY  PROGRESS,X
          LDA  FACING,X
          LSR               ;The carry is set for right and down
          TAX               ;0 for DH_X0, and 1 for DH_Y0
          LDA  :ROWS,Y
          DEX
          BEQ  :SIGN
          LDA  :COLUMNS,Y
:SIGN     INX
          BCS  :ADD
          EOR  #$FF
          INC
:ADD      CLC
          ADC  DH_X0,X
          STA  DH_X0,X
          PLX
          RTS

SHARES    MAC               ;pixels in a cell: those gone, by step
]N        =    0
          LUP  STRIDE
          DB   ]N*]1/STRIDE
]N        =    ]N+1
          --^
          <<<

:COLUMNS  SHARES 7
:ROWS     SHARES 16

* Draws everyone, the mole last, and sees whether it is caught.

DRAW_ACTORS
          JSR  POSE_MOLE
          LDX  #1
:KEEP     LDA  DH_X0,X      ;For DH_COLLIDE
          STA  DH_X1,X
          LDA  DH_DATA,X
          STA  DH_BUFFER,X
          DEX
          BPL  :KEEP

          LDX  #ACTORS-1
:MONSTER  LDA  KIND,X
          BEQ  :NEXT
          PHX
          JSR  POSE_MONSTER
          JSR  DH_PLACE
          PLX
          LDA  KIND,X
          CMP  #PUFF
          BEQ  :NEXT
          PHX
          JSR  DH_COLLIDE
          PLX
          ROR
          AND  #$80
          TSB  CAUGHT
:NEXT     DEX
          BNE  :MONSTER

          LDA  SHIELD       ;It flashes while it cannot be hurt
          AND  #2
          BNE  :DONE
          JSR  POSE_MOLE
          JMP  DH_PLACE
:DONE     RTS
