* The boot ROM of the Disk II in slot 6.
*
* DISKBOOT ($C600) moves the head to track 0 and reads sector 0 to
*          $0800, then sectors 1, 2 and so on after it until it has as
*          many as the byte at $0800 says.
* DISKREAD ($C65C) goes on from sector D2_SECTOR of track D2_TRACK, to
*          the page in D2_BUFFER. The head must be on that track.
*
* Both end by jumping to $0801 with the motor on, X = $60, Y = 0, and
* the next sector in A and D2_SECTOR. They use $0300-$03D5, and work
* with Apple's system ROM too.

D2_BUFFER     =     $26
D2_SLOT       =     $2B           ; times 16
D2_TEMP       =     $3C
D2_SECTOR     =     $3D
D2_FOUND      =     $40           ; the track that the head is on
D2_TRACK      =     $41
D2_PAIRS      =     $0300-$AA     ; 86 bytes of low bits, indexed $AA-$FF
D2_DECODE     =     $0356-$80     ; each disk byte's six bits; loaders use it
D2_COUNT      =     $0800

D2_PHASEOFF   =     $C0E0
D2_PHASEON    =     $C0E1
D2_MOTOROFF   =     $C0E8
D2_MOTORON    =     $C0E9
D2_DRIVE1     =     $C0EA
D2_LATCH      =     $C0EC
D2_READMODE   =     $C0EE

              ORG   $C600
DISKBOOT      BIT   #$20          ; these four operands say "Disk II"
              LDX   #$00
              BIT   #$03
              STZ   D2_TEMP

* A disk byte stands for the number of valid ones below it.

              LDY   #$90
:EIGHT        LDA   D2_VALID,X
              SEC                 ; a marker, to tell when all 8 are out
              ROL
:ONE          PHA
              LDA   D2_TEMP
              STA   D2_DECODE,Y
              ADC   #0
              STA   D2_TEMP
              PLA
              INY
              BEQ   :START
              ASL
              BNE   :ONE
              INX
              BRA   :EIGHT

:START        BIT   D2_READMODE
              BIT   D2_DRIVE1
              BIT   D2_MOTORON
              LDX   #80           ; half tracks, from as far in as it can be
:STEP         TXA
              ASL
              AND   #6
              TAY
              LDA   D2_PHASEON,Y
              LDA   #40
              JSR   WAIT
              LDA   D2_PHASEOFF,Y
              DEX
              BPL   :STEP

              STZ   D2_TRACK
              STZ   D2_SECTOR
              STZ   D2_BUFFER
              LDA   #>D2_COUNT
              STA   D2_BUFFER+1
              LDA   #$60
              STA   D2_SLOT
              BRA   DISKREAD

              ORG   $C65C
DISKREAD      JSR   D2_MARK
              CMP   #$96          ; an address field
              BNE   DISKREAD
              LDX   #3            ; volume, track and sector, two bytes each
:FIELD        STY   D2_FOUND
:ODD          LDA   D2_LATCH
              BPL   :ODD
              ROL
              STA   D2_TEMP
              JSR   D2_BYTE
              AND   D2_TEMP
              TAY
              DEX
              BNE   :FIELD
              CPY   D2_SECTOR
              BNE   DISKREAD
              LDY   D2_FOUND
              CPY   D2_TRACK
              BNE   DISKREAD
              JSR   D2_MARK
              EOR   #$AD          ; a data field
              BNE   DISKREAD

* Each value comes EORed with the one before, and a checksum follows.

              LDY   #$AA
:LOW          LDX   D2_LATCH
              BPL   :LOW
              EOR   D2_DECODE,X
              STA   D2_PAIRS,Y
              INY
              BNE   :LOW
:HIGH         LDX   D2_LATCH
              BPL   :HIGH
              EOR   D2_DECODE,X
              STA   (D2_BUFFER),Y
              INY
              BNE   :HIGH
:CHECK        LDX   D2_LATCH
              BPL   :CHECK
              CMP   D2_DECODE,X
              BNE   DISKREAD

* Each byte takes its two low bits from D2_PAIRS, in three rounds.

:ROUND        LDX   #$AA
:JOIN         LDA   (D2_BUFFER),Y
              LSR   D2_PAIRS,X
              ROL
              LSR   D2_PAIRS,X
              ROL
              STA   (D2_BUFFER),Y
              INY
              BEQ   :NEXT
              INX
              BNE   :JOIN
              BRA   :ROUND

:NEXT         LDX   D2_SLOT
              INC   D2_BUFFER+1
              LDA   D2_SECTOR
              INC
              STA   D2_SECTOR
              CMP   D2_COUNT
              BCC   DISKREAD
              JMP   D2_COUNT+1

* Gives the byte after the next $D5 $AA, which says what field it is.

D2_MARK       JSR   D2_BYTE
:FIRST        CMP   #$D5
              BNE   D2_MARK
              JSR   D2_BYTE
              CMP   #$AA
              BNE   :FIRST
D2_BYTE       LDA   D2_LATCH
              BPL   D2_BYTE
              RTS

* A bit for each of $90-$FF, set if it is one of the 64 disk bytes.

D2_VALID      DFB   %00000011,%00110111 ; $9x
              DFB   %00000011,%00011111 ; $Ax
              DFB   %00111111,%01111111 ; $Bx
              DFB   %00000000,%00010111 ; $Cx
              DFB   %00010011,%01111111 ; $Dx
              DFB   %00000111,%01111111 ; $Ex
              DFB   %00111111,%01111111 ; $Fx
