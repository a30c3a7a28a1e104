* Adding and subtracting. The result is in FAC.
*
* FADDT   ARG + FAC
* FSUBT   ARG - FAC
* FADD and FSUB first load ARG from the address in Y (high) and A (low).
* FADDH   FAC + 1/2
* ADDACC  FAC + A, where A is -128 to 127

              SECTION
ADDACC        ENTRY $ECD5
              PHA
              JSR   MOVAF
              PLA
              JSR   FLOAT
              JMP   FADDT

              SECTION
FADDH         ENTRY $E7A0
              LDY   #>FP_HALF
              LDA   #<FP_HALF
              JMP   FADD

              SECTION
FSUB          ENTRY $E7A7
              JSR   CONUPK
FSUBT         ENTRY $E7AA
              JSR   NEGOP
              JMP   FADDT

* The number with the smaller exponent is shifted to match the other.

              SECTION
FADD          ENTRY $E7BE
              JSR   CONUPK
FADDT         ENTRY $E7C1
              LDA   FAC
              BEQ   :ONLYARG
              LDX   ARG
              BEQ   :DONE
              STZ   FP_ARGEXT
              SEC
              SBC   ARG
              BEQ   :MATCHED      ; the carry stays set, and is added in
              BCS   :SHIFTARG
              STX   FAC
              EOR   #$FF
              TAY
              INY
              LDX   #FAC
              LDA   FACEXT
              JSR   FP_SHIFT
              STA   FACEXT
              BRA   :SHIFTED
:SHIFTARG     TAY
              LDX   #ARG
              LDA   #0
              JSR   FP_SHIFT
              STA   FP_ARGEXT
:SHIFTED      CLC
:MATCHED      LDA   ARGSIGN
              EOR   FACSIGN
              BMI   :OPPOSITE
              JMP   FP_SUM
:OPPOSITE     JMP   FP_DIFFERENCE
:ONLYARG      JMP   MOVFA
:DONE         RTS

              SECTION
FP_SUM        LDA   FP_ARGEXT
              ADC   FACEXT
              STA   FACEXT
              LDX   #4
:BYTE         LDA   ARG,X
              ADC   FAC,X
              STA   FAC,X
              DEX
              BNE   :BYTE
              BCS   :CARRY
              RTS
:CARRY        JMP   FP_CARRY

              SECTION
FP_DIFFERENCE SEC
              LDA   FACEXT
              SBC   FP_ARGEXT
              STA   FACEXT
              LDX   #4
:BYTE         LDA   FAC,X
              SBC   ARG,X
              STA   FAC,X
              DEX
              BNE   :BYTE

* Normalizes a mantissa that is negative if the carry is clear.

FP_SIGNED     BCS   :POSITIVE
              JSR   FP_FLIP
              JSR   FP_NEGATE
:POSITIVE     JMP   NORMALIZE
