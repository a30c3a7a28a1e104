* The cassette statements. Each moves two records through the Monitor: a
* short header from LINNUM that gives a length, and then the bytes.

* A program's header is its length and a third byte, whose bit 7 makes it
* run as soon as it is loaded.

              SECTION
DO_SAVE       ENTRY $D8B0
              LDX   #-2
              SEC
:LENGTH       LDA   PRGEND+2,X
              SBC   TXTTAB+2,X
              STA   LINNUM+2,X
              INX
              BNE   :LENGTH
              JSR   VARTIO
              JSR   WRITE
              JSR   PROGIO
              JMP   WRITE

              SECTION
DO_LOAD       ENTRY $D8C9
              JSR   VARTIO
              JSR   READ
              LDA   LINNUM+2
              STA   AUTORUN
              JSR   PROGIO
              LDA   A2
              LDY   A2+1
              JSR   LINE_END
              JSR   READ
              BIT   AUTORUN
              BMI   :RUN
              JMP   LINKSET
:RUN          JMP   RUN

* VARTIO makes the header the Monitor's range, from A1 through A2. PROGIO
* makes it the program, whose length is in LINNUM.

              SECTION
VARTIO        ENTRY $D8F0
              LDA   #LINNUM
              STA   A1
              STZ   A1+1
              LDA   #LINNUM+2
              STA   A2
              STZ   A2+1
              RTS

              SECTION
PROGIO        ENTRY $D901
              LDA   TXTTAB
              LDY   TXTTAB+1

* Makes the range start at Y,A and end LINNUM bytes later.

TAPE_RANGE    STA   A1
              STY   A1+1
              CLC
              ADC   LINNUM
              STA   A2
              TYA
              ADC   LINNUM+1
              STA   A2+1
              RTS

              SECTION
DO_STORE      JSR   GETARYPT
              LDY   #2
              LDA   (LOWTR),Y
              SEC
              SBC   #1
              STA   LINNUM
              INY
              LDA   (LOWTR),Y
              SBC   #0
              STA   LINNUM+1
              JSR   VARTIO
              JSR   WRITE
              JSR   TAPE_ELEMENTS
              JMP   WRITE

              SECTION
DO_RECALL     JSR   GETARYPT
              JSR   VARTIO
              JSR   READ
              LDY   #2
              LDA   LINNUM
              CMP   (LOWTR),Y
              INY
              LDA   LINNUM+1
              SBC   (LOWTR),Y
              BCS   :SMALL
              JSR   TAPE_ELEMENTS
              JMP   READ
:SMALL        JMP   MEMERR

* Makes the range the elements of the array at LOWTR, whose last byte is at
* offset LINNUM.

              SECTION
TAPE_ELEMENTS LDA   LOWTR
              LDY   LOWTR+1
              JSR   TAPE_RANGE
              LDY   #4
              LDA   (LOWTR),Y
              ASL
              ADC   #5
              JSR   VAR_OFFSET
              STA   A1
              STY   A1+1
              RTS

* SHLOAD reads a shape table in just below HIMEM, and lowers HIMEM. Its
* header has only two bytes.

              SECTION
DO_SHLOAD     JSR   VARTIO
              DEC   A2
              JSR   READ
              LDA   MEMSIZ
              CLC
              SBC   LINNUM
              TAY
              LDA   MEMSIZ+1
              SBC   LINNUM+1
              JSR   MEM_LIMIT
              LDA   MEMSIZ
              LDY   MEMSIZ+1
              STA   SHAPETAB
              STY   SHAPETAB+1
              JSR   TAPE_RANGE
              JMP   READ
