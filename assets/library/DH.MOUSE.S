* DH.MOUSE: the mouse, in any slot. PUT it anywhere.
*
* DH_MOUSE_START  Finds the mouse and puts it in the middle of the
*                 screen. Sets the carry if there is none.
*   Destroys      A, X, Y
*
* DH_MOUSE        Gives the mouse's column in X and its row in Y.
*                 In A, bit 7 says that the button is down, bit 6
*                 that it was down at the last call, and bit 5 that
*                 the mouse has moved since. With no mouse, it
*                 gives the middle of the screen and 0.
*
* It calls the card's firmware, as the AppleMouse II User's Manual
* describes in appendix B.

* Where the card's ROM lists the low byte of each routine.

DH_SETMOUSE   = $12
DH_READMOUSE  = $14
DH_POSMOUSE   = $16
DH_CLAMPMOUSE = $17
DH_INITMOUSE  = $19

* The firmware's variables, which are in the text screen's unused
* bytes. Add the slot's number.

DH_MOUSE_X_LO   = $478
DH_MOUSE_Y_LO   = $4F8
DH_MOUSE_X_HI   = $578
DH_MOUSE_Y_HI   = $5F8
DH_MOUSE_STATUS = $778

* Those of slot 0 give the limits to CLAMPMOUSE.

DH_LEAST_LO = $478
DH_MOST_LO  = $4F8
DH_LEAST_HI = $578
DH_MOST_HI  = $5F8

DH_MOUSE_SLOT DB 0          ;0 for none

DH_MOUSE_START
          LDA  #7
          STA  DH_MOUSE_SLOT
:SLOT     LDX  #:VALUES-:PLACES-1
:CHECK    LDY  :PLACES,X
          JSR  DH_MOUSE_ROM
          CMP  :VALUES,X
          BNE  :OTHER
          DEX
          BPL  :CHECK
          BRA  :FOUND
:OTHER    DEC  DH_MOUSE_SLOT
          BNE  :SLOT
          SEC
          RTS

:PLACES   HEX  05070B0CFB   ;A mouse's ROM has at these places
:VALUES   HEX  38180120D6   ;these values

* A pixel is twice as wide as it is tall, so it is two counts wide.

:FOUND    PHP
          SEI
          LDY  #DH_INITMOUSE
          JSR  DH_MOUSE_CALL
          LDA  #1           ;On, with no interrupts
          LDY  #DH_SETMOUSE
          JSR  DH_MOUSE_CALL
          LDA  #0           ;Across
          LDX  #<279
          LDY  #>279
          JSR  :CLAMP
          LDA  #1           ;Down
          LDX  #191
          LDY  #0
          JSR  :CLAMP

          LDX  DH_MOUSE_SLOT
          LDA  #140
          STA  DH_MOUSE_X_LO,X
          STZ  DH_MOUSE_X_HI,X
          LDA  #96
          STA  DH_MOUSE_Y_LO,X
          STZ  DH_MOUSE_Y_HI,X
          LDY  #DH_POSMOUSE
          JSR  DH_MOUSE_CALL
          PLP
          CLC
          RTS

:CLAMP    STZ  DH_LEAST_LO
          STZ  DH_LEAST_HI
          STX  DH_MOST_LO
          STY  DH_MOST_HI
          LDY  #DH_CLAMPMOUSE
          BRA  DH_MOUSE_CALL

DH_MOUSE  LDX  #70
          LDY  #96
          LDA  DH_MOUSE_SLOT
          BEQ  :DONE
          PHP
          SEI               ;Until the variables have been read
          LDY  #DH_READMOUSE
          JSR  DH_MOUSE_CALL
          LDX  DH_MOUSE_SLOT
          LDA  DH_MOUSE_STATUS,X
          PHA
          LDY  DH_MOUSE_Y_LO,X
          LDA  DH_MOUSE_X_HI,X
          LSR
          LDA  DH_MOUSE_X_LO,X
          ROR
          TAX
          PLA
          PLP
          AND  #%11100000
:DONE     RTS

* Calls the routine listed at Y, with A. The firmware wants $Cn in
* X and $n0 in Y, where n is the slot.

DH_MOUSE_CALL
          PHA
          JSR  DH_MOUSE_ROM
          STA  :JUMP+1
          LDA  DH_MOUSE_SLOT
          ORA  #$C0
          STA  :JUMP+2
          TAX
          LUP  4
          ASL
          --^
          TAY
          PLA
:JUMP     JMP  $C000

* Gives byte Y of the slot's ROM.

DH_MOUSE_ROM
          LDA  DH_MOUSE_SLOT
          ORA  #$C0
          STA  :READ+2
:READ     LDA  $C000,Y
          RTS
