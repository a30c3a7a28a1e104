* DH.DISK: loads and saves the parts of a program that is on a
* self-booting disk. PUT it anywhere below $C000.
*
* DH_LOAD     Loads a part to its address.
* DH_SAVE     Writes a part back to the disk, as it now is in
*             memory. It never writes on another disk.
*   Take      A = the part's number, which is its PART's label
*   Give      The carry clear; or set, with one of these in A
*   Destroy   A, X, Y
*
* Interrupts wait meanwhile, so stop any music first.

DH_UNREADABLE = 1           ;Or there is no such part, or no loader
DH_PROTECTED  = 2
DH_OTHER_DISK = 3

DH_LOADER     = $F900       ;In the language card
DH_CARD_BANK  = $C011       ;Bit 7: bank 2
DH_CARD_READ  = $C012       ;Bit 7: the card, and not the ROM
DH_CARD_USE   = $C080       ;+1 ROM or +3 card, and +8 for bank 1

DH_LOAD   LDX  #<DH_LOADER+3
          BRA  DH_CALL_LOADER
DH_SAVE   LDX  #<DH_LOADER+6

DH_CALL_LOADER
          STX  :CALL+1
          PHP
          SEI
          TAY
          LDA  #1           ;How to put the card back afterwards
          BIT  DH_CARD_READ
          BPL  :BANK
          LDA  #3
:BANK     BIT  DH_CARD_BANK
          BMI  :KNOWN
          ORA  #8
:KNOWN    PHA
          BIT  DH_CARD_USE+3
          BIT  DH_CARD_USE+3

          LDA  #DH_UNREADABLE
          LDX  DH_LOADER+9  ;The loader signs itself here
          CPX  #'D'
          BNE  :RESTORE
          LDX  DH_LOADER+10
          CPX  #'H'
          BNE  :RESTORE
          TYA
:CALL     JSR  DH_LOADER

:RESTORE  PLX
          BIT  DH_CARD_USE,X
          BIT  DH_CARD_USE,X
          PLP
          CMP  #1
          RTS
