* DYNAMOLE.CAVE: the cave's cells, and the dynamite and fire that
* change them. A cell is known by its place in the map, and is
* whatever its tile shows. A wall goes all round, so nothing needs
* to check for an edge.

ACROSS    EQU  20
CELL_COUNT EQU 11*ACROSS
CAVE_TOP  EQU  16           ;The panel is above it

* The tiles, in the order of each world's sheet.

FLOOR       EQU 0
SHADE       EQU 1           ;Floor below a wall
FIRE        EQU 2
FIRE_ACROSS EQU 3
FIRE_DOWN   EQU 4
GEM         EQU 5           ;From here on, they stop fire
GLINT       EQU 6
MORE_STICKS EQU 7
MORE_POWDER EQU 8
BOOTS       EQU 9
HEART       EQU 10
EXIT        EQU 11
LIT_EXIT    EQU 12
ROCK        EQU 13          ;From here on, all but ghosts
ORE         EQU 14          ;A rock with a gem in it
RUBBLE      EQU 15
KEG         EQU 16
LIT_KEG     EQU 17          ;From here on, ghosts too
STICK       EQU 18
LIT_STICK   EQU 19
GATE        EQU 20          ;The exit, while there are gems left
WALL        EQU 21
PILLAR      EQU 22
BLACK       EQU 23
LIFE_SIGN   EQU 24
GEM_SIGN    EQU 25
TIME_SIGN   EQU 26
MOLE_MARK   EQU 27          ;Then a mark for each kind of monster

* Times are in pictures.

FIRE_TIME EQU  8
FLASH_TIME EQU 5
FLASHES   EQU  9            ;Of a fuse
KEG_REACH EQU  3

          DUM  $B4
GEMS      DS   1            ;Still to be collected
GATE_CELL DS   1
REACH     DS   1            ;Cells that this fire has yet to burn
          DEND

* By direction: left, right, up and down.

STEP      DB   -1,1,-ACROSS,ACROSS

* By cell: its top left on the screen.

CELL_COLUMN
]N        =    0
          LUP  CELL_COUNT
          DB   ]N/ACROSS*-ACROSS+]N*7
]N        =    ]N+1
          --^
CELL_ROW
]N        =    0
          LUP  CELL_COUNT
          DB   ]N/ACROSS*16+CAVE_TOP
]N        =    ]N+1
          --^

LOAD_TILES
          LDX  WORLD
          LOOK_UP WORLD_TILES
          DH_SET DH_BUFFER;TILES
          LDA  #DH_FROM_AUX
          JSR  DH_UNPACK
          DH_SET DH_DATA;TILES
          JMP  DH_SET_TILES

* Unpacks the level, puts its actors on their marks, and draws it.

LOAD_CAVE LDA  LEVEL
          ASL
          TAX
          LOOK_UP CAVE_MAPS
          DH_SET DH_BUFFER;MAP
          LDA  #DH_FROM_AUX
          JSR  DH_UNPACK
          JSR  NO_ACTORS
          STZ  GEMS

          LDX  #CELL_COUNT-1
:CELL     TXA
          STA  DUE,X        ;So that gems glint at different times
          LDA  CELLS,X
          CMP  #GEM
          BEQ  :GEM
          CMP  #ORE
          BEQ  :GEM
          CMP  #GATE
          BEQ  :GATE
          CMP  #MOLE_MARK
          BCC  :NEXT
          BEQ  :MOLE
          SBC  #MOLE_MARK
          JSR  ADD_MONSTER
          BRA  :BARE
:MOLE     JSR  START_MOLE
:BARE     JSR  FLOOR_TILE
          STA  CELLS,X
          BRA  :NEXT
:GATE     STX  GATE_CELL
          BRA  :NEXT
:GEM      INC  GEMS
:NEXT     DEX
          BNE  :CELL

          DH_SET DH_DATA;MAP
          DH_SET DH_X0;CAVE_TOP*256
          DH_SET DH_X1;0
          JMP  DH_MAP

* Gives in A the floor that suits cell X.

FLOOR_TILE
          LDA  CELLS-ACROSS,X
          CMP  #WALL
          BEQ  :SHADED
          CMP  #PILLAR
          BEQ  :SHADED
          LDA  #FLOOR
          RTS
:SHADED   LDA  #SHADE
          RTS

SET_FLOOR JSR  FLOOR_TILE

* Makes cell X tile A, which is woken after Y pictures. Keeps X.

SET_CELL  STA  CELLS,X
          JSR  WAKE_AFTER
          PHX
          LDA  CELL_COLUMN,X
          STA  DH_X0
          CLC
          ADC  #6
          STA  DH_X1
          LDA  CELL_ROW,X
          STA  DH_Y0
          ADC  #15
          STA  DH_Y1
          LDA  CELLS,X
          JSR  DH_TILE
          JSR  DH_BACKDROP_RECT
          PLX
          RTS

WAKE_AFTER
          TYA
          CLC
          ADC  NOW
          STA  DUE,X
          RTS

* Wakes each cell that is due in this picture.

RUN_CAVE  LDX  #CELL_COUNT-ACROSS
:SEARCH   LDA  NOW
:CELL     CMP  DUE-1,X
          BEQ  :DUE
          DEX
          BNE  :CELL
          JMP  DH_WATCH
:DUE      DEX
          PHX
          JSR  DH_WATCH
          JSR  WAKE
          PLX
          BNE  :SEARCH
          RTS

WAKE      LDA  CELLS,X
          CMP  #GATE
          BCS  STILL
          ASL
          TAY
          LDA  :ACTIONS+1,Y
          PHA
          LDA  :ACTIONS,Y
          PHA
          RTS               ;To the action, with the cell in X
:ACTIONS  DA   STILL-1,STILL-1,BURN-1,BURN-1,BURN-1
          DA   GLINT_ON-1,GLINT_OFF-1,STILL-1,STILL-1,STILL-1,STILL-1
          DA   BLINK-1,BLINK-1,STILL-1,STILL-1,CRUMBLE-1
          DA   STILL-1,BURST-1,FIZZ-1,FIZZ-1

STILL     RTS

GLINT_ON  LDA  #GLINT
          LDY  #3
          JMP  SET_CELL

GLINT_OFF LDA  #GEM
          LDY  #37
          JMP  SET_CELL

OPEN_GATE LDX  GATE_CELL
          LDA  #EXIT
          STA  CELLS,X
BLINK     LDA  CELLS,X
          EOR  #EXIT!LIT_EXIT
          LDY  #6
          JMP  SET_CELL

CRUMBLE   LDY  #10
          LDA  HOLDS,X
          BEQ  :BARE
          JMP  SET_CELL
:BARE     JMP  SET_FLOOR

* Lays dynamite in cell X.

LAY_STICK LDA  #FLASHES
          STA  HOLDS,X
          LDA  #STICK
          LDY  #FLASH_TIME
          JMP  SET_CELL

FIZZ      DEC  HOLDS,X
          BEQ  :BANG
          LDA  CELLS,X
          EOR  #STICK!LIT_STICK
          LDY  #FLASH_TIME
          JMP  SET_CELL
:BANG     DEC  STICKS_LAID
          LDA  POWDER
          BRA  EXPLODE

BURST     LDA  #KEG_REACH

* Sets fire to cell X, and to A cells in each direction.

EXPLODE   STA  REACH
          PLAY DH_BLAST
          STZ  HOLDS,X
          LDA  #FIRE
          LDY  #FIRE_TIME
          JSR  SET_CELL
          LDY  #3
:EACH_WAY PHX
          PHY
          JSR  SPREAD
          PLY
          PLX
          DEY
          BPL  :EACH_WAY
          RTS

* Fire moves on a cell in each picture, and later goes out.

BURN      LDA  HOLDS,X
          BNE  :ONWARD
          JMP  SET_FLOOR
:ONWARD   STA  REACH
          STZ  HOLDS,X
          LDY  #FIRE_TIME-1
          JSR  WAKE_AFTER
          LDY  HEADING,X

* Carries fire from cell X to the next in direction Y.

SPREAD    TXA
          CLC
          ADC  STEP,Y
          TAX
          LDA  CELLS,X
          CMP  #GEM
          BCC  :OPEN
          CMP  #ROCK
          BEQ  :ROCK
          CMP  #ORE
          BEQ  :ORE
          CMP  #KEG
          BEQ  :KEG
          CMP  #STICK
          BEQ  :STICK
          CMP  #LIT_STICK
          BEQ  :STICK
          RTS

:OPEN     TYA
          STA  HEADING,X
          LDA  :FLAMES,Y
          LDY  CELLS,X
          CPY  #FIRE
          BCC  :FLAME
          LDA  #FIRE        ;Two fires meet
:FLAME    PHA
          LDY  #FIRE_TIME
          LDA  REACH
          DEC
          STA  HOLDS,X
          BEQ  :LIGHT
          LDY  #1
:LIGHT    PLA
          JMP  SET_CELL

:ROCK     JSR  DH_RANDOM
          AND  #31
          TAY
          LDA  #FLOOR
          CPY  #:PRIZES_END-:PRIZES
          BCS  :BREAK
          LDA  :PRIZES,Y
          BRA  :BREAK
:ORE      LDA  #GEM
:BREAK    STA  HOLDS,X
          LDA  #RUBBLE
          LDY  #FIRE_TIME
          JMP  SET_CELL

:KEG      LDA  #LIT_KEG
          LDY  #6
          JMP  SET_CELL

:STICK    LDA  #1           ;The last flash of its fuse
          STA  HOLDS,X
          LDY  #2
          JMP  WAKE_AFTER

:FLAMES   DB   FIRE_ACROSS,FIRE_ACROSS,FIRE_DOWN,FIRE_DOWN
:PRIZES   DB   MORE_STICKS,MORE_STICKS,MORE_POWDER,MORE_POWDER,BOOTS
:PRIZES_END

* Sets the carry if tile A is fire.

IS_FIRE   CMP  #GEM
          BCS  :NO
          CMP  #FIRE
          RTS
:NO       CLC
          RTS
