* Looking for a disk, from slot 7 down. With none, BASIC starts.
*
* SLOOP    goes on with the slot below the one in SLOTPTR. A card
*          comes back here when it has nothing to boot.
* APPLEII  clears the window and shows the title. Destroys A, Y.

              SECTION
BOOT_NEXT     DEC   SLOTPTR+1
              LDA   SLOTPTR+1
              CMP   #$C1
              BCC   BOOT_NONE
              STA   MSLOT
              LDY   #1            ; a disk card has $20, $00 and $03
              LDA   (SLOTPTR),Y   ; at $Cn01, $Cn03 and $Cn05
              EOR   #$20
              LDY   #3
              ORA   (SLOTPTR),Y
              BNE   BOOT_NEXT
              TYA
              LDY   #5
              CMP   (SLOTPTR),Y
              BNE   BOOT_NEXT
              LDY   #$FF          ; and a Disk II has 0 at $CnFF
              LDA   (SLOTPTR),Y
              BNE   :BOOT
              JSR   BOOT_PROBE
              BCC   BOOT_NEXT
:BOOT         STA   CLRROM
              JMP   (SLOTPTR)

BOOT_NONE     JSR   APPLEII
              LDA   #<BASIC_WARM  ; reset keeps the program from now on
              STA   SOFTEV
              LDA   #>BASIC_WARM
              STA   SOFTEV+1
              JSR   SETPWRC
              JMP   BASIC_COLD

              SECTION
BOOT_TITLE    JSR   HOME
              LDY   #0

* Prints from BOOT_TEXT,Y up to a zero.

BOOT_SAY      LDA   #<BOOT_TEXT
              STA   ROM_PTR
              LDA   #>BOOT_TEXT
              STA   ROM_PTR+1
              BRA   :FETCH
:PRINT        JSR   COUT1
              INY
:FETCH        JSR   ROM_PEEK
              BNE   :PRINT
              RTS

* Reads (ROM_PTR),Y from the ROM that lies behind the slots.

ROM_PTR       =     $2C

              SECTION
ROM_PEEK      BIT   RDCXROM
              BMI   :READ
              STA   SETINTCX
              LDA   (ROM_PTR),Y
              STA   SETSLOTCX
              RTS
:READ         LDA   (ROM_PTR),Y
              RTS

* A Disk II's own ROM would wait for a disk for ever, so this looks
* first, and sets the carry if there is one. The Disk II is in slot 6.

              SECTION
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

              SECTION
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

              SECTION MONITOR
SLOOP         ENTRY $FABA
              JMP   BOOT_NEXT

              SECTION MONITOR
APPLEII       ENTRY $FB60
              JMP   BOOT_TITLE

              SECTION INTERNAL
BOOT_TEXT     ASC   "             DHR Workbench",8D,00
