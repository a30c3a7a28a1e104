* Comparisons, AND, OR and NOT. Each gives 1 or 0, and takes any number
* but 0 as true. The left side is in ARG and the right in FAC.

              SECTION
LOGIC_BITS    DFB   1,2,4         ; CPRMASK's bits for > = <

              SECTION
LOGIC_NOT     ENTRY $DE98
              LDA   FAC
              BEQ   LOGIC_TRUE
LOGIC_FALSE   LDY   #0
              JMP   SNGFLT
LOGIC_AND     BEQ   LOGIC_FALSE
              LDA   #0
LOGIC_OR      ORA   ARG
LOGIC_TEST    BEQ   LOGIC_FALSE
LOGIC_TRUE    LDY   #1
              JMP   SNGFLT

* X is twice the CPRMASK bits that make the comparison true. The carry is
* set for strings.

              SECTION
LOGIC_COMPARE STX   CPRMASK
              BCC   :NUMBERS
              JSR   LOGIC_STRINGS
              BRA   :ORDER
:NUMBERS      ASL   ARG+1         ; pack ARG where it is
              ASL   ARGSIGN
              ROR   ARG+1
              LDA   #ARG
              LDY   #0
              JSR   FCOMP
:ORDER        INC
              TAX
              LDA   LOGIC_BITS,X
              ASL
              AND   CPRMASK
              JMP   LOGIC_TEST

* Gives 1 if FAC's string comes after ARG's, $FF if before, or else 0.

              SECTION
LOGIC_STRINGS JSR   FREFAC
              STA   DSCTMP
              STX   DSCTMP+1
              STY   DSCTMP+2
              LDY   ARGPTR+1
              LDA   ARGPTR
              JSR   FRETMP
              STA   ARG
              LDY   #0
:NEXT         CPY   ARG
              BEQ   :LENGTHS
              CPY   DSCTMP
              BEQ   :LENGTHS
              LDA   (DSCTMP+1),Y
              CMP   (INDEX),Y
              BNE   :UNEQUAL
              INY
              BRA   :NEXT
:LENGTHS      LDA   DSCTMP
              SEC
              SBC   ARG
              BEQ   :DONE
:UNEQUAL      LDA   #1
              BCS   :DONE
              LDA   #$FF
:DONE         RTS
