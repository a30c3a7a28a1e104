* Logarithms and powers. The argument and the result are in FAC.
* Destroys TEMP1, TEMP2 and CHARAC.
*
* LOG    the natural logarithm
* EXP    e to the power of FAC
* FPWRT  ARG to the power of FAC. Destroys TEMP3.
* SQR    the square root. Destroys TEMP3.

* With the mantissa m from 1/2 to 1, and t = 1 - sqrt 2 / (m + sqrt 1/2),
* log2 m is log2 ((1 + t) / (1 - t)) - 1/2.

              SECTION
LOG           ENTRY $E941
              JSR   SIGN
              DEC
              BEQ   :POSITIVE
              JMP   IQERR
:POSITIVE     LDA   FAC
              EOR   #$80
              PHA
              LDA   #$80
              STA   FAC
              WITH  FP_ROOTHALF;FADD
              WITH  FP_ROOTTWO;FDIV
              WITH  FP_ONE;FSUB
              LDX   #3*5
              WITH  LOG_TABLE;FP_ODD
              WITH  FP_MINUSHALF;FADD
              PLA
              JSR   ADDACC
              LDY   #>FP_LOGTWO
              LDA   #<FP_LOGTWO
              JMP   FMULT

* log2 ((1 + t) / (1 - t)), for t within .172 of 0

              SECTION PAGE
LOG_TABLE     HEX   8238AA3B20    ; 2.885390073
              HEX   8076389316    ; 0.9618007592
              HEX   80139B0B5D    ; 0.5765845396
              HEX   7F5E56CCB4    ; 0.4342559786

* e^x is 2^(x log2 e). The whole part of that power goes straight into
* the exponent.

EXP_BIAS      =     $50           ; Applesoft's powers are this much larger in FACEXT

              SECTION
EXP           ENTRY $EF09
              WITH  FP_LOG2E;FMULT
              JSR   EXP_ROUND
              LDA   FAC
              CMP   #$88          ; a power of 128 or more
              BCC   :INRANGE
              BIT   FACSIGN
              BPL   :OVERFLOW
:ZERO         JMP   ZEROFAC
:INRANGE      JSR   EXP_SPLIT
              LDX   #7*5
              WITH  EXP_TABLE;FP_SERIES
              STZ   ARGSIGN
              LDA   CHARAC
              EOR   #$80
              CLC
              ADC   FAC
              JSR   FP_EXPONENT
              BEQ   :ZERO
              RTS
:OVERFLOW     JMP   OVERFLOW

              SECTION
EXP_ROUND     LDA   #EXP_BIAS
              CLC
              ADC   FACEXT
              BCC   :DONE
              LDX   #$80
              STX   FACEXT
              JSR   RNDB
:DONE         STA   FACEXT
              RTS

* Leaves FAC's fraction in FAC, to all 40 bits, and the rest in CHARAC.

              SECTION
EXP_SPLIT     LDA   FACEXT
              PHA
              STZ   FACEXT
              JSR   FP_TOARG
              JSR   INT
              JSR   MOV2F
              JSR   MOVFA
              PLA
              STA   FACEXT
              WITH  TEMP2;FSUB
              JMP   NEGOP

* 2^x, for x from 0 to 1. The last digits of three terms were moved
* until the results agreed best with Applesoft's.

              SECTION PAGE
EXP_TABLE     HEX   8100000000    ; 1
              HEX   8031721810    ; 0.6931471862
              HEX   7E75FDE7C6    ; 0.2402263846
              HEX   7C6359580A    ; 0.05550512686
              HEX   7A1D841C2D    ; 0.009614017024
              HEX   772FEEE343    ; 0.001342263452
              HEX   74167EB50A    ; 0.0001435231685
              HEX   7134583949    ; 2.149875452e-05

              SECTION
SQR           ENTRY $EE8D
              JSR   MOVAF
              WITH  FP_HALF;MOVFM
              JMP   FPWRT

* x^y is e^(y log x). A negative x may have a whole power, and the
* result is negative if that is odd.

              SECTION
FPWRT         ENTRY $EE97
              LDA   FAC
              BEQ   :EXP
              LDA   ARG
              BEQ   :ZERO
              LDX   #TEMP3
              JSR   MOVML
              LDA   #0
              BIT   ARGSIGN
              BPL   :POWER
              JSR   INT
              WITH  TEMP3;FCOMP
              BNE   :POWER        ; LOG will refuse it
              STZ   ARGSIGN
              LDA   CHARAC
:POWER        PHA
              JSR   MOVFA
              JSR   LOG
              WITH  TEMP3;FMULT
              JSR   EXP
              PLA
              LSR
              BCS   :NEGATIVE
              RTS
:NEGATIVE     JMP   NEGOP
:EXP          JMP   EXP
:ZERO         JMP   ZEROFAC
