* The ROM of the block device in slot 7. It works with Apple's
* system ROM too.
*
* BLOCKBOOT ($C700) reads block 0 of drive 1 to $0800 and jumps to
*           $0801 with X = $70. With nothing to boot, it lets the
*           search go on from slot 6.
* BLOCKCALL carries out the ProDOS call in $42-$47. It gives the error
*           code in A, with the carry set unless that is 0, and the
*           number of blocks in Y (high) and X (low).
* SMARTPORT is three bytes on. It carries out the call whose command
*           and pointer follow the JSR, and gives the same, but with
*           the number of bytes moved in Y and X.

BLK_COMMAND   =     $42           ; 0 status, 1 read, 2 write, 3 format
BLK_UNIT      =     $43           ; slot times 16; bit 7 for drive 2
BLK_BUFFER    =     $44
BLK_NUMBER    =     $46

BLK_GO        =     $C0F0         ; the card does the rest itself
BLK_ERROR     =     $C0F1
BLK_SIZE      =     $C0F2
BLK_SMART     =     $C0F4

              ORG   $C700
BLOCKBOOT     BIT   #$20          ; three operands say "a disk"
              BIT   #$00
              BIT   #$03
              BIT   #$00          ; and this one "with SmartPort"
              LDA   #1
              STA   BLK_COMMAND
              LDA   #$70
              STA   BLK_UNIT
              LDA   #$08
              STZ   BLK_BUFFER
              STA   BLK_BUFFER+1
              STZ   BLK_NUMBER
              STZ   BLK_NUMBER+1
              JSR   BLOCKCALL
              BCS   :NOTHING
              LDA   $0801
              BEQ   :NOTHING      ; a blank volume
              LDX   BLK_UNIT
              JMP   $0801
:NOTHING      STZ   SLOTPTR
              LDA   #>BLOCKBOOT
              STA   SLOTPTR+1
              JMP   SLOOP

BLOCKCALL     BRA   BLK_PRODOS
              NOP
SMARTPORT     TSX
              STX   BLK_SMART
              BRA   BLK_RESULT
BLK_PRODOS    STA   BLK_GO
BLK_RESULT    LDX   BLK_SIZE
              LDY   BLK_SIZE+1
              LDA   BLK_ERROR
              CLC
              BEQ   :DONE
              SEC
:DONE         RTS

              ORG   $C7FB
BLK_ABOUT     DFB   0             ; no extended SmartPort calls
              DA    0             ; ask for the size
              DFB   %10011111     ; two removable volumes; all four commands
              DFB   <BLOCKCALL
