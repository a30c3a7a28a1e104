* The DHR Workbench firmware for the enhanced Apple IIe.
*
* Programs call a IIe's ROM at fixed addresses, so the code is cut
* into sections, which the build places around those addresses:
*
*        SECTION        starts one. It may go anywhere in $D000-$FFFF,
*                       and no branch may leave it.
*   NAME ENTRY $D412    Programs may call this line at $D412. If the
*                       section does not fit there, a JMP leads to it.
*   NAME FIXED $D0D0    This line must be at $D0D0.
*
* SECTION takes these options, with commas between them:
*
*   MONITOR    $F800-$FFFF. Text, keyboard and lo-res need nothing from
*              $D000-$F7FF, so they still work when a program has
*              copied them to the language card.
*   TEXT       $FB00-$FFFF. Merlin puts code of its own below that in
*              its copy, and still prints and reads keys through it.
*   INTERNAL   $C100-$CFFE, behind the slots. The caller switches it in.
*   SLOT3      $C300-$C3FF
*   EXPANSION  $C800-$CFFE, which comes in when slot 3's code runs
*   PAGE       within one page
*
* Bytes that are left over are BRK. A label with no underscore has
* the name by which programs and manuals know it.

              XC

              PUT   NAMES
              PUT   IDENTITY
              PUT   RESET
              PUT   BOOT
              PUT   PROMPT
              PUT   LIST
              PUT   OPCODES
              PUT   MEMORY
              PUT   REGISTERS
              PUT   INTERRUPT
              PUT   WINDOW
              PUT   CURSOR
              PUT   CLEAR
              PUT   OUTPUT
              PUT   KEYBOARD
              PUT   GETLN
              PUT   LORES
              PUT   HIRES
              PUT   HLIN
              PUT   PEN
              PUT   SHAPES
              PUT   TIMING
              PUT   SLOT3
              PUT   AUXMEM
              PUT   TERMINAL
              PUT   COLUMNS
              PUT   ESCAPE
              PUT   PASCAL
              PUT   float/FLOAT
              PUT   basic/BASIC

* The cards' ROMs. Each is one page, placed with ORG.

              PUT   cards/DISK2
              PUT   cards/BLOCK
              PUT   cards/COMMAND
              PUT   cards/MOUSE
              PUT   cards/CLOCK
