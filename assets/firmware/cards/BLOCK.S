* The ROM of the ProDOS block device in slot 7. It works with Apple's
* system ROM too.
*
* BLOCKBOOT ($C700) reads block 0 of drive 1 to $0800 and jumps to
*           $0801 with X = $70. With nothing to boot, it lets the
*           search go on from slot 6.
* BLOCKCALL carries out the ProDOS call in $42-$47. It gives the error
*           code in A, with the carry set unless that is 0, and the
*           number of blocks in Y (high) and X (low).

BLK_COMMAND   =     $42           ; 0 status, 1 read, 2 write, 3 format
BLK_UNIT      =     $43           ; slot times 16; bit 7 for drive 2
BLK_BUFFER    =     $44
BLK_NUMBER    =     $46

BLK_GO        =     $C0F0         ; the card does the rest itself
BLK_ERROR     =     $C0F1
BLK_SIZE      =     $C0F2

              ORG   $C700
BLOCKBOOT     BIT   #$20          ; these four operands say "a disk"
              BIT   #$00
              BIT   #$03
              BIT   #$3C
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

BLOCKCALL     STA   BLK_GO
              LDX   BLK_SIZE
              LDY   BLK_SIZE+1
              LDA   BLK_ERROR
              CLC
              BEQ   :DONE
              SEC
:DONE         RTS

              ORG   $C7FC
BLK_ABOUT     DA    0             ; ask for the size
              DFB   %10011111     ; two removable volumes; all four commands
              DFB   <BLOCKCALL
