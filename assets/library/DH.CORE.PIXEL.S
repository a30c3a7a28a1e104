* DH.CORE.PIXEL: single pixels. DH.CORE brings this in.
*
* DH_PLOT    Draws a pixel, unless it is off the screen.
*   Takes    X = column, Y = row
*   Destroys A
*   Cycles   79 to 115
*
* DH_READ    Gives a pixel's colour in A, with the carry clear;
*            off the screen, 0 with the carry set.
*   Takes    X = column, Y = row
*   Destroys A
*   Cycles   85 to 122

DH_RETURN MAC
          PLY
          PLX
          RTS
          <<<

DH_PLOT   CPY  #192
          BCC  :ROW
          RTS
:ROW      DH_POINT Y

* For a pixel on the row that DH_AT already points to.

DH_DOT    CPX  #140
          BCC  :COLUMN
          RTS
:COLUMN   PHX
          PHY
          LDY  DH_OFFSET,X
          LDA  DH_PHASE,X
          TAX
          JMP  (:PHASES,X)
:PHASES   DA   :P0,:P1,:P2,:P3,:P4,:P5,:P6

:P0       DH_BANK AUX
          DH_PAINT AUX0
          DH_BANK MAIN
          DH_RETURN

:P1       DH_BANK AUX
          DH_PAINT AUX1
          DH_BANK MAIN
          DH_PAINT MAIN1
          DH_RETURN

:P2       DH_PAINT MAIN2
          DH_RETURN

:P3       DH_PAINT MAIN3
          INY
          DH_BANK AUX
          DH_PAINT AUX3
          DH_BANK MAIN
          DH_RETURN

:P4       DH_BANK AUX
          DH_PAINT AUX4
          DH_BANK MAIN
          DH_RETURN

:P5       DH_BANK AUX
          DH_PAINT AUX5
          DH_BANK MAIN
          DH_PAINT MAIN5
          DH_RETURN

:P6       DH_PAINT MAIN6
          DH_RETURN

* Gives a piece in A.

DH_LOOK   MAC               ;piece
          IF   A,]1
          STA  DH_READ_AUX
          LDA  (DH_AT),Y
          STA  DH_READ_MAIN
          ELSE
          LDA  (DH_AT),Y
          FIN
          AND  #DH_MASK_]1
          <<<

* Gives a pixel that lies across two bytes, first dot in bit 0.

DH_LOOK_2 MAC               ;piece;its dots;the second piece
          DH_LOOK ]1
          LUP  7-]2
          LSR
          --^
          STA  DH_WORK
          DO   DH_MASK_]3-DH_MASK_AUX3
          ELSE
          INY
          FIN
          DH_LOOK ]3
          LUP  ]2
          ASL
          --^
          ORA  DH_WORK
          <<<

DH_READ   CPY  #192
          BCS  :OFF
          CPX  #140
          BCC  :ON
:OFF      LDA  #0
          RTS
:ON       PHX
          PHY
          DH_POINT Y
          LDY  DH_OFFSET,X
          LDA  DH_PHASE,X
          TAX
          JMP  (:PHASES,X)
:PHASES   DA   :P0,:P1,:P2,:P3,:P4,:P5,:P6

:P1       DH_LOOK_2 AUX1;3;MAIN1
          BRA  :BIT0
:P3       DH_LOOK_2 MAIN3;2;AUX3
          BRA  :BIT0
:P5       DH_LOOK_2 AUX5;1;MAIN5
          BRA  :BIT0
:P0       DH_LOOK AUX0
          BRA  :BIT0
:P2       DH_LOOK MAIN2
          BRA  :BIT1
:P4       DH_LOOK AUX4
          BRA  :BIT2
:P6       DH_LOOK MAIN6
          LSR
:BIT2     LSR               ;The first dot is in this bit
:BIT1     LSR
:BIT0     TAX

* A colour's number is its dots turned round, as its pattern is.

          LDA  DH_PATTERNS,X
          AND  #15
          CLC
          DH_RETURN
