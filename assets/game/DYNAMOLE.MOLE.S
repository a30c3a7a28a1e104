* DYNAMOLE.MOLE: the player.

SLOWEST   EQU  20           ;Steps in a picture
BOOT_STEPS EQU 3
MOST_BOOTS EQU 2
MOST_STICKS EQU 4
LEAST_POWDER EQU 2
MOST_POWDER EQU 5
MOST_LIVES EQU 9
HURT_TIME EQU  24
SHIELD_TIME EQU 60

          DUM  $E0
LIVES     DS   1
STICKS    DS   1            ;How many can be laid at once
STICKS_LAID DS 1
POWDER    DS   1            ;Cells that their fire reaches
HOME      DS   1            ;The cell that the mole starts in
CAUGHT    DS   1            ;Bit 7: a monster is touching it
HURT      DS   1            ;Pictures until it loses a life
SHIELD    DS   1            ;Pictures until it can be hurt
HELD      DS   1            ;As DH_CONTROLS gives them
QUEUED    DS   1            ;A turn that was asked for too early
TRIES     DS   1
          DEND

NEW_MOLE  LDA  #3
          STA  LIVES
          LDA  #1
          STA  STICKS
          LDA  #LEAST_POWDER
          STA  POWDER
          LDA  #SLOWEST
          STA  SPEED
          RTS

* Begins a level in cell X. Keeps X.

START_MOLE
          STX  HOME
          STZ  STICKS_LAID
          STZ  SHIELD
GO_HOME   LDA  HOME
          STA  CELL
          STZ  PROGRESS
          LDA  #DOWN
          STA  FACING
          STZ  CAUGHT
          STZ  HURT
          STZ  QUEUED
          RTS

MOVE_MOLE JSR  DH_CONTROLS
          STA  HELD
          JSR  DH_WATCH
          LDA  HURT
          BNE  RECOVER
          LDX  #0
          JSR  HERE
          LDA  CELLS,Y
          JSR  IS_FIRE
          ROR
          ORA  CAUGHT
          STZ  CAUGHT
          BPL  :SAFE
          LDA  SHIELD
          BNE  :SAFE
          JSR  STAND
          LDA  #HURT_TIME
          STA  HURT
          PLAY OUCH
          RTS

:SAFE     LDA  SHIELD
          BEQ  :ACT
          DEC  SHIELD
:ACT      TYA
          TAX
          JSR  USE_CELL
          LDX  #0
          JMP  WALK

* A lost life also costs one of each thing that the mole has found.

RECOVER   DEC  HURT
          BNE  :DONE
          LDA  #SHOW_LIVES
          TSB  CHANGED
          DEC  LIVES
          BNE  :AGAIN
          INC  HURT         ;It stays down
:DONE     RTS
:AGAIN    LDA  STICKS
          CMP  #2
          BCC  :POWDER
          DEC  STICKS
:POWDER   LDA  POWDER
          CMP  #LEAST_POWDER+1
          BCC  :BOOTS
          DEC  POWDER
:BOOTS    LDA  SPEED
          CMP  #SLOWEST+1
          BCC  :HOME
          SBC  #BOOT_STEPS
          STA  SPEED
:HOME     LDA  #SHIELD_TIME
          STA  SHIELD
          JMP  GO_HOME

* Takes what is in cell X, or lays dynamite there.

USE_CELL  LDA  CELLS,X
          CMP  #FIRE
          BCC  :FLOOR
          CMP  #GEM
          BCC  :DONE
          CMP  #EXIT
          BCC  TAKE
          CMP  #ROCK
          BCS  :DONE
          DEC  CLEARED
:DONE     RTS

:FLOOR    BIT  HELD
          BPL  :DONE
          LDA  STICKS_LAID
          CMP  STICKS
          BCS  :DONE
          INC  STICKS_LAID
          PLAY DH_BLIP
          JMP  LAY_STICK

* Adds to a variable unless it has reached its limit.

RAISE     MAC               ;variable;amount;limit
          LDA  ]1
          CMP  #]3
          BCS  RAISED
          ADC  #]2
          STA  ]1
RAISED    RTS
          <<<

TAKE      PHA
          JSR  SET_FLOOR
          PLA
          CMP  #MORE_STICKS
          BCS  :PRIZE
          PLAY DH_COIN
          LDA  #10
          JSR  ADD_SCORE
          LDA  #SHOW_GEMS
          TSB  CHANGED
          DEC  GEMS
          BNE  :DONE
          PLAY FANFARE
          JMP  OPEN_GATE
:DONE     RTS

:PRIZE    PHA
          PLAY DH_JUMP
          LDA  #5
          JSR  ADD_SCORE
          PLA
          CMP  #MORE_POWDER
          BEQ  :POWDER
          CMP  #BOOTS
          BEQ  :BOOTS
          BCS  EXTRA_LIFE
          RAISE STICKS;1;MOST_STICKS
:POWDER   RAISE POWDER;1;MOST_POWDER
:BOOTS    RAISE SPEED;BOOT_STEPS;MOST_BOOTS*BOOT_STEPS+SLOWEST

EXTRA_LIFE
          LDA  #SHOW_LIVES
          TSB  CHANGED
          RAISE LIVES;1;MOST_LIVES

* Between cells the mole can only turn back. Any other turn waits
* for the next cell, so a quick tap is not lost.

WALK      LDA  PROGRESS
          BEQ  :CHOOSE
          LDY  FACING
          LDA  :BITS,Y
          EOR  #$0F
          AND  HELD
          BEQ  :ONWARD
          STA  QUEUED
          AND  :BACK_BITS,Y
          BEQ  :ONWARD
          LDY  CELL
          LDA  CELLS,Y
          CMP  #ROCK
          BCS  :ONWARD
          JSR  TURN_BACK
:ONWARD   JSR  ADVANCE
          BCC  :DONE

:CHOOSE   LDA  QUEUED
          STZ  QUEUED
          TSB  HELD
          LDA  #3
          STA  TRIES
:TRY      LDY  TRIES
          LDA  :TURNS,Y
          EOR  FACING
          TAY
          LDA  :BITS,Y
          AND  HELD
          BEQ  :NEXT
          PHY
          JSR  NEIGHBOUR
          LDA  CELLS,Y
          PLY
          CMP  #ROCK
          BCC  :GO
:NEXT     DEC  TRIES
          BPL  :TRY
          STZ  PROGRESS
:DONE     RTS

:GO       STY  FACING
          LDA  PROGRESS
          BNE  :DONE
          JMP  ADVANCE

:BITS     DB   DH_GO_LEFT,DH_GO_RIGHT,DH_GO_UP,DH_GO_DOWN
:BACK_BITS DB  DH_GO_RIGHT,DH_GO_LEFT,DH_GO_DOWN,DH_GO_UP
:TURNS    DB   1,0,2,3      ;Back, ahead and the sides; last first

TURN_BACK LDY  FACING
          JSR  NEIGHBOUR
          STY  CELL
          LDA  FACING
          EOR  #1
          STA  FACING
          LDA  #STRIDE
          SEC
          SBC  PROGRESS
          STA  PROGRESS
          STZ  QUEUED
          RTS

* Sets DH_X0, DH_Y0 and DH_DATA to draw the mole.

POSE_MOLE LDX  #0
          JSR  LOCATE
          DH_SET DH_DATA;MOLE
          LDA  #8           ;Cheering
          BIT  CLEARED
          BMI  :FRAME
          LDA  HURT
          BNE  :HURT
          LDA  FACING
          CMP  #UP
          BCC  :SIDEWAYS
          LDY  #0           ;Its front: standing, then two steps
          CMP  #DOWN
          BEQ  :STEP
          LDY  #3           ;and its back
:STEP     LDA  PROGRESS
          BEQ  :CHOSEN
          INY
          CMP  #STRIDE/2
          BCC  :CHOSEN
          INY
:CHOSEN   TYA
:FRAME    JMP  DH_FRAME

:HURT     CMP  #HURT_TIME/2
          LDA  #6           ;In the air, and then flat
          BCS  :FRAME
          INC
          BRA  :FRAME

:SIDEWAYS DH_SET DH_DATA;MOLE_WALK
          LDA  FACING
          EOR  #1
          BRA  :FRAME

OUCH      DB   12,16,12,18,24,20,28,36,32,44,56,70,86,104,124,0
FANFARE   DB   44,44,34,34,28,28,19,19,28,19,19,19,0
