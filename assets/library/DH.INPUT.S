* DH.INPUT: the keyboard and the joystick. PUT it anywhere.
*
* DH_KEY         Gives the next key in A, as ASCII with letters in
*                upper case; or 0, with the Z flag set, for none.
*   Keeps        X and Y
*
* DH_CONTROLS    Gives in A a bit for each thing that the player
*                is doing: DH_GO_LEFT and the others below. The
*                arrows and W, A, S and D move; Space and the
*                Apple keys fire. The joystick moves too, unless
*                DH_USE_STICK is 0.
*   Destroys     X, Y
*
* DH_JOYSTICK    Gives the stick's position in X and Y, each from
*                0 to 255. Leave 4,000 cycles between two calls.
*   Destroys     A
*
* DH_FIND_STICK  Sets DH_USE_STICK if there is a stick near its
*                centre, and clears it if not.
*   Destroys     A, X, Y
*
* The addresses are from the Apple IIe Technical Reference Manual,
* chapter 2.

DH_GO_LEFT  =  %00000001
DH_GO_RIGHT =  %00000010
DH_GO_UP    =  %00000100
DH_GO_DOWN  =  %00001000
DH_FIRE     =  %10000000

DH_KEYBOARD =  $C000        ;The last key; bit 7: it is new
DH_ANY_KEY  =  $C010        ;Bit 7: a key is down. Makes it old
DH_BUTTON   =  $C061        ;Open Apple; the next is Solid Apple
DH_TIMER_X  =  $C064        ;Bit 7: still running
DH_TIMER_Y  =  $C065
DH_TRIGGER  =  $C070        ;Starts both timers

DH_USE_STICK DB 0
DH_KEPT_KEY  DB 0           ;A key that DH_CONTROLS saw first
DH_DIRECTION DB 0           ;Of the last key that has one
DH_DOING     DB 0           ;DH_CONTROLS builds its answer here

DH_KEY    LDA  DH_KEPT_KEY
          BNE  :GIVE
          JSR  DH_NEW_KEY
:GIVE     STZ  DH_KEPT_KEY
          RTS

* Gives a new key, or 0, and keeps it for DH_KEY.

DH_NEW_KEY
          LDA  DH_KEYBOARD
          BMI  :NEW
          LDA  #0
          RTS
:NEW      STA  DH_ANY_KEY
          AND  #$7F
          CMP  #'a'
          BCC  :KEEP
          CMP  #'z'+1
          BCS  :KEEP
          AND  #%11011111
:KEEP     STA  DH_KEPT_KEY
          ORA  #0
          RTS

* The keyboard tells only which key was pressed last, and whether
* any is down. So a direction lasts until every key is up, which
* lets the player fire while moving.

DH_CONTROLS
          STZ  DH_DOING
          JSR  DH_NEW_KEY
          BEQ  :OLD
          LDX  #:MEANINGS-:KEYS-1
:FIND     CMP  :KEYS,X
          BEQ  :FOUND
          DEX
          BPL  :FIND
          BRA  :OLD
:FOUND    LDA  :MEANINGS,X
          STA  DH_DOING     ;It counts even if it is up already
          BMI  :OLD
          STA  DH_DIRECTION

:OLD      LDA  DH_DIRECTION
          BEQ  :HELD
          BIT  DH_ANY_KEY
          BMI  :HELD
          STZ  DH_DIRECTION
:HELD     LDA  DH_BUTTON
          ORA  DH_BUTTON+1
          AND  #DH_FIRE
          ORA  DH_DIRECTION
          TSB  DH_DOING

          LDA  DH_USE_STICK
          BEQ  :DONE
          JSR  DH_LEANING
          TSB  DH_DOING
:DONE     LDA  DH_DOING
          RTS

:KEYS     DB   $08,$15,$0B,$0A,'A','D','W','S',' '
:MEANINGS DB   DH_GO_LEFT,DH_GO_RIGHT,DH_GO_UP,DH_GO_DOWN
          DB   DH_GO_LEFT,DH_GO_RIGHT,DH_GO_UP,DH_GO_DOWN
          DB   DH_FIRE

* With no stick the timers never end, which reads as a corner.

DH_FIND_STICK
          STZ  DH_USE_STICK
          JSR  DH_LEANING
          BNE  :NONE
          INC  DH_USE_STICK
:NONE     RTS

* Gives the directions in which the stick is past half way.

DH_LEANING
          JSR  DH_JOYSTICK
          LDA  #0
          CPX  #64
          BCS  :RIGHT
          ORA  #DH_GO_LEFT
:RIGHT    CPX  #192
          BCC  :UP
          ORA  #DH_GO_RIGHT
:UP       CPY  #64
          BCS  :DOWN
          ORA  #DH_GO_UP
:DOWN     CPY  #192
          BCC  :DONE
          ORA  #DH_GO_DOWN
:DONE     ORA  #0
          RTS

* A timer runs for 11 cycles a step of the stick. One loop of 22
* cycles times both until one ends, and a loop of 11 the other.

          DO   *&$FF>200
          DS   \            ;A branch across a page would be slower
          FIN

DH_JOYSTICK
          PHP
          SEI               ;An interrupt would spoil the count
          LDY  #0
          BIT  DH_TRIGGER
:BOTH     BIT  DH_TIMER_X
          BPL  :X_ENDED
          BIT  DH_TIMER_Y
          BPL  :Y_ENDED
          LDA  0            ;Three cycles
          INY
          INY
          BNE  :BOTH
          DEY
:X_ENDED  TYA
          TAX
:ONLY_Y   BIT  DH_TIMER_Y
          BPL  :DONE
          INY
          BNE  :ONLY_Y
          DEY
:DONE     PLP
          RTS
:Y_ENDED  TYA
          TAX
:ONLY_X   BIT  DH_TIMER_X
          BPL  :DONE
          INX
          BNE  :ONLY_X
          DEX
          PLP
          RTS
