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
*
* ProDOS's boot block copies $C65E-$C6EA to RAM as its sector reader,
* so that part has only branches. In the copy it aims seven of them at
* code of its own, which counts tries and moves the head. They were
* found by booting with marked bytes here. PATCHED checks their places,
* and NOPs keep them there. NakedOS copies the reader too: it moves the
* addresses $0300 and $02D6, and puts an RTS at $C6EF.

D2_BUFFER     =     $26
D2_SLOT       =     $2B           ; times 16
D2_TEMP       =     $3C
D2_SECTOR     =     $3D
D2_FOUND      =     $40           ; the track that the head is on
D2_TRACK      =     $41
D2_PAIRS      =     $0300         ; 86 bytes of low bits, the first one last
D2_DECODE     =     $0356-$80     ; each disk byte's six bits; loaders use it
D2_COUNT      =     $0800

D2_PHASEOFF   =     $C0E0
D2_PHASEON    =     $C0E1
D2_MOTOROFF   =     $C0E8
D2_MOTORON    =     $C0E9
D2_DRIVE1     =     $C0EA
D2_LATCH      =     $C0EC
D2_READMODE   =     $C0EE

PATCHED       MAC
              ERR   *-]1          ; ProDOS expects a branch here
              <<<

              ORG   $C600
DISKBOOT      BIT   #$20          ; these four operands say "Disk II"
              LDX   #$00
              BIT   #$03
              BIT   #$3C

* A disk byte stands for the number of valid ones below it. A valid one
* has two 1s side by side below bit 7, and at most one pair of 0s.

              LDY   #$96
:BYTE         STY   D2_TEMP
              TYA
              LSR
              AND   D2_TEMP
              AND   #$3F
              BEQ   :SKIP
              TYA
              LSR
              ORA   D2_TEMP       ; a 0 for each pair of 0s
              STA   D2_TEMP
              INC
              ORA   D2_TEMP       ; without the lowest of them
              INC
              BNE   :SKIP
              TXA
              STA   D2_DECODE,Y
              INX
:SKIP         INY
              BNE   :BYTE

              BIT   D2_READMODE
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
              LDX   #$60
              STX   D2_SLOT
              BRA   DISKREAD

* Finds the next field. The carry waits on the stack, set if the last
* one was the address of the sector that we want.

              ORG   $C65C
DISKREAD      CLC
:SEARCH       PHP
:SYNC         LDA   D2_LATCH
              BPL   :SYNC
:FIRST        CMP   #$D5
              PATCHED $C665
              BNE   :SYNC
:SECOND       LDA   D2_LATCH
              BPL   :SECOND
              CMP   #$AA
              BNE   :FIRST
:KIND         LDA   D2_LATCH
              BPL   :KIND
              PLP
              BCC   :ADDRESS
              EOR   #$AD          ; a data field
              NOP
              PATCHED $C67B
              BNE   DISKREAD
              BRA   :DATA

:ADDRESS      CMP   #$96
              PATCHED $C681
:RETRY        BNE   DISKREAD
              LDY   #3            ; volume, track and sector, two bytes each
:FIELD        STA   D2_FOUND
:ODD          LDA   D2_LATCH
              BPL   :ODD
              ROL
              STA   D2_TEMP
:EVEN         LDA   D2_LATCH
              BPL   :EVEN
              AND   D2_TEMP
              DEY
              BNE   :FIELD
              NOP
              CMP   D2_SECTOR
              PATCHED $C69C
              BNE   DISKREAD
              LDA   D2_TRACK      ; Y stays 0: the copy counts bytes in it
              CMP   D2_FOUND
              PATCHED $C6A2
              BNE   DISKREAD
              PATCHED $C6A4
              BRA   :SEARCH

* Each value comes EORed with the one before, and a checksum follows.

              DS    4
:DATA         LDY   #86-1
:LOW          LDX   D2_LATCH
              BPL   :LOW
              EOR   D2_DECODE,X
              STA   D2_PAIRS,Y
              DEY
              BPL   :LOW
              INY
:HIGH         LDX   D2_LATCH
              BPL   :HIGH
              EOR   D2_DECODE,X
              STA   (D2_BUFFER),Y
              INY
              BNE   :HIGH
              LDX   D2_SLOT
:CHECK        LDY   D2_LATCH
              BPL   :CHECK
              EOR   D2_DECODE,Y
              TAY
              PATCHED $C6D3
              BNE   :RETRY

* Each byte takes its two low bits from D2_PAIRS, in three rounds.

:ROUND        LDX   #86-1
:JOIN         LDA   (D2_BUFFER),Y
              LSR   D2_PAIRS,X
              ROL
              LSR   D2_PAIRS,X
              ROL
              STA   (D2_BUFFER),Y
              INY
              BEQ   :NEXT
              DEX
              BPL   :JOIN
              BRA   :ROUND

              ERR   *-$C6EB       ; ProDOS's copy returns from here
:NEXT         INC   D2_SECTOR
              LDX   D2_SLOT
              INC   D2_BUFFER+1
              LDA   D2_SECTOR
              CMP   D2_COUNT
              BCS   :LOADED
              JMP   DISKREAD
:LOADED       JMP   D2_COUNT+1
