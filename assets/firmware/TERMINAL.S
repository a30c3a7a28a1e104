* Printing and reading while slot 3's firmware is on, in 80 columns
* or 40. It shows lower case in inverse, and MouseText, but nothing
* flashes. The control codes are in TERM_CODES.
*
* Destroys X, Y.
* Cycles: about 300 a character.

* The bits of VMODE

V_ON          =     $40
V_MOUSE       =     $01           ; inverse capitals are MouseText
V_INVERSE     =     $02           ; the rest are Pascal's
V_WANTX       =     $04
V_WANTY       =     $08

              SECTION EXPANSION
TERM_OPEN     STA   TXTPAGE1
              STA   SETALTCHAR
              STA   SET80COL
              STA   SET80STORE
              LDA   #V_ON
              STA   VMODE
              JSR   TERM_WINDOW
              JMP   HOME

* The whole screen, or the four rows under graphics.

              SECTION EXPANSION
TERM_WINDOW   LDA   #24
              STA   WNDBTM
              LDA   #20
              BIT   RDTEXT
              BPL   :TOP
              LDA   #0
:TOP          STA   WNDTOP
              JMP   TEXT_FULL

              SECTION EXPANSION
TERM_START    PHA
              JSR   TERM_OPEN
              LDA   KSW+1         ; were we asked for input, by IN#3?
              EOR   #>SLOT3
              ORA   KSW
              TAX
              LDY   #3
:HOOK         LDA   TERM_HOOKS,Y
              STA   CSW,Y
              DEY
              BPL   :HOOK
              PLA
              CPX   #0
              BEQ   TERM_READ

TERM_PRINT    PHA
              JSR   TERM_OBEY
              JSR   CUR_COLUMN
              STA   OURCH
              LDA   CV
              STA   OURCV
              PLA
              RTS

TERM_READ     JSR   KEY_UNDER
              PHA
              BIT   #$80
              BEQ   :NORMAL
              JSR   TERM_INVERSE
              BRA   :SHOW
:NORMAL       JSR   LINE_PLAIN
:SHOW         JSR   TEXT_PUT
:WAIT         JSR   KEY_POLL
              BPL   :WAIT
              PLA
              JSR   TEXT_PUT
              JMP   KEY_TAKE

              SECTION EXPANSION
TERM_HOOKS    DA    BASICOUT,BASICIN

* Turns a character into its inverse screen code.

TERM_INVERSE  AND   #$7F
              CMP   #$60
              BCS   :DONE
              AND   #$3F
:DONE         RTS

              SECTION EXPANSION
TERM_OBEY     BIT   #$60
              BEQ   :CONTROL
              BIT   INVFLG
              BMI   :STYLED
              AND   #$7F
:STYLED       TAX
              BMI   :SHOW
              LDA   #V_MOUSE
              AND   VMODE
              CMP   #V_MOUSE
              TXA
              BCS   :SHOW
              JSR   TERM_INVERSE
:SHOW         JMP   STORADV
:CONTROL      AND   #$1F
              ASL
              TAX
              JMP   (TERM_CODES,X)

              SECTION EXPANSION
TERM_CODES    LUP   7
              DA    IORTS         ; @ to F
              --^
              DA    BELL1         ; G  bell
              DA    BS            ; H  left
              DA    IORTS         ; I
              DA    LF            ; J  down
              DA    CLREOP        ; K  clear to the end of the window
              DA    HOME          ; L  clear the window
              DA    TERM_RETURN   ; M  next row
              DA    SETNORM       ; N  normal
              DA    SETINV        ; O  inverse
              DA    IORTS         ; P
              DA    WIDE_TO40     ; Q  40 columns
              DA    WIDE_TO80     ; R  80 columns
              DA    IORTS         ; S
              DA    IORTS         ; T
              DA    TERM_CLOSE    ; U  turn this firmware off
              DA    TERM_DOWN     ; V  scroll down
              DA    SCROLL        ; W  scroll up
              DA    TERM_LETTERS  ; X  MouseText off
              DA    CUR_CORNER    ; Y  top left
              DA    CLEAR_ROW     ; Z  clear the row
              DA    TERM_MOUSE    ; [  MouseText on
              DA    ADVANCE       ; \  right
              DA    CLREOL        ; ]  clear to the end of the row
              DA    IORTS         ; ^
              DA    UP            ; _  up

TERM_RETURN   JSR   KEY_PAUSE
              JMP   CR

              SECTION EXPANSION
TERM_MOUSE    LDA   #V_MOUSE
              TSB   VMODE
              RTS

              SECTION EXPANSION
TERM_LETTERS  LDA   #V_MOUSE
              TRB   VMODE
              RTS

              SECTION EXPANSION
TERM_DOWN     LDX   WNDBTM
              DEX
              TXA
              JSR   VTABZ
              BRA   :NEXT
:PULL         DEX
              JSR   CLEAR_PULL
:NEXT         CPX   WNDTOP
              BNE   :PULL
              JMP   CLEAR_VACATED

              SECTION EXPANSION
TERM_CLOSE    JSR   WIDE_TO40
              JMP   START_NARROW
