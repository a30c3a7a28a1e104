* DH.RECT.ROW: fills part of one row. DH.RECT brings this in.

* Fills the row at DH_AT from column X to before column Y.

DH_FILL_ROW
          DH_EDGES DH_ROW_EDGE

* Fills its bytes from DH_FIRST to before DH_PAST.

DH_ROW_BYTES
          DH_SHARE 0;Y
          STA  DH_WRITE_AUX
          JSR  :STORE
          STA  DH_WRITE_MAIN
          DH_SHARE 1;Y

* Jumps into a run of stores, as far from its end as there are
* bytes to fill.

:STORE    STA  DH_DOTS
          TYA
          EOR  #$FF
          SEC
          ADC  DH_STOP
          ASL
          TAX
          LDA  DH_DOTS
          JMP  (:WAYS,X)

          LUP  40
          STA  (DH_AT),Y
          EOR  DH_CHANGE
          INY
          --^
:END      RTS

:WAYS
]N        =    0
          LUP  41
          DA   :END-]N
]N        =    ]N+5         ;The size of a store
          --^

* Fills byte X, except for the dots set in A.

DH_ROW_EDGE
          STA  DH_KEEP
          TXA
          LSR
          TAY
          TXA
          AND  #3
          TAX
          BCS  :MAIN
          DH_BANK AUX
          JSR  :MAIN
          DH_BANK MAIN
          RTS
:MAIN     LDA  (DH_AT),Y
          EOR  DH_INK,X
          AND  DH_KEEP
          EOR  DH_INK,X
          STA  (DH_AT),Y
          RTS
