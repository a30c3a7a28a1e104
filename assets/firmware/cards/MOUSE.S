* The ROM of the mouse card. It works in any slot.
*
* A program finds each call's address in the table at $Cn12. The card
* carries the call out; its commands are numbered in the table's order.
* PR# and IN# arrive at $Cn00.

MOUSE_HOOKED  =     9             ; the commands that follow the table's
MOUSE_BASICIN =     10
MOUSE_BASICOUT =    11

MOUSE_CALL    MAC
              PHX
              LDX   #]1
              BRA   MOUSE_COMMAND
              <<<

              ORG   $C200
MOUSE_HOOK    MOUSE_CALL MOUSE_HOOKED

MOUSE_INPUT   SEC                 ; $38 and $18 are Pascal's ID bytes
              DFB   $89           ; BIT #, which skips the CLC
MOUSE_OUTPUT  CLC
              BRA   MOUSE_BASIC

              ORG   $C20B
MOUSE_ID      DFB   $01,$20       ; Pascal 1.1 firmware; a pointing device
              DFB   <MOUSE_PASCAL,<MOUSE_PASCAL
              DFB   <MOUSE_PASCAL,<MOUSE_PASCAL
              DFB   0             ; a table of further calls follows
MOUSE_TABLE   DFB   <MOUSE_SET,<MOUSE_SERVE,<MOUSE_READ,<MOUSE_CLEAR
              DFB   <MOUSE_POS,<MOUSE_CLAMP,<MOUSE_HOME,<MOUSE_INIT
              DFB   <MOUSE_GETCLAMP
              DS    5,<MOUSE_NOTHING ; the card needs no telling about 50 Hz

MOUSE_SET     MOUSE_CALL 0
MOUSE_SERVE   MOUSE_CALL 1
MOUSE_READ    MOUSE_CALL 2
MOUSE_CLEAR   MOUSE_CALL 3
MOUSE_POS     MOUSE_CALL 4
MOUSE_CLAMP   MOUSE_CALL 5
MOUSE_HOME    MOUSE_CALL 6
MOUSE_INIT    MOUSE_CALL 7
MOUSE_GETCLAMP MOUSE_CALL 8

MOUSE_PASCAL  LDX   #3            ; Pascal's "illegal operation"
MOUSE_NOTHING CLC
              RTS

MOUSE_BASIC   PHX
              LDX   #MOUSE_BASICIN
              BCS   MOUSE_COMMAND
              LDX   #MOUSE_BASICOUT
MOUSE_COMMAND CARD_COMMAND

              ORG   $C2FB
MOUSE_SIGN    DFB   $D6           ; says "an AppleMouse"
