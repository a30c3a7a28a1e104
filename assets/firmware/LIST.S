* The disassembler.
*
* LIST     shows 20 instructions from PCADDR, or from A1 if X is not
*          0, and leaves PCADDR after them. LIST2 shows A of them.
* INSTDSP  shows the one at PCADDR on a new line, and sets LENGTH.
*          INSTDSP1 shows only X spaces, its name and its operand.
* INSDS2   only sets LENGTH, for the opcode at (PCADDR,X); INSDS2A
*          for the opcode in A.
* PCADJ    gives PCADDR + LENGTH + 1 in Y (high) and A (low).
*
* Destroys A, X, Y and $2A-$2E. The tables and the code that reads them
* are behind the slots.

LIST_ENTRY    =     $2A           ; points into OP_TABLE
LIST_BYTES    =     $2C           ; a copy of the instruction

              SECTION MONITOR
LIST          ENTRY $FE5E
              JSR   A1PC
              LDA   #20
LIST2         ENTRY $FE63
              PHA
              JSR   INSTDSP
              JSR   PCADJ
              STY   PCADDR+1
              STA   PCADDR
              PLA
              DEC
              BNE   LIST2
              RTS

              SECTION
PCADJ         ENTRY $F953
              LDY   PCADDR+1
              LDA   PCADDR
              SEC
              ADC   LENGTH
              BCC   :DONE
              INY
:DONE         RTS

              SECTION
INSDS2        ENTRY $F88C
              LDA   (PCADDR,X)
INSDS2A       ENTRY $F88E
              LDX   #0

* Calls LIST_JOBS,X with the ROM behind the slots switched in.

LIST_CALL     BIT   RDCXROM
              BMI   :JOB
              STA   SETINTCX
              JSR   :JOB
              STA   SETSLOTCX
              RTS
:JOB          JMP   (LIST_JOBS,X)

              SECTION INTERNAL
LIST_JOBS     DA    LIST_DECODE,LIST_TEXT

              SECTION
INSTDSP       ENTRY $F8D0
              JSR   REG_WHERE
              JSR   INSDS2
              LDY   #0
              LDA   #12           ; the columns before the name
:BYTE         SEC
              SBC   #3
              PHA
              LDA   (PCADDR),Y
              JSR   PRBYTE
              JSR   OUT_SPACE
              PLA
              CPY   LENGTH
              INY
              BCC   :BYTE
              TAX
INSTDSP1      ENTRY $F8EA
              JSR   PRBL2
              LDY   LENGTH
:COPY         LDA   (PCADDR),Y
              STA   LIST_BYTES,Y
              DEY
              BPL   :COPY
              LDX   #2
              JMP   LIST_CALL

* Points LIST_ENTRY at the entry of the opcode in A, and X at its form.

              SECTION INTERNAL
LIST_DECODE   LDX   #>OP_TABLE/4
              STX   LIST_ENTRY+1
              ASL
              ROL   LIST_ENTRY+1
              ASL
              ROL   LIST_ENTRY+1
              STA   LIST_ENTRY
              LDY   #3
              LDA   (LIST_ENTRY),Y
              LDX   #$FF
:FIND         INX
              CMP   LIST_FORMS,X
              BNE   :FIND
              LDA   LIST_FORMS+1,X
              AND   #3
              STA   LENGTH
              RTS

* Prints the name and the operand. Printing may scroll, which destroys
* LIST_ENTRY, so the name goes on the stack first.

              SECTION INTERNAL
LIST_TEXT     JSR   LIST_DECODE
              PHX
:SAVE         DEY
              LDA   (LIST_ENTRY),Y
              PHA
              TYA
              BNE   :SAVE
              LDY   #3
:LETTER       PLA
              JSR   COUT
              DEY
              BNE   :LETTER
              JSR   PRBLNK
              PLX
:FORM         LDA   LIST_FORMS+2,X
              CMP   #"a"          ; the next form's letter ends this one
              BCS   :DONE
              PHX
              JSR   LIST_PART
              PLX
              INX
              BRA   :FORM
:DONE         RTS

* Prints one character of a form: $ brings the operand with it, and
* @ stands for a branch's target.

              SECTION INTERNAL
LIST_PART     CMP   #"@"
              BEQ   :TARGET
              CMP   #"$"
              BEQ   :OPERAND
              JMP   COUT
:OPERAND      JSR   COUT
              LDX   LENGTH
:BYTE         LDA   LIST_BYTES,X
              JSR   PRBYTE
              DEX
              BNE   :BYTE
              RTS
:TARGET       LDA   #"$"
              JSR   COUT
              JSR   PCADJ
              BIT   LIST_BYTES+1
              BPL   :FORWARD
              DEY
:FORWARD      CLC
              ADC   LIST_BYTES+1
              TAX
              TYA
              ADC   #0
              JMP   PRNTAX

* Each form is its letter in OP_TABLE, the size of its operand, and
* how that is written.

              SECTION INTERNAL
LIST_FORMS    ASC   "n0"
              ASC   "i1#$"
              ASC   "r1@"
              ASC   "z1$"
              ASC   "u1$,X"
              ASC   "v1$,Y"
              ASC   "a2$"
              ASC   "x2$,X"
              ASC   "y2$,Y"
              ASC   "p1($)"
              ASC   "q1($,X)"
              ASC   "s1($),Y"
              ASC   "j2($)"
              ASC   "k2($,X)"
              ASC   "e"           ; the end
