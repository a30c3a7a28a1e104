* DH.LINE.WIDE: the loops for lines at least as wide as they are
* tall. DH.LINE brings this in, and explains the registers.
*
* They work a byte at a time, looking ahead to see which of its
* pieces stay on one row. Those are drawn together, and a byte
* that is all on one row is stored without being read.
* Main memory is selected between bytes.

* Moves DH_AT down a row: within a band of eight, $400 on.

DH_DOWN   MAC
          LDA  DH_AT+1
          ADC  #4
          BIT  #%00011100
          BNE  DH_IN_BAND
          JSR  DH_NEXT_BAND
DH_IN_BAND
          STA  DH_AT+1
          <<<

DH_VISIT  MAC               ;piece;AUX to arrive or MAIN to leave
          IF   A,]1
          DH_BANK ]2
          FIN
          <<<

DH_WHOLE  MAC               ;piece;byte of the cell
          TAX
          LDA  DH_INK+]2
          IF   A,]1
          STA  DH_WRITE_AUX
          STA  (DH_AT),Y
          STA  DH_WRITE_MAIN
          ELSE
          STA  (DH_AT),Y
          FIN
          <<<

DH_BOTH   MAC               ;piece;its neighbour
          LDA  (DH_AT),Y
          AND  #DH_MASK_]1+DH_MASK_]2!$FF
          ORA  DH_INK_]1
          ORA  DH_INK_]2
          STA  (DH_AT),Y
          <<<

* A byte of two pieces. ]LAST is the way in at the second.

DH_TWO    MAC               ;piece;piece;byte of the cell
          TXA
          ADC  DH_HEIGHT
          BCC  DH_LEVEL
          SBC  DH_WIDTH
          TAX
          DH_VISIT ]1;AUX
          DH_PAINT ]1
          DH_DOWN
]LAST     =    *
          DH_PAINT ]2
          DH_VISIT ]1;MAIN
          BRA  DH_BYTE_DONE
DH_LEVEL  DH_WHOLE ]1;]3
DH_BYTE_DONE
          <<<

* A byte of three. ]MIDDLE and ]LAST are the ways in.

DH_THREE  MAC               ;piece;piece;piece;byte of the cell
          TXA
          ADC  DH_HEIGHT
          BCS  DH_AFTER_ONE
          ADC  DH_HEIGHT
          BCS  DH_AFTER_TWO
          DH_WHOLE ]1;]4
          BRA  DH_BYTE_DONE

DH_AFTER_TWO
          SBC  DH_WIDTH
          TAX
          DH_VISIT ]1;AUX
          DH_BOTH ]1;]2
          BRA  DH_THIRD

DH_TOGETHER
          TAX
          DH_BOTH ]2;]3
          BRA  DH_LEAVE

DH_AFTER_ONE
          SBC  DH_WIDTH
          TAX
          DH_VISIT ]1;AUX
          DH_PAINT ]1
          DH_DOWN
]MIDDLE   =    *
          TXA
          ADC  DH_HEIGHT
          BCC  DH_TOGETHER
          SBC  DH_WIDTH
          TAX
          DH_PAINT ]2
DH_THIRD  DH_DOWN
]LAST     =    *
          DH_PAINT ]3
DH_LEAVE  DH_VISIT ]1;MAIN
DH_BYTE_DONE
          <<<

* The step between two pixels that are not drawn together.

DH_BETWEEN MAC
          TXA
          ADC  DH_HEIGHT
          TAX
          BCC  DH_LEVEL
          SBC  DH_WIDTH
          TAX
          DH_DOWN
DH_LEVEL
          <<<

DH_REPEAT MAC               ;the top of the loop;its tail
          DEC  DH_TO_GO
          BEQ  DH_NO_CELLS
          JMP  ]1
DH_NO_CELLS
          LDA  DH_PIXELS
          BEQ  DH_NO_TAIL
          JMP  ]2
DH_NO_TAIL
          RTS
          <<<

DH_WIDE_RIGHT
          INY
          DH_BETWEEN
DH_RIGHT_CELL
          DH_TWO AUX0;AUX1;0
DH_WIDE_R1 =    ]LAST
          DH_THREE MAIN1;MAIN2;MAIN3;1
DH_WIDE_R2 =    ]MIDDLE
DH_WIDE_R3 =    ]LAST
          INY
          DH_THREE AUX3;AUX4;AUX5;2
DH_WIDE_R4 =    ]MIDDLE
DH_WIDE_R5 =    ]LAST
          DH_TWO MAIN5;MAIN6;3
DH_WIDE_R6 =    ]LAST
          DH_REPEAT DH_WIDE_RIGHT;DH_TAIL_RIGHT

DH_WIDE_LEFT
          DEY
          DH_BETWEEN
DH_WIDE_L6
          DH_TWO MAIN6;MAIN5;3
DH_WIDE_L5 =    ]LAST
          DH_THREE AUX5;AUX4;AUX3;2
DH_WIDE_L4 =    ]MIDDLE
DH_WIDE_L3 =    ]LAST
          DEY
          DH_THREE MAIN3;MAIN2;MAIN1;1
DH_WIDE_L2 =    ]MIDDLE
DH_WIDE_L1 =    ]LAST
          DH_TWO AUX1;AUX0;0
DH_WIDE_L0 =    ]LAST
          DH_REPEAT DH_WIDE_LEFT;DH_TAIL_LEFT
