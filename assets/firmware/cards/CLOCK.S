* The ROM of the clock card. It works in any slot.
*
* CLOCK_READ  ($Cn08) leaves the date and time in INBUF.
* CLOCK_WRITE ($Cn0B) takes the character that chooses a format. There
*             is only the one that ProDOS asks for with "#".
*
* PR# and IN# arrive at $Cn00. ProDOS knows a clock by $08, $28, $58
* and $70 at $Cn00, $Cn02, $Cn04 and $Cn06.

              ORG   $C100
CLOCK_START   PHP
              NOP
              PLP
              BIT   #$58
              BRA   CLOCK_HOOK    ; the distance is the $70

              ORG   $C108
CLOCK_READ    BRA   CLOCK_TELL

              ORG   $C10B
CLOCK_WRITE   RTS

CLOCK_TELL    PHX
              LDX   #0
              BRA   CLOCK_COMMAND

              ORG   $C177
CLOCK_HOOK    PHX
              LDX   #1
CLOCK_COMMAND CARD_COMMAND
