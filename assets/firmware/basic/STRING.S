* Joining strings, and the string functions.

* Joins FAC's string and the operand after the + at TXTPTR.

              SECTION
CAT           ENTRY $E597
              LDY   FACPTR+1
              PHY
              LDY   FACPTR
              PHY
              JSR   EVAL
              JSR   CHKSTR
              PLX
              STX   STRNG1
              PLX
              STX   STRNG1+1
              LDA   (STRNG1)
              CLC
              ADC   (FACPTR)
              BCS   :LONG
              JSR   STRINI
              JSR   MOVINS
              JSR   STR_RELEASE
              JSR   MOVSTR2
              LDY   STRNG1+1
              LDA   STRNG1
              JSR   FRETMP
              JMP   PUTNEW
:LONG         LDX   #E_LONG
              JMP   ERROR

* FRETMP for the string at DSCPTR.

              SECTION
STR_RELEASE   LDY   DSCPTR+1
              LDA   DSCPTR
              JMP   FRETMP

              SECTION
FN_LEFT       JSR   STR_ARGUMENTS
              LDA   #0
              BRA   STR_SLICE

FN_RIGHT      JSR   STR_ARGUMENTS
              TXA
              EOR   #$FF
              SEC
              ADC   (DSCPTR)
              BCS   STR_SLICE
              LDA   #0

* Reads the closing bracket, and gives up to X characters of the string at
* DSCPTR, without its first A.

STR_SLICE     STA   CHARAC
              STX   ENDCHR
              JSR   CHKCLS
              LDA   (DSCPTR)
              SEC
              SBC   CHARAC
              BCS   :SOME
              LDA   #0
:SOME         CMP   ENDCHR
              BCC   :COUNTED
              LDA   ENDCHR
:COUNTED      JSR   STRSPA
              JSR   STR_RELEASE
              TXA
              CLC
              ADC   CHARAC
              TAX
              BCC   :COPY
              INY
:COPY         LDA   DSCTMP
              JSR   MOVSTR
              JMP   PUTNEW

              SECTION
FN_MID        JSR   STR_ARGUMENTS
              DEX
              PHX
              LDX   #255
              CMP   #','
              BNE   :SLICE
              JSR   STR_NUMBER
:SLICE        PLA
              JMP   STR_SLICE

* Reads (STRING,NUMBER into DSCPTR and X, which may not be 0. A is the
* byte after them.

              SECTION
STR_ARGUMENTS JSR   CHKOPN
              JSR   FRMEVL
              LDA   (TXTPTR)
              CMP   #','
              BNE   :BAD
              JSR   CHKSTR
              LDA   FACPTR
              STA   DSCPTR
              LDA   FACPTR+1
              STA   DSCPTR+1
              JSR   STR_NUMBER
              CPX   #0
              BEQ   :ZERO
              RTS
:ZERO         JMP   IQERR
:BAD          JMP   SYNERR

* GTBYTC, keeping DSCPTR.

              SECTION
STR_NUMBER    LDY   DSCPTR
              PHY
              LDY   DSCPTR+1
              PHY
              JSR   GTBYTC
              PLY
              STY   DSCPTR+1
              PLY
              STY   DSCPTR
              RTS

              SECTION
FN_CHR        JSR   CHKNUM
              JSR   CONINT
              PHX
              LDA   #1
              JSR   STRSPA
              PLA
              STA   (FRESPC)
              JMP   PUTNEW

              SECTION
FN_STR        JSR   CHKNUM
              LDY   #0
              JSR   FOUT1
              LDY   #0            ; its text starts at $00FF
              LDA   #$FF
              JMP   STRLIT

* Uses up FAC's string, as FRESTR does, for a function that gives a number.
* Y is its length too.

              SECTION
GETSTR        ENTRY $E6DC
              JSR   FRESTR
              STZ   VALTYP
              TAY
              RTS

              SECTION
FN_LEN        ENTRY $E6D6
              JSR   GETSTR
              JMP   SNGFLT

              SECTION
FN_ASC        ENTRY $E6E5
              JSR   GETSTR
              BEQ   :EMPTY
              LDA   (INDEX)
              TAY
              JMP   SNGFLT
:EMPTY        JMP   IQERR

* FIN reads through TXTPTR, and needs an end. So for the time being, the
* byte after the string is a zero.

              SECTION
FN_VAL        ENTRY $E707
              JSR   GETSTR
              BNE   :TEXT
              JMP   ZEROFAC
:TEXT         LDA   TXTPTR+1
              PHA
              LDA   TXTPTR
              PHA
              LDA   (INDEX),Y
              PHA
              PHY
              LDA   #0
              STA   (INDEX),Y
              TXA
              LDY   INDEX+1
              STA   STRNG2
              STY   STRNG2+1
              JSR   MEM_AT
              JSR   CHRGOT
              JSR   FIN
              PLY
              PLA
              STA   (STRNG2),Y
              PLA
              PLY
              JMP   MEM_AT
