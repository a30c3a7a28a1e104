* Work on the mantissa that the other routines share.

* NORMALIZE shifts FAC's mantissa left until its top bit is 1. Bits in
* FACEXT alone count as 0, and so does a number below 2^-128.
* ZEROFAC makes FAC 0, and sets Z.

              SECTION
NORMALIZE     ENTRY $E82E
              LDX   #4
:BYTE         LDA   FAC+1
              BMI   :DONE
              BNE   :BIT
              DEX
              BEQ   ZEROFAC
              LDA   FAC+2
              STA   FAC+1
              LDA   FAC+3
              STA   FAC+2
              LDA   FAC+4
              STA   FAC+3
              LDA   FACEXT
              STA   FAC+4
              STZ   FACEXT
              LDA   FAC
              CMP   #8+1
              BCC   ZEROFAC
              SBC   #8
              STA   FAC
              BRA   :BYTE
:BIT          DEC   FAC
              BEQ   ZEROFAC
              ASL   FACEXT
              ROL   FAC+4
              ROL   FAC+3
              ROL   FAC+2
              ROL   FAC+1
              BPL   :BIT
:DONE         RTS
ZEROFAC       ENTRY $E84E
              STZ   FACSIGN
              LDA   #0
              STA   FAC
              RTS

* RNDB rounds FAC to 32 bits, and clears FACEXT. Keeps A, X and Y.

              SECTION
RNDB          ENTRY $EB72
              ASL   FACEXT
              STZ   FACEXT
              BCC   FP_FITS
              PHA
              LDA   FAC
              BEQ   :ZERO
              JSR   FP_INCREMENT
              BNE   :ZERO
              SEC
              JSR   FP_CARRY
:ZERO         PLA
FP_FITS       RTS

* Takes a carry out of the mantissa back in at the top.

              SECTION
FP_CARRY      ROR   FAC+1
              ROR   FAC+2
              ROR   FAC+3
              ROR   FAC+4
              ROR   FACEXT
FP_DOUBLE     INC   FAC
              BEQ   OVERFLOW
              RTS
OVERFLOW      ENTRY $E8D5
              LDX   #E_OVERFLOW
              JMP   ERROR

* FP_NEGATE takes the two's complement of FAC's 40 bits of mantissa.
* FP_INCREMENT adds 1 to the top 32, and sets Z if they overflow.

              SECTION
FP_NEGATE     JSR   FP_INVERT
              INC   FACEXT
              BNE   FP_NEGATED
FP_INCREMENT  INC   FAC+4
              BNE   FP_NEGATED
              INC   FAC+3
              BNE   FP_NEGATED
              INC   FAC+2
              BNE   FP_NEGATED
              INC   FAC+1
FP_NEGATED    RTS

* Inverts those 40 bits.

              SECTION
FP_INVERT     LDX   #4
:BYTE         LDA   #$FF
              EOR   FAC,X
              STA   FAC,X
              DEX
              BNE   :BYTE
              LDA   #$FF
              EOR   FACEXT
              STA   FACEXT
              RTS

* Shifts the mantissa of the number at X right by Y bits. A holds its
* fifth byte, before and after.

              SECTION
FP_SHIFT      CPY   #8
              BCC   :COUNT
              TYA
              SBC   #8
              TAY
              LDA   4,X
              PHA
              LDA   3,X
              STA   4,X
              LDA   2,X
              STA   3,X
              LDA   1,X
              STA   2,X
              STZ   1,X
              PLA
              BRA   FP_SHIFT
:BIT          LSR   1,X
              ROR   2,X
              ROR   3,X
              ROR   4,X
              ROR
:COUNT        DEY
              BPL   :BIT
              RTS
