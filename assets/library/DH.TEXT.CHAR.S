* DH.TEXT.CHAR: draws one character. DH.TEXT brings this in.
*
* A character lies across two to four bytes of each row. They are
* drawn a column at a time, so the memory is chosen, and the table
* of masks found, once for all eight rows.

DH_CHAR   AND  #$7F
          SEC
          SBC  #' '
          BCC  DH_CHAR_DONE
          TAX
DH_WIDTH_READ
          LDA  8*96+DH_FONT,X ;DH_SET_FONT patches this
          TAY
          ASL
          ASL
          ADC  #6-4         ;The gap is not drawn
          STA  DH_BEYOND
          TYA
          LDY  DH_X0
          ADC  DH_X0
          STA  DH_X0
          TXA
          BEQ  DH_CHAR_DONE ;A space
          CPY  #140-4
          BCC  DH_CHAR_COLUMN

          TYA
          CPY  #140
          BCS  :LEFT
          EOR  #$FF         ;Near the right edge: stop there
          ADC  #140+1
          ASL
          ASL
          ADC  #6
          CMP  DH_BEYOND
          BCS  DH_CHAR_COLUMN
          STA  DH_BEYOND
          BRA  DH_CHAR_COLUMN

:LEFT     CPY  #-4          ;Past the left edge: start there
          BCC  DH_CHAR_DONE
          EOR  #$FF
          ASL
          ASL
          ADC  #6+4
          LDY  #0
          CMP  DH_BEYOND
          BCC  DH_CHAR_ROWS
DH_CHAR_DONE
          RTS

DH_CHAR_COLUMN
          LDA  DH_FIRST_REACH,Y
DH_CHAR_ROWS
          STA  DH_REACH
          LDA  DH_BYTE,Y
          LSR               ;Even bytes are auxiliary
          BCS  :CHOSEN
          DH_BANK AUX
:CHOSEN   LDY  DH_Y0
          CPY  #192-7
          BCC  :WHOLE
          PHX
          LDX  DH_Y0
          JSR  DH_POINT_ROWS
          PLX
          CLC
          BRA  :POINTED

:WHOLE    STA  DH_BYTE_INK  ;The offset, for now
]N        =    0
          LUP  8
          LDA  DH_ROW_LO+]N,Y
          ADC  DH_BYTE_INK
          STA  ]N*2+DH_ROW_AT
          LDA  DH_ROW_HI+]N,Y
          ORA  DH_PAGE
          STA  ]N*2+DH_ROW_AT+1
]N        =    ]N+1
          --^
:POINTED  LDY  DH_REACH

* Draws a column of bytes, with DH_REACH in Y and the carry clear.

DH_CHAR_BYTES
          LDA  DH_MASKS_LO,Y
          STA  DH_AT
          LDA  DH_MASKS_HI,Y
          STA  DH_AT+1
          LDA  DH_CELL_BYTE,Y
          TAY
          LDA  DH_INK,Y
          STA  DH_BYTE_INK

DH_STENCIL MAC              ;row; Y = the character's pixels there
          LDA  (]1*2+DH_ROW_AT)
          EOR  DH_BYTE_INK
          AND  (DH_AT),Y
          EOR  (]1*2+DH_ROW_AT)
          STA  (]1*2+DH_ROW_AT)
          <<<

DH_GLYPH_READS              ;DH_SET_FONT patches each LDY
]N        =    0
          LUP  7
          LDY  ]N*96+DH_FONT,X
          DH_STENCIL ]N
]N        =    ]N+1
          --^
DH_LAST_READ
          LDY  7*96+DH_FONT,X
          BEQ  :DRAWN       ;Few characters use the last row
          DH_STENCIL 7

:DRAWN    LDA  DH_REACH
          ADC  #7
          CMP  DH_BEYOND
          BCS  :DONE
          STA  DH_REACH
          TAY
          BIT  DH_READING_AUX
          BPL  :TO_AUX
          DH_BANK MAIN
          JMP  DH_CHAR_BYTES
:TO_AUX   DH_BANK AUX
]N        =    DH_ROW_AT
          LUP  8
          INC  ]N
]N        =    ]N+2
          --^
          JMP  DH_CHAR_BYTES
:DONE     DH_BANK MAIN
          RTS

DH_SET_FONT
          STA  DH_WRITE_AUX
          JSR  :PATCH
          STA  DH_WRITE_MAIN
:PATCH    LDA  DH_DATA
          LDY  DH_DATA+1
          LDX  #0
:ROW      STA  DH_GLYPH_READS+1,X
          PHA
          TYA
          STA  DH_GLYPH_READS+2,X
          TXA
          CLC
          ADC  #DH_LAST_READ-DH_GLYPH_READS/7
          TAX
          PLA
          ADC  #96
          BCC  :SAME_PAGE
          INY
:SAME_PAGE CPX #DH_LAST_READ-DH_GLYPH_READS+1
          BCC  :ROW
          STA  DH_WIDTH_READ+1
          STY  DH_WIDTH_READ+2
          RTS

* A byte's reach is how many dots it starts after the character
* does, plus six: 0 to 25. By column, that of the first byte:

DH_FIRST_REACH
          LUP  20
          DB   6,2,5,1,4,0,3
          --^

* By reach: which byte of DH_INK has the colour in step with it,

DH_CELL_BYTE
          LUP  7
          DB   2,1,0,3
          --^

* and where its masks are.

DH_MASKS_LO
]N        =    0
          LUP  26
          DB   <]N*32+DH_MASKS
]N        =    ]N+1
          --^
DH_MASKS_HI
]N        =    0
          LUP  26
          DB   >]N*32+DH_MASKS
]N        =    ]N+1
          --^

* By reach, then by a row of five pixels: their dots in the byte.
* ]SPREAD has a bit for the first dot of each, leftmost lowest.

DH_MASKS
]SHIFT    =    1
          LUP  26
]N        =    0
          LUP  32
]SPREAD   =    ]N&1*$10000+{{]N&2}*$800}+{{]N&4}*$40}+{{]N&8}*2}+{]N/16}
          DB   ]SPREAD*$F*64/]SHIFT&$7F
]N        =    ]N+1
          --^
]SHIFT    =    ]SHIFT*2
          --^
