* The text window, and where its characters are in memory.
*
* INIT     selects page 1 and lo-res, clears STATUS, and does SETTXT.
*         INIT1 leaves STATUS alone, and INIT2 lo-res too.
* SETTXT   shows text, with the whole screen as the window.
* SETGR    shows cleared graphics above a window of four rows.
*          Destroys Y.
* SETWND   makes the window run from row A to the foot of the screen.
*          All four leave the cursor on the last row.
* TABV     moves the cursor to row A.
* VTAB     points BAS at row CV of the window; VTABZ at row A.
*         VTABUP first takes 1 from CV.
* BASCALC  points BAS at row A of the screen.
*
* Destroys A.
* Cycles: about 100 for VTAB.

              SECTION TEXT
INIT          ENTRY $FB2F
              STZ   STATUS
INIT1         ENTRY $FB33
              STA   SETLORES
INIT2         ENTRY $FB36
              STA   TXTPAGE1
SETTXT        ENTRY $FB39
              LDA   #0
              STA   TXTSET
              BRA   SETWND

SETGR         ENTRY $FB40
              JSR   CLRTOP
              LDA   #20
              STA   MIXSET
              STA   TXTCLR

SETWND        ENTRY $FB4B
              STA   WNDTOP
              JSR   TEXT_FULL
              LDA   #24
              STA   WNDBTM
              DEC
              JMP   TABV

              SECTION TEXT
TABV          ENTRY $FB5B
              STA   CV
              JMP   VTABZ

              SECTION TEXT
BASCALC       ENTRY $FBC1
              PHX
              AND   #$1F
              TAX
              LDA   ROW_HIGH,X
              STA   BAS+1
              LDA   ROW_LOW,X
              STA   BAS
              PLX
              CLC
              RTS

              SECTION TEXT
VTABUP        ENTRY $FC20
              DEC   CV
VTAB          ENTRY $FC22
              LDA   CV
VTABZ         ENTRY $FC24
              JSR   BASCALC
              JSR   TEXT_BOTH
              LDA   WNDLFT
              BCC   :ADD
              LSR                 ; two columns to each address
              CLC
:ADD          ADC   BAS
              STA   BAS
              RTS

* The address of each row. Rows 24 to 31 are not on the screen.

              SECTION TEXT
ROW_LOW       HEX   0080008000800080
              HEX   28A828A828A828A8
              HEX   50D050D050D050D0
              HEX   78F878F878F878F8
ROW_HIGH      LUP   4
              HEX   0404050506060707
              --^

* These three set the carry for yes, and keep A, X and Y.
*
* TEXT_SLOT3   Is slot 3's firmware on?
* TEXT_WIDE    Are 80 columns showing? Characters then go in both
*              memories, through the ROM that this brings in at $C800.
* TEXT_BOTH    Both? Only then do the window, clearing and scrolling
*              count in 80 columns too.

              SECTION TEXT
TEXT_SLOT3    CLC
              BIT   VMODE
              BMI   :DONE
              BVC   :DONE
              SEC
:DONE         RTS

              SECTION TEXT
TEXT_BOTH     JSR   TEXT_SLOT3
              BCC   TEXT_NO
TEXT_WIDE     CLC
              BIT   RD80COL
              BPL   TEXT_NO
              STA   SETINTC3
              BIT   SLOT3
              SEC
TEXT_NO       RTS

* Makes the window as wide as the screen.

              SECTION TEXT
TEXT_FULL     STZ   WNDLFT
              JSR   TEXT_BOTH
              LDA   #40
              BCC   :SET
              ASL
:SET          STA   WNDWDTH
              RTS

* Stores A in column Y of the row at BAS. Keeps A, X and Y.

              SECTION TEXT
TEXT_PUT      JSR   TEXT_WIDE
              BCS   :WIDE
              STA   (BAS),Y
              RTS
:WIDE         JMP   WIDE_PUT

* Loads A from column Y of the row at BAS. Keeps X and Y.

              SECTION TEXT
TEXT_GET      JSR   TEXT_WIDE
              BCS   :WIDE
              LDA   (BAS),Y
              RTS
:WIDE         JMP   WIDE_GET
