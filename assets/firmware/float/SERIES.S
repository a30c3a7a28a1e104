* Polynomials in FAC, by Horner's rule. Y (high) and A (low) point at a
* table of coefficients within one page, the lowest power first, and X is
* the last one's offset.
*
* FP_SERIES  has every power of FAC. Destroys TEMP2.
* FP_ODD     has only the odd powers. Leaves the argument in TEMP1.
*
* The functions' tables are the polynomials with the least greatest
* error over their ranges, as found by Remez's method: absolute error
* for LOG, and relative error for the others.

FP_TERM       =     $A3
FP_TABLE      =     $AD

              SECTION
FP_ODD        PHA
              PHX
              PHY
              JSR   MOV1F
              WITH  TEMP1;FMULT
              PLY
              PLX
              PLA
              JSR   FP_SERIES
              LDY   #>TEMP1
              LDA   #<TEMP1
              JMP   FMULT

              SECTION
FP_SERIES     STA   FP_TABLE
              STY   FP_TABLE+1
              TXA
              CLC
              ADC   FP_TABLE
              STA   FP_TERM
              JSR   MOV2F
              LDY   FP_TABLE+1
              LDA   FP_TERM
:TERM         JSR   FMULT
              LDA   FP_TERM
              SEC
              SBC   #5
              STA   FP_TERM
              LDY   FP_TABLE+1
              JSR   FADD
              LDY   #>TEMP2
              LDA   #<TEMP2
              LDX   FP_TERM
              CPX   FP_TABLE
              BNE   :TERM
              RTS
