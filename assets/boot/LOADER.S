* LOADER: loads and saves a program's parts on a disk with no DOS.
*
* The Disk II's ROM reads the first page of this file to $0800.
* That has the ROM read the rest into the top of the language
* card, which is the same in both its banks. It stays there, with
* these ways in. Switch the card in to call them; the library's
* DH.DISK does that for you.
*
* $F900  RUN   Starts the program whose first part is number A.
* $F903  LOAD  Loads part A of the running program.
* $F906  SAVE  Writes part A back to its place on the disk.
*
* LOAD and SAVE want interrupts off, and give 0 in A or the number
* of an error. They leave either bank of the card switched in.
*
* Destroys  $0100-$0108, and $F600-$FFFF in the card. Booting also
*           leaves $0300-$03EF and $0800-$08FF zero.
* Cost      Loading takes two turns of the disk a track, which is
*           about 9 KB a second. Saving takes one turn a page.
*
* The disk is a row of pages, 16 to a track. They lie on every
* other sector, which gives time to decode one while the next
* goes by, and each track starts four sectors later than the last,
* which gives time to step. The first eight pages are this file.
*
* The sectors' format is from Worth and Lechner, Beneath Apple DOS,
* chapter 3, and the controller's from Sather, Understanding the
* Apple IIe, chapter 9.

* What the Disk II's ROM keeps in zero page, and its sector reader

ROMPAGE  =     $27
ROMSLOT  =     $2B          ;slot times 16
ROMSECT  =     $3D
ROMREAD  =     $C05C        ;plus the slot times 256
ROMWORK  =     $0300

* The controller; X holds the slot times 16

MAGNET   =     $C080        ;off; the next address is on
MOTOROFF =     $C088
MOTORON  =     $C089
DRIVE1   =     $C08A
LATCH    =     $C08C
GIVE     =     $C08D
READING  =     $C08E
WRITING  =     $C08F

STORE80  =     $C000        ;off
READMAIN =     $C002        ;the next address is auxiliary
WRITMAIN =     $C004
CARDRAM  =     $C083        ;twice: read and write bank 2
CARDROM  =     $C081
MONITOR  =     $FF69

LAUNCHER =     $0100
LOWBITS  =     $F700-86     ;ends with a page; grows by 256
HIGHBITS =     $F800

* Errors

UNREAD   =     1
PROTECT  =     2
STRANGER =     3

*-------------------------------------------------------------
* The boot sector. The ROM comes here after each sector it reads.
*-------------------------------------------------------------

         ORG   $0800

BOOT     DFB   1            ;the ROM is to read one sector
         BIT   CARDRAM
         BIT   CARDRAM
         LDA   FETCHED
         CMP   #7
         BEQ   SETUP
         INC   FETCHED
         ADC   #>RESIDENT
         STA   ROMPAGE
         LDA   FETCHED
         ASL
         STA   ROMSECT
         LDA   ROMSLOT
         TAX
         LSR
         LSR
         LSR
         LSR
         ORA   #>ROMREAD
         STA   :READ+2
:READ    JMP   ROMREAD

SETUP    LDA   ROMSLOT
         STA   SLOT
         LDA   #0
         LDX   #$F0         ;the vectors above are in use
:TIDY    STA   ROMWORK-1,X
         DEX
         BNE   :TIDY
         JMP   FIRST

FETCHED  DFB   0            ;pages of the rest read so far

         DS    BOOT+256-*

         ORG   $F900

RESIDENT JMP   RUN
         JMP   LOAD
         JMP   SAVE
         ASC   'DH'         ;so that DH.DISK can tell that this is here

* The boot sector lies on text page 2. Comes with A and X zero.

FIRST    STA   BOOT,X
         INX
         BNE   FIRST
         CLI                ;as when a program is opened without a disk
         JMP   RESIDENT

*-------------------------------------------------------------
* RUN: loads each of the program's parts that is not for later,
* and starts it at its first byte, with A, X and Y zero. If it
* returns, the Monitor takes over.
*-------------------------------------------------------------

RUN      BIT   CARDRAM
         BIT   CARDRAM
         PHP
         PLY
         STY   FLAGS        ;interrupts are as they were afterwards
         SEI
         CLD
         LDX   #$FF
         TXS
         STA   BASE
         STZ   NUMBER
:PART    LDA   NUMBER
         JSR   LOAD
         BNE   :PART        ;there is nothing to do but try again
:NEXT    INC   NUMBER
         LDA   NUMBER
         CLC
         ADC   BASE
         CMP   COUNT
         BCS   :START
         TAX
         BIT   KINDS,X
         BMI   :START
         BVS   :NEXT
         BRA   :PART

:START   LDX   BASE
         LDA   PLACESLO,X
         STA   CALL+1
         LDA   PLACESHI,X
         STA   CALL+2
         LDX   #LAUNCHED-LAUNCH-1
:COPY    LDA   LAUNCH,X
         STA   LAUNCHER,X
         DEX
         BPL   :COPY
         INX
         LDA   FLAGS
         AND   #%00000100   ;the I flag
         PHA
         TXA
         TAY
         PLP
         JMP   LAUNCHER

* Runs in the stack page, since it switches the card out

LAUNCH   STA   CARDROM
CALL     JSR   $FFFF
         JMP   MONITOR
LAUNCHED

*-------------------------------------------------------------
* LOAD and SAVE
*-------------------------------------------------------------

LOAD     JSR   OPEN
         BCS   FAIL
         LDX   BANK
         STA   WRITMAIN,X
:PAGE    JSR   READ
         BCS   FAIL
         JSR   DECODE
         JSR   ADVANCE
         BNE   :PAGE
DONE     LDA   #0
         BRA   CLOSE

FAIL     LDA   #UNREAD
CLOSE    STA   READMAIN
         STA   WRITMAIN
         LDX   SLOT
         LDY   MOTOROFF,X
         ORA   #0
         RTS

* It first reads the disk's stamp, so as never to write on another
* disk. That also gives the motor time to reach its speed.

SAVE     PHA
         JSR   OPEN
         LDA   #STAMPAGE
         STA   PAGE
         STZ   TRACK
         BCS   :CHECKED
         JSR   READ
         BCS   :CHECKED
         JSR   READ
:CHECKED PLY
         BCS   FAIL
         LDX   #3
:STAMP   LDA   STAMP,X
         AND   #%11111100   ;the low bits are not decoded yet
         CMP   HIGHBITS,X
         BNE   :OTHER
         DEX
         BPL   :STAMP

         TYA
         JSR   OPEN
         LDX   BANK
         STA   READMAIN,X
:PAGE    JSR   ENCODE
         STZ   PATIENCE
         JSR   FIND
         BCS   FAIL
         JSR   WRITE
         LDA   #PROTECT
         BCS   CLOSE
         JSR   ADVANCE
         BNE   :PAGE
         BRA   DONE

:OTHER   LDA   #STRANGER
         BRA   CLOSE

* Makes ready for part A: takes its row of the table, switches to
* its bank of the card and starts the motor. Sets the carry if
* there is no such part.

OPEN     CLC
         ADC   BASE
         BCS   :DONE
         CMP   COUNT
         BCS   :DONE
         TAX
         LDA   PLACESLO,X
         STA   STORE+1
         STA   FETCH+1
         LDA   PLACESHI,X
         STA   STORE+2
         STA   FETCH+2
         LDA   SIZES,X
         STA   PAGES
         LDA   TAILS,X
         STA   TAIL
         LDA   TRACKS,X
         STA   TRACK
         LDA   STARTS,X
         STA   PAGE
         LDA   KINDS,X
         AND   #%00000001
         STA   BANK
         LDA   KINDS,X
         AND   #%00001000
         TAX
         BIT   CARDRAM,X
         BIT   CARDRAM,X
         STA   STORE80
         LDX   SLOT
         LDA   DRIVE1,X
         LDA   MOTORON,X
         LDA   READING,X
:DONE    RTS

* Moves on a page, and sets the Z flag after the last.

ADVANCE  INC   STORE+2
         INC   FETCH+2
         LDA   PAGE
         INC
         AND   #15
         STA   PAGE
         BNE   :SAME
         INC   TRACK
:SAME    DEC   PAGES
         RTS

* Gives the bytes of this page that belong to the part; 0 for all.

INPAGE   LDA   #0
         LDY   PAGES
         DEY
         BNE   :WHOLE
         LDA   TAIL
:WHOLE   RTS

         PUT   LOADER.READ
         PUT   LOADER.WRITE

SLOT     DFB   $60          ;times 16
HALF     DFB   0            ;the head's place, in half tracks
WANTED   DFB   0            ;the sector that holds PAGE
HEADER   DS    4            ;checksum, sector, track, volume
PATIENCE DFB   0            ;fields left to look at
BASE     DFB   0            ;the running program's first part
NUMBER   DFB   0            ;the part that RUN is loading
FLAGS    DFB   0            ;the status register, as RUN found it

* The part being loaded or saved

BANK     DFB   0            ;1 for auxiliary memory
PAGES    DFB   0            ;still to go
TAIL     DFB   0            ;bytes in the last; 0 for 256
TRACK    DFB   0
PAGE     DFB   0            ;within the track

*-------------------------------------------------------------
* The table, which whoever makes the disk fills in
*-------------------------------------------------------------

PADTO    MAC
         ERR   \]1
         DS    ]1-*
         <<<

MOST     =     56
STAMPAGE =     5

         PADTO STAMPAGE-1*256+RESIDENT
STAMP    DS    4            ;a checksum of the disk as it was made
COUNT    DS    1
PLACESLO DS    MOST
PLACESHI DS    MOST
SIZES    DS    MOST         ;in pages
TAILS    DS    MOST
TRACKS   DS    MOST
STARTS   DS    MOST         ;the first page, within its track
KINDS    DS    MOST         ;$01 auxiliary, $08 bank 1, $40 later,
*                            $80 the first of a program

* By nibble: the six bits that it stands for, times 4.

VALUES   =     $FE00
         PADTO VALUES+$96
         HEX   00040000080C00101418             ;$96
         HEX   0000000000001C2000000024282C3034 ;$A0
         HEX   0000383C4044484C005054585C606468 ;$B0
         HEX   00000000000000000000006C00707478 ;$C0
         HEX   0000007C0000808400888C9094989CA0 ;$D0
         HEX   0000000000A4A8AC00B0B4B8BCC0C4C8 ;$E0
         HEX   0000CCD0D4D8DCE000E4E8ECF0F4F8FC ;$F0

* By six bits: their nibble.

NIBBLES  HEX   96979A9B9D9E9FA6A7ABACADAEAFB2B3
         HEX   B4B5B6B7B9BABBBCBDBEBFCBCDCECFD3
         HEX   D6D7D9DADBDCDDDEDFE5E6E7E9EAEBEC
         HEX   EDEEEFF2F3F4F5F6F7F9FAFBFCFDFEFF

* The ROM's own vectors, so that interrupts work while a program
* has the card switched in.

         PADTO $FFFA
         DA    $03FB,$FA62,$C3FA
