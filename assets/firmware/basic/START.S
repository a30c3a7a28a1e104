* Starting BASIC. DOS and BASIC.SYSTEM know Applesoft by the JMP at
* $E000, and regain control when the first prompt is printed.

START_PROGRAM =     $0801
START_HIMEM   =     $C000

              SECTION
BASIC_COLD    FIXED $E000
              JMP   COLDST
BASIC_WARM    FIXED $E003
              JMP   RESTART

* Forgets any program and sets up the zero page.

              SECTION
COLDST        ENTRY $F128
              LDX   #$FF
              STX   CURLIN+1
              TXS
              LDX   #START_END-START_CHRGET
:CHRGET       LDA   START_CHRGET-1,X
              STA   CHRGET-1,X
              DEX
              BNE   :CHRGET
:VALUE        LDY   START_VALUES,X
              LDA   START_VALUES+1,X
              STA   0,Y
              INX
              INX
              TYA
              BNE   :VALUE
              STZ   START_PROGRAM-1
              JSR   DO_NORMAL
              JSR   CRDO
              CLC
              JSR   MEM_EMPTY
              JMP   RESTART

* Pairs of an address and its first value; address 0 comes last. The JMPs
* lead to the published addresses of STROUT and RESTART.

              SECTION
START_VALUES  DFB   TXTTAB,<START_PROGRAM,TXTTAB+1,>START_PROGRAM
              DFB   MEMSIZ,<START_HIMEM,MEMSIZ+1,>START_HIMEM
              DFB   USRJMP,$4C,USRJMP+1,<IQERR,USRJMP+2,>IQERR
              DFB   GOSTROUT,$4C,GOSTROUT+1,$3A,GOSTROUT+2,$DB
              DFB   JMPADRS,$4C,SPDBYT,1,TRCFLG,0,LASTPT+1,0
              DFB   GOWARM+2,$D4,GOWARM+1,$3C,GOWARM,$4C

* CHRGET reads the program's next byte that is not a space, and CHRGOT
* reads the same one again. Both clear the carry for a digit, and set Z
* for the end of a statement: a colon or a zero. They keep X and Y.
*
* This runs in the zero page, where the operand of its LDA is TXTPTR.
* Utilities patch it, so it is as the manual's zero page has it.

              SECTION
START_CHRGET  INC   TXTPTR
              BNE   :GOT
              INC   TXTPTR+1
:GOT          LDA   START_PROGRAM-1
              CMP   #':'
              BCS   :DONE
              CMP   #' '
              BEQ   START_CHRGET
              SEC
              SBC   #'0'
              SEC
              SBC   #$100-'0'
:DONE         RTS
              HEX   804FC752      ; RNDSEED follows it
START_END
