* Orchard: catch the apples, and keep away from the wasps.
* The arrows or the joystick move the basket.
*
*   dhr-workbench GAME.S          runs it, again whenever you save
*   dhr asm GAME.S -o game.dsk    makes a disk that boots
*
* Lap: PLAY

          ORG  $6000

LIVES     =    3
THINGS    =    4            ;How many fall at once
WASP_ODDS =    4            ;One thing in this many is a wasp
STRIDE    =    2            ;Columns that the basket moves at a time
BASKET_Y  =    170
TOP       =    30           ;Where things start to fall

BLACK     =    0
YELLOW    =    7
WHITE     =    15

          DUM  $E0          ;The library has $80 to $AF
BASKET_X  DS   1
SCORE     DS   2
LIVES_NOW DS   1
THING     DS   1            ;The one being worked on
          DEND

          JSR  DH_INIT
          JSR  DH_HIDE
          JSR  DH_FIND_STICK
          DH_SET DH_DATA;ORCHARD
          LDA  #0
          JSR  DH_PICTURE
          JSR  SHOW_LABELS
          JSR  DH_BACKDROP
          LDA  #2           ;Frames for each picture: 30 a second
          STA  DH_PACE
          JSR  DH_PRESENT

* Shows a message until the player fires.

TITLE     JSR  SHOW_BEST
          JSR  SHOW_MESSAGE
          JSR  DH_PRESENT
WAIT      JSR  DH_RANDOM    ;So that each game is different
          JSR  DH_CONTROLS
          BIT  #DH_FIRE
          BEQ  WAIT

          DH_SET SCORE;0
          LDA  #LIVES
          STA  LIVES_NOW
          JSR  SHOW_SCORE
          LDA  #70-{BASKET_WIDTH/2}
          STA  BASKET_X
          LDX  #THINGS-1
:THING    JSR  NEW_THING
          DEX
          BPL  :THING
          DH_SET DH_DATA;TUNE
          JSR  DH_MUSIC

* One turn of this loop is one picture. All that changes the
* background comes before the first sprite is placed.

PLAY      JSR  MOVE_BASKET
          JSR  MOVE_THINGS
          JSR  DRAW
          JSR  DH_SOUND_STEP
          JSR  DH_PRESENT
          LDA  LIVES_NOW
          BNE  PLAY

OVER      JSR  DH_MUSIC_STOP
          JSR  DH_SOUND_FINISH
          LDA  BEST
          CMP  SCORE
          LDA  BEST+1
          SBC  SCORE+1
          BCS  TITLE
          LDA  SCORE
          STA  BEST
          LDA  SCORE+1
          STA  BEST+1
          LDA  #RECORD
          JSR  DH_SAVE      ;If it fails, the game goes on
          BRA  TITLE

MOVE_BASKET
          JSR  DH_CONTROLS
          LDX  #-STRIDE
          BIT  #DH_GO_LEFT
          BNE  :MOVE
          LDX  #STRIDE
          BIT  #DH_GO_RIGHT
          BEQ  :DONE
:MOVE     TXA
          CLC
          ADC  BASKET_X
          CMP  #140-BASKET_WIDTH+1
          BCS  :DONE        ;That would be off either side
          STA  BASKET_X
:DONE     RTS

* Each thing waits in the tree, and then falls until it is caught
* or reaches the ground.

MOVE_THINGS
          LDX  #THINGS-1
:THING    STX  THING
          LDA  WAITING,X
          BEQ  :FALL
          DEC  WAITING,X
          BRA  :NEXT

:FALL     LDA  ROW,X
          CLC
          ADC  SPEED,X
          STA  ROW,X
          CMP  #192
          BCS  :GONE
          JSR  CHOOSE_SPRITE
          DH_SET DH_BUFFER;BASKET
          LDA  BASKET_X
          STA  DH_X1
          LDA  #BASKET_Y
          STA  DH_Y1
          JSR  DH_COLLIDE
          BCC  :NEXT
          JSR  CAUGHT
:GONE     LDX  THING
          JSR  NEW_THING

:NEXT     LDX  THING
          DEX
          BPL  :THING
          RTS

CAUGHT    LDX  THING
          LDA  IS_WASP,X
          BNE  :STUNG
          INC  SCORE
          BNE  :SCORED
          INC  SCORE+1
:SCORED   DH_SET DH_DATA;DH_COIN
          BRA  :SHOW
:STUNG    LDA  LIVES_NOW
          BEQ  :HURT
          DEC  LIVES_NOW
:HURT     DH_SET DH_DATA;DH_BLAST
:SHOW     JSR  DH_SOUND
          JMP  SHOW_SCORE

* Puts thing X back in the tree. Keeps X.

NEW_THING LDA  #TOP
          STA  ROW,X
          LDA  #120
          JSR  DH_RANDOM_BELOW
          CLC
          ADC  #7
          STA  COLUMN,X
          LDA  #60
          JSR  DH_RANDOM_BELOW
          STA  WAITING,X

          STZ  IS_WASP,X
          LDA  #WASP_ODDS
          JSR  DH_RANDOM_BELOW
          BNE  :SPEED
          INC  IS_WASP,X

:SPEED    LDA  SCORE        ;Every 16 apples, some fall faster
          LUP  4
          LSR
          --^
          CLC
          ADC  #2
          JSR  DH_RANDOM_BELOW
          INC
          STA  SPEED,X
          RTS

* Makes thing X the sprite to draw or to test.

CHOOSE_SPRITE
          LDA  COLUMN,X
          STA  DH_X0
          LDA  ROW,X
          STA  DH_Y0
          DH_SET DH_DATA;APPLE
          LDA  IS_WASP,X
          BEQ  :DONE
          DH_SET DH_DATA;WASP
:DONE     RTS

DRAW      LDX  #THINGS-1
:THING    STX  THING
          JSR  CHOOSE_SPRITE
          JSR  DH_PLACE
          LDX  THING
          DEX
          BPL  :THING
          DH_SET DH_DATA;BASKET
          LDA  BASKET_X
          STA  DH_X0
          LDA  #BASKET_Y
          STA  DH_Y0
          JMP  DH_PLACE

SAY       MAC               ;column;row;text
          LDA  #]1
          STA  DH_X0
          LDA  #]2
          STA  DH_Y0
          DH_SET DH_DATA;]3
          JSR  DH_TEXT
          <<<

SHOW_LABELS
          LDA  #YELLOW
          JSR  DH_COLOUR
          SAY  2;2;APPLES
          SAY  56;2;LIVES_TEXT
          SAY  98;2;BEST_TEXT
          RTS

SHOW_SCORE
          LDA  SCORE
          LDX  SCORE+1
          LDY  #28
          JSR  SHOW_NUMBER
          LDA  LIVES_NOW
          LDX  #0
          LDY  #77
          JMP  SHOW_NUMBER

SHOW_BEST LDA  BEST
          LDX  BEST+1
          LDY  #119

* Draws the number X*256+A in the top line, at column Y, and makes
* it part of the background.

SHOW_NUMBER
          PHY
          PHX
          PHA
          STY  DH_X0
          TYA
          CLC
          ADC  #13
          STA  DH_X1
          LDA  #2
          STA  DH_Y0
          LDA  #9
          STA  DH_Y1
          LDA  #BLACK
          JSR  DH_COLOUR
          JSR  DH_RECT
          LDA  #WHITE
          JSR  DH_COLOUR
          PLA
          PLX
          LDY  #1           ;No zeros in front
          JSR  DH_NUMBER
          PLA
          STA  DH_X0
          JMP  DH_BACKDROP_RECT

* The message is marked, so it is erased as a sprite is.

SHOW_MESSAGE
          LDA  #BLACK
          JSR  DH_COLOUR
          LDA  #21
          STA  DH_X0
          LDA  #66
          STA  DH_Y0
          LDA  #118
          STA  DH_X1
          LDA  #111
          STA  DH_Y1
          JSR  DH_RECT
          JSR  DH_MARK
          LDA  #YELLOW
          JSR  DH_COLOUR
          SAY  56;73;NAME
          LDA  #WHITE
          JSR  DH_COLOUR
          SAY  25;87;HELP
          RTS

NAME      ASC  'ORCHARD',00
HELP      ASC  'CATCH APPLES, NOT WASPS',0D
          ASC  '   PRESS SPACE TO PLAY',00
APPLES    ASC  'APPLES ',00
LIVES_TEXT ASC 'LIVES ',00
BEST_TEXT ASC  'BEST ',00

* By thing.

COLUMN    DS   THINGS
ROW       DS   THINGS
SPEED     DS   THINGS       ;Rows for each picture
WAITING   DS   THINGS       ;Pictures until it falls
IS_WASP   DS   THINGS

          PUT  DH.CORE
          PUT  DH.RECT
          PUT  DH.TEXT
          PUT  DH.NUMBER
          PUT  DH.SPRITE
          PUT  DH.COLLIDE
          PUT  DH.PAGES
          PUT  DH.BACKDROP
          PUT  DH.UNPACK
          PUT  DH.END
          PUT  DH.INPUT
          PUT  DH.RANDOM
          PUT  DH.SOUND
          PUT  DH.MUSIC
          PUT  DH.DISK

APPLE     CONVERT sprite,apple.png
WASP      CONVERT sprite,wasp.png
BASKET    CONVERT sprite,basket.png
ORCHARD   CONVERT picture,orchard.png
TUNE      CONVERT music,tune.txt

* A part of its own, so that DH_SAVE can write it to the disk.

RECORD    PART MAIN,$0800
BEST      DS   2
