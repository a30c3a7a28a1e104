* What the mouse's and the clock's ROMs share. Each works in any slot
* and with any system ROM, and leaves the work to its card.
*
* CARD_COMMAND is entered with the caller's X on the stack, a command
* in X and its argument in A. It returns to the caller with A, X and
* Y as they were, and the carry set if the command failed. If the card
* has put a line in INBUF, it gives Return in A and the length in X.

CARD_IO       =     $C080         ; plus 16 times the slot, plus a command
CARD_BORROWED =     $00           ; holds an RTS for a moment

CARD_COMMAND  MAC
              PHY
              PHA
              PHP
              SEI
              PHX
              LDY   CARD_BORROWED ; a call leaves our page below the stack
              LDA   #$60
              STA   CARD_BORROWED
              JSR   CARD_BORROWED
              STY   CARD_BORROWED
              TSX
              LDA   STACK,X
              ASL
              ASL
              ASL
              ASL
              ORA   STACK+1,X     ; the command
              TAY
              LDA   STACK+3,X     ; its argument
              STA   CARD_IO,Y
              LDA   CARD_IO,Y     ; 0 done, 1 failed, or $80 plus a length
              PLX
              PLP
              TAY
              BMI   CARD_LINE
              LSR
              PLA
              PLY
              PLX
              RTS
CARD_LINE     AND   #$7F
              PLX
              PLY
              PLX
              TAX
              LDA   #K_RETURN
              RTS
              <<<
