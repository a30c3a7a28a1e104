* DH.ROWS: pointers to eight rows at once. DH.TEXT and DH.TILE
* both bring this in, and only the first time counts.

          DO   ]DH_NEEDS_ROWS

          DUM  DH_WORK
DH_ROW_AT   DS   16
DH_ROW_AT_END
          DEND

* Points them to offset A of row X and the seven below it. A row
* that is off the screen is drawn in DH_NOWHERE. Destroys A, X, Y.

DH_POINT_ROWS
          STA  DH_ROW_AT+14 ;Until the last pointer replaces it
          LDY  #0
          CPX  #192
          BCS  :ROW
          TXA
          AND  #7
          BNE  :ROW
          LDA  DH_ROW_LO,X  ;One band: its rows are $400 apart
          ADC  DH_ROW_AT+14
          TAY
          LDA  DH_ROW_HI,X
          ORA  DH_PAGE
]N        =    DH_ROW_AT
          LUP  8
          STY  ]N
          STA  ]N+1
          ADC  #4
]N        =    ]N+2
          --^
          RTS

:ROW      CPX  #192
          BCS  :OFF
          LDA  DH_ROW_LO,X
          ADC  DH_ROW_AT+14
          STA  DH_ROW_AT,Y
          LDA  DH_ROW_HI,X
          ORA  DH_PAGE
:HIGH     STA  DH_ROW_AT+1,Y
          INX
          INY
          INY
          CPY  #16
          BNE  :ROW
          RTS

:OFF      LDA  #<DH_NOWHERE
          STA  DH_ROW_AT,Y
          LDA  #>DH_NOWHERE
          BRA  :HIGH

* Text moves along by the pointers' low bytes alone, three times
* at most, so these must not start at the very end of a page.

          DO   *&$FF>$FC
          DS   \
          FIN
DH_NOWHERE DS  40
          FIN

]DH_NEEDS_ROWS = 1          ;As the first PUT sees it
]DH_NEEDS_ROWS = 0
