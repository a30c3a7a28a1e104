* Dividing memory between the program, its variables and its strings:
* NEW, CLEAR, HIMEM:, LOMEM: and FRE, and making room.

STACK_TOP     =     $F8           ; S with no FOR or GOSUB in progress
STACK_FLOOR   =     $36           ; what DOS, interrupts and FOUT need

* SCRTCH erases the program, SETPTRS goes to its start, and CLEARC
* erases its variables. Each goes on to the next, and then to STKINI.

              SECTION
DO_NEW        ENTRY $D649
              BNE   MEM_DONE
SCRTCH        ENTRY $D64B
              SEC                 ; NEW leaves one spare byte
              JMP   MEM_EMPTY
MEM_DONE      RTS

              SECTION
MEM_EMPTY     LDA   TXTTAB
              ADC   #2
              STA   PRGEND
              STA   VARTAB
              LDA   TXTTAB+1
              ADC   #0
              STA   PRGEND+1
              STA   VARTAB+1
              LDY   #1
              LDA   #0
              STA   (TXTTAB),Y
              STA   (TXTTAB)
              STA   AUTORUN
              JMP   SETPTRS

              SECTION
SETPTRS       ENTRY $D665
              JSR   STXTPT
              LDA   #0
DO_CLEAR      ENTRY $D66A
              BNE   MEM_STRAY
CLEARC        ENTRY $D66C
              LDX   #1
:BYTE         LDA   MEMSIZ,X
              STA   FRETOP,X
              LDA   VARTAB,X
              STA   ARYTAB,X
              STA   STREND,X
              DEX
              BPL   :BYTE
              JSR   RESTOR
              JMP   STKINI
MEM_STRAY     RTS

* Forgets every FOR, GOSUB and unfinished formula, and forbids CONT.
* Gives A = 0, which DOS stores.

              SECTION
STKINI        ENTRY $D683
              PLY
              PLA
              LDX   #STACK_TOP
              STZ   STACK+1,X     ; no frame starts with 0
              TXS
              PHA
              PHY
              LDA   #TEMPST
              STA   TEMPPT
              STZ   SUBFLG
              STZ   OLDTEXT+1
              LDA   #0
              RTS

* Points TXTPTR at the zero before the program.

              SECTION
STXTPT        ENTRY $D697
              LDA   TXTTAB
              LDY   TXTTAB+1

* Points TXTPTR at the byte before Y,A.

MEM_BEFORE    SEC
              SBC   #1
              BCS   MEM_AT
              DEY
MEM_AT        STA   TXTPTR
              STY   TXTPTR+1
              RTS

              SECTION
DO_HIMEM      ENTRY $F286
              JSR   INT_ADDRESS

* Makes A (high) and Y the end of BASIC's memory.

MEM_LIMIT     TAX
              CPY   STREND
              SBC   STREND+1
              BCC   MEM_FULL
              STY   MEMSIZ
              STX   MEMSIZ+1
              STY   FRETOP
              STX   FRETOP+1
              RTS

DO_LOMEM      ENTRY $F2A6
              JSR   INT_ADDRESS
              TAX
              CPY   MEMSIZ
              SBC   MEMSIZ+1
              BCS   MEM_FULL
              TXA
              CPY   VARTAB
              SBC   VARTAB+1
              BCC   MEM_FULL
              STY   VARTAB
              STX   VARTAB+1
              JMP   CLEARC
MEM_FULL      JMP   MEMERR

              SECTION
FN_FRE        ENTRY $E2DE
              BIT   VALTYP
              BPL   :COLLECT
              JSR   FREFAC
:COLLECT      JSR   GARBAG
              LDA   FRETOP
              SEC
              SBC   STREND
              TAY
              LDA   FRETOP+1
              SBC   STREND+1
              JMP   GIVAYF

* Fails unless the stack has room for A more pairs of bytes.

              SECTION
CHKMEM        ENTRY $D3D6
              ASL
              ADC   #STACK_FLOOR
              TSX
              STX   INDEX
              CMP   INDEX
              BEQ   :ROOM
              BCC   :ROOM
              JMP   MEMERR
:ROOM         RTS

* Fails unless address Y,A is below the strings, which it packs if need
* be. Keeps A and Y.

              SECTION
REASON        ENTRY $D3E3
              JSR   :COMPARE
              BCC   :DONE
              PHA
              PHY
              JSR   GARBAG
              PLY
              PLA
              JSR   :COMPARE
              BCC   :DONE
              JMP   MEMERR
:COMPARE      CPY   FRETOP+1
              BNE   :DONE
              CMP   FRETOP
:DONE         RTS

* BLTU2 copies from LOWTR up to, but not including, HIGHTR, so that the
* copy ends just below HIGHDS. The highest byte goes first. BLTU first
* makes Y,A the end of the arrays, if there is room.
*
* HIGHTR and HIGHDS end one page below the start of the block and of the
* copy, which DOS's CHAIN counts on. Destroys INDEX. Cycles: 19 a byte.

              SECTION
BLTU          ENTRY $D393
              JSR   REASON
              STA   STREND
              STY   STREND+1
BLTU2         ENTRY $D39A
              LDA   LOWTR         ; X,INDEX = minus the size
              SEC
              SBC   HIGHTR
              STA   INDEX
              LDA   LOWTR+1
              SBC   HIGHTR+1
              TAX
              LDY   #0
              BCS   :DONE
:PAGE         DEC   HIGHTR+1
              DEC   HIGHDS+1
              INX
              BEQ   :REST
:WHOLE        DEY
              LDA   (HIGHTR),Y
              STA   (HIGHDS),Y
              TYA
              BNE   :WHOLE
              BRA   :PAGE
:REST         DEY
              LDA   (HIGHTR),Y
              STA   (HIGHDS),Y
              CPY   INDEX
              BNE   :REST
:DONE         LDX   #HIGHTR
              JSR   MEM_BELOW
              LDX   #HIGHDS
              JMP   MEM_BELOW

* Adds Y - 256 to the pointer at X in the zero page.

              SECTION
MEM_BELOW     TYA
              CLC
              ADC   0,X
              STA   0,X
              BCS   :DONE
              DEC   1,X
:DONE         RTS
