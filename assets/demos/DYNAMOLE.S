* Demo: Dynamole
* Watch: A whole game: blast the gems out of twelve caves. The
*   arrows or a joystick move, and Space or a button lays dynamite.
* Credit: The library's sprites, tiles, sound and music.
* Lap: PICTURE

          XC                ;Allow 65C02 instructions
          ORG  $6000
          JMP  START

          PUT  DH.CORE
          PUT  DH.TEXT
          PUT  DH.NUMBER
          PUT  DH.SPRITE
          PUT  DH.COLLIDE
          PUT  DH.TILE
          PUT  DH.PAGES
          PUT  DH.BACKDROP
          PUT  DH.UNPACK
          PUT  DH.END
          PUT  DH.RANDOM
          PUT  DH.INPUT
          PUT  DH.SOUND
          PUT  DH.MUSIC
          PUT  DH.DISK

CAVES     EQU  12           ;Three in each world
ESCAPE    EQU  $1B

          DUM  $B0
NOW       DS   1            ;Counts pictures
LEVEL     DS   1            ;From 0
WORLD     DS   1            ;Doubled, to suit tables of addresses
CLEARED   DS   1            ;Bit 7: the mole has reached the exit
          DEND

* Stores an address from a table in DH_DATA.

LOOK_UP   MAC               ;the table; X is twice the entry
          LDA  ]1,X
          STA  DH_DATA
          LDA  ]1+1,X
          STA  DH_DATA+1
          <<<

PLAY      MAC               ;a sound effect; keeps X and Y
          DH_SET DH_DATA;]1
          JSR  DH_SOUND
          <<<

START     JSR  DH_INIT
          JSR  DH_FIND_STICK
          LDA  #3           ;20 pictures a second
          STA  DH_PACE
          DH_SET DH_IDLE;DH_SOUND_VBL
          STZ  WORLD
          JSR  LOAD_TILES
          LDA  #0
          LDX  #192
          JSR  BLACK_ROWS
          JSR  DH_HIDE

GAME      JSR  TITLE
          STZ  LEVEL
          JSR  NEW_SCORE
          JSR  NEW_MOLE
:LEVEL    JSR  BEGIN_LEVEL
:PLAY     JSR  RUN_CAVE
          JSR  MOVE_MOLE
          JSR  MOVE_MONSTERS
          JSR  RUN_CLOCK
          JSR  DRAW_PANEL
          JSR  DRAW_ACTORS
          JSR  PICTURE
          JSR  DH_KEY
          CMP  #ESCAPE
          BNE  :GOING
          JSR  PAUSE
:GOING    LDA  LIVES
          BEQ  :LOST
          BIT  CLEARED
          BPL  :PLAY

          JSR  END_LEVEL
          INC  LEVEL
          LDA  LEVEL
          CMP  #CAVES
          BNE  :LEVEL
          JSR  WIN
          BRA  :OVER
:LOST     JSR  LOSE
:OVER     JSR  KEEP_BEST
          BRA  GAME

PICTURE   INC  NOW
          JMP  DH_PRESENT

BEGIN_LEVEL
          JSR  DH_MUSIC_STOP
          STZ  CLEARED
          LDX  LEVEL
          LDA  :WORLDS,X
          CMP  WORLD
          STA  WORLD
          BEQ  :LOAD
          BCC  :LOAD
          JSR  EXTRA_LIFE   ;For reaching a new world
:LOAD     JSR  LOAD_TILES
          JSR  LOAD_CAVE
          JSR  NEW_PANEL
          JSR  DH_BACKDROP
          JSR  DRAW_ACTORS
          JSR  NAME_CAVE
          BRA  CAVE_MUSIC
:WORLDS   DB   0,0,0,2,2,2,4,4,4,6,6,6

CAVE_MUSIC
          LDX  WORLD
          LOOK_UP :TUNES
          JMP  DH_MUSIC
:TUNES    DA   DIG_TUNE,DEEP_TUNE,DIG_TUNE,DEEP_TUNE

          PUT  DYNAMOLE.CAVE
          PUT  DYNAMOLE.ACTORS
          PUT  DYNAMOLE.MOLE
          PUT  DYNAMOLE.MONSTERS
          PUT  DYNAMOLE.PANEL
          PUT  DYNAMOLE.SCREENS
          PUT  DYNAMOLE.DATA
