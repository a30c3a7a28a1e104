* The disassembler.
*
* LIST     shows 20 instructions from PCADDR, or from A1 if X is not
*          0, and leaves PCADDR after them. LIST2 shows A of them.
* INSTDSP  shows the one at PCADDR on a new line, and sets LENGTH.
* INSDS2   only sets LENGTH, for the opcode at (PCADDR,X); INSDS2A
*          for the opcode in A.
* PCADJ    gives PCADDR + LENGTH + 1 in Y (high) and A (low).
*
* Destroys A, X, Y, $2C and $2D.

              SECTION MONITOR
INSDS2        ENTRY $F88C
              LDA   (PCADDR,X)
INSDS2A       ENTRY $F88E
              JMP   LIST_DECODE

              SECTION MONITOR
INSTDSP       ENTRY $F8D0
              JMP   LIST_ONE

              SECTION MONITOR
PCADJ         ENTRY $F953
              JMP   LIST_AFTER

              SECTION MONITOR
LIST          ENTRY $FE5E
              JSR   A1PC
              LDA   #20
LIST2         ENTRY $FE63
              JMP   LIST_MANY

              SECTION
LIST_MANY     TAX
:NEXT         PHX
              JSR   LIST_ONE
              JSR   LIST_AFTER
              STY   PCADDR+1
              STA   PCADDR
              PLX
              DEX
              BNE   :NEXT
              RTS

              SECTION
LIST_AFTER    LDY   PCADDR+1
              LDA   PCADDR
              SEC
              ADC   LENGTH
              BCC   :DONE
              INY
:DONE         RTS

* Points ROM_PTR at the opcode's entry in OP_TABLE and X at its form.

              SECTION
LIST_DECODE   LDX   #>OP_TABLE/4
              STX   ROM_PTR+1
              ASL
              ROL   ROM_PTR+1
              ASL
              ROL   ROM_PTR+1
              STA   ROM_PTR
              LDY   #3
              JSR   ROM_PEEK
              LDX   #$FF
:FIND         INX
              CMP   LIST_FORMS,X
              BNE   :FIND
              LDA   LIST_FORMS+1,X
              AND   #3
              STA   LENGTH
              RTS

              SECTION
LIST_ONE      JSR   REG_WHERE
              LDA   (PCADDR)
              JSR   LIST_DECODE
              PHX
              LDY   #0
:BYTE         LDX   #3
              CPY   LENGTH
              BEQ   :HEX
              BCS   :PAD
:HEX          LDX   #1
              LDA   (PCADDR),Y
              JSR   PRBYTE
:PAD          JSR   PRBL2
              INY
              CPY   #4
              BNE   :BYTE
              LDY   #0
:LETTER       JSR   ROM_PEEK
              JSR   COUT
              INY
              CPY   #3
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

              SECTION
LIST_PART     CMP   #"@"
              BEQ   :TARGET
              CMP   #"$"
              BEQ   :OPERAND
              JMP   COUT
:OPERAND      JSR   COUT
              LDY   LENGTH
:BYTE         LDA   (PCADDR),Y
              JSR   PRBYTE
              DEY
              BNE   :BYTE
              RTS
:TARGET       LDA   #"$"
              JSR   COUT
              LDY   #1
              LDA   (PCADDR),Y
              PHA
              JSR   LIST_AFTER
              STA   ROM_PTR
              PLA
              BPL   :FORWARD
              DEY
:FORWARD      CLC
              ADC   ROM_PTR
              TAX
              TYA
              ADC   #0
              JMP   PRNTAX

* Each form is its letter in OP_TABLE, the size of its operand, and
* how that is written.

              SECTION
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
