* DYNAMOLE.SCREENS: the title, and the notices between levels.

READ_CARD EQU  $C080        ;The language card, with bank 2
READ_ROM  EQU  $C082

YELLOW    EQU  7
WHITE     EQU  15
NOTICE_TOP EQU 80
NOTICE_BOTTOM EQU 112

          DUM  $F4
MARCH     DS   1            ;The column of the title's mole
FOLLOWER  DS   1
LAST_ROW  DS   1
FRAMES    DS   1
          DEND

* Draws a string in the middle of a row.

SAY       MAC               ;colour;row;the string;columns to leave
          DH_SET DH_DATA;]3
          LDA  #]1
          LDX  #]4
          LDY  #]2
          JSR  CENTRE
          <<<

* Draws the string at DH_DATA in colour A on row Y, so that it and
* X more columns are in the middle. It is measured by drawing it
* above the screen.

CENTRE    PHY
          PHX
          JSR  DH_COLOUR
          PLA
          STA  DH_X0
          LDA  #-16
          STA  DH_Y0
          JSR  DH_TEXT
          LDA  #141
          SEC
          SBC  DH_X0
          LSR
          STA  DH_X0
          PLA
          STA  DH_Y0
          JMP  DH_TEXT

* Covers the rows from A up to X with black tiles.

BLACK_ROWS
          STX  LAST_ROW
:ROW      STA  DH_Y0
          LDA  #0
:TILE     STA  DH_X0
          LDA  #BLACK
          JSR  DH_TILE
          LDA  DH_X0
          CLC
          ADC  #7
          CMP  #140
          BCC  :TILE
          LDA  DH_Y0
          ADC  #16-1
          CMP  LAST_ROW
          BCC  :ROW
          RTS

* Returns when the player fires.

TITLE     DH_SET DH_DATA;TITLE_PICTURE
          BIT  READ_CARD    ;No tune is playing, so nothing needs the ROM
          LDA  #0
          JSR  DH_PICTURE
          BIT  READ_ROM
          SAY  WHITE;166;:HOW;0
          SAY  WHITE;175;:WHY;0
          SAY  YELLOW;184;:BEST;20
          LDA  BEST
          LDX  BEST+1
          JSR  DRAW_TENS
          JSR  DH_BACKDROP
          DH_SET DH_DATA;TITLE_TUNE
          JSR  DH_MUSIC
          STZ  MARCH
          JSR  LET_GO

:PICTURE  JSR  DH_RANDOM    ;The player's wait makes each game new
          LDA  #145
          STA  DH_Y0
          INC  MARCH
          LDA  MARCH
          STA  DH_X0
          DH_SET DH_DATA;MOLE_WALK
          JSR  DH_PLACE
          LDA  #2*2
          STA  FOLLOWER
:FOLLOW   LDA  DH_X0
          SEC
          SBC  #14
          STA  DH_X0
          DH_SET DH_DATA;MONSTERS
          LDA  NOW
          LSR
          LSR
          AND  #1
          ORA  FOLLOWER
          JSR  DH_FRAME
          JSR  DH_PLACE
          DEC  FOLLOWER
          DEC  FOLLOWER
          BPL  :FOLLOW
          JSR  PICTURE
          JSR  DH_CONTROLS
          ASL
          BCC  :PICTURE
          RTS

:HOW      ASC  'Arrows move. Space lays dynamite.',00
:WHY      ASC  'Get every gem, then find the exit.',00
:BEST     ASC  'Space starts.   Best ',00

* Waits until fire is not pressed, so that one press does one thing.

LET_GO    JSR  DH_VBL
          JSR  DH_CONTROLS
          ASL
          BCS  LET_GO
          JMP  DH_KEY

* Clears a strip for two lines, which lasts for one picture.

NOTICE    LDA  #NOTICE_TOP
          LDX  #NOTICE_BOTTOM
          JSR  BLACK_ROWS
          DH_SET DH_X0;NOTICE_TOP*256
          DH_SET DH_X1;NOTICE_BOTTOM-1*256+139
          JMP  DH_MARK

* Shows the picture for A frames.

HOLD      STA  FRAMES
          JSR  PICTURE
:FRAME    JSR  DH_SOUND_VBL
          DEC  FRAMES
          BNE  :FRAME
          JSR  DH_CONTROLS  ;Forget what was pressed meanwhile
          JMP  DH_KEY

* Begins a notice over the cave as it stands.

CAVE_NOTICE
          JSR  WHOLE_PANEL
          JSR  DRAW_ACTORS
          BRA  NOTICE

NAME_CAVE JSR  NOTICE
          SAY  YELLOW;87;:CAVE;5
          LDA  LEVEL
          INC
          LDX  #0
          LDY  #0
          JSR  DH_NUMBER
          LDA  LEVEL
          ASL
          TAX
          LOOK_UP :NAMES
          LDA  #WHITE
          LDX  #0
          LDY  #98
          JSR  CENTRE
          LDA  #100
          BRA  HOLD

:CAVE     ASC  'CAVE ',00
:NAMES    DA   :C1,:C2,:C3,:C4,:C5,:C6,:C7,:C8,:C9,:C10,:C11,:C12
:C1       ASC  'Under the Lawn',00
:C2       ASC  'Mind the Kegs',00
:C3       ASC  'The Root Cellar',00
:C4       ASC  'The Old Workings',00
:C5       ASC  'The Powder Store',00
:C6       ASC  'Bat Junction',00
:C7       ASC  'A Cold Draught',00
:C8       ASC  'The Ice House',00
:C9       ASC  'Frozen Solid',00
:C10      ASC  'Getting Warmer',00
:C11      ASC  'The Furnace',00
:C12      ASC  'The Mother Lode',00

PAUSE     JSR  DH_MUSIC_STOP
          JSR  CAVE_NOTICE
          SAY  YELLOW;87;:PAUSED;0
          SAY  WHITE;98;:GO_ON;0
          JSR  PICTURE
:WAIT     JSR  DH_KEY
          BEQ  :WAIT
          JMP  CAVE_MUSIC
:PAUSED   ASC  'PAUSED',00
:GO_ON    ASC  'Press any key',00

* The time that is left counts twice, in tens.

END_LEVEL DH_SET DH_DATA;WON_TUNE
          JSR  DH_MUSIC
          BCC  :CHEER
          PLAY FANFARE      ;There is no Mockingboard
:CHEER    LDX  #0
          JSR  HERE
          JSR  STAND
          STZ  SHIELD
          JSR  DRAW_ACTORS
          LDA  #45
          JSR  HOLD
          LDA  TIME
          ASL
          PHA
          JSR  ADD_SCORE
          JSR  CAVE_NOTICE
          SAY  YELLOW;87;:CLEARED;0
          SAY  WHITE;98;:BONUS;20
          PLA
          LDX  #0
          JSR  DRAW_TENS
          LDA  #130
          JMP  HOLD
:CLEARED  ASC  'CLEARED!',00
:BONUS    ASC  'Time bonus ',00

WIN       LDA  #100         ;For each life that is left
          JSR  ADD_SCORE
          DEC  LIVES
          BNE  WIN
          DH_SET DH_DATA;TITLE_TUNE
          JSR  DH_MUSIC
          JSR  CAVE_NOTICE
          SAY  YELLOW;87;:RICH;0
          BRA  LAST_WORD
:RICH     ASC  'THE RICHEST MOLE ALIVE!',00

LOSE      DH_SET DH_DATA;LOST_TUNE
          JSR  DH_MUSIC
          JSR  CAVE_NOTICE
          SAY  YELLOW;87;GAME_OVER;0

LAST_WORD JSR  IS_BEST
          BCS  :BEST
          SAY  WHITE;98;:SCORE;20
          BRA  :NUMBER
:BEST     SAY  WHITE;98;:NEW_BEST;20
:NUMBER   LDA  SCORE
          LDX  SCORE+1
          JSR  DRAW_TENS
          LDA  #255
          JSR  HOLD
          JMP  DH_MUSIC_STOP
:SCORE    ASC  'Score ',00
:NEW_BEST ASC  'A new best: ',00
GAME_OVER ASC  'GAME OVER',00

* Sets the carry if the score beats the best.

IS_BEST   CLC
          LDA  SCORE
          SBC  BEST
          LDA  SCORE+1
          SBC  BEST+1
          RTS

* If the disk cannot be written, the best lasts until power is off.

KEEP_BEST JSR  IS_BEST
          BCC  :DONE
          LDA  SCORE
          STA  BEST
          LDA  SCORE+1
          STA  BEST+1
          LDA  #SAVED
          JMP  DH_SAVE
:DONE     RTS
