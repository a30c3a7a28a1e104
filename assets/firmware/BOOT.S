* Looking for a disk, from slot 7 down. With none, BASIC starts.
*
* SLOOP    goes on with the slot below the one in SLOTPTR. A card
*          comes back here when it has nothing to boot.
* APPLEII  clears the window and shows the title on row 0. Destroys A, Y.

              SECTION
SLOOP         ENTRY $FABA
              DEC   SLOTPTR+1
              LDA   SLOTPTR+1
              CMP   #$C1
              BCC   BOOT_NONE
              STA   MSLOT
              LDY   #1            ; a disk card has $20, $00 and $03
              LDA   (SLOTPTR),Y   ; at $Cn01, $Cn03 and $Cn05
              EOR   #$20
              LDY   #3
              ORA   (SLOTPTR),Y
              BNE   SLOOP
              TYA
              LDY   #5
              CMP   (SLOTPTR),Y
              BNE   SLOOP
              LDY   #$FF          ; and a Disk II has 0 at $CnFF
              LDA   (SLOTPTR),Y
              BNE   :BOOT
              STA   SETINTCX
              JSR   BOOT_PROBE
              STA   SETSLOTCX
              BCC   SLOOP
:BOOT         STA   CLRROM
              JMP   (SLOTPTR)

BOOT_NONE     JSR   CROUT

* Starts BASIC. From now on a reset keeps its program.

BOOT_BASIC    LDA   #<BASIC_WARM
              JSR   BOOT_SETRESET
              JMP   BASIC_COLD

* Makes a reset go to BASIC's cold or warm start, whose low byte is in A.

              SECTION
BOOT_SETRESET STA   SOFTEV
              LDA   #>BASIC_COLD
              STA   SOFTEV+1
              JMP   SETPWRC

              SECTION
APPLEII       ENTRY $FB60
              JSR   HOME
              LDY   #BOOT_TITLEEND-BOOT_TITLE
:LETTER       LDA   BOOT_TITLE-1,Y
              STA   TEXTPAGE+12,Y
              DEY
              BNE   :LETTER
              RTS
BOOT_TITLE    ASC   "DHR Workbench"
BOOT_TITLEEND =     *

* A Disk II's own ROM would wait for a disk for ever, so this looks
* first, and sets the carry if there is one. The Disk II is in slot 6.

              SECTION INTERNAL
BOOT_PROBE    LDA   D2_READMODE
              LDA   D2_DRIVE1
              LDA   D2_MOTORON
              JSR   BOOT_LOOK
              BCS   :DONE
              LDX   #80           ; the head may be on an odd track
:STEP         TXA
              ASL
              AND   #6
              TAY
              LDA   D2_PHASEON,Y
              LDA   #30
              JSR   WAIT
              LDA   D2_PHASEOFF,Y
              DEX
              BPL   :STEP
              JSR   BOOT_LOOK
              BCS   :DONE
              LDA   D2_MOTOROFF
:DONE         RTS

* Sets the carry if an address field passes within a turn of the disk.

              SECTION INTERNAL
BOOT_LOOK     LDA   #28           ; times 256 bytes
              STA   SCRATCH
:AGAIN        LDX   #2
:BYTE         LDA   D2_LATCH
              BPL   :BYTE
              CMP   :MARK,X
              BEQ   :MATCH
              DEY
              BNE   :AGAIN
              DEC   SCRATCH
              BNE   :AGAIN
              CLC
              RTS
:MATCH        DEX
              BPL   :BYTE
              LDX   #6            ; an empty drive's noise can hold the mark,
:FIELD        LDA   D2_LATCH      ; but not six 4-and-4 bytes as well
              BPL   :FIELD
              ORA   #$55
              INC
              BNE   :AGAIN
              DEX
              BNE   :FIELD
              RTS
:MARK         HEX   96AAD5
