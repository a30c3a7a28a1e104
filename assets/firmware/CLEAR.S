* Clearing and scrolling the window.
*
* HOME     clears it and moves the cursor to its top left corner.
* CLREOP   clears from the cursor to its end.
* CLREOL   clears from the cursor to the end of the row.
* CLEOLZ   clears from column Y to the end of the row at BAS.
* SCROLL   moves its contents up a row. The cursor stays.
*
* Destroys A, Y.
* Cycles: HOME or SCROLL of the whole screen takes about 20,000, and in
* 80 columns about 42,000.

              SECTION TEXT
HOME          ENTRY $FC58
              JSR   CUR_CORNER
              JMP   CLREOP

              SECTION TEXT
SCROLL        ENTRY $FC70
              PHX
              LDX   WNDTOP
              TXA
              JSR   VTABZ
              BRA   :NEXT
:PULL         JSR   CLEAR_PULL
:NEXT         INX
              CPX   WNDBTM
              BCC   :PULL
              PLX
CLEAR_VACATED JSR   CLEAR_ROW
              JMP   VTAB

              SECTION TEXT
CLEAR_ROW     LDY   #0
              JMP   CLEOLZ

              SECTION TEXT
CLEAR_RIGHT   JSR   CUR_COLUMN
              TAY
              BRA   CLEOLZ
CLREOL        ENTRY $FC9C
              BRA   CLEAR_RIGHT
CLEOLZ        ENTRY $FC9E
              JMP   CLEAR_FROM

              SECTION TEXT
CLREOP        ENTRY $FC42
              PHX
              JSR   CUR_COLUMN
              TAY
              LDX   CV
:ROW          TXA
              JSR   VTABZ
              JSR   CLEAR_FROM
              LDY   #0
              INX
              CPX   WNDBTM
              BCC   :ROW
              PLX
              JMP   VTAB

              SECTION TEXT
CLEAR_FROM    LDA   #K_SPACE
              JSR   TEXT_SLOT3
              BCC   :NEXT
              AND   INVFLG        ; slot 3 clears in the style it prints in
              JSR   TEXT_WIDE
              BCS   :WIDE
:NEXT         CPY   WNDWDTH
              BCS   :DONE
              STA   (BAS),Y
              INY
              BRA   :NEXT
:DONE         RTS
:WIDE         JMP   WIDE_CLEAR

* Copies row X over the row at BAS, and leaves BAS at row X.

              SECTION TEXT
CLEAR_PULL    LDA   BAS+1
              STA   BAS2+1
              LDA   BAS
              STA   BAS2
              TXA
              JSR   VTABZ
              JSR   TEXT_BOTH
              BCS   :WIDE
              LDY   WNDWDTH
              BRA   :NEXT
:COPY         LDA   (BAS),Y
              STA   (BAS2),Y
:NEXT         DEY
              BPL   :COPY
              RTS
:WIDE         JMP   WIDE_COPY
