* DYNAMOLE.MONSTERS: slimes wander, bats hunt, and ghosts drift
* after the mole through rock.

SLIME     EQU  1
BAT       EQU  2
GHOST     EQU  3
PUFF      EQU  4            ;What is left of one; SPEED is its age
PUFF_TIME EQU  3*2

          DUM  $F0
WAY       DS   1            ;The direction being thought about
LIKING    DS   1            ;for that
BEST_WAY  DS   1
BEST_LIKING DS 1
          DEND

* By kind.

SPEEDS    EQU  *-1
          DB   8,12,5       ;In the first world
FIRST_SOLID EQU *-1
          DB   ROCK,ROCK,LIT_KEG
HUNGER    EQU  *-1
          DB   0,24,56      ;Its liking for a way towards the mole
POINTS    EQU  *-1
          DB   20,40,60

* Starts a monster of kind A in cell X, if there is room. Keeps X.

ADD_MONSTER
          PHX
          TAY
          TXA
          LDX  #ACTORS
:SEARCH   DEX
          BEQ  :DONE
          PHA
          LDA  KIND,X
          CMP  #1
          PLA
          BCS  :SEARCH
          STA  CELL,X
          STY  KIND,X
          STZ  PROGRESS,X
          STZ  FACING,X
          LDA  WORLD
          LSR
          ADC  SPEEDS,Y
          STA  SPEED,X
:DONE     PLX
          RTS

MOVE_MONSTERS
          LDX  #ACTORS-1
:MONSTER  LDA  KIND,X
          BEQ  :NEXT
          JSR  MOVE_MONSTER
          JSR  DH_WATCH
:NEXT     DEX
          BNE  :MONSTER
          RTS

MOVE_MONSTER
          CMP  #PUFF
          BEQ  :FADE
          JSR  HERE
          LDA  CELLS,Y
          JSR  IS_FIRE
          BCS  :BLASTED
          LDA  PROGRESS,X
          BEQ  CHOOSE_WAY
          JSR  ADVANCE
          BCS  CHOOSE_WAY
          RTS

:BLASTED  JSR  STAND
          LDY  KIND,X
          LDA  POINTS,Y
          JSR  ADD_SCORE
          LDA  #PUFF
          STA  KIND,X
          STZ  SPEED,X
          PLAY DH_HIT
          RTS

:FADE     INC  SPEED,X
          LDA  SPEED,X
          CMP  #PUFF_TIME
          BCC  :DONE
          STZ  KIND,X
:DONE     RTS

* Takes the open way that it likes best, or else waits.

CHOOSE_WAY
          STZ  BEST_LIKING
          LDA  #3
          STA  WAY
:WAY      LDY  WAY
          JSR  NEIGHBOUR
          LDA  CELLS,Y
          LDY  KIND,X
          CMP  FIRST_SOLID,Y
          BCS  :NEXT
          JSR  JUDGE_WAY
          CMP  BEST_LIKING
          BCC  :NEXT
          STA  BEST_LIKING
          LDA  WAY
          STA  BEST_WAY
:NEXT     DEC  WAY
          BPL  :WAY

          LDA  BEST_LIKING
          BEQ  :SHUT_IN
          LDA  BEST_WAY
          STA  FACING,X
          LDA  PROGRESS,X
          ORA  #1
:SHUT_IN  STA  PROGRESS,X
          RTS

* Gives in A the monster's liking for WAY, which is never 0: some
* chance, a dislike of turning back, and its hunger.

JUDGE_WAY JSR  DH_RANDOM
          AND  #63
          INC
          STA  LIKING
          LDA  FACING,X
          EOR  WAY
          CMP  #1
          BEQ  :HUNGER
          LDA  LIKING
          ORA  #64
          STA  LIKING
:HUNGER   JSR  LEADS_TO_MOLE
          LDA  LIKING
          BCC  :DONE
          LDY  KIND,X
          ADC  HUNGER,Y
:DONE     RTS

* Sets the carry if the mole is further in direction WAY.

LEADS_TO_MOLE
          PHX
          LDY  CELL,X
          LDX  CELL
          LDA  WAY
          LSR
          BCC  :COMPARE
          PHX               ;Right or down: compare the other way
          PHY
          PLX
          PLY
:COMPARE  LDA  WAY
          CMP  #UP
          BCS  :ROWS
          LDA  CELL_COLUMN,Y
          SBC  CELL_COLUMN,X ;Less one, so that level is not further
          PLX
          RTS
:ROWS     LDA  CELL_ROW,Y
          CLC
          SBC  CELL_ROW,X
          PLX
          RTS

* Sets DH_X0, DH_Y0 and DH_DATA to draw monster X.

POSE_MONSTER
          JSR  LOCATE
          LDA  KIND,X
          CMP  #PUFF
          BEQ  :PUFF
          DH_SET DH_DATA;MONSTERS
          TXA
          ADC  NOW          ;So that they are not all in step
          LSR
          LSR
          LSR               ;The carry picks one of its two frames
          LDA  KIND,X
          DEC
          ROL
          JMP  DH_FRAME
:PUFF     DH_SET DH_DATA;PUFFS
          LDA  SPEED,X
          LSR
          JMP  DH_FRAME
