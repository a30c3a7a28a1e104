* DYNAMOLE.PANEL: the score, the clock, and the row that shows them.

TICK_TIME EQU  25           ;Pictures for each count of the clock
HAUNT_TICKS EQU 8           ;After it runs out, ticks for each ghost

SHOW_LIVES EQU %0001
SHOW_GEMS EQU  %0010
SHOW_TIME EQU  %0100
SHOW_SCORE EQU %1000

          DUM  $B8
SCORE     DS   2            ;In tens
TIME      DS   1
TICK      DS   1            ;Pictures until the next
HAUNT     DS   1            ;Ticks until the next ghost
CHANGED   DS   1            ;What must be drawn again
FIELD     DS   1
          DEND

NEW_SCORE STZ  SCORE
          STZ  SCORE+1
          RTS

* Adds A tens. Keeps X and Y.

ADD_SCORE CLC
          ADC  SCORE
          STA  SCORE
          BCC  :SHOW
          INC  SCORE+1
:SHOW     LDA  #SHOW_SCORE
          TSB  CHANGED
          RTS

* When time has run out, ghosts come through the gate.

RUN_CLOCK DEC  TICK
          BNE  :DONE
          LDA  #TICK_TIME
          STA  TICK
          LDA  TIME
          BEQ  :LATE
          DEC  TIME
          LDA  #SHOW_TIME
          TSB  CHANGED
:DONE     RTS
:LATE     DEC  HAUNT
          BNE  :DONE
          LDA  #HAUNT_TICKS
          STA  HAUNT
          PLAY WAIL
          LDA  #GHOST
          LDX  GATE_CELL
          JMP  ADD_MONSTER

WAIL      DB   90,70,55,45,40,45,55,70,55,45,40,45,55,70,90,0

NEW_PANEL LDA  #99
          STA  TIME
          LDA  #TICK_TIME
          STA  TICK
          LDA  #1
          STA  HAUNT
          LDA  #0
          LDX  #CAVE_TOP
          JSR  BLACK_ROWS
          STZ  DH_Y0
          LDX  #2
:SIGN     PHX
          LDA  FIELD_LEFT,X
          SEC
          SBC  #7
          STA  DH_X0
          TXA
          CLC
          ADC  #LIFE_SIGN
          JSR  DH_TILE
          PLX
          DEX
          BPL  :SIGN

          LDA  #SHOW_LIVES+SHOW_GEMS+SHOW_TIME+SHOW_SCORE
          STA  CHANGED
WHOLE_PANEL
          JSR  DRAW_PANEL
          LDA  CHANGED
          BNE  WHOLE_PANEL
          RTS

* Draws one field that has changed. More would slow the game.

DRAW_PANEL
          LDX  #3
:SEARCH   LDA  FIELD_BIT,X
          TRB  CHANGED
          BNE  :FOUND
          DEX
          BPL  :SEARCH
          RTS

:FOUND    STX  FIELD
          STZ  DH_Y0
          LDA  FIELD_RIGHT,X
          STA  DH_X1
          STA  DH_X0
:RUB_OUT  LDA  #BLACK
          JSR  DH_TILE
          JSR  DH_WATCH
          LDA  DH_X0
          SEC
          SBC  #7
          STA  DH_X0
          LDX  FIELD
          CMP  FIELD_LEFT,X
          BCS  :RUB_OUT

          LDA  FIELD_COLOUR,X
          JSR  DH_COLOUR
          LDX  FIELD
          LDA  FIELD_LEFT,X
          PHA
          INC
          INC
          STA  DH_X0
          LDA  #5
          STA  DH_Y0
          LDA  #5+6         ;Digits are seven rows tall
          STA  DH_Y1
          LDY  FIELD_VALUE,X
          LDA  0,Y
          CPX  #3
          BEQ  :SCORE
          LDX  #0
          LDY  #0
          JSR  DH_NUMBER
          BRA  :KEEP
:SCORE    LDX  SCORE+1
          JSR  DRAW_TENS
:KEEP     JSR  DH_WATCH
          PLA
          STA  DH_X0
          JMP  DH_BACKDROP_RECT

FIELD_BIT    DB SHOW_LIVES,SHOW_GEMS,SHOW_TIME,SHOW_SCORE
FIELD_VALUE  DB LIVES,GEMS,TIME,SCORE
FIELD_LEFT   DB 14,42,77,112
FIELD_RIGHT  DB 20,55,90,139
FIELD_COLOUR DB 11,14,15,7

* Draws a score, whose tens are in A and X.

DRAW_TENS LDY  #4
          JSR  DH_NUMBER
          JSR  DH_WATCH
          LDA  #'0'
          JMP  DH_CHAR
