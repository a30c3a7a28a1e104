* DH.COLLIDE: whether two sprites touch. It needs DH.SPRITE.
*
* DH_COLLIDE Sets the carry if they overlap. In each row, a sprite
*            counts from its first pixel to its last. If either
*            came from DH_PREPARE, both count as rectangles.
*   Takes    one at DH_X0,DH_Y0, with its address in DH_DATA;
*            the other at DH_X1,DH_Y1, with its in DH_BUFFER
*   Destroys A, X, Y
*   Cycles   under 100 if they are far apart; else about 40 a row
*
* From DH_SPRITE_EDGES, a sprite has the first column of each row,
* then the column after the last. An empty row has 127 and 0.

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

* Each pair is for DH_DATA's sprite, then DH_BUFFER's.

          DUM  DH_WORK
DH_FIRSTS     DS   4        ;The edges, from the top shared row
DH_AFTERS     DS   4
DH_NUDGES     DS   4        ;Columns right of the other sprite
DH_ROWS_ABOVE DS   4        ;Rows above the other sprite
DH_SHARED     DS   1        ;Rows that both have
DH_COMPARED   DS   1
          DEND

* Gives in A how far the second coordinate is after the first, and
* clears the carry if that is negative.

DH_APART  MAC               ;first;second;the most negative
          CLC
          LDA  ]1
          ADC  #]3
          STA  DH_COMPARED
          CLC
          LDA  ]2
          ADC  #]3
          SEC
          SBC  DH_COMPARED
          <<<

* With Y at the height, points to a sprite's edges.

DH_FIND_EDGES MAC           ;the sprite;0 or 2
          CLC
          LDA  DH_ROWS_ABOVE+]2
          ADC  #DH_SPRITE_EDGES
          ADC  ]1
          STA  DH_FIRSTS+]2
          LDA  ]1+1
          ADC  #0
          STA  DH_FIRSTS+]2+1
          LDA  (]1),Y       ;The height
          ADC  DH_FIRSTS+]2
          STA  DH_AFTERS+]2
          LDA  DH_FIRSTS+]2+1
          ADC  #0
          STA  DH_AFTERS+]2+1
          <<<

* Branches unless one sprite's row starts before the other's ends.

DH_STARTS_BEFORE MAC        ;0 or 2;the other;where to branch
          CLC
          LDA  (DH_AFTERS+]2),Y
          ADC  DH_NUDGES+]2
          STA  DH_COMPARED
          LDA  (DH_FIRSTS+]1),Y
          ADC  DH_NUDGES+]1
          CMP  DH_COMPARED
          BCS  ]3
          <<<

DH_COLLIDE
          DH_APART DH_X0;DH_X1;116
          JSR  :SORT
          STA  DH_NUDGES+2
          STX  DH_NUDGES
          LDA  (DH_DATA)
          AND  #$7F
          CMP  DH_NUDGES+2
          BEQ  :MISS
          BCC  :MISS
          LDA  (DH_BUFFER)
          AND  #$7F
          CMP  DH_NUDGES
          BEQ  :MISS
          BCC  :MISS

          DH_APART DH_Y0;DH_Y1;64
          JSR  :SORT
          STA  DH_ROWS_ABOVE
          STX  DH_ROWS_ABOVE+2
          LDY  #DH_SPRITE_HEIGHT
          SEC
          LDA  (DH_DATA),Y
          SBC  DH_ROWS_ABOVE
          BEQ  :MISS
          BCC  :MISS
          STA  DH_SHARED
          LDA  (DH_BUFFER),Y
          SBC  DH_ROWS_ABOVE+2
          BEQ  :MISS
          BCS  :BOXES_MEET
:MISS     CLC
          RTS

* Leaves a distance in A, or moves it to X if it is negative.

:SORT     LDX  #0
          BCS  :SORTED
          EOR  #$FF
          INC
          TAX
          LDA  #0
:SORTED   RTS

:BOXES_MEET
          CMP  DH_SHARED
          BCS  :SHARED
          STA  DH_SHARED
:SHARED   LDA  (DH_DATA)
          AND  (DH_BUFFER)
          BPL  :HIT

          DH_FIND_EDGES DH_DATA;0
          DH_FIND_EDGES DH_BUFFER;2
          LDY  #0
:ROW      DH_STARTS_BEFORE 0;2;:NEXT
          DH_STARTS_BEFORE 2;0;:NEXT
:HIT      SEC
          RTS
:NEXT     INY
          CPY  DH_SHARED
          BNE  :ROW
          CLC
          RTS
